//! The game's first pass: comments become spaces, byte for byte, even inside names and values.

use memchr::{memchr, memmem};

/// A copy of `text` with its comments blanked, or `None` if it has none.
pub(super) fn blank(text: &[u8]) -> Option<Vec<u8>> {
    let mut blanked: Option<Vec<u8>> = None;
    let mut at = 0;
    while let Some(slash) = memchr(b'/', &text[at..]) {
        let start = at + slash;
        let Some(len) = comment_len(&text[start..]) else {
            at = start + 1;
            continue;
        };
        at = start + len;
        for byte in &mut blanked.get_or_insert_with(|| text.to_vec())[start..at] {
            // A CR is whitespace too, and stored text loses it. Left in place, it keeps a
            // comment's width the same for either kind of line end.
            *byte = if *byte == b'\r' { b'\r' } else { b' ' };
        }
    }
    blanked
}

/// The length of the comment that `rest` starts with.
fn comment_len(rest: &[u8]) -> Option<usize> {
    match rest {
        [b'/', b'/', ..] => Some(memchr(b'\n', rest).unwrap_or(rest.len())),
        [b'/', b'*', body @ ..] => Some(match memmem::find(body, b"*/") {
            Some(end) => end + 4,
            // An unclosed comment spares the last byte of the file, unless that is its opener.
            None => (rest.len() - 1).max(2),
        }),
        _ => None,
    }
}
