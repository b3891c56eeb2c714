//! `sql` and `conflicts` against `tadb build`, and `unpack` against other unpackers.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;

use crate::bench::{Bench, Data};
use crate::generate::Spec;
use crate::process::Process;
use crate::race::{Contender, race, race_with};
use crate::table::{Goal, Row};

const SELECT: &str =
    "SELECT name, dps / buildcostmetal AS value FROM units ORDER BY value DESC LIMIT 10";
const UPDATE: &str = "UPDATE weapons SET reloadtime = reloadtime / 2 WHERE beamweapon";

/// Most of these edits leave the ticks as they are, and `sql` says so of each.
const NO_EFFECT_UPDATE: &str = "UPDATE weapons SET reloadtime = reloadtime + 0.01";
/// The speed changes other fields too, so `sql` has to trace the rules to judge the acceleration.
const TRACED_UPDATE: &str =
    "UPDATE units SET maxvelocity = maxvelocity + 1, acceleration = acceleration + 0.000001";

/// How many archives the player has added. Each has a weapon that asks for a taken slot.
const ADDED_ARCHIVES: usize = 8;

pub(super) fn rows(bench: &Bench, data: &Data) -> Result<Vec<Row>> {
    let sql = |statement| bench.tadb("sql", &data.path).arg(statement).timed();
    // Only a folder can be edited.
    let updates = [
        ("`sql`, an UPDATE and its diff", sql(UPDATE)),
        ("`sql`, an UPDATE with no effect", sql(NO_EFFECT_UPDATE)),
        ("`sql`, an UPDATE whose edits are traced", sql(TRACED_UPDATE)),
    ];
    let updates = updates.into_iter().filter(|_| data.path.is_dir());
    let statements = [("`sql`, a SELECT", sql(SELECT))].into_iter().chain(updates);
    let ([build], statements) =
        race_with(bench.duration, [bench.build(&data.path).timed()], statements);

    let game = install(bench, data)?;
    let conflicts = bench.tadb("conflicts", &game).exits(1..=1).timed();
    let [build_game, conflicts] = race(bench.duration, [bench.build(&game).timed(), conflicts]);
    let row = |work, time, build| {
        Row::new(work, &data.name, time).against("`build`", build).goal(Goal::Within(3.0))
    };
    let statements = statements.iter().map(|(work, time)| row(work, time, &build));
    Ok(statements.chain([row("`conflicts`", &conflicts, &build_game)]).collect())
}

/// The same rows for the largest profile.
pub(super) fn large_rows(bench: &Bench) -> Result<Vec<Row>> {
    let spec = Spec { units: 16_000, weapons: Some(16_000), ..Spec::STOCK };
    rows(bench, &bench.generate("16,000 units and weapons", &spec)?)
}

pub(super) fn unpack_rows(bench: &Bench, data: &Data) -> Result<Vec<Row>> {
    let mut archive = data.path.clone();
    if archive.is_dir() {
        archive = bench.scratch("mod.ufo");
        pack(bench, &data.path, &archive)?;
    }
    let ours = into_new_folder(bench, |out| bench.tadb("unpack", &archive).arg(out));
    let theirs =
        bench.options.peer_unpack.iter().map(|peer| {
            (peer.name.as_str(), into_new_folder(bench, |out| peer.unpack(&archive, out)))
        });
    let ([ours], theirs) = race_with(bench.duration, [ours], theirs);
    Ok(Row::new("`unpack`", &data.name, &ours).against_each(&theirs, Goal::Faster(2.0)))
}

/// Times a command that writes a folder, a new one each time. The folders stay until the run ends,
/// since some file systems are slow to reuse what has just been deleted.
fn into_new_folder<'a>(bench: &'a Bench, command: impl Fn(&Path) -> Process + 'a) -> Contender<'a> {
    Contender::new(move || command(&bench.scratch("unpacked")).timed().sample())
}

/// A player's game folder: `data` as the game's own archive, and some added archives.
fn install(bench: &Bench, data: &Data) -> Result<PathBuf> {
    let game = bench.scratch("game");
    fs::create_dir(&game)?;
    if data.path.is_dir() {
        pack(bench, &data.path, &game.join("totala1.hpi"))?;
    } else {
        fs::copy(&data.path, game.join("totala1.hpi"))?;
    }
    if data.path.join("tadb.toml").is_file() {
        fs::copy(data.path.join("tadb.toml"), game.join("tadb.toml"))?;
    }

    let statement = format!("SELECT id FROM weapons WHERE id > 0 LIMIT {ADDED_ARCHIVES}");
    let ids = bench.tadb("sql", &game).args([&statement, "--format", "json"]).output()?;
    let weapons = weapons_folder(&data.path);
    for row in serde_json::from_slice::<Vec<Value>>(&ids)? {
        let (id, source) = (&row["id"], bench.scratch("added"));
        fs::create_dir_all(source.join(&weapons))?;
        let text = format!("[ADDED{id}] {{ ID={id}; ballistic=1; }}");
        fs::write(source.join(&weapons).join(format!("added{id}.tdf")), text)?;
        pack(bench, &source, &game.join(format!("added{id}.ufo")))?;
    }
    Ok(game)
}

/// What a mod calls its folder of weapons. Every profile's name has that word in it.
fn weapons_folder(source: &Path) -> String {
    let names = source.read_dir().into_iter().flatten().flatten();
    let mut names = names.map(|entry| entry.file_name().display().to_string());
    names.find(|name| name.to_lowercase().contains("weapon")).unwrap_or_else(|| "weapons".into())
}

fn pack(bench: &Bench, source: &Path, archive: &Path) -> Result<()> {
    let command = bench.tadb("pack", source).args(["--no-rules", "--target"]).arg(archive);
    command.output().context("tadb pack").map(drop)
}
