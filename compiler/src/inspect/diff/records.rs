//! Finds the records of one table that differ, by their names and hashes alone.

use std::borrow::Cow;

use tadb_schema::{Effect, Hashes, Row, Table, Value};

use super::pairing::{Match, moved, pair_names, pair_up};
use super::{FieldChange, Kind, Provenance, RecordChange, Snapshot, fields};
use crate::pack::manifest::public_name;

/// The path of the change that says a record has another place among the others.
const ORDER: &str = "order";

pub(super) fn compare<'a>(
    table: Table,
    old: Snapshot<'a>,
    new: Snapshot<'a>,
) -> Vec<RecordChange<'a>> {
    if old.table_hashes(table) == new.table_hashes(table) {
        return Vec::new();
    }
    let [old, new] = [old, new].map(|snapshot| Records::of(snapshot, table));
    let matches = old.pair_with(&new);
    let changes = matches.iter().zip(moved(&matches)).filter_map(|(&found, has_moved)| {
        // A slot is a field, so its change already tells of the move.
        let id = table.layout().fields.first().filter(|id| id.effect == Effect::Positional);
        let place = id.filter(|_| has_moved).map(|field| {
            let [old, new] = [found.old, found.new].map(|at| Some(Value::Int(at? as i64)));
            let path = ORDER.into();
            FieldChange { path, field, old, new, affects_play: false, is_unread: false }
        });
        let (before, after) = (old.hashes(found.old), new.hashes(found.new));
        if before == after && place.is_none() {
            return None;
        }
        let (old_row, new_row) = (old.row(found.old), new.row(found.new));
        let rows = old_row.zip(new_row);
        let mut fields = rows.map_or(Vec::new(), |(old, new)| fields::compare(table, old, new));
        fields.extend(place.filter(|_| rows.is_some()));
        let name = match (new_row, old_row) {
            (None, Some(row)) => table.name_of(row),
            _ => found.latest(&old.names, &new.names),
        };
        Some(RecordChange {
            table,
            name: match fields::shortened(name) {
                Cow::Borrowed(name) => found.label(name),
                Cow::Owned(name) => found.label(&name).into_owned().into(),
            },
            kind: Kind::of([found.old.is_some(), found.new.is_some()]),
            affects_play: before.gameplay != after.gameplay,
            old: old_row,
            new: new_row,
            fields,
            provenance: Provenance::default(),
            refused_file: None,
        })
    });
    changes.collect()
}

/// One version of one table.
struct Records<'a> {
    snapshot: Snapshot<'a>,
    table: Table,
    names: Vec<&'a str>,
    hashes: &'a [Hashes],
}

impl<'a> Records<'a> {
    fn of(snapshot: Snapshot<'a>, table: Table) -> Self {
        let (names, hashes) = match snapshot {
            Snapshot::Pack(pack) => (
                pack.rows(table).map(|row| table.name_of(row)).collect(),
                pack.record_hashes(table),
            ),
            Snapshot::Manifest(manifest) => (
                manifest.names(table).iter().map(String::as_str).collect(),
                manifest.record_hashes(table),
            ),
        };
        Self { snapshot, table, names, hashes }
    }

    fn pair_with(&self, new: &Self) -> Vec<Match> {
        let name = self.table.layout().field(self.table.name_key());
        if !name.is_some_and(|name| name.case_sensitive) {
            return pair_names(&self.names, &new.names);
        }
        let [old, new] = [(self, new), (new, self)].map(|(own, other)| {
            let meets_manifest = own.snapshot.pack().is_some() && other.snapshot.pack().is_none();
            own.names.iter().map(move |&name| match meets_manifest {
                true => public_name(own.table, name),
                false => name.into(),
            })
        });
        pair_up(old, new)
    }

    /// An absent record has zero hashes, as a record with nothing to hash does.
    fn hashes(&self, position: Option<usize>) -> Hashes {
        position.and_then(|at| self.hashes.get(at)).copied().unwrap_or_default()
    }

    fn row(&self, position: Option<usize>) -> Option<Row<'a>> {
        self.snapshot.pack()?.rows(self.table).get(position?)
    }
}

impl Snapshot<'_> {
    fn table_hashes(self, table: Table) -> Hashes {
        match self {
            Self::Pack(pack) => pack.table_hashes(table),
            Self::Manifest(manifest) => manifest.table_hashes(table),
        }
    }
}
