//! The rules of each table that the conformance cases leave out, through `tadb dump`.

use serde_json::{Value, json};
use tadb_tests::{Fixture, select};

/// Compiles `files`, and asserts what `dump` has at each path.
#[track_caller]
fn check(files: &[(&str, &str)], expected: Value) {
    let game = Fixture::new();
    for (path, text) in files {
        game.file(path, *text);
    }
    let dump = game.tadb(["dump"]).success().json();
    for (path, value) in expected.as_object().unwrap() {
        assert_eq!(select(&dump, path).as_ref(), Some(value), "at {path}");
    }
}

fn unit(keys: &str, expected: Value) {
    check(&[("units/bot.fbi", &format!("[UNITINFO]{{UnitName=BOT;{keys}}}"))], expected);
}

#[test]
fn a_sprite_is_picked_by_colour_only_for_rendertype_4() {
    check(
        &[("weapons/w.tdf", "<0..5:[W#]{ID=#;rendertype=4;color=#;}> [BEAM]{ID=9;color=1;}")],
        json!({"weapons.*.sprite": ["cannonshell", "plasmasm", "plasmamd", "ultrashell", "plasmasm", "", ""]}),
    );
}

#[test]
fn explosion_art_counts_only_in_pairs() {
    check(
        &[("weapons/w.tdf", "[W]{ID=1;explosiongaf=fx;explosionart=;waterexplosionart=h2o;}")],
        json!({
            "weapons.0.explosiongaf": "fx",
            "weapons.0.waterexplosionart": "",
            "weapons.0.extra": {"waterexplosionart": "h2o"},
        }),
    );
}

#[test]
fn a_weapon_name_is_cut_to_31_bytes_and_a_longer_reference_finds_nothing() {
    check(
        &[
            ("weapons/w.tdf", "[<1..32:W>]{ID=1;[DAMAGE]{<1..33:U>=5;} [DAMAGE]{default=9;}}"),
            ("units/bot.fbi", "[UNITINFO]{UnitName=BOT;Weapon1=<1..31:w>;Weapon2=<1..32:w>;}"),
        ],
        json!({
            "weapons.0.damage": {"default": 0, "u".repeat(31): 5},
            "units.0.weapon1": {"id": 1, "name": "W".repeat(31)},
            "units.0.weapon2": null,
            "units.0.unresolved": {"weapon2": "w".repeat(32)},
        }),
    );
}

#[test]
fn an_empty_reference_is_none_even_where_a_record_has_no_name() {
    check(
        &[
            ("weapons/w.tdf", "[]{ID=1;} [ZERO]{ID=0;}"),
            ("gamedata/moveinfo.tdf", "[CLASS0]{MaxSlope=9;}"),
            ("gamedata/sound.tdf", "[A]{} [B]{}"),
            (
                "units/bot.fbi",
                "[UNITINFO]{UnitName=BOT;Weapon1=;Weapon2=zero;MovementClass=;SoundCategory=1;}",
            ),
        ],
        json!({
            "units.0.weapon1": null,
            "units.0.movementclass": null,
            "units.0.soundcategory": null,
            "units.0.maxslope": 255,
            "units.0.armed": false,
        }),
    );
}

#[test]
fn slopes_are_halved_as_written_and_then_lowered() {
    check(
        &[(
            "gamedata/moveinfo.tdf",
            "[CLASS0]{MaxSlope=32;} [CLASS1]{MaxSlope=40;MaxWaterSlope=30;BadWaterSlope=99;}",
        )],
        json!({
            "movement_classes.*.maxslope": [32, 30],
            "movement_classes.*.badslope": [16, 20],
            "movement_classes.*.badwaterslope": [127, 30],
        }),
    );
    unit("MaxSlope=40;MaxWaterSlope=30;", json!({"units.0.maxslope": 30}));
}

#[test]
fn unread_keys_are_kept_tidily_but_not_stray_or_overridden_ones() {
    check(
        &[
            ("gamedata/moveinfo.tdf", "[CLASS0]{Name=TANK;}"),
            (
                "units/bot.fbi",
                "[UNITINFO]{UnitName=BOT;Zeta=1;TEDClass=a \t\r\n b;ZETA=2;Alpha=;;lost=1;=2;MovementClass=TANK;BadSlope=3;MaxSlope=4;}",
            ),
        ],
        json!({"units.0.extra": {"alpha": "", "tedclass": "a b", "zeta": "2"}}),
    );
}

#[test]
fn text_loses_carriage_returns_before_it_is_cut() {
    unit(
        "Name=a\r\n<1..40:b>;GermanName=<1..40:c>;FrenchDescription=;",
        json!({
            "units.0.name": format!("a\n{}", "b".repeat(29)),
            "units.0.localised": {"frenchdescription": "", "germanname": "c".repeat(31)},
        }),
    );
}

#[test]
fn a_yard_map_fills_the_footprint() {
    for (text, cells) in
        [("oy\r\n\tgc G.", "oycG.."), ("oC", "oCCCCC"), ("oCg", "oC...."), ("<1..9:w>", "wwwwww")]
    {
        unit(
            &format!("FootprintX=3;FootprintZ=2;YardMap={text};"),
            json!({"units.0.yardmap": cells}),
        );
    }
    unit(
        "FootprintX=32767;FootprintZ=32767;YardMap=o;",
        json!({"units.0.yardmap": "o".repeat(1024)}),
    );
    unit(
        "BMcode=1;FootprintX=1;FootprintZ=1;YardMap=o;",
        json!({"units.0.yardmap": "", "units.0.extra": {"yardmap": "o"}}),
    );
}

#[test]
fn escalation_reads_the_yard_maps_of_mobile_units() {
    check(
        &[(
            "unitsE/bot.fbi",
            "[UNITINFO]{UnitName=BOT;BMcode=1;FootprintX=2;FootprintZ=1;YardMap=o;}",
        )],
        json!({"units.0.yardmap": "oo"}),
    );
}

#[test]
fn the_executable_checks_the_copyright_with_its_case_and_one_decimal_of_the_version() {
    for (keys, loads) in [
        ("<C>Version=3.19;", true),
        ("<C>Version=4;", false),
        ("Copyright=Copyright ABCD Humongous Entertainment. All rights reserved.;", true),
        ("Copyright=Copyright 1997 Humongous Entertainment. All Rights Reserved.;", false),
    ] {
        unit(keys, json!({"units.0.loads_in_retail": loads}));
    }
}

#[test]
fn only_a_files_first_download_entry_marks_its_unit() {
    check(
        &[
            ("units/lab.fbi", "[UNITINFO]{UnitName=LAB;Builder=1;}"),
            ("1..2:units/u#.fbi", "[UNITINFO]{UnitName=U#;}"),
            (
                "download/d.tdf",
                "[A]{UNITMENU=LAB;UNITNAME=U2;MENU=258;} [B]{UNITMENU=LAB;UNITNAME=U1;}",
            ),
        ],
        json!({
            "units.*.downloadable": [false, false, true],
            "units.0.builds.*.name": ["U1", "U2"],
            "units.0.builds.*.page": [0, 1],
        }),
    );
}

#[test]
fn menu_entries_of_absent_builders_and_units_are_kept_apart() {
    check(
        &[
            ("units/lab.fbi", "[UNITINFO]{UnitName=lab;Builder=1;}"),
            ("gamedata/sidedata.tdf", "[CANBUILD]{[LAB]{canbuild1=;canbuild2=gone;}}"),
            ("download/d.tdf", "[A]{UNITMENU=yard;UNITNAME=lab;MENU=2;BUTTON=3;}"),
        ],
        json!({
            "units.0.builds": [],
            "unresolved_menus.*.builder": ["LAB", "YARD"],
            "unresolved_menus.*.builds.0.name": ["GONE", "LAB"],
            "unresolved_menus.*.builds.0.button": [1, 3],
        }),
    );
}

#[test]
fn sound_numbers_are_appended_and_an_empty_value_is_silence() {
    check(
        &[(
            "gamedata/sound.tdf",
            "[V]{ok1=a;ok2=;ok4=b;count5=c;count51=d;count51text=Five;count10=e;}",
        )],
        json!({
            "sound_categories.0.events.ok.*.sound": ["a", ""],
            "sound_categories.0.events.count5": [{"sound": "c", "text": ""}, {"sound": "d", "text": "Five"}],
            "sound_categories.0.extra": {"count10": "e"},
        }),
    );
}

#[test]
fn a_feature_with_a_model_has_no_sprites() {
    check(
        &[(
            "features/f.tdf",
            "[a]{object=;seqname=s;featuredead=B;} [b]{seqname=s;autoreclaimable=0;} [DragonsTeeth]{}",
        )],
        json!({
            "features.*.sprite": [false, true, true],
            "features.*.seqname": ["", "s", ""],
            "features.*.autoreclaimable": [true, false, true],
            "features.*.nodrawundergray": [false, false, true],
            "features.0.featuredead": {"id": 1, "name": "b"},
        }),
    );
}

#[test]
fn sight_tables_and_lines_stop_at_their_counts() {
    check(
        &[(
            "gamedata/los.tdf",
            "[TABLEINFO]{numtables=2;} [TABLE2]{numlines=3;line1=2, 0,1 -3 120,7,7;line3=2,4,5,6;line4=1,1,1;} [TABLE3]{}",
        )],
        json!({
            "los.*.numlines": [0, 3],
            "los.1.lines": [{"line": 1, "points": [[0, 1], [-3, 120]]}, {"line": 3, "points": [[4, 5]]}],
        }),
    );
}

#[test]
fn translations_match_with_case_and_merge_by_language() {
    check(
        &[(
            "gamedata/translate.tdf",
            "[Go]{French=a;German=b;} [GO]{French=c;} [Go]{FRENCH=d;German=;} [No]{French=e;French=;}",
        )],
        json!({"translations": [
            {"text": "GO", "languages": {"french": "c"}},
            {"text": "Go", "languages": {"french": "d", "german": "b"}},
        ]}),
    );
}

#[test]
fn the_small_tables_are_read() {
    check(
        &[
            ("gamedata/help.tdf", "[Help]{Line2=b|c|d;Line0=a;Line01=no;}"),
            ("gamedata/allsound.tdf", "[B]{sound=;} [A]{other=1;} [b]{sound=late;}"),
            ("gamedata/version.tdf", "[version]{GPFVersion=v3.0;}"),
            ("gamedata/sidedata.tdf", "[General]{}"),
            ("gamedata/meteor.tdf", "[Other]{} [default]{MeteorRadius=3.9;MeteorDensity=0.5;}"),
        ],
        json!({
            "help.*.key": ["a", "b"],
            "help.1.description": "c|d",
            "sounds": [{"section": "B", "sound": "", "extra": {}, "written": {}}],
            "version.0.gpfversion": "v3.0",
            "general.0.baseheight": 480,
            "meteor.0.meteorradius": 3,
            "meteor.0.meteordensity": 0.5,
        }),
    );
}

#[test]
fn other_gamedata_files_are_trees_unless_refused_or_blank() {
    check(
        &[
            ("gamedata/Rain.TDF", "B=1;[Storm]{[Wind]{max=4  0;} a=2;} [storm]{}"),
            ("gamedata/unitview.tdf", "[RESOURCES]{a=1;};"),
            ("gamedata/notes.tdf", "// nothing"),
        ],
        json!({"gamedata": [{"file": "rain", "keys": {"b": "1"}, "sections": [
            {"section": "Storm", "depth": 0, "keys": {"a": "2"}},
            {"section": "Wind", "depth": 1, "keys": {"max": "4 0"}},
            {"section": "storm", "depth": 0, "keys": {}},
        ]}]}),
    );
}

#[test]
fn the_settings_choose_the_encoding() {
    check(
        &[
            ("tadb.toml", "encoding = \"windows-1251\""),
            ("weapons/w.tdf", "[W]{ID=1;name=\u{DF}\u{E4};}"),
        ],
        json!({"weapons.0.name": "Яд"}),
    );
}

#[test]
fn every_key_is_kept_as_written_if_the_settings_ask() {
    let game = Fixture::new();
    game.file(
        "weapons/w.tdf",
        "[A]{ID=1;Tolerance=0;duration=1;duration=0.02;[DAMAGE]{Bot=70000;}}",
    );
    let written = || game.tadb(["dump"]).success().json()["weapons"][0]["written"].take();
    assert_eq!(written(), json!({}));
    game.file("tadb.toml", "keep_written = true");
    assert_eq!(
        written(),
        json!({"damage.bot": "70000", "duration": "0.02", "id": "1", "tolerance": "0"})
    );
}

#[test]
fn a_button_has_its_gadgets_place_and_a_later_page_is_the_sides_own() {
    let game = Fixture::new();
    let wide = "<0..3:[G]{}>[G]{[COMMON]{id=1;name=IGPATCH;xpos=7;ypos=8;width=90;height=50;}}";
    game.file("gamedata/sidedata.tdf", "[SIDE0]{name=Core;nameprefix=CORE;<HUD>}")
        .file("units/lab.fbi", "[UNITINFO]{<C>UnitName=LAB;Side=CORE;}")
        .file("guis/armdl.gui", "<PAGE>")
        .file("guis/cordl.gui", wide)
        .file("guis/lab1.gui", "<PAGE GONE LAB>")
        .file("guis/other1.gui", "<PAGE LAB>")
        .file("download/d.tdf", "[A]{UNITMENU=LAB;MENU=4;UNITNAME=LAB;}");
    let dump = game.tadb(["dump"]).success().json();
    for (path, want) in [
        ("units.0.menu.*.page", json!([1, 3])),
        ("units.0.menu.*.x", json!([64, 7])),
        ("units.0.menu.*.width", json!([64, 90])),
        ("unresolved_menus.*.builder", json!(["LAB", "OTHER"])),
        ("unresolved_menus.*.menu.0.name", json!(["GONE", "LAB"])),
    ] {
        assert_eq!(select(&dump, path), Some(want), "{path}");
    }
}
