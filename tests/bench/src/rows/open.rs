//! From a path to the first value: opening a pack, against loading the sources or the JSON dump.
//! Invariant: every open maps the file anew, looks up one unit by name, and closes it.

#![expect(unsafe_code, reason = "mapping a pack is what these rows time")]

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;
use tadb_runtime::Pack;

use crate::bench::{Bench, Data};
use crate::from_c;
use crate::race::{Contender, race_with};
use crate::table::{Goal, Row};

const OPENS_PER_SAMPLE: usize = 16;

pub(super) fn rows(bench: &Bench, data: &Data) -> Result<Vec<Row>> {
    let (pack, dump) = (bench.compile(&data.path)?, bench.scratch("dump.json"));
    fs::write(&dump, bench.tadb("dump", &pack).output().context("tadb dump")?)?;
    let name =
        Pack::read(&pack)?.units().next().context("the mod has no units")?.unitname().to_owned();
    let first_lookup = |pack: Pack| Ok(pack.unit(&name).context("a unit was lost")?.maxdamage);

    let (packs, dumps) = ([&pack; OPENS_PER_SAMPLE], [&dump]);
    let ours = [
        // SAFETY: the pack is in this run's own folder, and nothing writes it again.
        Contender::each(&packs, |path| first_lookup(unsafe { Pack::map(path) }?)),
        // SAFETY: as above.
        Contender::each(&packs, |path| first_lookup(unsafe { Pack::map_without_checksum(path) }?)),
        Contender::each(&dumps, |path| load_json(path, &name)),
        from_c::open(&pack, &name, OPENS_PER_SAMPLE)?,
    ];
    let ([verified, unchecked, json, in_c], peers) =
        race_with(bench.duration, ours, bench.loaders(&data.path));

    let verified = Row::new("verified open and first lookup, Rust", &data.name, &verified);
    let unchecked = Row::new("open without the checksum and first lookup", &data.name, &unchecked);
    let in_c = Row::new("verified open and first lookup, C", &data.name, &in_c);
    let mut rows = Vec::new();
    for row in [verified, in_c] {
        rows.extend(row.against_each(&peers, Goal::Faster(400.0)));
        rows.push(row.against("serde_json loading the dump", &json));
    }
    rows.extend(unchecked.against_each(&peers, Goal::Faster(1000.0)));
    Ok(rows)
}

fn load_json(path: &Path, name: &str) -> Result<i64> {
    let dump: Value = serde_json::from_slice(&fs::read(path)?)?;
    let unit = dump["units"].as_array().and_then(|all| all.iter().find(|u| u["unitname"] == name));
    unit.and_then(|unit| unit["maxdamage"].as_i64()).context("the dump lacks a unit")
}
