//! Cuts a table into batches of records, which any thread can fill.

use tadb_schema::{Arrays, Named, Rows, Store, Table};

use super::names::{Definition, NameTables};
use super::writer::RecordWriter;
use super::{Context, Decision, Log, RecordId, Source};
use crate::syntax::{Section, SectionId};

/// Some consecutive records of one table, with texts and lists of their own.
pub(crate) struct RecordBatch {
    pub(crate) table: Table,
    pub(crate) arrays: Arrays,
}

impl RecordBatch {
    pub(crate) fn rows(&self) -> Rows<'_> {
        self.arrays.rows(self.table.array())
    }
}

/// What was decided while a batch was filled.
pub(super) struct BatchLog {
    pub(super) table: Table,
    /// The section that each record came from.
    pub(super) origins: Vec<Option<SectionId>>,
    pub(super) decisions: Vec<Decision>,
    pub(super) sources: Vec<Source>,
}

/// A table whose records have been picked, but not yet filled.
pub(super) struct Unfilled<'a> {
    pub(super) table: Table,
    pub(super) batches: usize,
    /// Fills the batch with this number.
    pub(super) fill: Box<dyn Fn(usize) -> (RecordBatch, BatchLog) + Send + Sync + 'a>,
}

impl<'a> Context<'a> {
    /// A table with a record for each item, in batches of `batch_len`. `read` also says which
    /// section the record came from.
    pub(super) fn table<I, T: Named>(
        &self,
        names: Option<NameTables<'a>>,
        items: impl AsRef<[I]> + Send + Sync + 'a,
        batch_len: usize,
        read: impl Fn(&mut RecordWriter<'a>, &I) -> (T, Option<SectionId>) + Send + Sync + 'a,
    ) -> Unfilled<'a> {
        let (game, detail, table) = (self.game, self.log.detail, T::TABLE);
        let batches = items.as_ref().len().div_ceil(batch_len);
        let fill = move |batch: usize| {
            let first = RecordId::new(table, batch * batch_len);
            let mut writer = RecordWriter::new(game, Log::new(detail), first, names);
            let read_next = |item| {
                let made = read(&mut writer, item);
                writer.record.position += 1;
                made
            };
            let items = items.as_ref()[batch * batch_len..].iter().take(batch_len);
            let (records, origins) = items.map(read_next).unzip();
            let RecordWriter { mut arrays, log: Log { decisions, sources, .. }, .. } = writer;
            *T::rows_mut(&mut arrays) = records;
            (RecordBatch { table, arrays }, BatchLog { table, origins, decisions, sources })
        };
        Unfilled { table, batches, fill: Box::new(fill) }
    }

    /// The same for the sections of a table that has names.
    pub(super) fn table_of_definitions<T: Named>(
        &self,
        names: Option<NameTables<'a>>,
        definitions: impl AsRef<[Definition<'a>]> + Send + Sync + 'a,
        batch_len: usize,
        read: impl Fn(&mut RecordWriter<'a>, &Definition<'a>) -> T + Send + Sync + 'a,
    ) -> Unfilled<'a> {
        self.table(names, definitions, batch_len, move |writer, it| {
            // A trace of some files needs no record of another, but for units and their classes.
            let is_needed = matches!(T::TABLE, Table::Unit | Table::MovementClass)
                || !writer.log.detail.passes_over(it.section);
            (if is_needed { read(writer, it) } else { T::zeroed() }, Some(it.section.id()))
        })
    }

    /// The same for a table that has one section at most.
    pub(super) fn table_of_one<T: Named>(
        &self,
        names: Option<NameTables<'a>>,
        section: Option<Section<'a>>,
        read: impl Fn(&mut RecordWriter<'a>, Section<'a>) -> T + Send + Sync + 'a,
    ) -> Unfilled<'a> {
        let sections = Vec::from_iter(section);
        self.table(names, sections, 1, move |writer, &it| (read(writer, it), Some(it.id())))
    }
}
