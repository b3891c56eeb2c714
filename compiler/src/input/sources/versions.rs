//! Mounts two sources as versions of one mod over one game.
//! Invariant: whatever one of them takes from the other is told in a sentence.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::merge::file_name;
use super::{Error, ResolvedRequest, Sources, is_game_archive, loose};
use crate::base::listed;
use crate::input::settings::Profile;

/// Mounts both, and says in whole sentences what either has borrowed or replaces.
pub(crate) fn open_versions(
    [mut old, mut new]: [ResolvedRequest; 2],
    copies: InstalledCopies,
) -> Result<([Sources; 2], Vec<String>), Error> {
    let mut told = Vec::new();
    let one_is_game = is_game_beneath(&old, &new) || is_game_beneath(&new, &old);
    borrow(&mut old, &new, one_is_game, &mut told);
    borrow(&mut new, &old, one_is_game, &mut told);
    if !one_is_game {
        old.replaces = copies.names(&[&old, &new]);
        new.replaces.clone_from(&old.replaces);
    }

    let (old, new) = rayon::join(|| Sources::open_resolved(old), || Sources::open_resolved(new));
    let both = [old?, new?];
    told.extend(replaced_copies(&both));
    Ok((both, told))
}

/// What is known of one file in two versions, without reading it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileStatus {
    Unchanged,
    Changed,
    /// It is in the work tree alone, and git ignores it.
    Ignored,
    Unknown,
}

/// Which of the archives in the bases count as an installed copy of the mod.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum InstalledCopies {
    /// Those with a version's own name. A pack inside an archive was built over all the others.
    SameName,
    /// Also those whose name differs only in a version number, as `mymod-1.1.ufo` from `mymod.ufo`.
    AnyVersion,
}

impl InstalledCopies {
    /// The names of those archives.
    pub(crate) fn names(self, versions: &[&ResolvedRequest]) -> Vec<String> {
        let mut names: Vec<_> = versions.iter().copied().flat_map(archive_names).collect();
        if self == Self::SameName {
            return names;
        }
        // A mod that names no archive is known by its folder, and may ship with any extension.
        let folder_name = |version: &&ResolvedRequest| {
            let folder = version.source.path.canonicalize().ok()?;
            Some((without_version(folder.file_name()?.to_str()?), None))
        };
        let known: Vec<_> = match names.is_empty() {
            true => versions.iter().filter(|it| !it.is_install()).filter_map(folder_name).collect(),
            false => names.iter().map(|name| stem_and_extension(name)).collect(),
        };
        let bases: BTreeSet<_> = versions.iter().flat_map(|version| &version.bases).collect();
        // A base that cannot be listed is reported when it mounts.
        for entry in bases.into_iter().filter_map(|base| loose::list(base).ok()).flatten() {
            let name = String::from_utf8_lossy(entry.name());
            let (stem, extension) = stem_and_extension(&name);
            let is_it = |it: &(String, Option<String>)| {
                it.0 == stem && (it.1.is_none() || it.1 == extension)
            };
            if !is_game_archive(entry.name()) && known.iter().any(is_it) {
                names.push(name.into_owned());
            }
        }
        names
    }
}

/// A sentence on the installed copies that the versions have taken the place of, if there are any.
pub(crate) fn replaced_copies(versions: &[Sources]) -> Option<String> {
    let copies: BTreeSet<_> = versions.iter().flat_map(Sources::replaced).collect();
    (!copies.is_empty())
        .then(|| format!("The mod takes the place of {}, in the base.", paths(copies)))
}

/// `mymod` and `ufo` for `MyMod-v1.2.UFO`.
fn stem_and_extension(name: &str) -> (String, Option<String>) {
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    (without_version(stem), Some(extension.to_ascii_lowercase()))
}

/// `name` in lower case, up to a dash, underscore or space before a number such as `2` or `v1.2`.
fn without_version(name: &str) -> String {
    let name = name.to_ascii_lowercase();
    let is_number =
        |rest: &str| rest.trim_start_matches('v').starts_with(|c: char| c.is_ascii_digit());
    let mut breaks = name.match_indices(['-', '_', ' ']).map(|(at, _)| at);
    breaks.find(|&at| is_number(&name[at + 1..])).map_or(&*name, |at| &name[..at]).to_owned()
}

impl ResolvedRequest {
    /// This request, with the files of `other` in place of its own.
    pub(crate) fn with_files_of(self, other: Self) -> Self {
        Self { source: other.source, ..self }
    }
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
