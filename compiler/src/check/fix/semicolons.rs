//! Finds each `;` that is missing or left over, by reading a file as its author sees it.
//!
//! The game's parser cannot do this: after one such fault it is lost, or has refused the file. This
//! reader ends a value where a new key, header or `}` plainly begins, and so stays in step.
//!
//! Invariant: where text can be meant in two ways, there is no edit.

use std::ops::Range;

use super::{Change, Edit, MOST_EDITS, apply};
use crate::check::run_on::is_number_then_key;
use crate::syntax::{Document, Ending, KeyValue, is_space, is_stray, number, trim, trim_end};

/// How far to look ahead for the rest of a key or a header.
const REACH: usize = 256;

/// The edits in order. There are none if they would make the game read less of the file.
pub(crate) fn semicolons(file: &Document) -> Vec<Edit> {
    let edits = read(file, std::iter::once(0..file.text().len()));
    let loss = |file: &Document| match file.ending() {
        Ending::Complete => 0,
        Ending::StrayBrace(_) => 1,
        Ending::Refused(..) => 2,
    };
    let is_sound =
        (1..=MOST_EDITS).contains(&edits.len()) && loss(&apply(file, &edits)) <= loss(file);
    if is_sound { edits } else { Vec::new() }
}

/// Those of [`semicolons`] that mend the file's odd fields, which is all that a lint asks.
pub(crate) fn semicolons_of_odd_fields(file: &Document) -> Vec<Edit> {
    let text = |entry: KeyValue<'_>| entry.key_span().range().start..entry.value_span().range().end;
    let has_brace =
        |field: Range<usize>| file.text()[field].iter().any(|byte: &u8| b"{}[]".contains(byte));
    if file.ending() != Ending::Complete || file.odd_entries().map(text).any(has_brace) {
        return semicolons(file);
    }
    // The parser is in step before each of them, and no mend can move a section: the rest of a long
    // file need not be read again.
    read(file, file.odd_entries().map(text))
}

/// Reads the items that start within `parts`.
fn read(file: &Document, parts: impl Iterator<Item = Range<usize>>) -> Vec<Edit> {
    let is_whole = file.ending() == Ending::Complete;
    let mut reader = Reader { text: file.text(), saved: file.saved(), is_whole, edits: Vec::new() };
    for part in parts {
        let mut at = Some(part.start);
        while let Some(next) = at.filter(|next| part.contains(next))
            && reader.edits.len() <= MOST_EDITS
        {
            at = reader.item(next);
        }
    }
    reader.edits
}

struct Reader<'a> {
    /// With comments blanked.
    text: &'a [u8],
    saved: &'a [u8],
    is_whole: bool,
    edits: Vec<Edit>,
}

impl Reader<'_> {
    /// Reads the next header, `}` or field, and returns the offset after it.
    fn item(&mut self, from: usize) -> Option<usize> {
        let text = self.text;
        let find = |byte, from: usize| Some(from + memchr::memchr(byte, &text[from..])?);
        let at = from + text[from..].iter().position(|&byte| !is_space(byte))?;
        match text[at] {
            b'[' => {
                let after = find(b']', at)? + 1;
                let brace = after + text[after..].iter().position(|&byte| !is_space(byte))?;
                (text[brace] == b'{').then_some(brace + 1)
            }
            b'}' => Some(at + 1),
            b';' if self.is_left_over(at) => {
                let change = Change::RemoveSemicolon;
                self.edits.push(Edit { range: at..at + 1, bytes: Vec::new(), change });
                Some(at + 1)
            }
            _ => {
                let equals = find(b'=', at)?;
                Some(self.value(trim(&text[at..equals]), equals + 1))
            }
        }
    }

    /// A `;` before text may be meant to start a comment, as in an INI file: removing it would
    /// switch that text on.
    fn is_left_over(&self, at: usize) -> bool {
        let mut after =
            self.text[at..].iter().take(REACH).skip_while(|byte| b"; \t\r".contains(byte));
        match after.next() {
            None | Some(b'\n' | b'}') => true,
            _ => {
                let follows_end = matches!(self.text[..at], [.., b';' | b'}']);
                let run = self.text[at..].iter().take(REACH).take_while(|&&byte| byte == b';');
                let rest = &self.text[at + run.count()..];
                follows_end && (starts_field(rest) || starts_section(rest))
            }
        }
    }

    /// Reads the value that starts at `start`, and returns the offset after it.
    fn value(&mut self, key: &[u8], start: usize) -> usize {
        let stop = match self.stop(key, start) {
            Stop::Semicolon(at) => return at + 1,
            Stop::Before(next) => next,
        };
        let own = trim_end(&self.text[start..stop]);
        // In a file that the game reads to its end, text that swallows no key is prose.
        let rest = &self.text[stop..];
        if let Some(end) = memchr::memchr2(b';', b'=', rest)
            && rest[end] == b';'
            && self.is_whole
            && !number::float(own).rest.is_empty()
        {
            return stop + end + 1;
        }
        // `//` may have cut the value short, a `:` may be a mistyped `;`, and a second line may be
        // stray text. Only yard maps are written over several lines.
        let is_ambiguous = self.saved[start..stop].contains(&b';')
            || matches!(own, [.., b':' | b','])
            || trim(own).contains(&b'\n') && !key.eq_ignore_ascii_case(b"yardmap")
            || trim(own).contains(&b'=')
            || is_stray(key);
        if !is_ambiguous {
            let (end, change) = (start + own.len(), Change::AddSemicolon);
            self.edits.push(Edit { range: end..end, bytes: b";".into(), change });
        }
        stop
    }

    /// Where the author sees the value end.
    fn stop(&self, key: &[u8], start: usize) -> Stop {
        let value = &self.text[start..];
        let number = number::float(&value[..value.len().min(REACH)]).rest;
        let digits = value.len().min(REACH) - number.len();
        let line = value.iter().take(REACH).take_while(|byte| !b";\n".contains(byte)).count();
        if is_number_then_key(key, &value[..line]) {
            return Stop::Before(start + digits);
        }
        let mut is_prose = false;
        for (at, &byte) in value.iter().enumerate() {
            let rest = &value[at + 1..];
            let ends = match byte {
                b';' => return Stop::Semicolon(start + at),
                b'\n' => starts_field(rest) || indented(rest).starts_with(b"}"),
                b'[' => starts_section(&value[at..]),
                b'{' => {
                    is_prose = true;
                    false
                }
                b'}' => {
                    let follows_number =
                        digits > 0 && at <= REACH && trim(&value[digits..at]).is_empty();
                    let next = rest.iter().take(REACH).find(|&&byte| !is_space(byte));
                    !is_prose && (follows_number || matches!(next, None | Some(b'}' | b'[')))
                }
                _ => false,
            };
            if ends {
                return Stop::Before(start + at);
            }
        }
        Stop::Before(self.text.len())
    }
}

enum Stop {
    Semicolon(usize),
    /// Without a `;`, before what starts here.
    Before(usize),
}

/// The next few bytes of `text`, after any indent.
fn indented(text: &[u8]) -> &[u8] {
    let text = &text[..text.len().min(REACH)];
    &text[text.iter().take_while(|byte| b" \t".contains(byte)).count()..]
}

/// Whether one word and a `=` come next on this line.
fn starts_field(text: &[u8]) -> bool {
    let text = indented(text);
    let word =
        text.iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || byte == b'_').count();
    word > 0 && indented(&text[word..]).starts_with(b"=")
}

/// Whether `[name] {` comes next on this line.
fn starts_section(text: &[u8]) -> bool {
    let Some(header) = indented(text).strip_prefix(b"[") else { return false };
    let name = header.iter().take_while(|byte| !b"[];\n".contains(byte)).count();
    header[name..].strip_prefix(b"]").is_some_and(|rest| trim(rest).starts_with(b"{"))
}
