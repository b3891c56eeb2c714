//! Packs a block into an LZ77 stream.
//! Invariant: the stream depends on the block alone, and no match starts at ring position 0 or
//! before the block.

use super::{MAX_MATCH, MIN_MATCH, RING_LEN, max_packed_len};

const HASH_BITS: u32 = 12;
const MAX_TRIES: usize = 16;

/// Finds matches through chains of the places where the same bytes were seen.
pub(in crate::hpi) struct Encoder {
    latest: Box<[u16; 1 << HASH_BITS]>,
    earlier: Box<[u16; RING_LEN]>,
}

impl Encoder {
    pub(in crate::hpi) fn new() -> Self {
        Self { latest: Box::new([0; _]), earlier: Box::new([0; _]) }
    }

    /// Appends the stream for `block`, which is at most 65,536 bytes.
    pub(in crate::hpi) fn encode(&mut self, block: &[u8], out: &mut Vec<u8>) {
        self.latest.fill(u16::MAX);
        out.reserve(max_packed_len(block.len()));
        let (mut at, mut items, mut tag) = (0, 0, 0);
        loop {
            if items % 8 == 0 {
                tag = out.len();
                out.push(0);
            }
            if at == block.len() {
                out[tag] |= 1 << (items % 8);
                out.extend([0, 0]);
                return;
            }
            let (from, len) = self.longest(block, at);
            if len >= MIN_MATCH {
                out[tag] |= 1 << (items % 8);
                let position = (from + 1) % RING_LEN;
                out.extend(((position << 4 | (len - MIN_MATCH)) as u16).to_le_bytes());
            } else {
                out.push(block[at]);
            }
            for _ in 0..len.max(1) {
                if let Some(slot) = hash(block, at) {
                    self.earlier[at % RING_LEN] = self.latest[slot];
                    self.latest[slot] = at as u16;
                }
                at += 1;
            }
            items += 1;
        }
    }

    fn longest(&self, block: &[u8], at: usize) -> (usize, usize) {
        let mut best = (0, 0);
        let Some(slot) = hash(block, at) else { return best };
        let mut from = usize::from(self.latest[slot]);
        for _ in 0..MAX_TRIES {
            if from >= at || at - from >= RING_LEN {
                break;
            }
            let pairs = block[from..].iter().zip(&block[at..]).take(MAX_MATCH);
            let len = pairs.take_while(|(a, b)| a == b).count();
            if len > best.1 && !(from + 1).is_multiple_of(RING_LEN) {
                best = (from, len);
            }
            from = self.earlier[from % RING_LEN].into();
        }
        best
    }
}

fn hash(block: &[u8], at: usize) -> Option<usize> {
    let pair = u32::from(u16::from_le_bytes(*block[at..].first_chunk()?));
    Some((pair.wrapping_mul(0x9E37_79B1) >> (32 - HASH_BITS)) as usize)
}
