//! The name and hashes of every record, script and model: enough to say where two games differ.
//!
//! Invariant: a `Manifest` holds no value of a rule and no path on disk. Its root hashes are whole
//! and decide whether two games are equal; the others are short, and only name what differs.

mod format_1;
mod hex;
mod match_hash;

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize, Serializer};
use tadb_runtime::Pack;
use tadb_schema::{Digest, HASH_SCHEME, Hashes, Table};

pub(crate) use self::hex::Hex;
pub(crate) use self::match_hash::{match_hash, reachable_rules_hash};
use crate::pack::{Missing, reduce};

/// The version of the JSON that this release writes.
const FORMAT: u32 = 2;

/// The most bytes in a manifest: four times what format 1 took for 65,535 units and their wrecks.
pub(crate) const MAX_LEN: u64 = 128 << 20;

/// The names and hashes of a set of rules. It serialises as `tadb hash --manifest` prints it.
#[derive(Debug, PartialEq, Eq)]
pub struct Manifest {
    scheme: u32,
    contents: Contents,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Contents {
    hash: RootHashes,
    /// What the pack that it was made from did not hold.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    missing: Vec<String>,
    tables: BTreeMap<String, Vec<Record>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    sources: Option<Inventory>,
}

/// What `tadb hash --format json` prints.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RootHashes {
    pub(crate) content: Hex<32>,
    pub(crate) gameplay: Hex<32>,
    #[serde(rename = "match", default, skip_serializing_if = "Option::is_none")]
    pub(crate) match_hash: Option<Hex<32>>,
}

/// A record's [`public_name`], its content and gameplay hashes, and the number of its layer.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Record(
    String,
    Hex<4>,
    Hex<4>,
    #[serde(default, skip_serializing_if = "Option::is_none")] Option<usize>,
);

/// What sources know of their files, and a pack does not.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Inventory {
    /// The name of each layer, in mount order.
    pub(crate) layers: Vec<String>,
    /// The units' scripts and models.
    pub(crate) files: Vec<UnitFile>,
    /// One for each unit, in id order.
    pub(crate) units: Vec<UnitInputs>,
}

/// A file's path in the game, the start of its hash, and the number of its layer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct UnitFile(pub(crate) String, pub(crate) Hex<8>, pub(crate) usize);

/// The sums of a unit's texts, and the number of its script among the files.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct UnitInputs(pub(crate) Hex<16>, pub(crate) Option<usize>);

/// Why some bytes cannot be used as a manifest.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// They are not what `tadb hash --manifest` prints.
    #[error("not a manifest, which `tadb hash --manifest` prints: {0}")]
    Json(#[from] serde_json::Error),
    /// A later release wrote them.
    #[error("the manifest has {what} {found}, and this tadb reads up to {supported}; update tadb")]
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
    #[error("the manifest is damaged: its contents do not add up to its hash")]
    Sum,
}

impl Manifest {
    /// The manifest of a pack, which knows no files.
    pub fn of(pack: &Pack<'_>) -> Self {
        let missing = Missing::of(pack);
        // An upgraded pack has stand-ins for what it did not hold. Reducing never enlarges one.
        let reduced = (!missing.is_empty()).then(|| reduce(pack, &missing).ok()).flatten();
        let mut manifest = Self::with_layers(reduced.as_ref().unwrap_or(pack), |_, _| None);
        manifest.contents.missing = missing.iter().map(str::to_owned).collect();
        manifest
    }

    /// The manifest of sources. `layer_of` gives the layer of the record at a position.
    pub(crate) fn of_sources(
        pack: &Pack<'_>,
        layer_of: impl Fn(Table, usize) -> Option<usize>,
        inventory: Inventory,
        match_hash: Digest,
    ) -> Self {
        let mut manifest = Self::with_layers(pack, layer_of);
        manifest.contents.hash.match_hash = Some(Hex(match_hash.0));
        manifest.contents.sources = Some(inventory);
        manifest
    }

    fn with_layers(pack: &Pack<'_>, layer_of: impl Fn(Table, usize) -> Option<usize>) -> Self {
        let tables = Table::ALL.iter().map(|&table| {
            let rows = pack.rows(table).zip(pack.record_hashes(table)).enumerate();
            let records = rows.map(|(position, (row, &hashes))| {
                let name = public_name(table, table.name_of(row)).into_owned();
                Record::new(name, hashes, layer_of(table, position))
            });
            (table.name().to_owned(), records.collect())
        });
        let (hash, tables) = (RootHashes::new(pack.hashes(), None), tables.collect());
        let contents = Contents { hash, missing: Vec::new(), tables, sources: None };
        Self { scheme: HASH_SCHEME, contents }
    }

    /// Reads a manifest of any release up to this one, and checks that it is whole.
    pub fn from_json(json: &[u8]) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Checksum {
            checksum: Hex<8>,
        }

        // PowerShell's `>` saves UTF-16 or a byte order mark, and this reads both.
        let json = encoding_rs::UTF_8.decode(json).0;
        // The versions alone come first: a later format may shape the rest in any way.
        let Versions { manifest: format, hash_scheme: scheme } = serde_json::from_str(&json)?;
        for (what, found, supported) in
            [("format", format, FORMAT), ("hash scheme", scheme, HASH_SCHEME)]
        {
            if !(1..=supported).contains(&found) {
                return Err(Error::Version { what, found, supported });
            }
        }
        let manifest = match format {
            1 if scheme == 1 => Self { scheme, contents: format_1::read(&json)? },
            1 => return Err(Error::Sum),
            _ => Self { scheme, contents: serde_json::from_str(&json)? },
        };
        if format > 1 && serde_json::from_str::<Checksum>(&json)?.checksum != manifest.checksum()? {
            return Err(Error::Sum);
        }
        let is_known = |name: &&String| Table::ALL.iter().any(|table| table.name() == *name);
        match manifest.contents.tables.keys().find(|name| !is_known(name)) {
            Some(name) => Err(Error::UnknownTable(name.clone())),
            None => Ok(manifest),
        }
    }

    /// The root hashes.
    pub fn hashes(&self) -> Hashes {
        self.contents.hash.rules()
    }

    /// The `match` hash, if the manifest was made from sources.
    pub fn match_hash(&self) -> Option<Digest> {
        self.contents.hash.match_hash.map(|hash| Digest(hash.0))
    }

    /// The version of the way in which its hashes were made.
    pub(crate) fn scheme(&self) -> u32 {
        self.scheme
    }

    /// What the pack that it was made from did not hold.
    pub(crate) fn missing(&self) -> Missing {
        self.contents.missing.iter().cloned().collect()
    }

    /// The records of a table, in their order.
    pub(crate) fn records(&self, table: Table) -> &[Record] {
        self.contents.tables.get(table.name()).map_or(&[], Vec::as_slice)
    }

    /// What it knows of files, if it was made from sources.
    pub(crate) fn inventory(&self) -> Option<&Inventory> {
        self.contents.sources.as_ref()
    }

    /// A hash of all that it holds, whatever the spacing and key order of its JSON.
    fn checksum(&self) -> Result<Hex<8>, serde_json::Error> {
        let json = serde_json::to_vec(&(self.scheme, &self.contents))?;
        Ok(Hex::start_of(Digest(blake3::hash(&json).into())))
    }
}

impl RootHashes {
    pub(crate) fn new(rules: Hashes, match_hash: Option<Digest>) -> Self {
        let (content, gameplay) = (Hex(rules.content.0), Hex(rules.gameplay.0));
        Self { content, gameplay, match_hash: match_hash.map(|hash| Hex(hash.0)) }
    }

    fn rules(self) -> Hashes {
        Hashes { content: self.content.padded(), gameplay: self.gameplay.padded() }
    }
}

impl Record {
    fn new(name: String, hashes: Hashes, layer: Option<usize>) -> Self {
        Self(name, Hex::start_of(hashes.content), Hex::start_of(hashes.gameplay), layer)
    }

    /// As much of `hashes` as a manifest keeps of a record's, and zeros after that.
    pub(crate) fn shortened(hashes: Hashes) -> Hashes {
        Self::new(String::new(), hashes, None).hashes()
    }

    pub(crate) fn name(&self) -> &str {
        &self.0
    }

    /// Its [`shortened`](Self::shortened) hashes.
    pub(crate) fn hashes(&self) -> Hashes {
        Hashes { content: self.1.padded(), gameplay: self.2.padded() }
    }

    /// The number of its layer in the [`Inventory`].
    pub(crate) fn layer(&self) -> Option<usize> {
        self.3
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

#[derive(Serialize, Deserialize)]
struct Versions {
    manifest: u32,
    hash_scheme: u32,
}

impl Serialize for Manifest {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Whole<'a> {
            #[serde(flatten)]
            versions: Versions,
            #[serde(flatten)]
            contents: &'a Contents,
            checksum: Hex<8>,
        }

        let versions = Versions { manifest: FORMAT, hash_scheme: self.scheme };
        let checksum = self.checksum().map_err(serde::ser::Error::custom)?;
        Whole { versions, contents: &self.contents, checksum }.serialize(out)
    }
}
