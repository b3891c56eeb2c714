//! JSON that is safe to print.

use std::io::{self, Write};

use serde::Serialize;

use super::printable_char;

/// Writes `value` as one line of JSON.
pub fn write_json(mut out: impl Write, value: &impl Serialize) -> io::Result<()> {
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut out, Printable))?;
    out.write_all(b"\n")
}

/// Also escapes the characters that JSON allows in a string, but that a terminal would act on.
struct Printable;

impl serde_json::ser::Formatter for Printable {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if text.bytes().fold(true, |plain, byte| plain & (byte < 0x7F)) {
            return out.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|c| match printable_char(c) == c {
            true => write!(out, "{c}"),
            false => write!(out, "\\u{:04x}", u32::from(c)),
        })
    }
}
