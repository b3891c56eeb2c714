//! Reads whole files, within limits.
//! Invariant: a file's size is checked and counted before anything is allocated for it.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use super::reader::LayerArchive;
use super::{Contents, ReadError};
use crate::input::bounded::read_start;
use crate::input::hpi::{EntryId, MARKER, VERSION};

/// The most bytes in one rule file.
pub(crate) const MAX_FILE_LEN: u64 = 64 << 20;
/// The most bytes in all rule files together.
pub(crate) const MAX_TOTAL_LEN: u64 = 1 << 30;

/// More than any real game holds. Past it, the sizes of all files may be worth a system call each.
const UNUSUAL_TOTAL_LEN: u64 = 32 << 20;

/// Whether the regular file at `path` starts as a pack does, plain or compressed.
pub(crate) fn starts_as_pack(path: &Path) -> bool {
    read_start(path, 8).is_ok_and(|start| start.len() == 8 && tadb_runtime::looks_like_pack(&start))
}

/// Whether it starts as an archive does.
pub(super) fn starts_as_archive(path: &Path) -> bool {
    read_start(path, 8).is_ok_and(|start| start == [*MARKER, VERSION.to_le_bytes()].concat())
}

/// A file on disk that keeps what it was first found to hold.
#[derive(Debug)]
pub(crate) struct ReadOnce {
    path: PathBuf,
    bytes: OnceLock<Vec<u8>>,
}

impl ReadOnce {
    pub(crate) fn new(path: PathBuf) -> Self {
        Self { path, bytes: OnceLock::new() }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Its bytes, if it has been read.
    pub(crate) fn bytes(&self) -> Option<&[u8]> {
        self.bytes.get().map(Vec::as_slice)
    }

    /// Its bytes, which count toward `budget` even if they were read before.
    pub(crate) fn read(&self, budget: &Budget) -> Result<&[u8], ReadError> {
        if let Some(bytes) = self.bytes() {
            return budget.spend(bytes.len() as u64).map(|()| bytes);
        }
        let bytes = budget.read_file(&self.path)?.bytes;
        Ok(self.bytes.get_or_init(|| bytes))
    }
}

/// Counts the bytes read so far, from any thread.
#[derive(Debug, Default)]
pub(crate) struct Budget {
    spent: AtomicU64,
    reads: AtomicU64,
    /// The length of all rule files, once that was worth finding out.
    total: OnceLock<u64>,
}

impl Budget {
    /// Refuses `count` files whose `total` length passes the limit, long before that much has been
    /// read. The total is asked for only if those so far suggest a good part of the limit.
    pub(super) fn check_total(
        &self,
        count: usize,
        total: impl FnOnce() -> u64,
    ) -> Result<(), ReadError> {
        let [spent, reads] = [&self.spent, &self.reads].map(|it| it.load(Ordering::Relaxed));
        let is_unusual =
            spent > UNUSUAL_TOTAL_LEN && spent / reads.max(1) * count as u64 > MAX_TOTAL_LEN / 8;
        if is_unusual && *self.total.get_or_init(total) > MAX_TOTAL_LEN {
            return Err(ReadError::TotalTooLarge);
        }
        Ok(())
    }

    pub(super) fn spend(&self, len: u64) -> Result<(), ReadError> {
        if len > MAX_FILE_LEN {
            return Err(ReadError::FileTooLarge(len));
        }
        self.reads.fetch_add(1, Ordering::Relaxed);
        if self.spent.fetch_add(len, Ordering::Relaxed) + len > MAX_TOTAL_LEN {
            return Err(ReadError::TotalTooLarge);
        }
        Ok(())
    }

    /// Counts the rest of a file that was `expected` to be shorter than it was `found` to be.
    pub(super) fn spend_more(&self, expected: u64, found: u64) -> Result<(), ReadError> {
        if found > MAX_FILE_LEN {
            return Err(ReadError::FileTooLarge(found));
        }
        self.spend(found.saturating_sub(expected))
    }

    pub(super) fn read_member(
        &self,
        archive: &LayerArchive,
        id: EntryId,
    ) -> Result<Contents, ReadError> {
        self.spend(archive.directory().size(id).unwrap_or(0).into())?;
        Ok(archive.read(id)?)
    }

    pub(super) fn read_file(&self, path: &Path) -> Result<Contents, ReadError> {
        let mut file = File::open(path)?;
        let len = file.metadata()?.len();
        self.spend(len)?;
        // Asking for one byte more and getting just `len` shows the end without another call.
        let mut bytes = vec![0; len as usize + 1];
        let first = file.read(&mut bytes)?;
        bytes.truncate(first);
        if first as u64 != len {
            file.take(MAX_FILE_LEN + 1 - first as u64).read_to_end(&mut bytes)?;
            self.spend_more(len, bytes.len() as u64)?;
        }
        Ok(Contents { bytes, lacks_adler: false })
    }
}
