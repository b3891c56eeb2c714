//! `tadb diff` and `tadb hash`.

mod every_key;
mod scheme;

use serde_json::{Value, json};
use tadb_tests::{Fixture, assert_current, mod_v1, mod_v2, repository, select, tadb};

fn golden() -> String {
    repository().join("tests/data/golden").display().to_string()
}

/// The JSON for two copies of the golden mod, each with `path` replaced.
fn diff_of(path: &str, old: &str, new: &str) -> Value {
    let [before, after] = [old, new].map(|text| {
        let copy = Fixture::copy_of(golden());
        copy.file(path, text);
        copy
    });
    let run = tadb(["diff", &before.path(""), &after.path(""), "--format", "json"]);
    assert_eq!(run.json()["equal"], run.code == 0, "{run}");
    run.json()
}

fn changes(diff: &Value) -> Vec<String> {
    let line = |it: &Value| {
        ["record", "kind", "field"].map(|key| it[key].as_str().unwrap_or("-")).join(" ")
    };
    diff["changes"].as_array().unwrap().iter().map(line).collect()
}

#[test]
fn no_change_is_invisible_and_no_shifted_id_is_one() {
    for (path, old, new, expected, gameplay_equal) in [
        ("units/a.fbi", "", "[UNITINFO]{UnitName=A;}", "A added -", false),
        (
            "gamedata/sound.tdf",
            "[A]{}[B]{}[CREW]{}",
            "[CREW]{}[A]{}[B]{}",
            "CREW changed order",
            true,
        ),
        ("gamedata/sound.tdf", "[A]{}[a]{ok=x;}", "[A]{}[a]{ok=y;}", "a#2 changed events.ok", true),
        ("weapons/x.tdf", "[x]{ID=1;}", "[X]{ID=1;}", "X changed section", true),
        ("weapons/x.tdf", "[X]{ID=1;}", "[X]{ID=99;}", "X changed id", false),
        ("gamedata/x.tdf", "[A]{}[B]{}", "[B]{}[A]{}", "x changed sections", false),
        ("gamedata/translate.tdf", "[a]{f=x;}", "[a]{f=x;}[A]{f=x;}", "A added -", true),
    ] {
        let diff = diff_of(path, old, new);
        assert_eq!(changes(&diff), [expected]);
        assert_eq!(diff["gameplay_equal"], gameplay_equal, "{new}");
    }
}

#[test]
fn edits_with_no_effect_come_with_their_reason() {
    let unit = "[UNITINFO]{UnitName=A;MovementClass=TRACKS;";
    for (path, text, [old, new], reason) in [
        ("weapons/x.tdf", "[X]{ID=1;reloadtime=@;}", ["0.35", "0.36"], "10 ticks"),
        ("weapons/x.tdf", "[X]{ID=1;@}", ["", "turret=0;"], "off either way"),
        ("weapons/a.tdf", "[X]{ID=7;range=@;}", ["1", "2"], "replaced: [CANNON]"),
        ("weapons/x.tdf", "[X]{ID=999;range=@;}", ["1", "2"], "skipped"),
        ("weapons/x.tdf", "[X]{ID=1;range=@;range=9;}", ["1", "2"], "last one wins"),
        ("weapons/x.tdf", "[X]{ID=1;range=@;", ["1", "2"], "refuses"),
        ("weapons/x.tdf", "[X]{ID=1;}}[Y]{ID=@;}", ["2", "3"], "stray `}`"),
        ("weapons/old/x.tdf", "[X]{ID=@;}", ["2", "3"], "subfolders"),
        ("units/a.fbi", &format!("{unit}MaxSlope=@;}}"), ["1", "2"], "class TRACKS"),
        ("features/x.tdf", "[X]{description=<1..20:a>@;}", ["1", "2"], "first 19 bytes"),
        ("features/z.tdf", "[scrap]{metal=@;}", ["1", "2"], "wrecks.tdf"),
        ("gamedata/sound.tdf", "[X]{ok2=@;}", ["a", "b"], "missing `ok1`"),
        ("gamedata/sidedata.tdf", "[CANBUILD]{[WORKS]{canbuild2=@;}}", ["A", "B"], "gap"),
        (
            "gamedata/sidedata.tdf",
            "[CANBUILD]{[WORKS]{<1..30:canbuild#=TANK;>@}}",
            ["", "canbuild31=TANK;"],
            "full",
        ),
        ("download/x.tdf", "<1..5:[E#]{}>[E6]{BUTTON=@;}", ["1", "2"], "first 5"),
    ] {
        let diff = diff_of(path, &text.replace('@', old), &text.replace('@', new));
        assert_eq!(
            (&diff["equal"], select(&diff, "no_effect.#")),
            (&json!(true), Some(json!(1))),
            "{text}: {diff}"
        );
        assert!(
            diff["no_effect"][0]["reason"].as_str().unwrap().contains(reason),
            "{text}: {diff}"
        );
    }
}

#[test]
fn comments_spacing_and_edits_that_work_are_not_listed_as_idle() {
    for (path, old, new) in [
        ("weapons/x.tdf", "[X]{ID=1;range=2;}", "// a\r\n[X]\r\n{ RANGE = 2; id=1; /* b */ }"),
        // The slope is capped at 9 both times, but the bad slope is half of it as written.
        (
            "gamedata/moveinfo.tdf",
            "[CLASS0]{MaxWaterSlope=9;MaxSlope=10;}",
            "[CLASS0]{MaxWaterSlope=9;MaxSlope=14;}",
        ),
        ("gamedata/sidedata.tdf", "[SIDE0]{<HUD>}", "[SIDE0]{<HUD>}[SIDE1]{}"),
    ] {
        assert_eq!(diff_of(path, old, new)["no_effect"], json!([]), "{new}");
    }
}

#[test]
fn a_side_without_a_base_takes_the_others_and_a_hidden_edit_is_told() {
    let game = Fixture::new();
    game.archive("game/rev31.gp3", [("weapons/w.tdf", "[W]{ID=1;}")])
        .file("old/tadb.toml", "archive = 'm.ufo'")
        .file("old/weapons/w.tdf", "[W]{ID=1;range=1;}")
        .file("new/tadb.toml", "archive = 'm.ufo'\nbase = ['../game']")
        .file("new/weapons/w.tdf", "[W]{ID=1;range=2;}");
    game.tadb(["diff", "old", "new"]).success().stdout_has("hidden by").stdout_has("rev31.gp3");
}

#[test]
fn gameplay_alone_passes_over_presentation_and_text_stays_text() {
    let (old, new) = (golden(), Fixture::copy_of(golden()));
    new.edit("units/tank.fbi", "Name=Tank;", "Name=<b>*[a](b)\u{1b};");
    let run = |more: &[&str]| tadb([&["diff", &old, &new.path("")], more].concat());
    assert_eq!(run(&["--gameplay", "--format", "json"]).success().json()["changes"], json!([]));
    run(&[]).exits(1).stdout_has("Presentation").stdout_has("(b)␛");
    run(&["--format", "md"]).exits(1).stdout_has(r"**&lt;b&gt;\*\[a\](b)␛** (TANK)");
}

#[test]
fn packs_and_manifests_name_the_records_that_sources_do() {
    let folder = Fixture::new();
    folder.tadb(["build", &mod_v1(), "-o", "a.tadb.zst"]).success();
    folder
        .file("a", folder.tadb(["hash", "a.tadb.zst", "--manifest"]).success().stdout.into_bytes());
    let records = |old: &str| {
        let diff = folder.tadb(["diff", old, &mod_v2(), "--format", "json"]).exits(1).json();
        let mut names: Vec<String> =
            serde_json::from_value(select(&diff, "changes.*.record").unwrap()).unwrap();
        names.dedup();
        names
    };
    assert!(records(&mod_v1()).contains(&"TIDURCHIN".into()));
    assert_eq!([records("a"), records("a.tadb.zst")], [records(&mod_v1()), records(&mod_v1())]);
}

/// A change to this file is a change of the scheme or the format, and needs a new version.
#[test]
fn the_golden_manifest_is_current_and_opens_but_not_once_changed() {
    let manifest = tadb(["hash", &golden(), "--manifest"]).success();
    assert_current("tests/data/manifest-1.json", &manifest.stdout);
    assert!(!manifest.stdout.contains("Metal"), "a translation's English is game text");

    let folder = Fixture::new();
    let diff = |json: &[u8]| folder.file("m.json", json).tadb(["diff", "m.json", &golden()]);
    diff(include_bytes!("../../data/manifest-1.json")).success();
    diff(&Vec::from_iter(
        format!("\u{FEFF}{}", manifest.stdout).encode_utf16().flat_map(u16::to_le_bytes),
    ))
    .success();
    for (pointer, value, message) in [
        ("/manifest", json!(2), "update"),
        ("/hash_scheme", json!(2), "update"),
        ("/tables/units/0/gameplay", json!("1".repeat(64)), "do not add up"),
        ("/tables", json!(3), "not a manifest"),
    ] {
        let mut changed = manifest.json();
        *changed.pointer_mut(pointer).unwrap() = value;
        diff(changed.to_string().as_bytes()).exits(2).stderr_has(message);
    }
}

#[cfg(unix)]
#[test]
fn the_documented_git_driver_shows_rules() {
    let page = include_str!("../../../docs/diff.md");
    let setup = page.split("```sh\n").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    let script = format!(
        "git init -q .\n{setup}tadb build \"$1\" -o r.tadb\ngit add .\ngit diff --cached\n\
         tadb build \"$2\" -o r.tadb\ngit diff"
    );
    let (folder, bin) = (Fixture::new(), tadb_tests::tadb_path().parent().unwrap().display());
    let mut shell = std::process::Command::new("sh");
    shell.args(["-ec", &script, "sh", &mod_v1(), &mod_v2()]).current_dir(folder.root());
    shell.env_clear().env("PATH", format!("{bin}:{}", std::env::var("PATH").unwrap()));
    let run = tadb_tests::Run::of(&mut shell).success();
    run.stdout_has("r.tadb\nadded").stdout_has("reloadtime 0.5 s -> 0.4 s (15 -> 12 ticks, -20%)");
}
