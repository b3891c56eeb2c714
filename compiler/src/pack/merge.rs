//! Copies records into the pack, pointing each text and list at its one place there.
//!
//! Invariant: texts and lists are stored as their records are met, so their order does not depend
//! on where the batches were cut, and an item that no record lists is left behind.

use std::mem::{self, offset_of};
use std::sync::LazyLock;

use bytemuck::Pod;
use tadb_schema::{Array, Field, RawRef, Rows, Span, Table, Text, Type};

use super::indexes::Categories;
use super::pool::{Items, Pool};
use super::writer::Writer;
use super::{Source, TooLarge};

/// For each array.
static HANDLES: LazyLock<Vec<Handles>> =
    LazyLock::new(|| Array::ALL.iter().map(|&array| Handles::of(array)).collect());

pub(super) struct Merger {
    /// It holds the tables so far. Lists and texts follow them once all are known.
    writer: Writer,
    /// How many tables have been begun, and where the last of them starts.
    tables: (usize, usize),
    pub(super) pool: Pool,
    items: [Items; Array::ALL.len()],
}

impl Merger {
    /// A merger for the rules in about `text_len` bytes of text.
    pub(super) fn new(text_len: usize) -> Self {
        Self {
            writer: Writer::with_capacity(text_len * 3 / 4 + 64 * 1024),
            tables: (0, 0),
            pool: Pool::new(text_len),
            items: std::array::from_fn(|_| Items::default()),
        }
    }

    /// Appends records to `table`, which no later table's may have come before.
    pub(super) fn append_records(&mut self, table: Table, rows: &Rows<'_>) {
        self.begin_tables_through(table as usize);
        let mut bytes = mem::take(&mut self.writer.bytes);
        self.append(table.array(), rows.as_bytes(), &Source::of(rows), &mut bytes);
        self.writer.body.place(table.array(), self.tables.1..bytes.len());
        self.writer.bytes = bytes;
    }

    fn begin_tables_through(&mut self, last: usize) {
        for table in &Table::ALL[self.tables.0..=last] {
            let empty = self.writer.part(|_| {});
            self.tables = (last + 1, empty.start);
            self.writer.body.place(table.array(), empty);
        }
    }

    /// Appends the arrays of list items, and then the pool.
    pub(super) fn finish(mut self, categories: Categories) -> Result<Writer, TooLarge> {
        self.begin_tables_through(Table::ALL.len() - 1);
        let (categories, members) = categories.finish(&mut self.pool);
        let Self { mut writer, pool, items, .. } = self;
        let rest = items.iter().map(|it| it.bytes.len()).sum::<usize>() + pool.bytes().len();
        TooLarge::check(writer.bytes.len() + rest)?;
        for (&array, items) in Array::ALL.iter().zip(items).skip(Table::ALL.len()) {
            let items = match array {
                Array::Category => bytemuck::cast_slice(&categories),
                Array::Member => bytemuck::cast_slice(&members),
                _ => &items.bytes[..],
            };
            let bytes = writer.part(|bytes| bytes.extend_from_slice(items));
            writer.body.place(array, bytes);
        }
        writer.body.pool = writer.append([pool.bytes()]);
        Ok(writer)
    }

    fn append(&mut self, array: Array, records: &[u8], source: &Source<'_>, out: &mut Vec<u8>) {
        let (start, Handles { size, texts, lists }) = (out.len(), &HANDLES[array as usize]);
        out.extend_from_slice(records);
        if texts.is_empty() && lists.is_empty() {
            return;
        }
        for record in out[start..].chunks_exact_mut(*size) {
            for &offset in texts {
                replace(record, offset, |text: Text| self.pool.copy(text, source.pool));
            }
            for &(offset, array) in lists {
                replace(record, offset, |list| self.list(array, list, source));
            }
        }
    }

    #[inline(never)]
    fn list(&mut self, array: Array, list: Span, source: &Source<'_>) -> Span {
        let size = HANDLES[array as usize].size;
        // No item has a list of its own kind, so nothing else adds to these bytes meanwhile.
        let mut bytes = mem::take(&mut self.items[array as usize].bytes);
        let start = bytes.len();
        self.append(array, source.items(array, list), source, &mut bytes);
        let items = &mut self.items[array as usize];
        items.bytes = bytes;
        items.end_list(start, size)
    }
}

/// Where a record has its texts and lists.
struct Handles {
    size: usize,
    texts: Vec<usize>,
    lists: Vec<(usize, Array)>,
}

impl Handles {
    fn of(array: Array) -> Self {
        let mut handles = Self { size: array.layout().size, texts: Vec::new(), lists: Vec::new() };
        handles.find(array.layout().fields, 0);
        handles
    }

    fn find(&mut self, fields: &[Field], base: usize) {
        for field in fields {
            let offset = base + field.offset;
            match field.ty {
                Type::Text => self.texts.push(offset),
                Type::Ref(_) => self.texts.push(offset + offset_of!(RawRef, name)),
                Type::List(array) => self.lists.push((offset, array)),
                Type::Record(inner) => self.find(inner.fields, offset),
                _ => {}
            }
        }
    }
}

/// Replaces the handle at `offset`. An empty one stays all zeros.
#[inline(always)]
fn replace<T: Pod + PartialEq>(record: &mut [u8], offset: usize, moved: impl FnOnce(T) -> T) {
    let place = &mut record[offset..offset + size_of::<T>()];
    let handle: T = bytemuck::pod_read_unaligned(place);
    if handle != T::zeroed() {
        place.copy_from_slice(bytemuck::bytes_of(&moved(handle)));
    }
}
