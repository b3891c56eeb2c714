//! The game's LZ77.
//!
//! A tag byte governs eight items, low bit first. A clear bit is a literal byte. A set bit is a
//! 16-bit match: twelve bits of position in a ring that holds the latest output, above four bits
//! of length. Position 0 ends the stream.
//!
//! Invariant: there is no ring here. Output byte `n` would lie at position `n + 1`, modulo the
//! ring's length, so a position is just another way to write a distance.

mod decode;
mod encode;

pub(super) use decode::decode;
pub(super) use encode::Encoder;

const RING_LEN: usize = 4096;
const MIN_MATCH: usize = 2;
const MAX_MATCH: usize = 17;

/// The length of a stream of `len` literals, with its tags and its end mark.
pub(super) fn max_packed_len(len: usize) -> usize {
    len + len / 8 + 3
}
