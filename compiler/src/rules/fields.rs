//! Reads a section into a record by its field table. No key is named here.

use std::marker::PhantomData;

use tadb_schema::records::{Pair, Token};
use tadb_schema::{Effect, Field, List, RawRef, Record, Stored, Table, Type};

use super::value::{Number, read_number};
use super::writer::RecordWriter;
use crate::check::diagnostics::Sink;
use crate::check::lints::{repeats, values};
use crate::rules::keys::{KeySet, KeyTable};
use crate::syntax::{KeyValue, Section};

/// The fields of one section, matched to the keys of a `T`.
pub(super) struct Given<'a, T> {
    section: Section<'a>,
    table: &'static KeyTable,
    /// By key number, the last field with that key.
    known: Vec<Option<KeyValue<'a>>>,
    /// The keys that are present or have a default. The rest need no look.
    notable: KeySet,
    /// Fields that are not to be read: those with unknown keys, and those set aside.
    pub(super) unread: Vec<KeyValue<'a>>,
    record: PhantomData<T>,
}

impl<'a, T> Given<'a, T> {
    /// Matches some fields of `section` to the keys of `table`.
    #[inline]
    pub(super) fn new(
        sink: &mut Sink<'_>,
        section: Section<'a>,
        entries: impl Iterator<Item = KeyValue<'a>>,
        table: &'static KeyTable,
    ) -> Self {
        let (mut notable, mut unread) = (table.with_defaults(), Vec::new());
        let mut known = vec![None; table.fields().len() + table.inert().len()];
        for entry in entries {
            let Some(key) = entry.key_window().and_then(|key| table.find_window(key)) else {
                unread.push(entry);
                continue;
            };
            notable.insert(key);
            if let Some(earlier) = known[key].replace(entry) {
                repeats::key(sink, section, earlier, entry, key >= table.fields().len());
            }
        }
        Self { section, table, known, notable, unread, record: PhantomData }
    }

    /// Reports the keys that the game does not know.
    pub(super) fn report_unknown(&self, sink: &mut Sink<'_>) {
        for &entry in &self.unread {
            values::unknown_key(sink, entry, self.table, |key| self.known[key].is_some());
        }
    }

    pub(super) fn get(&self, key: usize) -> Option<KeyValue<'a>> {
        self.known[key]
    }

    /// The field of a key that the game reads elsewhere or not at all.
    pub(super) fn named(&self, key: &str) -> Option<KeyValue<'a>> {
        self.known[self.table.find(key.as_bytes())?]
    }

    /// Takes a field out, to be neither read nor kept.
    pub(super) fn take(&mut self, key: usize) -> Option<KeyValue<'a>> {
        self.known[key].take()
    }

    /// Has a field kept as text instead of read.
    pub(super) fn set_aside(&mut self, key: usize) {
        self.unread.extend(self.known[key].take());
    }
}

impl<'a> RecordWriter<'a, '_> {
    /// Matches the fields of `section` to the keys of `T`.
    pub(super) fn given<T: Stored>(&mut self, section: Section<'a>) -> Given<'a, T> {
        Given::new(self.sink, section, section.entries(), KeyTable::of(T::ARRAY))
    }

    /// Reads every field that a key holds, or its default. The others stay zero.
    pub(super) fn read<T: Record>(&mut self, given: &Given<'a, T>) -> T {
        let mut record = T::default();
        let bytes = bytemuck::bytes_of_mut(&mut record);
        given.notable.for_each(|key| {
            if let Some(field) = T::LAYOUT.fields.get(key) {
                self.read_field(&mut bytes[field.offset..], field, given.known[key]);
            }
        });
        record
    }

    #[inline(always)]
    fn read_field(&mut self, place: &mut [u8], field: &Field, entry: Option<KeyValue<'a>>) {
        match (entry, field.ty) {
            (Some(entry), Type::Text) => {
                put(place, self.value(entry, field.width, is_display_text(field)))
            }
            (Some(entry), Type::Ref(table)) => put(place, self.reference(field, table, entry)),
            (Some(entry), Type::List(_)) => put(place, self.words(field, entry)),
            (Some(entry), _) => put_number(place, field, number(self.sink, field, entry)),
            (None, Type::Ref(_)) => put(place, RawRef::NONE),
            (None, Type::Text) => put(place, self.text(field.default.as_bytes())),
            (None, _) => {
                put_number(place, field, read_number(field, field.default.as_bytes()).number)
            }
        }
    }

    fn reference(&mut self, field: &Field, table: Table, entry: KeyValue<'a>) -> RawRef {
        let written = self.kept(entry, field.width, false);
        match self.names.and_then(|names| names.find(table, &written)) {
            Some(target) if *target.name == *entry.value() => {
                RawRef { id: target.id, name: self.whole_value(entry) }
            }
            Some(target) => RawRef { id: target.id, name: self.text(&target.name) },
            None => RawRef { name: self.text(&written), ..RawRef::NONE },
        }
    }

    fn words(&mut self, field: &Field, entry: KeyValue<'a>) -> List<Token> {
        let text = self.kept(entry, field.width, false).to_ascii_uppercase();
        let words = text.split(|byte| matches!(byte, b' ' | 0x09..=0x0D));
        let mut words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        words.sort_unstable();
        words.dedup();
        self.list(words, |writer, word| Token { name: writer.text(word), ..Token::default() })
    }

    /// Stores the fields that the game does not read, and reports the unknown ones.
    pub(super) fn extra<T>(&mut self, given: Given<'a, T>) -> List<Pair> {
        given.report_unknown(self.sink);
        let inert = &given.known[given.table.fields().len()..];
        if given.unread.is_empty() {
            // Inert keys are declared in order, and are not repeated here.
            return self.unread(inert.iter().flatten().copied());
        }
        let sorted =
            self.sorted(given.section, inert.iter().flatten().copied().chain(given.unread), true);
        self.unread_sorted(&sorted)
    }
}

/// Reads a number, and reports one that the game takes otherwise than it looks.
#[inline(always)]
pub(super) fn number(sink: &mut Sink<'_>, field: &Field, entry: KeyValue<'_>) -> Number {
    let reading = read_number(field, entry.value());
    if reading.wraps || !reading.rest.is_empty() || entry.value().is_empty() {
        values::misread(sink, field, entry, reading);
    }
    reading.number
}

fn is_display_text(field: &Field) -> bool {
    field.effect == Effect::Cosmetic && matches!(field.key, "name" | "description")
}

#[inline]
fn put<V: bytemuck::Pod>(place: &mut [u8], value: V) {
    place[..size_of::<V>()].copy_from_slice(bytemuck::bytes_of(&value));
}

#[inline(always)]
fn put_number(place: &mut [u8], field: &Field, number: Number) {
    match (number, field.ty) {
        (Number::Float(value), _) => put(place, value),
        (Number::Int(value), Type::Flag(bit)) => {
            place[usize::from(bit / 8)] |= (value as u8) << (bit % 8)
        }
        (Number::Int(value), Type::U8) => put(place, value as u8),
        (Number::Int(value), Type::I16 | Type::U16) => put(place, value as u16),
        (Number::Int(value), _) => put(place, value as u32),
    }
}

#[cfg(test)]
mod tests {
    use tadb_schema::Array;

    #[test]
    fn inert_keys_are_declared_in_order() {
        for array in Array::ALL {
            assert!(array.layout().inert_keys.is_sorted(), "{}", array.name());
        }
    }
}
