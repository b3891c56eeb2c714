//! One table as CSV: a row for each record, and a column for each field.
//!
//! Invariant: no cell is a formula to a spreadsheet, or a command to a terminal.

use std::fmt::Write as _;
use std::io::{self, Write};

use tadb_schema::{Field, Row, Rows, Table, Type, Value};

use super::Json;
use crate::base::printable_char;

/// Writes `rows` with a header. A record in line gives columns such as `hud.logo.x1`; a list is
/// one cell of JSON; a reference is a name, empty where it finds nothing.
pub fn write_csv(out: impl Write, rows: Rows<'_>) -> io::Result<()> {
    write_with(out, |writer| write_rows(writer, rows))
}

/// Whether a file that starts so has the very header of one of the tables.
pub(crate) fn has_header(start: &[u8]) -> bool {
    Table::ALL.iter().any(|table| {
        let mut columns = Vec::new();
        find_columns(table.layout().fields, "", 0, &mut columns);
        let names: Vec<_> = columns.into_iter().map(|(name, _)| name).collect();
        start.starts_with((names.join(",") + "\n").as_bytes())
    })
}

/// Runs `write` on a CSV writer.
pub(crate) fn write_with<W: Write>(
    out: W,
    write: impl FnOnce(&mut csv::Writer<W>) -> csv::Result<()>,
) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    // The kind must survive, so that a closed pipe is known for one.
    write(&mut writer).map_err(|error| match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    })?;
    writer.flush()
}

fn write_rows(writer: &mut csv::Writer<impl Write>, rows: Rows<'_>) -> csv::Result<()> {
    let (mut columns, mut cell) = (Vec::new(), String::new());
    find_columns(rows.layout().fields, "", 0, &mut columns);
    writer.write_record(columns.iter().map(|(name, _)| name))?;
    for row in rows {
        for (_, field) in &columns {
            cell.clear();
            fill(&mut cell, row, field);
            writer.write_field(&cell)?;
        }
        writer.write_record(None::<&[u8]>)?;
    }
    Ok(())
}

fn find_columns(fields: &[Field], prefix: &str, base: usize, columns: &mut Vec<(String, Field)>) {
    for field in fields {
        let (name, offset) = (format!("{prefix}{}", field.key), base + field.offset);
        match field.ty {
            Type::Record(inner) => find_columns(inner.fields, &format!("{name}."), offset, columns),
            _ => columns.push((name, Field { offset, ..*field })),
        }
    }
}

fn fill(cell: &mut String, row: Row<'_>, field: &Field) {
    // Writing to a `String` cannot fail.
    let _ = match row.value(field) {
        Value::Int(number) => write!(cell, "{number}"),
        Value::Float(number) => write!(cell, "{number}"),
        Value::Flag(on) => write!(cell, "{on}"),
        Value::Ref { id: None, .. } => Ok(()),
        Value::Text(text) | Value::Ref { name: text, .. } => return cell.extend(harmless(text)),
        nested => {
            let json = serde_json::to_string(&Json(nested)).unwrap_or_default();
            return cell.extend(harmless(&json));
        }
    };
}

/// A mod's text as a cell that is no formula to a spreadsheet, and no command to a terminal.
pub(crate) fn harmless(text: &str) -> impl Iterator<Item = char> {
    let quote = text.trim_start().starts_with(['=', '+', '-', '@']).then_some('\'');
    quote.into_iter().chain(text.chars().map(|c| if c == '\n' { c } else { printable_char(c) }))
}
