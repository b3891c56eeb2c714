//! The rule for what an output may replace, and what an interrupt leaves.

use tadb_tests::{Fixture, read_tree};

use super::GUN;

/// Runs each command line, which must be refused with its message and change no file.
#[track_caller]
fn assert_refused(game: &Fixture, lines: &[(&str, &str)]) {
    let before = read_tree(game.root());
    for (line, message) in lines {
        game.tadb(line.split(' ')).exits(2).stderr_has(message);
        assert!(read_tree(game.root()) == before, "{line}");
    }
}

#[test]
fn an_output_replaces_only_its_own_kind_unless_forced() {
    let game = Fixture::new();
    game.file("m/weapons/w.tdf", GUN).file("m/scripts/a.bos", "TADB is no pack.").file("empty", "");
    game.file("notes.zst", zstd::encode_all(&b"Mine."[..], 0).unwrap()).file("man/tadb.1", "Mine.");
    game.archive("theirs.ufo", [("weapons/w.tdf", GUN)]).file("new/tadb.toml", "# Mine.");
    let own = ["build m -o p.tadb", "build m -o p.zst", "pack m --target m.ufo", "man -o pages"];
    for line in own.iter().chain(&own).chain(&["build m -o empty"]) {
        game.tadb(line.split(' ')).success();
    }
    let others = [
        "build m -o m.ufo",
        "build m -o m/scripts/a.bos",
        "build m -o notes.zst",
        "pack m --target p.tadb",
        "pack m --target theirs.ufo",
        "man -o man",
        "init new",
    ];
    assert_refused(&game, &others.map(|line| (line, "add `--force`")));
    for line in others {
        game.tadb(line.split(' ').chain(["--force"])).success();
    }
    assert_refused(&game, &[("build m -o m/weapons/w.tdf --force", "one of the inputs")]);
}

#[test]
fn the_games_own_archive_is_replaced_only_inside_the_mod() {
    let game = Fixture::new();
    game.file("m/weapons/w.tdf", GUN).file("m/tadb.toml", "archive = 'rev31.gp3'").file("ta/x", "");
    for line in ["pack m", "pack m", "pack m --target ta/rev31.gp3"] {
        game.tadb(line.split(' ')).success();
    }
    assert_refused(&game, &[("pack m --target ta/rev31.gp3", "the game's own archives")]);
    game.tadb("pack m --target ta/rev31.gp3 --base ta --force".split(' ')).success();
}

#[test]
fn settings_alone_never_lead_out_of_the_mod() {
    let game = Fixture::new();
    game.file("m/weapons/w.tdf", GUN);
    for archive in ["../out.ufo", "none/../../out.ufo", &game.path("out.ufo")] {
        game.file("m/tadb.toml", format!("archive = '{archive}'"));
        assert_refused(
            &game,
            &[("pack m", "outside the mod"), ("pack m --force", "outside the mod")],
        );
    }
}

#[cfg(unix)]
#[test]
fn a_link_in_the_mod_never_leads_an_output_out_of_it() {
    let game = Fixture::new();
    game.file("m/weapons/w.tdf", GUN)
        .file("m/tadb.toml", "archive = 'out/m.ufo'\nexclude = ['out']");
    game.tadb(["build", "m", "-o", "theirs.tadb"]).success();
    for (target, link) in [("../theirs.tadb", "m/rules.tadb"), ("..", "m/out"), ("m", "alias")] {
        std::os::unix::fs::symlink(target, game.path(link)).unwrap();
    }
    game.edit("m/weapons/w.tdf", "7", "8");
    let lines = ["build m", "build alias --force", "build m -o m/out/new/", "pack m"];
    assert_refused(&game, &lines.map(|line| (line, "leads out of the mod")));
    assert!(!game.exists("new"));
    game.tadb(["build", "alias", "-o", "alias/in.tadb"]).success();
}

#[cfg(unix)]
#[test]
fn an_interrupt_leaves_no_temporary_file() {
    use std::os::unix::process::ExitStatusExt;

    let game = Fixture::new();
    game.file("m/weapons/w.tdf", GUN).file("m/maps/big.tnt", "");
    let big = std::fs::File::options().write(true).open(game.path("m/maps/big.tnt")).unwrap();
    big.set_len(3 << 30).unwrap();
    let mut command = tadb_tests::command();
    command.current_dir(game.root()).args(["pack", "m", "--target", "m.ufo", "--method", "none"]);
    let mut child = command.spawn().unwrap();
    let entries = || game.root().read_dir().unwrap().count();
    while entries() == 1 {
        assert!(child.try_wait().unwrap().is_none());
    }
    let kill = format!("kill -TERM {}", child.id());
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    assert_eq!((child.wait().unwrap().signal(), entries()), (Some(15), 1));
}
