//! Build menus on the report.

use tadb_tests::{Fixture, mod_v1};

use super::{assert_reads, between, report, view, words};

#[test]
fn a_unit_has_its_menu_beside_the_computer_players_list() {
    let page = report(&Fixture::new(), &[&mod_v1()]);
    assert_reads(view(&page, "unit-EMBCHIEF"), "Build menu Page 1 Sun Kiln EMBKILN");
    assert_reads(view(&page, "unit-EMBCHIEF"), "Its build list EMBKILN");
    assert_reads(view(&page, "unit-EMBKILN"), "Built by Forgemaster EMBCHIEF");
}

/// A yard with A on its list, and download entries as `(builder, unit, MENU, BUTTON)`.
fn with_downloads(entries: &[(&str, &str, u8, u8)]) -> Fixture {
    let game = Fixture::new();
    for unit in ["YARD", "A", "B", "C"] {
        let fbi = format!("[UNITINFO]{{<C>UnitName={unit};Builder=1;}}");
        game.file(&format!("units/{unit}.fbi"), fbi.as_str());
    }
    let sections = entries.iter().map(|(builder, unit, menu, button)| {
        format!("[E]{{UNITMENU={builder};UNITNAME={unit};MENU={menu};BUTTON={button};}}")
    });
    game.file("gamedata/sidedata.tdf", "[CANBUILD]{[YARD]{canbuild1=A;}}")
        .file("download/d.tdf", sections.collect::<String>().as_str());
    game
}

/// The words on each button of each page.
fn pages(html: &str) -> Vec<Vec<String>> {
    let buttons = |page| between(page, "<foreignObject", "</foreignObject>").into_iter().map(words);
    between(html, "<figure>", "</figure>").into_iter().map(|it| buttons(it).collect()).collect()
}

#[test]
fn a_stray_button_changes_only_its_own_page() {
    let game = with_downloads(&[("YARD", "B", 3, 6), ("YARD", "C", 3, 99)]);
    let page = report(&game, &[]);
    assert_eq!(
        pages(view(&page, "unit-YARD")),
        [vec!["A", "", "", "", "", ""], vec!["", "", "", "", "", "", "B"]]
    );
    assert_reads(view(&page, "unit-YARD"), "No button 99 for C");
}

#[test]
fn a_clash_shows_only_under_a_builder_that_exists() {
    let game = with_downloads(&[
        ("YARD", "B", 2, 1),
        ("YARD", "C", 2, 1),
        ("GHOST", "B", 2, 0),
        ("GHOST", "C", 2, 0),
    ]);
    let page = report(&game, &[]);
    assert_eq!(pages(view(&page, "menus")), [["A", "C", "", "", "", ""]]);
    assert_reads(view(&page, "menus"), "Lost button 1: B");
    assert!(!view(&page, "menus").contains("GHOST"));
}

#[test]
fn built_by_follows_the_pages_and_a_missing_unit_keeps_its_place_in_a_pack_too() {
    let game = with_downloads(&[]);
    let gadget =
        |name, x| format!("[G]{{[COMMON]{{id=1;name={name};xpos={x};width=64;height=64;}}}}");
    let page = format!("[G]{{}}[G]{{}}[G]{{}}[G]{{}}{}{}", gadget("LOST", 0), gadget("B", 70));
    game.file("guis/yard1.gui", page.as_str()).tadb(["build"]).success();
    for source in [".", "rules.tadb"] {
        let page = report(&game, &[source]);
        assert_eq!(pages(view(&page, "unit-YARD")), [["LOST", "B"]]);
        assert_reads(view(&page, "unit-B"), "Built by YARD");
        assert_reads(view(&page, "unit-A"), "On the list of YARD");
        assert!(!view(&page, "unit-A").contains("Built by"));
    }
    let shown = game.tadb(["show", ".", "unit", "yard"]).success();
    shown.stdout_has(
        "Build menu\n  page 1  [1] B at (70, 0)\n\nComputer player's build list\n  page 1  [0] A",
    );
}
