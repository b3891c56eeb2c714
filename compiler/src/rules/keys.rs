//! Finds the field that a key sets, from the field tables.
//!
//! Invariant: this is the only list of keys. Reading, lints and the gameplay hash all ask here.

use std::sync::OnceLock;

use tadb_schema::{Array, Field, Layout, Record, Type};

use crate::base::Suggester;
use crate::syntax::Window;

const PLACE_BITS: u32 = 11;
const VACANT: u8 = u8::MAX;

/// The keys that mean something in one kind of section.
pub(crate) struct KeyTable {
    fields: &'static [Field],
    /// Each key, by its number: a position in `fields` or, past those, in `inert`.
    keys: Vec<Window>,
    /// For each place, the number of a key or `VACANT`. So few are taken that most searches end
    /// at once.
    places: [u8; 1 << PLACE_BITS],
    inert: &'static [&'static str],
    /// The fields that are not zero when their key is absent.
    with_defaults: KeySet,
    suggester: OnceLock<Suggester<'static>>,
}

impl KeyTable {
    /// The table for the records of an array.
    #[inline]
    pub(crate) fn of(array: Array) -> &'static Self {
        static TABLES: [OnceLock<KeyTable>; Array::ALL.len()] = [const { OnceLock::new() }; _];
        TABLES[array as usize].get_or_init(|| Self::from_layout(array.layout()))
    }

    pub(crate) fn for_record<T: Record>() -> Self {
        Self::from_layout(T::LAYOUT)
    }

    fn from_layout(layout: &Layout) -> Self {
        Self::new(layout.fields, layout.inert_keys)
    }

    pub(crate) fn new(fields: &'static [Field], inert: &'static [&'static str]) -> Self {
        let names = fields.iter().map(|field| field.key).chain(inert.iter().copied());
        let keys: Vec<_> =
            names.map(|key| Window::of(key.as_bytes()).expect("keys are short")).collect();
        let mut places = [VACANT; _];
        for (n, key) in keys
            .iter()
            .enumerate()
            .filter(|&(n, _)| fields.get(n).is_none_or(|it| it.reader.is_some()))
        {
            let free = probe(*key).find(|&place| places[place] == VACANT);
            places[free.expect("there are more places than keys")] =
                u8::try_from(n).expect("keys are few");
        }
        let mut with_defaults = KeySet::default();
        for (n, field) in fields.iter().enumerate() {
            if !field.default.is_empty() || matches!(field.ty, Type::Ref(_)) {
                with_defaults.insert(n);
            }
        }
        Self { fields, keys, places, inert, with_defaults, suggester: OnceLock::new() }
    }

    /// The fields, whose positions are the lowest key numbers.
    pub(crate) fn fields(&self) -> &'static [Field] {
        self.fields
    }

    /// The keys that are known and not read. Their numbers follow those of the fields.
    pub(crate) fn inert(&self) -> &'static [&'static str] {
        self.inert
    }

    pub(crate) fn with_defaults(&self) -> KeySet {
        self.with_defaults
    }

    /// The number of `key`, in any case.
    pub(crate) fn find(&self, key: &[u8]) -> Option<usize> {
        self.find_window(Window::of(key)?)
    }

    /// The same for a key that is already in a window.
    #[inline(always)]
    pub(crate) fn find_window(&self, key: Window) -> Option<usize> {
        let key = key.folded();
        for place in probe(key) {
            let number = usize::from(self.places[place]);
            if *self.keys.get(number)? == key {
                return Some(number);
            }
        }
        None
    }

    /// The key that the game reads and that `key` is a likely slip for, with its number.
    pub(crate) fn slip_for(&self, key: &str) -> Option<(&'static str, usize)> {
        let read = self.fields.iter().filter(|field| field.reader.is_some());
        let suggester = self.suggester.get_or_init(|| Suggester::new(read.map(|field| field.key)));
        let meant = suggester.within(key, if key.len() < 9 { 1 } else { 2 })?;
        Some((meant, self.find(meant.as_bytes())?))
    }
}

/// Every place, from the one that `key` would best be in.
#[inline(always)]
fn probe(key: Window) -> impl Iterator<Item = usize> {
    let first = key.place(PLACE_BITS);
    (first..first + (1 << PLACE_BITS)).map(|place| place % (1 << PLACE_BITS))
}

/// Some key numbers.
#[derive(Clone, Copy, Default)]
pub(crate) struct KeySet([u64; 4]);

impl KeySet {
    #[inline]
    pub(crate) fn insert(&mut self, n: usize) {
        self.0[n / 64] |= 1 << (n % 64);
    }

    /// Calls `visit` with each number, in order.
    #[inline]
    pub(crate) fn for_each(self, mut visit: impl FnMut(usize)) {
        for (base, mut bits) in (0..).step_by(64).zip(self.0) {
            while bits != 0 {
                visit(base + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
        }
    }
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
