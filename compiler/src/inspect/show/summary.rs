//! What a pack holds, at a glance.

use tadb_runtime::{Pack, Table};

use super::Page;
use super::page::LabelledList;
use crate::base::{counted, file_size, listed};
use crate::input::sources::Sources;

/// An install can mount a thousand archives.
const MOST_LAYERS: usize = 20;

/// Writes the hashes, tables and sides of `pack`, and the layers of its `sources` if it has any.
pub fn summary(page: &mut Page, pack: &Pack<'_>, sources: Option<&Sources>) {
    let size = file_size(pack.as_bytes().len() as u64);
    page.heading(&format!("Pack of format {}, {size}", pack.header().format));
    page.entries(&[
        entry("content", pack.hashes().content),
        entry("gameplay", pack.hashes().gameplay),
    ]);
    if let Some(sources) = sources {
        layers(page, sources);
    }

    page.heading("Tables");
    let mut rows = vec![["table", "records", "such as"].map(String::from).to_vec()];
    for &table in Table::ALL.iter().filter(|&&table| pack.rows(table).len() > 0) {
        let names: Vec<_> = pack.rows(table).take(3).map(|it| table.name_of(it)).collect();
        rows.push(vec![table.name().into(), pack.rows(table).len().to_string(), names.join(", ")]);
    }
    page.columns(&rows, &[false, true, false]);

    let sides = pack.sides().map(|side| {
        let units = pack.units().filter(|unit| unit.side().is_some_and(|it| it.id == side.id));
        let mut facts = vec![counted(units.count(), "unit")];
        facts.extend(side.commander().map(|unit| format!("led by {}", unit.unitname())));
        (side.name().to_owned(), facts)
    });
    page.section("Sides", &sides.collect::<Vec<_>>());

    let dropped =
        pack.units().filter(|unit| !unit.flags.has(tadb_runtime::UnitFlag::LoadsInRetail));
    let dropped = listed(dropped.map(|unit| unit.unitname()), 5);
    if !dropped.is_empty() {
        page.aside(&format!("The original executable does not load {dropped}."));
    }
    page.aside("Add a table to list its records, and a name to see one of them.");
}

fn layers(page: &mut Page, sources: &Sources) {
    let (files, profile) = (counted(sources.files().len(), "file"), sources.settings().profile);
    page.heading(&format!("From {files}, profile {profile}; the first layer with a file wins"));
    let layers = sources.layers();
    let mut entries: Vec<_> =
        layers.iter().zip(1..).take(MOST_LAYERS).map(|(it, n)| entry(n, it)).collect();
    if layers.len() > MOST_LAYERS {
        entries.push(entry("", format!("and {} more", layers.len() - MOST_LAYERS)));
    }
    page.entries(&entries);
}

fn entry(label: impl ToString, value: impl ToString) -> LabelledList {
    (label.to_string(), vec![value.to_string()])
}
