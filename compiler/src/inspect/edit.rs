//! Edits of TDF text that keep every other byte: a value is changed, a key is added or removed.
//!
//! Invariant: what is added copies the indentation, spacing, letter case and line ends around it.
//! Nothing is written.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use memchr::memchr;
use rayon::prelude::*;

use crate::base::FileId;
use crate::check::fix::spliced;
use crate::syntax::{Document, KeyValue, Section, trim};

/// Edits to any of a game's files. No two of them may be about one key.
pub(crate) struct Edits<'a> {
    documents: &'a [Arc<Document>],
    by_file: BTreeMap<FileId, Vec<Splice>>,
}

/// Some bytes of a file, and what takes their place.
type Splice = (Range<usize>, Vec<u8>);

impl<'a> Edits<'a> {
    /// No edits yet to `documents`, which are indexed by their ids.
    pub(crate) fn new(documents: &'a [Arc<Document>]) -> Self {
        Self { documents, by_file: BTreeMap::new() }
    }

    /// Gives `key` this value in `section`, whether or not it is there.
    pub(crate) fn set(&mut self, section: Section<'_>, key: &str, value: &[u8]) {
        match section.get(key) {
            Some(entry) => self.change(entry, value),
            None => self.add(section, key, value),
        }
    }

    /// Replaces the value of `entry`.
    pub(crate) fn change(&mut self, entry: KeyValue<'_>, value: &[u8]) {
        let span = entry.value_span();
        self.replace(span.file, span.range(), value.to_vec());
    }

    /// Adds a key after the last one of `section`.
    pub(crate) fn add(&mut self, section: Section<'_>, key: &str, value: &[u8]) {
        let style = Style::of(self.document(section), section);
        let line = style.lines(&[style.field(key, value)]);
        self.replace(section.span().file, style.at..style.at, line);
    }

    /// Adds to `section` an inner section with one key.
    pub(crate) fn add_section(
        &mut self,
        section: Section<'_>,
        name: &str,
        key: &str,
        value: &[u8],
    ) {
        let style = Style::of(self.document(section), section);
        let field = [style.step(), &style.field(key, value)].concat();
        let lines = [format!("[{name}]").into(), b"{".into(), field, b"}".into()];
        self.replace(section.span().file, style.at..style.at, style.lines(&lines));
    }

    /// Removes `key` from `section` wherever it is, and each line that held nothing else. It says how
    /// often the key was there.
    pub(crate) fn remove(&mut self, section: Section<'_>, key: &str) -> usize {
        let (document, mut count) = (self.document(section), 0);
        for entry in section.entries().filter(|it| it.key().eq_ignore_ascii_case(key.as_bytes())) {
            let field = extent(document, entry);
            let line = own_line(document, &field)
                .filter(|line| trim(&document.saved()[field.end..line.end]).is_empty());
            self.replace(document.file(), line.unwrap_or(field), Vec::new());
            count += 1;
        }
        count
    }

    /// The new bytes of each file that was edited, in listing order.
    pub(crate) fn apply(self) -> Vec<(FileId, Vec<u8>)> {
        let edited = self.by_file.into_par_iter().map(|(file, mut edits)| {
            edits.sort_by_key(|(range, _)| (range.start, range.end));
            let edits = edits.iter().map(|(range, text)| (range, &text[..]));
            (file, spliced(self.documents[file.index()].saved(), edits))
        });
        edited.collect()
    }

    fn document(&self, section: Section<'_>) -> &'a Document {
        &self.documents[section.span().file.index()]
    }

    fn replace(&mut self, file: FileId, range: Range<usize>, text: Vec<u8>) {
        self.by_file.entry(file).or_default().push((range, text));
    }
}

/// Whether the game would read `value` back as it is, and as one value on one line.
pub(crate) fn is_plain_value(value: &[u8]) -> bool {
    let trial = Document::parse(FileId::new(0), [b"key=", value, b";"].concat());
    let read = trial.root().get("key").map(KeyValue::value);
    read == Some(value) && !value.iter().any(|byte| b"\r\n".contains(byte))
}

/// How a section's fields are written, and where one more goes.
struct Style<'a> {
    at: usize,
    /// What stands before and after each field: its indentation and line end, or spaces and nothing.
    around: [Vec<u8>; 2],
    /// What stands between a key and its value.
    equals: &'a [u8],
    /// The width that keys are padded to, where their `=` signs line up.
    key_width: usize,
    has_upper: bool,
    has_lower: bool,
}

impl<'a> Style<'a> {
    fn of(document: &'a Document, section: Section<'_>) -> Self {
        let (text, saved) = (document.text(), document.saved());
        let entries = section.entries().filter(|entry| !entry.is_stray());
        let last = entries.clone().last();
        let model = last.map(|entry| extent(document, entry)).unwrap_or_else(|| {
            let name_end = section.span().range().end;
            let brace = name_end + memchr(b'{', &text[name_end..]).unwrap_or_default();
            brace..brace + 1
        });
        let (at, around) = match own_line(document, &model) {
            Some(line) => {
                let deeper: &[u8] = if last.is_some() { b"" } else { b"\t" };
                let end = if saved[..line.end].ends_with(b"\r\n") { "\r\n" } else { "\n" };
                (line.end, [[&saved[line.start..model.start], deeper].concat(), end.into()])
            }
            None => {
                let is_spaced = saved[..model.start].last().is_some_and(is_blank);
                (model.end, [if is_spaced { b" ".into() } else { Vec::new() }, Vec::new()])
            }
        };

        let gap = last.map(|it| &saved[it.key_span().range().end..it.value_span().range().start]);
        let gap = gap.filter(|gap| trim(gap) == b"=" && !gap.contains(&b'\n')).unwrap_or(b"=");
        let padding = gap.iter().take_while(|&&byte| byte == b' ').count().saturating_sub(1);
        let key_width = last.filter(|_| padding > 0).map_or(0, |it| it.key().len() + padding);

        // `ID` is in capitals even where every other key is not.
        let words = entries.map(KeyValue::key).filter(|key| key.len() > 2);
        let (mut all, mut upper, mut lower) = (0, 0, 0);
        for key in words {
            all += 1;
            upper += usize::from(key.iter().any(u8::is_ascii_uppercase));
            lower += usize::from(key.iter().any(u8::is_ascii_lowercase));
        }
        let (has_upper, has_lower) = (2 * upper > all, 2 * lower >= all);
        Self { at, around, equals: &gap[padding..], key_width, has_upper, has_lower }
    }

    fn field(&self, key: &str, value: &[u8]) -> Vec<u8> {
        let mut key = key.as_bytes().to_vec();
        match (self.has_upper, self.has_lower) {
            (false, _) => key.make_ascii_lowercase(),
            (true, false) => key.make_ascii_uppercase(),
            (true, true) => key.iter_mut().take(1).for_each(u8::make_ascii_uppercase),
        }
        key.resize(key.len().max(self.key_width), b' ');
        [&key, self.equals, value, b";"].concat()
    }

    /// One more level of indentation.
    fn step(&self) -> &[u8] {
        if self.around[1].is_empty() { b"" } else { &self.around[0] }
    }

    fn lines(&self, lines: &[Vec<u8>]) -> Vec<u8> {
        let [before, after] = &self.around;
        lines.iter().flat_map(|line| [before, line, after]).flatten().copied().collect()
    }
}

/// From the key of `entry` to its `;`.
fn extent(document: &Document, entry: KeyValue<'_>) -> Range<usize> {
    let value_end = entry.value_span().range().end;
    let semicolon = value_end + memchr(b';', &document.text()[value_end..]).unwrap_or_default();
    entry.key_span().range().start..semicolon + 1
}

/// The line of `part` with its line end, if nothing but spaces and a later comment share it.
fn own_line(document: &Document, part: &Range<usize>) -> Option<Range<usize>> {
    let before = &document.saved()[..part.start];
    let start = before.len() - before.iter().rev().take_while(|byte| is_blank(byte)).count();
    // Comments are blank here, so a line end within one is passed over.
    let after = &document.text()[part.end..];
    let rest = after.iter().take_while(|&byte| is_blank(byte) || *byte == b'\r').count();
    let starts_line = before[..start].last().is_none_or(|&byte| byte == b'\n');
    (starts_line && after.get(rest) == Some(&b'\n')).then_some(start..part.end + rest + 1)
}

fn is_blank(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edited(text: &str, edit: impl FnOnce(&mut Edits<'_>, Section<'_>)) -> String {
        let documents = [Document::parse(FileId::new(0), text.into()).into()];
        let mut edits = Edits::new(&documents);
        edit(&mut edits, documents[0].root().sections().next().unwrap());
        String::from_utf8(edits.apply().remove(0).1).unwrap()
    }

    #[test]
    fn a_key_is_set_in_the_style_of_its_neighbours() {
        for (old, new) in [
            ("[A]{maxslope=1; MAXSLOPE = 2 /* m */ ;}", "[A]{maxslope=1; MAXSLOPE = 9 /* m */ ;}"),
            ("[A]{maxslope=;}", "[A]{maxslope=9;}"),
            ("[A]{}", "[A]{maxslope=9;}"),
            ("[A] { ID=1; range=2; }", "[A] { ID=1; range=2; maxslope=9; }"),
            ("[A]\n{\n}", "[A]\n{\n\tmaxslope=9;\n}"),
            (
                "[A]\r\n{\r\n\tName=a; // b\r\n\t[D]{x=1;}\r\n}",
                "[A]\r\n{\r\n\tName=a; // b\r\n\tMaxSlope=9;\r\n\t[D]{x=1;}\r\n}",
            ),
            ("[A]{\n NAME = a; /* b\nc */\n}", "[A]{\n NAME = a; /* b\nc */\n MAXSLOPE = 9;\n}"),
            ("[A]{\nname      = a;\n}", "[A]{\nname      = a;\nmaxslope  = 9;\n}"),
            ("[A]{\nname=a;}", "[A]{\nname=a;maxslope=9;}"),
        ] {
            assert_eq!(edited(old, |edits, section| edits.set(section, "MaxSlope", b"9")), new);
        }
    }

    #[test]
    fn a_removed_key_takes_its_line_but_no_comment() {
        let text = edited("[A]{\n\tgun=a; // b\n\tGUN=c;\n}", |edits, section| {
            edits.remove(section, "gun");
            edits.add_section(section, "DAMAGE", "default", b"5");
        });
        assert_eq!(text, "[A]{\n\t // b\n\t[DAMAGE]\n\t{\n\t\tdefault=5;\n\t}\n}");
    }

    #[test]
    fn text_that_would_end_or_hide_a_field_is_no_value() {
        assert!(["", "a b=[c]", "1/2"].iter().all(|it| is_plain_value(it.as_bytes())));
        let others = ["a;b=c", "a//b", "a/*b*/c", "a\nb", "a\0", " a"];
        assert!(!others.iter().any(|it| is_plain_value(it.as_bytes())));
    }
}
