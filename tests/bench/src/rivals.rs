//! Other ways for an engine to find a unit's hit points by its name, in any letter case.
//! Invariant: each is used at its best: nothing is allocated or prepared again for a lookup.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result};
use flatbuffers::FlatBufferBuilder;
use rusqlite::{Connection, OptionalExtension};

use self::generated::{Unit, UnitArgs, Units, UnitsArgs, root_as_units};

#[allow(warnings, unsafe_code, unreachable_pub, clippy::all, clippy::restriction, clippy::pedantic)]
mod generated {
    include!("../flatbuffers/units_generated.rs");
}

/// Each unit's name and hit points.
pub(crate) type Entries<'a> = [(&'a str, i32)];

/// Lower-cases `name` in a buffer that is used again and again.
fn fold<'a>(buffer: &'a mut String, name: &str) -> &'a str {
    name.clone_into(buffer);
    buffer.make_ascii_lowercase();
    buffer
}

pub(crate) fn hash_map(entries: &Entries) -> impl FnMut(&str) -> Option<i32> + use<> {
    let map: HashMap<_, _> =
        entries.iter().map(|&(name, value)| (name.to_ascii_lowercase(), value)).collect();
    let mut buffer = String::new();
    move |name| map.get(fold(&mut buffer, name)).copied()
}

pub(crate) fn write_flatbuffer(entries: &Entries) -> Vec<u8> {
    let mut sorted: Vec<_> =
        entries.iter().map(|&(name, value)| (name.to_ascii_lowercase(), value)).collect();
    sorted.sort();
    let mut builder = FlatBufferBuilder::new();
    let mut units = Vec::new();
    for (name, max_damage) in sorted {
        let name = Some(builder.create_string(&name));
        units.push(Unit::create(&mut builder, &UnitArgs { name, max_damage }));
    }
    let units = Some(builder.create_vector(&units));
    let root = Units::create(&mut builder, &UnitsArgs { units });
    builder.finish(root, None);
    builder.finished_data().to_vec()
}

pub(crate) fn flatbuffer(bytes: &[u8]) -> Result<impl FnMut(&str) -> Option<i32>> {
    let units = root_as_units(bytes)?.units().context("the buffer has no units")?;
    let mut buffer = String::new();
    Ok(move |name: &str| {
        let key = fold(&mut buffer, name);
        let unit = units.lookup_by_key(key, |unit, key| unit.key_compare_with_value(key));
        unit.map(|unit| unit.max_damage())
    })
}

pub(crate) fn write_sqlite(entries: &Entries, path: &Path) -> Result<Connection> {
    let mut database = Connection::open(path)?;
    let filling = database.transaction()?;
    filling.execute_batch(
        "CREATE TABLE units (name TEXT PRIMARY KEY COLLATE NOCASE, max_damage INTEGER) WITHOUT ROWID",
    )?;
    for &entry in entries {
        filling.execute("INSERT INTO units VALUES (?, ?)", entry)?;
    }
    filling.commit()?;
    Ok(database)
}

pub(crate) fn sqlite(database: &Connection) -> Result<impl FnMut(&str) -> Result<Option<i32>>> {
    let mut query = database.prepare("SELECT max_damage FROM units WHERE name = ?")?;
    Ok(move |name: &str| Ok(query.query_row([name], |row| row.get(0)).optional()?))
}
