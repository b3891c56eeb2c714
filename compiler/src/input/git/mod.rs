//! Reads a mod's files from git commits, without checking them out.
//!
//! Invariant: neither the work tree nor the index is written. Every commit is read under the
//! settings that the folder has today.

mod contents;
mod listing;
mod log;
mod program;

use std::io;
use std::path::{Path, PathBuf};
use std::thread::{self, ScopedJoinHandle};

use self::contents::{CommitReader, ReadOptions};
use self::listing::{CommitFiles, WorkTree};
pub(crate) use self::log::Commit;
use crate::base::threads;
use crate::input::settings::Profile;
use crate::input::sources::versions::{FileStatus, InstalledCopies};
use crate::input::sources::{self, Files, Request, ResolvedRequest, Sources};

/// Why a commit could not be read.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("cannot run git: {0}")]
    Program(#[from] io::Error),
    #[error("git: {0}")]
    Git(String),
    #[error("{} is not a folder; history is read for a mod's folder in a git repository", .0.display())]
    NotAFolder(PathBuf),
    #[error("`{0}` is not a revision or a range; give one such as `HEAD` or `v1.0..v1.1`")]
    Range(String),
    #[error("{revision} has no files in {}", folder.display())]
    NoFiles { revision: String, folder: PathBuf },
    #[error(
        "in {revision}, `{path}` is a link or a submodule, so the commit does not hold what it leads to; check the commit out and compare the folders"
    )]
    Link { revision: String, path: String },
    #[error(transparent)]
    Sources(#[from] sources::Error),
}

impl Error {
    fn object(id: &str) -> Self {
        Self::Git(format!("cannot read object {id}"))
    }
}

/// The two ends of `OLD..NEW`, or the one revision. As in git, an empty end is `HEAD`.
pub(crate) fn split_range(range: &str) -> Result<(&str, Option<&str>), Error> {
    match range.split_once("..") {
        Some((old, new)) if !new.starts_with('.') => {
            let [old, new] = [old, new].map(|end| if end.is_empty() { "HEAD" } else { end });
            Ok((old, Some(new)))
        }
        None if !range.is_empty() => Ok((range, None)),
        _ => Err(Error::Range(range.into())),
    }
}

/// A mod's folder in a git repository.
pub(crate) struct History {
    request: Request,
    today: ResolvedRequest,
    reader: CommitReader,
}

impl History {
    /// Reads today's settings of the folder that `request` names.
    pub(crate) fn open(request: Request) -> Result<Self, Error> {
        if request.source.is_file() {
            return Err(Error::NotAFolder(request.source));
        }
        threads::unbind();
        let mut today = ResolvedRequest::of(&request)?;
        today.replaces = InstalledCopies::AnyVersion.names(&[&today]);
        let reader = CommitReader::new(&request.source, today.config.over(Profile::STOCK));
        Ok(Self { request, today, reader })
    }

    fn folder(&self) -> &Path {
        &self.request.source
    }

    /// Mounts the commit `old`, and either the commit `new` or the work tree.
    pub(crate) fn mount_pair(
        &mut self,
        old: &str,
        new: Option<&str>,
    ) -> Result<([Sources; 2], Changes), Error> {
        let changes = Changes::list(&self.request.source, old, new)?;
        // The disk is quicker to read than git's objects are, and has a checkout's line ends. A
        // file is taken from there only where both versions then have it from there.
        let is_on_disk = |path: &[u8], id: &str| {
            changes.work_tree.clean.id(path) == Some(id)
                && changes.status(path) == FileStatus::Unchanged
        };
        let commits: Vec<_> = std::iter::once(&changes.old).chain(&changes.new).collect();
        let options = ReadOptions { other_files: true, checkout_line_ends: new.is_none() };
        let mut files = self.reader.read(&commits, options, is_on_disk)?.into_iter();
        let (old_files, new_files) = (files.next().unwrap_or_default(), files.next());
        let (old, new) = rayon::join(
            || self.mount(old_files, &changes.old, old),
            || match (new_files, &changes.new, new) {
                (Some(files), Some(commit), Some(revision)) => self.mount(files, commit, revision),
                _ => self.mount_as_today(None),
            },
        );
        Ok(([old?, new?], changes))
    }

    /// Mounts the rule files and archives of a commit or, without one, the bases alone.
    pub(crate) fn mount_rules(&mut self, revision: Option<&str>) -> Result<Sources, Error> {
        let commit = revision.map(|it| CommitFiles::list(self.folder(), it)).transpose()?;
        let commit = commit.unwrap_or_default();
        let files = self.reader.read(&[&commit], ReadOptions::default(), |_, _| false)?.pop();
        self.mount(files.unwrap_or_default(), &commit, revision.unwrap_or_default())
    }

    /// Mounts `files`, or else the work tree.
    fn mount_as_today(&self, files: Option<Files>) -> Result<Sources, Error> {
        let mut request = ResolvedRequest::of(&Request { files, ..self.request.clone() })?;
        request.config.clone_from(&self.today.config);
        request.bases.clone_from(&self.today.bases);
        request.replaces.clone_from(&self.today.replaces);
        Ok(Sources::open_resolved(request)?)
    }

    fn mount(&self, files: Files, commit: &CommitFiles, revision: &str) -> Result<Sources, Error> {
        let sources = self.mount_as_today(Some(files))?;
        let is_read = |path: &&[u8]| {
            let top = path.split(|&byte| byte == b'/').next().unwrap_or_default();
            sources.settings().is_game_folder(top) && !contents::is_map(path)
        };
        match commit.links.iter().map(|path| &**path).find(is_read) {
            Some(path) => {
                let path = String::from_utf8_lossy(path).into_owned();
                Err(Error::Link { revision: revision.into(), path })
            }
            None => Ok(sources),
        }
    }
}

/// What git knows of the files of two versions: two commits, or a commit and the work tree.
pub(crate) struct Changes {
    old: CommitFiles,
    new: Option<CommitFiles>,
    work_tree: WorkTree,
}

impl Changes {
    fn list(folder: &Path, old: &str, new: Option<&str>) -> Result<Self, Error> {
        fn joined<T>(thread: ScopedJoinHandle<'_, T>) -> T {
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        }
        let list = |revision: &str| match CommitFiles::list(folder, revision)? {
            files if !files.ids.is_empty() => Ok(files),
            _ => Err(Error::NoFiles { revision: revision.into(), folder: folder.into() }),
        };
        // Each of these only waits for a process, so it takes none of the pool's threads.
        thread::scope(|scope| {
            let work_tree = scope.spawn(move || WorkTree::list(folder, new.is_none()));
            let new = new.map(|new| scope.spawn(move || list(new)));
            let (old, new) = (list(old)?, new.map(joined).transpose()?);
            Ok(Self { old, new, work_tree: joined(work_tree)? })
        })
    }

    /// The status of the file that the new version has at `path`.
    pub(crate) fn status(&self, path: &[u8]) -> FileStatus {
        match (self.old.id(path), self.new.as_ref().unwrap_or(&self.work_tree.clean).id(path)) {
            (Some(old), Some(new)) if old == new => FileStatus::Unchanged,
            (Some(_), Some(_)) => FileStatus::Changed,
            (None, None) if self.new.is_none() && !self.work_tree.others.contains(path) => {
                FileStatus::Ignored
            }
            _ => FileStatus::Unknown,
        }
    }
}
