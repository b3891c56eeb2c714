//! A diff as JSON, for scripts.
//!
//! Invariant: every changed record is listed, inherited changes too, with values as in `dump`.

use serde::Serialize;
use tadb_schema::{Hashes, Value};

use super::{Diff, FieldChange, IneffectiveEdit, Kind, RecordChange, Scope};
use crate::inspect::dump::Json;

/// What `tadb diff --format json` prints.
#[derive(Serialize)]
pub struct JsonDiff<'a> {
    equal: bool,
    gameplay_equal: bool,
    old_hash: Json<Hashes>,
    new_hash: Json<Hashes>,
    changes: Vec<Change<'a>>,
    no_effect: &'a [IneffectiveEdit],
}

#[derive(Serialize)]
struct Change<'a> {
    table: &'static str,
    record: &'a str,
    kind: Kind,
    field: Option<&'a str>,
    old: Option<Json<Value<'a>>>,
    new: Option<Json<Value<'a>>>,
    gameplay: bool,
    #[serde(skip_serializing_if = "Unresolved::is_empty")]
    unresolved: Unresolved<'a>,
}

/// The names behind references that are `null` although they were written.
#[derive(Serialize)]
struct Unresolved<'a> {
    old: Option<&'a str>,
    new: Option<&'a str>,
}

impl Unresolved<'_> {
    fn is_empty(&self) -> bool {
        self.old.or(self.new).is_none()
    }
}

impl<'a> JsonDiff<'a> {
    /// One change for each field that differs, or for the record where no fields were compared.
    pub fn new(diff: &'a Diff<'a>, scope: Scope, no_effect: &'a [IneffectiveEdit]) -> Self {
        let changes = diff.records.iter().flat_map(|record| {
            let whole = record.fields.is_empty().then_some(None);
            let fields = record.fields.iter().map(Some).chain(whole);
            fields.map(|field| Change::new(record, field))
        });
        Self {
            equal: diff.is_equal(),
            gameplay_equal: diff.is_gameplay_equal(),
            old_hash: Json(diff.old.hashes()),
            new_hash: Json(diff.new.hashes()),
            changes: changes.filter(|change| scope.includes(change.gameplay)).collect(),
            no_effect,
        }
    }
}

impl<'a> Change<'a> {
    fn new(record: &'a RecordChange<'a>, field: Option<&'a FieldChange<'a>>) -> Self {
        let [old, new] = match field {
            Some(field) => [field.old.clone(), field.new.clone()],
            None if record.kind == Kind::Changed => [None, None],
            None => [record.old, record.new].map(|row| row.map(Value::Record)),
        };
        let unresolved = |value: &Option<Value<'a>>| match *value {
            Some(Value::Ref { id: None, name, .. }) if !name.is_empty() => Some(name),
            _ => None,
        };
        Self {
            table: record.table.name(),
            record: &record.name,
            kind: record.kind,
            field: field.map(|field| &*field.path),
            gameplay: field.map_or(record.affects_play, |field| field.affects_play),
            unresolved: Unresolved { old: unresolved(&old), new: unresolved(&new) },
            old: old.map(Json),
            new: new.map(Json),
        }
    }
}
