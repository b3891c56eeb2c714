//! Gives the files of commits as layers in memory.
//! Invariant: only rule files are read at once, all with one process. Maps are left out.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::Error;
use super::listing::CommitFiles;
use super::program::{self, git, output};
use crate::input::settings::{Folder, Settings};
use crate::input::sources::{Files, MAX_FILE_LEN, may_mount};

/// Reads the commits of one folder.
pub(super) struct CommitReader {
    folder: PathBuf,
    /// Used for the extensions of rule files and archives, which are the same in every profile.
    settings: Settings,
    /// The rule files of the commits that were read last, by object id. The next has most of them.
    cache: HashMap<Box<str>, Arc<[u8]>>,
}

/// What is wanted of a commit, besides its rule files and archives.
#[derive(Clone, Copy, Default)]
pub(super) struct ReadOptions {
    /// Its scripts, models, art and so on.
    pub(super) other_files: bool,
    /// Rule files with the line ends that git would give them in this work tree.
    pub(super) checkout_line_ends: bool,
}

/// A file of a commit that is wanted.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct CommitFile<'a> {
    path: &'a [u8],
    id: &'a str,
    /// Whether it is read at once. Any other file is read only if it is needed.
    is_rule_file: bool,
}

/// A file of the work tree that stands for that of a commit.
enum DiskCopy {
    Read(Arc<[u8]>),
    Unread(PathBuf, u64),
}

impl CommitReader {
    pub(super) fn new(folder: &Path, settings: Settings) -> Self {
        Self { folder: folder.to_owned(), settings, cache: HashMap::default() }
    }

    /// The files of each commit. `is_on_disk` says whether the work tree has an object at a path.
    pub(super) fn read(
        &mut self,
        commits: &[&CommitFiles],
        options: ReadOptions,
        is_on_disk: impl Fn(&[u8], &str) -> bool,
    ) -> Result<Vec<Files>, Error> {
        let lists = commits.iter().map(|commit| {
            let files = commit.ids.iter().filter_map(|(path, id)| self.file(path, id, options));
            files.collect::<Vec<_>>()
        });
        let lists: Vec<_> = lists.collect();
        let (on_disk, in_git): (HashSet<_>, HashSet<_>) =
            lists.iter().flatten().copied().partition(|file| is_on_disk(file.path, file.id));

        let folder = self.folder.clone();
        let copy = |file| Some((file, DiskCopy::of(&folder, file)?));
        let read_disk = || Vec::from_iter(on_disk).into_par_iter().filter_map(copy).collect();
        let (lengths, copies): (_, HashMap<_, _>) = rayon::join(|| self.fetch(&in_git), read_disk);
        let mut lengths = lengths?;
        // A file may have gone from the disk since git looked, or have a name that is not text.
        if lists.iter().flatten().any(|it| !copies.contains_key(it) && !in_git.contains(it)) {
            lengths = self.fetch(&lists.iter().flatten().copied().collect())?;
        }

        let files = lists.iter().map(|list| {
            let mut files = Files::new();
            for file @ &CommitFile { path, id, is_rule_file } in list {
                match copies.get(file) {
                    Some(DiskCopy::Read(bytes)) => files.add(path, Arc::clone(bytes)),
                    Some(DiskCopy::Unread(place, len)) => {
                        let place = place.clone();
                        files.add_lazy(path, *len, move || fs::read(&place))
                    }
                    None if is_rule_file => files.add(path, self.rule_file(path, id, options)?),
                    None => files.add_lazy(path, lengths[id], self.reader_of(id)),
                };
            }
            Ok(files)
        });
        files.collect()
    }

    fn file<'a>(
        &self,
        path: &'a [u8],
        id: &'a str,
        options: ReadOptions,
    ) -> Option<CommitFile<'a>> {
        let extension = path.rsplit(|&byte| byte == b'.').next().unwrap_or_default();
        let is_at_top = !path.contains(&b'/');
        let is_its = |&it| extension.eq_ignore_ascii_case(self.settings.extension(it).as_bytes());
        let is_rule_file = !is_at_top && Folder::ALL.iter().any(is_its);
        let is_wanted = match is_at_top {
            true => may_mount(path, &self.settings),
            false => !is_map(path) && (is_rule_file || options.other_files),
        };
        is_wanted.then_some(CommitFile { path, id, is_rule_file })
    }

    /// Makes the cache hold the rule files among `files`, and gives the lengths of the others.
    fn fetch<'a>(
        &mut self,
        files: &HashSet<CommitFile<'a>>,
    ) -> Result<HashMap<&'a str, u64>, Error> {
        let [rule_files, others] = [true, false].map(|wanted| {
            let files = files.iter().filter(|file| file.is_rule_file == wanted);
            files.map(|file| file.id).collect::<HashSet<_>>()
        });
        self.cache.retain(|id, _| rule_files.contains(&**id));
        let unread: Vec<_> =
            rule_files.into_iter().filter(|&id| !self.cache.contains_key(id)).collect();
        let contents = program::contents(&self.folder, &unread)?;
        self.cache.extend(unread.into_iter().map(Box::from).zip(contents));

        let others = Vec::from_iter(others);
        let lengths = program::lengths(&self.folder, &others)?;
        Ok(others.into_iter().zip(lengths).collect())
    }

    fn rule_file(&self, path: &[u8], id: &str, options: ReadOptions) -> Result<Arc<[u8]>, Error> {
        let stored = &self.cache[id];
        // Converting takes a process for each file, so git is asked only where it may have done so.
        let has_returns = |copy| matches!(copy, DiskCopy::Read(bytes) if bytes.contains(&b'\r'));
        if options.checkout_line_ends
            && !stored.contains(&b'\r')
            && DiskCopy::of(&self.folder, CommitFile { path, id, is_rule_file: true })
                .is_some_and(has_returns)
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

impl DiskCopy {
    fn of(folder: &Path, file: CommitFile<'_>) -> Option<Self> {
        let place = folder.join(str::from_utf8(file.path).ok()?);
        let len = fs::metadata(&place).ok().filter(fs::Metadata::is_file)?.len();
        match file.is_rule_file && len <= MAX_FILE_LEN {
            true => Some(Self::Read(fs::read(place).ok()?.into())),
            false => Some(Self::Unread(place, len)),
        }
    }
}

pub(super) fn is_map(path: &[u8]) -> bool {
    path.split(|&byte| byte == b'/').next().is_some_and(|top| top.eq_ignore_ascii_case(b"maps"))
}
