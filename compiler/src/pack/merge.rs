//! Copies records into the pack, pointing each text and list at its one place there.
//!
//! Invariant: texts and lists are stored as their records are met, so their order does not depend
//! on where the parts were cut, and an item that no record lists is left behind.

use std::mem::{self, offset_of};

use bytemuck::Pod;
use tadb_schema::{Array, Field, RawRef, Span, Table, Text, Type};

use super::pool::{Items, Pool};
use super::writer::Writer;
use super::{Part, Source, indexes};

/// Appends every array, and then the pool. The parts' own pools have `text_bytes` between them.
pub(super) fn merge(parts: &[Part<'_>], text_bytes: usize, writer: &mut Writer) {
    let handles: Vec<_> = Array::ALL.iter().map(|&array| Handles::of(array)).collect();
    let mut merger = Merger {
        handles: &handles,
        pool: Pool::new(text_bytes),
        items: std::array::from_fn(|_| Items::default()),
    };
    for &table in Table::ALL {
        let bytes = writer.part(|bytes| {
            for Part { rows, .. } in parts.iter().filter(|part| part.table == table) {
                merger.append(table.array(), rows.as_bytes(), &Source::of(rows), bytes);
            }
        });
        writer.body.place(table.array(), bytes);
    }

    let (categories, members) = indexes::categories(parts, &mut merger.pool);
    for &array in &Array::ALL[Table::ALL.len()..] {
        let items = match array {
            Array::Category => bytemuck::cast_slice(&categories),
            Array::Member => bytemuck::cast_slice(&members),
            _ => &merger.items[array as usize].bytes[..],
        };
        let bytes = writer.part(|bytes| bytes.extend_from_slice(items));
        writer.body.place(array, bytes);
    }
    writer.body.pool = writer.append([merger.pool.bytes()]);
}

struct Merger<'a> {
    /// For each array.
    handles: &'a [Handles],
    pool: Pool,
    items: [Items; Array::ALL.len()],
}

impl Merger<'_> {
    fn append(&mut self, array: Array, records: &[u8], source: &Source<'_>, out: &mut Vec<u8>) {
        let (start, Handles { size, texts, lists }) = (out.len(), &self.handles[array as usize]);
        out.extend_from_slice(records);
        if texts.is_empty() && lists.is_empty() {
            return;
        }
        for record in out[start..].chunks_exact_mut(*size) {
            for &offset in texts {
                replace(record, offset, |text: Text| self.pool.intern(text.bytes(source.pool)));
            }
            for &(offset, array) in lists {
                replace(record, offset, |list| self.list(array, list, source));
            }
        }
    }

    #[inline(never)]
    fn list(&mut self, array: Array, list: Span, source: &Source<'_>) -> Span {
        let size = self.handles[array as usize].size;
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
