//! The hashes of the first release, which its manifests and packs hold.
//!
//! Invariant: it sees only the keys of format 1, marked as they were then.

mod keys;

use foldhash::HashSet;
use rayon::prelude::*;
use tadb_runtime::Pack;
use tadb_schema::{Digest, Effect, Field, Hashes, Pairs, Row, Rows, Shape, Store, Table, Value};

use super::hash::{digest, root_nodes};
use super::missing::SURELY_UNCUT;
use super::{HashTree, record_affects_play};

// The first byte of what is hashed.
const RECORD: u8 = 0;
const TABLE: u8 = 1;
const ROOT: u8 = 2;

/// The hashes that the first release gave to these rules. A record that it did not hold has zeros.
pub(crate) fn of(pack: &Pack<'_>) -> HashTree {
    of_store(pack.slices())
}

pub(super) fn of_store(store: &impl Store) -> HashTree {
    let of_one = |&table: &Table| {
        let keys = TableKeys::new(table);
        let records: Vec<_> = store.rows(table.array()).map(|row| keys.hashes(row)).collect();
        (of_table(&records), records)
    };
    let tables: Vec<_> = Table::ALL.par_iter().map(of_one).collect();
    let root = of_root(Table::ALL.iter().zip(&tables).map(|(table, it)| (table.name(), it.0)));
    HashTree { root, tables }
}

/// The hashes of a table with these records. Zero ones are left out.
pub(crate) fn of_table(records: &[Hashes]) -> Hashes {
    let hash = |pick: fn(&Hashes) -> Digest| {
        let hashes = records.iter().map(pick).filter(|hash| *hash != Digest::ZERO);
        digest(&[TABLE].into_iter().chain(hashes.flat_map(|hash| hash.0)).collect::<Vec<_>>())
    };
    Hashes { content: hash(|it| it.content), gameplay: hash(|it| it.gameplay) }
}

/// The root over tables with these names and hashes, in this order. Zero ones are left out.
pub(crate) fn of_root<'a>(tables: impl Iterator<Item = (&'a str, Hashes)>) -> Hashes {
    let [content, gameplay] = root_nodes(&[ROOT, 1, 0, 0, 0], tables).map(|node| digest(&node));
    Hashes { content, gameplay }
}

/// Whether a record's hashes are sure to be those that the first release gave to the same text.
/// That release did not cut translations.
pub(crate) fn is_comparable(table: Table, row: Row<'_>) -> bool {
    let is_short = |pair| matches!(entry(pair), (_, Value::Text(it)) if it.len() <= SURELY_UNCUT);
    match (table, row.field("languages")) {
        (Table::Translation, Some(Value::List(mut pairs))) => pairs.all(is_short),
        _ => true,
    }
}

/// Whether the records of `table` had this field in format 1.
pub(super) fn had(table: Table, field: &Field) -> bool {
    released(table).is_some_and(|keys| has(keys.play, field) || has(keys.cosmetic, field))
}

fn released(table: Table) -> Option<&'static keys::Keys> {
    keys::TABLES.iter().find(|keys| keys.table == table.name())
}

fn has(words: &str, field: &Field) -> bool {
    words.split(' ').any(|word| word == field.key)
}

fn entry(pair: Row<'_>) -> (&str, Value<'_>) {
    let fields = pair.layout().fields;
    (pair.text(pair.read_at(fields[0].offset)), pair.value(&fields[1]))
}

/// The fields that are hashed, sorted by key.
fn sorted(fields: impl Iterator<Item = &'static Field>) -> Vec<&'static Field> {
    let mut fields: Vec<_> = fields.filter(|it| it.effect != Effect::Positional).collect();
    fields.sort_unstable_by_key(|field| field.key);
    fields
}

struct TableKeys {
    table: Table,
    all: Vec<&'static Field>,
    play: Vec<&'static Field>,
    /// The keys of `extra` that do not affect play.
    known: HashSet<&'static str>,
}

impl TableKeys {
    fn new(table: Table) -> Self {
        let (play, inert) = released(table).map_or(("", ""), |keys| (keys.play, keys.inert));
        let fields = table.layout().fields.iter().filter(|field| had(table, field));
        let read = fields.clone().filter(|it| it.reader.is_some()).map(|it| it.key);
        Self {
            table,
            all: sorted(fields.clone()),
            play: sorted(fields.filter(|field| has(play, field))),
            known: read.chain(inert.split_whitespace()).collect(),
        }
    }

    fn hashes(&self, row: Row<'_>) -> Hashes {
        let has_no_builds = matches!(row.field("builds"), Some(Value::List(it)) if it.len() == 0);
        if self.table == Table::UnresolvedMenu && has_no_builds {
            return Hashes::default();
        }
        let hash = |fields: &[&'static Field], known| {
            let mut node = Node { bytes: vec![RECORD], known };
            node.keyed(row, fields);
            if node.bytes.len() > 1 {
                node.bytes.resize(node.bytes.len().next_multiple_of(128), 0);
            }
            digest(&node.bytes)
        };
        let play = if record_affects_play(self.table, row) { &self.play[..] } else { &[] };
        Hashes { content: hash(&self.all, None), gameplay: hash(play, Some(&self.known)) }
    }
}

struct Node<'a> {
    bytes: Vec<u8>,
    /// For the gameplay hash alone: [`TableKeys::known`].
    known: Option<&'a HashSet<&'static str>>,
}

impl Node<'_> {
    /// Each field that is not zero or empty, after its key.
    fn keyed(&mut self, row: Row<'_>, fields: &[&'static Field]) {
        for field in fields {
            let start = self.bytes.len();
            self.bytes.push(field.key.len() as u8);
            self.bytes.extend(field.key.bytes());
            if !self.value(field, row.value(field)) {
                self.bytes.truncate(start);
            }
        }
    }

    /// Writes a value, and returns whether it is more than zero or empty.
    fn value(&mut self, field: &Field, value: Value<'_>) -> bool {
        let folds = self.known.is_some() && field.key != "yardmap";
        match value {
            Value::Int(number) => self.number(number as u32),
            Value::Float(number) => self.number(number.to_bits()),
            Value::Flag(on) => on,
            Value::Text(text) => self.text(text, folds),
            Value::Ref { id, name, .. } => {
                self.text(name, folds);
                self.bytes.push(id.is_some().into());
                !name.is_empty()
            }
            Value::Record(row) => self.object(row),
            Value::List(rows) if rows.layout().name == "Pair" => self.pairs(field, rows),
            Value::List(rows) => self.list(rows),
        }
    }

    fn number(&mut self, number: u32) -> bool {
        self.bytes.extend(number.to_le_bytes());
        number != 0
    }

    fn text(&mut self, text: &str, folds: bool) -> bool {
        self.number(text.len() as u32);
        self.bytes.extend(text.bytes().map(|it| if folds { it.to_ascii_lowercase() } else { it }));
        !text.is_empty()
    }

    fn object(&mut self, row: Row<'_>) -> bool {
        let start = self.bytes.len();
        self.keyed(row, &sorted(row.layout().fields.iter()));
        self.bytes.push(0);
        self.bytes.len() > start + 1
    }

    fn pairs(&mut self, field: &Field, rows: Rows<'_>) -> bool {
        let known = self.known.filter(|_| field.pairs == Pairs::Unread);
        let pairs = rows.map(entry).filter(|(key, _)| !known.is_some_and(|it| it.contains(key)));
        let is_filled = self.number(pairs.clone().count() as u32);
        for (key, value) in pairs {
            self.text(key, false);
            if let Value::Text(text) = value {
                self.text(text, false);
            }
        }
        is_filled
    }

    fn list(&mut self, rows: Rows<'_>) -> bool {
        let is_filled = self.number(rows.len() as u32);
        match rows.layout().shape {
            Shape::Tuple => self.bytes.extend(rows.as_bytes()),
            Shape::Object => rows.for_each(|row| _ = self.object(row)),
            _ => {
                let fields = rows.flat_map(Row::fields);
                for (field, value) in fields.filter(|(it, _)| it.effect != Effect::Positional) {
                    self.value(field, value);
                }
            }
        }
        is_filled
    }
}
