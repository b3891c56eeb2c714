//! Packs a block into an LZ77 stream.
//!
//! Mispredicted branches are what makes a match finder slow. So every place in the block is first
//! linked to the earlier places that begin alike, and each search then tries a fixed few of them.
//!
//! Invariant: the stream depends on the block alone, and no match starts at ring position 0 or
//! before the block.

use std::hint::select_unpredictable;
use std::mem;

use super::{MAX_MATCH, MIN_MATCH, RING_LEN, max_packed_len};
use crate::input::hpi::format::BLOCK_LEN;

const HASH_BITS: u32 = 13;
/// Zeros after the block, so that a whole match can be compared from any place in it.
const PADDING: usize = MAX_MATCH;

/// The buffers for packing. A place in a block is a `u16`, which spares them bounds checks.
pub(in crate::input::hpi) struct Encoder {
    text: Box<[u8; BLOCK_LEN + PADDING]>,
    long: Chains<6>,
    middle: Chains<3>,
    short: Chains<MIN_MATCH>,
    items: Vec<Item>,
}

/// `len` bytes that equal those at `from`: a literal if `len` is 1, else a match.
#[derive(Clone, Copy)]
struct Item {
    from: u16,
    len: u16,
}

impl Item {
    /// The match at ring position 0.
    const END: Self = Self { from: RING_LEN as u16 - 1, len: MIN_MATCH as u16 };
}

impl Encoder {
    pub(in crate::input::hpi) fn new() -> Self {
        let (long, middle, short) = (Chains::new(), Chains::new(), Chains::new());
        Self { text: zeroed(), long, middle, short, items: Vec::new() }
    }

    /// Appends the stream for `block`, which is at most [`BLOCK_LEN`] bytes.
    pub(in crate::input::hpi) fn encode(&mut self, block: &[u8], out: &mut Vec<u8>) {
        self.link(block);
        self.items.clear();
        let mut at = 0;
        while at < block.len() {
            let (from, len) = self.longest_match(at as u16);
            let len = len.min(block.len() - at);
            if len < MIN_MATCH {
                self.items.push(Item { from: at as u16, len: 1 });
                at += 1;
            } else {
                self.push_match(Item { from, len: len as u16 }, at as u16);
                at += len;
            }
        }
        self.items.push(Item::END);
        self.write_items(block.len(), out);
    }

    fn link(&mut self, block: &[u8]) {
        self.text[..block.len()].copy_from_slice(block);
        self.text[block.len()..][..PADDING].fill(0);
        // A chain that runs out stays at place 0, which is as good a guess as any.
        for latest in [&mut self.long.latest, &mut self.middle.latest, &mut self.short.latest] {
            latest.fill(0);
        }
        for at in (0..block.len()).map(|at| at as u16) {
            let start = u64::from_le_bytes(self.bytes_at(at));
            self.long.add(at, start);
            self.middle.add(at, start);
            self.short.add(at, start);
        }
    }

    /// The place and length of the best match tried. The length may run into the padding.
    fn longest_match(&self, at: u16) -> (u16, usize) {
        // The length above the place, so that the greatest is the longest.
        let mut best = 0;
        for (earlier, tries) in
            [(&self.long.earlier, 2), (&self.middle.earlier, 2), (&self.short.earlier, 1)]
        {
            let mut from = at;
            for _ in 0..tries {
                from = earlier[usize::from(from)];
                let is_usable = (1..RING_LEN as u16).contains(&(at - from)) & can_start(from);
                let found = u32::from(self.common_len(from, at)) << 16 | u32::from(from);
                best = best.max(select_unpredictable(is_usable, found, 0));
            }
        }
        let (from, len) = (best as u16, (best >> 16) as usize);
        let last_byte = |start: u16| self.text[usize::from(start) + MAX_MATCH - 1];
        let is_longest = (len == MAX_MATCH - 1) & (last_byte(from) == last_byte(at));
        (from, len + usize::from(is_longest))
    }

    /// Adds the match found for `at`. Where it also reaches back over the match before it, or over
    /// all but its first byte, that one goes, or becomes a literal at half the cost.
    fn push_match(&mut self, item: Item, at: u16) {
        let last_len = self.items.last().map_or(0, |last| last.len);
        let stretched = |back: u16| {
            let (from, len) = (item.from.checked_sub(back)?, item.len + back);
            let fits = usize::from(len) <= MAX_MATCH && can_start(from);
            (fits && self.common_len(from, at - back) >= back).then_some(Item { from, len })
        };
        let Some(over_most) = (last_len > 1).then(|| stretched(last_len - 1)).flatten() else {
            self.items.push(item);
            return;
        };
        let over_all = stretched(last_len);
        self.items.pop();
        match over_all {
            Some(item) => self.items.push(item),
            None => self.items.extend([Item { from: at - last_len, len: 1 }, over_most]),
        }
    }

    fn write_items(&self, block_len: usize, out: &mut Vec<u8>) {
        let mut end = out.len();
        out.resize(end + max_packed_len(block_len), 0);
        for group in self.items.chunks(8) {
            let (tag_at, mut tag) = (end, 0);
            end += 1;
            for (bit, &Item { from, len }) in group.iter().enumerate() {
                let is_match = len > 1;
                let as_match = from.wrapping_add(1) << 4 | len.wrapping_sub(MIN_MATCH as u16);
                let as_literal = self.text[usize::from(from)].into();
                // The next item overwrites a literal's second byte.
                let pair = select_unpredictable(is_match, as_match, as_literal);
                out[end..end + 2].copy_from_slice(&pair.to_le_bytes());
                end += 1 + usize::from(is_match);
                tag |= u8::from(is_match) << bit;
            }
            out[tag_at] = tag;
        }
        out.truncate(end);
    }

    /// How many bytes agree at two places, up to 16.
    fn common_len(&self, a: u16, b: u16) -> u16 {
        let differing =
            u128::from_le_bytes(self.bytes_at(a)) ^ u128::from_le_bytes(self.bytes_at(b));
        (differing.trailing_zeros() / 8) as u16
    }

    fn bytes_at<const N: usize>(&self, at: u16) -> [u8; N] {
        *self.text[usize::from(at)..].first_chunk().expect("the padding covers any place")
    }
}

/// A match at ring position 0 would end the stream.
fn can_start(from: u16) -> bool {
    usize::from(from) % RING_LEN != RING_LEN - 1
}

/// Links each place to the last one before it whose first `KEY` bytes hash alike.
struct Chains<const KEY: usize> {
    latest: Box<[u16; 1 << HASH_BITS]>,
    earlier: Box<[u16; BLOCK_LEN]>,
}

impl<const KEY: usize> Chains<KEY> {
    fn new() -> Self {
        Self { latest: zeroed(), earlier: zeroed() }
    }

    /// `start` is the eight bytes at `at`.
    fn add(&mut self, at: u16, start: u64) {
        // The shift pushes all but the first `KEY` bytes out of the product.
        let hash = start.wrapping_mul(0x9E37_79B1_85EB_CA87 << (64 - 8 * KEY)) >> (64 - HASH_BITS);
        self.earlier[usize::from(at)] = mem::replace(&mut self.latest[hash as usize], at);
    }
}

/// An array built on the heap, never passing through the stack.
fn zeroed<T: Copy + Default, const N: usize>() -> Box<[T; N]> {
    vec![T::default(); N].try_into().ok().expect("the vector has the array's length")
}
