//! The BLAKE3 tree over a pack's rules: record, table, root.
//!
//! Invariant: building and verifying both come through here. `docs/hashes.md` specifies the
//! scheme, and any change to a hash needs a new [`HASH_SCHEME`].

use rayon::prelude::*;
use tadb_runtime::Pack;
use tadb_schema::{Digest, HASH_SCHEME, Hashes, Rows, Table};

use super::encode::Encoder;
use super::lanes;

/// The first byte of what is hashed, so that no kind of node can pass for another.
const RECORD: u8 = 0;
const TABLE: u8 = 1;
const ROOT: u8 = 2;

/// Every hash of a set of rules.
pub struct HashTree {
    /// The hashes of the whole.
    pub root: Hashes,
    tables: Vec<(Hashes, Vec<Hashes>)>,
}

impl HashTree {
    /// Computes the hashes of a pack from its records, ignoring those that it stores.
    pub fn of(pack: &Pack<'_>) -> Self {
        Self::of_parts(Table::ALL.iter().map(|&table| (table, pack.rows(table))))
    }

    /// Computes the hashes of tables whose records come in parts, in order.
    pub(super) fn of_parts<'a>(parts: impl Iterator<Item = (Table, Rows<'a>)>) -> Self {
        let parts: Vec<_> = parts.collect();
        let hash = |encoder: &mut Encoder, (table, rows)| (table, of_records(encoder, table, rows));
        let hashed: Vec<_> =
            parts.into_par_iter().with_max_len(4).map_init(Encoder::default, hash).collect();
        let tables = Table::ALL.par_iter().with_min_len(Table::ALL.len() / 4).map(|&table| {
            let own = hashed.iter().filter(|part| part.0 == table);
            let records = own.map(|(_, hashes)| &hashes[..]).collect::<Vec<_>>().concat();
            (Self::of_table(&records), records)
        });
        let tables: Vec<_> = tables.collect();
        Self {
            root: Self::of_root(
                Table::ALL.iter().zip(&tables).map(|(table, it)| (table.name(), it.0)),
            ),
            tables,
        }
    }

    /// The hashes of a table with these records. Zero ones are left out.
    pub fn of_table(records: &[Hashes]) -> Hashes {
        both(|pick| {
            let mut bytes = Vec::with_capacity(1 + size_of::<Digest>() * records.len());
            bytes.push(TABLE);
            for digest in records.iter().map(pick).filter(|digest| *digest != Digest::ZERO) {
                bytes.extend_from_slice(&digest.0);
            }
            digest(&bytes)
        })
    }

    /// The root over tables with these names and hashes, in this order. Zero ones are left out.
    pub fn of_root<'a>(tables: impl Iterator<Item = (&'a str, Hashes)> + Clone) -> Hashes {
        both(|pick| {
            let mut bytes = vec![ROOT];
            bytes.extend(HASH_SCHEME.to_le_bytes());
            for (name, hashes) in tables.clone().filter(|(_, hashes)| pick(hashes) != Digest::ZERO)
            {
                bytes.push(name.len() as u8);
                bytes.extend(name.bytes().chain(pick(&hashes).0));
            }
            digest(&bytes)
        })
    }

    /// The hashes of a table.
    pub fn table(&self, table: Table) -> Hashes {
        self.tables[table as usize].0
    }

    /// The hashes of a table's records, in their order.
    pub fn records(&self, table: Table) -> &[Hashes] {
        &self.tables[table as usize].1
    }
}

/// Encodes a few dozen records at a time, so that their bytes are hashed while in the cache.
fn of_records(encoder: &mut Encoder, table: Table, mut rows: Rows<'_>) -> Vec<Hashes> {
    let mut hashes = Vec::with_capacity(rows.len());
    while rows.len() > 0 {
        let digests = lanes::hash_all(&encoder.encode_some(RECORD, table, &mut rows));
        hashes.extend_from_slice(bytemuck::cast_slice(&digests));
    }
    hashes
}

fn both(hash: impl Fn(fn(&Hashes) -> Digest) -> Digest) -> Hashes {
    Hashes { content: hash(|hashes| hashes.content), gameplay: hash(|hashes| hashes.gameplay) }
}

/// A node with nothing after its first byte has the zero hash.
fn digest(node: &[u8]) -> Digest {
    if node.len() > 1 { Digest(blake3::hash(node).into()) } else { Digest::ZERO }
}
