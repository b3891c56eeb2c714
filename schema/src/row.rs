//! Reads any record through its field table, for code that treats all fields alike.

use core::fmt;

use bytemuck::Pod;

use crate::records::Pair;
use crate::{
    Array, Effect, Field, Layout, Pairs, RawRef, Record, Shape, Span, Store, Table, Text, Type,
    fold,
};

/// A record of any kind.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    store: &'a dyn Store,
    layout: &'static Layout,
    bytes: &'a [u8],
}

/// The value of one field.
#[derive(Clone)]
pub enum Value<'a> {
    /// An integer of any width.
    Int(i64),
    /// A float.
    Float(f32),
    /// A flag.
    Flag(bool),
    /// Text.
    Text(&'a str),
    /// A reference to another record.
    Ref {
        /// The table that it points into.
        table: Table,
        /// The record's id, unless the name is empty or finds nothing.
        id: Option<u32>,
        /// The record's name, or the name that found nothing.
        name: &'a str,
    },
    /// A record within this one.
    Record(Row<'a>),
    /// A list of records.
    List(Rows<'a>),
}

impl<'a> Row<'a> {
    /// Views `record`, whose texts and lists are in `store`.
    pub fn new<T: Record>(store: &'a dyn Store, record: &'a T) -> Self {
        Self { store, layout: T::LAYOUT, bytes: bytemuck::bytes_of(record) }
    }

    /// The record's field table.
    #[inline]
    pub fn layout(self) -> &'static Layout {
        self.layout
    }

    /// Each field with its value, in the order declared.
    pub fn fields(self) -> impl Iterator<Item = (&'static Field, Value<'a>)> {
        self.layout.fields.iter().map(move |field| (field, self.value(field)))
    }

    /// The value of the field with this key, in any case.
    pub fn field(self, key: &str) -> Option<Value<'a>> {
        self.layout.field(key).map(|field| self.value(field))
    }

    /// The value of a key, in any case: its field, or else its text in `extra`.
    pub fn get(self, key: &str) -> Option<Value<'a>> {
        self.field(key).or_else(|| self.pair(Pairs::Unread, key).map(Value::Text))
    }

    /// The text of a key, in any case, in `extra` or in `written`.
    pub fn pair(self, kind: Pairs, key: &str) -> Option<&'a str> {
        let pairs = self.list_at(self.layout.pairs(kind)?.offset, Array::Pair).as_records::<Pair>();
        let pair = pairs.iter().find(|it| fold::eq(key.as_bytes(), it.key.bytes(self.pool())))?;
        Some(self.text(pair.value))
    }

    /// Whether one of this record's fields affects play, if the record does.
    pub fn affects_play(self, field: &Field) -> bool {
        let is_set =
            |key: &&str| matches!(self.field(key), Some(Value::Text(it)) if !it.is_empty());
        field.effect == Effect::Play || field.plays_with.iter().any(is_set)
    }

    /// The value of one of this record's fields.
    #[inline]
    pub fn value(self, field: &Field) -> Value<'a> {
        let at = field.offset;
        match field.ty {
            Type::U8 => Value::Int(self.read_at::<u8>(at).into()),
            Type::I16 => Value::Int(self.read_at::<i16>(at).into()),
            Type::U16 => Value::Int(self.read_at::<u16>(at).into()),
            Type::I32 => Value::Int(self.read_at::<i32>(at).into()),
            Type::U32 => Value::Int(self.read_at::<u32>(at).into()),
            Type::Flags(_) if field.width == 32 => Value::Int(self.read_at::<u32>(at).into()),
            Type::Flags(_) => Value::Int(self.read_at(at)),
            Type::F32 => Value::Float(self.read_at(at)),
            Type::Flag(bit) => Value::Flag(self.flag_at(at, bit)),
            Type::Text => Value::Text(self.text(self.read_at(at))),
            Type::Ref(table) => {
                let target: RawRef = self.read_at(at);
                Value::Ref { table, id: target.id(), name: self.text(target.name) }
            }
            Type::Record(layout) => Value::Record(self.record_at(at, layout)),
            Type::List(array) => Value::List(self.list_at(at, array)),
        }
    }

    /// The string that one of this record's texts stands for.
    #[inline]
    pub fn text(self, text: Text) -> &'a str {
        text.of(self.pool())
    }

    /// The string pool that this record's texts point into.
    #[inline]
    pub fn pool(self) -> &'a [u8] {
        self.store.pool()
    }

    /// The record as it is stored.
    #[inline]
    pub fn as_bytes(self) -> &'a [u8] {
        self.bytes
    }

    /// The stored value at an offset, or zero past the end of the record.
    #[inline]
    pub fn read_at<T: Pod>(self, offset: usize) -> T {
        let bytes = self.bytes.get(offset..offset + size_of::<T>());
        bytes.map_or_else(T::zeroed, bytemuck::pod_read_unaligned)
    }

    /// The [`Type::Flag`] at an offset.
    #[inline]
    pub fn flag_at(self, offset: usize, bit: u8) -> bool {
        self.read_at::<u8>(offset + usize::from(bit / 8)) >> (bit % 8) & 1 == 1
    }

    /// The [`Type::Record`] at an offset.
    #[inline]
    pub fn record_at(self, offset: usize, layout: &'static Layout) -> Self {
        Self {
            layout,
            bytes: self.bytes.get(offset..offset + layout.size).unwrap_or_default(),
            ..self
        }
    }

    /// The [`Type::List`] at an offset.
    #[inline]
    pub fn list_at(self, offset: usize, array: Array) -> Rows<'a> {
        let layout = array.layout();
        let bytes = self.read_at::<Span>(offset).scaled(layout.size).of(self.store.bytes(array));
        Rows::new(self.store, layout, bytes)
    }
}

/// Consecutive records of one kind.
#[derive(Clone)]
pub struct Rows<'a> {
    store: &'a dyn Store,
    layout: &'static Layout,
    bytes: &'a [u8],
}

impl<'a> Rows<'a> {
    /// Views `bytes` as records of `layout`, whose texts and lists are in `store`.
    #[inline]
    pub fn new(store: &'a dyn Store, layout: &'static Layout, bytes: &'a [u8]) -> Self {
        Self { store, layout, bytes }
    }

    /// The field table of each record.
    #[inline]
    pub fn layout(&self) -> &'static Layout {
        self.layout
    }

    /// The records, as stored.
    #[inline]
    pub fn as_bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// The records as `T`s, which they must be. Others give wrong values or none.
    #[inline]
    pub fn as_records<T: Record>(&self) -> &'a [T] {
        bytemuck::try_cast_slice(self.bytes).unwrap_or_default()
    }

    /// The same records, `len` at a time.
    pub fn chunks(self, len: usize) -> impl Iterator<Item = Self> {
        self.bytes.chunks(len * self.layout.size).map(move |bytes| Self { bytes, ..self })
    }

    /// What their texts and lists are in.
    #[inline]
    pub fn store(&self) -> &'a dyn Store {
        self.store
    }

    /// The record at a position.
    #[inline]
    pub fn get(&self, position: usize) -> Option<Row<'a>> {
        self.clone().nth(position)
    }
}

impl<'a> Iterator for Rows<'a> {
    type Item = Row<'a>;

    #[inline]
    fn next(&mut self) -> Option<Row<'a>> {
        let (bytes, rest) = self.bytes.split_at_checked(self.layout.size)?;
        self.bytes = rest;
        Some(Row { store: self.store, layout: self.layout, bytes })
    }

    #[inline]
    fn nth(&mut self, n: usize) -> Option<Row<'a>> {
        self.bytes = self.bytes.get(n.saturating_mul(self.layout.size)..).unwrap_or_default();
        self.next()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.bytes.len() / self.layout.size;
        (len, Some(len))
    }
}

impl ExactSizeIterator for Rows<'_> {}

/// Equal if every value is, ids included, whichever packs they lie in.
impl PartialEq for Row<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.layout.name == other.layout.name
            && self.fields().all(|(field, value)| value == other.value(field))
    }
}

impl PartialEq for Rows<'_> {
    fn eq(&self, other: &Self) -> bool {
        Iterator::eq(self.clone(), other.clone())
    }
}

impl PartialEq for Value<'_> {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Int(a), Self::Int(b)) => a == b,
            (Self::Float(a), Self::Float(b)) => a.to_bits() == b.to_bits(),
            (Self::Flag(a), Self::Flag(b)) => a == b,
            (Self::Text(a), Self::Text(b)) => a == b,
            (Self::Ref { table, id, name }, Self::Ref { table: t, id: i, name: n }) => {
                (table, id, name) == (t, i, n)
            }
            (Self::Record(a), Self::Record(b)) => a == b,
            (Self::List(a), Self::List(b)) => a == b,
            _ => false,
        }
    }
}

impl fmt::Debug for Row<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut record = f.debug_struct(self.layout.name);
        for (field, value) in self.fields() {
            record.field(field.key, &value);
        }
        record.finish()
    }
}

impl fmt::Debug for Rows<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.clone();
        match (self.layout.shape, self.layout.fields) {
            (Shape::Entry, [key, .., value]) => {
                f.debug_map().entries(rows.map(|row| (row.value(key), row.value(value)))).finish()
            }
            (Shape::Single, [only]) => {
                f.debug_list().entries(rows.map(|it| it.value(only))).finish()
            }
            _ => f.debug_list().entries(rows).finish(),
        }
    }
}

impl fmt::Debug for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(number) => number.fmt(f),
            Self::Float(number) => number.fmt(f),
            Self::Flag(on) => on.fmt(f),
            Self::Text(text) => text.fmt(f),
            Self::Ref { id: Some(id), name, .. } => write!(f, "{name:?} (id {id})"),
            Self::Ref { name: "", .. } => f.write_str("None"),
            Self::Ref { name, .. } => write!(f, "{name:?} (not found)"),
            Self::Record(row) => row.fmt(f),
            Self::List(rows) => rows.fmt(f),
        }
    }
}
