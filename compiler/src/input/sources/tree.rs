//! Walks the layers' copies of a folder as one tree.
//! Invariant: each path is found once, with its copies in order of precedence, and paths come
//! depth first in upper-cased name order.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::loose::{Kind, LooseEntry};
use super::{Error, Finding, Hiding, LayerEntry};
use crate::input::hpi::MAX_DEPTH;

/// The most links to folders that one walk follows.
pub(super) const MAX_LINKS: usize = 1000;
/// Below this depth there is too little in a folder to be worth handing to another thread.
const PARALLEL_DEPTH: usize = 2;

/// The copies of one path.
pub(super) struct Copies {
    pub(super) winner: LayerEntry,
    pub(super) hidden: Vec<LayerEntry>,
    /// How many folders the path lies in.
    pub(super) depth: usize,
}

/// The result of a walk.
#[derive(Default)]
pub(super) struct Found {
    pub(super) files: Vec<Copies>,
    /// Dot files and dot folders that would otherwise have been listed or entered.
    pub(super) skipped: Vec<LayerEntry>,
    /// Folders that a later entry of the same name hides, in their own archive.
    pub(super) repeated: Vec<Finding>,
}

/// One walk, and what it is after.
pub(super) struct Walk<'a> {
    extension: Option<&'a str>,
    recursive: bool,
    keep: Option<&'a (dyn Fn(&LayerEntry) -> bool + Sync)>,
    links: AtomicUsize,
}

impl<'a> Walk<'a> {
    pub(super) fn new(extension: Option<&'a str>, recursive: bool) -> Self {
        Self { extension, recursive, keep: None, links: AtomicUsize::new(0) }
    }

    /// A walk of the files and folders that `keep` accepts.
    pub(super) fn filtered(keep: &'a (dyn Fn(&LayerEntry) -> bool + Sync)) -> Self {
        Self { keep: Some(keep), ..Self::new(None, true) }
    }

    /// Walks `entries`, which lie side by side in one folder.
    pub(super) fn run(&self, entries: Vec<LayerEntry>) -> Result<Found, Error> {
        self.walk(entries, 0)
    }

    /// Walks the contents of `folders`, which are copies of one top-level folder.
    pub(super) fn run_inside(&self, folders: &[LayerEntry]) -> Result<Found, Error> {
        self.enter(folders, 1)
    }

    fn enter(&self, folders: &[LayerEntry], depth: usize) -> Result<Found, Error> {
        for folder in folders {
            let Some(loose) = folder.as_loose() else { continue };
            if depth > MAX_DEPTH {
                return Err(Error::TooDeep(loose.path.clone()));
            }
            if loose.kind == Kind::LinkedFolder {
                loose.check_link(folder.layer().path())?;
                if self.links.fetch_add(1, Ordering::Relaxed) >= MAX_LINKS {
                    return Err(Error::TooManyLinks(folder.layer().path().to_owned()));
                }
            }
        }
        self.walk(children(folders)?, depth)
    }

    fn walk(&self, mut entries: Vec<LayerEntry>, depth: usize) -> Result<Found, Error> {
        entries.retain(|entry| self.wants(entry));
        entries.sort_unstable_by(LayerEntry::order);
        let mut here = Found::default();
        here.skipped.extend(entries.extract_if(.., |entry| entry.is_skipped()));
        here.repeated = remove_repeated_folders(&mut entries);

        let mut files: Vec<Copies> = Vec::with_capacity(entries.len());
        // Each with the number of files that come before it.
        let mut folders: Vec<(usize, Vec<LayerEntry>)> = Vec::new();
        for entry in entries {
            match (entry.is_folder(), files.last_mut(), folders.last_mut()) {
                (false, Some(file), _) if file.winner.is_named(entry.name()) => {
                    if !file.hidden.last().unwrap_or(&file.winner).removes(&entry) {
                        file.hidden.push(entry);
                    }
                }
                (false, ..) => files.push(Copies { winner: entry, hidden: Vec::new(), depth }),
                (true, _, Some((_, copies))) if copies[0].is_named(entry.name()) => {
                    copies.push(entry);
                }
                (true, ..) => folders.push((files.len(), vec![entry])),
            }
        }
        if folders.is_empty() {
            return Ok(Found { files, ..here });
        }

        let enter = |(_, copies): &(usize, Vec<LayerEntry>)| self.enter(copies, depth + 1);
        let insides: Result<Vec<_>, _> = if depth < PARALLEL_DEPTH {
            // Collected in two steps, so that the error is the first in name order on every run.
            folders.par_iter().map(enter).collect::<Vec<_>>().into_iter().collect()
        } else {
            folders.iter().map(enter).collect()
        };
        let (mut files, mut taken) = (files.into_iter(), 0);
        for (&(before, _), inside) in folders.iter().zip(insides?) {
            here.files.extend(files.by_ref().take(before - taken).chain(inside.files));
            here.skipped.extend(inside.skipped);
            here.repeated.extend(inside.repeated);
            taken = before;
        }
        here.files.extend(files);
        Ok(here)
    }

    fn wants(&self, entry: &LayerEntry) -> bool {
        if self.keep.is_some_and(|keep| !keep(entry)) {
            return false;
        }
        if entry.is_folder() {
            return self.recursive && !entry.as_loose().is_some_and(LooseEntry::is_version_control);
        }
        self.extension.is_none_or(|extension| entry.has_extension(extension))
    }
}

/// The `entries` called `name`, the winner first; and any folders that a repeated name hides.
pub(super) fn named(entries: &[LayerEntry], name: &[u8]) -> (Vec<LayerEntry>, Vec<Finding>) {
    let matching = entries.iter().filter(|entry| entry.is_named(name) && !entry.is_skipped());
    let mut copies: Vec<_> = matching.cloned().collect();
    copies.sort_unstable_by(LayerEntry::precedence);
    let repeated = remove_repeated_folders(&mut copies);
    (copies, repeated)
}

pub(super) fn children(folders: &[LayerEntry]) -> Result<Vec<LayerEntry>, Error> {
    let Some((first, rest)) = folders.split_first() else { return Ok(Vec::new()) };
    let mut all = first.children()?;
    for folder in rest {
        all.append(&mut folder.children()?);
    }
    Ok(all)
}

/// Folders of one name merge across layers and on disk, but within an archive the game sees only
/// the last. `sorted` has the copies of each name together, the winner first.
fn remove_repeated_folders(sorted: &mut Vec<LayerEntry>) -> Vec<Finding> {
    let mut repeated = Vec::new();
    sorted.dedup_by(|entry, winner| {
        let is_hidden =
            entry.layer().is_archive() && winner.removes(entry) && entry.is_named(winner.name());
        if is_hidden {
            let (file, by) = (entry.clone(), winner.clone());
            repeated.push(Finding::HiddenFile { file, by, kind: Hiding::SameLayer });
        }
        is_hidden
    });
    repeated
}
