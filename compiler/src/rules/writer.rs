//! Writes records, with their texts and lists, into a batch.

use std::borrow::Cow;

use tadb_schema::{Arrays, Field, List, Stored, Table, Text};

use super::names::{Definition, Name, NameTables};
use super::value::{cut, is_cut, is_plain};
use super::{Detail, Log, Outcome, RecordId, Role, Source, ValuePath};
use crate::base::ShortText;
use crate::input::game::Game;
use crate::syntax::{KeyValue, NodeId, Section, is_space};

/// Fills one batch on one thread.
pub(super) struct RecordWriter<'a> {
    pub(super) game: &'a Game,
    pub(super) log: Log<'a>,
    /// The record that is being written.
    pub(super) record: RecordId,
    /// Absent for a table that refers to no other.
    names: Option<NameTables<'a>>,
    pub(super) arrays: Arrays,
}

impl<'a> RecordWriter<'a> {
    pub(super) fn new(
        game: &'a Game,
        log: Log<'a>,
        record: RecordId,
        names: Option<NameTables<'a>>,
    ) -> Self {
        // Most batches have less text than this, so their pool need not grow.
        let arrays = Arrays { pool: Vec::with_capacity(32 << 10), ..Arrays::default() };
        Self { game, log, record, names, arrays }
    }

    /// Notes that `key` gives the value at `path`.
    #[inline(always)]
    pub(super) fn took(&mut self, key: impl Into<NodeId>, path: impl FnOnce() -> ValuePath) {
        if self.log.is_tracing() {
            self.trace(key.into(), path(), true);
        }
    }

    /// Notes that `key` helps to decide the value at `path`.
    #[inline(always)]
    pub(super) fn affects(&mut self, key: impl Into<NodeId>, path: ValuePath) {
        if self.log.is_tracing() {
            self.trace(key.into(), path, false);
        }
    }

    #[cold]
    fn trace(&mut self, key: NodeId, path: ValuePath, is_own: bool) {
        if self.log.detail.wants(self.record, key) {
            self.log.sources.push(Source { key, record: self.record, path, is_own });
        }
    }

    /// Notes something commonplace about the record of `section`.
    #[inline]
    pub(super) fn note_if_traced(&mut self, section: Section<'_>, outcome: Outcome) {
        let detail = self.log.detail;
        if matches!(detail, Detail::Record(_)) && detail.wants(self.record, section.into()) {
            self.log.note(section, outcome);
        }
    }

    /// Sets `field`, which has been read from `section` into `value`, by a rule of the game.
    #[inline]
    pub(super) fn adjust<V: PartialEq>(
        &mut self,
        section: Section<'_>,
        field: &'static Field,
        value: &mut V,
        new: V,
    ) {
        if *value != new {
            *value = new;
            self.note_if_traced(section, Outcome::Adjusted(field));
        }
    }

    /// The record of `table` that `name`, which stands at `entry`, finds. An empty name is none.
    pub(super) fn resolve(
        &mut self,
        entry: KeyValue<'_>,
        table: Table,
        name: &[u8],
        role: Role,
    ) -> Option<&'a Definition<'a>> {
        let found = self.names?.find(table, name);
        if found.is_none() && !name.is_empty() {
            self.log.note(entry, Outcome::Unresolved { table, user: Some(self.record), role });
        }
        found
    }

    /// Stores the game's bytes, without their carriage returns.
    #[inline]
    pub(super) fn text(&mut self, bytes: &[u8]) -> Text {
        if is_plain(bytes) {
            Text::append(&mut self.arrays.pool, bytes)
        } else {
            self.decoded(bytes)
        }
    }

    #[inline(never)]
    fn decoded(&mut self, bytes: &[u8]) -> Text {
        self.arrays.push_text(&self.game.decode(&cut(bytes, usize::MAX)))
    }

    /// Stores a name in lower case.
    pub(super) fn lower(&mut self, bytes: &[u8]) -> Text {
        // In some encodings, folding the bytes is not the same as folding their text.
        let text = self.text(bytes);
        if !text.is_empty() {
            self.arrays.pool[text.start()..].make_ascii_lowercase();
        }
        text
    }

    /// Stores a name whose case would otherwise depend on where it was first met.
    pub(super) fn upper(&mut self, bytes: &[u8]) -> Text {
        self.text(&bytes.to_ascii_uppercase())
    }

    /// What the game keeps of the value of `entry`, as `field`.
    #[inline]
    pub(super) fn kept(&mut self, entry: KeyValue<'a>, field: &Field) -> Cow<'a, [u8]> {
        if is_cut(entry.value(), field.width) {
            let (width, is_display_text) = (field.width as u32, field.display_text);
            self.log.note(entry, Outcome::Cut { width, is_display_text });
        }
        cut(entry.value(), field.width)
    }

    /// Stores that.
    #[inline]
    pub(super) fn value(&mut self, entry: KeyValue<'a>, field: &Field) -> Text {
        match plain(entry, entry.value()).filter(|_| entry.value().len() <= field.width) {
            Some(short) => short.append_to(&mut self.arrays.pool),
            None => self.any_value(entry, field),
        }
    }

    #[inline(never)]
    fn any_value(&mut self, entry: KeyValue<'a>, field: &Field) -> Text {
        let kept = self.kept(entry, field);
        self.text(&kept)
    }

    /// Stores the key of `entry` in lower case.
    #[inline]
    pub(super) fn key(&mut self, entry: KeyValue<'a>) -> Text {
        match plain(entry, entry.key()) {
            Some(short) => short.lower().0.append_to(&mut self.arrays.pool),
            None => self.lower(entry.key()),
        }
    }

    /// Stores the value of `entry`, with runs of whitespace collapsed.
    #[inline]
    pub(super) fn collapsed(&mut self, entry: KeyValue<'a>) -> Text {
        let value = entry.value();
        match plain(entry, value) {
            Some(short) if !short.has_two_spaces() => short.append_to(&mut self.arrays.pool),
            _ if is_plain(value) && !value.windows(2).any(|pair| pair == b"  ") => self.text(value),
            _ => {
                let words = value.split(|&byte| is_space(byte)).filter(|it| !it.is_empty());
                self.text(&words.collect::<Vec<_>>().join(&b' '))
            }
        }
    }

    /// Stores one record for each item. `make` must not store other records of that kind.
    #[inline]
    pub(super) fn list<I, T: Stored>(
        &mut self,
        items: impl IntoIterator<Item = I>,
        mut make: impl FnMut(&mut Self, I) -> T,
    ) -> List<T> {
        let start = T::rows_mut(&mut self.arrays).len();
        for item in items {
            let record = make(self, item);
            T::rows_mut(&mut self.arrays).push(record);
        }
        self.arrays.list_from(start)
    }

    /// Stores records that are ready.
    pub(super) fn copy<T: Stored>(&mut self, records: &[T]) -> List<T> {
        let rows = T::rows_mut(&mut self.arrays);
        let start = rows.len();
        rows.extend_from_slice(records);
        self.arrays.list_from(start)
    }

    /// The `entries` that are not stray text: sorted by key, and the last of each.
    pub(super) fn sorted(
        &mut self,
        entries: impl IntoIterator<Item = KeyValue<'a>>,
        repeats_are_harmless: bool,
    ) -> Vec<KeyValue<'a>> {
        let keys = entries.into_iter().filter(|entry| !entry.is_stray());
        let mut sorted = keys.map(|entry| (Name::key(entry.key()), entry)).collect();
        self.log.last_of_each(&mut sorted, repeats_are_harmless);
        sorted.into_iter().map(|(_, entry)| entry).collect()
    }
}

/// A `part` of `entry`, if it is short and is stored as it is written.
#[inline(always)]
fn plain(entry: KeyValue<'_>, part: &[u8]) -> Option<ShortText> {
    ShortText::within(part, entry.file_text()).filter(|short| short.is_plain())
}
