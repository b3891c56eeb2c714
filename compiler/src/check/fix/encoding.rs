//! Saves a file that has a byte order mark in the game's encoding.
//!
//! Invariant: no character is ever replaced by another.

use encoding_rs::{Encoding, UTF_8};

use super::Obstacle;

/// `bytes` in the `target` encoding and without their mark, or `None` if they have no mark.
pub(crate) fn recoded(
    bytes: &[u8],
    target: &'static Encoding,
) -> Result<Option<Vec<u8>>, Obstacle> {
    let Some((source, mark)) = Encoding::for_bom(bytes) else { return Ok(None) };
    let body = &bytes[mark..];
    let text = match source.decode_without_bom_handling_and_without_replacement(body) {
        // UTF-32 starts with the mark of UTF-16, and is then full of NULs.
        Some(text) if !text.contains('\0') => text,
        _ => return Err(Obstacle::Malformed(source)),
    };
    // A tool that adds a mark does not always look for one first.
    let text = text.trim_start_matches('\u{FEFF}');
    // Some encoders put a look-alike in place of what they lack, so only the way back is proof.
    let encoded = |text: &str| {
        let bytes = target.encode(text).0;
        (target.decode_without_bom_handling(&bytes).0 == text).then(|| bytes.into_owned())
    };
    if let Some(bytes) = encoded(text) {
        return Encoding::for_bom(&bytes)
            .map_or(Ok(Some(bytes)), |_| Err(Obstacle::Malformed(UTF_8)));
    }
    let mut characters =
        (1..).zip(text.lines()).flat_map(|(line, text)| text.chars().map(move |c| (line, c)));
    let lacking =
        characters.find(|&(_, c)| !c.is_ascii() && encoded(c.encode_utf8(&mut [0; 4])).is_none());
    let (line, character) = lacking.ok_or(Obstacle::Malformed(source))?;
    Err(Obstacle::Unencodable { character, line, target })
}
