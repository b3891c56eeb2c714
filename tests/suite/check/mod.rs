//! `check`, `explain`, and what they share: a mod from a list of files, and what is found in it.

mod advice;
mod baseline;
mod bounds;
mod causes;
mod codes;
mod fix;
mod formats;
mod levels;
mod manual;

use serde_json::Value;
use tadb_tests::Fixture;

type Files<'a> = &'a [(&'a str, &'a str)];

const WEAPONS: &str = "weapons/w.tdf";
const BOT: &str = "units/bot.fbi";
const SIDES: &str = "gamedata/sidedata.tdf";

/// A folder with these files. `mod.ufo:units/a.fbi` is the only member of an archive.
fn game(files: Files<'_>) -> Fixture {
    let game = Fixture::new();
    for &(path, text) in files {
        match path.split_once(':').filter(|(archive, _)| !archive.contains("..")) {
            Some((archive, member)) => game.archive(archive, [(member, text)]),
            None => game.file(path, text),
        };
    }
    game
}

/// The diagnostics of `check` with these further arguments.
fn diagnostics(game: &Fixture, args: &[&str]) -> Vec<Value> {
    let mut report = game.tadb(["check", "--format", "json"].iter().chain(args)).json();
    serde_json::from_value(report["diagnostics"].take()).unwrap()
}

/// The same as `level code`, in order.
fn found(game: &Fixture, args: &[&str]) -> Vec<String> {
    let words =
        |it: &Value| [&it["level"], &it["code"]].map(|word| word.as_str().unwrap()).join(" ");
    diagnostics(game, args).iter().map(words).collect()
}
