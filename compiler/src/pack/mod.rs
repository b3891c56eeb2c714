//! Turns batches of the tables into a pack: hashes, one string pool, indexes, header.
//!
//! Invariant: every byte follows from the records' values, in their order. Nothing of how the
//! batches were cut, or of where a value was written, reaches the pack.

mod audit;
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
use tadb_schema::{
    Array, Arrays, Digest, Hashes, LAYOUTS, MAX_PACK_BYTES, Rows, Span, Store, Table, TableInfo,
};

pub use self::audit::audit;
pub use self::hash::HashTree;
pub use self::missing::Missing;
pub(crate) use self::missing::reduce;
pub(crate) use self::open::{pack_in_archive, read_pack};
pub(crate) use self::plan::{pair_affects_play, record_affects_play};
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

/// A pack would take this many bytes, which is more than one may.
#[derive(Debug)]
pub(crate) struct TooLarge(pub(crate) u64);

impl TooLarge {
    fn check(size: usize) -> Result<(), Self> {
        if size as u64 > MAX_PACK_BYTES { Err(Self(size as u64)) } else { Ok(()) }
    }
}

/// Some consecutive records of one table.
struct Part<'a> {
    table: Table,
    rows: Rows<'a>,
}

impl<'a> Part<'a> {
    fn all(store: &'a impl Store) -> Vec<Self> {
        Table::ALL.iter().map(|&table| Self { table, rows: store.rows(table.array()) }).collect()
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

#[derive(Clone, Copy, PartialEq)]
enum Hashing {
    Compute,
    Skip,
}

/// Makes a pack of these batches. Those of one table must be in their order.
pub(crate) fn assemble(batches: Vec<RecordBatch>) -> Result<Pack<'static>, TooLarge> {
    assemble_batches(&batches, Hashing::Compute)
}

/// Like [`assemble`], but every hash is zero. Such a pack is for looking at, never for writing.
pub(crate) fn assemble_unhashed(batches: Vec<RecordBatch>) -> Result<Pack<'static>, TooLarge> {
    assemble_batches(&batches, Hashing::Skip)
}

fn assemble_batches(batches: &[RecordBatch], hashing: Hashing) -> Result<Pack<'static>, TooLarge> {
    let parts: Vec<_> =
        batches.iter().map(|it| Part { table: it.table, rows: it.rows() }).collect();
    let arrays: Vec<_> = batches.iter().map(|batch| &batch.arrays).collect();
    write(&parts, &arrays, &Missing::default(), hashing)
}

/// Makes a pack of every table in `arrays`.
fn assemble_whole(arrays: &Arrays, missing: &Missing) -> Result<Pack<'static>, TooLarge> {
    write(&Part::all(arrays), &[arrays], missing, Hashing::Compute)
}

/// Writes `parts`, which lie in `arrays`.
fn write(
    parts: &[Part<'_>],
    arrays: &[&Arrays],
    missing: &Missing,
    hashing: Hashing,
) -> Result<Pack<'static>, TooLarge> {
    let text_bytes: usize = arrays.iter().map(|it| it.pool.len()).sum();
    let records =
        arrays.iter().flat_map(|it| Array::ALL.iter().map(|&array| it.bytes(array).len()));
    let hashes = parts.iter().map(|part| part.rows.len() * size_of::<Digest>());
    let total = text_bytes + records.chain(hashes).sum::<usize>();
    TooLarge::check(total)?;

    // Merging is one thread's work, so the rest runs beside it, over the same parts.
    let merge = || {
        let mut writer = Writer::with_capacity(total + total / 8 + 64 * 1024);
        merge::merge(parts, text_bytes, &mut writer);
        writer
    };
    let hash = || match hashing {
        Hashing::Compute => hash::of_tables(parts),
        Hashing::Skip => vec![Default::default(); Table::ALL.len()],
    };
    let (mut writer, (mut tables, names)) =
        rayon::join(merge, || rayon::join(hash, || indexes::names(parts)));

    writer.body.weapon_rows = writer.append([&indexes::weapon_rows(parts)[..]]);
    writer.body.name_slots = writer.append(names.iter().map(Vec::as_slice));
    let cosmetic = tables.iter_mut().filter(|it| it.own.gameplay == Digest::ZERO);
    cosmetic.for_each(|it| it.gameplay.clear());
    writer.body.record_hashes =
        writer.append(tables.iter().flat_map(|it| [&it.content[..], &it.gameplay]));
    let (mut slots, mut records) = (0, 0);
    let infos = tables.iter().zip(&names).map(|(table, names)| TableInfo {
        hashes: table.own,
        content: next_span(&mut records, table.content.len()),
        gameplay: next_span(&mut records, table.gameplay.len()),
        name_slots: next_span(&mut slots, names.len()),
    });
    writer.body.tables = writer.append([&infos.collect::<Vec<_>>()[..]]);
    writer.body.missing = writer.append([missing.to_lines().as_bytes()]);
    writer.body.layouts = writer.append([LAYOUTS.as_bytes()]);
    writer.seal(match hashing {
        Hashing::Compute => hash::root(&tables, missing),
        Hashing::Skip => Hashes::default(),
    })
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
