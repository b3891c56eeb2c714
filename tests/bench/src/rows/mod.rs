//! The comparisons, a module to each group of rows.
//!
//! To add a row, give [`race`](crate::race::race) another contender and turn its result into a
//! [`Row`]. To add a group, write such a function and list it in [`GROUPS`].
//!
//! Invariant: a group that cannot be set up leaves a failed row, and the others still run.

mod assets;
mod build;
mod commands;
mod compare;
mod diff;
mod growth;
mod load;
mod lookup;
mod open;
mod pack;
mod workbench;

use anyhow::Result;

use crate::bench::{Bench, Data};
use crate::table::Row;

pub(crate) struct Group {
    pub(crate) name: &'static str,
    rows: Rows,
}

/// What a group runs on.
enum Rows {
    /// Each `--data`.
    EachMod(fn(&Bench, &Data) -> Result<Vec<Row>>),
    /// Each `--data` that is a folder.
    EachFolder(fn(&Bench, &Data) -> Result<Vec<Row>>),
    /// Inputs of its own.
    Once(fn(&Bench) -> Result<Vec<Row>>),
}

pub(crate) const GROUPS: &[Group] = &[
    Group { name: "build", rows: Rows::EachMod(build::rows) },
    Group { name: "assets", rows: Rows::Once(assets::rows) },
    Group { name: "open", rows: Rows::EachMod(open::rows) },
    Group { name: "load", rows: Rows::EachFolder(load::rows) },
    Group { name: "lookup", rows: Rows::EachMod(lookup::rows) },
    Group { name: "diff", rows: Rows::Once(diff::rows) },
    Group { name: "compare", rows: Rows::EachMod(compare::game_rows) },
    Group { name: "history", rows: Rows::Once(compare::history_rows) },
    Group { name: "pack", rows: Rows::EachFolder(pack::rows) },
    Group { name: "commands", rows: Rows::EachMod(commands::rows) },
    Group { name: "workbench", rows: Rows::EachMod(workbench::rows) },
    Group { name: "workbench-large", rows: Rows::Once(workbench::large_rows) },
    Group { name: "unpack", rows: Rows::EachMod(workbench::unpack_rows) },
    Group { name: "growth", rows: Rows::Once(growth::rows) },
];

/// The rows that the options ask for, each group measured when its turn comes.
pub(crate) fn selected(bench: &Bench) -> impl Iterator<Item = Row> {
    let only = &bench.options.only;
    let wanted = |group: &&Group| only.is_empty() || only.iter().any(|name| name == group.name);
    GROUPS.iter().filter(wanted).flat_map(|group| group.measure(bench))
}

impl Group {
    fn measure(&self, bench: &Bench) -> Vec<Row> {
        let or_failed = |data: &str, rows: Result<Vec<Row>>| {
            rows.unwrap_or_else(|error| vec![Row::new(self.name, data, &Err(error).into())])
        };
        let (rows, folders_only) = match self.rows {
            Rows::Once(rows) => return or_failed("", rows(bench)),
            Rows::EachMod(rows) => (rows, false),
            Rows::EachFolder(rows) => (rows, true),
        };
        let mods = bench.data.iter().filter(|data| !(folders_only && data.path.is_file()));
        mods.flat_map(|data| or_failed(&data.name, rows(bench, data))).collect()
    }
}
