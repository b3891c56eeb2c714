//! A record together with the pack that its texts, lists and references point into.

use std::fmt;
use std::ops::Deref;

use tadb_schema::records::Pair;
use tadb_schema::{Id, Named, Record, Stored, fold};

use crate::{Hashes, Key, List, Pack, Ref, Row, Text};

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

    /// The string of a text field: `weapon.text(weapon.model)`.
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

    /// The record as a row of fields, to look at by key.
    pub fn row(self) -> Row<'a> {
        Row::new(self.pack.slices(), self.record)
    }
}

impl<T: Named> View<'_, T> {
    /// The record's own hashes. They change only when it does, whatever happens to other records.
    pub fn hashes(self) -> Hashes {
        let position = self.pack.records::<T>().element_offset(self.record);
        let hashes = position.and_then(|position| self.pack.record_hashes(T::TABLE).get(position));
        hashes.copied().unwrap_or_default()
    }
}

impl<T> Deref for View<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.record
    }
}

impl<T: fmt::Debug> fmt::Debug for View<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.record.fmt(f)
    }
}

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
        fold::eq(name.as_ref(), text.0.of(self.pool()))
    }
}
