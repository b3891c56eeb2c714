//! Changes that only follow from another, which is told in their place.
//!
//! Invariant: which values follow which is read from the field declarations.

use tadb_schema::{Field, Row, Value};

use crate::inspect::diff::{FieldChange, RecordChange};
use crate::rules::Numeric;
use crate::rules::value::Number;

pub(super) fn is_implied(record: &RecordChange<'_>, change: &FieldChange<'_>) -> bool {
    let (Some(old), Some(new), field) = (record.old, record.new, change.field) else {
        return false;
    };
    let is_told = |key: &&str| {
        record.fields.iter().any(|it| it.path == *key && it.affects_play == change.affects_play)
    };
    // A reference that still finds its record takes that record's spelling.
    finds_the_same(change.old.clone(), change.new.clone())
        || !field.overridden_by.is_empty()
            && finds_the_same(old.get(field.overridden_by), new.get(field.overridden_by))
        || !field.default_key.is_empty() && has_default(old, field) && has_default(new, field)
        || field.derived_from.iter().any(is_told)
}

fn finds_the_same(old: Option<Value<'_>>, new: Option<Value<'_>>) -> bool {
    matches!((old, new), (
        Some(Value::Ref { id: Some(_), name: old, .. }),
        Some(Value::Ref { id: Some(_), name: new, .. }),
    ) if old.eq_ignore_ascii_case(new))
}

/// Whether a number is what the key that it follows would make it.
fn has_default(row: Row<'_>, field: &Field) -> bool {
    match (row.value(field).number(), row.get(field.default_key).and_then(|it| it.number())) {
        (Some(Number::Int(own)), Some(Number::Int(other))) => {
            own == other * i64::from(field.default_times)
        }
        (Some(Number::Float(own)), Some(Number::Float(other))) => {
            own == other * field.default_times as f32
        }
        _ => false,
    }
}
