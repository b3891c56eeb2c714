//! The name and hashes of every record, and nothing else: enough to say where two games differ.
//!
//! Invariant: a `Manifest` holds no value of a rule, and its records' hashes add up to its root.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use tadb_runtime::Pack;
use tadb_schema::{Digest, HASH_SCHEME, Hashes, Table};

use crate::pack::HashTree;

/// The version of the JSON that this release writes.
pub(crate) const FORMAT: u32 = 1;

/// The names and hashes of a set of rules. It serialises as `tadb hash --manifest` prints it.
#[derive(Debug, PartialEq, Eq)]
pub struct Manifest {
    root: Hashes,
    /// One for each of [`Table::ALL`].
    tables: Vec<Listing>,
}

#[derive(Debug, PartialEq, Eq)]
struct Listing {
    hashes: Hashes,
    names: Vec<String>,
    records: Vec<Hashes>,
}

/// Why some bytes cannot be used as a manifest.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// They are not what `tadb hash --manifest` prints.
    #[error("not a manifest, which `tadb hash --manifest` prints: {0}")]
    Json(#[from] serde_json::Error),
    /// A later release wrote them.
    #[error("the manifest has {what} {found}, and this tadb reads {supported}; update tadb")]
    Version {
        /// `format` or `hash scheme`.
        what: &'static str,
        /// The manifest's version of that.
        found: u32,
        /// This release's.
        supported: u32,
    },
    /// A later release wrote them, with a table that this one lacks.
    #[error("the manifest has a table `{0}` that this tadb does not know; update tadb")]
    UnknownTable(String),
    /// They were edited or damaged.
    #[error("the manifest is damaged: its records' hashes do not add up to its root")]
    Sum,
}

impl Manifest {
    /// The manifest of a pack, from the hashes that it stores.
    pub fn of(pack: &Pack<'_>) -> Self {
        let listing = |&table: &Table| {
            let names = pack.rows(table).map(|row| table.name_of(row));
            Listing {
                hashes: pack.table_hashes(table),
                names: names.map(|name| public_name(table, name).into_owned()).collect(),
                records: pack.record_hashes(table).to_vec(),
            }
        };
        Self { root: pack.hashes(), tables: Table::ALL.iter().map(listing).collect() }
    }

    /// Reads a manifest and checks that it adds up.
    pub fn from_json(json: &[u8]) -> Result<Self, Error> {
        // PowerShell's `>` saves UTF-16 or a byte order mark, and this reads both.
        let json = encoding_rs::UTF_8.decode(json).0;
        // The versions alone come first: a later format may shape the rest in any way.
        let Versions { manifest, hash_scheme } = serde_json::from_str(&json)?;
        for (what, found, supported) in
            [("format", manifest, FORMAT), ("hash scheme", hash_scheme, HASH_SCHEME)]
        {
            if found != supported {
                return Err(Error::Version { what, found, supported });
            }
        }

        let Contents { hash, mut tables } = serde_json::from_str(&json)?;
        let listing = |table: &Table| {
            let records = tables.remove(table.name()).unwrap_or_default().into_iter();
            let (names, records): (_, Vec<_>) = records
                .map(|Record { name, content, gameplay }| {
                    (name.into_owned(), Hashes::from(Root { content, gameplay }))
                })
                .unzip();
            Listing { hashes: HashTree::of_table(&records), names, records }
        };
        let read = Self { root: hash.into(), tables: Table::ALL.iter().map(listing).collect() };
        if let Some((name, _)) = tables.pop_first() {
            return Err(Error::UnknownTable(name));
        }
        let sums = Table::ALL.iter().map(|&table| (table.name(), read.table_hashes(table)));
        if HashTree::of_root(sums, &Default::default()) == read.root {
            Ok(read)
        } else {
            Err(Error::Sum)
        }
    }

    /// The root hashes.
    pub fn hashes(&self) -> Hashes {
        self.root
    }

    /// The hashes of a table. Both are zero if it is empty.
    pub fn table_hashes(&self, table: Table) -> Hashes {
        self.tables[table as usize].hashes
    }

    /// The hashes of a table's records, in their order.
    pub fn record_hashes(&self, table: Table) -> &[Hashes] {
        &self.tables[table as usize].records
    }

    /// The [`public_name`] of each of a table's records, in their order.
    pub fn names(&self, table: Table) -> &[String] {
        &self.tables[table as usize].names
    }
}

/// What a manifest calls a record. A translation is named by its English, which is the game's own
/// prose, so the start of that text's hash stands in for it.
pub(crate) fn public_name(table: Table, name: &str) -> Cow<'_, str> {
    match table {
        Table::Translation => {
            format!("{:.16}", Digest(blake3::hash(name.as_bytes()).into())).into()
        }
        _ => name.into(),
    }
}

impl Serialize for Manifest {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Whole<'a> {
            #[serde(flatten)]
            versions: Versions,
            #[serde(flatten)]
            contents: Contents<'a>,
        }

        let records = |table| {
            let records = self.names(table).iter().zip(self.record_hashes(table));
            let records = records.map(|(name, hashes)| Record {
                name: name.into(),
                content: Hex(hashes.content),
                gameplay: Hex(hashes.gameplay),
            });
            records.collect()
        };
        let contents = Contents {
            hash: Root { content: Hex(self.root.content), gameplay: Hex(self.root.gameplay) },
            tables: Table::ALL.iter().map(|&table| (table.name().into(), records(table))).collect(),
        };
        let versions = Versions { manifest: FORMAT, hash_scheme: HASH_SCHEME };
        Whole { versions, contents }.serialize(out)
    }
}

#[derive(Serialize, Deserialize)]
struct Versions {
    manifest: u32,
    hash_scheme: u32,
}

#[derive(Serialize, Deserialize)]
struct Contents<'a> {
    hash: Root,
    tables: BTreeMap<String, Vec<Record<'a>>>,
}

#[derive(Serialize, Deserialize)]
struct Record<'a> {
    name: Cow<'a, str>,
    content: Hex,
    gameplay: Hex,
}

#[derive(Serialize, Deserialize)]
struct Root {
    content: Hex,
    gameplay: Hex,
}

impl From<Root> for Hashes {
    fn from(Root { content, gameplay }: Root) -> Self {
        Self { content: content.0, gameplay: gameplay.0 }
    }
}

struct Hex(Digest);

impl Serialize for Hex {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(&self.0)
    }
}

impl<'de> Deserialize<'de> for Hex {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        let hash = blake3::Hash::from_hex(String::deserialize(json)?).map_err(de::Error::custom)?;
        Ok(Self(Digest(hash.into())))
    }
}
