//! Stores each distinct string once, and each distinct list once, in the order first met.
//!
//! Invariant: the hash tables are only ever searched, so their seeds cannot reach a pack.

use std::hash::{BuildHasher, Hasher};

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use tadb_schema::{Span, Text};

/// The pack's string pool.
pub(super) struct Pool {
    bytes: Vec<u8>,
    known: HashTable<Text>,
    hasher: RandomState,
}

impl Pool {
    /// A pool for the strings in about `text_len` bytes of rules.
    pub(super) fn new(text_len: usize) -> Self {
        let mut bytes = Vec::with_capacity(text_len / 5);
        // The empty string.
        bytes.push(0);
        let known = HashTable::with_capacity(text_len / 100);
        Self { bytes, known, hasher: RandomState::default() }
    }

    #[inline(always)]
    pub(super) fn intern(&mut self, text: &[u8]) -> Text {
        let Self { bytes, known, hasher } = self;
        let hash = hash_of(hasher, text);
        if let Some(&found) = known.find(hash, |known| known.bytes(bytes) == text) {
            return found;
        }
        let added = Text::append(bytes, text);
        known.insert_unique(hash, added, |known| hash_of(hasher, known.bytes(bytes)));
        added
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

/// One of the pack's arrays of list items.
#[derive(Default)]
pub(super) struct Items {
    pub(super) bytes: Vec<u8>,
    /// The bytes of each list.
    known: HashTable<Span>,
    hasher: RandomState,
}

impl Items {
    /// Ends the list that was appended from `start` on, and returns where its items of `size` bytes
    /// are. If there is an equal list already, that is the one.
    pub(super) fn end_list(&mut self, start: usize, size: usize) -> Span {
        let Self { bytes, known, hasher } = self;
        let list = &bytes[start..];
        let is_equal = |known: &Span| known.of(bytes) == list;
        let entry =
            known.entry(hash_of(hasher, list), is_equal, |it| hash_of(hasher, it.of(bytes)));
        let span = *entry.or_insert(Span::between(start, bytes.len())).get();
        if span.start as usize != start {
            bytes.truncate(start);
        }
        Span { start: span.start / size as u32, len: span.len / size as u32 }
    }
}

#[inline(always)]
fn hash_of(state: &RandomState, bytes: &[u8]) -> u64 {
    let mut hasher = state.build_hasher();
    hasher.write(bytes);
    hasher.finish()
}
