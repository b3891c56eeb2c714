//! A temporary folder to fill with game files and run `tadb` in.
//! Invariant: paths are relative to the folder, with `/` between their parts on every system.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs;
use std::path::Path;

use tempfile::TempDir;
use walkdir::WalkDir;

use crate::content::counted;
use crate::{Content, Run, command, stored_archive};

/// A temporary folder, removed when dropped.
#[derive(Debug)]
pub struct Fixture(TempDir);

impl Fixture {
    /// An empty folder.
    pub fn new() -> Self {
        Self(TempDir::new().expect("a temporary folder"))
    }

    /// A folder that holds a copy of everything in `source`.
    pub fn copy_of(source: impl AsRef<Path>) -> Self {
        let copy = Self::new();
        for (path, bytes) in read_tree(source) {
            copy.file(&path, bytes);
        }
        copy
    }

    /// Writes a file and the folders above it. The path `1..9:units/u#.fbi` writes nine files,
    /// with the number in place of each `#` in the path and the content.
    pub fn file(&self, path: &str, content: impl Content) -> &Self {
        let bytes = content.to_bytes();
        if let Some((numbers, path)) = counted(path) {
            let pieces: Vec<_> = bytes.split(|&byte| byte == b'#').collect();
            for n in numbers {
                self.file(&path.replace('#', &n), pieces.join(n.as_bytes()));
            }
            return self;
        }
        let full = self.root().join(path);
        fs::create_dir_all(full.parent().expect("the file lies in the folder"))
            .and_then(|()| fs::write(&full, bytes))
            .unwrap_or_else(|error| panic!("writing {path}: {error}"));
        self
    }

    /// Writes an archive of `members`, stored in the order given.
    pub fn archive(
        &self,
        path: &str,
        members: impl IntoIterator<Item = (impl AsRef<str>, impl Content)>,
    ) -> &Self {
        self.file(path, stored_archive(members))
    }

    /// Replaces `old`, which must occur in the file exactly once.
    #[track_caller]
    pub fn edit(&self, path: &str, old: impl Content, new: impl Content) -> &Self {
        let (mut bytes, old) = (self.read(path), old.to_bytes());
        let found: Vec<_> = (0..bytes.len()).filter(|&at| bytes[at..].starts_with(&old)).collect();
        let [at] = found[..] else {
            panic!("{path} holds `{}` {} times", old.escape_ascii(), found.len());
        };
        bytes.splice(at..at + old.len(), new.to_bytes());
        self.file(path, bytes)
    }

    /// The folder itself.
    pub fn root(&self) -> &Path {
        self.0.path()
    }

    /// The full path of something in the folder, as text so that it fits in a list of arguments.
    pub fn path(&self, path: &str) -> String {
        self.root().join(path).display().to_string()
    }

    /// Whether there is a file or folder at `path`.
    pub fn exists(&self, path: &str) -> bool {
        self.root().join(path).exists()
    }

    /// The bytes of a file.
    pub fn read(&self, path: &str) -> Vec<u8> {
        read(&self.root().join(path))
    }

    /// Runs `tadb` with this folder as the current one.
    pub fn tadb(&self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Run {
        Run::of(command().current_dir(self.root()).args(args))
    }
}

impl Default for Fixture {
    fn default() -> Self {
        Self::new()
    }
}

/// Every file under `root`, by its relative path.
pub fn read_tree(root: impl AsRef<Path>) -> BTreeMap<String, Vec<u8>> {
    WalkDir::new(&root)
        .into_iter()
        .map(|entry| entry.expect("a readable folder"))
        .filter(|entry| entry.file_type().is_file())
        .map(|entry| {
            let relative = entry.path().strip_prefix(&root).expect("the walk stays under its root");
            let parts: Vec<_> = relative.iter().map(OsStr::to_string_lossy).collect();
            (parts.join("/"), read(entry.path()))
        })
        .collect()
}

fn read(path: &Path) -> Vec<u8> {
    fs::read(path).unwrap_or_else(|error| panic!("reading {}: {error}", path.display()))
}
