//! A parsed file, and cheap handles to its sections and fields.

use std::sync::OnceLock;

use tadb_schema::fold;

use super::Budget;
use super::comments::Removed;
use super::parse::{Ending, Item, Parsed, Range, Refusal, parse};
use crate::base::{FileId, Span};

/// One file, as the game reads it.
pub struct Document {
    file: FileId,
    /// What the game parses: the bytes up to the first NUL, with comments blanked.
    text: Vec<u8>,
    removed: Removed,
    saved_len: usize,
    /// The bytes as saved, once someone asks for them. Offsets are the same as in `text`.
    saved: OnceLock<Vec<u8>>,
    parsed: Parsed,
}

impl Document {
    /// Reads `bytes`, which must be fewer than 4 GiB.
    pub fn parse(file: FileId, bytes: Vec<u8>) -> Self {
        Self::parse_within(file, bytes, &Budget::default())
    }

    /// The same for one of several files that share a `budget`.
    pub(crate) fn parse_within(file: FileId, mut bytes: Vec<u8>, budget: &Budget) -> Self {
        let (saved_len, removed) = (bytes.len(), Removed::from(&mut bytes));
        let mut parsed = parse(&bytes, budget);
        if saved_len == 0 {
            parsed.ending = Ending::Refused(Refusal::Empty, 0);
        }
        Self { file, text: bytes, removed, saved_len, saved: OnceLock::new(), parsed }
    }

    /// Which file this is.
    pub fn file(&self) -> FileId {
        self.file
    }

    /// The bytes as saved.
    pub fn saved(&self) -> &[u8] {
        match self.removed.places() {
            [] => &self.text,
            _ => self.saved.get_or_init(|| self.removed.restore(&self.text, self.saved_len)),
        }
    }

    /// How many bytes were saved, which is quicker to ask than for them.
    pub fn saved_len(&self) -> usize {
        self.saved_len
    }

    /// Where the file's last comment is.
    pub(crate) fn last_comment(&self) -> Option<std::ops::Range<usize>> {
        self.removed.places().last().filter(|place| place.start < self.text.len()).cloned()
    }

    /// The bytes that the game parses: those before the first NUL, with comments blanked.
    pub fn text(&self) -> &[u8] {
        &self.text
    }

    /// Where and why reading ended.
    pub fn ending(&self) -> Ending {
        self.parsed.ending
    }

    /// Whether the game loses the whole file.
    pub fn is_refused(&self) -> bool {
        matches!(self.ending(), Ending::Refused(..))
    }

    /// The top level, as a section without a name. It is empty if the file is refused.
    pub fn root(&self) -> Section<'_> {
        Section { document: self, index: 0 }
    }

    /// A section of this document that [`Section::id`] named.
    pub fn section(&self, id: SectionId) -> Section<'_> {
        Section { document: self, index: id.index }
    }

    /// The span of these offsets.
    pub fn span(&self, range: std::ops::Range<usize>) -> Span {
        Span { file: self.file, start: 0, end: 0 }.part(range)
    }

    /// The fields with a stray key or with a `=` in their value, even in a refused file.
    pub(crate) fn odd_entries(&self) -> impl Iterator<Item = KeyValue<'_>> + Clone {
        self.root().odd_entries_before(u32::MAX)
    }

    /// The field that `id` names, unless it names a section.
    pub(crate) fn field(&self, id: NodeId) -> Option<KeyValue<'_>> {
        let field = KeyValue { document: self, index: id.index, section: id.section.index };
        (id.index != id.section.index).then_some(field)
    }

    #[inline]
    fn item(&self, index: u32) -> &Item {
        &self.parsed.items[index as usize]
    }

    #[inline]
    fn slice(&self, range: Range) -> &[u8] {
        &self.text[range.start as usize..range.end as usize]
    }

    fn locate(&self, range: Range) -> Span {
        Span { file: self.file, start: range.start, end: range.end }
    }
}

/// Names a section without borrowing its document.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SectionId {
    /// The file that the section is in.
    pub file: FileId,
    index: u32,
}

/// Names a field or a section without borrowing its document.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NodeId {
    /// The section that it is, or that the field lies directly in.
    pub(crate) section: SectionId,
    index: u32,
}

impl From<SectionId> for NodeId {
    fn from(section: SectionId) -> Self {
        Self { section, index: section.index }
    }
}

impl From<Section<'_>> for NodeId {
    fn from(section: Section<'_>) -> Self {
        section.id().into()
    }
}

impl From<KeyValue<'_>> for NodeId {
    #[inline]
    fn from(field: KeyValue<'_>) -> Self {
        Self { section: field.section().id(), index: field.index }
    }
}

/// `[name] { .. }`
#[derive(Clone, Copy)]
pub struct Section<'a> {
    document: &'a Document,
    index: u32,
}

impl<'a> Section<'a> {
    /// The name, trimmed.
    #[inline]
    pub fn name(self) -> &'a [u8] {
        self.document.slice(self.document.item(self.index).name)
    }

    /// Where the name is.
    pub fn span(self) -> Span {
        self.document.locate(self.document.item(self.index).name)
    }

    /// A handle that outlives the borrow.
    pub fn id(self) -> SectionId {
        SectionId { file: self.document.file, index: self.index }
    }

    /// Its own fields in file order, repeats included.
    #[inline]
    pub fn entries(self) -> impl Iterator<Item = KeyValue<'a>> + Clone {
        let fields = self.children().filter(|(_, item)| item.section_end().is_none());
        fields.map(move |(index, _)| self.entry_at(index))
    }

    /// One of its fields, by [`KeyValue::index`].
    #[inline]
    pub(crate) fn entry_at(self, index: u32) -> KeyValue<'a> {
        KeyValue { document: self.document, index, section: self.index }
    }

    /// The sections directly within it in file order, repeats included.
    #[inline]
    pub fn sections(self) -> impl Iterator<Item = Section<'a>> + Clone {
        let sections = self.children().filter(|(_, item)| item.section_end().is_some());
        sections.map(move |(index, _)| Section { index, ..self })
    }

    /// The field that the game reads for `key`: the last, in any case.
    #[inline]
    pub fn get(self, key: &str) -> Option<KeyValue<'a>> {
        self.entries().filter(|entry| fold::eq(key.as_bytes(), entry.key())).last()
    }

    /// The section that the game finds for `name`: the first, in any case.
    pub fn section(self, name: &str) -> Option<Section<'a>> {
        self.sections().find(|section| fold::eq(section.name(), name.as_bytes()))
    }

    /// Those of [`Document::odd_entries`] that lie within it, at any depth.
    pub(crate) fn odd_entries(self) -> impl Iterator<Item = KeyValue<'a>> {
        self.odd_entries_before(self.end())
    }

    fn odd_entries_before(self, end: u32) -> impl Iterator<Item = KeyValue<'a>> + Clone {
        let (document, odd) = (self.document, &self.document.parsed.odd_fields);
        let [first, last] = [self.index, end].map(|bound| odd.partition_point(|it| it.0 < bound));
        odd[first..last].iter().map(move |&(index, section)| KeyValue { document, index, section })
    }

    /// The text between its braces, with comments blanked. That of the top level is all of it.
    pub(crate) fn body(self) -> &'a [u8] {
        let text = self.document.text();
        if self.index == 0 {
            return text;
        }
        let after = |byte, from: usize| {
            memchr::memchr(byte, &text[from..]).map_or(text.len(), |at| from + at + 1)
        };
        let open = after(b'{', after(b']', self.span().range().end));
        let end_of_last = match self.children().last() {
            None => open,
            Some((index, item)) if item.section_end().is_some() => {
                let inner = Section { index, ..self }.body();
                inner.as_ptr_range().end.addr() - text.as_ptr().addr() + 1
            }
            Some((_, item)) => after(b';', item.value.end as usize),
        };
        &text[open..after(b'}', end_of_last) - 1]
    }

    #[inline]
    fn end(self) -> u32 {
        self.document.item(self.index).value.end
    }

    #[inline]
    fn children(self) -> impl Iterator<Item = (u32, &'a Item)> + Clone {
        let items = &self.document.parsed.items[..self.end() as usize];
        let mut next = self.index + 1;
        std::iter::from_fn(move || {
            let (index, item) = (next, items.get(next as usize)?);
            next = item.section_end().unwrap_or(index + 1);
            Some((index, item))
        })
    }
}

/// `key = value;`
#[derive(Clone, Copy)]
pub struct KeyValue<'a> {
    document: &'a Document,
    index: u32,
    section: u32,
}

impl<'a> KeyValue<'a> {
    /// The key, trimmed.
    #[inline]
    pub fn key(self) -> &'a [u8] {
        self.document.slice(self.document.item(self.index).name)
    }

    /// The value, trimmed.
    #[inline]
    pub fn value(self) -> &'a [u8] {
        self.document.slice(self.document.item(self.index).value)
    }

    /// The text of its file.
    #[inline]
    pub(crate) fn file_text(self) -> &'a [u8] {
        &self.document.text
    }

    /// What stands between its key and its value.
    pub(crate) fn before_value(self) -> &'a [u8] {
        &self.document.text()[self.key_span().range().end..self.value_span().range().start]
    }

    /// The section that it lies directly in.
    #[inline]
    pub fn section(self) -> Section<'a> {
        Section { document: self.document, index: self.section }
    }

    /// Its place among the items of its file, which is never 0.
    #[inline]
    pub(crate) fn index(self) -> u32 {
        self.index
    }

    /// Whether the key is no key at all, but text that ran into one.
    #[inline]
    pub fn is_stray(self) -> bool {
        // The parser has noted every such field, and most files have none.
        !self.document.parsed.odd_fields.is_empty() && super::is_stray(self.key())
    }

    /// Where the key is.
    pub fn key_span(self) -> Span {
        self.document.locate(self.document.item(self.index).name)
    }

    /// Where the value is.
    pub fn value_span(self) -> Span {
        self.document.locate(self.document.item(self.index).value)
    }
}
