//! A table, one line to a record.

use tadb_runtime::{Pack, Row, Table, Value};
use tadb_schema::{Field, Pairs, Type};

use super::Page;
use crate::base::{counted, singular};
use crate::rules::{Numeric, shown};

/// The columns of the tables that have too many fields for a line: each a key, and its title where
/// that is not the key.
fn chosen(table: Table) -> Option<&'static [(&'static str, &'static str)]> {
    Some(match table {
        Table::Weapon => &[
            ("id", ""),
            ("section", ""),
            ("damage", ""),
            ("reloadtime", "reload"),
            ("range", ""),
            ("areaofeffect", "area"),
            ("weaponvelocity", "speed"),
            ("name", ""),
        ],
        Table::Unit => &[
            ("id", ""),
            ("unitname", ""),
            ("side", ""),
            ("buildcostmetal", "metal"),
            ("buildcostenergy", "energy"),
            ("buildtime", "time"),
            ("maxdamage", "health"),
            ("maxvelocity", "speed"),
            ("weapon1", ""),
            ("name", ""),
        ],
        Table::Feature => &[
            ("id", ""),
            ("section", ""),
            ("metal", ""),
            ("energy", ""),
            ("damage", "health"),
            ("footprintx", "x"),
            ("footprintz", "z"),
            ("featuredead", ""),
            ("description", ""),
        ],
        _ => return None,
    })
}

/// Writes every record of `table`, with the fields that tell its records apart.
pub fn table(page: &mut Page, pack: &Pack<'_>, table: Table) {
    let (layout, records) = (table.layout(), pack.rows(table));
    page.heading(&counted(records.len(), singular(table)));
    if records.len() == 0 {
        return;
    }
    let columns: Vec<(&Field, &str)> = match chosen(table) {
        Some(keys) => {
            keys.iter().filter_map(|&(key, title)| Some((layout.field(key)?, title))).collect()
        }
        None => {
            let fits = |it: &&Field| it.pairs == Pairs::Other && !matches!(it.ty, Type::Record(_));
            layout.fields.iter().filter(fits).map(|field| (field, "")).collect()
        }
    };

    let mut rows = vec![columns.iter().map(|&(field, title)| heading(field, title)).collect()];
    rows.extend(records.map(|row| columns.iter().map(|(field, _)| cell(row, field)).collect()));
    let is_text = |field: &Field| matches!(field.ty, Type::Text | Type::Ref(_));
    page.columns(&rows, &columns.iter().map(|(field, _)| !is_text(field)).collect::<Vec<_>>());
}

fn heading(field: &Field, title: &str) -> String {
    let title = if title.is_empty() { field.key } else { title };
    if field.unit.is_empty() { title.to_owned() } else { format!("{title} ({})", field.unit) }
}

/// A number without its unit, which is in the heading; a list as its length.
fn cell(row: Row<'_>, field: &Field) -> String {
    match row.value(field) {
        Value::List(mut lines) if field.key == "damage" => {
            lines.next().and_then(|line| line.get("amount")?.played(field)).unwrap_or_default()
        }
        Value::List(items) => items.len().to_string(),
        Value::Ref { name: "", .. } => String::new(),
        value => value.played(field).unwrap_or_else(|| shown(field, &value)),
    }
}

#[test]
fn every_chosen_column_is_a_field() {
    for &table in Table::ALL {
        for (key, _) in chosen(table).unwrap_or_default() {
            assert!(table.layout().field(key).is_some(), "{key}");
        }
    }
}
