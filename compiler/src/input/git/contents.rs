//! Gives the files of commits as layers in memory.
//! Invariant: only rule files are read at once, all with one process. Maps are left out.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use foldhash::{HashMap, HashSet};

use super::Error;
use super::listing::CommitFiles;
use super::program::{self, git, output};
use crate::input::settings::{Folder, Settings};
use crate::input::sources::Files;

/// Reads the commits of one folder.
pub(super) struct CommitReader {
    folder: PathBuf,
    /// They need be right only in what no profile changes.
    settings: Settings,
    /// The rule files of the commits that were read last, by object id. The next has most of them.
    cache: HashMap<Box<str>, Arc<[u8]>>,
}

/// What is wanted of a commit, besides its rule files and archives.
#[derive(Clone, Copy, Default)]
pub(super) struct Wanted {
    /// Its scripts, models, art and so on.
    pub(super) other_files: bool,
    /// Rule files with the line ends that git would give them in this work tree.
    pub(super) checkout_line_ends: bool,
}

/// Where a file of a commit is read from, and when.
#[derive(Clone, Copy, PartialEq)]
enum Reading {
    FromDisk,
    AtOnce,
    IfNeeded,
}

impl CommitReader {
    pub(super) fn new(folder: &Path, settings: Settings) -> Self {
        Self { folder: folder.to_owned(), settings, cache: HashMap::default() }
    }

    /// The files of each commit. `is_on_disk` says whether the work tree has an object at a path.
    pub(super) fn read(
        &mut self,
        commits: &[&CommitFiles],
        wanted: Wanted,
        is_on_disk: impl Fn(&[u8], &str) -> bool,
    ) -> Result<Vec<Files>, Error> {
        let lists = commits.iter().map(|commit| {
            let files = commit.ids.iter().filter_map(|(path, id)| {
                let reading = self.reading(path, wanted)?;
                let on_disk = is_on_disk(path, id).then(|| self.on_disk(path)).flatten();
                Some((
                    &**path,
                    &**id,
                    on_disk.as_ref().map_or(reading, |_| Reading::FromDisk),
                    on_disk,
                ))
            });
            files.collect::<Vec<_>>()
        });
        let lists: Vec<_> = lists.collect();
        let [at_once, if_needed] = [Reading::AtOnce, Reading::IfNeeded].map(|reading| {
            let files = lists.iter().flatten().filter(|file| file.2 == reading);
            files.map(|file| file.1).collect::<HashSet<_>>()
        });

        self.cache.retain(|id, _| at_once.contains(&**id));
        let unread: Vec<_> =
            at_once.into_iter().filter(|&id| !self.cache.contains_key(id)).collect();
        let contents = program::contents(&self.folder, &unread)?;
        self.cache.extend(unread.into_iter().map(Box::from).zip(contents));
        let if_needed = Vec::from_iter(if_needed);
        let lengths = program::lengths(&self.folder, &if_needed)?;
        let lengths: HashMap<_, _> = if_needed.into_iter().zip(lengths).collect();

        let files = lists.into_iter().map(|list| {
            let mut files = Files::new();
            for (path, id, reading, on_disk) in list {
                match (on_disk, reading) {
                    (Some((place, len)), _) => files.add_lazy(path, len, move || fs::read(&place)),
                    (None, Reading::AtOnce) => files.add(path, self.rule_file(path, id, wanted)?),
                    (None, _) => files.add_lazy(path, lengths[id], self.reader_of(id)),
                };
            }
            Ok(files)
        });
        files.collect()
    }

    fn reading(&self, path: &[u8], wanted: Wanted) -> Option<Reading> {
        let extension = path.rsplit(|&byte| byte == b'.').next().unwrap_or_default();
        if !path.contains(&b'/') {
            let is_revision = extension.eq_ignore_ascii_case(b"gp3");
            let is_archive = is_revision || self.settings.archives.tier(path).is_some();
            return is_archive.then_some(Reading::IfNeeded);
        }
        let is_its =
            |&folder| extension.eq_ignore_ascii_case(self.settings.extension(folder).as_bytes());
        match Folder::ALL.iter().any(is_its) {
            _ if is_map(path) => None,
            true => Some(Reading::AtOnce),
            false => wanted.other_files.then_some(Reading::IfNeeded),
        }
    }

    /// The place and length of the work tree's file at `path`.
    fn on_disk(&self, path: &[u8]) -> Option<(PathBuf, u64)> {
        let place = self.folder.join(str::from_utf8(path).ok()?);
        let metadata = fs::metadata(&place).ok().filter(fs::Metadata::is_file)?;
        Some((place, metadata.len()))
    }

    fn rule_file(&self, path: &[u8], id: &str, wanted: Wanted) -> Result<Arc<[u8]>, Error> {
        let stored = &self.cache[id];
        // Converting takes a process for each file, so git is asked only where it may have done so.
        let has_returns = |(place, _)| fs::read(place).is_ok_and(|it| it.contains(&b'\r'));
        if wanted.checkout_line_ends
            && !stored.contains(&b'\r')
            && self.on_disk(path).is_some_and(has_returns)
        {
            let path = format!("--path={}", String::from_utf8_lossy(path));
            return Ok(output(git(&self.folder).args(["cat-file", "--filters", &path, id]))?.into());
        }
        Ok(Arc::clone(stored))
    }

    fn reader_of(&self, id: &str) -> impl Fn() -> io::Result<Vec<u8>> + use<> {
        let (folder, id) = (self.folder.clone(), id.to_owned());
        move || output(git(&folder).args(["cat-file", "blob", &id])).map_err(io::Error::other)
    }
}

pub(super) fn is_map(path: &[u8]) -> bool {
    path.split(|&byte| byte == b'/').next().is_some_and(|top| top.eq_ignore_ascii_case(b"maps"))
}
