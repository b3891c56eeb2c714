//! Stores each distinct string once, and each distinct list once, in the order first met.
//!
//! Invariant: the hash tables are only ever searched, so their seeds cannot reach a pack.

use std::hash::{BuildHasher, Hasher};

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use tadb_schema::{Span, Text};

use crate::base::ShortText;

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

    /// Stores a `text` of another `pool`.
    #[inline(always)]
    pub(super) fn copy(&mut self, text: Text, pool: &[u8]) -> Text {
        let Some(short) = ShortText::in_pool(text, pool) else {
            return self.intern(text.bytes(pool));
        };
        let hash = short_hash(&self.hasher, short);
        match self.known.find(hash, |&known| short.is(known, &self.bytes)) {
            Some(&found) => found,
            None => {
                let added = short.append_to(&mut self.bytes);
                self.remember(hash, added)
            }
        }
    }

    #[inline(never)]
    pub(super) fn intern(&mut self, text: &[u8]) -> Text {
        let hash = text_hash(&self.hasher, text);
        match self.known.find(hash, |known| known.bytes(&self.bytes) == text) {
            Some(&found) => found,
            None => {
                let added = Text::append(&mut self.bytes, text);
                self.remember(hash, added)
            }
        }
    }

    #[inline(always)]
    fn remember(&mut self, hash: u64, text: Text) -> Text {
        let Self { bytes, known, hasher } = self;
        *known.insert_unique(hash, text, |known| text_hash(hasher, known.bytes(bytes))).get()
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

#[inline(always)]
fn short_hash(state: &RandomState, text: ShortText) -> u64 {
    state.hash_one(<(u128, u128)>::from(bytemuck::must_cast::<_, [u128; 2]>(text.padded().0)))
}

/// A text has one hash, whether or not it was at hand as a [`ShortText`].
fn text_hash(state: &RandomState, text: &[u8]) -> u64 {
    ShortText::of(text).map_or_else(|| hash_of(state, text), |short| short_hash(state, short))
}
