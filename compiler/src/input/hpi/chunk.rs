//! One compressed block of a member: a header, then a scrambled LZ77 or zlib stream.
//! Invariant: a chunk never unpacks to more than it declares, which is at most one block.

use flate2::{Compress, Compression, Decompress, FlushCompress, FlushDecompress, Status};

use super::error::Damage;
use super::format::{BLOCK_LEN, Method, read_u32, write_u32};
use super::lz77;
use super::reader::Contents;

pub(super) const HEADER_LEN: usize = 19;
/// Far more than either method makes of a block that will not compress.
pub(super) const MAX_LEN: usize = 16 * BLOCK_LEN;

const MARKER: &[u8; 4] = b"SQSH";
const VERSION: u8 = 2;
const PACKED_LEN_AT: usize = 7;
const UNPACKED_LEN_AT: usize = 11;
const CHECKSUM_AT: usize = 15;
const ZLIB_LEVEL: u32 = 6;

/// A chunk whose header and checksum are right.
pub(super) struct Chunk<'a> {
    method: u8,
    stream: &'a [u8],
    unpacked_len: usize,
}

impl<'a> Chunk<'a> {
    /// Checks deciphered `bytes`, and unscrambles them in place.
    pub(super) fn parse(bytes: &'a mut [u8]) -> Result<Self, Damage> {
        let (header, rest) = bytes.split_first_chunk_mut::<HEADER_LEN>().ok_or(Damage::CutShort)?;
        if !header.starts_with(MARKER) {
            return Err(Damage::Marker);
        }
        let [_, _, _, _, _version, method, scrambled, ..] = *header;
        let [packed_len, unpacked_len, expected] = [PACKED_LEN_AT, UNPACKED_LEN_AT, CHECKSUM_AT]
            .map(|at| read_u32(header, at).unwrap_or_default());
        let unpacked_len = unpacked_len as usize;
        if unpacked_len > BLOCK_LEN {
            return Err(Damage::Oversized(unpacked_len));
        }
        let stream = rest.get_mut(..packed_len as usize).ok_or(Damage::CutShort)?;
        let found = checksum(stream);
        if found != expected {
            return Err(Damage::Checksum { expected, found });
        }
        if scrambled != 0 {
            map_indexed(stream, |byte, index| byte.wrapping_sub(index) ^ index);
        }
        Ok(Self { method, stream, unpacked_len })
    }

    pub(super) fn unpacked_len(&self) -> usize {
        self.unpacked_len
    }

    /// Appends the chunk's block to `out`.
    pub(super) fn unpack(&self, out: &mut Contents) -> Result<(), Damage> {
        match self.method {
            1 => lz77::decode(self.stream, self.unpacked_len, &mut out.bytes),
            2 => inflate(self.stream, self.unpacked_len, out),
            other => Err(Damage::Method(other)),
        }
    }
}

fn inflate(stream: &[u8], len: usize, out: &mut Contents) -> Result<(), Damage> {
    let start = out.bytes.len();
    // One byte to spare shows a stream that runs on, without unpacking the rest of it.
    let mut inflate_with = |mut zlib: Decompress, stream| {
        out.bytes.resize(start + len + 1, 0);
        let status = zlib.decompress(stream, &mut out.bytes[start..], FlushDecompress::Finish);
        out.bytes.truncate(start + len);
        match status {
            Err(_) => Err(Damage::Zlib),
            Ok(_) if zlib.total_out() != len as u64 => Err(Damage::Length(len)),
            Ok(status) => Ok(status == Status::StreamEnd),
        }
    };
    if inflate_with(Decompress::new(true), stream)? {
        return Ok(());
    }
    // Only the Adler-32 may be missing: the deflate stream, after its two-byte header, must end.
    if !inflate_with(Decompress::new(false), stream.get(2..).ok_or(Damage::Zlib)?)? {
        return Err(Damage::Zlib);
    }
    out.lacks_adler = true;
    Ok(())
}

/// Packs blocks into chunks. Setting one up costs more than packing a small file.
pub(super) enum Packer {
    Lz77(lz77::Encoder),
    Zlib(Compress),
}

impl Packer {
    /// `None` for the method that has no chunks.
    pub(super) fn new(method: Method) -> Option<Self> {
        match method {
            Method::Lz77 => Some(Self::Lz77(lz77::Encoder::new())),
            Method::Zlib => Some(Self::Zlib(Compress::new(Compression::new(ZLIB_LEVEL), true))),
            Method::None => None,
        }
    }

    /// Appends the chunk for `block` to `out`, and returns its length.
    pub(super) fn pack(&mut self, block: &[u8], out: &mut Vec<u8>) -> u32 {
        let start = out.len();
        out.resize(start + HEADER_LEN, 0);
        let method = match self {
            Self::Lz77(encoder) => {
                encoder.encode(block, out);
                Method::Lz77
            }
            Self::Zlib(zlib) => {
                deflate(zlib, block, out);
                Method::Zlib
            }
        };
        let (header, stream) = out[start..].split_at_mut(HEADER_LEN);
        map_indexed(stream, |byte, index| (byte ^ index).wrapping_add(index));
        header[..4].copy_from_slice(MARKER);
        header[4..PACKED_LEN_AT].copy_from_slice(&[VERSION, method as u8, true.into()]);
        write_u32(header, PACKED_LEN_AT, stream.len() as u32);
        write_u32(header, UNPACKED_LEN_AT, block.len() as u32);
        write_u32(header, CHECKSUM_AT, checksum(stream));
        (HEADER_LEN + stream.len()) as u32
    }
}

fn deflate(zlib: &mut Compress, block: &[u8], out: &mut Vec<u8>) {
    zlib.reset();
    loop {
        out.reserve(block.len() / 2 + 64);
        let rest = &block[zlib.total_in() as usize..];
        let status = zlib.compress_vec(rest, out, FlushCompress::Finish);
        if status.expect("a fresh stream accepts any bytes") == Status::StreamEnd {
            return;
        }
    }
}

fn checksum(stream: &[u8]) -> u32 {
    stream.iter().fold(0, |sum, &byte| sum.wrapping_add(byte.into()))
}

/// Replaces each byte by a function of it and of its index modulo 256.
fn map_indexed(bytes: &mut [u8], map: impl Fn(u8, u8) -> u8) {
    let mut index = 0u8;
    for byte in bytes {
        *byte = map(*byte, index);
        index = index.wrapping_add(1);
    }
}
