//! What git knows of the files under one folder: in a commit, and in the work tree.
//! Invariant: paths start at that folder, and no file's contents are read.

use std::path::Path;

use foldhash::{HashMap, HashSet};

use super::Error;
use super::program::{git, items, output, words_and_path};

/// The mode of a plain file starts so. Links and submodules have others.
const PLAIN_FILE: &str = "100";

/// The files of a commit.
#[derive(Default)]
pub(super) struct CommitFiles {
    /// The object id of each plain file, by its path.
    pub(super) ids: HashMap<Box<[u8]>, Box<str>>,
    /// The paths of its links and submodules, whose contents the commit does not hold.
    pub(super) links: Vec<Box<[u8]>>,
}

impl CommitFiles {
    pub(super) fn list(folder: &Path, revision: &str) -> Result<Self, Error> {
        let listing =
            output(git(folder).args(["ls-tree", "-r", "-z", "--end-of-options", revision]))?;
        let mut files = Self::default();
        for (words, path) in items(&listing).filter_map(words_and_path) {
            match words[..] {
                [mode, _, id] if mode.starts_with(PLAIN_FILE) => {
                    files.ids.insert(path.into(), id.into());
                }
                _ => files.links.push(path.into()),
            }
        }
        Ok(files)
    }

    pub(super) fn id(&self, path: &[u8]) -> Option<&str> {
        self.ids.get(path).map(|id| &**id)
    }
}

/// The files of the work tree, but for those that git ignores.
#[derive(Default)]
pub(super) struct WorkTree {
    /// The files that are as git checked them out or added them.
    pub(super) clean: CommitFiles,
    /// The files that are modified or untracked, or that git was told not to look at.
    pub(super) others: HashSet<Box<[u8]>>,
}

impl WorkTree {
    /// Untracked files take a walk of the folder to find, so they are listed only `with_untracked`.
    pub(super) fn list(folder: &Path, with_untracked: bool) -> Result<Self, Error> {
        let mut wanted = vec!["--stage", "--cached", "--modified"];
        wanted.extend(["--others", "--exclude-standard"].into_iter().filter(|_| with_untracked));
        // `-v` puts a letter for the file's state first. A modified file is listed twice.
        let listing = output(git(folder).args(["ls-files", "-z", "-v"]).args(wanted))?;
        let mut tree = Self::default();
        for item in items(&listing) {
            match (item.strip_prefix(b"? "), words_and_path(item)) {
                (None, Some((words, path))) => match words[..] {
                    ["H", mode, id, "0"] if mode.starts_with(PLAIN_FILE) => {
                        tree.clean.ids.insert(path.into(), id.into());
                    }
                    _ => drop(tree.others.insert(path.into())),
                },
                (untracked, _) => tree.others.extend(untracked.map(Box::from)),
            }
        }
        tree.clean.ids.retain(|path, _| !tree.others.contains(path));
        Ok(tree)
    }
}
