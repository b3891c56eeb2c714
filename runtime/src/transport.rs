//! Packs that were compressed for transport.

use crate::Error;

const ZSTD_MAGIC: [u8; 4] = [0x28, 0xB5, 0x2F, 0xFD];

/// Whether a file that starts with these eight bytes is meant as a pack, plain or compressed.
pub fn looks_like_pack(start: &[u8]) -> bool {
    start.starts_with(&tadb_schema::MAGIC[..4]) || is_compressed(start)
}

pub(crate) fn is_compressed(bytes: &[u8]) -> bool {
    bytes.starts_with(&ZSTD_MAGIC)
}

#[cfg(not(feature = "zstd"))]
pub(crate) fn unpack(_: &[u8]) -> Result<Vec<u8>, Error> {
    Err(Error::Compressed)
}

/// Unpacks the header first, and then no more than that allows. Memory grows only with what
/// really comes out.
#[cfg(feature = "zstd")]
pub(crate) fn unpack(compressed: &[u8]) -> Result<Vec<u8>, Error> {
    use std::io::Read;

    let mut decoder = zstd::Decoder::with_buffer(compressed).map_err(Error::Zstd)?;
    let mut bytes = Vec::new();
    let mut read_up_to = |length: u64, bytes: &mut Vec<u8>| {
        let more = length.saturating_sub(bytes.len() as u64);
        (&mut decoder).take(more).read_to_end(bytes).map_err(Error::Zstd)
    };
    read_up_to(size_of::<tadb_schema::Header>() as u64, &mut bytes)?;
    // One byte more than is due shows whether the stream ends where it should.
    read_up_to(crate::verify::header(&bytes)?.length + 1, &mut bytes)?;
    Ok(bytes)
}
