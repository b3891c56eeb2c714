//! `tadb report` and `tadb diff --format html`, as far as they can be judged without a browser.

mod changes;
mod menus;
mod release_notes;

use std::collections::BTreeSet;

use tadb_tests::{Fixture, mod_v1, mod_v2, tadb};

/// Writes the page for `args` in `folder`, and reads it.
#[track_caller]
fn report(folder: &Fixture, args: &[&str]) -> String {
    folder.tadb(["report", "-o", "page.html"].iter().chain(args)).success();
    String::from_utf8(folder.read("page.html")).expect("a page is UTF-8")
}

/// Every piece of `text` that lies between `start` and the next `end`.
fn between<'a>(text: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    text.split(start).skip(1).filter_map(|rest| Some(rest.split_once(end)?.0)).collect()
}

#[track_caller]
fn view<'a>(page: &'a str, id: &str) -> &'a str {
    match between(page, &format!("<noscript id=\"{id}\">"), "</noscript>")[..] {
        [view] => view,
        ref views => panic!("{} views have the id {id}", views.len()),
    }
}

/// What a reader sees of some HTML, with a space for each run of tags and whitespace.
fn words(html: &str) -> String {
    let texts = html.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text));
    texts.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_reads(html: &str, expected: &str) {
    let words = words(html);
    assert!(words.contains(expected), "expected {expected:?} in {words:?}");
}

#[test]
fn every_link_leads_to_one_view_of_the_page() {
    let changes = tadb(["diff", &mod_v1(), &mod_v2(), "--format", "html"]).exits(1).stdout;
    for page in [report(&Fixture::new(), &[&mod_v2()]), changes] {
        let ids = between(&page, " id=\"", "\"");
        let mut distinct = BTreeSet::from_iter(ids.iter().copied());
        assert_eq!(distinct.len(), ids.len());
        distinct.retain(|&id| id != "keys" && id != "not-found");
        let links = between(&page, " href=\"#", "\"").into_iter();
        assert_eq!(BTreeSet::from_iter(links.filter_map(|it| it.split('?').next())), distinct);
    }
}

#[test]
fn same_input_gives_same_bytes_wherever_it_lies() {
    let pages = ["1", "4"].map(|jobs| {
        let game = Fixture::new();
        game.file("1..200:mod/units/u#.fbi", "[UNITINFO]{<C>UnitName=U#;Weapon1=GUN;Corpse=C#;}")
            .file("base/weapons/w.tdf", "[GUN]{ID=1;ballistic=1;range=13O;}");
        report(&game, &[&game.path("mod"), "--base", &game.path("base"), "--all", "-j", jobs])
    });
    assert_reads(
        &pages[0],
        "source mod (loose files) 200 rule files base base (unpacked game) 1 rule file",
    );
    assert!(pages[0].replace('\\', "/").contains("base/weapons/w.tdf:1:"));
    assert!(pages[0] == pages[1], "the pages differ");
}

#[test]
fn overview_has_the_hashes_and_the_warnings_with_their_excerpts() {
    let game = Fixture::new();
    game.file("weapons/w.tdf", "[GUN]{ID=1;ballistic=1;range=13O;zzzzzz=1;}");
    let (page, hashes) = (report(&game, &[]), game.tadb(["hash", "--format", "json"]).json());
    for hash in ["content", "gameplay"] {
        assert_reads(&page, hashes[hash].as_str().unwrap());
    }
    assert_reads(&page, "This source has 1 warning and 1 note.");
    assert!(between(&page, "<pre>", "</pre>")[0].contains("range=13O;"));
    assert!(!page.contains("unknown-key"));
    assert!(report(&game, &["--all"]).contains("unknown-key"));
}

#[test]
fn a_pack_leaves_out_only_what_needs_sources() {
    let game = Fixture::copy_of(mod_v1());
    game.tadb(["build"]).success();
    let [sources, pack] =
        [".", "rules.tadb"].map(|source| report(&game, &[source, "--no-pictures"]));
    let ids = between(&sources, "<noscript id=\"", "\"");
    assert_eq!(ids, between(&pack, "<noscript id=\"", "\""));

    // Only sources know the blank buttons of a menu, and the size of the weapon table.
    let is_same = |id: &&str| *id != "slots" && !view(&sources, id).contains("class=\"menu\"");
    for id in ids.into_iter().filter(is_same) {
        let mut expected = view(&sources, id).to_owned();
        // A record's byline ends in its file.
        if let [byline] = between(view(&sources, id), "class=\"byline\">", "</ul>")[..] {
            expected = expected.replacen(&byline[byline.rfind("<li>").unwrap()..], "", 1);
        }
        assert_eq!(view(&pack, id), expected, "{id}");
    }
    assert_reads(view(&pack, "slots"), "8 taken 247 free below 256");
    assert!(sources.contains("<h2>Layers") && !pack.contains("<h2>Layers"));
}

#[test]
fn inputs_are_not_overwritten() {
    let game = Fixture::new();
    game.file("mod/weapons/w.tdf", "[GUN]{ID=1;}")
        .archive("m.ufo", [("weapons/w.tdf", "[A]{ID=1;}")]);
    game.tadb(["build", "mod", "-o", "m.tadb"]).success();
    for (source, output) in
        [("m.tadb", "./m.tadb"), ("m.ufo", "m.ufo"), ("mod", "mod/weapons/w.tdf")]
    {
        let before = game.read(output);
        game.tadb(["report", source, "-o", output, "--force"]).exits(2);
        assert_eq!(game.read(output), before);
    }
}

#[test]
fn no_rules_give_no_page() {
    let empty = Fixture::new();
    empty.tadb(["report", "-o", "page.html"]).exits(2).stderr_has("no-game-data");
    assert!(!empty.exists("page.html"));
}

#[test]
fn damage_per_second_counts_bursts_and_whole_ticks_but_no_d_gun() {
    let game = Fixture::new();
    game.file(
        "units/bot.fbi",
        "[UNITINFO]{<C>UnitName=BOT;Weapon1=GUN;Weapon3=DGUN;ExplodeAs=BLAST;}",
    )
    .file(
        "weapons/w.tdf",
        "[GUN]{ID=1;burst=3;reloadtime=0.35;weaponvelocity=188;[DAMAGE]{default=10;bot=1;}}
         [DGUN]{ID=2;commandfire=1;reloadtime=1;[DAMAGE]{default=9000;}}
         [BLAST]{ID=3;[DAMAGE]{default=5;}}",
    );
    let page = report(&game, &[]);
    for expected in
        ["Health 90 Damage per s", "GUN 10 3 0.333 90", "9000 not counted: fired by order"]
    {
        assert_reads(view(&page, "unit-BOT"), expected);
    }
    for expected in [
        "10 damage × 3 shots every 0.333 s (10 ticks) makes 90 per second",
        "Fired by BOT",
        "1 9 per s BOT",
        "188 px/s",
    ] {
        assert_reads(view(&page, "weapon-1"), expected);
    }
    for expected in ["no reload time Damage per s", "Death blast of BOT"] {
        assert_reads(view(&page, "weapon-3"), expected);
    }
}

#[test]
fn slot_map_has_a_block_for_each_that_is_used_and_marks_the_replaced() {
    let game = Fixture::new();
    game.file("tadb.toml", "[limits]\nweapons = 1000\n[lints]\nweapon-replaced = \"allow\"")
        .file("weapons/w.tdf", "[OLD]{ID=7;} [NEW]{ID=7;} [FAR]{ID=800;}");
    let page = report(&game, &[]);
    let blocks = between(view(&page, "slots"), "<div class=\"slots\">", "</div>");
    let cells = blocks.iter().map(|it| it.matches("<span>").count() + it.matches("<a ").count());
    assert_eq!(Vec::from_iter(cells), [256, 1000 - 768]);
    assert_eq!(between(view(&page, "slots"), "class=\"replaced\">7", "</a>").len(), 1);
    assert_reads(view(&page, "slots"), "Free ids 1-6, 8-799, 801-999");
    assert_reads(
        view(&page, "slots"),
        "OLD weapons/w.tdf in . (loose files) lost slot 7 to NEW weapons/w.tdf in",
    );
}

#[test]
fn hud_is_drawn_to_scale_whatever_its_numbers() {
    let game = Fixture::copy_of(mod_v1());
    let sides = String::from_utf8(game.read("gamedata/sidedata.tdf")).unwrap();
    let wild = sides.replacen("x1=134; y1=4; ", "x1=-2147483648; y1=2147483647;", 1);
    game.file("gamedata/sidedata.tdf", wild.as_str());
    let page = report(&game, &[]);
    let drawings = between(view(&page, "sides"), "<svg viewBox=\"0 0 640 480\"", "</svg>");
    assert_eq!(Vec::from_iter(drawings.iter().map(|it| it.matches("<text").count())), [30, 30]);
    assert!(drawings[0].contains("logo: -2147483648, 2147483647"));
    assert!(drawings[1].contains("<rect x=\"134\" y=\"4\" width=\"24\" height=\"24\"/>"));
}

#[test]
fn other_gamedata_nests_and_sight_is_summarised() {
    let game = Fixture::new();
    game.file("gamedata/sky.tdf", "top=1;[A]{[B]{[C]{deep=2;}}}[D]{}").file(
        "gamedata/los.tdf",
        "[TABLEINFO]{numtables=1;}[TABLE1]{numlines=2;line1=1,0,1;line2=3,1,1,2,2,3,3;}",
    );
    let page = report(&game, &[]);
    let tree = view(&page, "gamedata").replace("<details>", "(").replace("</details>", ")");
    assert_reads(
        &tree,
        "sky.tdf 4 sections, not read by the original game top 1 ( A ( B ( C deep 2 ))) ( D ) )",
    );
    assert_reads(&tree, "Longest line cells TABLE1 2 4 3");
}

#[test]
fn a_page_holds_no_control_character() {
    let game = Fixture::new();
    for (version, name) in [("old", "Bot"), ("new", "\x1b[2J\x1bc\x07x\x7f")] {
        let fbi = format!("[UNITINFO]{{<C>UnitName=BOT;Name={name};{name}=1;Weapon1={name};}}");
        game.file(&format!("{version}/units/bot.fbi"), fbi.as_str());
    }
    let changes = game.tadb(["diff", "old", "new", "--format", "html"]).exits(1).stdout;
    for page in [changes, report(&game, &["new", "--all", "--title", "\x1b\u{9b}"])] {
        assert!(page.contains("␛[2J␛c␇x"));
        assert_eq!(page.chars().find(|&c| c.is_control() && c != '\n'), None);
    }
}

#[test]
fn a_page_replaces_only_a_page() {
    let game = Fixture::copy_of(mod_v1());
    assert_eq!(report(&game, &[]), report(&game, &[]));
    game.file("page.html", "<!doctype html><p>Mine");
    game.tadb(["report", "-o", "page.html"]).exits(2).stderr_has("--force");
    assert_eq!(game.read("page.html"), b"<!doctype html><p>Mine");
    assert!(report(&game, &["--force"]).contains("Forgemaster"));
}

#[test]
fn unread_keys_are_marked_and_so_are_those_of_a_patched_engine() {
    let game = Fixture::new();
    game.file("units/bot.fbi", "[UNITINFO]{<C>UnitName=BOT;Zzz=1;Rotations=1;}");
    let page = report(&game, &["--profile", "prota"]);
    let expected = "rotations 1 read by this mod&#39;s engine";
    assert_reads(view(&page, "unit-BOT"), "Keys that the original game does not read");
    assert_reads(view(&page, "unit-BOT"), expected);
    assert_eq!(page.matches("read by this mod").count(), 1);
}
