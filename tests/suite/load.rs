//! `tadb::load` and `build --cache`: never stale, and never the worse for a bad cache.

use std::{fs, thread};

use tadb::{Files, Levels, LoadError, Loaded, Request};
use tadb_tests::{Fixture, read_tree};

const GUN: &str = "[GUN]{ID=7;ballistic=1;range=100;}";

/// An install in `ta`, a mod over it in `m`, and their request.
fn game() -> (Fixture, Request) {
    let game = Fixture::new();
    game.archive("ta/totala1.hpi", [("weapons/old.tdf", "[OLD]{ID=1;ballistic=1;}")]);
    game.file("m/weapons/w.tdf", GUN).file("m/tadb.toml", "base = ['../ta']");
    let request = Request::new(game.path("m"));
    (game, request)
}

/// Loads, and holds the pack against a fresh one.
#[track_caller]
fn load(game: &Fixture, request: &Request) -> Loaded {
    let loaded = tadb::load(request, game.path("cache")).unwrap();
    let fresh = tadb::compile(request, &Levels::default()).unwrap().pack.unwrap();
    assert!(loaded.pack.as_bytes() == fresh.as_bytes(), "the pack is stale");
    loaded
}

/// Changes a file and keeps its size and its time of modification.
fn disguise_edit(game: &Fixture, path: &str, old: &str, new: &str) {
    let modified = fs::metadata(game.path(path)).unwrap().modified().unwrap();
    game.edit(path, old, new);
    fs::File::options().write(true).open(game.path(path)).unwrap().set_modified(modified).unwrap();
}

#[test]
fn every_change_to_the_rules_is_seen_at_once() {
    let (game, request) = game();
    let rename = |from, to| fs::rename(game.path(from), game.path(to)).unwrap();
    let rival = [("weapons/r.tdf", "[RIVAL]{ID=7;ballistic=1;range=5;}")];
    let changes: &[&dyn Fn()] = &[
        &|| disguise_edit(&game, "m/weapons/w.tdf", "100", "200"),
        &|| _ = game.archive("ta/a.ufo", rival),
        &|| disguise_edit(&game, "ta/a.ufo", "=5", "=6"),
        &|| rename("ta/a.ufo", "ta/a.off"),
        &|| _ = game.file("m/weapons/x.tdf", "[X]{ID=7;ballistic=1;}"),
        &|| rename("m/weapons/x.tdf", "m/weapons/a.tdf"),
        &|| _ = game.file("m/features/a/b/c/d/f.tdf", "[rock]{}"),
        &|| fs::remove_dir_all(game.path("m/features/a/b")).unwrap(),
        &|| _ = game.file("m/guns/g.tdf", "[G]{ID=300;ballistic=1;}[H]{ID=9;ballistic=1;}"),
        &|| _ = game.file("ta/oamod.yaml", "oamod: 1\nlayout: {directories: {weapons: guns}}"),
        &|| disguise_edit(&game, "m/guns/g.tdf", "=9", "=8"),
        &|| _ = game.file("m/tadb.toml", "base = ['../ta']\nlimits.weapons = 400"),
        &|| fs::remove_file(game.path("ta/oamod.yaml")).unwrap(),
        &|| _ = game.file("ta/TAESC.gp3", tadb_tests::stored_archive([("weaponE/e.tdf", GUN)])),
    ];
    let mut last = load(&game, &request).pack.hashes();
    for (step, change) in changes.iter().enumerate() {
        change();
        let hashes = load(&game, &request).pack.hashes();
        assert!(std::mem::replace(&mut last, hashes) != hashes || step == 8, "step {step}");
        assert!(!load(&game, &request).rebuilt, "step {step}");
    }
    assert!(load(&game, &Request { profile: Some("escalation".into()), ..request }).rebuilt);
}

#[test]
fn an_edit_in_the_tick_of_a_build_is_not_lost_and_old_packs_go() {
    let (game, request) = game();
    game.file("cache/notes.tadb", "Mine.");
    for range in 100..120 {
        game.file("m/weapons/w.tdf", GUN.replace("100", &range.to_string()));
        assert!(load(&game, &request).rebuilt);
    }
    assert_eq!(read_tree(game.path("cache")).len(), 3);
    assert_eq!(game.read("cache/notes.tadb"), b"Mine.");
}

#[test]
fn what_cannot_change_the_pack_keeps_it_and_the_diagnostics_are_still_there() {
    let (game, request) = game();
    game.file("m/units/bot.fbi", "[UNITINFO]{<C>UnitName=BOT;Weapon1=GUM;}");
    let first = load(&game, &request);
    game.file("ta/log.txt", "x").file("m/maps/a.tnt", "x").file("m/scripts/bot.cob", "x");
    let second = load(&game, &request);
    assert!(first.rebuilt && !second.rebuilt && first.path == second.path);
    let json = second.diagnostics_json().unwrap();
    assert!(json.contains("unknown-weapon") && json == first.diagnostics_json().unwrap());
}

#[test]
fn a_damaged_cache_is_rebuilt_and_an_unwritable_one_only_costs_time() {
    let (game, request) = game();
    let path = load(&game, &request).path.unwrap();
    let whole = fs::read(&path).unwrap();
    let mut flipped = whole.clone();
    flipped[whole.len() / 2] ^= 1;
    for damaged in [&flipped[..], &whole[..100], b""] {
        fs::write(&path, damaged).unwrap();
        assert!(load(&game, &request).rebuilt);
        assert!(fs::read(&path).unwrap() == whole);
    }

    fs::remove_dir_all(game.path("cache")).unwrap();
    assert_eq!(load(game.file("cache", "A file."), &request).path, None);
    let mut command = tadb_tests::command();
    command.current_dir(game.root()).envs(["TMPDIR", "TMP"].map(|name| (name, game.root())));
    let run = tadb_tests::Run::of(command.args("build m --cache cache --format json".split(' ')));
    assert!(fs::read(run.success().json()["path"].as_str().unwrap()).unwrap() == whole);
}

#[test]
fn engines_may_start_at_once_while_another_holds_its_pack() {
    let (game, request) = game();
    let held = (load(&game, &request), load(&game, &request)).1;
    let before = held.pack.as_bytes().to_vec();
    for range in ["101", "102", "103"] {
        game.file("m/weapons/w.tdf", GUN.replace("100", range));
        thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| assert!(load(&game, &request).path.unwrap().exists()));
            }
        });
    }
    assert!(held.pack.as_bytes() == before);
}

#[test]
fn files_in_memory_are_compiled_every_time_and_errors_are_named() {
    let game = Fixture::new();
    for text in [GUN, "[RAY]{ID=7;ballistic=1;}"] {
        let mut files = Files::in_listing_order();
        files.add("weapons/w.tdf", text.as_bytes());
        assert!(load(&game, &Request { files: Some(files), ..Request::new("engine") }).rebuilt);
    }
    let error = tadb::load(&Request::new(game.root()), game.path("cache")).err().unwrap();
    assert!(matches!(error, LoadError::NoPack(_)) && error.to_string().contains("no game data"));
    assert!(error.diagnostics_json().unwrap().contains("no-game-data"));
}

#[test]
fn the_program_gives_the_path_of_the_pack_that_build_writes() {
    let (game, _) = game();
    game.tadb(["build", "m"]).success();
    for rebuilt in [true, false] {
        let said = game.tadb("build m --cache cache --format json".split(' ')).success().json();
        assert_eq!(said["rebuilt"], rebuilt);
        assert!(game.read(said["path"].as_str().unwrap()) == game.read("m/rules.tadb"));
    }
    game.tadb(["build", "m", "--cache", "cache"]).success().stdout_has("Kept");
    game.tadb(["build", "none", "--cache", "cache"]).exits(2).stderr_has("cannot read none");
}
