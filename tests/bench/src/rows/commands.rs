//! The commands that look at a mod's sources, against `tadb build`.

use anyhow::{Context, Result};
use serde_json::Value;

use crate::bench::{Bench, Data};
use crate::race::race_with;
use crate::table::{Goal, Row};

pub(super) fn rows(bench: &Bench, data: &Data) -> Result<Vec<Row>> {
    let tadb = |command| bench.tadb(command, &data.path);
    let dump: Value = serde_json::from_slice(&tadb("dump").output().context("tadb dump")?)?;
    let unit = dump["units"][0]["unitname"].as_str().context("the mod has no units")?;

    let commands = [
        ("`check`", tadb("check").exits(0..=1)),
        ("`show`", tadb("show")),
        ("`show` a unit", tadb("show").args(["units", unit])),
        ("`dump`", tadb("dump")),
        ("`why`", tadb("why").args(["units", unit, "maxdamage"])),
        ("`hash`", tadb("hash")),
        ("`report`", tadb("report").arg("-o").arg(bench.scratch("report.html"))),
    ];
    let commands = commands.map(|(work, process)| (work, process.timed()));
    let ([build], commands) =
        race_with(bench.duration, [bench.build(&data.path).timed()], commands);
    let row = |(work, time): &(&str, _)| {
        Row::new(work, &data.name, time).against("`build`", &build).goal(Goal::Within(3.0))
    };
    Ok(commands.iter().map(row).collect())
}
