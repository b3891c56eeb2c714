//! Why sources could not be opened or read.
//! Invariant: an [`Error`] names its path; a [`ReadError`] leaves that to the caller.

use std::io;
use std::path::PathBuf;

use thiserror::Error;

use super::tree::MAX_LINKS;
use super::{MAX_FILE_LEN, MAX_TOTAL_LEN};
use crate::input::{hpi, settings};

/// Why sources could not be opened. Each message is whole: it includes its cause.
#[derive(Debug, Error)]
pub enum Error {
    /// The settings are wrong.
    #[error(transparent)]
    Settings(#[from] settings::Error),
    /// A folder, a settings file or a file to pack could not be read.
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable {
        /// The folder or file.
        path: PathBuf,
        /// Why not.
        cause: ReadError,
    },
    /// An archive that has to mount did not open.
    #[error("cannot open the archive {}: {cause}", path.display())]
    Archive {
        /// The archive.
        path: PathBuf,
        /// Why not.
        cause: hpi::OpenError,
    },
    /// The request has edits, and its source is no folder.
    #[error("{} is an archive, and only the files of a folder can be edited", .0.display())]
    EditedArchive(PathBuf),
    /// No layer holds one of the `installation-archives`.
    #[error("oamod.yaml needs the archive {0}; give the folder that holds it with --base")]
    MissingArchive(String),
    /// A link leads to a folder that it lies in.
    #[error("{} is a symbolic link loop: it leads back to a folder that holds it", .0.display())]
    LinkLoop(PathBuf),
    /// A safety limit: a few links to links can name one folder a billion times.
    #[error("{} passes the limit of {MAX_LINKS} symbolic links to folders", .0.display())]
    TooManyLinks(PathBuf),
    /// A safety limit.
    #[error("{} passes the depth limit of {} folders", .0.display(), hpi::MAX_DEPTH)]
    TooDeep(PathBuf),
}

impl Error {
    pub(super) fn unreadable(path: impl Into<PathBuf>, cause: impl Into<ReadError>) -> Self {
        Self::Unreadable { path: path.into(), cause: cause.into() }
    }
}

/// Why a file could not be read.
#[derive(Debug, Error)]
pub enum ReadError {
    /// The system refused.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// An archive's member is damaged, or the archive unreadable.
    #[error(transparent)]
    Member(#[from] hpi::MemberError),
    /// A pipe, a socket or a device.
    #[error("it is not a regular file")]
    NotAFile,
    /// A safety limit. The number is the file's length.
    #[error("its {0} bytes pass the limit of {limit} MiB for one file", limit = MAX_FILE_LEN >> 20)]
    FileTooLarge(u64),
    /// A safety limit. Every later read fails too.
    #[error("the rule files together pass the limit of {} GiB", MAX_TOTAL_LEN >> 30)]
    TotalTooLarge,
}
