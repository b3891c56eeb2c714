//! One value between a record, a cell of SQLite, and the text of a file.
//!
//! Invariant: text that is made for a file reads back to the cell, as nearly as the key allows.

use encoding_rs::Encoding;
use rusqlite::types::{Value as Cell, ValueRef};
use tadb_runtime::Value;
use tadb_schema::{Field, Reader, Type};

use crate::inspect::dump::Json;
use crate::inspect::edit::is_plain_value;
use crate::rules::value::{self, Number, read_number};
use crate::rules::{Numeric, written};
use crate::syntax::{number, trim};

/// A stored value in the author's units.
pub(super) fn of_field(field: &Field, value: Value<'_>) -> Cell {
    match value {
        Value::Flag(on) => on.into(),
        Value::Int(number) if !matches!(field.reader, Some(Reader::Scaled(_))) => number.into(),
        Value::Int(0) | Value::Float(0.0) => 0.into(),
        Value::Int(_) | Value::Float(_) => value.amount(field).into(),
        Value::Ref { name: "", .. } | Value::Record(_) => Cell::Null,
        Value::Text(text) | Value::Ref { name: text, .. } => text.to_owned().into(),
        Value::List(words) if field.reader == Some(Reader::Words) => {
            let words = words.flat_map(|word| word.fields()).filter_map(|(_, value)| match value {
                Value::Text(text) => Some(text),
                _ => None,
            });
            Vec::from_iter(words).join(" ").into()
        }
        Value::List(pairs) => serde_json::to_string(&Json(pairs)).ok().into(),
    }
}

/// Whether the game reads a number from this field's key.
pub(super) fn is_number(field: &Field) -> bool {
    matches!(field.reader, Some(Reader::Int | Reader::Float | Reader::Scaled(_)))
}

/// The number in `text` before the game rounds it, and what the game stores for it. There is none
/// where the game reads some other number than is written.
pub(super) fn unrounded(field: &Field, text: &[u8]) -> Option<(f64, Number)> {
    let (decimal, reading) = (number::float(text).value, read_number(field, text));
    let is_whole_part = || decimal.trunc() == reading.number.whole() as f64;
    let agrees = match (field.ty, field.reader?) {
        (Type::Flag(_), _) => false,
        (_, Reader::Int) => is_whole_part(),
        _ => true,
    };
    (agrees && !reading.wraps).then_some((decimal, reading.number))
}

/// The text that gives a key this value, `None` for no key at all, or why it cannot have it.
pub(super) fn text_for(
    field: &Field,
    cell: &Cell,
    encoding: &'static Encoding,
) -> Result<Option<Vec<u8>>, String> {
    match (cell, is_number(field)) {
        (&Cell::Integer(number), true) => number_for(field, number as f64).map(Some),
        (&Cell::Real(number), true) => number_for(field, number).map(Some),
        (_, true) => Err("it must be a number".into()),
        (Cell::Null, false) => Ok(None),
        (Cell::Text(text), false) => match encoding.encode(text) {
            (_, _, true) => Err(format!("{} lacks one of its characters", encoding.name())),
            (bytes, ..) if !is_plain_value(trim(&bytes)) => {
                Err("a value cannot hold a `;`, a comment or a line break".into())
            }
            (bytes, ..) if value::is_cut(trim(&bytes), field.width) => {
                Err(format!("the game keeps only {} bytes of it", field.width))
            }
            (bytes, ..) => Ok(Some(trim(&bytes).to_vec())),
        },
        (_, false) => Err("it must be text".into()),
    }
}

fn number_for(field: &Field, number: f64) -> Result<Vec<u8>, String> {
    // Adding zero turns -0 into 0.
    let rounded = |places: i32| (number * 10_f64.powi(places)).round() / 10_f64.powi(places) + 0.0;
    let (text, is_short) = match (field.ty, field.reader) {
        (Type::Flag(_), _) if number != 0.0 && number != 1.0 => {
            return Err("it must be 0 or 1".into());
        }
        (_, Some(Reader::Int)) => (rounded(0).to_string(), true),
        // 1.1 * 1.1 is meant as 1.21, although the product has sixteen decimals.
        _ if (rounded(6) - number).abs() <= number.abs() * 1e-12 => (rounded(6).to_string(), true),
        _ => (number.to_string(), false),
    };
    let reading = read_number(field, text.as_bytes());
    if reading.wraps || !number.is_finite() {
        return Err("it is outside the range that the game keeps for this key".into());
    }
    Ok(if is_short { text.clone() } else { written(field, reading.number) }.into_bytes())
}

/// A cell of a result. A function such as `CAST` can make text that is not UTF-8.
pub(super) fn owned(cell: ValueRef<'_>) -> Cell {
    match cell {
        ValueRef::Null => Cell::Null,
        ValueRef::Integer(number) => number.into(),
        ValueRef::Real(number) => number.into(),
        ValueRef::Text(bytes) => String::from_utf8_lossy(bytes).into_owned().into(),
        ValueRef::Blob(bytes) => bytes.escape_ascii().to_string().into(),
    }
}

/// The memory that one of those takes.
pub(super) fn size(cell: &Cell) -> usize {
    size_of::<Cell>() + if let Cell::Text(text) = cell { text.len() } else { 0 }
}

/// One of those in full. `NULL` is nothing.
pub(super) fn plain(cell: &Cell) -> String {
    match cell {
        Cell::Null | Cell::Blob(_) => String::new(),
        Cell::Integer(number) => number.to_string(),
        Cell::Real(number) => (number + 0.0).to_string(),
        Cell::Text(text) => text.clone(),
    }
}

#[cfg(test)]
mod tests {
    use tadb_runtime::Table;

    use super::*;

    fn text(table: Table, key: &str, number: f64) -> Option<String> {
        let bytes = number_for(table.layout().field(key).unwrap(), number).ok()?;
        String::from_utf8(bytes).ok()
    }

    #[test]
    fn a_number_is_rounded_to_what_its_key_holds_or_refused() {
        for (table, key, number, expected) in [
            (Table::Unit, "maxdamage", 167.5, Some("168")),
            (Table::Unit, "buildcostmetal", 100.0 * 1.15, Some("115")),
            (Table::Unit, "maxvelocity", 1.1 * 1.1, Some("1.21")),
            (Table::Unit, "energymake", 1.0 / 3.0, Some("0.33333334")),
            (Table::Weapon, "reloadtime", 0.35 / 2.0, Some("0.175")),
            (Table::Weapon, "reloadtime", 1.0 / 3.0, Some("0.34")),
            (Table::Weapon, "range", -0.2, Some("0")),
            (Table::Weapon, "reloadtime", 1e4 / 3.0, None),
            (Table::Weapon, "areaofeffect", 32_767.6, None),
            (Table::Weapon, "range", f64::INFINITY, None),
            (Table::Weapon, "turret", 0.6, None),
        ] {
            assert_eq!(text(table, key, number).as_deref(), expected, "{key} = {number}");
        }
    }
}
