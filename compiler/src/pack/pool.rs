//! The pack's string pool: each distinct string once, in the order first met.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use tadb_schema::{Span, Text};

pub(super) struct Pool {
    bytes: Vec<u8>,
    /// Only ever searched, so its seed cannot reach the pack.
    known: HashTable<Span>,
    hasher: RandomState,
}

impl Pool {
    /// A pool for strings of `total` bytes, repeats included.
    pub(super) fn new(total: usize) -> Self {
        let mut bytes = Vec::with_capacity(total.min(1 << 20) + 1);
        // The empty string, for C.
        bytes.push(0);
        Self {
            bytes,
            known: HashTable::with_capacity(total.min(1 << 20) / 32),
            hasher: RandomState::default(),
        }
    }

    #[inline]
    pub(super) fn intern(&mut self, text: &[u8]) -> Text {
        if text.is_empty() {
            return Text::default();
        }
        let Self { bytes, known, hasher } = self;
        let hash = |text: &[u8]| hasher.hash_one(text);
        Text(
            match known.entry(
                hash(text),
                |span| span.of(bytes) == text,
                |span| hash(span.of(bytes)),
            ) {
                Entry::Occupied(found) => *found.get(),
                Entry::Vacant(place) => {
                    let span = Span::between(bytes.len(), bytes.len() + text.len());
                    bytes.extend_from_slice(text);
                    bytes.push(0);
                    *place.insert(span).get()
                }
            },
        )
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}
