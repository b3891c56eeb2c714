//! The files and folders that lie in no archive: on disk, or handed over in memory.
//! Invariant: only a symbolic link costs a system call of its own.

use std::ffi::OsStr;
use std::fs::{self, File, FileType};
use std::io;
use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf, is_separator};
use std::sync::Arc;

use super::memory::{FileData, InMemory};
use super::read::Budget;
use super::reader::{ArchiveData, FileReader, LayerArchive, OpenData};
use super::{Contents, Error, ReadError};
use crate::input::hpi::{Archive, OnDisk, OpenError};

const VERSION_CONTROL: [&[u8]; 7] = [b".git", b".hg", b".svn", b".bzr", b".jj", b"CVS", b"_darcs"];

/// Whether a loose file or folder of this name is no part of a mod, and so neither read nor packed.
pub(crate) fn is_private(name: &[u8], is_folder: bool) -> bool {
    name.starts_with(b".") || is_folder && VERSION_CONTROL.contains(&name)
}

/// What a name stands for, after any link is followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    File,
    LinkedFile,
    Folder,
    LinkedFolder,
    /// A link to nothing.
    Dangling,
    /// A pipe, a socket or a device: opening one can block for ever.
    Special,
}

/// A name in a folder.
#[derive(Clone, Debug)]
pub(super) struct LooseEntry {
    /// Where it lies on disk, or would lie.
    pub(super) path: PathBuf,
    pub(super) kind: Kind,
    name_start: u32,
    memory: Option<Arc<InMemory>>,
}

impl LooseEntry {
    pub(super) fn new(folder: &Path, name: &OsStr, kind: Kind) -> Self {
        let mut path = PathBuf::with_capacity(folder.as_os_str().len() + 1 + name.len());
        let text = path.as_mut_os_string();
        text.push(folder);
        if text.as_encoded_bytes().last().is_some_and(|&last| !is_separator(last.into())) {
            text.push(MAIN_SEPARATOR_STR);
        }
        let name_start = text.len() as u32;
        text.push(name);
        Self { path, kind, name_start, memory: None }
    }

    pub(super) fn in_memory(self, memory: InMemory) -> Self {
        Self { memory: Some(Arc::new(memory)), ..self }
    }

    pub(super) fn is_in_memory(&self) -> bool {
        !matches!(self.memory.as_deref(), None | Some(InMemory::ReadOnce(_)))
    }

    /// A file's place in the listing order of the engine that handed it over.
    pub(super) fn position(&self) -> Option<usize> {
        match self.memory.as_deref()? {
            InMemory::File { position, .. } => *position,
            _ => None,
        }
    }

    fn data(&self) -> Option<&FileData> {
        match self.memory.as_deref()? {
            InMemory::File { data, .. } => Some(data),
            _ => None,
        }
    }

    /// Whether the two are known to have the same bytes, without reading either.
    pub(super) fn is_same_file(&self, other: &Self) -> bool {
        match (self.data(), other.data()) {
            (None, None) => self.path == other.path,
            (Some(own), Some(others)) => own.id().is_some() && own.id() == others.id(),
            _ => false,
        }
    }

    /// A file's length, or 0 if that cannot be had.
    pub(super) fn size(&self) -> u64 {
        self.data().map_or_else(|| self.path.metadata().map_or(0, |it| it.len()), FileData::len)
    }

    /// What lies in this folder, in no particular order.
    pub(super) fn children(&self) -> Result<Vec<Self>, Error> {
        match self.memory.as_deref() {
            Some(InMemory::Folder(entries)) => Ok(entries.clone()),
            _ => list(&self.path),
        }
    }

    pub(super) fn name(&self) -> &[u8] {
        &self.path.as_os_str().as_encoded_bytes()[self.name_start as usize..]
    }

    pub(super) fn is_folder(&self) -> bool {
        matches!(self.kind, Kind::Folder | Kind::LinkedFolder)
    }

    pub(super) fn is_version_control(&self) -> bool {
        self.is_folder() && VERSION_CONTROL.contains(&self.name())
    }

    pub(super) fn is_private(&self) -> bool {
        is_private(self.name(), self.is_folder())
    }

    pub(super) fn read(&self, budget: &Budget) -> Result<Contents, ReadError> {
        match self.data() {
            Some(data) => {
                budget.spend(data.len())?;
                let bytes = data.read()?.to_vec();
                budget.spend_more(data.len(), bytes.len() as u64)?;
                Ok(Contents { bytes, lacks_adler: false })
            }
            None if let Some(InMemory::ReadOnce(file)) = self.memory.as_deref() => {
                Ok(Contents { bytes: file.read(budget)?.to_vec(), lacks_adler: false })
            }
            None => budget.read_file(self.regular_path()?),
        }
    }

    pub(super) fn open(&self) -> Result<FileReader<'static>, ReadError> {
        if let Some(data) = self.data() {
            let bytes = data.read()?;
            return Ok(FileReader { len: bytes.len() as u64, data: OpenData::Memory(bytes) });
        }
        let file = File::open(self.regular_path()?)?;
        Ok(FileReader { len: file.metadata()?.len(), data: OpenData::Disk(file) })
    }

    pub(super) fn open_archive(&self) -> Result<LayerArchive, OpenError> {
        let Some(data) = self.data() else {
            return open_archive(self.regular_path().map_err(io::Error::other)?);
        };
        let bytes = data.read()?;
        let len = bytes.len() as u64;
        Archive::new(ArchiveData::Memory(bytes), len)
    }

    /// The path, if it is safe to open.
    fn regular_path(&self) -> Result<&Path, ReadError> {
        if self.kind == Kind::Special { Err(ReadError::NotAFile) } else { Ok(&self.path) }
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

/// Opens the archive in the regular file at `path`.
pub(super) fn open_archive(path: &Path) -> Result<LayerArchive, OpenError> {
    let (file, len) = OnDisk::open(path)?;
    Archive::new(ArchiveData::Disk(file), len)
}

/// What lies in `folder`, in no particular order.
pub(super) fn list(folder: &Path) -> Result<Vec<LooseEntry>, Error> {
    let unlistable = |cause| Error::unreadable(folder, cause);
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder).map_err(unlistable)? {
        let entry = entry.map_err(unlistable)?;
        let mut listed = LooseEntry::new(folder, &entry.file_name(), Kind::File);
        let kind = entry.file_type().and_then(|file_type| kind(&listed.path, file_type));
        listed.kind = kind.map_err(|cause| Error::unreadable(&listed.path, cause))?;
        entries.push(listed);
    }
    Ok(entries)
}

fn kind(path: &Path, file_type: FileType) -> io::Result<Kind> {
    if file_type.is_symlink() {
        return match fs::metadata(path) {
            Ok(target) if target.is_dir() => Ok(Kind::LinkedFolder),
            Ok(target) if target.is_file() => Ok(Kind::LinkedFile),
            Ok(_) => Ok(Kind::Special),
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
