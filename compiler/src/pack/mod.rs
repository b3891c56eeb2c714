//! Turns batches of the tables into a pack: hashes, one string pool, indexes, header.
//!
//! Invariant: every byte follows from the records' values, in their order. Nothing of how the
//! batches were cut, or of where a value was written, reaches the pack.

mod audit;
mod encode;
mod hash;
mod indexes;
mod lanes;
pub(crate) mod manifest;
mod merge;
mod open;
mod plan;
mod pool;
mod writer;

use tadb_runtime::Pack;
use tadb_schema::{Array, Hashes, MAX_PACK_BYTES, Span, Store, Table, TableInfo, describe_layouts};

pub use self::audit::audit;
pub(crate) use self::encode::{extra_affects_play, record_affects_play};
pub use self::hash::HashTree;
pub(crate) use self::indexes::name_index;
pub(crate) use self::open::{pack_in_archive, read_pack};
use self::writer::Writer;
use crate::rules::RecordBatch;

/// The name of the pack in a mod's folder, and in its archive.
pub(crate) const FILE_NAME: &str = "rules.tadb";

/// What `tadb build` calls a pack in a mod's folder: plain, and compressed.
pub(crate) const PACK_NAMES: [&str; 2] = [FILE_NAME, "rules.tadb.zst"];

/// A pack compressed for transport: the bytes of a `.tadb.zst`.
pub(crate) fn compress(pack: &Pack<'_>) -> std::io::Result<Vec<u8>> {
    zstd::bulk::compress(pack.as_bytes(), zstd::DEFAULT_COMPRESSION_LEVEL)
}

/// About as many bytes as a batch adds to a pack.
fn size(batch: &RecordBatch) -> usize {
    let records: usize = Array::ALL.iter().map(|&array| batch.arrays.bytes(array).len()).sum();
    records + batch.arrays.pool.len() + batch.rows().len() * size_of::<Hashes>()
}

/// A pack would take this many bytes, which is more than one may.
pub(crate) struct TooLarge(pub(crate) u64);

impl TooLarge {
    fn check(size: usize) -> Result<(), Self> {
        if size as u64 > MAX_PACK_BYTES { Err(Self(size as u64)) } else { Ok(()) }
    }
}

pub(crate) fn assemble(mut batches: Vec<RecordBatch>) -> Result<Pack<'static>, TooLarge> {
    batches.sort_by_key(|batch| batch.table);
    let total: usize = batches.iter().map(size).sum();
    TooLarge::check(total)?;

    // Merging is one thread's work, so the rest runs beside it, over the same batches.
    let merge = || {
        let mut writer = Writer::with_capacity(total + total / 8 + 64 * 1024);
        merge::merge(&batches, &mut writer);
        writer
    };
    let hash = || HashTree::of_parts(batches.iter().map(|batch| (batch.table, batch.rows())));
    let (mut writer, (tree, (names, layouts))) =
        rayon::join(merge, || rayon::join(hash, || (indexes::names(&batches), describe_layouts())));

    writer.body.weapon_rows = writer.append([&indexes::weapon_rows(&batches)[..]]);
    writer.body.name_slots = writer.append(names.iter().map(Vec::as_slice));
    writer.body.record_hashes = writer.append(Table::ALL.iter().map(|&table| tree.records(table)));
    let (mut slots, mut records) = (0, 0);
    let infos = Table::ALL.iter().zip(&names).map(|(&table, names)| TableInfo {
        hashes: tree.table(table),
        record_hashes: next_span(&mut records, tree.records(table).len()),
        name_slots: next_span(&mut slots, names.len()),
    });
    writer.body.tables = writer.append([&infos.collect::<Vec<_>>()[..]]);
    writer.body.layouts = writer.append([layouts.as_bytes()]);
    writer.seal(tree.root)
}

/// The `len` items from `next` on, which then moves past them.
fn next_span(next: &mut usize, len: usize) -> Span {
    *next += len;
    Span::between(*next - len, *next)
}

#[cfg(feature = "internals")]
pub(crate) mod internals {
    pub use super::{HashTree, audit};
}
