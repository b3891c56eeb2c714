//! The BLAKE3 tree over a pack's rules: record, table, root.
//!
//! Invariant: building and verifying both come through here. `docs/hashes.md` specifies the
//! scheme, and any change to a hash needs a new [`HASH_SCHEME`].

use rayon::prelude::*;
use tadb_runtime::Pack;
use tadb_schema::{Digest, HASH_SCHEME, HalfDigest, Hashes, Rows, Table};

use super::encode::Encoder;
use super::plan::{Plan, record_affects_play};
use super::{Missing, Source};

// The first byte of what is hashed, so that no kind of node can pass for another.
const RECORD: u8 = 0;
const TABLE: u8 = 1;
const ROOT: u8 = 2;

/// Every hash of a set of rules.
pub struct HashTree {
    /// The hashes of the whole.
    pub root: Hashes,
    /// For each table, its own hashes and those of its records.
    pub(super) tables: Vec<(Hashes, Vec<Hashes>)>,
}

impl HashTree {
    /// Computes the hashes of a pack from its records, ignoring those that it stores.
    pub fn of(pack: &Pack<'_>) -> Self {
        let of_table = |&table: &Table| {
            let chunks: Vec<_> = pack.rows(table).chunks(64).collect();
            let hashed = chunks.into_par_iter().map(|rows| RecordHashes::of(table, rows));
            TableHashes::new(hashed.reduce(RecordHashes::default, |mut all, next| {
                all.append(next);
                all
            }))
        };
        let tables: Vec<_> = Table::ALL.par_iter().map(of_table).collect();
        let root = root(&tables, &Missing::of(pack));
        let widen = |TableHashes { own, records: RecordHashes { content, gameplay } }| {
            let records = content.into_iter().zip(gameplay);
            (own, records.map(|(a, b)| Hashes { content: a.into(), gameplay: b.into() }).collect())
        };
        Self { root, tables: tables.into_iter().map(widen).collect() }
    }

    /// The hashes of a table with these records.
    pub fn of_table(records: &[Hashes]) -> Hashes {
        Hashes {
            content: of_table(records.iter().map(|it| it.content.half())),
            gameplay: of_table(records.iter().map(|it| it.gameplay.half())),
        }
    }

    /// The root over tables with these names and hashes, in this order. Zero ones are left out.
    pub fn of_root<'a>(
        tables: impl Iterator<Item = (&'a str, Hashes)> + Clone,
        missing: &Missing,
    ) -> Hashes {
        let start = [&[ROOT][..], &HASH_SCHEME.to_le_bytes()].concat();
        let [mut content, gameplay] = root_nodes(&start, tables);
        if !missing.is_empty() {
            content.push(0);
            content.extend(missing.to_lines().bytes());
        }
        Hashes { content: digest(&content), gameplay: digest(&gameplay) }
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

/// The hashes of some records, in their order.
#[derive(Clone, Default)]
pub(super) struct RecordHashes {
    pub(super) content: Vec<HalfDigest>,
    pub(super) gameplay: Vec<HalfDigest>,
}

impl RecordHashes {
    /// A record's gameplay hash is the key of its content hash, so that no value is hashed twice.
    pub(super) fn of(table: Table, rows: Rows<'_>) -> Self {
        let (source, mut encoder) = (Source::of(&rows), Encoder::default());
        let hashes = rows.map(|row| {
            let plan = Plan::of(table, record_affects_play(table, row));
            encoder.play.push(&[RECORD]);
            encoder.fields(plan, bytemuck::cast_slice(row.as_bytes()), &source);
            let gameplay = digest(encoder.play.take()).half();
            let content = blake3::keyed_hash(&Digest::from(gameplay).0, encoder.rest.take());
            (Digest(content.into()).half(), gameplay)
        });
        let (content, gameplay) = hashes.unzip();
        Self { content, gameplay }
    }

    pub(super) fn append(&mut self, next: Self) {
        self.content.extend(next.content);
        self.gameplay.extend(next.gameplay);
    }
}

/// The hashes of a table, and those of its records.
pub(super) struct TableHashes {
    pub(super) own: Hashes,
    pub(super) records: RecordHashes,
}

impl TableHashes {
    pub(super) fn new(records: RecordHashes) -> Self {
        let [content, gameplay] =
            [&records.content, &records.gameplay].map(|it| of_table(it.iter().copied()));
        Self { own: Hashes { content, gameplay }, records }
    }
}

pub(super) fn root(tables: &[TableHashes], missing: &Missing) -> Hashes {
    HashTree::of_root(
        Table::ALL.iter().zip(tables).map(|(table, it)| (table.name(), it.own)),
        missing,
    )
}

fn of_table(records: impl ExactSizeIterator<Item = HalfDigest>) -> Digest {
    let mut node = Vec::with_capacity(1 + size_of::<HalfDigest>() * records.len());
    node.push(TABLE);
    records.filter(|hash| *hash != [0; _]).for_each(|hash| node.extend_from_slice(&hash));
    digest(&node)
}

/// For content and for gameplay: `start`, then the name and hash of each table whose hash is not zero.
pub(super) fn root_nodes<'a>(
    start: &[u8],
    tables: impl Iterator<Item = (&'a str, Hashes)>,
) -> [Vec<u8>; 2] {
    let mut nodes = [start.to_vec(), start.to_vec()];
    for (name, Hashes { content, gameplay }) in tables {
        for (node, hash) in nodes.iter_mut().zip([content, gameplay]) {
            if hash != Digest::ZERO {
                node.push(name.len() as u8);
                node.extend(name.bytes().chain(hash.0));
            }
        }
    }
    nodes
}

/// A node with nothing after its first byte has the zero hash.
#[inline]
pub(super) fn digest(node: &[u8]) -> Digest {
    if node.len() > 1 { Digest(blake3::hash(node).into()) } else { Digest::ZERO }
}
