//! The game's second pass: one byte decides between a section, its end, and a field.

use memchr::{memchr, memchr_iter, memchr2};

use super::{Budget, is_space, is_stray, short_field, trim_end};

/// How deep sections may nest. The game has no limit; real files reach 3.
pub(crate) const MAX_DEPTH: usize = 64;

/// Where and why reading ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// At the end of the text.
    Complete,
    /// At a `}` outside any section, at this offset. What came before is kept.
    StrayBrace(u32),
    /// The game refuses the whole file, for a fault that starts at this offset.
    Refused(Refusal, u32),
}

/// A fault that loses the whole file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The file has no bytes.
    Empty,
    /// A `[` has no later `]`.
    NoClosingBracket,
    /// A header is not followed by `{`.
    NoOpeningBrace,
    /// Some text has no later `=`.
    NoEquals,
    /// A value has no later `;`.
    NoSemicolon,
    /// The text ends inside a section.
    Unclosed,
    /// Sections nest deeper than `MAX_DEPTH`. This limit is tadb's, not the game's.
    TooDeep,
    /// With this file there are more sections or fields than tadb reads. This limit is tadb's too.
    TooMany,
}

/// A range of the text.
#[derive(Clone, Copy, Debug)]
pub(super) struct Range {
    pub(super) start: u32,
    pub(super) end: u32,
}

/// A field or a section. They are kept in file order, each section before what it holds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Item {
    /// The key, or the section's name.
    pub(super) name: Range,
    /// The value. For a section, [`Item::SECTION`] and the index of the first item after it.
    pub(super) value: Range,
}

impl Item {
    const SECTION: u32 = u32::MAX;

    pub(super) fn section(name: Range, end: u32) -> Self {
        Self { name, value: Range { start: Self::SECTION, end } }
    }

    /// For a section, the index of the first item that is not within it.
    #[inline]
    pub(super) fn section_end(self) -> Option<u32> {
        (self.value.start == Self::SECTION).then_some(self.value.end)
    }
}

pub(super) struct Parsed {
    /// Item 0 is a nameless section that holds the top level.
    pub(super) items: Vec<Item>,
    /// The fields with a stray key, or with a `=` in their value: the signs of a lost `;`.
    /// Each is the index of its item, then that of its section.
    pub(super) odd_fields: Vec<(u32, u32)>,
    pub(super) ending: Ending,
}

/// Parses `text`, which has no comments and no NUL, and is shorter than 4 GiB.
pub(super) fn parse(text: &[u8], budget: &Budget) -> Parsed {
    // Each section has a `{` and each field a `;`, so these counts are upper bounds.
    let (sections, fields) = (memchr_iter(b'{', text).count(), memchr_iter(b';', text).count());
    let fits = budget.spend(sections, fields);
    let mut items = Vec::with_capacity(if fits { sections + fields + 1 } else { 1 });
    items.push(Item::section(Range { start: 0, end: 0 }, 1));
    let mut parser = Parser { text, items, odd_fields: Vec::new() };
    let ending = if fits { parser.run() } else { Err((Refusal::TooMany, 0)) };
    let ending = ending.unwrap_or_else(|(why, at)| Ending::Refused(why, at as u32));
    if !matches!(ending, Ending::Refused(..)) {
        parser.close(0);
    }
    Parsed { items: parser.items, odd_fields: parser.odd_fields, ending }
}

struct Parser<'a> {
    text: &'a [u8],
    items: Vec<Item>,
    odd_fields: Vec<(u32, u32)>,
}

type Fault = (Refusal, usize);

impl Parser<'_> {
    fn run(&mut self) -> Result<Ending, Fault> {
        // The item and the header's offset of each section that is open.
        let (mut open, mut depth) = ([(0, 0); MAX_DEPTH], 0_usize);
        let mut at = 0;
        loop {
            while let Some((field, next)) = self.plain_field(at) {
                self.items.push(field);
                at = next;
            }
            at = self.skip_space(at);
            match (self.text.get(at), depth.checked_sub(1)) {
                (None, None) => return Ok(Ending::Complete),
                (None, Some(inner)) => return Err((Refusal::Unclosed, open[inner].1)),
                (Some(b'}'), None) => return Ok(Ending::StrayBrace(at as u32)),
                (Some(b'}'), Some(inner)) => {
                    self.close(open[inner].0);
                    (depth, at) = (inner, at + 1);
                }
                (Some(b'['), _) => {
                    *open.get_mut(depth).ok_or((Refusal::TooDeep, at))? = (self.items.len(), at);
                    (depth, at) = (depth + 1, self.header(at)?);
                }
                (Some(_), inner) => at = self.field(at, inner.map_or(0, |inner| open[inner].0))?,
            }
        }
    }

    /// Reads `[name] {`, and returns the offset after it.
    fn header(&mut self, at: usize) -> Result<usize, Fault> {
        let bracket = self.find(b']', at).ok_or((Refusal::NoClosingBracket, at))?;
        let brace = self.skip_space(bracket + 1);
        if self.text.get(brace) != Some(&b'{') {
            return Err((Refusal::NoOpeningBrace, at));
        }
        self.items.push(Item::section(self.trimmed(self.skip_space(at + 1), bracket), 0));
        Ok(brace + 1)
    }

    fn close(&mut self, section: usize) {
        self.items[section].value.end = self.items.len() as u32;
    }

    /// Reads `key = value;`, and returns the offset after it. Both searches cross lines and braces.
    fn field(&mut self, at: usize, section: usize) -> Result<usize, Fault> {
        let equals = self.find(b'=', at).ok_or((Refusal::NoEquals, at))?;
        let semicolon = self.find(b';', equals).ok_or((Refusal::NoSemicolon, at))?;
        let (key, value) = (&self.text[at..equals], &self.text[equals + 1..semicolon]);
        if is_stray(trim_end(key)) || value.contains(&b'=') {
            self.odd_fields.push((self.items.len() as u32, section as u32));
        }
        let value = self.trimmed(self.skip_space(equals + 1), semicolon);
        self.items.push(Item { name: self.trimmed(at, equals), value });
        Ok(semicolon + 1)
    }

    /// What [`Parser::field`] would read after any whitespace, and the offset after it, if the key
    /// is short and nothing is odd. That is nearly every field.
    #[inline(always)]
    fn plain_field(&self, at: usize) -> Option<(Item, usize)> {
        let found = short_field::find(&self.text[at..])?;
        let range = |(start, end)| Range { start: at as u32 + start, end: at as u32 + end };
        let (value, semicolon) = match found.value {
            Some((value, end)) => (range(value), at + end as usize),
            None => {
                let start = self.skip_space(at + found.equals as usize + 1);
                let end = start + memchr2(b';', b'=', &self.text[start..])?;
                (self.trimmed(start, end), end)
            }
        };
        let field = Item { name: range(found.key), value };
        (self.text[semicolon] == b';').then_some((field, semicolon + 1))
    }

    fn find(&self, byte: u8, from: usize) -> Option<usize> {
        memchr(byte, &self.text[from..]).map(|found| from + found)
    }

    #[inline]
    fn skip_space(&self, mut at: usize) -> usize {
        while self.text.get(at).is_some_and(|&byte| is_space(byte)) {
            at += 1;
        }
        at
    }

    #[inline]
    fn trimmed(&self, start: usize, end: usize) -> Range {
        Range { start: start as u32, end: (start + trim_end(&self.text[start..end]).len()) as u32 }
    }
}
