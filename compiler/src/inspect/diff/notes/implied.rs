//! Changes that only follow from another, which is told in their place.

use tadb_schema::records::{Movement, Unit};
use tadb_schema::{Record, Table, Value};

use crate::inspect::diff::{FieldChange, RecordChange};

pub(super) fn is_implied(record: &RecordChange<'_>, change: &FieldChange<'_>) -> bool {
    is_inherited(record, change) || is_echo(record, change)
}

/// Whether the change was made to another record, and is told there.
fn is_inherited(record: &RecordChange<'_>, change: &FieldChange<'_>) -> bool {
    // A reference that still finds its record takes that record's spelling.
    let finds_the_same = |old: Option<Value<'_>>, new: Option<Value<'_>>| {
        matches!((old, new), (
            Some(Value::Ref { id: Some(_), name: old, .. }),
            Some(Value::Ref { id: Some(_), name: new, .. }),
        ) if old.eq_ignore_ascii_case(new))
    };
    if record.table == Table::Unit && Movement::LAYOUT.field(&change.path).is_some() {
        let [old, new] = [record.old, record.new].map(|row| row?.get("movementclass"));
        return finds_the_same(old, new);
    }
    finds_the_same(change.old.clone(), change.new.clone())
}

/// Whether a unit's value only follows from another of its changes.
fn is_echo(record: &RecordChange<'_>, change: &FieldChange<'_>) -> bool {
    let (Table::Unit, Some(old), Some(new)) = (record.table, record.old, record.new) else {
        return false;
    };
    let always = |holds: fn(Unit) -> bool| holds(old.read_at(0)) && holds(new.read_at(0));
    match &*change.path {
        "moverate1" => always(|unit| unit.moverate1.0 == unit.maxvelocity.0.wrapping_mul(2)),
        "moverate2" => always(|unit| unit.moverate2.0 == unit.maxvelocity.0.wrapping_mul(2)),
        "cloakcostmoving" => always(|unit| unit.cloakcostmoving == unit.cloakcost),
        "can_cloak" => true,
        "armed" => record.fields.iter().any(|it| it.affects_play && it.path.starts_with("weapon")),
        _ => false,
    }
}
