//! Reads a small file whole: settings, a baseline, a manifest.
//! Invariant: nothing but a regular file is opened, and no more than the limit is read.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

/// The most bytes in a settings file.
pub(crate) const MAX_SETTINGS_LEN: u64 = 1 << 20;

/// The bytes of the regular file at `path`, which may have at most `limit`, a whole number of MiB.
/// An error does not name the path.
pub(crate) fn read_bounded(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    check_len(fs::metadata(path)?.len(), limit)?;
    let bytes = read_start(path, limit + 1)?;
    check_len(bytes.len() as u64, limit).map(|()| bytes)
}

/// The first `len` bytes of the regular file at `path`, or all of a shorter one.
pub(crate) fn read_start(path: &Path, len: u64) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    // Opening a FIFO waits for a writer, and a device may never end.
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let mut bytes = Vec::with_capacity(metadata.len().min(len) as usize);
    File::open(path)?.take(len).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Fails if a file of `len` bytes passes `limit`.
pub(super) fn check_len(len: u64, limit: u64) -> io::Result<()> {
    if len > limit {
        let message = format!("it passes the limit of {} MiB for such a file", limit >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    Ok(())
}
