//! Diagnostics as text, JSON and SARIF.

use serde_json::json;
use tadb_tests::{Fixture, select};

use super::{diagnostics, game};

/// What `check` prints for the folder `mod`, with Windows' separators made like any others.
fn text(game: &Fixture) -> String {
    game.tadb(["check", "mod"]).exits(1).stdout.replace('\\', "/")
}

#[test]
fn typing_mistakes() {
    insta::assert_snapshot!(text(&game(&[
        (
            "mod/weapons/w.tdf",
            "[GUN]\r\n{\r\n\tID=1;\r\n\tname=K\u{e4}fer\x1b[2J\r\n\trange=400;\r\n\tburst=1O;;\r\n\tballistic=1;\r\n\tweapontimer=9000;\r\n\trelaodtime=2;\r\n\tcolor=1;\r\n\tCOLOR=2;\r\n}\r\n"
        ),
        ("mod/weapons/x.tdf", "[AXE]\n{\n\tID=2\n};\n"),
        ("mod/weapons/y.tdf", "\u{ef}\u{bb}\u{bf}[BOW]\n{\n\tID=3;\n}\n"),
    ])));
}

#[test]
fn a_slot_taken_from_inside_an_archive() {
    insta::assert_snapshot!(text(&game(&[
        ("mod/weapons/zz.tdf", "[ZZGUN]\n{\n\tID=200;\n\tballistic=1;\n}\n[ZZAXE] { ID=205; }\n"),
        ("mod/units/zztank.fbi", "[UNITINFO]\n{\n\t<C>\n\tUnitName=ZZTANK;\n\tWeapon1=ZZGUN;\n}\n"),
        ("mod/hailmap.hpi:weapons/hail.tdf", "[HAIL]\n{\n\tID=200;\n}\n"),
    ])));
}

#[test]
fn one_name_with_many_users() {
    insta::assert_snapshot!(text(&game(&[
        ("mod/weapons/w.tdf", "[BLAST]{ID=1;}"),
        (
            "1..11:mod/units/droid#.fbi",
            "[UNITINFO]\n{\n\t<C>\n\tUnitName=DROID#;\n\tExplodeAs=BLASTT;\n}\n"
        ),
    ])));
}

#[test]
fn a_fault_far_along_one_line_keeps_its_column() {
    let game = game(&[("mod/weapons/w.tdf", "[A]{ID=1;<1..300:x#=1;>turret=2;<1..300:y#=1;>}")]);
    let column = game.read("mod/weapons/w.tdf").windows(3).position(|it| it == b"=2;").unwrap() + 2;
    let text = text(&game);
    assert!(text.contains(&format!("w.tdf:1:{column}\n")) && text.contains("turret=2;"), "{text}");
    assert!(text.lines().all(|line| line.len() <= 110), "{text}");
}

#[test]
fn json_lists_every_place_and_names_the_archive() {
    let game = game(&[
        ("m.hpi:weapons/w.tdf", "[A]{ID=1;}"),
        ("1..3:units/u#.fbi", "[UNITINFO]{<C>\nUnitName=U#;ExplodeAs=B;}"),
    ]);
    game.archive("n.hpi", [("features/f.tdf", "[a]\n{ metal=x; }")]);
    let found = diagnostics(&game, &[]);
    assert_eq!(found.len(), 4);
    assert_eq!(
        ["file", "line", "column"].map(|key| found[3][key].clone()),
        [json!("features/f.tdf"), json!(2), json!(9)]
    );
    assert!(found[3]["archive"].as_str().unwrap().ends_with("n.hpi"));
}

#[test]
fn sarif_has_rules_relative_places_and_lasting_fingerprints() {
    let game = game(&[
        ("my mod/weapons/w#1.tdf", "[A]{ID=1;\nrange=1;\nRANGE=2;}"),
        ("my mod/m.hpi:features/f.tdf", "[a]{metal=x;}"),
    ]);
    let run = |source: &str| {
        game.tadb(["check", source, "--format", "sarif"]).exits(1).json()["runs"][0].take()
    };
    let log = run("./my mod");
    let at = |path: &str| select(&log, path).unwrap();
    assert_eq!(
        at("results.*.locations.0.physicalLocation.artifactLocation.uri"),
        json!(["my%20mod/weapons/w%231.tdf", "my%20mod/m.hpi/features/f.tdf"])
    );
    assert_eq!(
        at("results.0.locations.0.physicalLocation.region"),
        json!({ "startLine": 3, "startColumn": 1, "endLine": 3, "endColumn": 6 })
    );
    assert_eq!(at("results.0.relatedLocations.0.physicalLocation.region.startLine"), 2);
    assert_eq!(at(&format!("tool.driver.rules.{}.id", at("results.0.ruleIndex"))), "duplicate-key");

    game.edit("my mod/weapons/w#1.tdf", "[A]", "\n\n[A]");
    let moved = run(&game.path("my mod"));
    assert_eq!(
        select(&moved, "results.*.partialFingerprints"),
        Some(at("results.*.partialFingerprints"))
    );
}

#[test]
fn sarif_has_githubs_line_hash_and_a_region_for_every_result() {
    let sarif = |game: &Fixture, path: &str| {
        let log = game.tadb(["check", "--format", "sarif"]).exits(1).json();
        select(&log, &format!("runs.0.results.*.{path}")).unwrap()
    };
    let (uri, line) = (
        "locations.0.physicalLocation.artifactLocation.uri",
        "locations.0.physicalLocation.region.startLine",
    );
    let files = game(&[
        ("weapons/w.tdf", "[A]{ID=1;\r\nturret=2;\r\n}"),
        ("weapons/empty.tdf", ""),
        ("weapons/more/unread.tdf", "[B]{ID=2;}"),
    ]);
    assert_eq!(sarif(&files, line), json!([1, 1, 2]));
    // A line's hash covers the text that follows it, less its spaces.
    let hash = |text: &str| {
        let units = text.encode_utf16().chain([u16::MAX]).chain([0; 100]).take(100);
        let hash = units.fold(0_u64, |sum, unit| sum.wrapping_mul(37).wrapping_add(unit.into()));
        format!("{hash:x}:1")
    };
    assert_eq!(
        sarif(&files, "partialFingerprints.primaryLocationLineHash"),
        json!(["[B]{ID=2;}", "", "turret=2;\n}"].map(hash))
    );

    let nothing = Fixture::new();
    assert_eq!([sarif(&nothing, uri), sarif(&nothing, line)], [json!(["."]), json!([1])]);
    assert_eq!(sarif(nothing.file("tadb.toml", ""), uri), json!(["tadb.toml"]));
}

#[test]
fn repeated_places_tell_files_apart_and_all_lists_each() {
    let game = game(&[("1..12:mod/features/w#/rocks.tdf", "[rock#]{featuredead=gone;}")]);
    let named = |text: &str| {
        let is_named = |n: &u32| text.contains(&format!("mod/features/w{n}/rocks.tdf:1"));
        (1..=12).filter(is_named).count()
    };
    assert_eq!(named(&text(&game)), 9);
    assert_eq!(named(&game.tadb(["check", "mod", "--all"]).stdout.replace('\\', "/")), 12);
}
