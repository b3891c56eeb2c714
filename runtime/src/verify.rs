//! The checks of a pack's header and checksum.

use core::mem::offset_of;

use tadb_schema::{FORMAT_VERSION, Header, LAYOUT_FINGERPRINT, MAGIC, MAX_PACK_BYTES};
use twox_hash::XxHash3_64;

use crate::Error;

/// Reads the header at the start of `bytes`, if this release can read what follows it.
pub(crate) fn header(bytes: &[u8]) -> Result<Header, Error> {
    // The format comes first: another format may have a header of another size.
    let format = bytes.strip_prefix(&MAGIC).ok_or(Error::NotAPack)?.first_chunk();
    if let Some(found) = format.copied().map(u32::from_le_bytes).filter(|&n| n != FORMAT_VERSION) {
        return Err(Error::FormatVersion { found, supported: FORMAT_VERSION });
    }
    let cut_short =
        || Error::Length { expected: size_of::<Header>() as u64, found: bytes.len() as u64 };
    let header: Header =
        bytemuck::pod_read_unaligned(bytes.get(..size_of::<Header>()).ok_or_else(cut_short)?);
    if header.layouts != LAYOUT_FINGERPRINT {
        return Err(Error::Layout);
    }
    length(header.length)?;
    Ok(header)
}

/// `length`, if a pack may be that long.
pub(crate) fn length(length: u64) -> Result<u64, Error> {
    if length > MAX_PACK_BYTES { Err(Error::TooLarge { length }) } else { Ok(length) }
}

/// The checksum that belongs in the header of this pack: XXH3-64 of the bytes after the
/// checksum, seeded with XXH3-64 of those before it.
pub fn checksum(pack: &[u8]) -> u64 {
    let (before, rest) = pack.split_at_checked(offset_of!(Header, checksum)).unwrap_or_default();
    let after = rest.get(size_of::<u64>()..).unwrap_or_default();
    XxHash3_64::oneshot_with_seed(XxHash3_64::oneshot(before), after)
}
