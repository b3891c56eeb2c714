//! The page for a diff.

use tadb_tests::{Fixture, mod_v1, tadb};

use super::{assert_reads, between, view};

/// Two versions of one weapon.
fn versions(old: &str, new: &str) -> Fixture {
    let game = Fixture::new();
    for (version, keys) in [("old", old), ("new", new)] {
        game.file(&format!("{version}/weapons/w.tdf"), format!("[GUN]{{ID=1;{keys}}}").as_str());
    }
    game
}

fn page(game: &Fixture, args: &[&str]) -> String {
    let run = game.tadb(["diff", "--format", "html"].iter().chain(args));
    assert!(run.code < 2, "{run}");
    run.stdout
}

#[test]
fn a_record_has_a_bar_for_each_percentage_and_its_presentation_too() {
    let game =
        versions("name=Gun;range=200;reloadtime=0.5;", "name=Rifle;range=800;reloadtime=0.4;");
    let whole = page(&game, &["old", "new"]);
    let gun = view(&whole, "weapon-GUN");
    assert_reads(gun, "Range range 200 px → 800 px +300%");
    assert_reads(gun, "0.5 s → 0.4 s 15 → 12 ticks -20%");
    let bars = between(gun, "<rect", " height");
    assert_eq!(bars, [" x=\"0\" width=\"100\"", " class=\"down\" x=\"-20\" width=\"20\""]);
    assert_reads(gun, "Presentation Name name");
    assert_reads(&whole, "old → new");
    assert!(!whole.contains("This page is filtered"));

    let gameplay = page(&game, &["old", "new", "--gameplay"]);
    assert!(gameplay.contains("This page is filtered"));
    assert!(!view(&gameplay, "weapon-GUN").contains("Presentation"));
}

#[test]
fn a_cut_reads_as_all_only_if_it_is() {
    let page = page(&versions("range=2200;coverage=5;", "range=1;"), &["old", "new"]);
    assert_reads(&page, "GUN Range range 2200 px → 1 px -99.95% Cut to zero");
    assert_reads(&page, "5 px → 0 px -100%");
}

#[test]
fn edits_with_no_effect_are_listed() {
    let page = page(&versions("reloadtime=0.35;", "reloadtime=0.36;"), &["old", "new"]);
    assert_reads(&page, "No effect 1 edit");
    assert_reads(view(&page, "no-effect"), "weapons/w.tdf:1 [GUN] reloadtime 0.35");
}

#[test]
fn a_key_that_the_game_does_not_read_is_marked() {
    let game = versions("aimrate=1;", "aimrate=2;");
    assert_reads(
        view(&page(&game, &["old", "new"]), "weapon-GUN"),
        "not read by the original game",
    );
    for format in ["text", "md"] {
        let run = game.tadb(["diff", "old", "new", "--format", format]).exits(1);
        run.stdout_has("\"2\" (not read by the original game)");
    }
}

#[test]
fn equal_rules_say_so() {
    let same = tadb(["diff", &mod_v1(), &mod_v1(), "--format", "html"]).success();
    assert_reads(&same.stdout, "The rules are the same.");
}

#[test]
fn files_switched_off_units_and_refused_files_show_on_the_page_and_in_markdown() {
    let game = versions("", "");
    for version in ["old", "new"] {
        game.file(&format!("{version}/units/bot.fbi"), "[UNITINFO]{<C>UnitName=BOT;Name=Bot;}")
            .file(&format!("{version}/scripts/bot.cob"), version);
    }
    game.file("new/weapons/w.tdf", "[GUN]{ID=1;")
        .tadb(["build", "old", "-o", "old.tadb"])
        .success();
    let html = page(&game, &["old", "new"]);
    assert_reads(view(&html, "files"), "scripts/bot.cob changed (gameplay)");
    assert_reads(view(&html, "switched-off"), "Bot (BOT) its script");
    assert_reads(view(&html, "weapon-GUN"), "It is still in weapons/w.tdf");
    assert_reads(&page(&game, &["old.tadb", "new"]), "were not compared");

    let notes = |old| game.tadb(["diff", old, "new", "--format", "md"]).exits(1);
    notes("old")
        .stdout_has("- Gameplay, changed: scripts/bot.cob")
        .stdout_has("- Bot (BOT): its script")
        .stdout_has("**GUN**: it is still in weapons/w.tdf");
    notes("old.tadb").stdout_has("were not compared");
}

#[test]
fn what_is_to_be_published_names_no_folder_above_a_source_or_base() {
    let game = versions("range=1;", "range=2;");
    let settings = format!("archive = 'm.ufo'\nbase = ['{}']", game.path("game"));
    game.archive("game/rev31.gp3", [("weapons/w.tdf", "[GUN]{ID=1;}")])
        .file("new/tadb.toml", settings.as_str());
    for format in ["html", "md"] {
        let run = game.tadb(["diff", &game.path("old"), &game.path("new"), "--format", format]);
        let run = run.success().stdout_has("old has no settings").stdout_has("hidden by game");
        assert!(!run.stdout.contains(&*game.root().to_string_lossy()), "{run}");
    }
}
