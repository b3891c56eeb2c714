//! Gives two versions hashes of one kind, whichever releases made them.
//!
//! Invariant: what one version could not hold is in neither's hashes. A pack can be hashed again
//! for that; a manifest cannot.

use foldhash::HashMap;
use tadb_runtime::Pack;
use tadb_schema::{Digest, HASH_SCHEME, Hashes, Row, Table};

use super::Snapshot;
use crate::pack::manifest::Record;
use crate::pack::{HashTree, Missing, reduce, scheme_1};

/// A version, with the hashes by which it is compared to one other.
pub(super) struct Comparable<'a> {
    pub(super) snapshot: Snapshot<'a>,
    hashing: HashSource,
    /// Whether the other is a manifest, which keeps only the start of each hash.
    pub(super) meets_manifest: bool,
}

enum HashSource {
    Stored,
    /// The pack, hashed again without the fields that an older format of either version lacks.
    Reduced(Box<Pack<'static>>),
    Scheme1(HashTree),
    /// Those that a manifest stores, although they are of another kind than the other version's.
    Unlike,
}

/// A record of one version.
pub(super) struct HashedRecord<'a> {
    pub(super) position: usize,
    pub(super) name: &'a str,
    /// None where the old scheme's hash of it cannot be known.
    pub(super) hashes: Option<Hashes>,
    /// Its position in the reduced pack.
    reduced: Option<usize>,
}

impl<'a> Comparable<'a> {
    /// Both versions, and whether an older format keeps any field out of the comparison.
    pub(super) fn pair(snapshots: [Snapshot<'a>; 2]) -> ([Self; 2], bool) {
        let kinds = snapshots.map(|snapshot| match snapshot {
            Snapshot::Manifest(manifest) => (manifest.scheme(), manifest.missing()),
            Snapshot::Pack(pack) | Snapshot::Sources(_, pack) => (HASH_SCHEME, Missing::of(pack)),
        });
        let (scheme, missing) = (kinds[0].0.min(kinds[1].0), kinds[0].1.union(&kinds[1].1));
        let is_unlike = [0, 1].map(|side| {
            let (own_scheme, own_missing) = &kinds[side];
            snapshots[side].pack().is_none()
                && (*own_scheme != scheme || scheme > 1 && *own_missing != missing)
        });
        let both = [0, 1].map(|side| {
            let snapshot = snapshots[side];
            let hashing = match snapshot.pack() {
                None if is_unlike[side] => HashSource::Unlike,
                Some(pack) if scheme == 1 => HashSource::Scheme1(scheme_1::of(pack)),
                // Reducing never makes a pack too large.
                Some(pack) if !missing.is_empty() && !is_unlike[1 - side] => reduce(pack, &missing)
                    .map(Box::new)
                    .map_or(HashSource::Stored, HashSource::Reduced),
                _ => HashSource::Stored,
            };
            Self { snapshot, hashing, meets_manifest: snapshots[1 - side].pack().is_none() }
        });
        (both, scheme == 1 || !missing.is_empty())
    }

    /// Whether a record may differ by its hashes only because they are of another kind.
    pub(super) fn is_unlike(&self) -> bool {
        matches!(self.hashing, HashSource::Unlike)
    }

    /// The root hashes, if they differ from the other's exactly where the rules do.
    pub(super) fn root(&self) -> Option<Hashes> {
        match &self.hashing {
            HashSource::Stored => Some(self.snapshot.hashes()),
            HashSource::Reduced(pack) => Some(pack.hashes()),
            HashSource::Scheme1(_) | HashSource::Unlike => None,
        }
    }

    /// The hashes of a table, if it is a pack's.
    pub(super) fn table_hashes(&self, table: Table) -> Option<Hashes> {
        match &self.hashing {
            HashSource::Reduced(pack) => Some(pack.table_hashes(table)),
            _ => Some(self.snapshot.pack()?.table_hashes(table)),
        }
    }

    /// The records of a table that both versions could have held.
    pub(super) fn records(&self, table: Table) -> Vec<HashedRecord<'a>> {
        let pack = match self.snapshot {
            Snapshot::Pack(pack) | Snapshot::Sources(_, pack) => pack,
            Snapshot::Manifest(manifest) => {
                let records = manifest.records(table).iter().enumerate().map(|(position, it)| {
                    let (name, hashes) = (it.name(), Some(it.hashes()));
                    HashedRecord { position, name, hashes, reduced: None }
                });
                return records.collect();
            }
        };
        // Reducing keeps the order, and takes records only out of tables whose names are distinct.
        let kept: Option<HashMap<_, _>> = match &self.hashing {
            HashSource::Reduced(reduced) if reduced.rows(table).len() != pack.rows(table).len() => {
                Some(reduced.rows(table).map(|row| table.name_of(row)).zip(0..).collect())
            }
            _ => None,
        };
        let records = pack.rows(table).enumerate().filter_map(|(position, row)| {
            let name = table.name_of(row);
            let at = kept.as_ref().map_or(Some(position), |kept| kept.get(name).copied())?;
            let (hashes, reduced) = match &self.hashing {
                HashSource::Reduced(reduced) => (reduced.record_hashes(table).get(at), Some(at)),
                HashSource::Scheme1(_) if !scheme_1::is_comparable(table, row) => (None, None),
                HashSource::Scheme1(tree) => (
                    Some(tree.records(table).get(at).filter(|it| it.content != Digest::ZERO)?),
                    None,
                ),
                _ => (Some(pack.record_hashes(table).get(at)?), None),
            };
            let shortened =
                |&it: &Hashes| if self.meets_manifest { Record::shortened(it) } else { it };
            Some(HashedRecord { position, name, hashes: hashes.map(shortened), reduced })
        });
        records.collect()
    }

    pub(super) fn row(&self, table: Table, record: &HashedRecord<'_>) -> Option<Row<'a>> {
        self.snapshot.pack()?.rows(table).get(record.position)
    }

    /// The record without what either version did not hold, if there is any such thing.
    pub(super) fn reduced_row(&self, table: Table, record: &HashedRecord<'_>) -> Option<Row<'_>> {
        match &self.hashing {
            HashSource::Reduced(pack) => pack.rows(table).get(record.reduced?),
            _ => None,
        }
    }
}
