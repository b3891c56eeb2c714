//! What the rules hand to the pack.

use tadb_schema::{Arrays, Rows, Store, Table};

use crate::syntax::SectionId;

/// Some consecutive records of one table, with texts and lists of their own.
pub(crate) struct RecordBatch {
    pub(crate) table: Table,
    pub(crate) arrays: Arrays,
    /// The section that each record came from.
    pub(crate) origins: Vec<Option<SectionId>>,
}

impl RecordBatch {
    pub(crate) fn rows(&self) -> Rows<'_> {
        self.arrays.rows(self.table.array())
    }
}
