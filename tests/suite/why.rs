//! `why` and `slots`.

use tadb_schema::Table;
use tadb_tests::{Fixture, mod_v1, tadb};

/// A mod over a base, in which something loses in each way that it can.
fn game() -> Fixture {
    let game = Fixture::new();
    game.file("mod/tadb.toml", "base = ['../base', '../map.ufo']")
        .file("base/units/bot.fbi", "[UNITINFO]{\nUnitName=BOT;\nMaxDamage=100;}")
        .file("mod/units/a.fbi", "[UNITINFO]{UnitName=BOT;MaxDamage=150;}")
        .file("mod/units/bot.fbi", "[UNITINFO]{<C>UnitName=BOT;Builder=1;Weapon1=HAIL;\nMovementClass=LEGS;\nMaxSlope=20;\nMaxDamage=200;\nmaxdamage=300;\nBuildTime=5\nCanGuard=1;\nAuthor=me;\nCloakCost=1;}")
        .file("mod/gamedata/moveinfo.tdf", "[CLASS1]{Name=LEGS;\nMaxSlope=32;}\n[CLASS1]{Name=FINS;}")
        .file("mod/gamedata/sidedata.tdf", "[CANBUILD]{[BOT]{\ncanbuild1=BOT;\ncanbuild3=LOST;}}")
        .file("mod/download/d.tdf", "[E]{UNITMENU=BOT;MENU=3;BUTTON=4;\nUNITNAME=BOT;}")
        .file("mod/features/f.tdf", "[rock]{metal=70000;}\n[ROCK]{metal=5;}")
        .file("mod/weapons/w.tdf", "[GUN]{ID=7;range=9;}\n[AXE]{ID=9;\n[DAMAGE]{default=3;\nBot=4;}}")
        .archive("map.ufo", [("weapons/hail.tdf", "[HAIL]{ID=7;\nreloadtime=0.5;\n[DAMAGE]{default=8;}}")]);
    game
}

#[test]
fn a_value_comes_with_its_line_and_with_what_it_beat() {
    let game = game();
    let questions = [
        "unit bot maxslope",
        "unit bot MaxDamage",
        "unit bot maxwaterdepth",
        "unit bot canguard",
        "unit bot mincloakdistance",
        "unit bot author",
        "unit bot builds",
        "unit bot menu",
        "weapon 7",
        "weapon hail damage.bot",
        "weapon axe damage",
        "feature rock metal",
    ];
    let answers = questions.map(|question| {
        let run = game.tadb(["why", "mod"].into_iter().chain(question.split(' '))).success();
        format!("$ why {question}\n{}", run.stdout.replace('\\', "/").replace("mod/../", ""))
    });
    insta::assert_snapshot!(answers.join("\n"));
}

#[test]
fn what_does_not_exist_is_a_finding_with_a_suggestion() {
    let game = game();
    game.tadb(["why", "mod", "unit", "bott"]).exits(1).stderr_has("did you mean `BOT`?");
    game.tadb(["why", "mod", "unit", "bot", "maxslop"])
        .exits(1)
        .stderr_has("did you mean `maxslope`?");
}

#[test]
fn every_table_is_traced_to_lines() {
    let game = Fixture::copy_of(mod_v1());
    game.file("download/x.tdf", "[E]{UNITMENU=NOBODY;UNITNAME=NOTHING;}");
    game.edit("gamedata/sidedata.tdf", "\n[SIDE0]", "\n[GENERAL]{baseheight=480;}[SIDE0]");
    let compiled = tadb::compile(&tadb::Request::new(game.root()), &Default::default()).unwrap();
    let pack = compiled.pack.unwrap();
    for &table in Table::ALL {
        let row = pack.rows(table).next().unwrap_or_else(|| panic!("no {table:?}"));
        let run = game.tadb(["why", ".", table.name(), table.name_of(row)]).success();
        assert!(run.stdout.contains("`, at "), "{run}");
    }
}

#[test]
fn slots_lists_owners_losers_and_free_ids() {
    let run = game().tadb(["slots", "mod"]).success();
    insta::assert_snapshot!(run.stdout.replace('\\', "/"));
}

#[test]
fn slots_reads_a_pack_too() {
    let game = game();
    game.tadb(["build", "mod", "-o", "p.tadb"]).success();
    let run = game.tadb(["slots", "p.tadb"]).success();
    run.stdout_has("7  HAIL  used by BOT")
        .stdout_has("free  1-6, 8, 10-255")
        .stdout_has("free  0, 2-31");
    tadb(["slots", &mod_v1(), "--profile", "ta31c"]).success().stdout_has("8 of 256 taken");
}

#[test]
fn a_button_comes_from_the_entry_that_the_game_reads() {
    let game = Fixture::new();
    let entry = "{UNITMENU=LAB;MENU=2;BUTTON=0;UNITNAME=LAB;}";
    game.file("units/lab.fbi", "[UNITINFO]{<C>UnitName=LAB;Builder=1;}")
        .file("download/a.tdf", format!("<1..5:[E#]{{}}>[F]{entry}"))
        .file("download/b.tdf", format!("[A]{entry}"));
    for list in ["builds", "menu"] {
        let answer =
            game.tadb(["why", ".", "unit", "lab", list, "--format", "json"]).success().json();
        let [taken, lost] = [&answer["values"][0]["from"][0], &answer["values"][1]["over"][0]];
        assert!(taken["file"].as_str().unwrap().ends_with("b.tdf"), "{answer}");
        assert!(lost["what"].as_str().unwrap().contains("only the first 5"), "{answer}");
        assert_eq!(taken["line"], 1);
    }
}

#[test]
fn a_long_section_name_is_not_repeated_whole_for_each_key() {
    let game = Fixture::new();
    game.file("gamedata/x.tdf", "[<1..5000:W>]{<1..1000:k#=#;>}");
    assert!(game.tadb(["why", ".", "gamedata", "x"]).success().stdout.len() < 300_000);
}

#[test]
fn an_edit_that_loses_the_next_key_is_not_called_harmless() {
    let (whole, broken) = (Fixture::copy_of(mod_v1()), Fixture::copy_of(mod_v1()));
    broken.edit("units/embcinder.fbi", "BuildCostMetal=150;", "BuildCostMetal=150");
    for [old, new] in [[&whole, &broken], [&broken, &whole]] {
        let diff = tadb(["diff", &old.path(""), &new.path(""), "--format", "json"]).exits(1).json();
        assert_eq!(diff["no_effect"], serde_json::json!([]));
    }
}
