//! Reads a pack from a file, or from inside an archive, and upgrades it if it is of an earlier release.
//! Invariant: a length is checked before that much is read, and every error names the file.

use std::path::{Path, PathBuf};

use tadb_runtime::Pack;
use tadb_schema::MAX_PACK_BYTES;

use super::PACK_NAMES;
use super::upgrade::{self, UpgradeError};
use crate::input::hpi;
use crate::input::hpi::{Archive, EntryId};
use crate::pack::FILE_NAME;

/// Why there is no pack to look at.
#[derive(Debug, thiserror::Error)]
pub(crate) enum OpenError {
    /// The file could not be read.
    #[error(transparent)]
    Unreadable(tadb_runtime::Error),
    /// The pack at this path is damaged, too large, or too new.
    #[error("{}: {}", .0.display(), .1)]
    Pack(PathBuf, UpgradeError),
    /// The file at this path did not open as an archive.
    #[error("{} is not a pack, and does not open as an archive: {}", .0.display(), .1)]
    Archive(PathBuf, hpi::OpenError),
    /// The archive's member at this path is damaged.
    #[error("cannot read {}: {}", .0.display(), .1)]
    Member(PathBuf, hpi::MemberError),
    /// The archive at this path was made without a pack.
    #[error(
        "{} holds no {FILE_NAME}; make it with `tadb pack`, or run `tadb build` before your packer",
        .0.display()
    )]
    Missing(PathBuf),
}

/// Reads the pack at `path`, plain or compressed, and checks its checksum.
pub(crate) fn read_pack(path: &Path) -> Result<Pack<'static>, OpenError> {
    let bytes = tadb_runtime::raw::read(path).map_err(|cause| match cause {
        tadb_runtime::Error::Io { .. } => OpenError::Unreadable(cause),
        _ => OpenError::Pack(path.to_owned(), cause.into()),
    })?;
    upgrade::open(bytes).map_err(|cause| OpenError::Pack(path.to_owned(), cause))
}

/// Reads the pack at the top of the archive at `path`, and returns it with its path.
pub(crate) fn pack_in_archive(path: &Path) -> Result<(Pack<'static>, PathBuf), OpenError> {
    let archive = Archive::open(path).map_err(|cause| OpenError::Archive(path.into(), cause))?;
    let directory = archive.directory();
    let find =
        |name: &str| Some((directory.find(EntryId::ROOT, name.as_bytes())?, path.join(name)));
    let (id, inside) =
        PACK_NAMES.into_iter().find_map(find).ok_or_else(|| OpenError::Missing(path.into()))?;

    let length = directory.size(id).unwrap_or(0).into();
    if length > MAX_PACK_BYTES {
        return Err(OpenError::Pack(inside, tadb_runtime::Error::TooLarge { length }.into()));
    }
    let contents = archive.read(id).map_err(|cause| OpenError::Member(inside.clone(), cause))?;
    match upgrade::open(contents.bytes) {
        Ok(pack) => Ok((pack, inside)),
        Err(cause) => Err(OpenError::Pack(inside, cause)),
    }
}
