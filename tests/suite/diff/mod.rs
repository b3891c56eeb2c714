//! `tadb diff`, `hash` and `log`, and the comparing that `verify` does.

mod every_key;
mod files;
mod history;
mod layers;
mod manifests;
mod scheme;

use serde_json::{Value, json};
use tadb_tests::{Fixture, mod_v1, mod_v2, repository, select, tadb};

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
fn gameplay_alone_passes_over_presentation_and_text_stays_text() {
    let (old, new) = (golden(), Fixture::copy_of(golden()));
    new.edit("units/tank.fbi", "Name=Tank;", "Name=<b>*[a](b)\u{1b};");
    let run = |more: &[&str]| tadb([&["diff", &old, &new.path("")], more].concat());
    assert_eq!(run(&["--gameplay", "--format", "json"]).success().json()["changes"], json!([]));
    run(&[]).exits(1).stdout_has("Presentation").stdout_has("(b)␛");
    run(&["--format", "md"]).exits(1).stdout_has(r"**&lt;b&gt;\*\[a\](b)␛** (TANK)");
}

#[test]
fn a_key_that_the_game_does_not_read_is_marked_in_every_format() {
    let game = Fixture::new();
    game.file("1..2:#/weapons/w.tdf", "[W]{ID=1;range=#;aimrate=#;unheard=#;}");
    let diff = game.tadb(["diff", "1", "2", "--format", "json"]).exits(1).json();
    let all = diff["changes"].as_array().unwrap().iter();
    let unread: Vec<_> = all.filter(|it| it["unread"] == true).map(|it| &it["field"]).collect();
    assert_eq!(changes(&diff).len(), 3);
    assert_eq!(unread, ["extra.aimrate", "extra.unheard"]);
    for format in ["text", "md", "html"] {
        game.tadb(["diff", "1", "2", "--format", format]).stdout_has("not read by");
    }
}

#[test]
fn a_record_lost_to_a_refused_file_says_so() {
    let game = Fixture::new();
    game.file("1..2:#/weapons/a.tdf", "[KEPT]{ID=1;}")
        .file("1/weapons/b.tdf", "[LOST]{ID=2;}[GONE]{ID=3;}")
        .file("2/weapons/b.tdf", "[LOST]{ID=2;");
    let diff = game.tadb(["diff", "1", "2", "--format", "json"]).exits(1).json();
    let file = |name: &str| {
        select(&diff, &format!("changes.record={name}")).unwrap()["refused_file"].clone()
    };
    assert_eq!(["LOST", "GONE"].map(file), [json!("weapons/b.tdf"), json!(null)]);
    game.tadb(["diff", "1", "2"]).stdout_has("still in weapons/b.tdf");
    game.tadb(["diff", "2", "1"]).stdout_has("old version has it in weapons/b.tdf");
}

#[test]
fn written_values_and_the_players_menu_are_fields_like_any_other() {
    let game = Fixture::new();
    let page = "[P]{}[A]{}[B]{}[C]{}[D]{[COMMON]{id=1;name=U#;}}";
    game.file("1..2:#/tadb.toml", "keep_written = true")
        .file("1..2:#/weapons/w.tdf", "[W]{ID=1;duration=0.0#;}")
        .file("1..2:#/guis/u11.gui", page)
        .file("1..2:1/units/u#.fbi", "[UNITINFO]{UnitName=U#;}")
        .file("1..2:2/units/u#.fbi", "[UNITINFO]{UnitName=U#;}");
    let diff = game.tadb(["diff", "1", "2", "--format", "json"]).exits(1).json();
    assert_eq!(changes(&diff), ["W changed written.duration", "U1 changed menu"]);
    assert_eq!(diff["gameplay_equal"], false);
}

#[test]
fn a_long_name_is_not_repeated_whole_for_each_key() {
    let (game, name) = (Fixture::new(), "W".repeat(5000));
    for (version, value) in [("1", "a"), ("2", "b")] {
        let section = format!("[{name}]{{<1..500:k#={value};>}}");
        game.file(&format!("{version}/gamedata/x.tdf"), format!("[{name}]{{{section}}}"))
            .file(&format!("{version}/gamedata/category.tdf"), &section);
    }
    for format in ["text", "md", "json"] {
        let run = game.tadb(["diff", "1", "2", "--format", format]).exits(1);
        assert!(run.stdout.len() < 1000 * 600, "{format}: {} bytes", run.stdout.len());
    }
    // Sections are still told apart by the part of the name that is not shown.
    let [old, new] = ["A", "B"].map(|middle| format!("[{name}{middle}{name}]{{k=1;}}"));
    assert_eq!(changes(&diff_of("gamedata/x.tdf", &old, &new)).len(), 2);
}

#[test]
fn an_output_file_has_the_format_of_its_name_and_replaces_only_its_own_kind() {
    let (folder, old, new) = (Fixture::new(), mod_v1(), mod_v2());
    let diff =
        |more: &[&str]| folder.tadb([&["diff", &old, &new, "--title", "A <b>"], more].concat());
    let text = |file| String::from_utf8(folder.read(file)).unwrap();
    for file in ["d.html", "d.html", "d.json", "d.json", "d.md", "d.txt"] {
        diff(&["-o", file]).exits(1).stdout_has(file);
    }
    assert!(text("d.html").contains("<title>A &#60;b&#62;"));
    assert!(text("d.md").starts_with("# A &lt;b&gt;\n"));
    assert_eq!(text("d.json"), diff(&["--format", "json"]).stdout);
    assert_eq!(text("d.txt"), diff(&[]).stdout);

    folder.file("notes.html", "mine").file("d.md", "edited");
    for file in ["notes.html", "d.md"] {
        diff(&["-o", file]).exits(2).stderr_has("--force");
    }
    assert_eq!([text("notes.html"), text("d.md")], ["mine", "edited"]);
    diff(&["-o", "d.md", "--force"]).exits(1);
}
