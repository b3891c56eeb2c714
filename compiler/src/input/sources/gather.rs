//! Merges the bases and the source as if they were copied into one game folder, and opens the
//! archives there.
//! Invariant: this comes before the profile is known, so it keeps whatever any profile would mount.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::disk::{DiskEntry, Kind};
use super::entry::has_extension;
use super::root::{Root, Top};
use super::{Finding, NotMounted, ReadError};
use crate::input::hpi::{Archive, EntryId, OpenError};
use crate::input::settings::{PROFILES, Settings};

/// How many archives keep their files open. An install can hold a `.ufo` for each of a thousand
/// units, and macOS lets a process have 256 files open.
const MAX_OPEN_ARCHIVES: usize = 64;

/// A folder given as the source or as a base.
pub(super) struct LooseFolder {
    pub(super) path: PathBuf,
    pub(super) in_base: bool,
    pub(super) entries: Vec<DiskEntry>,
    /// Whether it is the lowest base and holds no archives.
    pub(super) is_unpacked_game: bool,
}

/// A file that may mount as an archive.
pub(super) struct Candidate {
    pub(super) path: PathBuf,
    pub(super) in_base: bool,
    /// Whether it was itself given as the source or as a base.
    pub(super) is_named: bool,
    /// Whether it takes the place of a lower folder's file.
    pub(super) replaces: bool,
    /// `None` where no profile would mount a file of this name.
    pub(super) opened: Option<Result<Archive, OpenError>>,
}

impl Candidate {
    pub(super) fn name(&self) -> &[u8] {
        file_name(&self.path)
    }
}

/// The merged game folder. In each list, of two with one name the later is the higher.
#[derive(Default)]
pub(super) struct Gathered {
    pub(super) folders: Vec<LooseFolder>,
    pub(super) archives: Vec<Candidate>,
    /// A base's copy of the archive that the source ships as.
    pub(super) superseded: Option<PathBuf>,
    pub(super) findings: Vec<Finding>,
}

impl Gathered {
    /// `settings` need be right only in what no profile changes.
    pub(super) fn new(roots: Vec<Root>, settings: &Settings, is_packing: bool) -> Self {
        let mut merged = Self::default();
        // By upper-cased name, each with the index of its root.
        let mut files: BTreeMap<Vec<u8>, (usize, Candidate)> = BTreeMap::new();
        let mut named = Vec::new();
        for (index, Root { path, in_base, top }) in roots.into_iter().enumerate() {
            let entries = match top {
                Top::Folder(entries) => entries,
                Top::Archive(archive) => {
                    let replaces = files.remove(&file_name(&path).to_ascii_uppercase()).is_some();
                    let opened = Some(Ok(archive));
                    named.push(Candidate { path, in_base, is_named: true, replaces, opened });
                    continue;
                }
            };
            let ships_as = settings.archive.as_ref().filter(|_| !in_base);
            let own_key = ships_as.map(|name| name.as_bytes().to_ascii_uppercase());
            merged.superseded = own_key.as_ref().and_then(|key| Some(files.remove(key)?.1.path));

            let mut holds_archives = false;
            for entry in entries.iter().filter(|entry| looks_like_archive(entry, settings)) {
                holds_archives = true;
                let key = entry.name().to_ascii_uppercase();
                if own_key.as_ref() == Some(&key) {
                    continue;
                }
                if let Some(target) = ships_as.filter(|_| is_packing) {
                    merged.skip(&entry.path, in_base, NotMounted::InsideArchive(target.clone()));
                    continue;
                }
                let lower = files.remove(&key);
                if let Some((_, twin)) = lower.as_ref().filter(|(root, _)| *root == index) {
                    merged.skip(&twin.path, in_base, NotMounted::SameName(entry.path.clone()));
                }
                let opened = (entry.kind == Kind::Special)
                    .then(|| Err(io::Error::other(ReadError::NotAFile).into()));
                let (path, replaces) = (entry.path.clone(), lower.is_some());
                let candidate = Candidate { path, in_base, is_named: false, replaces, opened };
                files.insert(key, (index, candidate));
            }
            let is_unpacked_game = in_base && index == 0 && !holds_archives;
            merged.folders.push(LooseFolder { path, in_base, entries, is_unpacked_game });
        }

        merged.archives = named;
        merged.archives.extend(files.into_values().map(|(_, candidate)| candidate));
        merged.archives.par_iter_mut().enumerate().for_each(|(index, candidate)| {
            if candidate.opened.is_none() && may_mount(candidate.name(), settings) {
                candidate.opened = Some(Archive::open(&candidate.path));
            }
            if let (MAX_OPEN_ARCHIVES.., Some(Ok(archive))) = (index, &mut candidate.opened) {
                archive.release_file();
            }
        });
        merged
    }

    /// The names of the top-level folders, loose or packed, of either the bases or the source.
    pub(super) fn folder_names(&self, in_base: bool) -> Vec<&[u8]> {
        let folders = self.folders.iter().filter(|folder| folder.in_base == in_base);
        let loose = folders.flat_map(|f| &f.entries).filter(|e| e.is_folder()).map(DiskEntry::name);
        let archives = self.archives.iter().filter(|archive| archive.in_base == in_base);
        let directories =
            archives.filter_map(|a| Some(a.opened.as_ref()?.as_ref().ok()?.directory()));
        let packed = directories.flat_map(|directory| {
            let folders =
                directory.children(EntryId::ROOT).filter(|&id| directory.size(id).is_none());
            folders.map(|id| directory.name(id))
        });
        loose.chain(packed).collect()
    }

    fn skip(&mut self, path: &Path, in_base: bool, reason: NotMounted) {
        self.findings.push(Finding::ArchiveNotMounted { path: path.to_owned(), reason, in_base });
    }
}

fn looks_like_archive(entry: &DiskEntry, settings: &Settings) -> bool {
    !entry.is_folder() && (may_mount(entry.name(), settings) || has_extension(entry.name(), "gp3"))
}

pub(super) fn may_mount(name: &[u8], settings: &Settings) -> bool {
    settings.archives.tier(name).is_some()
        || PROFILES.iter().any(|profile| name.eq_ignore_ascii_case(profile.revision.as_bytes()))
}

pub(super) fn file_name(path: &Path) -> &[u8] {
    path.file_name().unwrap_or_default().as_encoded_bytes()
}
