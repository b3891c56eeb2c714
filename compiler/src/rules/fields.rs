//! Reads a section into a record by its field table. No key of the game is named here.

use std::collections::{BTreeMap, BTreeSet};
use std::marker::PhantomData;

use tadb_schema::records::{Pair, Token};
use tadb_schema::{Field, List, RawRef, Record, Stored, Table, Text, Type};

use super::keys::{Condition, KeyTable, MAX_KEYS, number_of};
use super::names::Name;
use super::value::{Number, put, put_number, read_number};
use super::writer::RecordWriter;
use super::{Log, Outcome, Role, ValuePath, patched};
use crate::syntax::{KeyValue, Section};

/// The fields of one section, matched to the keys of a `T`.
pub(super) struct SectionKeys<'a, T> {
    pub(super) section: Section<'a>,
    table: &'static KeyTable,
    /// By key number, the index of the last field with that key, or 0.
    known: [u32; MAX_KEYS],
    /// A bit for each key that was found.
    present: [u64; MAX_KEYS / 64],
    /// The fields that are not to be read: those with unknown keys, and those set aside.
    pub(super) unread: Vec<KeyValue<'a>>,
    record: PhantomData<T>,
}

impl<'a, T> SectionKeys<'a, T> {
    /// Matches some fields of `section` to the keys of `table`.
    #[inline(always)]
    pub(super) fn new(
        log: &mut Log<'_>,
        section: Section<'a>,
        entries: impl Iterator<Item = KeyValue<'a>>,
        table: &'static KeyTable,
    ) -> Self {
        let (known, present, unread) = ([0; _], [0; _], Vec::new());
        let mut keys = Self { section, table, known, present, unread, record: PhantomData };
        for entry in entries {
            let Some(key) = table.find(entry.key()) else {
                keys.unread.push(entry);
                continue;
            };
            if let Some(earlier) = keys.get(key) {
                log.overwritten(earlier, entry, key >= table.fields().len());
            }
            keys.known[key] = entry.index();
            keys.present[key / 64] |= 1 << (key % 64);
        }
        keys
    }

    #[inline]
    pub(super) fn get(&self, key: usize) -> Option<KeyValue<'a>> {
        Some(self.known[key]).filter(|&index| index != 0).map(|index| self.section.entry_at(index))
    }

    /// The field of a key that has no number at compile time.
    pub(super) fn named(&self, key: &str) -> Option<KeyValue<'a>> {
        self.get(self.table.find(key.as_bytes())?)
    }

    /// Takes a field out, to be neither read nor kept.
    pub(super) fn take(&mut self, key: usize) -> Option<KeyValue<'a>> {
        self.get(key).inspect(|_| self.known[key] = 0)
    }

    /// Calls `visit` with each key that the section has, in the order of their numbers.
    #[inline(always)]
    fn for_each(&self, mut visit: impl FnMut(usize, KeyValue<'a>)) {
        for (base, mut bits) in (0..).step_by(64).zip(self.present) {
            while bits != 0 {
                let key = base + bits.trailing_zeros() as usize;
                if let Some(entry) = self.get(key) {
                    visit(key, entry);
                }
                bits &= bits - 1;
            }
        }
    }

    /// Notes the unknown keys of a section whose record does not keep them.
    pub(super) fn note_unknown(&self, log: &mut Log<'_>) {
        for &entry in self.unread.iter().filter(|entry| !entry.is_stray()) {
            log.note(entry, Outcome::UnknownKey(self.table));
        }
    }
}

impl Log<'_> {
    /// Reads a number, and notes one that the game takes otherwise than it looks.
    #[inline(always)]
    pub(super) fn number(&mut self, field: &'static Field, entry: KeyValue<'_>) -> Number {
        let text = entry.value();
        let reading = read_number(field, text);
        if reading.wraps || !reading.rest.is_empty() || text.is_empty() {
            self.note(entry, Outcome::Misread(field));
        }
        reading.number
    }
}

impl<'a> RecordWriter<'a> {
    /// Matches the fields of `section` to the keys of `T`, and sets aside those that the game does
    /// not read with, or without, some other key.
    #[inline(always)]
    pub(super) fn keys<T: Stored>(&mut self, section: Section<'a>) -> SectionKeys<'a, T> {
        let table = KeyTable::of(T::ARRAY);
        let mut keys = SectionKeys::new(&mut self.log, section, section.entries(), table);
        for &Condition { key, other, needs_other } in &table.conditions {
            let (Some(entry), other) = (keys.get(key), keys.get(other)) else { continue };
            let is_read = other.is_some() == needs_other;
            if let Some(other) = other {
                let unread = table.kept_keys.filter(|_| !is_read).map(|(unread, _)| unread);
                self.affects(other, ValuePath::default().then(unread.unwrap_or(key)));
            }
            if !is_read {
                if needs_other {
                    self.log.note(entry, Outcome::Unpaired(&table.fields()[key]));
                }
                keys.take(key);
                keys.unread.push(entry);
            }
        }
        keys
    }

    /// Reads every field that a key holds, or its default. The others stay zero.
    #[inline]
    pub(super) fn read<T: Record>(&mut self, keys: &SectionKeys<'a, T>) -> T {
        self.read_within(keys, ValuePath::default())
    }

    /// The same for a record that lies at `path` within another.
    pub(super) fn read_within<T: Record>(
        &mut self,
        keys: &SectionKeys<'a, T>,
        path: ValuePath,
    ) -> T {
        let mut record: T = bytemuck::pod_read_unaligned(&keys.table.defaults);
        let bytes = bytemuck::bytes_of_mut(&mut record);
        for &key in keys.table.default_texts.iter().filter(|&&key| keys.get(key).is_none()) {
            let field = &T::LAYOUT.fields[key];
            put(bytes, field, self.text(field.default.as_bytes()));
        }
        keys.for_each(|key, entry| {
            let Some(field) = T::LAYOUT.fields.get(key) else { return };
            self.took(entry, || path.then(key));
            match field.ty {
                Type::Text if entry.value().is_empty() => {
                    self.log.note(entry, Outcome::EmptyText(field))
                }
                Type::Text => put(bytes, field, self.value(entry, field)),
                Type::Ref(table) => put(bytes, field, self.reference(entry, field, table)),
                Type::List(_) => put(bytes, field, self.words(entry, field)),
                _ => put_number(bytes, field, self.log.number(field, entry)),
            }
        });
        for &(key, from) in keys.table.default_keys.iter().filter(|it| keys.get(it.0).is_none()) {
            // Such a number has 32 bits, and a float has the factor 1.
            let (field, from) = (&T::LAYOUT.fields[key], T::LAYOUT.fields[from].offset);
            match field.ty {
                Type::Text => bytes.copy_within(from..from + size_of::<Text>(), field.offset),
                _ => {
                    let value: i32 = bytemuck::pod_read_unaligned(&bytes[from..from + 4]);
                    put(bytes, field, value.wrapping_mul(field.default_times));
                }
            }
        }
        record
    }

    fn reference(&mut self, entry: KeyValue<'a>, field: &Field, table: Table) -> RawRef {
        let written = self.kept(entry, field);
        match self.resolve(entry, table, &written, Role::Value) {
            Some(target) => RawRef { id: target.id, name: self.text(&target.name) },
            None => RawRef { name: self.text(&written), ..RawRef::NONE },
        }
    }

    fn words(&mut self, entry: KeyValue<'a>, field: &Field) -> List<Token> {
        let text = self.kept(entry, field).to_ascii_uppercase();
        let words = text.split(|byte| matches!(byte, b' ' | 0x09..=0x0D));
        let mut words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        words.sort_unstable();
        words.dedup();
        self.list(words, |writer, word| Token { name: writer.text(word), ..Token::default() })
    }

    /// Gives `record` the keys that the game does not read and, if the settings ask, all as written.
    #[inline(always)]
    pub(super) fn finish<T: Record>(&mut self, mut record: T, keys: &mut SectionKeys<'a, T>) -> T {
        if let Some((unread, written)) = keys.table.kept_keys {
            let (bytes, path) = (bytemuck::bytes_of_mut(&mut record), ValuePath::default());
            put(bytes, &T::LAYOUT.fields[unread], self.extra(keys, path.then(unread)));
            if self.game.settings().keep_written {
                put(
                    bytes,
                    &T::LAYOUT.fields[written],
                    self.written(keys.section, path.then(written)),
                );
            }
        }
        record
    }

    /// Every key of `section`, and as `inner.key` those of the sections directly within it.
    pub(super) fn written(&mut self, section: Section<'a>, path: ValuePath) -> List<Pair> {
        let (mut by_key, mut inner_names) = (BTreeMap::new(), BTreeSet::new());
        let inner =
            section.sections().filter(|inner| inner_names.insert(Name::whole(inner.name())));
        let prefixed = inner
            .map(|inner| ([&inner.name()[..inner.name().len().min(64)], b"."].concat(), inner));
        for (prefix, section) in std::iter::once((Vec::new(), section)).chain(prefixed) {
            let entries = section.entries().filter(|entry| !entry.is_stray());
            by_key.extend(entries.map(|it| (Name::owned([&prefix, it.key()].concat()), it)));
        }
        self.list(by_key, |writer, (key, entry)| {
            writer.affects(entry, path);
            Pair { key: writer.lower(&key), value: writer.text(entry.value()), ..Pair::default() }
        })
    }

    #[inline(always)]
    fn extra<T>(&mut self, keys: &mut SectionKeys<'a, T>, path: ValuePath) -> List<Pair> {
        let table = keys.table;
        let inert = (table.fields().len()..table.keys().len()).filter_map(|key| keys.get(key));
        if keys.unread.is_empty() {
            return self.unread(path, inert);
        }
        let inert: Vec<_> = inert.collect();
        let sorted = self.sorted(inert.into_iter().chain(std::mem::take(&mut keys.unread)), true);
        for &entry in sorted.iter().filter(|entry| table.find(entry.key()).is_none()) {
            match patched::key(self.game.settings(), self.record.table, entry.key()) {
                None => self.log.note(entry, Outcome::UnknownKey(table)),
                Some((_, patched::Meaning::Weapon)) => {
                    self.resolve(entry, Table::Weapon, entry.value(), Role::Value);
                }
                Some(_) => {}
            }
        }
        self.unread(path, sorted)
    }

    /// Stores fields that the game does not read as the list at `path`, with runs of whitespace
    /// collapsed.
    pub(super) fn unread(
        &mut self,
        path: ValuePath,
        entries: impl IntoIterator<Item = KeyValue<'a>>,
    ) -> List<Pair> {
        self.pairs(path, entries, Self::collapsed)
    }

    /// Stores each key in lower case, with what `value` makes of it, as the list at `path`.
    pub(super) fn pairs(
        &mut self,
        path: ValuePath,
        entries: impl IntoIterator<Item = KeyValue<'a>>,
        mut value: impl FnMut(&mut Self, KeyValue<'a>) -> Text,
    ) -> List<Pair> {
        self.list(entries.into_iter().enumerate(), |writer, (at, entry)| {
            writer.took(entry, || path.then(at).then(const { number_of::<Pair>("value") }));
            Pair { key: writer.key(entry), value: value(writer, entry), ..Pair::default() }
        })
    }
}
