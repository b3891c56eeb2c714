//! Reads manifests of format 1, which held whole hashes of scheme 1 and knew no files.

use std::collections::BTreeMap;

use serde::Deserialize;
use tadb_schema::{Hashes, Table};

use super::{Contents, Error, Hex, Record, RootHashes};
use crate::pack::scheme_1;

#[derive(Deserialize)]
struct Stored {
    hash: RootHashes,
    tables: BTreeMap<String, Vec<StoredRecord>>,
}

#[derive(Deserialize)]
struct StoredRecord {
    name: String,
    content: Hex<32>,
    gameplay: Hex<32>,
}

impl StoredRecord {
    fn hashes(&self) -> Hashes {
        Hashes { content: self.content.padded(), gameplay: self.gameplay.padded() }
    }
}

/// Checks that the records' hashes add up to the root.
pub(super) fn read(json: &str) -> Result<Contents, Error> {
    let Stored { hash, tables } = serde_json::from_str(json)?;
    let sum = |table: &Table| {
        let records = tables.get(table.name()).into_iter().flatten();
        (table.name(), scheme_1::of_table(&records.map(StoredRecord::hashes).collect::<Vec<_>>()))
    };
    let sums: Vec<_> = Table::ALL.iter().map(sum).collect();
    if scheme_1::of_root(sums.into_iter()) != hash.rules() {
        return Err(Error::Sum);
    }
    let tables = tables.into_iter().map(|(table, records)| {
        let records = records.into_iter().map(|record| {
            let hashes = record.hashes();
            Record::new(record.name, hashes, None)
        });
        (table, records.collect())
    });
    Ok(Contents { hash, missing: Vec::new(), tables: tables.collect(), sources: None })
}
