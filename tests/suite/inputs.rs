//! Files as people save them, and settings: each gives the clean result, or names the cause.

use serde_json::json;
use tadb_tests::{Fixture, Run, command, mod_v1, read_tree};

const GUN: &str = "[GUN]{ID=7;ballistic=1;}";

/// The bytes of the pack of `source`, which must draw no warning.
#[track_caller]
fn built(game: &Fixture, source: &str, flags: &[&str]) -> Vec<u8> {
    game.tadb(["build", source, "-o", "out.tadb", "--deny-warnings"].iter().chain(flags)).success();
    game.read("out.tadb")
}

#[test]
fn line_ends_tabs_and_names_change_no_byte() {
    let clean = built(&Fixture::new(), &mod_v1(), &[]);
    type Save = fn(&[u8]) -> Vec<u8>;
    let saves: [Save; 3] = [
        |text| text.split(|&byte| byte == b'\n').collect::<Vec<_>>().join(&b"\r\n"[..]),
        |text| {
            text.iter()
                .flat_map(|&it| if it == b'\n' { vec![it, b'\t'] } else { vec![it] })
                .collect()
        },
        |text| text.trim_ascii_end().to_vec(),
    ];
    for save in saves {
        let (game, folder) = (Fixture::new(), "my mod (größer) мод");
        for (path, text) in read_tree(mod_v1()).into_iter().filter(|(it, _)| it.contains('/')) {
            game.file(&format!("{folder}/{}", path.to_uppercase()), save(&text));
        }
        game.file(&format!("{folder}/WEAPONS/._EMBER.TDF"), b"\0\x05\x16\x07Mac OS X");
        assert!(built(&game, folder, &[]) == clean);
    }
}

#[test]
fn threads_and_packing_change_no_byte() {
    let game = Fixture::copy_of(mod_v1());
    let one = built(&game, ".", &["--jobs", "1"]);
    assert!(built(&game, ".", &["--jobs", "8"]) == one);
    game.tadb(["pack"]).success();
    assert!(built(&game, "embertide.ufo", &[]) == one);
    // The pack and the archive that now lie among the sources are not read.
    game.file("rules.tadb", "damaged");
    assert!(built(&game, ".", &[]) == one);
}

#[test]
fn what_the_game_would_misread_is_named() {
    let utf16: Vec<_> =
        format!("\u{FEFF}{GUN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (text, exit, cause) in [
        (format!("\u{FEFF}{GUN}").into_bytes(), 2, "byte-order-mark"),
        (utf16, 2, "UTF-16"),
        (format!("{GUN}\r\n\x1A").into_bytes(), 0, "Ctrl-Z"),
        (GUN.replace('}', "name=Größe;}").into_bytes(), 0, "utf8-text"),
        (GUN.replace('}', "reloadtime=1,5;}").into_bytes(), 0, "number-prefix"),
    ] {
        Fixture::new().file("weapons/w.tdf", text).tadb(["build"]).exits(exit).stderr_has(cause);
    }
}

#[test]
fn settings_may_come_from_notepad() {
    let game = Fixture::new();
    game.file("weapons/w.tdf", GUN).file("TADB.TOML", b"\xEF\xBB\xBFprofile = 'TA31C'\r\n");
    game.tadb(["build"]).success().stdout_has("profile ta31c");
    game.file("TADB.TOML", b"\xFF\xFEp\0")
        .tadb(["build"])
        .exits(2)
        .stderr_has("save the file as UTF-8");
    game.file("TADB.TOML", "bsae = []").tadb(["build"]).exits(2).stderr_has("bsae");
}

/// Other systems do not let a folder hold such names.
#[cfg(target_os = "linux")]
#[test]
fn names_that_are_not_utf8_or_differ_only_in_case() {
    use std::os::unix::ffi::OsStrExt;

    let game = Fixture::new();
    let clean = built(game.file("m/weapons/w.tdf", GUN), "m", &[]);
    let odd = game.root().join(std::ffi::OsStr::from_bytes(b"m/weapons/\xE9\xFF.tdf"));
    std::fs::rename(game.path("m/weapons/w.tdf"), odd).unwrap();
    game.tadb(["pack", "m", "--target", "m.ufo"]).success();
    assert!(built(&game, "m", &[]) == clean && built(&game, "m.ufo", &[]) == clean);

    game.file("n/weapons/w.tdf", GUN).file("n/weapons/W.tdf", GUN);
    game.tadb(["build", "n"]).success().stderr_has("letter case");
    game.tadb(["pack", "n", "--target", "n.ufo"]).exits(2).stderr_has("rename one");
}

#[test]
fn a_context_gives_its_parents_and_is_never_read_unasked() {
    let game = Fixture::new();
    let contexts = json!({ "current": "top", "contexts": {
        "ta": { "path": game.path("ta"), "game": "totala" },
        "top": { "path": game.path("top"), "game": "custom", "parent": "ta" },
    }});
    game.file("home/.kbot", contexts.to_string().into_bytes())
        .file("ta/weapons/a.tdf", "[A]{ID=1;ballistic=1;}")
        .file("top/weapons/b.tdf", "[B]{ID=2;ballistic=1;}")
        .file("m/weapons/w.tdf", GUN);
    let dump = |flags: &[&str]| {
        let mut command = command();
        command.envs(["HOME", "USERPROFILE"].map(|name| (name, game.path("home"))));
        Run::of(command.env("KBOT_CONTEXT", "top").args(["dump", &game.path("m")]).args(flags))
    };
    let slots = |flags| tadb_tests::select(&dump(flags).success().json(), "weapons.*.id");
    assert_eq!(slots(&["--context", "top"]), Some(json!([1, 2, 7])));
    assert_eq!(slots(&[]), Some(json!([7])));
    dump(&["--context", "other"]).exits(2).stderr_has("it has ta, top");
}

#[test]
fn a_profile_is_recognised_or_chosen() {
    let game = Fixture::new();
    game.archive("TAESC.gp3", [("weaponE/w.tdf", GUN.replace('7', "700"))]);
    game.tadb(["build"]).success().stdout_has("profile escalation").stdout_has("1 weapon");
    game.file("ZWeapon/w.tdf", GUN).tadb(["build"]).exits(2).stderr_has("escalation, tazero");
    game.tadb(["build", "--profile", "tazero"]).success().stdout_has("profile tazero");
}

#[test]
fn oamod_sets_the_layout_in_a_folder_and_its_archive_unless_the_settings_do() {
    let game = Fixture::new();
    game.file(
        "m/oamod.yaml",
        "oamod: 1\nlayout:\n  directories:\n    weapons: guns\nlimits:\n  weapon-types: true\n",
    )
    .file("m/guns/w.tdf", GUN.replace('7', "700"));
    game.tadb(["pack", "m", "--target", "m.ufo"]).success();
    game.tadb(["show", "m.ufo", "weapon", "700"]).success().stdout_has("GUN");
    game.file("m/tadb.toml", "[limits]\nweapons = 256")
        .tadb(["check", "m"])
        .exits(1)
        .stdout_has("weapon-skipped");
}

#[test]
fn an_old_release_in_a_mods_folder_hides_no_deletion_and_no_edit() {
    let game = Fixture::new();
    game.file("m/weapons/a.tdf", "[A]{ID=1;range=940;}").file("m/weapons/b.tdf", "[GONE]{ID=2;}");
    game.tadb(["pack", "m", "--target", "m/m-1.0.ufo"]).success();
    std::fs::remove_file(game.path("m/weapons/b.tdf")).unwrap();
    game.edit("m/weapons/a.tdf", "940", "999");
    for settings in ["", "archive = 'm.ufo'"] {
        let diff = game.file("m/tadb.toml", settings).tadb(["diff", "m/m-1.0.ufo", "m"]);
        diff.exits(1).stdout_has("GONE").stdout_has("999");
    }
    game.tadb(["show", "m", "weapon", "GONE"]).exits(1);
    game.file("m/tadb.toml", "base = ['m-1.0.ufo']")
        .tadb(["show", "m", "weapon", "GONE"])
        .success();
}
