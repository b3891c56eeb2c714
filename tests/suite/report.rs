//! `tadb report` and `tadb diff --format html`, as far as they can be judged without a browser.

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

/// A builder with a `[CANBUILD]` entry for A, and download entries as `(unit, MENU, BUTTON)`.
fn with_downloads(entries: &[(&str, u8, u8)]) -> Fixture {
    let game = Fixture::new();
    for unit in ["YARD", "A", "B", "C"] {
        let fbi = format!("[UNITINFO]{{<C>UnitName={unit};Builder=1;}}");
        game.file(&format!("units/{unit}.fbi"), fbi.as_str());
    }
    let sections = entries.iter().map(|(unit, menu, button)| {
        format!("[E]{{UNITMENU=YARD;UNITNAME={unit};MENU={menu};BUTTON={button};}}")
    });
    game.file("gamedata/sidedata.tdf", "[CANBUILD]{[YARD]{canbuild1=A;}}")
        .file("download/d.tdf", sections.collect::<String>().as_str());
    game
}

#[test]
fn every_link_leads_to_one_view_of_the_page() {
    let page = report(&Fixture::new(), &[&mod_v2()]);
    let ids = between(&page, " id=\"", "\"");
    let distinct = BTreeSet::from_iter(ids.iter().map(|id| format!("#{id}")));
    assert_eq!(distinct.len(), ids.len());
    let links = between(&page, " href=\"", "\"").into_iter().map(str::to_owned);
    assert_eq!(BTreeSet::from_iter(links), distinct);
}

#[test]
fn same_input_gives_same_bytes_wherever_it_lies() {
    let pages = ["1", "4"].map(|jobs| {
        let game = Fixture::new();
        game.file("1..200:mod/units/u#.fbi", "[UNITINFO]{<C>UnitName=U#;Weapon1=GUN;Corpse=C#;}")
            .file("base/weapons/w.tdf", "[GUN]{ID=1;ballistic=1;range=13O;}");
        report(&game, &[&game.path("mod"), "--base", &game.path("base"), "--all", "-j", jobs])
    });
    assert_reads(&pages[0], "source mod (loose files) 200 files base base (unpacked game) 1 file");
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
    assert_reads(&page, "Diagnostics 1 warning, 1 note");
    assert!(between(&page, "<pre>", "</pre>")[0].contains("range=13O;"));
    assert!(!page.contains("unknown-key"));
    assert!(report(&game, &["--all"]).contains("unknown-key"));
}

#[test]
fn a_pack_leaves_out_only_what_needs_sources() {
    let game = Fixture::copy_of(mod_v1());
    game.tadb(["build"]).success();
    let [sources, pack] = [".", "rules.tadb"].map(|source| report(&game, &[source]));
    let ids = between(&sources, "<noscript id=\"", "\"");
    assert_eq!(ids, between(&pack, "<noscript id=\"", "\""));

    for id in ids.into_iter().filter(|&id| id != "slots") {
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
        game.tadb(["report", source, "-o", output]).exits(2).stderr_has("not overwritten");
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
    game.file("units/bot.fbi", "[UNITINFO]{<C>UnitName=BOT;Weapon1=GUN;Weapon3=DGUN;}").file(
        "weapons/w.tdf",
        "[GUN]{ID=1;burst=3;reloadtime=0.35;weaponvelocity=188;[DAMAGE]{default=10;bot=1;}}
         [DGUN]{ID=2;commandfire=1;reloadtime=1;[DAMAGE]{default=9000;}}
         [BLAST]{ID=3;[DAMAGE]{default=5;}}",
    );
    let page = report(&game, &[]);
    assert_reads(view(&page, "unit-BOT"), "Health 90.0 Damage per s");
    for expected in ["weapon1 BOT", "1 (9.0 per s) BOT", "0.333 s (10 ticks)", "188 px/s"] {
        assert_reads(view(&page, "weapon-1"), expected);
    }
    assert!(!view(&page, "weapon-3").contains("per s"), "a blast has no rate");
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
    assert_reads(view(&page, "slots"), "OLD weapons/w.tdf NEW 7");
}

#[test]
fn menu_pages_mark_downloads_and_clashes() {
    let game = with_downloads(&[("B", 2, 0), ("C", 3, 5), ("C", 3, 5), ("A", 0, 0), ("B", 2, 99)]);
    let page = report(&game, &[]);
    let [first, second, unplaced] = between(view(&page, "menus"), "<ol>", "</ol>")[..] else {
        panic!("expected two pages and the rest");
    };
    assert_eq!([first, second].map(|page| page.matches("<li").count()), [6, 6]);
    assert_eq!([first, second, unplaced].map(words), ["A B", "C", "A B"]);
    assert_eq!([first, second].map(|page| page.contains("clash")), [true, false]);
    assert_eq!(first.matches("download").count(), 1);
    assert_reads(view(&page, "unit-C"), "Built by YARD");
}

#[test]
fn pages_have_twelve_buttons_where_a_mod_uses_them() {
    let page = report(&with_downloads(&[("B", 3, 11)]), &[]);
    let pages = between(view(&page, "unit-YARD"), "<ol>", "</ol>");
    assert_eq!(Vec::from_iter(pages.iter().map(|page| page.matches("<li").count())), [12, 12]);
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
    assert_reads(&tree, "sky.tdf 4 sections top 1 ( A ( B ( C deep 2 ))) ( D ) )");
    assert_reads(&tree, "Longest line cells TABLE1 2 4 3");
}

#[test]
fn a_diff_has_a_bar_for_each_percentage() {
    let game = Fixture::new();
    game.file("old/weapons/w.tdf", "[GUN]{ID=1;name=Gun;range=200;reloadtime=0.5;}")
        .file("new/weapons/w.tdf", "[GUN]{ID=1;name=Rifle;range=800;reloadtime=0.4;}");
    let page = game.tadb(["diff", "old", "new", "--format", "html"]).exits(1).stdout;
    assert_reads(&page, "200 px → 800 px +300%");
    assert_reads(&page, "0.5 s → 0.4 s 15 → 12 ticks -20%");
    let bars = between(&page, "<rect", " height");
    assert_eq!(bars, [" x=\"0\" width=\"100\"", " class=\"down\" x=\"-20\" width=\"20\""]);
    assert_reads(view(&page, "presentation"), "Rifle");
    assert_reads(&page, "old → new");

    let gameplay = game.tadb(["diff", "old", "new", "--format", "html", "--gameplay"]).exits(1);
    assert!(!gameplay.stdout.contains("id=\"presentation\""));
}

#[test]
fn a_diff_lists_the_edits_with_no_effect() {
    let game = Fixture::new();
    game.file("old/weapons/w.tdf", "[GUN]{ID=1;reloadtime=0.35;}")
        .file("new/weapons/w.tdf", "[GUN]{ID=1;reloadtime=0.36;}");
    let page = game.tadb(["diff", "old", "new", "--format", "html"]).success().stdout;
    assert_reads(&page, "The game does not notice 1 edit");
    assert_reads(view(&page, "no-effect"), "weapons/w.tdf:1 [GUN] reloadtime 0.35");
}

#[test]
fn a_diff_of_equal_rules_says_so() {
    let same = tadb(["diff", &mod_v1(), &mod_v1(), "--format", "html"]).success();
    assert_reads(&same.stdout, "The rules are the same.");
}
