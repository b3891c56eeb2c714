//! `tadb build` with default options, against peers that only load the files, and against the floor.

use anyhow::Result;

use crate::bench::{Bench, Data, FLOOR};
use crate::race::race_with;
use crate::table::{Goal, Row};

pub(super) fn rows(bench: &Bench, data: &Data) -> Result<Vec<Row>> {
    let floor = data.path.is_dir().then(|| bench.floor(&data.path)).transpose()?;
    let theirs = floor.map(|floor| (FLOOR, floor.timed())).into_iter();
    let theirs = theirs.chain(bench.loaders(&data.path));
    // The headline rows get the most samples.
    let ([ours], theirs) = race_with(bench.duration * 2, [bench.build(&data.path).timed()], theirs);
    let (floor, peers) = theirs.split_at(data.path.is_dir().into());

    let row = Row::new("`build`", &data.name, &ours);
    let mut rows =
        row.against_each(peers, Goal::Faster(if data.path.is_dir() { 4.0 } else { 5.0 }));
    rows.extend(floor.iter().map(|(name, time)| row.against(name, time)));
    Ok(rows)
}
