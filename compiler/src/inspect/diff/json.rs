//! A diff as JSON, for scripts.
//!
//! Invariant: every changed record is listed, inherited changes too, with values as in `dump`.

use std::collections::BTreeMap;

use serde::Serialize;
use tadb_schema::{Hashes, Value};

use super::{
    Diff, FieldChange, IneffectiveEdit, Kind, NotCompared, Provenance, RecordChange, Scope,
};
use crate::inspect::dump::Json;

/// What `tadb diff --format json` prints.
#[derive(Serialize)]
pub struct JsonDiff<'a> {
    equal: bool,
    gameplay_equal: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    match_equal: Option<bool>,
    old_hash: Json<Hashes>,
    new_hash: Json<Hashes>,
    changes: Vec<JsonChange<'a>>,
    no_effect: &'a [IneffectiveEdit],
    #[serde(skip_serializing_if = "Option::is_none")]
    files: Option<Vec<JsonFile<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    switched_off: Option<Vec<&'a str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    switched_off_because: Option<BTreeMap<&'a str, &'a str>>,
    borrowed: &'a [String],
    not_compared: &'a [NotCompared],
}

#[derive(Serialize)]
struct JsonFile<'a> {
    path: &'a str,
    kind: Kind,
    gameplay: bool,
    from: &'a Provenance,
}

/// One of the `changes`.
#[derive(Serialize)]
pub(crate) struct JsonChange<'a> {
    table: &'static str,
    record: &'a str,
    kind: Kind,
    field: Option<&'a str>,
    old: Option<Json<Value<'a>>>,
    new: Option<Json<Value<'a>>>,
    gameplay: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    unresolved: Option<Unresolved<'a>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    unread: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    refused_file: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<&'a Provenance>,
}

/// The names behind references that are `null` although they were written.
#[derive(Serialize)]
struct Unresolved<'a> {
    old: Option<&'a str>,
    new: Option<&'a str>,
}

impl<'a> JsonDiff<'a> {
    /// The changes and files that `scope` takes in, and all the rest of `diff`.
    pub fn new(diff: &'a Diff<'a>, scope: Scope, no_effect: &'a [IneffectiveEdit]) -> Self {
        let changes = diff.records.iter().flat_map(JsonChange::all_of);
        let files = diff.files.as_ref().map(|files| {
            let files = files.iter().filter(|file| scope.includes(file.affects_play));
            let files = files.map(|file| JsonFile {
                path: &file.path,
                kind: file.kind,
                gameplay: file.affects_play,
                from: &file.provenance,
            });
            files.collect()
        });
        let units =
            diff.switched_off.as_ref().map(|it| it.iter().map(|it| (&*it.unit, &*it.reason)));
        Self {
            equal: diff.is_equal(),
            gameplay_equal: diff.is_gameplay_equal(),
            match_equal: diff.is_match_equal,
            old_hash: Json(diff.old.hashes()),
            new_hash: Json(diff.new.hashes()),
            changes: changes.filter(|change| scope.includes(change.gameplay)).collect(),
            no_effect,
            files,
            switched_off: units.clone().map(|units| units.map(|(unit, _)| unit).collect()),
            switched_off_because: units.map(Iterator::collect),
            borrowed: &diff.borrowed,
            not_compared: &diff.not_compared,
        }
    }
}

impl<'a> JsonChange<'a> {
    /// One for each field that differs, or for the record where no fields were compared.
    pub(crate) fn all_of(record: &'a RecordChange<'a>) -> impl Iterator<Item = Self> {
        let whole = record.fields.is_empty().then_some(None);
        record.fields.iter().map(Some).chain(whole).map(|field| Self::new(record, field))
    }

    fn new(record: &'a RecordChange<'a>, field: Option<&'a FieldChange<'a>>) -> Self {
        let [old, new] = match field {
            Some(field) => [field.old.clone(), field.new.clone()],
            None if record.kind == Kind::Changed => [None, None],
            None => [record.old, record.new].map(|row| row.map(Value::Record)),
        };
        let missing = |value: &Option<Value<'a>>| match *value {
            Some(Value::Ref { id: None, name, .. }) if !name.is_empty() => Some(name),
            _ => None,
        };
        let unresolved = Unresolved { old: missing(&old), new: missing(&new) };
        Self {
            table: record.table.name(),
            record: &record.name,
            kind: record.kind,
            field: field.map(|field| &*field.path),
            gameplay: field.map_or(record.affects_play, |field| field.affects_play),
            unresolved: Some(unresolved).filter(|it| it.old.or(it.new).is_some()),
            unread: field.is_some_and(|field| field.is_unread),
            refused_file: record.refused_file.as_deref(),
            from: Some(&record.provenance).filter(|it| it.old.is_some() || it.new.is_some()),
            old: old.map(Json),
            new: new.map(Json),
        }
    }
}
