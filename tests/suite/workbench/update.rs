//! `sql` with an `UPDATE`.

use serde_json::json;
use tadb_tests::{Fixture, Run, read_tree};

use super::{GUNS, TANK, rows, small_mod};

fn write(game: &Fixture, statement: &str) -> Run {
    game.tadb(["sql", "mod", statement, "--write"])
}

/// Asserts that `statement` makes these replacements, and keeps every other byte.
#[track_caller]
fn assert_edits(statement: &str, edits: &[(&str, &str, &str)]) {
    let (game, expected) = (small_mod(), small_mod());
    for &(path, old, new) in edits {
        expected.edit(path, old, new);
    }
    write(&game, statement).success();
    let text = |game: &Fixture| {
        let files = read_tree(game.root()).into_iter();
        Vec::from_iter(files.map(|(path, bytes)| (path, bytes.escape_ascii().to_string())))
    };
    assert_eq!(text(&game), text(&expected), "{statement}");
}

#[test]
fn without_write_it_shows_the_change_and_who_is_affected() {
    let game = small_mod();
    let before = read_tree(game.root());
    let statement = "UPDATE weapons SET reloadtime = reloadtime / 2 WHERE beamweapon";
    let run = game.tadb(["sql", "mod", statement]).success().stdout_has("0.167").stdout_has("TANK");
    run.stdout_has("1 row matched. `--write` would change 1 value in 1 file.");
    let changes = rows(&game, "mod", statement)["changes"].take();
    assert_eq!([&changes[0]["old"], &changes[0]["new"]], [10, 5]);
    assert_eq!(read_tree(game.root()), before);
}

#[test]
fn arithmetic_starts_from_the_value_as_written_and_is_rounded() {
    assert_edits(
        "UPDATE weapons SET reloadtime = reloadtime / 2 WHERE beamweapon",
        &[(GUNS, "= 0.35 ;", "= 0.175 ;")],
    );
    assert_edits(
        "UPDATE units SET maxdamage = maxdamage / 2, buildcostmetal = buildcostmetal * 1.15",
        &[(TANK, "=335", "=168"), (TANK, "=100", "=115")],
    );
    assert_edits("UPDATE weapons SET reloadtime = reloadtime, range = range", &[]);
}

#[test]
fn a_missing_key_is_added_in_the_files_own_style() {
    assert_edits(
        "UPDATE units SET sightdistance = 200 WHERE armed",
        &[(TANK, "Ground;\n", "Ground;\n  SightDistance=200;\n")],
    );
    assert_edits(
        "UPDATE weapons SET turret = 1 WHERE id < 3",
        &[(GUNS, "188;\r\n", "188;\r\n\tturret=1;\r\n"), (GUNS, "time=2;", "time=2; turret=1;")],
    );
}

#[test]
fn text_references_and_damage_can_be_set() {
    assert_edits(
        "UPDATE units SET name = 'B\u{e4}r', category = category || ' HEAVY', weapon1 = NULL WHERE armed",
        &[
            (TANK, "=Tank", "=B\u{e4}r"),
            (TANK, "Ground", "Ground HEAVY"),
            (TANK, "  Weapon1=ray;\n", ""),
        ],
    );
    assert_edits(
        "UPDATE damage SET amount = amount * 2",
        &[(GUNS, "default=30", "default=60"), (GUNS, "LAB=5", "LAB=10")],
    );
    assert_edits(
        "UPDATE weapons SET damage = 9 WHERE section = 'blast'",
        &[(GUNS, "ID=3;", "ID=3; [DAMAGE] { default=9; }")],
    );
}

#[test]
fn an_edit_with_no_effect_or_a_new_fault_is_named() {
    let game = small_mod();
    let reason = |statement| rows(&game, "mod", statement)["no_effect"][0]["reason"].to_string();
    assert!(reason("UPDATE units SET maxslope = 30 WHERE armed").contains("TRACKS"));
    assert!(reason("UPDATE weapons SET reloadtime = 0.36 WHERE id = 1").contains("10 ticks"));
    let statement = "UPDATE units SET weapon1 = 'RAYY' WHERE armed";
    game.tadb(["sql", "mod", statement]).success().stderr_has("unknown-weapon");

    game.file("mod/tadb.toml", "[lints]\nunknown-weapon = 'deny'");
    let before = read_tree(game.root());
    write(&game, statement).exits(1).stderr_has("nothing is written");
    assert_eq!(read_tree(game.root()), before);
}

#[test]
fn of_several_edits_only_those_with_no_effect_are_named() {
    let game = small_mod();
    for (statement, expected) in [
        ("UPDATE units SET maxslope = 30, name = 'New'", json!([["TANK", "maxslope"]])),
        ("UPDATE units SET weapon1 = 'RAY', category = 'a'", json!([["TANK", "weapon1"]])),
        ("UPDATE units SET category = 'GROUND tank'", json!([["TANK", "category"]])),
        ("UPDATE damage SET amount = amount + 1 WHERE weapon = 'RAY'", json!([])),
    ] {
        let answer = rows(&game, "mod", statement);
        let edits = answer["no_effect"].as_array().unwrap().iter();
        let edits = Vec::from_iter(edits.map(|it| [&it["record"], &it["field"]]));
        assert_eq!(json!(edits), expected, "{statement}");
    }
}

#[test]
fn it_names_the_edits_with_no_effect_that_diff_does() {
    for statement in [
        "UPDATE weapons SET reloadtime = reloadtime + 0.01, range = 5",
        "UPDATE weapons SET damage = 0.2 WHERE id > 1",
        "UPDATE damage SET amount = amount + 0.2",
        "UPDATE units SET maxslope = 30, movementclass = NULL, moverate1 = 0.000001",
        "UPDATE units SET maxvelocity = 1, acceleration = 0.000001, weapon1 = 'RAY'",
        "UPDATE movement_classes SET maxslope = 12.2, badslope = 6.2",
        "UPDATE features SET metal = 8, energy = 0.2",
    ] {
        let (game, old) = (small_mod(), small_mod());
        let answer = rows(&game, "mod", statement);
        write(&game, statement).success();
        let old = old.path("mod");
        let diff = game.tadb(["diff", &old, "mod", "--format", "json"]).json();
        assert_eq!(answer["no_effect"], diff["no_effect"], "{statement}");
        assert_ne!(answer["no_effect"], json!([]), "{statement}");
    }
}

#[test]
fn removing_a_key_names_its_repeat_as_having_no_effect() {
    let game = small_mod();
    let statement = "UPDATE units SET weapon1 = NULL";
    assert_eq!(rows(&game, "mod", statement)["no_effect"], json!([]));
    game.edit(TANK, "Weapon1=ray;", "Weapon1=ray; Weapon1=ray;");
    let reason = rows(&game, "mod", statement)["no_effect"][0]["reason"].to_string();
    assert!(reason.contains("set again"), "{reason}");
}

#[test]
fn a_text_with_an_equals_sign_or_a_brace_can_be_set_again() {
    let game = small_mod();
    write(&game, "UPDATE units SET name = 'E = {mc2}' WHERE armed").success();
    write(&game, "UPDATE units SET name = 'Tank' WHERE armed").success();
    assert_eq!(game.read(TANK), small_mod().read(TANK));
}

#[test]
fn a_value_that_a_key_cannot_hold_stops_every_edit() {
    let game = small_mod();
    game.edit(TANK, "BuildCostMetal=100;", "BuildCostMetal=100");
    let before = read_tree(game.root());
    for (set, error) in [
        ("sightdistance = id * 20000", "of unit TANK to 40000: it is outside the range"),
        ("maxdamage = 1 / 0", "to NULL: it must be a number"),
        ("maxdamage = 'lots'", "must be a number"),
        ("canfly = 2", "0 or 1"),
        ("name = 'a;Builder=1'", "cannot hold a `;`"),
        ("name = 'a // b'", "a comment"),
        ("name = '\u{416}'", "windows-1252 lacks"),
        ("name = printf('%040d', 1)", "only 31 bytes"),
        ("buildcostmetal = 5", "lacks a `;`"),
    ] {
        write(&game, &format!("UPDATE units SET {set}")).exits(2).stderr_has(error);
    }
    assert_eq!(read_tree(game.root()), before);
}

#[test]
fn a_file_that_must_not_be_edited_stops_the_others() {
    let game = small_mod();
    std::fs::hard_link(game.path(TANK), game.path("twin.fbi")).unwrap();
    let before = read_tree(game.root());
    write(&game, "UPDATE units SET maxdamage = 1").exits(2).stderr_has("hard links");
    assert_eq!(read_tree(game.root()), before);
}

const SCOUT: &str = "[UNITINFO]{<C>UnitName=SCOUT;MaxDamage=10;} // base";

#[test]
fn a_file_that_only_a_base_has_is_copied_into_the_mod() {
    let game = small_mod();
    game.archive(
        "base.hpi",
        [("UNITS/Scout.FBI", SCOUT), ("Features/a/b.tdf", "[tree]{metal=1;}")],
    );
    game.file("mod/tadb.toml", "base = ['../base.hpi']");
    write(&game, "UPDATE units SET maxdamage = 20 WHERE unitname = 'SCOUT'")
        .success()
        .stdout_has("Copied into the mod: UNITS/Scout.FBI");
    assert_eq!(game.read("mod/units/Scout.FBI"), tadb_tests::expand(&SCOUT.replace("10", "20")));
    write(&game, "UPDATE features SET metal = metal + 1").success();
    assert_eq!(game.read("mod/features/a/b.tdf"), b"[tree]{metal=2;}");
    assert_eq!(rows(&game, "mod", "SELECT sum(metal) AS m FROM features"), json!([{ "m": 10 }]));

    game.tadb(["sql", "base.hpi", "UPDATE units SET maxdamage = 1"]).exits(2).stderr_has("folder");
}

#[test]
fn a_bases_names_never_lead_out_of_the_mod() {
    let game = small_mod();
    game.archive("base.hpi", [("features/../../b.tdf", "[tree]{metal=1;}")]);
    let before = read_tree(game.root());
    game.tadb(["sql", "mod", "UPDATE features SET metal = 2", "--base", "base.hpi", "--write"])
        .exits(2);
    assert_eq!(read_tree(game.root()), before);
}

#[test]
fn a_file_that_a_ccx_hides_is_named_and_the_mods_own_copy_is_kept() {
    let game = small_mod();
    game.archive("patch.ccx", [("units/scout.fbi", SCOUT)]);
    game.file("mod/tadb.toml", "base = ['../patch.ccx']\narchive = 'mod.ufo'");
    let statement = "UPDATE units SET maxdamage = 20 WHERE unitname = 'SCOUT'";
    let reason = || rows(&game, "mod", statement)["no_effect"][0]["reason"].to_string();
    assert!(reason().contains("patch.ccx"), "{}", reason());

    game.file("mod/units/scout.fbi", "[UNITINFO]{<C>UnitName=SCOUT;Name=Mine;}");
    let before = read_tree(game.root());
    assert!(reason().contains("patch.ccx"), "{}", reason());
    write(&game, statement).success();
    assert_eq!(read_tree(game.root()), before);
}

#[test]
fn one_weapon_with_many_lines_of_damage_is_edited_whole() {
    let game = Fixture::new();
    game.file(GUNS, "[A]{ID=1;[DAMAGE]{<1..40000:u#=2;>}}");
    write(&game, "UPDATE damage SET amount = amount * 2").success().stdout_has("40000 values");
    assert_eq!(game.read(GUNS), tadb_tests::expand("[A]{ID=1;[DAMAGE]{<1..40000:u#=4;>}}"));
}
