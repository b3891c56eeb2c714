//! Compares what two versions have besides their rules: the other files, and what the original
//! game sums before a match.
//!
//! Invariant: a file that both versions take from one place is never read, and nor is a map.

use std::collections::BTreeMap;

use rayon::prelude::*;
use tadb_runtime::Pack;
use tadb_schema::Table;

use super::pairing::pair_names;
use super::snapshot::{BLOCK, UnitFiles, layer_name, sums_of};
use super::switched_off::{self, UnitSums};
use super::{Diff, FileChange, Kind, NotCompared, Provenance, Scope, Snapshot};
use crate::compile::{Compilation, Error};
use crate::input::sources::versions::FileStatus;
use crate::input::sources::{self, LayerEntry};
use crate::pack::manifest::{Inventory, Manifest, UnitFile, reachable_rules_hash};
use crate::rules::files::FileKind;

type Compiled<'a> = (&'a Compilation, &'a Pack<'a>);

/// Gives what git knows of the file that the new version has at a path.
type GitStatus<'a> = &'a (dyn Fn(&[u8]) -> FileStatus + Sync);

impl Diff<'_> {
    /// Goes on to compare the game's other files, and to find the units that would be switched off.
    /// For [`Scope::Gameplay`], it need read only the units' scripts and models.
    pub fn compare_files(&mut self, scope: Scope) -> Result<(), Error> {
        self.compare_files_in(scope, None)
    }

    /// The same, for sources of whose files `git` may already know whether they differ.
    pub(crate) fn compare_files_in(
        &mut self,
        scope: Scope,
        git: Option<GitStatus<'_>>,
    ) -> Result<(), Error> {
        let knows_files = |snapshot| match snapshot {
            Snapshot::Pack(_) => false,
            Snapshot::Manifest(manifest) => manifest.inventory().is_some(),
            Snapshot::Sources(..) => true,
        };
        match (self.old, self.new) {
            (old, new) if !knows_files(old) || !knows_files(new) => {
                self.not_compared.push(NotCompared::Files);
            }
            (Snapshot::Sources(old, old_pack), Snapshot::Sources(new, new_pack)) => {
                self.compare_games([(old, old_pack), (new, new_pack)], scope, git)?;
            }
            (Snapshot::Sources(compiled, pack), Snapshot::Manifest(new)) => {
                self.compare_manifests([&Manifest::of_game(compiled, pack)?, new], scope);
            }
            (Snapshot::Manifest(old), Snapshot::Sources(compiled, pack)) => {
                self.compare_manifests([old, &Manifest::of_game(compiled, pack)?], scope);
            }
            (Snapshot::Manifest(old), Snapshot::Manifest(new)) => {
                self.compare_manifests([old, new], scope);
            }
            (Snapshot::Pack(_), _) | (_, Snapshot::Pack(_)) => {}
        }
        Ok(())
    }

    fn compare_games(
        &mut self,
        games: [Compiled<'_>; 2],
        scope: Scope,
        git: Option<GitStatus<'_>>,
    ) -> Result<(), sources::Error> {
        // Without its base, a mod's script may be that of a unit which neither version has.
        let lacks_base = games.iter().any(|(compiled, pack)| {
            compiled.game.sources().bases().is_empty() && pack.sides().len() == 0
        });
        let list = |(compiled, pack): Compiled<'_>| {
            let others = match scope == Scope::Everything || lacks_base {
                true => compiled.game.sources().other_files()?,
                false => Vec::new(),
            };
            Ok::<_, sources::Error>((others, sums_of(compiled, pack)?))
        };
        let (old, new) = rayon::join(|| list(games[0]), || list(games[1]));
        let [(old_others, old_sums), (new_others, new_sums)] = [old?, new?];
        let unit_files = games.map(|(compiled, pack)| UnitFiles::of(compiled, pack));

        let mut pairs = BTreeMap::<_, FilePair<'_>>::new();
        let key = |file: &LayerEntry| file.path_bytes().to_ascii_uppercase();
        for (side, others) in [&old_others, &new_others].into_iter().enumerate() {
            others.iter().for_each(|it| pairs.entry(key(it)).or_default().copies[side] = Some(it));
        }
        for path in unit_files.iter().flat_map(|files| &files.distinct).map(|file| key(file)) {
            let copies = games.map(|(it, _)| it.game.sources().find(&path).map(|it| it.winner()));
            pairs.insert(path, FilePair { copies, affects_play: true });
        }
        let status = |pair: &FilePair<'_>| pair.status(git);
        if pairs.values().any(|pair| status(pair) == FileStatus::Ignored) {
            self.not_compared.push(NotCompared::IgnoredFiles);
        }
        let pairs: Vec<_> = pairs.into_values().collect();
        let changes: Vec<_> = pairs.par_iter().map(|pair| pair.change(status(pair))).collect();
        let files: Vec<_> =
            changes.into_iter().filter_map(Result::transpose).collect::<Result<_, _>>()?;
        if lacks_base && files.iter().any(|it| !it.affects_play && is_script_or_model(&it.path)) {
            self.not_compared.push(NotCompared::BaseUnits);
        }

        let [old, new] = [(0, old_sums), (1, new_sums)].map(|(side, sums)| {
            let (files, units) = (&unit_files[side], games[side].1.units());
            let units = units.zip(sums).zip(&files.of_units).map(|((unit, sums), [script, _])| {
                let script = script.map(|at| files.distinct[at].path());
                UnitSums { name: unit.unitname(), sums, script }
            });
            units.collect::<Vec<_>>()
        });
        self.switched_off = Some(switched_off::find(&old, &new, &files));
        let same_files = !files.iter().any(|file| file.affects_play);
        let same_rules = || reachable_rules_hash(games[0].1) == reachable_rules_hash(games[1].1);
        self.is_match_equal = Some(same_files && (self.is_gameplay_equal() || same_rules()));
        self.files = Some(files);
        Ok(())
    }

    fn compare_manifests(&mut self, manifests: [&Manifest; 2], scope: Scope) {
        let [Some(old), Some(new)] = manifests.map(Manifest::inventory) else { return };
        let [old_paths, new_paths] =
            [old, new].map(|it| it.files.iter().map(|file| &*file.0).collect::<Vec<_>>());
        let changes = pair_names(&old_paths, &new_paths).into_iter().filter_map(|found| {
            let copy = |inventory: &Inventory, at: Option<usize>| {
                let UnitFile(_, hash, layer) = inventory.files.get(at?)?;
                Some((*hash, inventory.layers.get(*layer).cloned()))
            };
            let (old_hash, old_layer) = copy(old, found.old).unzip();
            let (new_hash, new_layer) = copy(new, found.new).unzip();
            (old_hash != new_hash).then(|| FileChange {
                path: found.latest(&old_paths, &new_paths).to_string(),
                kind: Kind::of([old_hash.is_some(), new_hash.is_some()]),
                affects_play: true,
                provenance: Provenance { old: old_layer.flatten(), new: new_layer.flatten() },
            })
        });
        let mut files: Vec<_> = changes.collect();
        files.sort_by_cached_key(|file| file.path.to_ascii_uppercase());

        let [old, new] = [(manifests[0], old), (manifests[1], new)].map(|(manifest, inventory)| {
            let units = manifest.records(Table::Unit).iter().zip(&inventory.units);
            let units = units.map(|(unit, inputs)| {
                let script =
                    inputs.1.and_then(|at| Some(inventory.files.get(at)?.0.as_str().into()));
                UnitSums { name: unit.name(), sums: inputs.sums(), script }
            });
            units.collect::<Vec<_>>()
        });
        self.switched_off = Some(switched_off::find(&old, &new, &files));
        self.is_match_equal = Some(manifests[0].match_hash() == manifests[1].match_hash());
        self.files = Some(files);
        self.not_compared.extend((scope == Scope::Everything).then_some(NotCompared::OtherFiles));
    }
}

/// The old and the new copy of one path.
#[derive(Default)]
struct FilePair<'a> {
    copies: [Option<&'a LayerEntry>; 2],
    affects_play: bool,
}

impl FilePair<'_> {
    /// What is known without reading either copy.
    fn status(&self, git: Option<GitStatus<'_>>) -> FileStatus {
        let is_tracked = |file: &LayerEntry| !file.in_base() && file.archive().is_none();
        match (self.copies, git) {
            ([Some(old), Some(new)], _) if old.is_same_file(new) => FileStatus::Unchanged,
            ([_, Some(new)], Some(git)) if is_tracked(new) => git(&new.path_bytes()),
            _ => FileStatus::Unknown,
        }
    }

    fn change(&self, status: FileStatus) -> Result<Option<FileChange>, sources::Error> {
        if matches!(status, FileStatus::Unchanged | FileStatus::Ignored) {
            return Ok(None);
        }
        // The game takes an empty file for a missing one.
        let [old, new] = self.copies.map(|file| file.filter(|it| it.size() > 0));
        if let (Some(old), Some(new), FileStatus::Unknown) = (old, new, status)
            && same_bytes([old, new])?
        {
            return Ok(None);
        }
        let [old_layer, new_layer] = [old, new].map(|file| Some(layer_name(file?.layer())));
        Ok(new.or(old).map(|file| FileChange {
            path: file.path().into_owned(),
            kind: Kind::of([old.is_some(), new.is_some()]),
            affects_play: self.affects_play,
            provenance: Provenance { old: old_layer, new: new_layer },
        }))
    }
}

pub(crate) fn same_bytes(files: [&LayerEntry; 2]) -> Result<bool, sources::Error> {
    let len = files[0].size();
    if len != files[1].size() {
        return Ok(false);
    }
    let [old, new] = files.map(|file| file.open().map_err(|cause| file.unreadable(cause)));
    let mut readers = [old?, new?];
    for offset in (0..len).step_by(BLOCK) {
        let [old, new] = [0, 1].map(|side| {
            readers[side].read_range(offset, BLOCK).map_err(|cause| files[side].unreadable(cause))
        });
        if old? != new? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn is_script_or_model(path: &str) -> bool {
    let extension = path.rsplit('.').next().unwrap_or_default();
    [FileKind::Script, FileKind::Model]
        .iter()
        .any(|it| extension.eq_ignore_ascii_case(it.extension()))
}
