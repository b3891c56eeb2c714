//! What commands write: whole or not at all, never over an input, and never a mod's text as code.

mod replacing;

use std::process::Stdio;
use std::{fs, io, thread};

use tadb_tests::{Fixture, Run, command, mod_v1, mod_v2, read_tree};

const GUN: &str = "[GUN]{ID=7;ballistic=1;}";

/// The example mod with a pack and an archive of it, and then an edit that makes both stale.
#[cfg(unix)]
fn built_and_edited() -> Fixture {
    let game = Fixture::copy_of(mod_v1());
    game.tadb(["build"]).success();
    game.tadb(["pack"]).success();
    game.edit("units/embcinder.fbi", "Metal=150", "Metal=151");
    game
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_old_output_and_nothing_else() {
    let game = built_and_edited();
    let before = read_tree(game.root());
    for args in [&["build"][..], &["pack"], &["init", "new"]] {
        let mut command = crate::limits::limited(&game, "trap '' XFSZ; ulimit -f 1", args);
        Run::of(&mut command).exits(2).stderr_has("cannot write");
        assert!(read_tree(game.root()) == before, "{args:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_kill_in_mid_write_leaves_the_old_output() {
    let game = built_and_edited();
    for (command, output) in [("build", "rules.tadb"), ("pack", "embertide.ufo")] {
        let before = game.read(output);
        // The system kills a process as it writes past this limit.
        let end = crate::limits::limited(&game, "ulimit -c 0; ulimit -f 4", &[command]).output();
        assert_eq!(end.unwrap().status.code(), None);
        assert!(game.read(output) == before);
        game.tadb([command]).success();
        game.tadb(["verify", output, "--against", "."]).success();
    }
}

#[cfg(unix)]
#[test]
fn a_read_only_folder_is_named_and_left_as_it_is() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;

    let game = built_and_edited();
    let (before, tools) = (read_tree(game.root()), Fixture::new());
    let set_mode = |folder: &Fixture, mode| {
        fs::set_permissions(folder.root(), fs::Permissions::from_mode(mode)).unwrap();
    };
    // Root may write anywhere, so it runs the program as nobody, from where nobody can reach it.
    // Another process makes the copy: one that this had open for writing could not be run.
    let is_root = game.root().metadata().unwrap().uid() == 0;
    Run::of(std::process::Command::new("cp").arg(tadb_tests::tadb_path()).arg(tools.path("tadb")))
        .success();
    set_mode(&tools, 0o755);
    set_mode(&game, 0o555);
    let runs = ["build", "pack"].map(|name| {
        let mut command = std::process::Command::new(tools.path("tadb"));
        if is_root {
            command.uid(65_534).gid(65_534);
        }
        Run::of(command.arg(name).current_dir(game.root()))
    });
    set_mode(&game, 0o755);
    for run in runs {
        run.exits(2).stderr_has("cannot write").stderr_has("Permission denied");
    }
    assert!(read_tree(game.root()) == before);
}

#[test]
fn builds_at_once_leave_one_of_their_packs() {
    let game = Fixture::new();
    let build = |source: &str| game.tadb(["build", source, "-o", "p.tadb"]);
    let sources = [mod_v1(), mod_v2()];
    let whole = sources.each_ref().map(|it| (build(it).success(), game.read("p.tadb")).1);
    thread::scope(|scope| {
        for source in sources.iter().cycle().take(8) {
            scope.spawn(|| {
                // Windows may refuse to replace a file that another program is replacing.
                let run = build(source);
                assert!(run.code == 0 || cfg!(windows) && run.code == 2, "{run}");
                assert!(
                    fs::read(game.path("p.tadb")).map_or(cfg!(windows), |it| whole.contains(&it))
                );
            });
        }
    });
    assert_eq!(Vec::from_iter(read_tree(game.root()).into_keys()), ["p.tadb"]);
}

#[test]
fn no_input_is_overwritten() {
    let game = Fixture::new();
    game.file("m/weapons/w.tdf", GUN)
        .file("m/tadb.toml", "archive = 'notes.txt'")
        .file("m/notes.txt", "Mine.")
        .file("loose/weapons/w.tdf", GUN)
        .archive("b.ufo", [("weapons/w.tdf", GUN)])
        .archive("ta/rev31.gp3", [("weapons/x.tdf", "")]);
    let mut lines = vec![
        "build m -o m/weapons/w.tdf",
        "build m -o m/weapons/../tadb.toml",
        "build m --base loose -o loose/weapons/w.tdf",
        "build b.ufo -o b.ufo",
        "build m --base ta -o ta/rev31.gp3",
        "report m -o m/weapons/w.tdf",
        "pack m",
        "pack m --target m/weapons/w.tdf",
        "pack m --base b.ufo --target b.ufo",
        "pack m --base ta --target ta/rev31.gp3",
        "init m",
    ];
    #[cfg(unix)]
    for (target, link) in [("m/weapons/w.tdf", "link.tadb"), ("b.ufo", "link.ufo")] {
        std::os::unix::fs::symlink(target, game.path(link)).unwrap();
    }
    let through_links = [
        "build m -o link.tadb",
        "build b.ufo -o link.ufo",
        "pack m --base b.ufo --target link.ufo",
    ];
    lines.extend(through_links.into_iter().filter(|_| cfg!(unix)));

    let before = read_tree(game.root());
    for line in lines {
        game.tadb(line.split(' ')).exits(2).stderr_has("overwrit");
        assert!(read_tree(game.root()) == before, "{line}");
    }
}

/// Command lines that print, for a mod in `m` with a weapon in slot 7 and a unit.
const PRINTING: &[&str] = &[
    "build m",
    "check m --all",
    "check m --all --format json",
    "diff old m",
    "diff old m --format json",
    "diff old m --format md",
    "hash m --manifest",
    "why m weapon 7",
    "why m unit 1",
    "slots m",
    "explain stray-text",
    "check m --format sarif",
    "dump m",
    "dump m --format csv",
    "dump m --format csv --table weapons",
    "hash m",
    "pack m --target m.ufo",
    "report m -o m.html",
    "show m",
    "show m units",
    "show m unit 1",
    "show m weapons",
    "show m weapon 7",
    "verify m.ufo",
    "verify m.ufo --against old",
    "which m weapons/w.tdf",
    "completions bash",
    "init new",
    "man",
    "--help",
    "--version",
    "build --help",
];

#[test]
fn a_closed_pipe_ends_every_command_quietly() {
    let game = Fixture::new();
    game.file("m/weapons/w.tdf", GUN).file("old/weapons/w.tdf", "[OLD]{ID=1;ballistic=1;}");
    game.file("m/units/bot.fbi", "[UNITINFO]{<C>UnitName=BOT;}");
    for line in PRINTING.iter().chain(&["build m --watch"]) {
        let (_, closed) = io::pipe().unwrap();
        let mut command = command();
        command.current_dir(game.root()).args(line.split(' ')).stdout(Stdio::from(closed));
        let run = Run::of(&mut command);
        // `hash` has a remark for people there, whether or not its result is read.
        let is_quiet = run.stderr.is_empty() || *line == "hash m" && !run.stderr.contains("error");
        assert!(run.code < 2 && is_quiet, "{run}");
    }
}

#[test]
fn a_mods_text_is_no_terminal_escape_and_no_formula() {
    let (game, evil) = (Fixture::new(), "\x1B[2J\x07\u{9D}0");
    game.file("old/weapons/w.tdf", GUN)
        .file(
            "m/weapons/w.tdf",
            format!("[G{evil}]{{ID=7;name=@SUM(A1);{evil}=1;range={evil};[DAMAGE]{{{evil}=1;}}}}"),
        )
        .file(
            "m/units/bot.fbi",
            format!(
                "[UNITINFO]{{UnitName=B{evil};Name==1+1;Description=-{evil};Weapon1=+{evil};}}"
            ),
        )
        .archive("m/x.ufo", [(format!("features/{evil}.tdf"), "[")]);
    for line in PRINTING {
        let run = game.tadb(line.split(' '));
        let acts = |c: char| c.is_control() && c != '\n';
        assert!(run.code < 2 && !(run.stdout.contains(acts) || run.stderr.contains(acts)), "{run}");
    }
    game.tadb(["dump", "m", "--format", "csv"]).stdout_has(",'=1+1,'-");
    game.tadb(["dump", "m", "--format", "csv", "--table", "weapons"]).stdout_has(",'@SUM(A1),");
}

#[test]
fn a_folder_as_output_names_the_pack_by_its_hash() {
    let game = Fixture::copy_of(mod_v1());
    let hash = game.tadb(["hash", "--format", "json"]).success().json();
    let plain = format!("packs/{}.tadb", hash["content"].as_str().unwrap());
    game.tadb(["build", "-o", "packs/"]).success().stdout_has("Wrote");
    game.tadb(["build", "-o", "packs"]).success().stdout_has("Kept");
    game.tadb(["build", "-o", "packs", "--zstd"]).success();

    let small = format!("{plain}.zst");
    assert!(zstd::decode_all(&game.read(&small)[..]).unwrap() == game.read(&plain));
    for command in ["dump", "hash", "show"] {
        let read = |pack: &str| game.tadb([command, pack]).success().stdout;
        assert_eq!(read(&small), read(&plain));
    }
    game.tadb(["verify", &small, "--against", "."]).success();
    game.tadb(["diff", &small, &plain]).success();
    game.tadb(["report", &small, "-o", "r.html"]).success();
    game.tadb(["check", &small]).exits(2).stderr_has("needs sources");
    let built =
        game.tadb(["build", &small, "-o", "again.tadb", "--format", "json"]).success().json();
    assert_eq!((&built["path"], &built["content"]), (&"again.tadb".into(), &hash["content"]));
    assert!(game.read("again.tadb") == game.read(&plain));
}

#[test]
fn the_current_pack_is_the_newest_in_its_folder() {
    let game = Fixture::new();
    for weapon in [GUN, "[RAY]{ID=8;ballistic=1;}", GUN] {
        game.file("m/weapons/w.tdf", weapon);
        let built = game.tadb(["build", "m", "-o", "packs/", "--format", "json"]).success().json();
        let modified = |path| fs::metadata(path).unwrap().modified().unwrap();
        let current = modified(game.root().join(built["path"].as_str().unwrap()));
        let packs = fs::read_dir(game.path("packs")).unwrap();
        assert_eq!(packs.filter(|it| modified(it.as_ref().unwrap().path()) >= current).count(), 1);
    }
}
