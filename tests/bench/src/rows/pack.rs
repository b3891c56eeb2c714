//! `tadb pack` against other packers: time, and the size of the members that both wrote.

use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::bench::{Bench, Data};
use crate::members::{Sizes, stored_sizes};
use crate::race::race_with;
use crate::table::{Figure, Goal, Measured, Row};

pub(super) fn rows(bench: &Bench, data: &Data) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for method in ["lz77", "zlib"] {
        let archive = bench.scratch("ours.ufo");
        let ours = bench.tadb("pack", &data.path).args(["--method", method, "--target"]);
        let peers = bench.options.peer_pack.iter();
        let peers: Vec<_> = peers.map(|peer| (peer, bench.scratch("theirs.ufo"))).collect();
        let theirs = peers
            .iter()
            .map(|(peer, out)| (peer.name.as_str(), peer.pack(&data.path, out, method).timed()));

        let ([ours], theirs) = race_with(bench.duration, [ours.arg(&archive).timed()], theirs);
        let row = Row::new(&format!("`pack`, {method}"), &data.name, &ours);
        rows.extend(row.against_each(&theirs, Goal::Faster(2.0)));

        let work = format!("`pack`, {method}: size of the same members");
        for (peer, out) in &peers {
            let row = size_row(&work, data, &archive, &peer.name, out);
            rows.push(row.unwrap_or_else(|error| Row::new(&work, &data.name, &Err(error).into())));
        }
    }
    Ok(rows)
}

fn size_row(work: &str, data: &Data, ours: &Path, peer: &str, theirs: &Path) -> Result<Row> {
    let whole = |path| fs::metadata(path).map(|file| Figure::Bytes(file.len()));
    let note = format!("whole files: {} with the pack, and {}", whole(ours)?, whole(theirs)?);

    let (ours, theirs) = (stored_sizes(ours)?, stored_sizes(theirs)?);
    let shared: Vec<_> = ours.keys().filter(|path| theirs.contains_key(*path)).collect();
    let total =
        |sizes: &Sizes| Measured::Is(Figure::Bytes(shared.iter().map(|path| sizes[*path]).sum()));
    let row = Row::new(work, &data.name, &total(&ours)).against(peer, &total(&theirs));
    Ok(row.goal(Goal::Within(1.0)).note(format!("{} members; {note}", shared.len())))
}
