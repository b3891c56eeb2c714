//! The example engines: each starts from a game's folder, and sees an archive that is dropped in.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use tadb_tests::{Fixture, Run, mod_v1, read_tree, repository};

use crate::c_api::build::{Library, build};

/// The example mod, installed in `game` as a player has it.
fn install() -> Fixture {
    let folder = Fixture::new();
    folder.archive("game/totala1.hpi", read_tree(mod_v1()));
    folder
}

fn drop_in_a_unit(folder: &Fixture) {
    let unit = "[UNITINFO]{<C>UnitName=NEWBOT;Name=Newcomer;MaxDamage=77;}";
    folder.archive("game/newbot.ufo", [("units/newbot.fbi", unit)]);
}

fn rust_engine(folder: &Fixture) -> Command {
    let cargo = escargot::CargoBuild::new().manifest_path(repository().join("Cargo.toml"));
    let mut command = cargo.arg("--workspace").example("engine").run().unwrap().command();
    command.args(["game", "cache"].map(|name| folder.path(name)));
    command
}

#[test]
fn rust_engine_sees_an_archive_that_was_dropped_in_between_two_launches() {
    let folder = install();
    let mut engine = rust_engine(&folder);
    Run::of(&mut engine).success().stdout_has("were compiled").stdout_has("with 15 units");
    drop_in_a_unit(&folder);
    Run::of(&mut engine).success().stdout_has("were compiled").stdout_has("with 16 units");
}

#[test]
fn cpp_engine_sees_an_archive_that_was_dropped_in_between_two_launches() {
    let folder = install();
    let mut engine = build("examples/cpp/engine.cpp", Library::SharedWithLoad, &folder);
    engine.args(["game", "cache", "embchief", "newbot"]);
    Run::of(&mut engine).exits(1).stderr_has("no unit called newbot");
    drop_in_a_unit(&folder);
    Run::of(&mut engine).success().stdout_has("page 1, button 0").stdout_has("Newcomer falls");
}

#[test]
fn rust_engine_reloads_only_when_the_hash_changes() {
    let folder = install();
    let mut engine =
        rust_engine(&folder).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut keys = engine.stdin.take().unwrap();
    let mut lines = BufReader::new(engine.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut expect = |wanted: &[&str]| {
        let said: Vec<_> = lines.by_ref().take_while(|it| !it.starts_with("Press Enter")).collect();
        for text in wanted {
            assert!(said.iter().any(|line| line.contains(text)), "no {text:?} in {said:#?}");
        }
    };

    expect(&["Forgemaster fires Heat Ray every 15 ticks"]);
    writeln!(keys).unwrap();
    expect(&["unchanged"]);

    drop_in_a_unit(&folder);
    writeln!(keys).unwrap();
    expect(&["play differently", "NEWBOT is new"]);

    folder.file("game/tadb.toml", "half an edit");
    writeln!(keys).unwrap();
    expect(&["Keeping the old rules: "]);
    drop(keys);
    assert!(engine.wait().unwrap().success());
}
