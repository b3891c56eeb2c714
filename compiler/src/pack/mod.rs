//! Turns batches of the tables into a pack: hashes, one string pool, indexes, header.
//!
//! Invariant: every byte follows from the records' values, in their order. Nothing of how the
//! batches were cut, or of where a value was written, reaches the pack.

mod audit;
mod builder;
mod encode;
mod hash;
mod indexes;
pub(crate) mod manifest;
mod merge;
mod missing;
mod open;
mod plan;
mod pool;
pub(crate) mod scheme_1;
mod upgrade;
mod writer;

use tadb_runtime::Pack;
use tadb_schema::{Array, Arrays, MAX_PACK_BYTES, Rows, Span, Store};

pub use self::audit::audit;
pub(crate) use self::builder::{Hashing, PackBuilder};
pub use self::hash::HashTree;
pub use self::missing::Missing;
pub(crate) use self::missing::reduce;
pub(crate) use self::open::{pack_in_archive, read_pack};
pub(crate) use self::plan::{pair_affects_play, record_affects_play};

/// The name of the pack in a mod's folder, and in its archive.
pub(crate) const FILE_NAME: &str = "rules.tadb";

/// What `tadb build` calls a pack in a mod's folder: plain, and compressed.
pub(crate) const PACK_NAMES: [&str; 2] = [FILE_NAME, "rules.tadb.zst"];

/// A pack compressed for transport: the bytes of a `.tadb.zst`.
pub(crate) fn compress(pack: &Pack<'_>) -> std::io::Result<Vec<u8>> {
    zstd::bulk::compress(pack.as_bytes(), zstd::DEFAULT_COMPRESSION_LEVEL)
}

/// A pack would take this many bytes, which is more than one may.
#[derive(Debug)]
pub(crate) struct TooLarge(pub(crate) u64);

impl TooLarge {
    fn check(size: usize) -> Result<(), Self> {
        if size as u64 > MAX_PACK_BYTES { Err(Self(size as u64)) } else { Ok(()) }
    }
}

/// What the texts and lists of some records point into.
#[derive(Clone, Copy)]
struct Source<'a> {
    store: &'a dyn Store,
    pool: &'a [u8],
}

impl<'a> Source<'a> {
    fn of(rows: &Rows<'a>) -> Self {
        Self { store: rows.store(), pool: rows.store().pool() }
    }

    /// The bytes of a list's items.
    #[inline]
    fn items(self, array: Array, list: Span) -> &'a [u8] {
        list.scaled(array.layout().size).of(self.store.bytes(array))
    }
}

/// A pack that has no rules.
pub(crate) fn empty() -> Pack<'static> {
    builder::assemble(&Arrays::default(), &Missing::default()).expect("it is small")
}

/// The `len` items from `next` on, which then moves past them.
fn next_span(next: &mut usize, len: usize) -> Span {
    *next += len;
    Span::between(*next - len, *next)
}

#[cfg(feature = "internals")]
pub(crate) mod internals {
    pub use super::upgrade::open as open_pack;
    pub use super::{HashTree, Missing, audit};
}
