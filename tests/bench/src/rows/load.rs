//! From a game folder to the first value through the cache, against a peer that loads the sources.
//! Invariant: a row fails if a load that should find the cache compiles, or the other way round.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use tadb::Request;

use crate::bench::{Bench, Data};
use crate::race::{Contender, race_with};
use crate::table::{Goal, Row};

const ARCHIVES: usize = 30;
const LOADS_PER_SAMPLE: usize = 16;
/// A file that is younger than this makes `load` wait for its clock to tick, as no player's is.
const FILE_AGE: Duration = Duration::from_millis(25);

pub(super) fn rows(bench: &Bench, data: &Data) -> Result<Vec<Row>> {
    let pack = tadb_runtime::Pack::read(bench.compile(&data.path)?)?;
    let name = pack.units().next().context("the mod has no units")?.unitname();
    let (steady, growing) = (install(bench, data)?, install(bench, data)?);
    let cache = bench.scratch("cache");
    let load = |game: &Path, should_rebuild: bool| {
        let loaded = tadb::load(&Request::new(game), &cache)?;
        ensure!(loaded.rebuilt == should_rebuild, "rebuilt is {}", loaded.rebuilt);
        Ok(loaded.pack.unit(name).context("a unit was lost")?.maxdamage)
    };
    load(&steady, true)?;
    load(&data.path, true)?;

    let (installs, folders) = ([&steady; LOADS_PER_SAMPLE], [&data.path; LOADS_PER_SAMPLE]);
    let process = bench.tadb("build", &steady).args(["--format", "json", "--cache"]);
    let mut added = growing.join(format!("extra{}.ufo", ARCHIVES - 1));
    let mut count = 0;
    let ours = [
        Contender::each(&installs, |game| load(game, false)),
        Contender::each(&folders, |game| load(game, false)),
        process.arg(bench.scratch("cache")).timed(),
        Contender::new(|| {
            // Under a new name it is a new archive, and the install stays the same size.
            count += 1;
            let next = growing.join(format!("added{count}.ufo"));
            fs::rename(std::mem::replace(&mut added, next.clone()), next)?;
            thread::sleep(FILE_AGE);
            let start = Instant::now();
            load(&growing, true)?;
            Ok(start.elapsed().as_secs_f64())
        }),
    ];
    let (ours, peers) = race_with(bench.duration, ours, bench.loaders(&data.path));

    let works = [
        (format!("`load`, an unchanged install of {ARCHIVES} archives"), 100.0),
        ("`load`, an unchanged folder".to_owned(), 20.0),
        ("`build --cache`, that install, as a process".to_owned(), 15.0),
        ("`load`, after an archive is added".to_owned(), 5.0),
    ];
    let rows = works.iter().zip(&ours).flat_map(|((work, goal), time)| {
        Row::new(work, &data.name, time).against_each(&peers, Goal::Faster(*goal))
    });
    Ok(rows.collect())
}

/// A game folder with the mod as its first archive, and a map in each of the others.
fn install(bench: &Bench, data: &Data) -> Result<PathBuf> {
    let (game, map) = (bench.scratch("install"), bench.scratch("map"));
    fs::create_dir(&game)?;
    fs::create_dir_all(map.join("maps"))?;
    fs::write(map.join("maps/island.tnt"), [1; 1000])?;
    let pack = |source: &Path, name: &str| {
        let command = bench.tadb("pack", source).args(["--no-rules", "--target"]);
        command.arg(game.join(name)).output().context("tadb pack")
    };
    pack(&data.path, "totala1.hpi")?;
    for number in 1..ARCHIVES {
        pack(&map, &format!("extra{number}.ufo"))?;
    }
    Ok(game)
}
