//! Compares and hashes names as the game matches them: `A`-`Z` as `a`-`z`, other bytes as they are.
//!
//! Names are short, so each function works on two overlapping words, without a loop.

use core::cmp::Ordering;

use wide::u8x16;

const ONES: u64 = u64::MAX / 255;

/// The bit that tells case apart, in each byte of `word` that is a letter.
#[inline(always)]
fn case_bits(word: u64) -> u64 {
    let lower = (word | (0x20 * ONES)) & (0x7F * ONES);
    let from_a = lower + (0x80 - u64::from(b'a')) * ONES;
    let past_z = lower + (0x7F - u64::from(b'z')) * ONES;
    (from_a & !past_z & !word & (0x80 * ONES)) >> 2
}

/// A name of up to 16 bytes in two words, which compare and hash without a loop or a call.
#[derive(Clone, Copy)]
struct Short {
    /// Between them they hold every byte.
    words: [u64; 2],
}

impl Short {
    /// The longest name that is short.
    const MAX: usize = 16;

    /// The first [`Short::MAX`] bytes of `name`.
    #[inline(always)]
    fn new(name: &[u8]) -> Self {
        let name = &name[..name.len().min(Self::MAX)];
        let quad = |at: usize| {
            name[at..].first_chunk().map_or(0, |bytes| u64::from(u32::from_le_bytes(*bytes)))
        };
        let words = match *name {
            [_, _, _, _, ..] => {
                let (last, step) = (name.len() - 4, (name.len() - 4).min(4));
                [quad(0) | quad(step) << 32, quad(last) | quad(last - step) << 32]
            }
            [first, ..] => {
                let bytes = [first, name[name.len() / 2], name[name.len() - 1], 0];
                [u32::from_le_bytes(bytes).into(), 0]
            }
            [] => [0, 0],
        };
        Self { words }
    }

    /// Whether `other` is the same but for ASCII case.
    #[inline(always)]
    fn matches(self, other: Self) -> bool {
        let [own, other]: [u8x16; 2] = [self, other].map(|it| bytemuck::must_cast(it.words));
        let past_a = (own | u8x16::splat(0x20)) - u8x16::splat(b'a');
        let letters = past_a.min(u8x16::splat(b'z' - b'a')).simd_eq(past_a);
        (own ^ other) & !(letters & u8x16::splat(0x20)) == u8x16::ZERO
    }

    /// Mixes the name into `state`. The constants are the first hex digits of pi.
    #[inline(always)]
    fn mix(self, state: u64) -> u64 {
        // Setting the bit of case in every byte is quicker than finding the letters.
        let [a, b] = self.words.map(|word| word | (0x20 * ONES));
        let product =
            u128::from(a ^ 0x243F_6A88_85A3_08D3) * u128::from(b ^ state ^ 0x1319_8A2E_0370_7344);
        ((product >> 64) as u64 ^ product as u64).wrapping_mul(0xA409_3822_299F_31D1)
    }
}

/// Whether two names are the same but for ASCII case. Work on `a` is shared with [`hash`] of it.
#[inline(always)]
pub fn eq(a: &[u8], b: &[u8]) -> bool {
    a.len() == b.len()
        && if a.len() <= Short::MAX { Short::new(a).matches(Short::new(b)) } else { eq_long(a, b) }
}

#[inline(never)]
fn eq_long(a: &[u8], b: &[u8]) -> bool {
    a.chunks(Short::MAX)
        .zip(b.chunks(Short::MAX))
        .all(|(a, b)| Short::new(a).matches(Short::new(b)))
}

/// The game's order of names: digits, then `_`, then letters.
#[inline]
pub fn cmp(a: &[u8], b: &[u8]) -> Ordering {
    let mut words = a.chunks(8).zip(b.chunks(8)).map(|(a, b)| prefix(a).cmp(&prefix(b)));
    words.find(|order| order.is_ne()).unwrap_or(a.len().cmp(&b.len()))
}

/// The first eight bytes of a name as a number. Where two of these differ, they sort as [`cmp`] does.
#[inline]
pub fn prefix(name: &[u8]) -> u64 {
    let word = match (name.first_chunk::<8>(), name.first_chunk::<4>().zip(name.last_chunk::<4>()))
    {
        (Some(all), _) => u64::from_be_bytes(*all),
        (_, Some((first, last))) => {
            let [first, last] = [first, last].map(|quad| u64::from(u32::from_be_bytes(*quad)));
            first << 32 | last << (64 - 8 * name.len())
        }
        _ => name.iter().zip([56, 48, 40]).map(|(&byte, shift)| u64::from(byte) << shift).sum(),
    };
    word | case_bits(word)
}

/// A hash that is the same for names that [`eq`] calls equal. Packs store it in their indexes.
#[inline(always)]
pub fn hash(name: &[u8]) -> u32 {
    let hash = if name.len() <= Short::MAX {
        Short::new(name).mix(name.len() as u64)
    } else {
        hash_long(name)
    };
    (hash >> 32) as u32
}

#[inline(never)]
fn hash_long(name: &[u8]) -> u64 {
    name.chunks(Short::MAX).fold(name.len() as u64, |state, part| Short::new(part).mix(state))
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
                    assert_eq!(hash(&a), hash(&b), "{a:?} {b:?}");
                    b[at] = byte ^ 1;
                    assert_ne!(hash(&a), hash(&b), "{a:?} {b:?}");
                    let [lower_a, lower_b] = [&a, &b].map(|name| name.to_ascii_lowercase());
                    assert_eq!(cmp(&a, &b), lower_a.cmp(&lower_b), "{a:?} {b:?}");
                    assert_eq!(cmp(&a[..at], &b), Ordering::Less, "{a:?} {b:?}");
                }
            }
        }
    }

    #[test]
    fn digits_sort_before_the_underscore_and_that_before_letters() {
        let mut names = ["AB", "a_b", "a9", "aa"];
        names.sort_by(|a, b| cmp(a.as_bytes(), b.as_bytes()));
        assert_eq!(names, ["a9", "a_b", "aa", "AB"]);
        let prefixes = ["", "A", "a_", "aB", "abc", "ABCD", "abcdE", "abcdefg", "abcdefgH"]
            .map(|name| prefix(name.as_bytes()));
        assert!(prefixes.is_sorted_by(|a, b| a < b));
    }
}
