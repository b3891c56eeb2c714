//! Compares and hashes names as the game matches them: `A`-`Z` as `a`-`z`, other bytes as they are.
//!
//! Names are short, so each function works on two overlapping words, without a loop.

use core::cmp::Ordering;

const ONES: u64 = u64::MAX / 255;

/// Lower-cases eight bytes at once.
#[inline]
fn lower(word: u64) -> u64 {
    let low = word & (0x7F * ONES);
    let from_a = low + (0x80 - u64::from(b'A')) * ONES;
    let past_z = low + (0x7F - u64::from(b'Z')) * ONES;
    word | (from_a & !past_z & !word & (0x80 * ONES)) >> 2
}

/// Two folded words that between them hold every byte of a name of up to 16 bytes.
#[inline(always)]
fn words(name: &[u8]) -> [u64; 2] {
    let quad = |at: usize| {
        let bytes = name.get(at..).and_then(<[u8]>::first_chunk);
        bytes.map_or(0, |bytes| u64::from(u32::from_le_bytes(*bytes)))
    };
    match *name {
        [_, _, _, _, ..] => {
            let (last, step) = (name.len() - 4, name.len() / 8 * 4);
            [lower(quad(0) | quad(step) << 32), lower(quad(last) | quad(last - step) << 32)]
        }
        [a, b, c] => [lower(u64::from_le_bytes([a, b, c, 0, 0, 0, 0, 0])), 0],
        [a, b] => [lower(u64::from(u16::from_le_bytes([a, b]))), 0],
        [a] => [lower(a.into()), 0],
        [] => [0, 0],
    }
}

/// Whether two names are the same but for ASCII case.
#[inline]
pub fn eq(a: &[u8], b: &[u8]) -> bool {
    a.len() == b.len() && if a.len() <= 16 { words(a) == words(b) } else { eq_long(a, b) }
}

fn eq_long(a: &[u8], b: &[u8]) -> bool {
    a.chunks(16).zip(b.chunks(16)).all(|(a, b)| words(a) == words(b))
}

/// The game's order of names: digits, then `_`, then letters.
#[inline]
pub fn cmp(a: &[u8], b: &[u8]) -> Ordering {
    a.iter().map(u8::to_ascii_lowercase).cmp(b.iter().map(u8::to_ascii_lowercase))
}

/// A hash that is the same for names that [`eq`] calls equal. Packs store it in their indexes.
#[inline]
pub fn hash(name: &[u8]) -> u32 {
    let seed = name.len() as u64;
    let hash = if name.len() <= 16 { mix(seed, name) } else { name.chunks(16).fold(seed, mix) };
    (hash >> 32) as u32
}

#[inline(always)]
fn mix(state: u64, chunk: &[u8]) -> u64 {
    // The constants are the first hex digits of pi.
    let [a, b] = words(chunk);
    let product =
        u128::from(a ^ 0x243F_6A88_85A3_08D3) * u128::from(b ^ state ^ 0x1319_8A2E_0370_7344);
    ((product >> 64) as u64 ^ product as u64).wrapping_mul(0xA409_3822_299F_31D1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_at_every_place_folds_as_the_standard_library_does() {
        for len in 1..=40 {
            for at in 0..len {
                for byte in 0..=u8::MAX {
                    let (mut a, mut b) = (vec![b'x'; len], vec![b'X'; len]);
                    (a[at], b[at]) = (byte, byte ^ 0x20);
                    assert_eq!(eq(&a, &b), a.eq_ignore_ascii_case(&b), "{a:?} {b:?}");
                    assert_eq!(hash(&a) == hash(&b), eq(&a, &b), "{a:?} {b:?}");
                }
            }
        }
    }

    #[test]
    fn digits_sort_before_the_underscore_and_that_before_letters() {
        let mut names = ["AB", "a_b", "a9", "aa"];
        names.sort_by(|a, b| cmp(a.as_bytes(), b.as_bytes()));
        assert_eq!(names, ["a9", "a_b", "aa", "AB"]);
    }
}
