//! The two sides of a `diff` or a `verify` are versions of one mod over one game.

use serde_json::json;
use tadb_tests::{Fixture, mod_v1, select};

use super::changes;

const GUN: &str = "[GUN]{ID=90;lineofsight=1;}";
const RAY: &str = "[RAY]{ID=91;lineofsight=1;}";

fn tank(health: u32) -> String {
    format!("[UNITINFO]{{<C>UnitName=TANK;MaxDamage={health};}}")
}

fn changes_of(game: &Fixture, arguments: &[&str]) -> Vec<String> {
    changes(&game.tadb([&["diff", "--format", "json"], arguments].concat()).json())
}

#[test]
fn a_side_without_a_base_takes_the_others_and_a_hidden_edit_is_told() {
    let game = Fixture::new();
    game.archive("game/rev31.gp3", [("weapons/w.tdf", "[W]{ID=1;}")])
        .file("old/tadb.toml", "archive = 'm.ufo'")
        .file("old/weapons/w.tdf", "[W]{ID=1;range=1;}")
        .file("new/tadb.toml", "archive = 'm.ufo'\nbase = ['../game']")
        .file("new/weapons/w.tdf", "[W]{ID=1;range=2;}");
    game.tadb(["diff", "old", "new"]).success().stdout_has("hidden by").stdout_has("rev31.gp3");
}

#[test]
fn a_borrowed_base_is_told_in_every_format() {
    let game = Fixture::new();
    game.file("game/units/tank.fbi", tank(1))
        .file("1..2:#/weapons/a.tdf", GUN)
        .file("1/tadb.toml", "base = ['../game']")
        .file("2/tadb.toml", "");
    for format in ["text", "md", "html", "json"] {
        game.tadb(["diff", "1", "2", "--format", format]).success().stdout_has("2 names no base");
    }
}

#[test]
fn an_installed_build_is_no_part_of_the_game_under_either_side() {
    for settings in ["archive = 'm.ufo'", ""] {
        let game = Fixture::new();
        game.archive("game/totala1.hpi", [("units/tank.fbi", tank(1))])
            .file("m/tadb.toml", format!("base = ['../game']\n{settings}"))
            .file("m/weapons/a.tdf", GUN);
        game.tadb(["pack", "m", "--target", "m-1.ufo"]).success();
        game.file("m/weapons/b.tdf", RAY).tadb(["pack", "m", "--target", "m.ufo"]).success();
        game.file("game/m.ufo", game.read("m.ufo"));

        assert_eq!(changes_of(&game, &["m-1.ufo", "m.ufo", "--base", "game"]), ["RAY added -"]);
        std::fs::remove_file(game.path("m/weapons/b.tdf")).unwrap();
        assert_eq!(changes_of(&game, &["game/m.ufo", "m"]), ["RAY removed -"]);
        game.tadb(["diff", "game/m.ufo", "m"]).stdout_has("takes the place of");
        game.tadb(["verify", "m.ufo", "--against", "m"]).exits(1).stdout_has("RAY");
    }
}

#[test]
fn a_release_without_settings_takes_the_place_of_the_installed_build() {
    let game = Fixture::new();
    game.archive("game/totala1.hpi", [("units/tank.fbi", tank(1))])
        .archive("game/m.ufo", [("weapons/a.tdf", GUN), ("weapons/b.tdf", RAY)])
        .archive("m-1.ufo", [("weapons/a.tdf", GUN)])
        .file("m/tadb.toml", "base = ['../game']\narchive = 'm.ufo'")
        .file("m/weapons/a.tdf", GUN)
        .file("m/weapons/b.tdf", RAY);
    assert_eq!(changes_of(&game, &["m-1.ufo", "m"]), ["RAY added -"]);
    game.tadb(["diff", "m-1.ufo", "m"]).stdout_has("m-1.ufo has no settings");
}

#[test]
fn an_installed_build_is_known_under_any_version_number_and_by_the_mods_folder() {
    for (installed, old, is_copy) in [
        ("MyMod.ufo", "mymod-1.0.ufo", true),
        ("mymod_v1.1b.ufo", "mymod-1.0.ufo", true),
        ("mymod-2.ccx", "checkout", true),
        ("mymod.ccx", "mymod-1.0.ufo", false),
        ("mymod2.ufo", "mymod-1.0.ufo", false),
        ("mymod-maps.ufo", "checkout", false),
    ] {
        let game = Fixture::new();
        game.archive(
            &format!("game/{installed}"),
            [("weapons/a.tdf", GUN), ("weapons/b.tdf", RAY)],
        )
        .archive("mymod-1.0.ufo", [("weapons/a.tdf", GUN)])
        .file("checkout/weapons/a.tdf", GUN)
        .file("mymod/weapons/a.tdf", GUN)
        .file("mymod/weapons/b.tdf", RAY);
        let run = game.tadb(["diff", old, "mymod", "--base", "game"]).exits(is_copy.into());
        assert_eq!(run.stdout.contains(installed), is_copy, "{run}");
    }
}

#[test]
fn what_pack_leaves_out_is_no_difference_from_its_archive() {
    let game = Fixture::new();
    game.file("m/tadb.toml", "exclude = ['*.bos', 'units/test*']")
        .file("m/units/tank.fbi", tank(1))
        .file("m/units/test.fbi", "[UNITINFO]{<C>UnitName=TEST;}")
        .file("m/scripts/tank.bos", "source")
        .file("m/scripts/old.zip", "zip");
    game.tadb(["pack", "m", "--target", "m.ufo"]).success();
    game.tadb(["diff", "m.ufo", "m"]).success();
    game.tadb(["verify", "m.ufo", "--against", "m"]).success();
}

#[test]
fn a_checkout_from_before_the_settings_mounts_as_the_mod_does_now() {
    let game = Fixture::new();
    game.archive("game/totala1.hpi", [("units/tank.fbi", tank(1))])
        .archive("game/rev31.gp3", [("weapons/patch.tdf", GUN)])
        .file("1..2:#/units/tank.fbi", tank(200))
        .file("2/tadb.toml", "base = ['../game']\narchive = 'rev31.gp3'");
    game.tadb(["diff", "1", "2"]).success().stdout_has("mounts as rev31.gp3");
    game.tadb(["diff", "2", "1"]).success();
}

#[test]
fn a_folder_and_its_archive_are_the_same_where_the_base_hides_a_file() {
    let game = Fixture::new();
    game.archive("game/rev31.gp3", [("units/tank.fbi", tank(1))])
        .archive("m.ufo", [("units/tank.fbi", tank(2))])
        .file("m/units/tank.fbi", tank(2));
    game.tadb(["diff", "m.ufo", "m", "--base", "game"]).success().stdout_has("mounts as m.ufo");
}

#[test]
fn the_game_itself_is_no_version_of_the_mod() {
    let game = Fixture::new();
    game.archive("game/totala1.hpi", [("units/tank.fbi", tank(1))])
        .archive("other/totala1.hpi", [("units/tank.fbi", tank(3))])
        .file("m/tadb.toml", "base = ['../game']\narchive = 'm.ufo'")
        .file("m/weapons/a.tdf", GUN);
    for stock in ["game", "game/totala1.hpi"] {
        assert_eq!(changes_of(&game, &[stock, "m"]), ["GUN added -"], "{stock}");
    }
    // Another install keeps its own archives.
    assert_eq!(changes_of(&game, &["other", "m"]), ["GUN added -", "TANK changed maxdamage"]);
}

#[test]
fn a_release_that_is_kept_in_the_folder_hides_no_deletion_and_no_edit() {
    for has_settings in [true, false] {
        let game = Fixture::copy_of(mod_v1());
        if !has_settings {
            std::fs::remove_file(game.path("tadb.toml")).unwrap();
        }
        game.tadb(["pack", "--target", "a-1.0.ufo"]).success();
        assert_eq!(game.tadb(["diff", "a-1.0.ufo", "."]).success().stderr, "");
        std::fs::remove_file(game.path("units/embmoth.fbi")).unwrap();
        game.edit("units/embcinder.fbi", "MaxDamage=", "MaxDamage=1");
        let found = changes_of(&game, &["a-1.0.ufo", "."]);
        for change in ["EMBMOTH removed -", "EMBCINDER changed maxdamage"] {
            assert!(found.contains(&change.into()), "{found:?}");
        }
    }
}

#[test]
fn an_archive_is_verified_as_its_settings_mount_it_whatever_it_is_called() {
    let game = Fixture::new();
    game.archive("game/s.ccx", [("units/tank.fbi", tank(100))])
        .file("m/units/tank.fbi", tank(200))
        .file("m/tadb.toml", "base = ['../game']\narchive = 'rev31.gp3'");
    game.tadb(["pack", "m", "--target", "mod.ORG"]).success();
    game.file("inst/rev31.gp3", game.read("mod.ORG"));
    for file in ["mod.ORG", "inst/rev31.gp3"] {
        game.tadb(["verify", file, "--base", "game"]).success();
        game.tadb(["verify", file, "--against", "m"]).success().stdout_has("names no base");
    }
    let dump = game.tadb(["dump", "mod.ORG", "--base", "game"]).json();
    assert_eq!(select(&dump, "units.0.maxdamage"), Some(json!(200)));
}
