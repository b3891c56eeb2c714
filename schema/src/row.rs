//! Reads any record through its field table, for code that treats all fields alike.

use bytemuck::Pod;

use crate::{Array, Field, Layout, RawRef, Record, Span, Store, Table, Text, Type};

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
    pub fn get(self, key: &str) -> Option<Value<'a>> {
        self.layout.field(key).map(|field| self.value(field))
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

    /// The string pool that this record's texts are ranges of.
    #[inline]
    pub fn pool(self) -> &'a [u8] {
        self.store.pool()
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
        Self { layout, bytes: self.bytes.get(offset..).unwrap_or_default(), ..self }
    }

    /// The [`Type::List`] at an offset.
    #[inline]
    pub fn list_at(self, offset: usize, array: Array) -> Rows<'a> {
        let (Span { start, len }, layout) = (self.read_at(offset), array.layout());
        let scaled = |rows: u32| rows.saturating_mul(layout.size as u32);
        let bytes = Span { start: scaled(start), len: scaled(len) }.of(self.store.bytes(array));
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
    #[inline]
    pub(crate) fn new(store: &'a dyn Store, layout: &'static Layout, bytes: &'a [u8]) -> Self {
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
