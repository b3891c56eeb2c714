//! Copies, compares and folds a short text in one vector, with no loop and no branch on its length.
//!
//! Most texts are short. Invariant: each function does what its caller's general way would.

use tadb_schema::Text;
use wide::u8x32;

const WIDTH: usize = size_of::<u8x32>();

/// A text as it lies in a pool: its length, its bytes, and at least one zero.
#[derive(Clone, Copy)]
pub(crate) struct ShortText {
    bytes: u8x32,
    len: usize,
}

impl ShortText {
    /// `text`, if it is short. This is the slow way to get one.
    pub(crate) fn of(text: &[u8]) -> Option<Self> {
        let mut window = [0; WIDTH];
        window.get_mut(1..=text.len())?.copy_from_slice(text);
        Self::new(&window, text.len())
    }

    /// `text`, if it is short and lies within `whole`, away from its ends.
    #[inline(always)]
    pub(crate) fn within(text: &[u8], whole: &[u8]) -> Option<Self> {
        let start = text.as_ptr().addr().wrapping_sub(whole.as_ptr().addr());
        Self::new(window(whole, start)?, text.len())
    }

    /// A `text` of `pool`, if it is short, not empty and not at its end.
    #[inline(always)]
    pub(crate) fn in_pool(text: Text, pool: &[u8]) -> Option<Self> {
        let window = window(pool, text.start())?;
        Self::new(window, window[0].into()).filter(|short| short.len > 0)
    }

    #[inline(always)]
    fn new(window: &[u8; WIDTH], len: usize) -> Option<Self> {
        let (mask, prefix) = SHAPES.get(len)?;
        Some(Self {
            bytes: u8x32::from_array(*window) & u8x32::from_array(*mask)
                | u8x32::from_array(*prefix),
            len,
        })
    }

    /// Whether it is the `text` of `pool`.
    #[inline(always)]
    pub(crate) fn is(self, text: Text, pool: &[u8]) -> bool {
        match window(pool, text.start()) {
            Some(other) => {
                self.bytes.simd_eq(u8x32::from_array(*other)).to_bitmask().trailing_ones() as usize
                    > self.len
            }
            None => text.bytes(pool) == &self.bytes.as_array()[1..=self.len],
        }
    }

    /// Whether it is not empty, and every byte is ASCII from the space on.
    #[inline(always)]
    pub(crate) fn is_plain(self) -> bool {
        self.len > 0
            && (self.among(b' ', 0x7F).to_bitmask() >> 1).trailing_ones() as usize >= self.len
    }

    /// Whether two spaces stand side by side in it.
    #[inline(always)]
    pub(crate) fn has_two_spaces(self) -> bool {
        let spaces = self.bytes.simd_eq(u8x32::splat(b' ')).to_bitmask();
        spaces & spaces >> 1 != 0
    }

    /// The same with `A`-`Z` in lower case, and whether that changed it.
    #[inline(always)]
    pub(crate) fn lower(self) -> (Self, bool) {
        let capitals = self.among(b'A', b'Z');
        let bytes = self.bytes | capitals & u8x32::splat(b'a' - b'A');
        (Self { bytes, ..self }, capitals.to_bitmask() != 0)
    }

    #[inline(always)]
    fn among(self, first: u8, last: u8) -> u8x32 {
        let past_first = self.bytes - u8x32::splat(first);
        past_first.min(u8x32::splat(last - first)).simd_eq(past_first)
    }

    /// Its length, its bytes and the zeros after them; and how many of those are not the zeros.
    #[inline(always)]
    pub(crate) fn padded(self) -> ([u8; WIDTH], usize) {
        (self.bytes.to_array(), 1 + self.len)
    }

    /// What [`Text::append`] does, for a text that is not empty.
    #[inline(always)]
    pub(crate) fn append_to(self, pool: &mut Vec<u8>) -> Text {
        let start = pool.len() + 1;
        pool.extend_from_slice(self.bytes.as_array());
        pool.truncate(start + self.len + 1);
        bytemuck::must_cast(start as u32)
    }
}

/// The bytes from the one before `start`.
#[inline(always)]
fn window(bytes: &[u8], start: usize) -> Option<&[u8; WIDTH]> {
    bytes.get(start.wrapping_sub(1)..)?.first_chunk()
}

/// For each length: all ones where the text is, and the length before that.
static SHAPES: [([u8; WIDTH], [u8; WIDTH]); WIDTH - 1] = {
    let mut shapes = [([0; WIDTH], [0; WIDTH]); WIDTH - 1];
    let mut len = 1;
    while len < shapes.len() {
        shapes[len] = shapes[len - 1];
        (shapes[len].0[len], shapes[len].1[0]) = (u8::MAX, len as u8);
        len += 1;
    }
    shapes
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_byte_at_any_place_is_treated_as_in_a_slice() {
        for (len, byte) in (1..WIDTH - 1).flat_map(|len| (0..=255).map(move |byte| (len, byte))) {
            for at in 1..=len {
                let mut whole = [b'Q'; WIDTH];
                (whole[1], whole[at]) = (b' ', byte);
                let text = &whole[1..=len];
                let short = ShortText::within(text, &whole).unwrap();
                assert_eq!(short.is_plain(), text.iter().all(|it| (b' '..0x80).contains(it)));
                assert_eq!(short.has_two_spaces(), text.starts_with(b"  "));

                let (mut pool, mut wanted) = (vec![0], vec![0]);
                let (lower, is_changed) = short.lower();
                let stored = lower.append_to(&mut pool);
                assert_eq!(stored, Text::append(&mut wanted, &text.to_ascii_lowercase()));
                assert_eq!((&pool, is_changed), (&wanted, stored.bytes(&pool) != text));
                for _ in 0..2 {
                    assert_eq!([lower, short].map(|it| it.is(stored, &pool)), [true, !is_changed]);
                    pool.extend(whole);
                }
                assert_eq!(ShortText::in_pool(stored, &pool).unwrap().padded(), lower.padded());
            }
        }
    }

    #[test]
    fn a_text_that_is_long_or_lies_elsewhere_is_not_short() {
        let whole = [b'x'; 2 * WIDTH];
        for text in [&whole[1..WIDTH], &whole[..2], &whole[WIDTH + 2..][..2], b"y"] {
            assert!(ShortText::within(text, &whole).is_none());
        }
    }
}
