//! What it costs to see the whole game: its pages, and the files that its rules name.

use anyhow::Result;

use crate::bench::Bench;
use crate::process::Process;
use crate::race::race;
use crate::table::{Goal, Row};

/// The first `--data` over `--assets`, against a build of it alone.
pub(super) fn rows(bench: &Bench) -> Result<Vec<Row>> {
    let (data, Some(assets)) = (&bench.data[0], &bench.options.assets) else {
        return Ok(Vec::new());
    };
    let with_assets = |process: Process| process.arg("--base").arg(assets).exits(0..=1).timed();
    let run = |command| bench.tadb(command, &data.path);
    let changed = super::diff::merge(bench, &[&data.path])?;
    std::fs::write(changed.join("weapons/zz.tdf"), "[ZZ]{ID=255;}")?;
    let contenders = [
        bench.build(&data.path).timed(),
        with_assets(bench.build(&data.path)),
        with_assets(run("check")),
        with_assets(run("hash")),
        with_assets(run("diff").arg(&changed).arg("--gameplay")),
    ];
    let [alone, with @ ..] = race(bench.duration * 2, contenders);
    let goals = [("`build`", 1.5), ("`check`", 1.5), ("`hash`", 4.0), ("`diff --gameplay`", 4.0)];
    let row = |((command, most), time)| {
        let row = Row::new(&format!("{command} with the assets"), &data.name, time);
        row.against("`build` without them", &alone).goal(Goal::Within(most))
    };
    Ok(goals.into_iter().zip(&with).map(row).collect())
}
