//! Writes a file whole or not at all: a temporary file beside it, a sync, and a rename.
//!
//! Invariant: whoever has the old file open or mapped keeps it, and a failure leaves it in place.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Why a file was not written. The old one, if any, is untouched.
#[derive(Debug, thiserror::Error)]
pub(crate) enum WriteError {
    /// The system refused.
    #[error("cannot write {}: {cause}", path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// Windows refuses to replace a file that a program has mapped.
    #[error(
        "cannot replace {}: {cause}. If a running engine has it mapped, stop the engine, or build with `-o DIR/`, which names each pack by its hash",
        path.display()
    )]
    InUse {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
}

/// Replaces the file at `path` with `bytes`.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), WriteError> {
    replace_with(path, |file| {
        file.write_all(bytes).map_err(|cause| WriteError::Io { path: path.to_owned(), cause })
    })
}

/// Replaces the file at `path` with what `write` writes, unless that fails.
pub(crate) fn replace_with<T, E: From<WriteError>>(
    path: &Path,
    write: impl FnOnce(&mut File) -> Result<T, E>,
) -> Result<T, E> {
    let failed = |cause| WriteError::Io { path: path.to_owned(), cause };
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|it| !it.is_file()) {
        // A rename would replace a device such as /dev/null instead of writing to it.
        return Err(failed(io::Error::other("it is not a regular file")).into());
    }
    // A link stays a link, and the file that it leads to is replaced.
    let target = if existing.is_some() && path.is_symlink() {
        fs::canonicalize(path).map_err(failed)?
    } else {
        path.to_owned()
    };
    let folder =
        target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));

    // The dot keeps one that a kill leaves behind out of every listing and archive. It is created
    // as any file is, and not private as temporary files are.
    let create = |path: &Path| File::create_new(path);
    let mut temporary =
        tempfile::Builder::new().prefix(".tadb-").make_in(folder, create).map_err(failed)?;
    let written = write(temporary.as_file_mut())?;
    if let Some(existing) = &existing {
        temporary.as_file().set_permissions(existing.permissions()).map_err(failed)?;
    }
    temporary.as_file().sync_all().map_err(failed)?;

    temporary.persist(&target).map_err(|error| match error.error {
        cause if cfg!(windows) && existing.is_some() => {
            WriteError::InUse { path: path.to_owned(), cause }
        }
        cause => failed(cause),
    })?;
    Ok(written)
}
