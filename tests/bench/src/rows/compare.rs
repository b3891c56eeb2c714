//! Comparing whole games: `hash` and `diff --gameplay` against a build, with and without a gigabyte
//! of maps, and `diff --git` against a diff of two checkouts.

use std::fs::{self, File};
use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use crate::bench::{Bench, Data};
use crate::generate::{self, Spec};
use crate::process::Process;
use crate::race::race;
use crate::table::{Goal, Row};

const MAPS: u64 = 64;
const MAP_LEN: u64 = 16 << 20;

/// Two small mods over `data`, which is the game and should have its scripts and models.
pub(super) fn game_rows(bench: &Bench, data: &Data) -> Result<Vec<Row>> {
    let [old, new, with_maps] = [1, 2, 2].map(|metal| {
        let folder = bench.scratch("mod");
        fs::create_dir_all(folder.join("features"))?;
        fs::write(folder.join("features/zz.tdf"), format!("[ZZ]{{metal={metal};}}"))?;
        anyhow::Ok(folder)
    });
    let [old, new, with_maps] = [old?, new?, with_maps?];
    fs::create_dir(with_maps.join("maps"))?;
    for number in 0..MAPS {
        File::create(with_maps.join(format!("maps/map{number}.tnt")))?.set_len(MAP_LEN)?;
    }

    let over_game = |process: Process| process.arg("--base").arg(&data.path).timed();
    let hash = |source: &Path| over_game(bench.tadb("hash", source));
    let diff =
        |new: &Path| over_game(bench.tadb("diff", &old).arg(new).arg("--gameplay").exits(1..=1));
    let contenders =
        [over_game(bench.build(&new)), hash(&new), diff(&new), hash(&with_maps), diff(&with_maps)];
    let [build, hash, diff, hash_maps, diff_maps] = race(bench.duration, contenders);
    let row = |work, ours| Row::new(work, &data.name, ours);
    Ok(vec![
        row("`hash`, with `match`", &hash).against("`build`", &build).goal(Goal::Within(4.0)),
        row("`diff --gameplay`", &diff).against("`build`", &build).goal(Goal::Within(4.0)),
        row("`hash` with 1 GiB of maps", &hash_maps)
            .against("without", &hash)
            .goal(Goal::Within(1.1)),
        row("`diff --gameplay` with 1 GiB of maps", &diff_maps)
            .against("without", &diff)
            .goal(Goal::Within(1.1)),
    ])
}

/// A balance release of a mod of the stock game's size, in a repository as a clone has it.
pub(super) fn history_rows(bench: &Bench) -> Result<Vec<Row>> {
    let specs = [Spec::STOCK, Spec { revised: true, ..Spec::STOCK }];
    let (old, new) = (bench.generate("old", &specs[0])?, bench.generate("new", &specs[1])?);
    let repository = bench.scratch("repository");
    let source = repository.join("mod");
    fs::create_dir(&repository)?;
    let git = |words: &[&str]| {
        let identity = ["-c", "user.name=bench", "-c", "user.email=bench@example.com"];
        Process::new("git").arg("-C").arg(&repository).args(identity).args(words).output()
    };
    git(&["init", "-q"])?;
    for spec in &specs {
        if source.exists() {
            fs::remove_dir_all(&source)?;
        }
        generate::write(spec, &source)?;
        git(&["add", "-A"])?;
        git(&["commit", "-q", "--no-gpg-sign", "-m", "Release"])?;
    }
    git(&["gc", "-q"])?;
    // Git trusts no file's time that lies in the second of its index, and reads those files instead.
    std::thread::sleep(Duration::from_millis(1100));
    git(&["status", "--short"])?;

    let in_git = |range| bench.tadb("diff", &source).args(["--git", range]).exits(1..=1).timed();
    let checkouts = bench.tadb("diff", &old.path).arg(&new.path).exits(1..=1).timed();
    let [commits, folder, checkouts] =
        race(bench.duration, [in_git("HEAD~..HEAD"), in_git("HEAD~"), checkouts]);
    let row = |work, ours| {
        let row = Row::new(work, "generated", ours).against("`diff` of two checkouts", &checkouts);
        row.goal(Goal::Within(1.5))
    };
    Ok(vec![
        row("`diff --git` of two commits", &commits),
        row("`diff --git` of a commit and the folder", &folder),
    ])
}
