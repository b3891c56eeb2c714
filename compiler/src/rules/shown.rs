//! Any stored value in one line, for people. Whatever prints it must still escape it.

use tadb_schema::{Field, Row, Shape, Value};

use super::{Numeric, stored};

/// A value in the author's units: `0.5 s`, `yes`, `LASER`, `default 30, armcom 5`.
pub(crate) fn shown(field: &Field, value: &Value<'_>) -> String {
    match (value, value.played(field)) {
        (Value::Flag(on), _) => if *on { "yes" } else { "no" }.to_owned(),
        (_, Some(number)) => match field.unit {
            "" => number,
            "%" => format!("{number}%"),
            unit => format!("{number} {unit}"),
        },
        (Value::Ref { name: "", .. }, _) => "none".to_owned(),
        (Value::Ref { id: None, name, .. }, _) => format!("{name} (not found)"),
        (Value::Ref { name: text, .. } | Value::Text(text), _) => (*text).to_owned(),
        (Value::Record(row), _) => shown_row(*row),
        (Value::List(rows), _) => rows.clone().map(shown_row).collect::<Vec<_>>().join(", "),
        (Value::Int(_) | Value::Float(_), None) => String::new(),
    }
}

/// The same with the stored number beside it, where they differ: `0.5 s (15 ticks)`.
pub(crate) fn shown_with_stored(field: &Field, value: &Value<'_>) -> String {
    match value.number().and_then(|number| stored(field, number)) {
        Some((number, unit)) => format!("{} ({number} {unit})", shown(field, value)),
        None => shown(field, value),
    }
}

fn shown_row(row: Row<'_>) -> String {
    let part = |field: &Field| shown(field, &row.value(field));
    match (row.layout().shape, row.layout().fields) {
        (Shape::Single, [only]) => part(only),
        (Shape::Entry, [key, .., value]) => format!("{} {}", part(key), part(value)),
        (Shape::Tuple, fields) => {
            format!("({})", fields.iter().map(part).collect::<Vec<_>>().join(", "))
        }
        (_, fields) => fields
            .iter()
            .map(|field| format!("{}={}", field.key, part(field)))
            .collect::<Vec<_>>()
            .join(" "),
    }
}
