//! Runs an `UPDATE`, and turns each cell that it changed into an edit of the text.
//!
//! Invariant: the statement sees numbers as they are written, so that halving 0.35 s gives 0.175
//! and not half of the 10 ticks that the game makes of it.

use foldhash::HashMap;
use rusqlite::types::Value as Cell;
use tadb_runtime::{Pack, Table};
use tadb_schema::records::{Damage, Weapon};
use tadb_schema::{Field, Reader};

use super::tables::{self, Column, Content, RowKind, SqlTable};
use super::{Database, Error, Result, Update, values};
use crate::base::{FileId, printable, singular};
use crate::compile::Compilation;
use crate::inspect::edit::Edits;
use crate::rules::keys::{field_of, number_of};
use crate::rules::value::{Number, read_number};
use crate::rules::{self, Detail, Numeric, Source};
use crate::syntax::{KeyValue, Section};

const AMOUNT: &Field = field_of::<Damage>("amount");

/// What an `UPDATE` did.
pub(crate) struct Updated {
    /// How many rows it applied to.
    pub(crate) rows: usize,
    pub(crate) files: Vec<EditedFile>,
    table: Table,
    /// Each edit, if it gives a record's own field a number: the record's position, and that.
    numbers: Vec<Option<(usize, &'static Field, Number)>>,
}

impl Updated {
    /// Whether each edit plainly had its effect: `new` holds its number, and `old` did not.
    pub(crate) fn has_plain_effect(&self, old: &Pack<'_>, new: &Pack<'_>) -> bool {
        self.numbers.iter().all(|edit| {
            let Some((position, field, number)) = *edit else { return false };
            let [Some(old), Some(new)] = [old, new].map(|it| it.rows(self.table).get(position))
            else {
                return false;
            };
            self.table.name_of(old) == self.table.name_of(new)
                && [old, new].map(|row| row.value(field).number() == Some(number)) == [false, true]
        })
    }
}

/// A file in which an `UPDATE` changed something.
pub(crate) struct EditedFile {
    pub(crate) file: FileId,
    pub(crate) bytes: Vec<u8>,
    /// How many values differ.
    pub(crate) values: usize,
}

/// A cell that the statement changed.
struct Change<'a> {
    /// The position of the record in its table.
    record: usize,
    /// For a weapon's damage, the position of the line.
    line: usize,
    column: &'a Column,
    value: Cell,
}

/// A compilation, with the pack that was taken from it.
#[derive(Clone, Copy)]
struct Rules<'a> {
    compiled: &'a Compilation,
    pack: &'a Pack<'a>,
}

impl Database {
    /// Runs `sql`, which [`Database::examine`] found to be `update`.
    pub(crate) fn update(
        &self,
        sql: &str,
        update: &Update,
        compiled: &Compilation,
        pack: &Pack<'_>,
    ) -> Result<Updated> {
        let (rules, target) = (Rules { compiled, pack }, &self.tables[update.table]);
        let columns: Vec<_> = update.columns.iter().map(|&index| &target.columns[index]).collect();
        for table in self.named_in(sql) {
            let is_set = |field: &Field| {
                table.name == target.name && columns.iter().any(|it| it.name == field.key)
            };
            table.fill(&self.connection, pack, &|position, field| {
                rules.as_written(table.records, position, field, is_set(field))
            })?;
        }

        let before = self.cells(target, &columns)?;
        let mut statement = self.connection.prepare(sql)?;
        // `RETURNING` gives rows, and the statement ends only after the last.
        statement.query_map([], |_| Ok(()))?.collect::<rusqlite::Result<()>>()?;
        let rows = self.connection.changes() as usize;

        let places = pack.rows(target.records).enumerate().flat_map(|(record, row)| {
            let is_list = target.rows == RowKind::DamageLine;
            let lines = if is_list { tables::list(row, "damage").count() } else { 1 };
            (0..lines).map(move |line| (record, line))
        });
        let places = places.flat_map(|place| columns.iter().map(move |&column| (place, column)));
        let cells = places.zip(before.into_iter().zip(self.cells(target, &columns)?));
        let changes = cells.filter_map(|(((record, line), column), (old, value))| {
            (old != value).then_some(Change { record, line, column, value })
        });
        rules.edit(target.records, &Vec::from_iter(changes), rows)
    }

    /// The cells of some columns, row by row.
    fn cells(&self, table: &SqlTable, columns: &[&Column]) -> Result<Vec<Cell>> {
        let names = Vec::from_iter(columns.iter().map(|it| format!("\"{}\"", it.name))).join(",");
        let sql = format!("SELECT {names} FROM {} ORDER BY rowid", table.name);
        let (mut statement, mut cells) = (self.connection.prepare(&sql)?, Vec::new());
        let mut rows = statement.query([])?;
        while let Some(row) = rows.next()? {
            for column in 0..columns.len() {
                cells.push(row.get(column)?);
            }
        }
        Ok(cells)
    }
}

impl<'a> Rules<'a> {
    fn section(self, table: Table, position: usize) -> Option<Section<'a>> {
        Some(self.compiled.game.section(self.compiled.decisions.of(table, position)?))
    }

    /// A value as its file has it. For a column that is only read, that is used only where the
    /// game stores that very number, rounded.
    fn as_written(
        self,
        table: Table,
        position: usize,
        field: &Field,
        is_set: bool,
    ) -> Option<Cell> {
        if !is_set && !matches!(field.reader, Some(Reader::Scaled(_))) {
            return None;
        }
        let text = self.section(table, position)?.get(field.key)?.value();
        if !values::is_number(field) {
            let text = Some(text).filter(|text| !text.is_empty())?;
            return Some(self.compiled.game.decode(text).replace('\r', "").into());
        }
        let (number, stored) = values::unrounded(field, text)?;
        let in_pack = self.pack.rows(table).get(position)?.value(field).number();
        (is_set || in_pack == Some(stored)).then_some(number.into())
    }

    fn edit(self, table: Table, changes: &[Change<'_>], rows: usize) -> Result<Updated> {
        let game = &self.compiled.game;
        let (mut edits, mut counts) =
            (Edits::new(game.documents()), vec![0; game.documents().len()]);
        let (mut spellings, damage) = (HashMap::default(), self.damage_lines(changes));
        let mut numbers = Vec::new();
        for changes in changes.chunk_by(|a, b| a.record == b.record) {
            let position = changes[0].record;
            let Some(section) = self.section(table, position) else { continue };
            for change in changes {
                let refuse = |why: &str| self.refusal(table, change, why);
                let (field, entry) = match change.column.content {
                    Content::Field(field) => (field, section.get(field.key)),
                    _ => (AMOUNT, damage.get(&(position, change.line)).copied()),
                };
                let text = values::text_for(field, &change.value, game.settings().encoding);
                let text = text.map_err(|why| refuse(&why))?;
                let is_number =
                    matches!(change.column.content, Content::Field(it) if values::is_number(it));
                let number =
                    text.as_ref().filter(|_| is_number).map(|it| read_number(field, it).number);
                match (text, entry, change.column.content) {
                    (_, Some(entry), _) if has_swallowed(entry) => {
                        return Err(refuse("its value lacks a `;`, which `tadb check --fix` adds"));
                    }
                    (None, None, _) => continue,
                    (Some(text), Some(entry), _) if text == entry.value() => continue,
                    (None, Some(_), _) => edits.remove(section, field.key),
                    (Some(text), Some(entry), _) => edits.change(entry, &text),
                    (Some(text), None, Content::Field(_)) => {
                        let spelling = || self.spelling(table, field.key);
                        edits.add(
                            section,
                            spellings.entry(field.key).or_insert_with(spelling),
                            &text,
                        );
                    }
                    (Some(text), None, _) => match section.section("DAMAGE") {
                        Some(inner) => edits.add(inner, "default", &text),
                        None => edits.add_section(section, "DAMAGE", "default", &text),
                    },
                }
                numbers.push(number.map(|number| (position, field, number)));
                counts[section.span().file.index()] += 1;
            }
        }
        let edited =
            |(file, bytes): (FileId, _)| EditedFile { file, bytes, values: counts[file.index()] };
        Ok(Updated { rows, files: edits.apply().into_iter().map(edited).collect(), table, numbers })
    }

    /// Where the lines of damage among `changes` are written, by their weapon's and own position.
    fn damage_lines(self, changes: &[Change<'_>]) -> HashMap<(usize, usize), KeyValue<'a>> {
        let game = &self.compiled.game;
        let mut is_traced = vec![false; game.documents().len()];
        let changes = changes.iter().filter(|it| matches!(it.column.content, Content::Damage));
        for weapon in changes.filter_map(|it| self.section(Table::Weapon, it.record)) {
            is_traced[weapon.id().file.index()] = true;
        }
        if !is_traced.contains(&true) {
            return HashMap::default();
        }
        let sources = rules::decide(game, Detail::Files(&is_traced)).sources.into_iter();
        let lines = sources.filter(|it| {
            it.is_own
                && it.record.table == Table::Weapon
                && it.path.field() == const { number_of::<Weapon>("damage") }
        });
        let place = |it: &Source| (it.record.position as usize, it.path.item());
        lines.filter_map(|it| Some((place(&it), game.field(it.key)?))).collect()
    }

    /// `key` as the first record that has it spells it: `MaxDamage`.
    fn spelling(self, table: Table, key: &str) -> String {
        let mut positions = 0..self.pack.rows(table).len();
        let entry = positions.find_map(|position| self.section(table, position)?.get(key));
        entry.map_or(key.into(), |entry| self.compiled.game.decode(entry.key())).into_owned()
    }

    fn refusal(self, table: Table, change: &Change<'_>, why: &str) -> Error {
        let name = self.pack.rows(table).get(change.record).map_or("", |row| table.name_of(row));
        let value = match &change.value {
            Cell::Null => "NULL".to_owned(),
            Cell::Blob(_) => "a blob".to_owned(),
            Cell::Text(text) => format!("'{}'", printable(&format!("{text:.64}"))),
            number => values::plain(number),
        };
        let (kind, column) = (singular(table), change.column.name);
        Error::Refused(format!("cannot set {column} of {kind} {name} to {value}: {why}"))
    }
}

/// Whether the value runs on over another field, which replacing it would erase.
fn has_swallowed(entry: KeyValue<'_>) -> bool {
    let value = entry.value();
    value.contains(&b'=') || value.contains(&b'}')
}
