//! 32 bytes of text in a SIMD register. Nearly every key and value fits in one, and then finding,
//! folding, hashing and comparing take a few instructions each, with no loop.

use wide::u8x32;

/// 32 bytes of text, filled up with NULs, which no text holds.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Window(u8x32);

impl Window {
    pub(crate) const LEN: usize = 32;

    /// The start of `text`.
    #[inline(always)]
    pub(crate) fn at(text: &[u8]) -> Self {
        Self(u8x32::from_array(text.first_chunk().copied().unwrap_or_else(|| filled(text))))
    }

    /// The first `len` bytes of `text`, if they fit. It is quickest where more text follows them.
    #[inline(always)]
    pub(crate) fn first(len: usize, text: &[u8]) -> Option<Self> {
        static MASKS: [[u8; Window::LEN]; 2] = [[0xFF; _], [0; _]];
        let mask = MASKS.as_flattened().get(Self::LEN.checked_sub(len)?..)?.first_chunk()?;
        Some(Self(Self::at(text).0 & u8x32::from_array(*mask)))
    }

    /// All of `text`, if it fits.
    pub(crate) fn of(text: &[u8]) -> Option<Self> {
        Self::first(text.len(), text)
    }

    /// A bit for each byte that is one of `bytes`, the first byte lowest.
    #[inline(always)]
    pub(crate) fn find<const N: usize>(self, bytes: [u8; N]) -> u32 {
        let found = bytes
            .into_iter()
            .fold(u8x32::ZERO, |found, byte| found | self.0.simd_eq(u8x32::splat(byte)));
        found.to_bitmask()
    }

    /// The same bytes with `bits` set in each.
    #[inline(always)]
    pub(crate) fn with_bits(self, bits: u8) -> Self {
        Self(self.0 | u8x32::splat(bits))
    }

    #[inline(always)]
    pub(crate) fn is_ascii(self) -> bool {
        self.0.to_bitmask() == 0
    }

    /// The same text in lower case.
    #[inline(always)]
    pub(crate) fn folded(self) -> Self {
        let letter = self.0 - u8x32::splat(b'A');
        let is_upper = letter.min(u8x32::splat(25)).simd_eq(letter);
        Self(self.0 | is_upper & u8x32::splat(0x20))
    }

    /// A place in a table of `1 << bits`. Anyone can make texts collide, so this is only for
    /// fixed keys and for caches.
    #[inline(always)]
    pub(crate) fn place(self, bits: u32) -> usize {
        let [a, b, c, d]: [u64; 4] = bytemuck::cast(self.0);
        let mixed = a.wrapping_add(c) ^ b.wrapping_add(d).rotate_left(29);
        ((mixed ^ mixed >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - bits)) as usize
    }
}

#[cold]
fn filled(text: &[u8]) -> [u8; Window::LEN] {
    let mut bytes = [0; _];
    bytes[..text.len()].copy_from_slice(text);
    bytes
}
