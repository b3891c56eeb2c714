//! What a diagnostic advises works when it is followed, and its headline is true.

use serde_json::{Value, json};
use tadb_tests::{Fixture, select};

use super::{SIDES, diagnostics, found, game};

const LAB: (&str, &str) = ("units/lab.fbi", "[UNITINFO]{<C>UnitName=LAB;Builder=1;}");
const OTHERS: (&str, &str) = ("1..4:units/u#.fbi", "[UNITINFO]{<C>UnitName=U#;}");

fn only(game: &Fixture, code: &str) -> Value {
    let mut all = diagnostics(game, &[]);
    assert_eq!(Vec::from_iter(all.iter().map(|it| &it["code"])), [code]);
    all.remove(0)
}

/// The text between the first two backticks of the help.
fn quoted_in_help(diagnostic: &Value) -> String {
    diagnostic["help"].as_str().unwrap().split('`').nth(1).unwrap().to_owned()
}

fn dumped(game: &Fixture, path: &str) -> Value {
    select(&game.tadb(["dump"]).success().json(), path).unwrap()
}

/// A mod that ships as `archive`, with its own version of a base's weapon.
fn over_a_weapon(archive: &str, id: u32) -> Fixture {
    let game = Fixture::new();
    let unit = "[UNITINFO]{<C>UnitName=TANK;Weapon1=GUN;}";
    game.archive(
        "game/s.ccx",
        [("weapons/cc.tdf", "[GUN]{ID=5;lineofsight=1;range=100;}"), ("units/tank.fbi", unit)],
    )
    .file("tadb.toml", format!("base = ['game']\narchive = '{archive}'"))
    .file("weapons/mine.tdf", format!("[GUN]{{ID={id};lineofsight=1;range=200;}}"));
    game
}

#[test]
fn a_bases_weapon_is_changed_by_hiding_its_file_and_not_by_another_id() {
    for (id, code) in [(5, "weapon-replaced"), (6, "weapon-name-reused")] {
        let game = over_a_weapon("rev31.gp3", id);
        assert_eq!(dumped(&game, "weapons.id=5.range"), 100);
        let help = only(&game, code)["help"].as_str().unwrap().to_owned();
        let path = help.strip_prefix("hide ").and_then(|rest| rest.split(' ').next()).unwrap();
        std::fs::rename(game.path("weapons/mine.tdf"), game.path(path)).unwrap();
        assert_eq!(found(&game, &[]), [""; 0]);
        assert_eq!(dumped(&game, "units.0.weapon1.id"), id);
        assert_eq!(dumped(&game, "weapons.*.range"), json!([200]));
    }
}

#[test]
fn a_mod_that_mounts_too_late_to_hide_that_file_is_not_told_to() {
    let help = only(&over_a_weapon("mine.ufo", 5), "weapon-replaced")["help"].take();
    assert!(help.as_str().unwrap().starts_with("give it a name and an `ID` of its own"), "{help}");
}

#[test]
fn the_third_weapons_bad_targets_are_not_taken_for_the_seconds() {
    let unit = "[UNITINFO]{<C>UnitName=BOT;Weapon3=GUN;wter_badTargetCategory=VTOL;}";
    let game = game(&[("weapons/w.tdf", "[GUN]{ID=1;lineofsight=1;}"), ("units/bot.fbi", unit)]);
    game.edit(
        "units/bot.fbi",
        "wter_badTargetCategory",
        quoted_in_help(&only(&game, "unknown-key")),
    );
    assert_eq!(dumped(&game, "units.0.wspe_badtargetcategory"), "VTOL");
}

#[test]
fn each_suggested_button_is_free_even_if_all_are_taken_up() {
    let entry = "[A]{UNITMENU=LAB;MENU=2; BUTTON=0;UNITNAME=U#;}";
    let pages =
        [("guis/armdl.gui", "<PAGE>"), ("guis/lab1.gui", "<PAGE U1 LAB IGPATCH LAB LAB LAB>")];
    let game = game(&[LAB, OTHERS, pages[0], pages[1], ("2..4:download/u#.tdf", entry)]);
    let clashes = diagnostics(&game, &[]);
    assert_eq!(clashes.len(), 3);
    for clash in clashes {
        game.edit(clash["file"].as_str().unwrap(), "MENU=2; BUTTON=0;", quoted_in_help(&clash));
    }
    assert_eq!(found(&game, &[]), [""; 0]);
    assert_eq!(dumped(&game, "units.0.menu.#"), 8);
    game.tadb(["slots", "--builder", "lab"])
        .success()
        .stdout_has("MENU=3 BUTTON=2-5; MENU=4 BUTTON=0-5");
}

#[test]
fn the_nearest_file_or_entry_is_one_that_the_game_finds() {
    let weapon = "[BOMB]{ID=1;model=bobm;explosiongaf=fx;explosionart=explode4;}";
    let game = game(&[
        ("weapons/w.tdf", weapon),
        ("anims/FX.GAF", "<GAF Explode3>"),
        ("objects3d/Bomb.3DO", "x"),
    ]);
    for (fault, old) in diagnostics(&game, &[]).iter().zip(["bobm", "explode4"]) {
        game.edit("weapons/w.tdf", old, quoted_in_help(fault));
    }
    assert_eq!(found(&game, &[]), [""; 0]);
}

#[test]
fn the_computer_player_is_said_to_lose_only_what_it_does() {
    let game = game(&[LAB, OTHERS, (SIDES, "[CANBUILD]{[LAB]{canbuild2=U1;canbuild3=U2;}}")]);
    let message =
        |game: &Fixture| only(game, "numbering-gap")["message"].as_str().unwrap().to_owned();
    assert!(message(&game).starts_with("the computer player's LAB loses U1 and U2:"));
    game.file("download/u1.tdf", "[A]{UNITMENU=LAB;MENU=2;UNITNAME=U1;}");
    assert!(message(&game).starts_with("the computer player's LAB loses U2:"));
    game.file("download/u2.tdf", "[A]{UNITMENU=LAB;MENU=3;UNITNAME=U2;}");
    assert!(message(&game).contains("nothing is lost"));
}

#[test]
fn a_headline_says_what_the_original_game_does() {
    let unit = "[UNITINFO]{<C>UnitName=BOT;Corpse=gone;SoundCategory=MUTE;}";
    let game = game(&[
        ("units/bot.fbi", unit),
        ("features/f.tdf", "[a]{}"),
        ("gamedata/sound.tdf", "[A]{}"),
    ]);
    game.tadb(["check"])
        .stdout_has("the game exits when it loads the wreck of BOT")
        .stdout_has("BOT gets the sounds of the first category");
}

#[test]
fn a_file_that_hides_many_definitions_gives_one_warning() {
    let game = game(&[
        ("1..4:base/units/u#.fbi", "[UNITINFO]{<C>UnitName=U#;SoundCategory=S#;}"),
        ("base/gamedata/sound.tdf", "<1..4:[S#]{select1=x;}>"),
        ("mod/gamedata/sound.tdf", "[MINE]{select1=y;}"),
    ]);
    let run = game
        .tadb(["check", "mod", "--base", "base"])
        .exits(1)
        .stdout_has("hides the file that had it");
    assert_eq!(run.stdout.lines().filter(|line| line.starts_with("warning")).count(), 1, "{run}");
}

#[test]
fn a_mod_is_told_when_its_own_file_takes_away_what_a_base_needs() {
    let game = game(&[
        ("base/weapons/w.tdf", "[BOMB]{ID=1;model=bomb;explosiongaf=fx;explosionart=boom;}"),
        ("base/anims/fx.gaf", "<GAF boom>"),
        ("base/objects3d/bomb.3do", "x"),
        ("tadb.toml", "base = ['base']"),
        ("anims/fx.gaf", "<GAF bang>"),
        ("objects3d/bomb.3do", ""),
    ]);
    assert_eq!(found(&game, &[]), ["warning missing-model", "warning missing-art"]);
}

#[test]
fn fix_leaves_a_line_of_prose_alone() {
    for text in ["1 Metal = 60 Energy", "2 range=far away", "Turns energy=metal", "10 x=3"] {
        let unit =
            format!("[UNITINFO]{{<C>UnitName=BOT;Description={text};\nMaxDamage=1\nBuildTime=2;}}");
        let game = game(&[("units/bot.fbi", &unit)]);
        game.tadb(["check", "--fix"]).success().stdout_has("1 edit");
        assert_eq!(dumped(&game, "units.0.description"), text);
    }
}
