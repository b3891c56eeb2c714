//! Copies the batches into the pack, pointing each text and list at its new place.

use std::mem::offset_of;

use tadb_schema::{Array, Field, RawRef, Span, Store, Type};

use super::pool::Pool;
use super::writer::Writer;
use super::{RecordBatch, indexes};

/// How many texts' new places are remembered.
const MEMORY: usize = 1024;

/// Appends every array and then the pool. It goes array by array, not batch by batch, so that the
/// order of the pool does not depend on where the batches were cut.
pub(super) fn merge(batches: &[RecordBatch], writer: &mut Writer) {
    let pool = Pool::new(batches.iter().map(|batch| batch.arrays.pool.len()).sum());
    let mut merger = Merger { batches, pool, moved: [Default::default(); _] };
    // The last two arrays follow from the others.
    for &array in Array::ALL.iter().take_while(|&&array| array != Array::Category) {
        let bytes = writer.part(|bytes| merger.append(array, bytes));
        writer.body.place(array, bytes);
    }
    let (categories, members) = indexes::categories(batches, &mut merger.pool);
    writer.body.categories = writer.append([&categories[..]]);
    writer.body.members = writer.append([&members[..]]);
    writer.body.pool = writer.append([merger.pool.bytes()]);
}

struct Merger<'a> {
    batches: &'a [RecordBatch],
    pool: Pool,
    /// For some texts, their batch and their start in it, then their start in the pool. A batch
    /// shares its repeats, so most texts have been met before.
    moved: [((u32, u32), u32); MEMORY],
}

impl Merger<'_> {
    fn append(&mut self, array: Array, bytes: &mut Vec<u8>) {
        let (mut texts, mut lists) = (Vec::new(), Vec::new());
        find_spans(array.layout().fields, 0, &mut texts, &mut lists);

        for (number, RecordBatch { arrays, .. }) in (1..).zip(self.batches) {
            let start = bytes.len();
            bytes.extend_from_slice(arrays.bytes(array));
            if texts.is_empty() && lists.is_empty() {
                continue;
            }
            let mut intern = |span: Span| {
                let (old, new) = &mut self.moved[span.start as usize % MEMORY];
                if *old != (number, span.start) {
                    (*old, *new) =
                        ((number, span.start), self.pool.intern(span.of(&arrays.pool)).0.start);
                }
                Span { start: *new, ..span }
            };
            for record in bytes[start..].chunks_exact_mut(array.layout().size) {
                for &offset in &texts {
                    relocate(&mut record[offset..], &mut intern);
                }
                for list in &lists {
                    relocate(&mut record[list.offset..], |span| Span {
                        start: span.start + list.earlier,
                        ..span
                    });
                }
            }
            for list in &mut lists {
                list.earlier += arrays.rows(list.array).len() as u32;
            }
        }
    }
}

/// A list field of the array that is being merged.
struct ListField {
    offset: usize,
    array: Array,
    /// How many items the batches before the current one have in `array`.
    earlier: u32,
}

fn find_spans(fields: &[Field], base: usize, texts: &mut Vec<usize>, lists: &mut Vec<ListField>) {
    for field in fields {
        let offset = base + field.offset;
        match field.ty {
            Type::Text => texts.push(offset),
            Type::Ref(_) => texts.push(offset + offset_of!(RawRef, name)),
            Type::List(array) => lists.push(ListField { offset, array, earlier: 0 }),
            Type::Record(inner) => find_spans(inner.fields, offset, texts, lists),
            _ => {}
        }
    }
}

/// Replaces the span at the start of `bytes`. An empty one stays all zeros.
#[inline]
fn relocate(bytes: &mut [u8], moved: impl FnOnce(Span) -> Span) {
    let place = &mut bytes[..size_of::<Span>()];
    let span: Span = bytemuck::pod_read_unaligned(place);
    if span.len > 0 {
        place.copy_from_slice(bytemuck::bytes_of(&moved(span)));
    }
}
