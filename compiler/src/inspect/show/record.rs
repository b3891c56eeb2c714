//! One record in full.
//! Invariant: it works from the field tables, so a new key is shown without a change here.

use tadb_runtime::{Pack, Row, Rows, Table, UnitId, Value, WeaponId};
use tadb_schema::{Array, Field, Shape, Type};

use super::page::LabelledList;
use super::{Page, users};
use crate::base::{capitalised, singular};
use crate::rules::value::Number;
use crate::rules::{Numeric, shown, shown_with_stored};

/// Writes `row`, which is a record of `table`: its values, its lists, and who uses it.
pub fn record(page: &mut Page, pack: &Pack<'_>, table: Table, row: Row<'_>) {
    page.heading(&format!("{} {}", capitalised(singular(table)), table.name_of(row)));

    let (mut entries, mut flags, mut sections) = (Vec::new(), Vec::new(), Vec::new());
    for (field, value) in row.fields().filter(|(field, _)| field.key != table.name_key()) {
        let key = field.key.to_owned();
        match value {
            Value::Flag(true) => flags.push(key),
            Value::Flag(false) if field.key != "loads_in_retail" && field.default.is_empty() => {}
            Value::Record(inner) => sections.push((heading(field), parts(inner))),
            Value::List(rows) if rows.layout().shape != Shape::Single => {
                sections.push((heading(field), list(field, rows)));
            }
            Value::Text(_) if field.key == "yardmap" => entries.extend(yard(pack, row)),
            _ if is_unremarkable(field, &value) => {}
            _ => entries.push((key, items(pack, field, &value))),
        }
    }
    page.entries(&entries);
    if !flags.is_empty() {
        page.section("Flags", &[("set".to_owned(), flags)]);
    }
    for (heading, entries) in sections {
        page.section(&heading, &entries);
    }
    users::write(page, pack, table, row);
    if table == Table::GamedataFile {
        page.aside("The original game does not read this file.");
    }
    page.aside("Any other key is zero or empty.");
}

/// Whether a value is nothing, and does not take the place of a default.
fn is_unremarkable(field: &Field, value: &Value<'_>) -> bool {
    match value {
        Value::Int(0) | Value::Float(0.0) => field.key != "id" && field.default.is_empty(),
        Value::Text(text) | Value::Ref { name: text, .. } => text.is_empty(),
        Value::List(rows) => rows.len() == 0,
        _ => false,
    }
}

fn heading(field: &Field) -> String {
    match field.key {
        "menu" => "Build menu".to_owned(),
        "builds" => "Computer player's build list".to_owned(),
        "extra" => "Keys that the original game does not read".to_owned(),
        "written" => "Keys as written".to_owned(),
        "hud" => "HUD".to_owned(),
        key => capitalised(key),
    }
}

/// A value, as the items that a line may break between.
fn items(pack: &Pack<'_>, field: &Field, value: &Value<'_>) -> Vec<String> {
    match value {
        Value::List(rows) => rows.clone().map(item).collect(),
        &Value::Ref { table: Table::Weapon, id: Some(id), name }
            if let Some(weapon) = pack.weapon(WeaponId(id)) =>
        {
            let (row, damage) = (weapon.row(), weapon.default_damage());
            let fact = |key| row.layout().field(key).map(|it| shown(it, &row.value(it)));
            // The other weapons are blasts, which are never aimed or reloaded.
            let firing =
                fact("reloadtime").zip(fact("range")).filter(|_| field.key.starts_with("weapon"));
            let firing = firing.map(|(reload, range)| format!(" every {reload}, range {range}"));
            vec![format!("{name} ({damage} damage{})", firing.unwrap_or_default())]
        }
        _ => vec![shown_with_stored(field, value)],
    }
}

/// A small record within a list: a word, a point, `key=value`, or a sound with its caption.
fn item(row: Row<'_>) -> String {
    let values = row.fields().map(|(field, value)| shown(field, &value));
    let values: Vec<_> = values.filter(|value| !value.is_empty()).collect();
    match (row.layout().shape, &values[..]) {
        (Shape::Tuple, _) => format!("({})", values.join(", ")),
        (Shape::Entry, [key, value]) => format!("{key}={value}"),
        (_, [name, caption]) => format!("{name} \"{caption}\""),
        _ => values.join(" "),
    }
}

/// A record within a record: a line for each of its fields.
fn parts(row: Row<'_>) -> Vec<LabelledList> {
    row.fields().map(|(field, value)| (field.key.to_owned(), vec![shown(field, &value)])).collect()
}

/// A line for each item of a list, from its first field to its last.
fn list(field: &Field, rows: Rows<'_>) -> Vec<LabelledList> {
    if matches!(field.ty, Type::List(Array::MenuButton | Array::BuildEntry)) {
        return menu(rows);
    }
    let [first, .., last] = rows.layout().fields else { return Vec::new() };
    let entry = |row: Row<'_>| {
        let depth = if let Some(Value::Int(depth)) = row.get("depth") { depth.min(64) } else { 0 };
        let label = "  ".repeat(depth as usize) + &shown(first, &row.value(first));
        match row.value(last) {
            Value::List(inner) => (label, inner.map(item).collect()),
            value => (label, vec![shown(last, &value)]),
        }
    };
    rows.map(entry).collect()
}

/// A line for each page, with each unit after the number of its button.
fn menu(rows: Rows<'_>) -> Vec<LabelledList> {
    let number =
        |row: &Row<'_>, key| row.get(key).and_then(|it| it.number()).map_or(0, Number::whole);
    let mut buttons: Vec<_> = rows.collect();
    buttons.sort_by_key(|row| (number(row, "page"), number(row, "button")));
    let button = |row: &Row<'_>| {
        let name = if let Some(Value::Text(name)) = row.get("name") { name } else { "" };
        let [button, download, x, y, width] =
            ["button", "download", "x", "y", "width"].map(|key| number(row, key));
        let from = if download == 1 { " (download)" } else { "" };
        let place = if width > 0 { format!(" at ({x}, {y})") } else { String::new() };
        format!("[{button}] {name}{place}{from}")
    };
    let pages = buttons.chunk_by(|a, b| number(a, "page") == number(b, "page")).map(|page| {
        let label = match number(&page[0], "page") {
            0 => "no page".to_owned(),
            number => format!("page {number}"),
        };
        (label, page.iter().map(button).collect())
    });
    pages.collect()
}

/// A unit's yard map, a line to each row of its footprint.
fn yard(pack: &Pack<'_>, row: Row<'_>) -> Vec<LabelledList> {
    let (Some(Value::Int(id)), Some(Value::Text(cells))) = (row.get("id"), row.get("yardmap"))
    else {
        return Vec::new();
    };
    let width = pack.unit(UnitId(id as u32)).map_or(0, |unit| unit.movement.footprintx);
    let lines = cells.as_bytes().chunks(width.max(1) as usize).map(String::from_utf8_lossy);
    let labels = std::iter::once("yardmap").chain(std::iter::repeat(""));
    labels.zip(lines).map(|(label, line)| (label.to_owned(), vec![line.into_owned()])).collect()
}
