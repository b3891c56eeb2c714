//! The steps before a pack's body is read, which are the same in every format so far. They are
//! public for a tool that opens older packs too.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::mem::offset_of;
use std::path::Path;

use tadb_schema::{FORMAT_VERSION, Header, MAGIC, MAX_PACK_BYTES};

use crate::Error;

const ZSTD_MAGIC: [u8; 4] = [0x28, 0xB5, 0x2F, 0xFD];

/// Whether a file that starts with these eight bytes is meant as a pack, plain or compressed.
pub fn looks_like_pack(start: &[u8]) -> bool {
    start.starts_with(&MAGIC[..4]) || start.starts_with(&ZSTD_MAGIC)
}

/// The bytes of a file, unless it is larger than a pack may be.
pub fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let failed = |source| Error::Io { path: path.to_owned(), source };
    let file = File::open(path).map_err(failed)?;
    let length = within_limit(file.metadata().map_err(failed)?.len())?;
    let mut bytes = Vec::with_capacity(length as usize);
    // A pipe or a device has no length to go by.
    file.take(MAX_PACK_BYTES + 1).read_to_end(&mut bytes).map_err(failed)?;
    Ok(bytes)
}

/// The same bytes or, if they are compressed, what they unpack to.
pub fn uncompressed(bytes: &[u8]) -> Result<Cow<'_, [u8]>, Error> {
    if bytes.starts_with(&ZSTD_MAGIC) { unpack(bytes).map(Cow::Owned) } else { Ok(bytes.into()) }
}

#[cfg(not(feature = "zstd"))]
fn unpack(_: &[u8]) -> Result<Vec<u8>, Error> {
    Err(Error::Compressed)
}

/// Unpacks the header first, and then no more than that allows. Memory grows only with what
/// really comes out.
#[cfg(feature = "zstd")]
fn unpack(compressed: &[u8]) -> Result<Vec<u8>, Error> {
    let mut decoder = zstd::Decoder::with_buffer(compressed).map_err(Error::Zstd)?;
    let mut bytes = Vec::new();
    let mut read_up_to = |length: u64, bytes: &mut Vec<u8>| {
        let more = length.saturating_sub(bytes.len() as u64);
        (&mut decoder).take(more).read_to_end(bytes).map_err(Error::Zstd)
    };
    read_up_to(size_of::<Header>() as u64, &mut bytes)?;
    // One byte more than is due shows whether the stream ends where it should.
    read_up_to(header_at_start(&bytes)?.length + 1, &mut bytes)?;
    Ok(bytes)
}

/// The header of a whole, uncompressed pack of this format or an older one.
pub fn header(pack: &[u8]) -> Result<Header, Error> {
    match (header_at_start(pack)?, pack.len() as u64) {
        (header, found) if found == header.length => Ok(header),
        (header, found) => Err(Error::Length { expected: header.length, found }),
    }
}

fn header_at_start(bytes: &[u8]) -> Result<Header, Error> {
    // The format comes first: a later one may have a header of another size.
    let format = bytes.strip_prefix(&MAGIC).ok_or(Error::NotAPack)?.first_chunk();
    let format = format.copied().map(u32::from_le_bytes);
    if let Some(found) = format.filter(|found| !(1..=FORMAT_VERSION).contains(found)) {
        return Err(Error::FormatVersion { found, supported: FORMAT_VERSION });
    }
    let cut_short =
        || Error::Length { expected: size_of::<Header>() as u64, found: bytes.len() as u64 };
    let header: Header =
        bytemuck::pod_read_unaligned(bytes.get(..size_of::<Header>()).ok_or_else(cut_short)?);
    within_limit(header.length)?;
    Ok(header)
}

fn within_limit(length: u64) -> Result<u64, Error> {
    if length > MAX_PACK_BYTES { Err(Error::TooLarge { length }) } else { Ok(length) }
}

/// The bytes of a pack before its checksum, and those after it.
pub fn around_checksum(pack: &[u8]) -> [&[u8]; 2] {
    let (before, rest) = pack.split_at_checked(offset_of!(Header, checksum)).unwrap_or_default();
    [before, rest.get(size_of::<u64>()..).unwrap_or_default()]
}

/// The checksum that belongs in the header of this pack: the CRC-32 of all its other bytes.
pub fn checksum(pack: &[u8]) -> u64 {
    let mut crc = crc32fast::Hasher::new();
    around_checksum(pack).into_iter().for_each(|bytes| crc.update(bytes));
    crc.finalize().into()
}
