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

use rkyv::rancor::Failure;
use tadb_runtime::Pack;
use tadb_schema::{
    Body, FORMAT_VERSION, HASH_SCHEME, Hashes, Header, LAYOUT_FINGERPRINT, MAGIC, MAX_PACK_BYTES,
    Span, Store, Table, TableInfo, describe_layouts,
};

pub use self::encode::{extra_affects_play, record_affects_play};
pub use self::hash::HashTree;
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
    pub(crate) body: Body,
    /// The section that each record came from.
    pub(crate) origins: Vec<Option<SectionId>>,
}

/// The records alone take this many bytes, which is more than a pack may.
pub(crate) struct TooLarge(pub(crate) u64);

pub(crate) fn assemble(mut drafts: Vec<Draft>) -> Result<Pack<'static>, TooLarge> {
    drafts.sort_by_key(|draft| draft.table);
    let size = drafts.iter().map(|draft| size_of_records(&draft.body) as u64).sum();
    if size > MAX_PACK_BYTES {
        return Err(TooLarge(size));
    }

    // Merging is one thread's work, so the hashing runs beside it, over the same drafts.
    let (mut body, tree) = rayon::join(
        || Body { layouts: describe_layouts().into_bytes(), ..indexes::add(merge::merge(&drafts)) },
        || {
            HashTree::of_parts(
                drafts.iter().map(|draft| (draft.table, draft.body.rows(draft.table.array()))),
            )
        },
    );
    // The pack's buffer can then take their memory.
    drop(drafts);
    add_hashes(&mut body, &tree);
    seal(&body, tree.root)
}

fn size_of_records(body: &Body) -> usize {
    body.pool.len()
        + tadb_schema::Array::ALL.iter().map(|&array| body.bytes(array).len()).sum::<usize>()
}

fn add_hashes(body: &mut Body, tree: &HashTree) {
    body.record_hashes.reserve(Table::ALL.iter().map(|&table| tree.records(table).len()).sum());
    for (info, &table) in body.tables.iter_mut().zip(Table::ALL) {
        let start = body.record_hashes.len();
        body.record_hashes.extend_from_slice(tree.records(table));
        let record_hashes = Span::between(start, body.record_hashes.len());
        *info = TableInfo { hashes: tree.table(table), record_hashes, ..*info };
    }
}

/// Writes the header and the archive into one buffer.
fn seal(body: &Body, hashes: Hashes) -> Result<Pack<'static>, TooLarge> {
    let indexes = size_of_val(&*body.record_hashes)
        + size_of_val(&*body.name_slots)
        + size_of_val(&*body.weapon_rows);
    let size = size_of_records(body) + indexes + body.layouts.len() + 4096;
    let too_large = || TooLarge(size as u64);
    if size as u64 > MAX_PACK_BYTES {
        return Err(too_large());
    }

    let mut bytes = Vec::with_capacity(size);
    bytes.resize(size_of::<Header>(), 0);
    let mut bytes =
        rkyv::api::high::to_bytes_in::<_, Failure>(body, bytes).map_err(|_| too_large())?;
    let mut header = Header {
        magic: MAGIC,
        format: FORMAT_VERSION,
        hash_scheme: HASH_SCHEME,
        checksum: 0,
        length: bytes.len() as u64,
        layouts: LAYOUT_FINGERPRINT,
        hashes,
    };
    bytes[..size_of::<Header>()].copy_from_slice(bytemuck::bytes_of(&header));
    header.checksum = tadb_runtime::checksum(&bytes);
    bytes[..size_of::<Header>()].copy_from_slice(bytemuck::bytes_of(&header));
    Ok(Pack::from_bytes_without_checksum(bytes).expect("the runtime opens what was just written"))
}
