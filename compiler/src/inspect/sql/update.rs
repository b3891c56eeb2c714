//! Runs an `UPDATE`, and turns each cell that it changed into an edit of the text.
//!
//! Invariant: the statement sees numbers as they are written, so that halving 0.35 s gives 0.175
//! and not half of the 10 ticks that the game makes of it.

use std::cell::LazyCell;

use foldhash::HashMap;
use rusqlite::types::Value as Cell;
use tadb_runtime::{Pack, Table};
use tadb_schema::records::{Damage, Weapon};
use tadb_schema::{Field, Reader};

use super::tables::{self, Column, Content, RowKind, SqlTable};
use super::{Database, Error, Result, values};
use crate::base::{FileId, printable, singular};
use crate::check::run_on::runs_on;
use crate::compile::Compilation;
use crate::inspect::edit::Edits;
use crate::inspect::section_of;
use crate::rules::keys::{field_of, number_of};
use crate::rules::{
    DAMAGE_SECTION, DEFAULT_DAMAGE, Numeric, RecordId, ValuePath, damage_keys, name_of, row_of,
};
use crate::syntax::{KeyValue, Section};

/// What an `UPDATE` did.
pub(crate) struct Updated<'a> {
    /// How many rows it applied to.
    pub(crate) rows: usize,
    pub(crate) files: Vec<EditedFile>,
    /// Those of one record lie together.
    pub(super) edits: Vec<Edit<'a>>,
}

/// A cell whose text was changed.
pub(super) struct Edit<'a> {
    pub(super) file: FileId,
    pub(super) cell: CellId<'a>,
    /// What was written, which is nothing for a key that was removed.
    pub(super) text: Vec<u8>,
    /// Whether earlier lines of the key were removed with it.
    pub(super) removes_repeats: bool,
}

/// A file in which an `UPDATE` changed something.
pub(crate) struct EditedFile {
    pub(crate) file: FileId,
    pub(crate) bytes: Vec<u8>,
    /// How many values differ.
    pub(crate) values: usize,
}

/// A cell, by where its value is in the pack.
#[derive(Clone, Copy)]
pub(super) struct CellId<'a> {
    pub(super) record: RecordId,
    /// For a weapon's damage, the position of the line.
    line: usize,
    column: &'a Column,
}

impl CellId<'_> {
    pub(super) fn field(self) -> &'static Field {
        match self.column.content {
            Content::Field(_, field) => field,
            _ => const { field_of::<Damage>("amount") },
        }
    }

    pub(super) fn path(self) -> ValuePath {
        let [list, amount] =
            const { [number_of::<Weapon>("damage"), number_of::<Damage>("amount")] };
        match self.column.content {
            Content::Field(number, _) => ValuePath::default().then(number),
            _ => ValuePath::default().then(list).then(self.line).then(amount),
        }
    }
}

/// The key that holds each of some cells of the record that `section` makes.
pub(super) fn keys_of<'a, 'c>(
    section: Option<Section<'a>>,
    cells: impl Iterator<Item = CellId<'c>>,
) -> impl Iterator<Item = Option<KeyValue<'a>>> {
    let damage = LazyCell::new(move || section.map(damage_keys).unwrap_or_default());
    cells.map(move |cell| match cell.column.content {
        Content::Field(_, field) => section?.get(field.key),
        _ => *damage.get(cell.line)?,
    })
}

/// Turns cells into text and back, for a compilation and the pack that was taken from it.
#[derive(Clone, Copy)]
struct Editor<'a> {
    compiled: &'a Compilation,
    pack: &'a Pack<'a>,
}

impl Database {
    /// Runs the statement that this database is for, which [is an update](Self::is_update).
    pub(crate) fn update(
        &self,
        sql: &str,
        compiled: &Compilation,
        pack: &Pack<'_>,
    ) -> Result<Updated<'_>> {
        let editor = Editor { compiled, pack };
        for table in &self.tables {
            table.fill(&self.connection, pack, &|record, field, is_set| {
                editor.as_written(record, field, is_set)
            })?;
        }

        let target =
            self.tables.iter().find(|it| it.is_updated()).expect("an update sets a column");
        let columns: Vec<_> = target.columns.iter().filter(|it| it.is_set).collect();
        let before = self.cells(target, &columns)?;
        let mut statement = self.connection.prepare(sql)?;
        // `RETURNING` gives rows, and the statement ends only after the last.
        statement.query_map([], |_| Ok(()))?.collect::<rusqlite::Result<()>>()?;
        let rows = self.connection.changes() as usize;

        let lines = pack.rows(target.records).enumerate().flat_map(|(position, row)| {
            let is_list = target.rows == RowKind::DamageLine;
            let lines = if is_list { tables::list(row, "damage").len() } else { 1 };
            (0..lines).map(move |line| (RecordId::new(target.records, position), line))
        });
        let places = lines.flat_map(|(record, line)| {
            columns.iter().map(move |&column| CellId { record, line, column })
        });
        let cells = places.zip(self.cells(target, &columns)?).zip(before);
        let changes = cells.filter(|((_, new), old)| new != old).map(|(change, _)| change);
        editor.edit(&Vec::from_iter(changes), rows)
    }

    /// The cells of some columns, row by row.
    fn cells(&self, table: &SqlTable, columns: &[&Column]) -> Result<Vec<Cell>> {
        let names = tables::names(columns.iter().copied());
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

impl<'a> Editor<'a> {
    /// A value as its file has it. For a column that is only read, that is used only where the
    /// game stores that very number, rounded.
    fn as_written(self, record: RecordId, field: &Field, is_set: bool) -> Option<Cell> {
        if !is_set && !matches!(field.reader, Some(Reader::Scaled(_))) {
            return None;
        }
        let text = section_of(self.compiled, record)?.get(field.key)?.value();
        if !values::is_number(field) {
            let text = Some(text).filter(|text| !text.is_empty())?;
            return Some(self.compiled.game.decode(text).replace('\r', "").into());
        }
        let (number, stored) = values::unrounded(field, text)?;
        let in_pack = row_of(self.pack, record)?.value(field).number();
        (is_set || in_pack == Some(stored)).then_some(number.into())
    }

    /// Gives each cell its new value. The cells of one record lie together.
    fn edit<'c>(self, changes: &[(CellId<'c>, Cell)], rows: usize) -> Result<Updated<'c>> {
        let game = &self.compiled.game;
        let (mut edits, mut made) = (Edits::new(game.documents()), Vec::new());
        let (mut spellings, mut counts) = (HashMap::default(), vec![0; game.documents().len()]);
        for changes in changes.chunk_by(|a, b| a.0.record == b.0.record) {
            let Some(section) = section_of(self.compiled, changes[0].0.record) else { continue };
            let keys = keys_of(Some(section), changes.iter().map(|it| it.0));
            for (&(cell, ref value), entry) in changes.iter().zip(keys) {
                let (field, refuse) = (cell.field(), |why: &str| self.refusal(cell, value, why));
                let is_damage = matches!(cell.column.content, Content::Damage);

                let text = values::text_for(field, value, game.settings().encoding);
                let text = text.map_err(|why| refuse(&why))?;
                let mut removed = 0;
                match (&text, entry) {
                    (_, Some(entry)) if has_swallowed(entry) => {
                        return Err(refuse("its value lacks a `;`, which `tadb check --fix` adds"));
                    }
                    (None, None) => continue,
                    (Some(text), Some(entry)) if text == entry.value() => continue,
                    (None, Some(_)) => removed = edits.remove(section, field.key),
                    (Some(text), Some(entry)) => edits.change(entry, text),
                    (Some(text), None) if is_damage => match section.section(DAMAGE_SECTION) {
                        Some(inner) => edits.add(inner, DEFAULT_DAMAGE, text),
                        None => edits.add_section(section, DAMAGE_SECTION, DEFAULT_DAMAGE, text),
                    },
                    (Some(text), None) => {
                        let spelling = || self.spelling(cell.record.table, field.key);
                        let key = spellings.entry(field.key).or_insert_with(spelling);
                        edits.add(section, key, text);
                    }
                }
                let (file, text) = (section.id().file, text.unwrap_or_default());
                made.push(Edit { file, cell, text, removes_repeats: removed > 1 });
                counts[file.index()] += 1;
            }
        }
        let edited =
            |(file, bytes): (FileId, _)| EditedFile { file, bytes, values: counts[file.index()] };
        Ok(Updated { rows, files: edits.apply().into_iter().map(edited).collect(), edits: made })
    }

    /// `key` as the first record that has it spells it: `MaxDamage`.
    fn spelling(self, table: Table, key: &str) -> String {
        let mut positions = 0..self.pack.rows(table).len();
        let entry =
            positions.find_map(|at| section_of(self.compiled, RecordId::new(table, at))?.get(key));
        entry.map_or(key.into(), |entry| self.compiled.game.decode(entry.key())).into_owned()
    }

    fn refusal(self, CellId { record, column, .. }: CellId<'_>, value: &Cell, why: &str) -> Error {
        let value = match value {
            Cell::Null => "NULL".to_owned(),
            Cell::Blob(_) => "a blob".to_owned(),
            Cell::Text(text) => format!("'{}'", printable(&format!("{text:.64}"))),
            number => values::plain(number),
        };
        let (kind, name, column) =
            (singular(record.table), name_of(self.pack, record), column.name);
        Error::Refused(format!("cannot set {column} of {kind} {name} to {value}: {why}"))
    }
}

/// Whether the value runs on over another field or a section's end, which replacing it would erase.
fn has_swallowed(entry: KeyValue<'_>) -> bool {
    runs_on(entry) || entry.value().contains(&b'}') && entry.value().contains(&b'\n')
}
