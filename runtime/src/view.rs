//! A record together with the pack that its texts, lists and references point into.

use std::ops::Deref;
use std::{fmt, ptr};

use tadb_schema::records::Pair;
use tadb_schema::{Id, Named, Pairs, Record, Stored};

use crate::{Hashes, Key, List, Pack, Ref, Row, Text, Value};

/// A record of a pack. It dereferences to the record, and is as cheap to copy as two references.
#[derive(Clone, Copy)]
pub struct View<'a, T> {
    pack: &'a Pack<'a>,
    record: &'a T,
}

impl<'a, T: Record> View<'a, T> {
    /// Views a `record` that came from `pack`. One from elsewhere gives wrong texts, not a crash.
    #[inline]
    pub fn new(pack: &'a Pack<'a>, record: &'a T) -> Self {
        Self { pack, record }
    }

    /// The pack that the record is in.
    #[inline]
    pub fn pack(self) -> &'a Pack<'a> {
        self.pack
    }

    /// The record where it lies in the pack.
    #[inline]
    pub fn record(self) -> &'a T {
        self.record
    }

    /// The string of a text field: `weapon.text(weapon.model)`, which is `weapon.model()`.
    #[inline]
    pub fn text(self, text: Text) -> &'a str {
        self.pack.text(text)
    }

    /// The items of a list field: `weapon.list(weapon.damage)`.
    #[inline]
    pub fn list<U: Stored>(self, list: List<U>) -> impl Views<'a, U> + use<'a, T, U> {
        self.pack.views(self.pack.list(list))
    }

    /// The record that a reference field found: `feature.follow(feature.featuredead)`.
    #[inline]
    pub fn follow<I: Id + Key<I::Record>>(self, reference: Ref<I>) -> Option<View<'a, I::Record>> {
        reference.id()?.find(self.pack)
    }

    /// The value of `key`, in any case, in a list of pairs: `unit.value(unit.extra, "TEDClass")`.
    pub fn value(self, pairs: List<Pair>, key: &str) -> Option<&'a str> {
        let pair = self.pack.list(pairs).iter().find(|pair| self.pack.is(pair.key, key))?;
        Some(self.text(pair.value))
    }

    /// The value of a key, in any case: its field, or else its text in `extra`.
    ///
    /// ```
    /// # use tadb_runtime::Value;
    /// # let pack = tadb_runtime::Pack::read(concat!(env!("CARGO_MANIFEST_DIR"), "/testdata/current.tadb")).unwrap();
    /// let tank = pack.unit("tank").unwrap();
    /// assert_eq!(tank.get("MaxDamage"), Some(Value::Int(900)));
    /// assert_eq!(tank.get("TEDClass"), Some(Value::Text("TANK")));
    /// ```
    pub fn get(self, key: &str) -> Option<Value<'a>> {
        self.row().get(key)
    }

    /// The text of a key, in any case, as its author wrote it. There is none for an absent key, and
    /// none at all unless the pack was built with `keep_written`.
    pub fn written(self, key: &str) -> Option<&'a str> {
        self.row().pair(Pairs::Written, key)
    }

    /// The record as a row of fields, to look at by key.
    pub fn row(self) -> Row<'a> {
        Row::new(self.pack.slices(), self.record)
    }
}

impl<T: Named> View<'_, T> {
    /// The record's own hashes. They change only when it does, whatever happens to other records.
    pub fn hashes(self) -> Hashes {
        let position = self.pack.records::<T>().element_offset(self.record);
        let stored = self.pack.slices().table(T::TABLE);
        position.and_then(|position| stored.record_hashes(position)).unwrap_or_default()
    }
}

impl<T> Deref for View<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.record
    }
}

impl<T: Record> fmt::Debug for View<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.row().fmt(f)
    }
}

/// Views are equal if all their values are, ids included. They may be of different packs.
impl<T: Record> PartialEq for View<'_, T> {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self.record, other.record) && ptr::eq(self.pack, other.pack)
            || self.row() == other.row()
    }
}

impl<T: Record> Eq for View<'_, T> {}

/// An iterator over the records of a table or a list.
pub trait Views<'a, T: 'a>:
    ExactSizeIterator<Item = View<'a, T>> + DoubleEndedIterator + Clone
{
}

impl<'a, T: 'a, I> Views<'a, T> for I where
    I: ExactSizeIterator<Item = View<'a, T>> + DoubleEndedIterator + Clone
{
}

impl Pack<'_> {
    #[inline]
    pub(crate) fn views<'a, T: Record>(
        &'a self,
        records: &'a [T],
    ) -> impl Views<'a, T> + use<'a, T> {
        let pack: &'a Pack<'a> = self;
        records.iter().map(move |record| View::new(pack, record))
    }

    /// Whether `text` is `name` but for ASCII case.
    #[inline(always)]
    pub(crate) fn is(&self, text: Text, name: impl AsRef<[u8]>) -> bool {
        text.is(name.as_ref(), self.pool())
    }
}
