//! Finds the parts of an ordinary field with SIMD, from one look at its first 32 bytes.
//!
//! Invariant: it answers only where the parser's general way would give the same answer.

use wide::u8x32;

/// Where the parts of a field are, counted from the start of the text that was looked at.
pub(super) struct ShortField {
    pub(super) key: (u32, u32),
    pub(super) equals: u32,
    /// The trimmed value and the offset of the next `;` or `=`, if those are in view too.
    pub(super) value: Option<((u32, u32), u32)>,
}

/// The field after any whitespace at the start of `text`, if its key is short and not stray.
#[inline(always)]
pub(super) fn find(text: &[u8]) -> Option<ShortField> {
    let bytes = u8x32::from_array(text.first_chunk().copied().unwrap_or_else(|| padded(text)));
    let (line_ends, marks) = (positions(bytes, *b"\r\n"), positions(bytes, *b"=;"));
    let solid = !(line_ends | positions(bytes, *b" \t"));
    // Setting this bit turns brackets into braces.
    let breaks = line_ends | positions(bytes | u8x32::splat(0x20), *b"{}");

    let before = |end: u32| !(u64::MAX << end) as u32;
    let bounds = |bits: u32| (bits.trailing_zeros(), 32 - bits.leading_zeros());
    let equals = marks.trailing_zeros();
    let key = before(equals) & !before(solid.trailing_zeros());
    if marks == 0 || key == 0 || key & breaks != 0 || text[equals as usize] != b'=' {
        return None;
    }
    let next = (marks & (marks - 1)).trailing_zeros();
    let value = solid & before(next) & !before(equals + 1);
    let value = (next < 32 && value != 0).then(|| (bounds(value), next));
    Some(ShortField { key: bounds(key & solid), equals, value })
}

/// A bit for each of `bytes` that is `wanted`, the first byte lowest.
#[inline(always)]
fn positions(bytes: u8x32, wanted: [u8; 2]) -> u32 {
    (bytes.simd_eq(u8x32::splat(wanted[0])) | bytes.simd_eq(u8x32::splat(wanted[1]))).to_bitmask()
}

#[cold]
fn padded(text: &[u8]) -> [u8; 32] {
    let mut bytes = [0; _];
    bytes[..text.len()].copy_from_slice(text);
    bytes
}
