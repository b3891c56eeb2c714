//! Reads TDF text exactly as the game does: bytes in, a flat tree of ranges out.
//!
//! Invariant: no I/O, no decoding, no recursion, and no allocation for a key. Any bytes give a
//! [`Document`]; one that the game refuses has no sections and says why.

mod budget;
mod comments;
pub mod number;
mod parse;
mod short_field;
#[cfg(test)]
mod tests;
mod tree;

pub(crate) use budget::{BYTES_TO_A_SECTION, Budget, MAX_FIELDS, MAX_SECTIONS, MAX_TINY_SECTIONS};
pub(crate) use parse::MAX_DEPTH;
pub use parse::{Ending, Refusal};
pub use tree::{Document, Section};
pub(crate) use tree::{KeyValue, NodeId, SectionId};

/// The game's whitespace. A form feed, a Ctrl-Z and a byte order mark are ordinary text.
#[inline]
pub(crate) const fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | b'\n')
}

/// `text` without the game's whitespace at either end.
pub(crate) fn trim(text: &[u8]) -> &[u8] {
    let start = text.iter().position(|&byte| !is_space(byte)).unwrap_or(text.len());
    trim_end(&text[start..])
}

#[inline]
pub(crate) fn trim_end(text: &[u8]) -> &[u8] {
    &text[..text.iter().rposition(|&byte| !is_space(byte)).map_or(0, |last| last + 1)]
}

/// Whether a key is no key at all, but text that ran into one.
pub(crate) fn is_stray(key: &[u8]) -> bool {
    key.is_empty() || key.iter().any(breaks_key)
}

/// Whether `byte` has no place in a key.
pub(crate) fn breaks_key(byte: &u8) -> bool {
    b"\r\n;{}[]".contains(byte)
}

/// The `n` of a name that the game makes by printing `n` after `prefix`: `CLASS7`, not `CLASS07`.
pub(crate) fn numbered(name: &[u8], prefix: &str) -> Option<u32> {
    let (start, digits) = name.split_at_checked(prefix.len())?;
    if !start.eq_ignore_ascii_case(prefix.as_bytes()) || matches!(digits, [] | [b'0', _, ..]) {
        return None;
    }
    digits.iter().try_fold(0_u32, |n, &digit| {
        n.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?)
    })
}
