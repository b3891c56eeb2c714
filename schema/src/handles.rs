//! The small values that stand in a flat record for something else: ranges, ids and bits.
//!
//! Invariant: each is valid for any bits, and a range is checked whenever it is followed.

use core::fmt;
use core::marker::PhantomData;

use bytemuck::{Pod, Zeroable};

use crate::records::{Feature, MovementClass, Side, SoundCategory, Unit, Weapon};
use crate::{Field, FieldType, Keys, Named, Reader, Stored, Type, fold};

/// A range of a shared array. An empty one starts at 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Span {
    /// The index of the first item.
    pub start: u32,
    /// The number of items.
    pub len: u32,
}

impl Span {
    /// The span of the items from `start` up to `end`, which the size limit of a pack keeps in 32 bits.
    #[inline]
    pub const fn between(start: usize, end: usize) -> Self {
        Self { start: if start == end { 0 } else { start as u32 }, len: (end - start) as u32 }
    }

    /// The bytes of those items, where each has `size`.
    #[inline]
    pub const fn scaled(self, size: usize) -> Self {
        let size = size as u32;
        Self { start: self.start.saturating_mul(size), len: self.len.saturating_mul(size) }
    }

    /// Those items, or none if the span lies outside `items`.
    #[inline]
    pub fn of<T>(self, items: &[T]) -> &[T] {
        let rest = items.get(self.start as usize..);
        rest.and_then(|rest| rest.get(..self.len as usize)).unwrap_or_default()
    }
}

/// UTF-8 text: where it starts in the pack's string pool. Its length lies before it and a NUL after
/// it. The empty text is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Text(u32);

impl Text {
    /// A length byte of this value says that the length is the `u32` before it.
    pub const LONG: u8 = u8::MAX;

    /// Adds `text` to a pool, which the size limit of a pack keeps within 32 bits.
    #[inline]
    pub fn append(pool: &mut Vec<u8>, text: &[u8]) -> Self {
        if text.is_empty() {
            return Self(0);
        }
        if text.len() >= Self::LONG.into() {
            pool.extend_from_slice(&(text.len() as u32).to_le_bytes());
        }
        pool.push(text.len().min(Self::LONG.into()) as u8);
        let start = pool.len() as u32;
        pool.extend_from_slice(text);
        pool.push(0);
        Self(start)
    }

    /// Whether it is the empty text.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Where it starts in the pool.
    #[inline]
    pub fn start(self) -> usize {
        self.0 as usize
    }

    /// Its bytes, or none if `pool` does not hold them.
    #[inline]
    pub fn bytes(self, pool: &[u8]) -> &[u8] {
        let Some((before, rest)) = pool.split_at_checked(self.start()) else { return &[] };
        let len = match before.split_last() {
            Some((&Self::LONG, before)) => {
                before.last_chunk().map_or(0, |&n| u32::from_le_bytes(n))
            }
            Some((&len, _)) => len.into(),
            None => 0,
        };
        rest.get(..len as usize).unwrap_or_default()
    }

    /// Whether it is `name`, but for ASCII case.
    #[inline(always)]
    pub fn is(self, name: &[u8], pool: &[u8]) -> bool {
        // Going by the length of `name`, the bytes are fetched without waiting for their own.
        match pool.get(self.start().wrapping_sub(1)..self.start() + name.len()) {
            Some([len, stored @ ..]) if name.len() < Self::LONG.into() => {
                usize::from(*len) == name.len() && fold::eq(name, stored)
            }
            _ => self.is_unusual(name, pool),
        }
    }

    #[cold]
    fn is_unusual(self, name: &[u8], pool: &[u8]) -> bool {
        fold::eq(name, self.bytes(pool))
    }

    /// The text, or `""` if `pool` does not hold it.
    #[inline]
    pub fn of(self, pool: &[u8]) -> &str {
        str::from_utf8(self.bytes(pool)).unwrap_or_default()
    }
}

impl FieldType for Text {
    const FIELD: Field = Field::new(Type::Text, Some(Reader::Text), usize::MAX);
}

/// Consecutive items of the pack's array of `T`.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(transparent)]
pub struct List<T>(pub Span, PhantomData<T>);

impl<T> List<T> {
    /// Whether it has no items.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.len == 0
    }
}

impl<T> From<Span> for List<T> {
    fn from(span: Span) -> Self {
        Self(span, PhantomData)
    }
}

impl<T: Stored> FieldType for List<T> {
    const FIELD: Field = Field::new(Type::List(T::ARRAY), None, 0);
}

/// A [`Ref`] into any table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct RawRef {
    /// The id of the record, or that of [`RawRef::NONE`].
    pub id: u32,
    /// The record's own name or, where no record was found, the name as written.
    pub name: Text,
}

impl RawRef {
    /// No reference at all.
    pub const NONE: Self = Self { id: u32::MAX, name: Text(0) };

    /// The id, if a record was found.
    #[inline]
    pub fn id(self) -> Option<u32> {
        (self.id != Self::NONE.id).then_some(self.id)
    }
}

/// A reference by name to another record, resolved when the pack was built.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(transparent)]
pub struct Ref<I>(pub RawRef, PhantomData<I>);

impl<I: Id> Ref<I> {
    /// The id, unless the reference is empty or names nothing.
    #[inline]
    pub fn id(self) -> Option<I> {
        self.0.id().map(I::from)
    }
}

impl<I: Id> FieldType for Ref<I> {
    const FIELD: Field = Field { ty: Type::Ref(I::Record::TABLE), ..Text::FIELD };
}

/// The number of a record within its table.
pub trait Id: Pod + From<u32> + Into<u32> {
    /// The record that it numbers.
    type Record: Named;
}

macro_rules! ids {
    ($($(#[$doc:meta])* $id:ident of $record:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
        #[repr(transparent)]
        pub struct $id(pub u32);

        impl Id for $id {
            type Record = $record;
        }

        impl FieldType for $id {
            const FIELD: Field = u32::FIELD.derived().code();
        }

        impl From<u32> for $id {
            #[inline]
            fn from(id: u32) -> Self {
                Self(id)
            }
        }

        impl From<$id> for u32 {
            #[inline]
            fn from(id: $id) -> Self {
                id.0
            }
        }

        impl fmt::Display for $id {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}

ids! {
    /// A weapon's slot: its `ID` key.
    WeaponId of Weapon,
    /// A movement class's slot: the number in `[CLASSn]`.
    ClassId of MovementClass,
    /// A unit's place among all units by folded name, from 1. Id 0 means no unit.
    UnitId of Unit,
    /// A side's slot: the number in `[SIDEn]`.
    SideId of Side,
    /// A sound category's place in `sound.tdf`, from 0.
    SoundCategoryId of SoundCategory,
    /// A feature's place among all features by folded name, from 0.
    FeatureId of Feature,
}

/// A record's yes-or-no keys: one bit for each variant of `F`, in a `W`.
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub struct Flags<F, W = Wide>(W, PhantomData<F>);

/// A `u64` that is eight-aligned even on the 32-bit platforms where a bare one is not.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(8))]
pub struct Wide(u64);

impl<F: Keys, W: Pod> Flags<F, W> {
    /// Whether `flag` is set.
    #[inline]
    pub fn has(self, flag: F) -> bool {
        bytemuck::bytes_of(&self.0)[usize::from(flag.number() / 8)] >> (flag.number() % 8) & 1 == 1
    }

    /// Sets `flag` if `on`, and otherwise leaves it as it is.
    #[inline]
    pub fn raise_if(&mut self, flag: F, on: bool) {
        let byte = &mut bytemuck::bytes_of_mut(&mut self.0)[usize::from(flag.number() / 8)];
        *byte |= u8::from(on) << (flag.number() % 8);
    }
}

impl<F: Keys, W: Pod> FieldType for Flags<F, W> {
    const FIELD: Field = {
        let last = F::FIELDS[F::FIELDS.len() - 1].ty;
        assert!(matches!(last, Type::Flag(bit) if (bit as usize) < 8 * size_of::<W>()));
        Field::new(Type::Flags(F::FIELDS), None, 8 * size_of::<W>())
    };
}

/// A `bool` that is valid for any bits: the lowest decides.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
// Two bytes wide, so that a `MenuButton` starts as a `BuildEntry` does.
#[repr(transparent)]
pub struct Bool(u16);

impl Bool {
    /// The value.
    #[inline]
    pub fn get(self) -> bool {
        self.0 & 1 == 1
    }
}

impl From<bool> for Bool {
    fn from(on: bool) -> Self {
        Self(on.into())
    }
}

impl FieldType for Bool {
    const FIELD: Field = Field::flag("", 0, "").derived();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_of_any_length_is_its_own_name_in_any_case_and_no_other() {
        let mut pool = vec![0];
        let texts = Vec::from_iter((0..300).map(|len| Text::append(&mut pool, &vec![b'a'; len])));
        for (len, text) in texts.into_iter().enumerate() {
            let found = (0..300).filter(|&other| text.is(&vec![b'A'; other], &pool));
            assert_eq!(Vec::from_iter(found), [len]);
            assert_eq!(text.is(&vec![b'b'; len], &pool), len == 0);
        }
    }
}
