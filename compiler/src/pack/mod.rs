//! Turns drafts of the tables into a pack: hashes, one string pool, indexes, header.
//!
//! Invariant: every byte follows from the records' values, in their order. Nothing of how the
//! drafts were cut, or of where a value was written, reaches the pack.

mod encode;
mod hash;
mod indexes;
mod lanes;
mod merge;
mod plan;
mod pool;
mod writer;

use tadb_runtime::Pack;
use tadb_schema::{
    Array, Arrays, Hashes, MAX_PACK_BYTES, Rows, Span, Store, Table, TableInfo, describe_layouts,
};

pub use self::encode::{extra_affects_play, record_affects_play};
pub use self::hash::HashTree;
pub(crate) use self::indexes::name_index;
use self::writer::Writer;
use crate::tdf::SectionId;

/// The name of the pack in a mod's folder, and in its archive.
pub const FILE_NAME: &str = "rules.tadb";

/// A pack compressed for transport: the bytes of a `.tadb.zst`.
pub fn compress(pack: &Pack<'_>) -> std::io::Result<Vec<u8>> {
    zstd::bulk::compress(pack.as_bytes(), zstd::DEFAULT_COMPRESSION_LEVEL)
}

/// Some consecutive records of one table, with texts and lists of their own.
pub(crate) struct Draft {
    pub(crate) table: Table,
    pub(crate) arrays: Arrays,
    /// The section that each record came from.
    pub(crate) origins: Vec<Option<SectionId>>,
}

impl Draft {
    fn rows(&self) -> Rows<'_> {
        self.arrays.rows(self.table.array())
    }

    /// About as many bytes as it adds to a pack.
    fn size(&self) -> usize {
        let records: usize = Array::ALL.iter().map(|&array| self.arrays.bytes(array).len()).sum();
        records + self.arrays.pool.len() + self.origins.len() * size_of::<Hashes>()
    }
}

/// A pack would take this many bytes, which is more than one may.
pub(crate) struct TooLarge(pub(crate) u64);

impl TooLarge {
    fn check(size: usize) -> Result<(), Self> {
        if size as u64 > MAX_PACK_BYTES { Err(Self(size as u64)) } else { Ok(()) }
    }
}

pub(crate) fn assemble(mut drafts: Vec<Draft>) -> Result<Pack<'static>, TooLarge> {
    drafts.sort_by_key(|draft| draft.table);
    let size: usize = drafts.iter().map(Draft::size).sum();
    TooLarge::check(size)?;

    // Merging is one thread's work, so the rest runs beside it, over the same drafts.
    let merge = || {
        let mut writer = Writer::with_capacity(size + size / 8 + 64 * 1024);
        merge::merge(&drafts, &mut writer);
        writer
    };
    let hash = || HashTree::of_parts(drafts.iter().map(|draft| (draft.table, draft.rows())));
    let (mut writer, (tree, (names, layouts))) =
        rayon::join(merge, || rayon::join(hash, || (indexes::names(&drafts), describe_layouts())));

    writer.body.weapon_rows = writer.append([&indexes::weapon_rows(&drafts)[..]]);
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
