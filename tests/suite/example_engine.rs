//! The example engine in Rust: it starts from the example mod's pack, and reloads by hash.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use tadb_tests::{Fixture, mod_v1, mod_v2, repository};

#[test]
fn engine_reloads_only_when_the_hash_changes() {
    let cargo = escargot::CargoBuild::new().manifest_path(repository().join("Cargo.toml"));
    let program = cargo.arg("--workspace").example("engine").run().unwrap();
    let folder = Fixture::new();
    let build = |source: &str| folder.tadb(["build", source, "-o", "packs/"]).success();

    build(&mod_v1());
    let mut command = program.command();
    command.arg(folder.path("packs")).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut engine = command.spawn().unwrap();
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

    build(&mod_v2());
    writeln!(keys).unwrap();
    expect(&["play differently", "TIDURCHIN is new", "EMBCINDER changed", "every 12 ticks"]);

    folder.file("packs/newest.tadb", "half a download");
    writeln!(keys).unwrap();
    expect(&["Keeping the old rules: not a tadb pack"]);
    drop(keys);
    assert!(engine.wait().unwrap().success());
}
