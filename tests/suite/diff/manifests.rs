//! Manifests, and comparing with what the first release stored.

use serde_json::{Value, json};
use tadb_tests::{Fixture, assert_current, mod_v1, mod_v2, select, tadb};

use super::files::two_games;
use super::{changes, golden};

const MANIFEST_1: &[u8] = include_bytes!("../../data/manifest-1.json");
const PACK_1: &[u8] = include_bytes!("../../../runtime/testdata/format-1.tadb");

fn save_manifest(game: &Fixture, source: &str, file: &str) -> String {
    let manifest = game.tadb(["hash", source, "--manifest"]).success().stdout;
    game.file(file, manifest.as_bytes());
    manifest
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

#[test]
fn a_manifest_names_the_record_script_or_model_and_its_archive() {
    let game = two_games();
    for player in ["1", "2"] {
        game.tadb(["pack", player, "--target", &format!("{player}.hpi")]).success();
        game.file(&format!("p{player}/totala1.hpi"), game.read(&format!("{player}.hpi")));
    }
    let members = [
        ("weapons/a.tdf", "[GUN]{ID=1;range=9;}[BOOM]{ID=2;}[FIRE]{ID=3;}[ROCK]{ID=4;}"),
        ("scripts/tank.cob", "other"),
        ("objects3d/bot.3do", "model"),
    ];
    game.archive("p1/extra.ufo", members);
    let manifest = save_manifest(&game, &game.path("p1"), "1.json");
    assert!(!manifest.contains("p1"), "a manifest holds no path on disk");
    save_manifest(&game, "p2", "2.json");

    let from = json!({"old": "extra.ufo", "new": "totala1.hpi"});
    for [old, new] in [["1.json", "p2"], ["p1", "2.json"], ["1.json", "2.json"], ["p1", "p2"]] {
        let diff = game.tadb(["diff", old, new, "--format", "json"]).exits(1).json();
        assert_eq!(
            (&diff["changes"][0]["record"], &diff["changes"][0]["from"]),
            (&json!("GUN"), &from)
        );
        assert_eq!(select(&diff, "files.*.kind"), Some(json!(["removed", "changed"])));
        assert_eq!(diff["files"][1]["from"], from);
        assert_eq!(
            (&diff["switched_off"], &diff["match_equal"]),
            (&json!(["TANK"]), &json!(false))
        );
    }
    game.tadb(["diff", "1.json", "p2"])
        .stdout_has("objects3d/bot.3do (gameplay) from extra.ufo")
        .stdout_has("from extra.ufo, then from totala1.hpi")
        .stdout_has("a manifest knows no others");
    game.tadb(["diff", "1.json", "p1"]).success();
    assert_eq!(game.tadb(["hash", "1.json"]).stdout, game.tadb(["hash", "p1"]).stdout);
}

#[test]
fn a_manifest_takes_a_few_dozen_bytes_for_a_record() {
    let game = Fixture::new();
    game.file("m/features/f.tdf", "<1..1000:[FEATURE#]{metal=#;}>");
    assert!(save_manifest(&game, "m", "m.json").len() < 1000 * 40);
}

/// A change to this file is a change of the scheme or the format, and needs a new version.
#[test]
fn the_golden_manifest_is_current_and_opens_but_not_once_changed() {
    let manifest = tadb(["hash", &golden(), "--manifest"]).success();
    assert_current("tests/data/manifest-2.json", &manifest.stdout);
    assert!(!manifest.stdout.contains("Metal"), "a translation's English is game text");

    let folder = Fixture::new();
    let diff = |json: &[u8]| folder.file("m.json", json).tadb(["diff", "m.json", &golden()]);
    let utf16 = format!("\u{FEFF}{:#}", manifest.json());
    diff(&Vec::from_iter(utf16.encode_utf16().flat_map(u16::to_le_bytes))).success();
    let (new, old) = (manifest.json(), serde_json::from_slice::<Value>(MANIFEST_1).unwrap());
    for (manifest, pointer, value, message) in [
        (&new, "/manifest", json!(3), "update"),
        (&new, "/hash_scheme", json!(3), "update"),
        (&new, "/hash_scheme", json!(1), "do not add up"),
        (&new, "/tables/units/0/2", json!("11111111"), "do not add up"),
        (&new, "/tables/units/0/2", json!("111"), "8 hex digits"),
        (&new, "/sources/layers/0", json!("other.ufo"), "do not add up"),
        (&new, "/tables", json!(3), "not a manifest"),
        (&old, "/tables/units/0/gameplay", json!("1".repeat(64)), "do not add up"),
    ] {
        let mut changed = manifest.clone();
        *changed.pointer_mut(pointer).unwrap() = value;
        diff(changed.to_string().as_bytes()).exits(2).stderr_has(message);
    }
}

#[test]
fn a_manifest_has_a_size_limit_and_is_a_regular_file() {
    let folder = Fixture::new();
    std::fs::File::create(folder.path("big.json")).unwrap().set_len(1 << 30).unwrap();
    folder.tadb(["diff", "big.json", &golden()]).exits(2).stderr_has("limit of 128 MiB");
    #[cfg(unix)]
    for name in ["pipe.json", "pipe"] {
        let mut mkfifo = std::process::Command::new("mkfifo");
        tadb_tests::Run::of(mkfifo.arg(folder.path(name))).success();
        folder.tadb(["diff", name, &golden()]).exits(2).stderr_has("not a regular file");
    }
}

/// The golden mod with what format 1 did not hold, and what the first release stored of it.
fn released() -> Fixture {
    let folder = Fixture::new();
    for (path, bytes) in tadb_tests::read_tree(golden()) {
        folder.file(&format!("m/{path}"), bytes);
    }
    folder
        .file(
            "m/guis/works1.gui",
            "[P]{}[A]{}[B]{}[C]{}[D]{}[E]{[COMMON]{id=1;name=WORKS;xpos=9;}}",
        )
        .file("m/scripts/tank.cob", "script")
        .file("m/tadb.toml", "keep_written = true")
        .file("old.json", MANIFEST_1)
        .file("old.tadb", PACK_1);
    folder
}

#[test]
fn what_format_1_did_not_hold_is_no_change_and_not_stale() {
    let folder = released();
    folder.tadb(["build", "m", "-o", "new.tadb"]).success();
    folder.tadb(["build", "old.tadb", "-o", "upgraded.tadb"]).success();
    save_manifest(&folder, "old.tadb", "upgraded.json");
    for old in ["old.json", "old.tadb", "upgraded.tadb", "upgraded.json"] {
        for other in ["m", "new.tadb", "old.tadb"] {
            folder.tadb(["diff", old, other]).success().stdout_has("older tadb");
            folder.tadb(["diff", other, old]).success();
        }
    }
    folder.tadb(["diff", "old.json", "old.json"]).success();
    folder.tadb(["verify", "old.tadb", "--against", "m"]).success().stdout_has("older tadb");
}

#[test]
fn what_format_1_did_hold_is_still_compared() {
    let folder = released();
    folder.edit("m/units/works.fbi", "UnitName=WORKS;", "UnitName=WORKS;Kamikaze=1;");
    save_manifest(&folder, "old.tadb", "upgraded.json");
    for (old, field) in [("old.json", "-"), ("upgraded.json", "-"), ("old.tadb", "kamikaze")] {
        let diff = folder.tadb(["diff", old, "m", "--format", "json"]).exits(1).json();
        assert_eq!(changes(&diff), [format!("WORKS changed {field}")]);
        assert_eq!(diff["gameplay_equal"], false);
    }
    folder.tadb(["verify", "old.tadb", "--against", "m"]).exits(1).stdout_has("kamikaze");
}

#[test]
fn hashes_that_cover_different_things_are_refused_and_not_called_changes() {
    let folder = released();
    save_manifest(&folder, "m", "new.json");
    for old in ["old.json", "old.tadb"] {
        let run = folder.tadb(["diff", old, "new.json"]).exits(2).stderr_has("cannot be compared");
        assert_eq!(run.stdout, "");
    }
}
