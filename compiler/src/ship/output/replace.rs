//! Writes a file whole or not at all: a temporary file beside it, a sync, and a rename.
//! Invariant: whoever has the old file open or mapped keeps it, and a failure leaves it in place.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::Error;
use super::interrupt::{self, Deferral};

/// How a temporary file's name begins. The dot keeps one that a kill leaves behind out of every
/// listing and archive.
pub(crate) const TEMPORARY_PREFIX: &str = ".tadb-";

/// Replaces the file at `path`, whatever it is, with `bytes` that a crash may lose or damage.
pub(crate) fn write_disposable(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    if path.is_symlink() {
        fs::remove_file(path).map_err(Error::io(path))?;
    }
    Replacement::holding(path, bytes)?.close().commit()
}

/// A temporary file that is to take another's place. Dropping it removes it.
pub(crate) struct Replacement {
    file: File,
    closed: Closed,
}

/// A [`Replacement`] that is whole.
pub(crate) struct Closed {
    // Fields drop in order, and the file must be gone before an interrupt may end the process.
    temporary: TempPath,
    _deferral: Deferral,
    path: PathBuf,
    /// The file that `path` leads to.
    target: PathBuf,
    replaces_file: bool,
}

impl Replacement {
    pub(super) fn new(path: &Path) -> Result<Self, Error> {
        let failed = Error::io(path);
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|it| !it.is_file()) {
            // A rename would replace a device such as /dev/null instead of writing to it.
            return Err(failed(io::Error::other("it is not a regular file")));
        }
        // A link stays a link, and the file that it leads to is replaced.
        let target = match existing.is_some() && path.is_symlink() {
            true => fs::canonicalize(path).map_err(&failed)?,
            false => path.to_owned(),
        };
        let folder =
            target.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));

        let _deferral = Deferral::new();
        // It is created as any file is, and not private as temporary files are.
        let create = |path: &Path| File::create_new(path);
        let made = tempfile::Builder::new().prefix(TEMPORARY_PREFIX).make_in(folder, create);
        let (file, temporary) = made.map_err(&failed)?.into_parts();
        if let Some(existing) = &existing {
            file.set_permissions(existing.permissions()).map_err(&failed)?;
        }
        let (path, replaces_file) = (path.to_owned(), existing.is_some());
        Ok(Self { file, closed: Closed { temporary, _deferral, path, target, replaces_file } })
    }

    /// A replacement for the file at `path` that holds `bytes`.
    pub(super) fn holding(path: &Path, bytes: &[u8]) -> Result<Self, Error> {
        let mut replacement = Self::new(path)?;
        replacement.write_all(bytes).map_err(Error::io(path))?;
        Ok(replacement)
    }

    pub(super) fn close(self) -> Closed {
        self.closed
    }

    /// Closes it once its bytes are on the disk.
    pub(super) fn sync(self) -> Result<Closed, Error> {
        self.file.sync_all().map_err(Error::io(&self.closed.path))?;
        Ok(self.close())
    }
}

impl Closed {
    /// Gives it its name, unless a file has that already.
    pub(super) fn commit_new(self) -> Result<(), Error> {
        self.temporary.persist_noclobber(&self.target).map_err(|it| Error::io(&self.path)(it.error))
    }

    /// Puts it in the old file's place.
    pub(crate) fn commit(self) -> Result<(), Error> {
        let path = self.path;
        self.temporary.persist(&self.target).map_err(|error| match error.error {
            cause if cfg!(windows) && self.replaces_file => Error::InUse { path, cause },
            cause => Error::Io { path, cause },
        })
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        interrupt::check()?;
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Seek for Replacement {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}
