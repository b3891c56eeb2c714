//! Opens the versions that `diff`, `verify`, `hash` and `log` look at.

use std::path::Path;

use tadb_runtime::Pack;

use crate::cli::failure::{Failure, Result};
use crate::cli::input::{self, Layers};
use crate::compile::{Compilation, compile_quietly};
use crate::input::bounded::{read_bounded, read_start};
use crate::input::sources::versions::{InstalledCopies, open_versions};
use crate::input::sources::{ResolvedRequest, Sources};
use crate::inspect::diff::Snapshot;
use crate::pack::manifest::{self, Manifest};
use crate::ship::shipment::Shipment;

/// One version of a mod or a game.
pub(in crate::cli) enum Version {
    Sources(Box<Compilation>, Pack<'static>),
    Pack(Pack<'static>),
    Manifest(Manifest),
}

impl Version {
    /// A folder, an archive, a pack or a manifest, under its own settings.
    pub(in crate::cli) fn open(layers: &Layers, path: &Path) -> Result<Self> {
        let compile = || Self::of(compile_quietly(Sources::open(&layers.request(path))?)?);
        Self::read(path)?.map_or_else(compile, Ok)
    }

    /// Two versions of one mod over one game, and sentences on what either has borrowed.
    pub(in crate::cli) fn open_pair(
        layers: &Layers,
        paths: [&Path; 2],
        copies: InstalledCopies,
    ) -> Result<([Self; 2], Vec<String>)> {
        let versions = match (Self::read(paths[0])?, Self::read(paths[1])?) {
            (Some(old), Some(new)) => [old, new],
            (Some(old), None) => [old, Self::open(layers, paths[1])?],
            (None, Some(new)) => [Self::open(layers, paths[0])?, new],
            (None, None) => {
                let [old, new] = [0, 1].map(|side| resolve(layers, paths[side], paths[1 - side]));
                let (sources, borrowed) = open_versions([old?, new?], copies)?;
                return Ok((Self::compile_pair(sources)?, borrowed));
            }
        };
        Ok((versions, Vec::new()))
    }

    pub(in crate::cli) fn compile_pair([old, new]: [Sources; 2]) -> Result<[Self; 2]> {
        let (old, new) = rayon::join(|| compile_quietly(old), || compile_quietly(new));
        Ok([Self::of(old?)?, Self::of(new?)?])
    }

    /// If there is no pack, it prints the errors and fails.
    fn of(mut compiled: Compilation) -> Result<Self> {
        let pack = input::take_pack(&mut compiled)?;
        Ok(Self::Sources(Box::new(compiled), pack))
    }

    /// The pack or manifest at `path`, unless that holds sources.
    fn read(path: &Path) -> Result<Option<Self>> {
        let about = |error: &dyn std::error::Error| {
            Failure::new(format_args!("{}: {error}", path.display()))
        };
        if input::is_pack(path) {
            Ok(Some(Self::Pack(input::read_pack(path)?)))
        } else if is_manifest(path) {
            let json = read_bounded(path, manifest::MAX_LEN).map_err(|error| about(&error))?;
            Ok(Some(Self::Manifest(Manifest::from_json(&json).map_err(|error| about(&error))?)))
        } else {
            Ok(None)
        }
    }

    pub(in crate::cli) fn snapshot(&self) -> Snapshot<'_> {
        match self {
            Self::Sources(compiled, pack) => Snapshot::Sources(compiled, pack),
            Self::Pack(pack) => pack.into(),
            Self::Manifest(manifest) => manifest.into(),
        }
    }

    pub(in crate::cli) fn compilation(&self) -> Option<&Compilation> {
        match self {
            Self::Sources(compiled, _) => Some(compiled),
            Self::Pack(_) | Self::Manifest(_) => None,
        }
    }

    pub(in crate::cli) fn sources(&self) -> Option<&Sources> {
        self.compilation().map(|compiled| compiled.game.sources())
    }
}

/// The sources at `path`. Against an archive, a mod's folder counts as the files that it would ship.
fn resolve(layers: &Layers, path: &Path, other: &Path) -> Result<ResolvedRequest> {
    let request = layers.request(path);
    let resolved = ResolvedRequest::of(&request)?;
    if !path.is_dir() || !other.is_file() || resolved.is_install() {
        return Ok(resolved);
    }
    let shipment = Shipment::list(&request, Some(other), true)?;
    Ok(resolved.with_files_of(ResolvedRequest::of(shipment.request())?))
}

/// Whether `path` is meant as a manifest, going by its name or by how it starts.
fn is_manifest(path: &Path) -> bool {
    let is_json =
        |start: Vec<u8>| encoding_rs::UTF_8.decode(&start).0.trim_start().starts_with('{');
    !path.is_dir()
        && (path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json"))
            || read_start(path, 64).is_ok_and(is_json))
}
