//! Lists one folder on disk.
//! Invariant: only a symbolic link costs a system call of its own.

use std::fs::{self, FileType};
use std::io;
use std::path::{Path, PathBuf};

use super::read::Budget;
use super::{Contents, Error, ReadError};

/// What a name stands for, after any link is followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    File,
    Folder,
    LinkedFolder,
    /// A link to nothing.
    Dangling,
    /// A pipe, a socket or a device: opening one can block for ever.
    Special,
}

/// A name in a folder on disk.
#[derive(Clone, Debug)]
pub(super) struct DiskEntry {
    pub(super) path: PathBuf,
    pub(super) kind: Kind,
    name_start: usize,
}

impl DiskEntry {
    pub(super) fn name(&self) -> &[u8] {
        &self.path.as_os_str().as_encoded_bytes()[self.name_start..]
    }

    pub(super) fn is_folder(&self) -> bool {
        matches!(self.kind, Kind::Folder | Kind::LinkedFolder)
    }

    pub(super) fn is_version_control(&self) -> bool {
        const NAMES: [&[u8]; 7] = [b".git", b".hg", b".svn", b".bzr", b".jj", b"CVS", b"_darcs"];
        self.is_folder() && NAMES.contains(&self.name())
    }

    /// Whether it is no part of a mod, and so is neither read nor packed.
    pub(super) fn is_private(&self) -> bool {
        self.name().starts_with(b".") || self.is_version_control()
    }

    pub(super) fn read(&self, budget: &Budget) -> Result<Contents, ReadError> {
        if self.kind == Kind::Special {
            return Err(ReadError::NotAFile);
        }
        budget.read_file(&self.path)
    }

    /// Refuses a linked folder that leads to, or above, a folder between it and `root`.
    pub(super) fn check_link(&self, root: &Path) -> Result<(), Error> {
        let real =
            |path: &Path| fs::canonicalize(path).map_err(|cause| Error::unreadable(path, cause));
        let target = real(&self.path)?;
        for holder in self.path.ancestors().skip(1).take_while(|path| path.starts_with(root)) {
            if real(holder)?.starts_with(&target) {
                return Err(Error::LinkLoop(self.path.clone()));
            }
        }
        Ok(())
    }
}

/// What lies in `folder`, in no particular order.
pub(super) fn list(folder: &Path) -> Result<Vec<DiskEntry>, Error> {
    let unlistable = |cause| Error::unreadable(folder, cause);
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder).map_err(unlistable)? {
        let entry = entry.map_err(unlistable)?;
        let name = entry.file_name();
        let mut path = PathBuf::with_capacity(folder.as_os_str().len() + 1 + name.len());
        path.extend([folder.as_os_str(), &name]);
        let kind = entry.file_type().and_then(|file_type| kind(&path, file_type));
        let kind = kind.map_err(|cause| Error::unreadable(&path, cause))?;
        entries.push(DiskEntry { name_start: path.as_os_str().len() - name.len(), path, kind });
    }
    Ok(entries)
}

fn kind(path: &Path, file_type: FileType) -> io::Result<Kind> {
    if file_type.is_symlink() {
        return match fs::metadata(path) {
            Ok(target) if target.is_dir() => Ok(Kind::LinkedFolder),
            Ok(target) => kind(path, target.file_type()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Kind::Dangling),
            Err(error) => Err(error),
        };
    }
    Ok(match file_type {
        _ if file_type.is_file() => Kind::File,
        _ if file_type.is_dir() => Kind::Folder,
        _ => Kind::Special,
    })
}
