//! The game's first pass: comments become spaces, byte for byte, even inside names and values.

use std::ops::Range;

use memchr::{memchr, memmem};

/// What was taken out of a file before it was parsed.
#[derive(Default)]
pub(super) struct Removed {
    /// Where each piece was.
    places: Vec<Range<usize>>,
    bytes: Vec<u8>,
}

impl Removed {
    /// Cuts `text` at its first NUL, and blanks its comments.
    pub(super) fn from(text: &mut Vec<u8>) -> Self {
        let mut removed = Self::default();
        if let Some(nul) = memchr(0, text) {
            removed.keep(text, nul..text.len());
            text.truncate(nul);
        }
        let mut at = 0;
        while let Some(slash) = memchr(b'/', &text[at..]) {
            let start = at + slash;
            let Some(len) = comment_len(&text[start..]) else {
                at = start + 1;
                continue;
            };
            at = start + len;
            removed.keep(text, start..at);
            for byte in &mut text[start..at] {
                // A CR is whitespace too, and stored text loses it. Left in place, it keeps a
                // comment's width the same for either kind of line end.
                *byte = if *byte == b'\r' { b'\r' } else { b' ' };
            }
        }
        removed
    }

    fn keep(&mut self, text: &[u8], place: Range<usize>) {
        self.bytes.extend_from_slice(&text[place.clone()]);
        self.places.push(place);
    }

    /// Where each piece was: first what follows any NUL, then the comments in order.
    pub(super) fn places(&self) -> &[Range<usize>] {
        &self.places
    }

    /// The bytes that `text` was made from.
    pub(super) fn restore(&self, text: &[u8], len: usize) -> Vec<u8> {
        let (mut saved, mut pieces) = (text.to_vec(), &self.bytes[..]);
        saved.resize(len, 0);
        for place in &self.places {
            saved[place.clone()]
                .copy_from_slice(pieces.split_off(..place.len()).unwrap_or_default());
        }
        saved
    }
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
