//! Finds the field that a key sets, from the field tables.
//!
//! Invariant: this is the only list of keys. Reading, lints and the gameplay hash all ask here.

use std::sync::OnceLock;

use tadb_schema::{Array, Field, Pairs, RawRef, Record, Type, fold};

use super::value::{put, put_number, read_number};
use crate::base::Suggester;

/// The most keys that one kind of section can have.
pub(super) const MAX_KEYS: usize = 192;

const PLACES: usize = 2048;
const VACANT: u8 = u8::MAX;

/// The keys that mean something in one kind of section. A key's number is its position among the
/// fields or, past those, among the inert keys.
pub(crate) struct KeyTable {
    fields: &'static [Field],
    keys: Vec<&'static str>,
    /// A hash table of key numbers, so sparse that most searches end at once.
    places: [u8; PLACES],
    /// The bytes of a record in which every key is absent, but for its texts.
    pub(super) defaults: Vec<u8>,
    /// The numbers of the text fields that have a default.
    pub(super) default_texts: Vec<usize>,
    /// Each field whose default is a multiple of another, with the number of that one.
    pub(super) default_keys: Vec<(usize, usize)>,
    /// The numbers of the fields that hold the unread keys, and every key as written.
    pub(super) kept_keys: Option<(usize, usize)>,
    /// The keys that the game reads only with, or only without, another.
    pub(super) conditions: Vec<Condition>,
    suggester: OnceLock<Suggester<'static>>,
}

pub(super) struct Condition {
    pub(super) key: usize,
    pub(super) other: usize,
    pub(super) needs_other: bool,
}

impl KeyTable {
    /// The table for the records of an array.
    #[inline]
    pub(crate) fn of(array: Array) -> &'static Self {
        static TABLES: [OnceLock<Box<KeyTable>>; Array::ALL.len()] = [const { OnceLock::new() }; _];
        let layout = array.layout();
        TABLES[array as usize]
            .get_or_init(|| Self::new(layout.fields, layout.inert_keys, layout.size).into())
    }

    pub(crate) fn for_record<T: Record>() -> Self {
        Self::new(T::LAYOUT.fields, T::LAYOUT.inert_keys, size_of::<T>())
    }

    pub(super) fn new(fields: &'static [Field], inert: &[&'static str], size: usize) -> Self {
        let mut keys: Vec<_> =
            fields.iter().map(|it| it.key).chain(inert.iter().copied()).collect();
        assert!(keys.len() <= MAX_KEYS);
        // In this order they can be stored without sorting.
        keys[fields.len()..].sort_unstable();

        let (mut places, mut defaults) = ([VACANT; _], vec![0; size]);
        for (n, key) in keys.iter().enumerate() {
            if fields.get(n).is_none_or(|field| field.reader.is_some()) {
                let free = probe(key.as_bytes()).find(|&place| places[place] == VACANT);
                places[free.expect("there are more places than keys")] = n as u8;
            }
        }
        let number = |key| keys.iter().position(|&it| it == key).expect("a condition names a key");
        let (mut default_texts, mut default_keys, mut conditions) =
            (Vec::new(), Vec::new(), Vec::new());
        for (key, field) in fields.iter().enumerate() {
            match field.ty {
                Type::Ref(_) => put(&mut defaults, field, RawRef::NONE),
                _ if !field.default_key.is_empty() => {
                    default_keys.push((key, number(field.default_key)))
                }
                _ if field.default.is_empty() => {}
                Type::Text => default_texts.push(key),
                _ => put_number(
                    &mut defaults,
                    field,
                    read_number(field, field.default.as_bytes()).number,
                ),
            }
            for (other, needs_other) in [(field.only_with, true), (field.only_without, false)] {
                if !other.is_empty() {
                    conditions.push(Condition { key, other: number(other), needs_other });
                }
            }
        }
        let list = |pairs| fields.iter().position(|field| field.pairs == pairs);
        let kept_keys = list(Pairs::Unread).zip(list(Pairs::Written));
        Self {
            fields,
            keys,
            places,
            defaults,
            default_texts,
            default_keys,
            kept_keys,
            conditions,
            suggester: OnceLock::new(),
        }
    }

    pub(crate) fn fields(&self) -> &'static [Field] {
        self.fields
    }

    /// Every key in lower case, by its number.
    pub(super) fn keys(&self) -> &[&'static str] {
        &self.keys
    }

    /// The number of `key`, in any case.
    #[inline(always)]
    pub(crate) fn find(&self, key: &[u8]) -> Option<usize> {
        for place in probe(key) {
            let number = usize::from(self.places[place]);
            if fold::eq(key, self.keys.get(number)?.as_bytes()) {
                return Some(number);
            }
        }
        None
    }

    /// The key that the game reads and that `key` is a likely misspelling of.
    pub(crate) fn nearest(&self, key: &str) -> Option<&'static str> {
        let read = self.fields.iter().filter(|field| field.reader.is_some());
        let suggester = self.suggester.get_or_init(|| Suggester::new(read.map(|field| field.key)));
        suggester.within(key, if key.len() < 9 { 1 } else { 2 })
    }
}

/// Every place, from the one that `key` would best be in.
#[inline(always)]
fn probe(key: &[u8]) -> impl Iterator<Item = usize> {
    let first = fold::hash(key) as usize % PLACES;
    (first..first + PLACES).map(|place| place % PLACES)
}

/// The number of one of `T`'s keys. In a constant, a misspelt key fails the build.
pub(crate) const fn number_of<T: Record>(key: &str) -> usize {
    let mut n = 0;
    while !T::LAYOUT.fields[n].key.eq_ignore_ascii_case(key) {
        n += 1;
    }
    n
}

/// One of `T`'s fields. In a constant, a misspelt key fails the build.
pub(crate) const fn field_of<T: Record>(key: &str) -> &'static Field {
    &T::LAYOUT.fields[number_of::<T>(key)]
}
