//! Merges the bases and the source as if they were copied into one game folder, and opens the
//! archives there.
//! Invariant: this comes before the profile is known, so it keeps whatever any profile would mount.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::entry::has_extension;
use super::loose::LooseEntry;
use super::reader::{ArchiveData, LayerArchive};
use super::root::{RootContents, SourceRoot};
use super::{Finding, NotMounted};
use crate::input::hpi::{EntryId, OpenError};
use crate::input::settings::recognise::FolderSet;
use crate::input::settings::{PROFILES, Settings};

/// How many archives keep their files open. An install can hold a `.ufo` for each of a thousand
/// units, and macOS lets a process have 256 files open.
const MAX_OPEN_ARCHIVES: usize = 64;

/// A folder given as the source or as a base.
pub(super) struct LooseFolder {
    pub(super) path: PathBuf,
    pub(super) in_base: bool,
    pub(super) entries: Vec<LooseEntry>,
    /// Whether it is the lowest base and holds no archives.
    pub(super) is_unpacked_game: bool,
}

/// A file that may mount as an archive.
pub(super) struct Candidate {
    pub(super) path: PathBuf,
    pub(super) in_base: bool,
    /// Whether it takes the place of a lower folder's file.
    pub(super) replaces: bool,
    /// `None` where no profile would mount a file of this name.
    pub(super) opened: Option<Result<LayerArchive, OpenError>>,
    /// The file, unless it was given as the source or as a base.
    pub(super) entry: Option<LooseEntry>,
}

impl Candidate {
    pub(super) fn name(&self) -> &[u8] {
        file_name(&self.path)
    }
}

/// The merged game folder. In each list, of two with one name the later is the higher.
#[derive(Default)]
pub(super) struct MergedFolder {
    pub(super) folders: Vec<LooseFolder>,
    pub(super) archives: Vec<Candidate>,
    /// The bases' archives that the source takes the place of.
    pub(super) replaced: Vec<PathBuf>,
    pub(super) findings: Vec<Finding>,
}

/// The names of the archives that are taken out before anything mounts.
pub(super) struct Removals<'a> {
    pub(super) from_bases: &'a [String],
    pub(super) from_all: &'a [String],
}

impl MergedFolder {
    /// `settings` need be right only in what no profile changes.
    pub(super) fn new(roots: Vec<SourceRoot>, settings: &Settings, removals: &Removals) -> Self {
        let mut merged = Self::default();
        // By upper-cased name, each with the index of its root.
        let mut files: BTreeMap<Vec<u8>, (usize, Candidate)> = BTreeMap::new();
        let mut named = Vec::new();
        for (index, root) in roots.into_iter().enumerate() {
            let is_mod = root.holds_archives(settings) && root.is_mod(settings);
            let SourceRoot { path, in_base, top, is_mounted } = root;
            let entries = match top {
                RootContents::Folder(entries) => entries,
                RootContents::Archive(archive) => {
                    let lower = files.remove(&file_name(&path).to_ascii_uppercase());
                    let (replaces, opened) = (lower.is_some(), Some(Ok(archive)));
                    merged.replaced.extend(lower.filter(|_| !in_base).map(|(_, it)| it.path));
                    named.push(Candidate { path, in_base, replaces, opened, entry: None });
                    continue;
                }
            };

            let mut holds_archives = false;
            for entry in entries.iter().filter(|it| !is_mounted && looks_like_archive(it, settings))
            {
                let key = entry.name().to_ascii_uppercase();
                // An empty file is how a mod deletes one of its base's archives.
                let deletes = || files.contains_key(&key) && entry.size() == 0;
                if is_mod
                    && (may_mount(&key, settings) || is_among(&key, &settings.archive))
                    && !deletes()
                {
                    let is_base = named.iter().any(|it| it.name().eq_ignore_ascii_case(&key));
                    if !is_base && !is_among(&key, &settings.archive) {
                        merged.skip(&entry.path, in_base, NotMounted::InMod);
                    }
                    continue;
                }
                holds_archives = true;
                let lower = files.remove(&key);
                if let Some((_, twin)) = lower.as_ref().filter(|(root, _)| *root == index) {
                    merged.skip(&twin.path, in_base, NotMounted::SameName(entry.path.clone()));
                }
                let (path, replaces, entry) =
                    (entry.path.clone(), lower.is_some(), Some(entry.clone()));
                files.insert(
                    key,
                    (index, Candidate { path, in_base, replaces, opened: None, entry }),
                );
            }
            let is_unpacked_game = in_base && index == 0 && !holds_archives;
            merged.folders.push(LooseFolder { path, in_base, entries, is_unpacked_game });
        }

        merged.archives = named;
        merged.archives.extend(files.into_values().map(|(_, candidate)| candidate));
        merged.archives.retain(|archive| !is_among(archive.name(), removals.from_all));
        let replaced = merged.archives.extract_if(.., |archive| {
            archive.in_base
                && is_among(archive.name(), removals.from_bases.iter().chain(&settings.archive))
        });
        merged.replaced.extend(replaced.map(|archive| archive.path));
        merged.archives.par_iter_mut().enumerate().for_each(|(index, candidate)| {
            if let Some(entry) =
                candidate.entry.as_ref().filter(|it| may_mount(it.name(), settings))
            {
                candidate.opened = Some(entry.open_archive());
            }
            if let (MAX_OPEN_ARCHIVES.., Some(Ok(archive))) = (index, &mut candidate.opened)
                && let ArchiveData::Disk(file) = archive.source_mut()
            {
                file.release();
            }
        });
        merged
    }

    /// The top-level folders of each loose folder and archive.
    pub(super) fn folder_sets(&self) -> Vec<FolderSet<'_>> {
        let loose = self.folders.iter().map(|folder| {
            let names = folder.entries.iter().filter(|it| it.is_folder()).map(LooseEntry::name);
            FolderSet { names: names.collect(), found_as: None, in_base: folder.in_base }
        });
        let packed = self.archives.iter().filter_map(|archive| {
            let directory = archive.opened.as_ref()?.as_ref().ok()?.directory();
            let folders =
                directory.children(EntryId::ROOT).filter(|&id| directory.size(id).is_none());
            let names = folders.map(|id| directory.name(id)).collect();
            let found_as = archive.entry.as_ref().map(LooseEntry::name);
            Some(FolderSet { names, found_as, in_base: archive.in_base })
        });
        loose.chain(packed).collect()
    }

    fn skip(&mut self, path: &Path, in_base: bool, reason: NotMounted) {
        self.findings.push(Finding::ArchiveNotMounted { path: path.to_owned(), reason, in_base });
    }
}

fn is_among<'a>(name: &[u8], names: impl IntoIterator<Item = &'a String>) -> bool {
    names.into_iter().any(|other| name.eq_ignore_ascii_case(other.as_bytes()))
}

pub(super) fn looks_like_archive(entry: &LooseEntry, settings: &Settings) -> bool {
    !entry.is_folder() && (may_mount(entry.name(), settings) || has_extension(entry.name(), "gp3"))
}

/// Whether any profile would mount an archive of this name.
pub(crate) fn may_mount(name: &[u8], settings: &Settings) -> bool {
    settings.archives.tier(name).is_some() || is_known_revision(name)
}

/// Whether this is the name of any profile's revision archive.
pub(super) fn is_known_revision(name: &[u8]) -> bool {
    PROFILES.iter().any(|profile| name.eq_ignore_ascii_case(profile.revision.as_bytes()))
}

pub(super) fn file_name(path: &Path) -> &[u8] {
    path.file_name().unwrap_or_default().as_encoded_bytes()
}
