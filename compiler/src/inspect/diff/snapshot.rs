//! One of the two versions of a diff, and what it can tell of its files.

use foldhash::HashMap;
use rayon::prelude::*;
use tadb_runtime::Pack;
use tadb_schema::{Digest, Hashes, Table};

use crate::compile::{Compilation, Error};
use crate::input::sources::{self, Layer, LayerEntry};
use crate::pack::manifest::{Hex, Inventory, Manifest, UnitFile, UnitInputs, match_hash};
use crate::rules::files::FileKind;
use crate::rules::sync::{TextSums, text_sums};

/// How many bytes of a file are in memory at once.
pub(super) const BLOCK: usize = 1 << 20;

/// One of the two versions that are compared.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Snapshot<'a> {
    /// Rules, whose fields can be compared.
    Pack(&'a Pack<'a>),
    /// Hashes, which only tell what differs.
    Manifest(&'a Manifest),
    /// A compiled game and its pack. Its other files can be compared too.
    Sources(&'a Compilation, &'a Pack<'a>),
}

impl<'a> Snapshot<'a> {
    /// The root hashes.
    pub fn hashes(self) -> Hashes {
        match self {
            Self::Pack(pack) | Self::Sources(_, pack) => pack.hashes(),
            Self::Manifest(manifest) => manifest.hashes(),
        }
    }

    /// The rules, unless this is a manifest.
    pub fn pack(self) -> Option<&'a Pack<'a>> {
        match self {
            Self::Pack(pack) | Self::Sources(_, pack) => Some(pack),
            Self::Manifest(_) => None,
        }
    }

    /// The hash for a lobby: gameplay, less what only maps can use, plus each unit's script and
    /// model. Sources read those files for it, and a pack has none.
    pub fn match_hash(self) -> Result<Option<Digest>, Error> {
        Ok(match self {
            Self::Pack(_) => None,
            Self::Manifest(manifest) => manifest.match_hash(),
            Self::Sources(compiled, pack) => {
                let files = UnitFiles::of(compiled, pack);
                Some(files.match_hash(pack, &files.hashes()?))
            }
        })
    }

    /// The name of the layer that the record at `position` comes from.
    pub(super) fn layer_of(self, table: Table, position: usize) -> Option<String> {
        match self {
            Self::Pack(_) => None,
            Self::Manifest(manifest) => {
                let layer = manifest.records(table).get(position)?.layer()?;
                manifest.inventory()?.layers.get(layer).cloned()
            }
            Self::Sources(compiled, _) => {
                Some(layer_name(file_of(compiled, table, position)?.layer()))
            }
        }
    }
}

impl<'a, 'b: 'a> From<&'a Pack<'b>> for Snapshot<'a> {
    fn from(pack: &'a Pack<'b>) -> Self {
        Self::Pack(pack)
    }
}

impl<'a> From<&'a Manifest> for Snapshot<'a> {
    fn from(manifest: &'a Manifest) -> Self {
        Self::Manifest(manifest)
    }
}

impl Manifest {
    /// The manifest of a compiled game and its pack. It reads each unit's script and model.
    pub fn of_game(compiled: &Compilation, pack: &Pack<'_>) -> Result<Self, Error> {
        let layers = compiled.game.sources().layers();
        let numbers: HashMap<_, _> = layers.iter().zip(0..).map(|(it, n)| (it.path(), n)).collect();
        let number = |file: &LayerEntry| numbers.get(file.layer().path()).copied();

        let files = UnitFiles::of(compiled, pack);
        let (hashes, sums) = rayon::join(|| files.hashes(), || sums_of(compiled, pack));
        let (hashes, sums) = (hashes?, sums?);
        let listed = files.distinct.iter().zip(&hashes).map(|(file, &hash)| {
            UnitFile(file.path().into_owned(), Hex::start_of(hash), number(file).unwrap_or(0))
        });
        let units = sums.iter().zip(&files.of_units).map(|(sums, &[script, _])| {
            UnitInputs(Hex(bytemuck::cast(sums.0.map(u32::to_le))), script)
        });
        let inventory = Inventory {
            layers: layers.iter().map(|layer| layer_name(layer)).collect(),
            files: listed.collect(),
            units: units.collect(),
        };
        let layer_of = |table, position| number(file_of(compiled, table, position)?);
        Ok(Self::of_sources(pack, layer_of, inventory, files.match_hash(pack, &hashes)))
    }
}

impl UnitInputs {
    pub(super) fn sums(&self) -> TextSums {
        TextSums(bytemuck::cast::<_, [u32; 4]>(self.0.0).map(u32::from_le))
    }
}

/// The scripts and models of a game's units.
pub(super) struct UnitFiles<'a> {
    /// Each file once, although units may share a model.
    pub(super) distinct: Vec<&'a LayerEntry>,
    /// For each unit, the places of its script and its model among those.
    pub(super) of_units: Vec<[Option<usize>; 2]>,
}

impl<'a> UnitFiles<'a> {
    pub(super) fn of(compiled: &'a Compilation, pack: &Pack<'_>) -> Self {
        let (game, mut distinct, mut places) = (&compiled.game, Vec::new(), HashMap::default());
        let of_units = pack.units().map(|unit| {
            let names = [(FileKind::Script, unit.unitname()), (FileKind::Model, unit.objectname())];
            names.map(|(kind, name)| {
                let file = kind.find(game, name)?;
                Some(*places.entry(std::ptr::from_ref(file)).or_insert_with(|| {
                    distinct.push(file);
                    distinct.len() - 1
                }))
            })
        });
        let of_units = of_units.collect();
        Self { distinct, of_units }
    }

    fn hashes(&self) -> Result<Vec<Digest>, sources::Error> {
        let hash = |file: &LayerEntry| {
            let (mut reader, mut hasher) = (file.open()?, blake3::Hasher::new());
            for offset in (0..reader.size()).step_by(BLOCK) {
                hasher.update(&reader.read_range(offset, BLOCK)?);
            }
            Ok(Digest(hasher.finalize().into()))
        };
        let hashes =
            self.distinct.par_iter().map(|file| hash(file).map_err(|it| file.unreadable(it)));
        // The first error in order is told, whichever thread met one first.
        hashes.collect::<Vec<_>>().into_iter().collect()
    }

    fn match_hash(&self, pack: &Pack<'_>, hashes: &[Digest]) -> Digest {
        let files = self.of_units.iter().flatten();
        match_hash(pack, files.map(|file| file.map_or(Digest::ZERO, |at| hashes[at])))
    }
}

/// The sums that the original game compares, for each unit in id order.
pub(super) fn sums_of(
    compiled: &Compilation,
    pack: &Pack<'_>,
) -> Result<Vec<TextSums>, sources::Error> {
    let sections = (0..pack.units().len()).filter_map(|at| compiled.decisions.of(Table::Unit, at));
    text_sums(&compiled.game, sections.map(|id| compiled.game.section(id)))
}

/// What a layer is called to another player: an archive by its name, and never by its path.
pub(super) fn layer_name(layer: &Layer) -> String {
    archive_name(layer).unwrap_or_else(|| "loose files".into())
}

/// The file name of a layer that is an archive.
pub(crate) fn archive_name(layer: &Layer) -> Option<String> {
    let name = layer.path().file_name().filter(|_| layer.is_archive())?;
    Some(name.to_string_lossy().into_owned())
}

fn file_of(compiled: &Compilation, table: Table, position: usize) -> Option<&LayerEntry> {
    Some(compiled.game.file(compiled.decisions.of(table, position)?.file))
}
