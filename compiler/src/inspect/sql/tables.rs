//! The tables, and their rows in a pack. A record's columns follow from its field declarations.
//!
//! Invariant: rows are in the pack's order, and the `rowid` of each is its place, from 1.

use std::collections::BTreeMap;
use std::io::{self, Write};

use rusqlite::Connection;
use rusqlite::types::Value as Cell;
use tadb_runtime::{Pack, Row, Rows, Table, Value};
use tadb_schema::{Effect, Field, Reader, Type};

use super::{Result, values};
use crate::inspect::dps;
use crate::rules::RecordId;

/// Quantities are never integers to SQLite, which would then drop the fraction of a quotient.
const QUANTITY: &str = "REAL";
const INTEGER: &str = "INTEGER";
/// The game matches names in any letter case.
const TEXT: &str = "TEXT COLLATE NOCASE";

pub(crate) const EXAMPLES: &str = r#"Examples:
  tadb sql mymod "SELECT name, dps / buildcostmetal AS value FROM units ORDER BY value DESC LIMIT 10"
  tadb sql mymod "SELECT unitname, range FROM units JOIN weapons ON section = weapon1"
  tadb sql mymod "SELECT builder, count(*) FROM menus WHERE menu GROUP BY builder"
  tadb sql mymod "UPDATE weapons SET reloadtime = reloadtime / 2 WHERE beamweapon"

An UPDATE shows what would change, and with --write edits the files."#;

pub(super) struct SqlTable {
    pub(super) name: &'static str,
    about: &'static str,
    /// The table of the pack that its rows come from.
    pub(super) records: Table,
    pub(super) rows: RowKind,
    pub(super) columns: Vec<Column>,
}

/// What one row stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RowKind {
    Record,
    DamageLine,
    Category,
    Button,
}

pub(super) struct Column {
    pub(super) name: &'static str,
    sql_type: &'static str,
    pub(super) content: Content,
    /// Whether the statement sets it.
    pub(super) is_set: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Content {
    /// A field of the record, after its number.
    Field(usize, &'static Field),
    /// A line of `[DAMAGE]`: for a weapon, the default.
    Damage,
    Dps,
    /// What a row of a list is about.
    Other,
}

/// A value to put in place of the pack's, for a field of a record, and whether it is to be set.
pub(super) type Replace<'a> = &'a dyn Fn(RecordId, &Field, bool) -> Option<Cell>;

impl Column {
    /// Whether a key in a file holds its value.
    pub(super) fn can_be_set(&self) -> bool {
        match self.content {
            Content::Field(_, field) => {
                field.reader.is_some() && field.effect != Effect::Positional
            }
            Content::Damage => true,
            Content::Dps | Content::Other => false,
        }
    }

    fn of_field((number, field): (usize, &'static Field)) -> Option<Self> {
        let sql_type = match field.ty {
            Type::Text | Type::Ref(_) => TEXT,
            Type::List(_) if field.reader == Some(Reader::Words) || field.key == "extra" => TEXT,
            Type::List(_) | Type::Record(_) | Type::Flags(_) => return None,
            Type::Flag(_) => INTEGER,
            _ if field.key == "id" => INTEGER,
            _ => QUANTITY,
        };
        Some(Self {
            name: field.key,
            sql_type,
            content: Content::Field(number, field),
            is_set: false,
        })
    }
}

impl SqlTable {
    pub(super) fn all() -> Vec<Self> {
        let column = |name, sql_type, content| Column { name, sql_type, content, is_set: false };
        let (text, integer) = (
            |name| column(name, TEXT, Content::Other),
            |name| column(name, INTEGER, Content::Other),
        );
        let dps = || column("dps", QUANTITY, Content::Dps);
        let of_records = |records: Table, about, more: Vec<Column>| {
            let fields = records.layout().fields.iter().enumerate().filter_map(Column::of_field);
            let columns = fields.chain(more).collect();
            Self { name: records.name(), about, records, rows: RowKind::Record, columns }
        };
        vec![
            of_records(Table::Unit, "a unit", vec![dps()]),
            of_records(
                Table::Weapon,
                "a weapon, which units name by its section",
                vec![column("damage", QUANTITY, Content::Damage), dps()],
            ),
            of_records(Table::Feature, "a feature, such as a wreck", Vec::new()),
            of_records(Table::MovementClass, "a movement class", Vec::new()),
            Self {
                name: "damage",
                about: "a line of a weapon's [DAMAGE]; its unit may be 'default'",
                records: Table::Weapon,
                rows: RowKind::DamageLine,
                columns: vec![
                    text("weapon"),
                    text("unit"),
                    column("amount", QUANTITY, Content::Damage),
                ],
            },
            Self {
                name: "categories",
                about: "a word of a unit's category",
                records: Table::Unit,
                rows: RowKind::Category,
                columns: vec![text("unit"), text("category")],
            },
            Self {
                name: "menus",
                about: "a button, in the player's menu, the computer player's builds, or both",
                records: Table::Unit,
                rows: RowKind::Button,
                columns: [text("builder"), integer("page"), integer("button"), text("unit")]
                    .into_iter()
                    .chain(["download", "menu", "builds"].map(integer))
                    .collect(),
            },
        ]
    }

    pub(super) fn is_updated(&self) -> bool {
        self.columns.iter().any(|it| it.is_set)
    }

    pub(super) fn definition(&self) -> String {
        let columns = self.columns.iter().map(|it| format!("\"{}\" {}", it.name, it.sql_type));
        format!("CREATE TABLE {} ({})", self.name, Vec::from_iter(columns).join(", "))
    }

    pub(super) fn fill(
        &self,
        connection: &Connection,
        pack: &Pack<'_>,
        replace: Replace<'_>,
    ) -> Result<()> {
        let transaction = connection.unchecked_transaction()?;
        let (names, marks) = (names(&self.columns), vec!["?"; self.columns.len()].join(","));
        let mut insert =
            connection.prepare(&format!("INSERT INTO {} ({names}) VALUES ({marks})", self.name))?;
        let dps: Vec<_> = match self.records {
            _ if !self.columns.iter().any(|it| matches!(it.content, Content::Dps)) => Vec::new(),
            Table::Unit => pack.units().map(dps::of_unit).collect(),
            _ => pack.weapons().map(dps::of_weapon).collect(),
        };
        for (position, record) in pack.rows(self.records).enumerate() {
            for row in self.rows_of(position, record, &dps, replace) {
                insert.execute(rusqlite::params_from_iter(row))?;
            }
        }
        Ok(transaction.commit()?)
    }

    fn rows_of(
        &self,
        position: usize,
        record: Row<'_>,
        dps: &[Option<f64>],
        replace: Replace<'_>,
    ) -> Vec<Vec<Cell>> {
        let owner = || Cell::Text(self.records.name_of(record).to_owned());
        match self.rows {
            RowKind::Record => {
                let cell = |column: &Column| match column.content {
                    Content::Field(_, field) => {
                        replace(RecordId::new(self.records, position), field, column.is_set)
                            .unwrap_or_else(|| values::of_field(field, record.value(field)))
                    }
                    Content::Damage => {
                        list(record, "damage").next().map(|it| get(it, "amount")).into()
                    }
                    Content::Dps => dps[position].into(),
                    Content::Other => Cell::Null,
                };
                vec![self.columns.iter().map(cell).collect()]
            }
            RowKind::DamageLine => {
                let row = |line| vec![owner(), get(line, "name"), get(line, "amount")];
                list(record, "damage").map(row).collect()
            }
            RowKind::Category => {
                list(record, "category").map(|word| vec![owner(), get(word, "name")]).collect()
            }
            RowKind::Button => buttons(record, owner),
        }
    }
}

/// `"a","b"`
pub(super) fn names<'a>(columns: impl IntoIterator<Item = &'a Column>) -> String {
    Vec::from_iter(columns.into_iter().map(|it| format!("\"{}\"", it.name))).join(",")
}

/// A builder's `menu` and `builds`, with one row for an entry that is in both.
fn buttons(builder: Row<'_>, name: impl Fn() -> Cell) -> Vec<Vec<Cell>> {
    let mut found = BTreeMap::<_, (Row<'_>, [bool; 2])>::new();
    for (index, key) in ["menu", "builds"].into_iter().enumerate() {
        for entry in list(builder, key) {
            let place = ["page", "button", "id"].map(|key| match entry.field(key) {
                Some(Value::Int(number)) => number,
                _ => 0,
            });
            found.entry(place).or_insert((entry, [false; 2])).1[index] = true;
        }
    }
    let row = |(entry, lists): (Row<'_>, [bool; 2])| {
        let own = ["page", "button", "name", "download"].map(|key| get(entry, key));
        [name()].into_iter().chain(own).chain(lists.map(Cell::from)).collect()
    };
    found.into_values().map(row).collect()
}

/// The items of one of a record's lists.
pub(super) fn list<'a>(record: Row<'a>, key: &str) -> Rows<'a> {
    match record.field(key) {
        Some(Value::List(items)) => items,
        _ => unreachable!("`{key}` is a list of the table that it is asked of"),
    }
}

fn get(row: Row<'_>, key: &str) -> Cell {
    row.layout().field(key).map_or(Cell::Null, |field| values::of_field(field, row.value(field)))
}

/// Writes the tables with their columns, and some statements to try.
pub(crate) fn write_overview(out: &mut impl Write) -> io::Result<()> {
    let indented = textwrap::Options::new(100).initial_indent("  ").subsequent_indent("  ");
    for table in SqlTable::all() {
        let name = |it: &Column| format!("{}{}", it.name, if it.can_be_set() { "" } else { "*" });
        let columns = Vec::from_iter(table.columns.iter().map(name)).join(", ");
        let columns = textwrap::fill(&columns, &indented);
        writeln!(out, "{}: each row is {}\n{columns}\n", table.name, table.about)?;
    }
    writeln!(out, "A column marked * is derived, and cannot be set.\n\n{EXAMPLES}")
}
