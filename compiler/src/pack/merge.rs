//! Joins drafts into one body, pointing each text and list at its new place.

use std::mem::offset_of;

use tadb_schema::{Array, Body, Field, RawRef, Span, Store, Type};

use super::Draft;
use super::pool::Pool;

/// How many texts' new places are remembered.
const MEMORY: usize = 1024;

/// Goes array by array, not draft by draft, so that the order of the pool does not depend on
/// where the drafts were cut.
pub(super) fn merge(drafts: &[Draft]) -> (Body, Pool) {
    let mut body = Body::default();
    let mut pool = Pool::new(drafts.iter().map(|draft| draft.body.pool.len()).sum());
    let len = |draft: &Draft, array: Array| draft.body.bytes(array).len() / array.layout().size;

    // A draft shares its repeats, so most texts have been met at the same place in the same draft.
    let mut moved = [((0_u32, 0_u32), 0_u32); MEMORY];

    for &array in Array::ALL {
        let size = array.layout().size;
        let (mut texts, mut lists) = (Vec::new(), Vec::new());
        find_spans(array.layout().fields, 0, &mut texts, &mut lists);

        body.reserve(array, drafts.iter().map(|draft| len(draft, array)).sum());
        for (number, draft) in (1..).zip(drafts) {
            let start = body.bytes(array).len();
            if len(draft, array) > 0 {
                body.append(array, draft.body.bytes(array));
            }
            if texts.is_empty() && lists.is_empty() {
                continue;
            }
            let mut intern = |span: Span| {
                let (old, new) = &mut moved[span.start as usize % MEMORY];
                if *old != (number, span.start) {
                    (*old, *new) =
                        ((number, span.start), pool.intern(span.of(&draft.body.pool)).0.start);
                }
                Span { start: *new, ..span }
            };
            for record in body.bytes_mut(array)[start..].chunks_exact_mut(size) {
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
                list.earlier += len(draft, list.array) as u32;
            }
        }
    }
    (body, pool)
}

/// A list field of the array that is being merged.
struct ListField {
    offset: usize,
    array: Array,
    /// How many items the drafts before the current one have in `array`.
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
