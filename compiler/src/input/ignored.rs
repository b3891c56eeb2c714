//! What git ignores in a folder, whether or not that is in a repository yet.
//! Invariant: git itself is not run, so nothing that a repository configures is either.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use ignore::WalkBuilder;

/// The answer for each path in one folder.
pub(crate) struct GitIgnored {
    /// What is not ignored, from the folder on, and whether it is a folder that was entered.
    kept: HashMap<PathBuf, bool>,
}

impl GitIgnored {
    /// Looks through `folder`, but not through what lies at its top under a name that `skip` accepts.
    pub(crate) fn new(folder: &Path, skip: impl Fn(&[u8]) -> bool + Send + Sync + 'static) -> Self {
        let folder = fs::canonicalize(folder).unwrap_or_else(|_| folder.to_owned());
        let is_in_repository = folder.ancestors().any(|it| it.join(".git").exists());
        let walk = WalkBuilder::new(&folder)
            .ignore(false)
            .hidden(false)
            .require_git(is_in_repository)
            .parents(is_in_repository)
            .filter_entry(move |entry| {
                let name = entry.file_name().as_encoded_bytes();
                !(name.starts_with(b".") || entry.depth() == 1 && skip(name))
            })
            .build();
        let kept = walk.flatten().filter_map(|entry| {
            let is_entered = entry.file_type().is_some_and(|it| it.is_dir());
            Some((entry.path().strip_prefix(&folder).ok()?.to_owned(), is_entered))
        });
        Self { kept: kept.collect() }
    }

    /// Whether git ignores `path` itself, and not just a folder that holds it.
    pub(crate) fn has(&self, path: &Path) -> bool {
        !self.kept.contains_key(path)
            && path.parent().is_some_and(|it| self.kept.get(it) == Some(&true))
    }
}
