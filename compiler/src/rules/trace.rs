//! Which line gave which stored value. It is recorded only when a command asks.

use tadb_runtime::Pack;
use tadb_schema::{Field, Record, Row, Table, Value};

use super::keys::number_of;
use crate::syntax::{NodeId, Section};

/// How much the rules record.
#[derive(Clone, Copy)]
pub(crate) enum Detail<'a> {
    /// Only what is not read as it is written. A build records this much.
    Faults,
    /// Also the sources that are wanted of each file.
    Files(&'a [Wanted]),
    /// Also the sources of one record, and what it inherits or has adjusted.
    Record(RecordId),
}

/// Which sources of a file are recorded.
#[derive(Clone)]
pub(crate) enum Wanted {
    Nothing,
    /// Those of its sections, and of these keys, which are sorted.
    Keys(Vec<NodeId>),
    Everything,
}

impl Detail<'_> {
    /// Whether this is a trace of other files than that of `section`.
    #[inline]
    pub(super) fn passes_over(self, section: Section<'_>) -> bool {
        matches!(self, Self::Files(files) if matches!(files[section.id().file.index()], Wanted::Nothing))
    }

    /// Whether the commonplace is wanted of what `node` gives to `record`.
    #[inline]
    pub(super) fn wants(self, record: RecordId, node: NodeId) -> bool {
        match self {
            Self::Faults => false,
            Self::Files(files) => match &files[node.section.file.index()] {
                Wanted::Nothing => false,
                Wanted::Keys(keys) => {
                    node == node.section.into() || keys.binary_search(&node).is_ok()
                }
                Wanted::Everything => true,
            },
            // A unit's values may be its class's.
            Self::Record(wanted) => wanted == record || record.table == Table::MovementClass,
        }
    }
}

/// A record of a pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RecordId {
    pub(crate) table: Table,
    /// Its place in the table, from 0.
    pub(crate) position: u32,
}

impl RecordId {
    pub(crate) fn new(table: Table, position: usize) -> Self {
        Self { table, position: position as u32 }
    }
}

/// A key, and a value of the pack that it has a part in.
#[derive(Clone, Copy)]
pub(crate) struct Source {
    pub(crate) key: NodeId,
    pub(crate) record: RecordId,
    pub(crate) path: ValuePath,
    /// Whether the value is the key's own. If not, the key only helps to decide it.
    pub(crate) is_own: bool,
}

/// The way from a record to a value within it. Each step is a field's number or an item's position.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ValuePath {
    steps: [u32; 5],
    len: u8,
}

impl ValuePath {
    /// The path of one of `T`'s fields. In a constant, a misspelt key fails the build.
    pub(super) const fn of<T: Record>(key: &str) -> Self {
        Self { steps: [0; _], len: 0 }.then(number_of::<T>(key))
    }

    #[inline]
    pub(crate) const fn then(mut self, step: usize) -> Self {
        self.steps[self.len as usize] = step as u32;
        self.len += 1;
        self
    }

    /// The path of the record's own field that holds the value.
    pub(crate) fn top(self) -> Self {
        Self::default().then(self.steps[0] as usize)
    }

    /// The number of that field.
    pub(crate) fn field(self) -> usize {
        self.steps[0] as usize
    }

    /// The position in the record's own list of the item that holds the value.
    pub(crate) fn item(self) -> usize {
        self.steps[1] as usize
    }

    /// The value in `row`, and the innermost field on the way to it.
    pub(crate) fn follow(self, row: Row<'_>) -> Option<(&'static Field, Value<'_>)> {
        let (mut field, mut value) = (None, Value::Record(row));
        for &step in &self.steps[..usize::from(self.len)] {
            value = match value {
                Value::Record(row) => {
                    row.value(field.insert(row.layout().fields.get(step as usize)?))
                }
                Value::List(rows) => Value::Record(rows.get(step as usize)?),
                _ => return None,
            };
        }
        Some((field?, value))
    }
}

pub(crate) fn row_of<'a>(pack: &'a Pack<'_>, record: RecordId) -> Option<Row<'a>> {
    pack.rows(record.table).get(record.position as usize)
}

/// The name of a record, or nothing if `pack` has no such record.
pub(crate) fn name_of<'a>(pack: &'a Pack<'_>, record: RecordId) -> &'a str {
    row_of(pack, record).map_or("", |row| record.table.name_of(row))
}
