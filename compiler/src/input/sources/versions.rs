//! Mounts two sources as versions of one mod over one game.
//! Invariant: whatever one of them takes from the other is told in a sentence.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::merge::file_name;
use super::{Error, Request, ResolvedRequest, Sources, is_game_archive};
use crate::base::listed;
use crate::input::settings::Profile;

/// Mounts both, and says in whole sentences what either has borrowed or replaces.
pub(crate) fn open_versions(requests: [&Request; 2]) -> Result<([Sources; 2], Vec<String>), Error> {
    let [old, new] = requests.map(ResolvedRequest::of);
    let (mut old, mut new, mut told) = (old?, new?, Vec::new());
    let old_is_game = is_game_beneath(&old, &new);
    let new_is_game = is_game_beneath(&new, &old);
    borrow(&mut old, &new, old_is_game || new_is_game, &mut told);
    borrow(&mut new, &old, old_is_game || new_is_game, &mut told);
    if !old_is_game && !new_is_game {
        let names: Vec<_> = [&old, &new].into_iter().flat_map(archive_names).collect();
        old.replaces.clone_from(&names);
        new.replaces = names;
    }

    let (old, new) = rayon::join(|| Sources::open_resolved(old), || Sources::open_resolved(new));
    let both = [old?, new?];
    let copies: BTreeSet<_> = both.iter().flat_map(Sources::replaced).collect();
    if !copies.is_empty() {
        told.push(format!("The mod takes the place of {}, in the base.", paths(copies)));
    }
    Ok((both, told))
}

/// Whether `side` is no version of the mod, but one of the other's bases or of the game's archives.
fn is_game_beneath(side: &ResolvedRequest, other: &ResolvedRequest) -> bool {
    let path = &side.source.path;
    let lies_in = |base: &Path| is_same(&base.join(path.file_name().unwrap_or_default()), path);
    // A mod may ship under the name of one of the game's archives.
    let name = file_name(path);
    let is_mod = side.config.is_from_file
        || archive_names(other).any(|it| it.as_bytes().eq_ignore_ascii_case(name));
    let is_stock = side.source.is_archive() && is_game_archive(name) && !is_mod;
    other.bases.iter().any(|base| is_same(base, path) || is_stock && lies_in(base))
}

/// Gives `side` what it lacks of `other`. Where they are a game and its mod, that is only the bases.
fn borrow(
    side: &mut ResolvedRequest,
    other: &ResolvedRequest,
    only_bases: bool,
    told: &mut Vec<String>,
) {
    let (name, others) = (side.source.path.display().to_string(), other.source.path.display());
    let settings = side.config.over(Profile::STOCK);
    let is_mod = !side.source.holds_archives(&settings) || side.source.is_mod(&settings);
    if !only_bases && !side.config.is_from_file && other.config.is_from_file {
        side.config = other.config.clone();
        // An install that mounted as one archive would lose all of its own.
        side.config.archive.take_if(|_| !is_mod);
        let archive = side.config.archive.as_deref().and_then(Path::file_name);
        let mounts = archive.map(|it| format!(": it mounts as {}", it.display()));
        let mounts = mounts.unwrap_or_default();
        told.push(format!("{name} has no settings, and takes those of {others}{mounts}."));
    }
    if side.bases.is_empty() {
        let beneath = other.bases.iter().take_while(|base| !is_same(base, &side.source.path));
        side.bases = beneath.cloned().collect();
        if !side.bases.is_empty() {
            let bases = paths(&side.bases);
            told.push(format!("{name} names no base, and takes that of {others}: {bases}."));
        }
    }
    // Loose files would lie on top of a base that hides the same files in an archive.
    let is_loose = is_mod && !side.source.is_archive() && side.config.archive.is_none();
    if !only_bases && is_loose && other.source.is_archive() && !side.bases.is_empty() {
        let archive = archive_names(other).next().unwrap_or_default();
        told.push(format!("{name} names no archive, and mounts as {others} does."));
        side.config.archive = Some(archive.into());
    }
}

/// The names that a copy of this version may be installed under, first the one that it mounts as.
fn archive_names(side: &ResolvedRequest) -> impl Iterator<Item = String> {
    let file = side.source.is_archive().then_some(&side.source.path);
    let names = side.config.archive.iter().chain(file).filter_map(|path| path.file_name());
    names.map(|name| name.to_string_lossy().into_owned())
}

fn is_same(a: &Path, b: &Path) -> bool {
    // Only a folder or a regular file is safe to open, and `a` may be neither.
    (a.is_dir() || a.is_file()) && same_file::is_same_file(a, b).unwrap_or(false)
}

fn paths<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> String {
    listed(paths.into_iter().map(|path| path.display()), usize::MAX)
}
