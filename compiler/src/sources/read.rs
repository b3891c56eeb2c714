//! Reads whole files, within limits.
//! Invariant: a file's size is checked and counted before anything is allocated for it.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use super::{Contents, ReadError};
use crate::hpi::{Archive, EntryId};

/// The most bytes in one rule file.
pub const MAX_FILE_LEN: u64 = 64 << 20;
/// The most bytes in all rule files together.
pub const MAX_TOTAL_LEN: u64 = 1 << 30;

/// Counts the bytes read so far, from any thread.
#[derive(Debug, Default)]
pub(super) struct Budget(AtomicU64);

impl Budget {
    pub(super) fn spend(&self, len: u64) -> Result<(), ReadError> {
        if len > MAX_FILE_LEN {
            return Err(ReadError::FileTooLarge(len));
        }
        if self.0.fetch_add(len, Ordering::Relaxed) + len > MAX_TOTAL_LEN {
            return Err(ReadError::TotalTooLarge);
        }
        Ok(())
    }

    pub(super) fn read_member(
        &self,
        archive: &Archive,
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
            match bytes.len() as u64 {
                all if all > MAX_FILE_LEN => return Err(ReadError::FileTooLarge(all)),
                all => self.spend(all.saturating_sub(len))?,
            }
        }
        Ok(Contents { bytes, lacks_adler: false })
    }
}
