//! How `tadb build` grows from the example mod to the largest profile, clean and full of faults.

use std::path::Path;

use anyhow::Result;
use walkdir::WalkDir;

use crate::bench::{Bench, Data, FLOOR, repository};
use crate::generate::Spec;
use crate::memory;
use crate::race::{race, race_with};
use crate::table::{Figure, Goal, Measured, Row};

pub(super) fn rows(bench: &Bench) -> Result<Vec<Row>> {
    let mut rows = start_up(bench)?;
    for (faulty, state) in [(false, "clean"), (true, "full of faults")] {
        rows.extend(series(bench, faulty, state)?);
    }
    Ok(rows)
}

/// The example mod is so small that its time is that of starting up.
fn start_up(bench: &Bench) -> Result<Vec<Row>> {
    let data = Data { name: "example mod".into(), path: repository().join("examples/mod-v1") };
    let contenders = [bench.build(&data.path).timed(), bench.floor(&data.path)?.timed()];
    let [ours, floor] = race(bench.duration / 2, contenders);
    Ok(vec![
        Row::new("`build`", &data.name, &ours).against(FLOOR, &floor),
        memory_row(bench, &data, text_size(&data.path)?),
    ])
}

fn series(bench: &Bench, faulty: bool, state: &str) -> Result<Vec<Row>> {
    let sized = |name, units, weapons| -> Result<(Data, u64)> {
        let spec = Spec { units, weapons, faulty, ..Spec::STOCK };
        let data = bench.generate(&format!("{name}, {state}"), &spec)?;
        text_size(&data.path).map(|size| (data, size))
    };
    let mods = [
        sized("stock size", Spec::STOCK.units, None)?,
        sized("10x", Spec::STOCK.units * 10, None)?,
        sized("16,000 units and weapons", 16_000, Some(16_000))?,
    ];
    let builds = mods.iter().map(|sized| (sized, bench.build(&sized.0.path).timed()));
    let ([], times) = race_with(bench.duration * 2, [], builds);

    let ((stock, stock_size), stock_time) = &times[0];
    let mut rows = Vec::new();
    for ((data, size), time) in &times {
        let mut row = Row::new("`build`, time per byte", &data.name, &time.per_byte(*size));
        if data.path != stock.path {
            row = row.against("stock size", &stock_time.per_byte(*stock_size));
            row = row.goal(Goal::Within(1.5));
        }
        rows.push(row.note(format!("{time} for {}", Figure::Bytes(*size))));
    }
    rows.extend(mods.iter().map(|(data, size)| memory_row(bench, data, *size)));
    rows.push(threads_row(bench, &mods[1].0));
    Ok(rows)
}

fn threads_row(bench: &Bench, data: &Data) -> Row {
    let builds = ["1", "2"].map(|jobs| bench.build(&data.path).arg("--jobs").arg(jobs).timed());
    let [one, two] = race(bench.duration, builds);
    let row = Row::new("`build` on two threads", &data.name, &two);
    row.against("one thread", &one).goal(Goal::Faster(1.7))
}

fn memory_row(bench: &Bench, data: &Data, text: u64) -> Row {
    let peak = memory::peak(&bench.build(&data.path)).map(Figure::Bytes);
    Row::new("`build`, peak memory", &data.name, &peak.into())
        .against("3x the text + 10 MB", &Measured::Is(Figure::Bytes(3 * text + 10_000_000)))
        .goal(Goal::Within(1.0))
}

/// The size of the rule files in a folder.
fn text_size(folder: &Path) -> Result<u64> {
    let mut size = 0;
    for entry in WalkDir::new(folder) {
        let entry = entry?;
        if entry.path().extension().is_some_and(|end| end == "tdf" || end == "fbi" || end == "gui")
        {
            size += entry.metadata()?.len();
        }
    }
    Ok(size)
}
