//! Unpacks an LZ77 stream straight into its output.
//! Invariant: the output never grows past the declared length and a little slack.

use super::{MAX_MATCH, MIN_MATCH, RING_LEN};
use crate::input::hpi::error::Damage;

/// Copies have a fixed length, which makes each a few instructions. They may overshoot by this.
const SLACK: usize = 8 + MAX_MATCH;

/// Appends the `len` bytes that `stream` must unpack to.
pub(in crate::input::hpi) fn decode(
    stream: &[u8],
    len: usize,
    out: &mut Vec<u8>,
) -> Result<(), Damage> {
    let start = out.len();
    out.resize(start + len + SLACK, 0);
    let written = fill(stream, &mut out[start..]);
    out.truncate(start + len);
    if written? == len { Ok(()) } else { Err(Damage::Length(len)) }
}

/// Returns how much was written, stopping early once that reaches into the slack.
fn fill(mut stream: &[u8], out: &mut [u8]) -> Result<usize, Damage> {
    let mut at = 0;
    loop {
        let (&tag, rest) = stream.split_first().ok_or(Damage::Unterminated)?;
        stream = rest;
        // The ninth bit marks the end of the tag.
        let mut tag = u32::from(tag) | 0x100;
        loop {
            if at + SLACK > out.len() {
                return Ok(at);
            }
            let literals = tag.trailing_zeros() as usize;
            match stream.first_chunk::<8>() {
                Some(eight) => out[at..at + 8].copy_from_slice(eight),
                None => out[at..at + stream.len()].copy_from_slice(stream),
            }
            stream = stream.get(literals..).ok_or(Damage::Unterminated)?;
            at += literals;
            tag >>= literals + 1;
            if tag == 0 {
                break;
            }

            let (&item, rest) = stream.split_first_chunk().ok_or(Damage::Unterminated)?;
            stream = rest;
            let item = usize::from(u16::from_le_bytes(item));
            let (position, len) = (item >> 4, (item & 15) + MIN_MATCH);
            if position == 0 {
                return Ok(at);
            }
            let distance = at.wrapping_sub(position) % RING_LEN + 1;
            if (len..=at).contains(&distance) {
                let from = at - distance;
                out.copy_within(from..from + MAX_MATCH, at);
            } else {
                copy_bytewise(out, at, distance, len);
            }
            at += len;
        }
    }
}

/// For a match that overlaps itself, or starts before the output, where the ring holds zeros.
#[cold]
fn copy_bytewise(out: &mut [u8], at: usize, distance: usize, len: usize) {
    for to in at..at + len {
        out[to] = to.checked_sub(distance).map_or(0, |from| out[from]);
    }
}
