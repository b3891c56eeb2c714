//! A baseline excuses the faults that it lists, and no others.

use tadb_tests::{Fixture, read_tree, repository};

use super::{found, game};

const FILE: &str = "mod/weapons/w.tdf";
const CHECK: [&str; 4] = ["check", "mod", "--baseline", "known.json"];
const UPDATE: [&str; 5] = ["check", "mod", "--baseline", "known.json", "--update-baseline"];

/// Faults at a field, at a header, in a file that is not read, and twice alike.
fn old_mod() -> Fixture {
    game(&[
        (FILE, "[A]\n{\nID=1;\nturret=2;\n=1;\n=1;\n}\n[B]\n{\n}\n"),
        ("mod/weapons/more/x.tdf", "[X]{ID=9;}"),
        ("mod/features/f.tdf", "[rock]{metal=1O;}"),
        ("mod/m.ufo:readme.txt", ""),
    ])
}

fn accepted() -> Fixture {
    let game = old_mod();
    game.tadb(UPDATE).success();
    game
}

#[test]
fn format_1_is_still_read_and_written() {
    let golden = std::fs::read(repository().join("tests/data/baseline-1.json")).unwrap();
    assert_eq!(String::from_utf8(accepted().read("known.json")), String::from_utf8(golden.clone()));
    old_mod().file("known.json", golden).tadb(CHECK).success().stdout_has("6 in the baseline");
}

#[test]
fn it_survives_lines_and_folders_moving() {
    let game = accepted();
    game.edit(
        FILE,
        "[A]\n{\nID=1;\nturret=2;",
        "[NEW]{ID=2;}\r\n[a] {\r\n\tTurret = 2; // old\r\nID=1;",
    );
    std::fs::rename(game.path("mod"), game.path("elsewhere")).unwrap();
    game.tadb(["check", &game.path("elsewhere"), "--baseline", "known.json", "--deny-warnings"])
        .success();
}

#[test]
fn a_new_fault_fails_even_if_it_looks_like_an_old_one() {
    for (old, new, code) in
        [("=1;\n}", "=1;\n=1;\n}", "stray-text"), ("[B]", "[C]{ID=3;turret=2;}[B]", "value-wraps")]
    {
        let game = accepted();
        game.edit(FILE, old, new).tadb(CHECK).exits(1);
        assert_eq!(found(&game, &CHECK[1..]), [format!("warning {code}")]);
    }
}

#[test]
fn a_mended_fault_is_mentioned() {
    accepted()
        .edit(FILE, "turret=2", "turret=1")
        .tadb(CHECK)
        .success()
        .stdout_has("1 fault no longer found");
}

#[test]
fn a_baseline_that_cannot_be_read_stops_the_check() {
    let game = old_mod();
    game.tadb(CHECK).exits(2).stderr_has("--update-baseline");
    game.file("known.json", "{}").tadb(CHECK).exits(2).stderr_has("not a tadb baseline");
    game.file("known.json", r#"{"tadb_baseline":2,"known":{}}"#)
        .tadb(CHECK)
        .exits(2)
        .stderr_has("format 2");
}

#[test]
fn an_update_replaces_only_a_baseline() {
    let game = accepted();
    game.file("notes.txt", "mine").file("mod/tadb.toml", "");
    let before = read_tree(game.root());
    for path in [FILE, "mod/m.ufo", "mod/tadb.toml", "notes.txt"] {
        game.tadb(["check", "mod", "--baseline", path, "--update-baseline"]).exits(2);
    }
    game.tadb(UPDATE).success();
    assert_eq!(read_tree(game.root()), before);
    game.file(FILE, "\u{ef}\u{bb}\u{bf}").tadb(UPDATE).exits(2).stderr_has("cannot be excused");
}

#[test]
fn force_replaces_another_file_but_no_input() {
    let game = old_mod();
    game.file("known.json", "mine").tadb(UPDATE).exits(2).stderr_has("--force");
    game.tadb(UPDATE.iter().chain(&["--force"])).success();
    game.tadb(CHECK).success();
    game.tadb(["check", "mod", "--baseline", FILE, "--update-baseline", "--force"]).exits(2);
}

#[test]
fn a_huge_baseline_is_refused_unread() {
    let game = old_mod();
    std::fs::File::create(game.path("known.json")).unwrap().set_len(257 << 20).unwrap();
    game.tadb(CHECK).exits(2).stderr_has("limit of 256 MiB");
}

#[cfg(unix)]
#[test]
fn a_fifo_or_a_device_is_no_baseline() {
    let game = old_mod();
    assert!(
        std::process::Command::new("mkfifo")
            .arg(game.path("known.json"))
            .status()
            .unwrap()
            .success()
    );
    game.tadb(CHECK).exits(2).stderr_has("not a regular file");
    game.tadb(UPDATE).exits(2).stderr_has("not a regular file");
    game.tadb(["check", "mod", "--baseline", "/dev/zero"])
        .exits(2)
        .stderr_has("not a regular file");
}
