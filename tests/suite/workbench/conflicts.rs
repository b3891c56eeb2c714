//! `conflicts`, and the overlay that it writes.

use serde_json::json;
use tadb_tests::{Fixture, Run, read_tree};

use super::rows;

type Members = Vec<(String, String)>;

fn unit(name: &str, keys: &str) -> (String, String) {
    (format!("units/{name}.fbi"), format!("[UNITINFO]{{<C>UnitName={name};Side=A;{keys}}}"))
}

fn file(path: &str, text: &str) -> (String, String) {
    (path.to_owned(), text.to_owned())
}

/// A build page with these units on its buttons.
fn page(units: &[&str]) -> String {
    let gadget = |name: &&str| format!("[G]{{[COMMON]{{id=1;name={name};width=64;height=64;}}}}");
    ["panel", "PREV", "NEXT", "ORDERS"].iter().chain(units).map(gadget).collect()
}

/// A game whose factory has one free button, and which has a fault of its own.
fn stock() -> Members {
    vec![
        unit("LAB", "Builder=1;"),
        unit("TANK", "Weapon1=GUN;ExplodeAs=GONE;"),
        file("weapons/stock.tdf", "[GUN]{ID=1;ballistic=1;range=100;}"),
        file("guis/lab1.gui", &page(&["TANK", "IGPATCH"])),
        file("guis/adl.gui", &page(&["IGPATCH"; 2])),
        file("sounds/bang.wav", "stock"),
    ]
}

/// A unit with a weapon in `slot`, on a button of the factory's first page.
fn add_on(name: &str, slot: u32, button: u32) -> Members {
    let entry = format!("[E]{{UNITMENU=LAB;MENU=2;BUTTON={button};UNITNAME={name};}}");
    vec![
        unit(name, &format!("Weapon1={name}_GUN;MaxDamage=1O;")),
        file(
            &format!("weapons/{name}.tdf"),
            &format!("[{name}_GUN]{{ID={slot}; // id\nballistic=1;}}"),
        ),
        file(&format!("download/{name}.tdf"), &entry),
        file("readme.txt", name),
    ]
}

fn install(added: impl IntoIterator<Item = (&'static str, Members)>) -> Fixture {
    let game = Fixture::new();
    for (name, members) in [("totala1.hpi", stock())].into_iter().chain(added) {
        game.archive(&format!("ta/{name}"), members);
    }
    game
}

/// Three add-ons: one takes the game's slot and button, and two take each other's.
fn crowded() -> Fixture {
    install([
        ("a.ufo", add_on("ANT", 1, 0)),
        ("b.ufo", add_on("BEE", 7, 1)),
        ("c.ufo", add_on("COD", 7, 1)),
    ])
}

fn conflicts(game: &Fixture) -> Run {
    game.tadb(["conflicts", "ta"])
}

fn write(game: &Fixture) -> Run {
    game.tadb(["conflicts", "ta", "--write", "ta/00fix.ccx"])
}

/// The code that ends each line of conflict.
fn codes(run: &Run) -> Vec<&str> {
    run.stdout
        .lines()
        .filter_map(|line| Some(line.strip_suffix(']')?.rsplit_once('[')?.1))
        .collect()
}

#[test]
fn the_games_own_faults_and_faults_of_style_are_no_conflicts() {
    conflicts(&install([])).success().stdout_has("0 conflicts from 0 added archives");
    let game = install([("a.ufo", add_on("ANT", 2, 1))]);
    game.tadb(["check", "ta"]).exits(1).stdout_has("GONE").stdout_has("number-prefix");
    conflicts(&game).success().stdout_has("0 conflicts from 1 added archive");
    write(&game).success().stdout_has("nothing was written");
    assert!(!game.exists("ta/00fix.ccx"));
}

#[test]
fn each_kind_of_conflict_is_reported_with_its_archive() {
    let twin = file("units/other.fbi", &unit("TANK", "").1);
    let assets = ["anims/fx.gaf", "objects3d/lab.3do", "scripts/lab.cob", "scripts/ant.cob"];
    let game = install([
        ("a.ufo", vec![twin, unit("ANT", "Weapon1=NOWHERE;"), file("sounds/x.wav", "one")]),
        ("b.ufo", vec![file("SOUNDS/X.WAV", "two"), file("weapons/b.tdf", "[BIG]{ID=300;}")]),
        ("totala2.hpi", assets.map(|path| file(path, "<1..12:\0>")).into()),
    ]);
    game.file("ta/broken.ufo", "text").file("ta/tadb.toml", "[limits]\nunits = 2");
    let run = conflicts(&game).exits(1).stdout_has("b.ufo: a.ufo hides 1 file of it: sounds/x.wav");
    for code in [
        "archive-not-mounted",
        "hidden-file",
        "duplicate-unit",
        "missing-model",
        "unknown-weapon",
        "too-many-units",
        "weapon-skipped",
    ] {
        assert_eq!(codes(&run).iter().filter(|&&it| it == code).count(), 1, "{code} in {run}");
    }
}

#[test]
fn equal_copies_and_patches_are_no_conflicts_but_their_damage_is() {
    let shared = |name: &str, spacing: &str| {
        let text = format!("[SHARED]{spacing}{{ID=9;{spacing}ballistic=1;}}");
        vec![file(&format!("weapons/{name}.tdf"), &text), file("sounds/x.wav", "same")]
    };
    let patch = vec![file("sounds/bang.wav", "patch")];
    let game =
        install([("a.ufo", shared("a", "")), ("b.ufo", shared("b", "\r\n")), ("p.ccx", patch)]);
    conflicts(&game).success().stdout_has("note: p.ccx replaces 1 file of the game");

    game.archive("ta/p.ccx", [("weapons/stock.tdf", "[OTHER]{ID=1;}")]);
    assert_eq!(codes(&conflicts(&game).exits(1).stdout_has("TANK")), ["unknown-weapon"]);
}

#[test]
fn the_overlay_gives_every_unit_its_weapon_and_a_button() {
    let game = crowded();
    let (before, run) = (read_tree(game.root()), conflicts(&game).exits(1));
    assert_eq!(codes(&run), ["weapon-replaced", "weapon-replaced", "button-clash", "button-clash"]);

    write(&game).success().stdout_has("a.ufo: weapon ANT_GUN from ID 1 to 2");
    let statement = "SELECT unit, page, button, w.id FROM menus JOIN units ON unitname = unit
        JOIN weapons w ON section = weapon1 WHERE menu ORDER BY unit";
    assert_eq!(
        rows(&game, "ta", statement),
        json!([
            { "unit": "ANT", "page": 2, "button": 0, "id": 2 },
            { "unit": "BEE", "page": 2, "button": 1, "id": 3 },
            { "unit": "COD", "page": 1, "button": 1, "id": 7 },
            { "unit": "TANK", "page": 1, "button": 0, "id": 1 },
        ])
    );
    conflicts(&game).success();
    let mut after = read_tree(game.root());
    assert!(after.remove("ta/00fix.ccx").is_some() && after == before);

    game.tadb(["unpack", "ta/00fix.ccx", "out"]).success();
    assert_eq!(game.read("out/weapons/ANT.tdf"), b"[ANT_GUN]{ID=2; // id\nballistic=1;}");
}

#[test]
fn every_player_gets_the_same_bytes() {
    let (one, other) = (crowded(), crowded());
    write(&one).success();
    let first = one.read("ta/00fix.ccx");
    write(&one).success();
    std::fs::rename(other.path("ta/a.ufo"), other.path("ta/A.UFO")).unwrap();
    other.archive("ta/maps.ufo", [("maps/m.ota", "")]);
    other.tadb(["conflicts", &other.path("ta"), "--jobs", "1", "--write", "00fix.ccx"]).success();
    assert!(first == one.read("ta/00fix.ccx") && first == other.read("00fix.ccx"));
}

#[test]
fn it_says_what_it_could_not_settle() {
    let namesake = vec![file("weapons/n.tdf", "[GUN]{ID=1;range=999;}")];
    let game = install([
        ("a.ufo", add_on("ANT", 1, 1)),
        ("b.ufo", add_on("BEE", 1, 5)),
        ("n.ufo", namesake),
    ]);
    game.file("ta/tadb.toml", "[limits]\nweapons = 3");
    let run = write(&game).exits(1).stdout_has("Could not settle").stdout_has("leaves 2 conflicts");
    run.stdout_has("weapon BEE_GUN: no ID is free")
        .stdout_has("weapon GUN: another has its name")
        .stdout_has("unit BEE in the menu of LAB from page 1, button 5 to page 2, button 0");
    let weapons = rows(&game, "ta", "SELECT section, range FROM weapons");
    assert_eq!(
        weapons,
        json!([{ "section": "GUN", "range": 100 }, { "section": "ANT_GUN", "range": 32767 }])
    );
}

#[test]
fn a_weapon_that_would_end_the_game_is_not_brought_back() {
    let fatal = vec![file("weapons/f.tdf", "[FATAL]{ID=1;model=absent;}")];
    let assets = vec![file("anims/fx.gaf", "<1..12:\0>")];
    let fine = vec![file("weapons/g.tdf", "[FINE]{ID=1;}")];
    let game = install([("f.ufo", fatal), ("g.ufo", fine), ("totala2.hpi", assets)]);
    write(&game).exits(1).stdout_has("f.tdf is left as it is");
    let weapons = rows(&game, "ta", "SELECT section FROM weapons");
    assert_eq!(weapons, json!([{ "section": "GUN" }, { "section": "FINE" }]));
}

#[test]
fn an_overlay_whose_originals_have_changed_is_out_of_date() {
    let game = crowded();
    write(&game).success();
    game.archive("ta/a.ufo", add_on("ANT", 40, 0));
    conflicts(&game).exits(1).stdout_has("00fix.ccx: it is out of date for weapons/ANT.tdf");
    write(&game).success();
    conflicts(&game).success();

    for name in ["ta/a.ufo", "ta/b.ufo"] {
        std::fs::remove_file(game.path(name)).unwrap();
    }
    conflicts(&game).exits(1).stdout_has("out of date");
    write(&game).stdout_has("delete");
}

#[test]
fn no_other_archive_is_replaced_and_no_useless_one_is_written() {
    let game = crowded();
    game.archive("ta/mine.ccx", [("maps/m.ota", "")]);
    let before = read_tree(game.root());
    for (target, error) in [
        ("ta/mine.ccx", "never replaced"),
        ("MINE.CCX", "never replaced"),
        ("ta/totala1.hpi", "never replaced"),
        ("ta/zz.ufo", "would not mount"),
        ("ta/fix.zip", "would not mount"),
    ] {
        game.tadb(["conflicts", "ta", "--write", target]).exits(2).stderr_has(error);
    }
    assert_eq!(read_tree(game.root()), before);
}

#[test]
fn a_repacked_game_is_no_added_archive_and_one_cause_is_one_conflict() {
    let users = vec![unit("ANT", "Weapon1=LOST;"), unit("BEE", "Weapon1=LOST;")];
    let game = install([("a.ufo", users), ("b.hpi", vec![file("maps/m.ota", "")])]);
    conflicts(&game)
        .stdout_has("(and 1 more like it)")
        .stdout_has("1 conflict from 2 added archives");
    std::fs::rename(game.path("ta/totala1.hpi"), game.path("ta/game.hpi")).unwrap();
    conflicts(&game).stdout_has("1 conflict from 1 added archive");
    game.archive("ta/totala1.hpi", stock())
        .archive("ta/game.hpi", [("anims/fx.gaf", "<1..12:\0>")]);
    conflicts(&game).stdout_has("from 2 added archives");
}
