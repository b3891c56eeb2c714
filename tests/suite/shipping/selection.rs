//! Which files `pack` ships, and what it says of the rest.

use tadb_tests::{Fixture, read_tree};

use super::{BOT, GUN, members, paths};

#[test]
fn litter_outputs_and_what_git_ignores_are_left_out_and_named() {
    let game = Fixture::new();
    game.file("m/weapons/w.tdf", GUN).file("m/.gitignore", "token.txt\n*.cob\nwork/\ntadb.toml\n");
    game.file("m/tadb.toml", "").archive("m/old.ORG", [("weapons/w.tdf", GUN)]);
    let kept = ["docs/guide.html", "docs/x.json", "features/a.old/f.txt", "scripts/a.cob"];
    let litter = [
        "weapons/w.tdf~",
        "weapons/w.tdf.BAK",
        "unitpics/Thumbs.db",
        "m-1.0.zip",
        "maps/other.ufo",
        "token.txt",
        "docs/token.txt",
        "docs/tadb.toml",
        ".env",
    ];
    for path in kept.iter().chain(&litter).chain(&["work/notes.txt"]) {
        game.file(&format!("m/{path}"), "x");
    }
    let printed = ["hash m --manifest", "dump m", "check m --format sarif", "dump m --format csv"];
    for (number, line) in printed.iter().enumerate() {
        game.file(&format!("m/out{number}.json"), game.tadb(line.split(' ')).stdout);
    }
    for line in [
        "build m -o m/packs/ --zstd",
        "report m -o m/page.html",
        "check m --baseline m/known --update-baseline",
    ] {
        game.tadb(line.split(' ')).success();
    }

    let before = read_tree(game.root());
    let listing = game.tadb(["pack", "m", "--dry-run"]).success().stdout;
    assert!(read_tree(game.root()) == before);
    let said = game.tadb(["pack", "m", "--target", "m.ufo"]).success().stdout;
    let [a, b, c, d] = kept;
    let shipped = [a, b, c, "rules.tadb", d, "tadb.toml", "weapons/w.tdf"];
    assert_eq!(paths(&game.read("m.ufo")), shipped);
    assert!(
        shipped.iter().all(|path| listing.contains(&format!("ships     {path}\n"))),
        "{listing}"
    );
    for path in
        litter.iter().chain(&["work/", "old.ORG", "page.html", "known", "out3.json", "packs/"])
    {
        assert!(
            said.contains(path) && listing.contains(&format!("left out  {path}")),
            "{path}: {said}"
        );
    }
}

#[test]
fn patterns_adjust_what_ships_and_the_pack_follows_them() {
    let game = Fixture::new();
    game.file("weapons/w.tdf", GUN).file("units/WIP_bot.fbi", BOT).file(".gitignore", "docs");
    for path in
        ["art/a.png", "art/logo.png", "anims/x.PSD", "docs/a.pdf", "docs/a.tex", "src.zip", ".env"]
    {
        game.file(path, "x");
    }
    let exclude = r"exclude = ['Art/**', '*.psd', 'units\wip*']";
    let include = "include = ['art/logo.png', 'docs/*.pdf', '*.zip', 'anims/*', '.env']";
    game.file("tadb.toml", format!("archive = 'm.ufo'\n{exclude}\n{include}"));
    game.tadb(["pack"]).success().stdout_has("0 units");
    let want =
        ["art/logo.png", "docs/a.pdf", "rules.tadb", "src.zip", "tadb.toml", "weapons/w.tdf"];
    assert_eq!(paths(&game.read("m.ufo")), want);
    game.tadb(["verify", "m.ufo"]).success();
    game.file("tadb.toml", "exclude = ['a[']")
        .tadb(["pack", "--dry-run"])
        .exits(2)
        .stderr_has("`exclude`");
}

#[test]
fn the_settings_inside_are_those_in_force_without_the_authors_paths() {
    let game = Fixture::new();
    game.file("private/ta/weapons/w.tdf", GUN).file("m/units/bot.fbi", BOT).file("m/out/.keep", "");
    let settings =
        "# In private\nbase = ['../private/ta']\narchive = 'out/m.ufo'\nlimits.sides = 6";
    game.file("m/tadb.toml", "limits.sides = 9").file("m/release.toml", settings);
    game.tadb("pack m --config m/release.toml --profile ta31c".split(' ')).success();
    let files = members(&game.read("m/out/m.ufo"));
    assert_eq!(files.len(), 3);
    let inside = str::from_utf8(&files[1].1).unwrap();
    assert_eq!(inside, "archive = \"m.ufo\"\nprofile = \"ta31c\"\n\n[limits]\nsides = 6\n");
}

#[cfg(unix)]
#[test]
fn a_link_to_what_is_no_part_of_the_mod_ships_only_when_asked() {
    for (target, is_refused) in [
        ("../private/key", true),
        ("../private", true),
        (".env", true),
        ("ignored", true),
        ("weapons/w.tdf", false),
    ] {
        let game = Fixture::new();
        game.file("m/weapons/w.tdf", GUN).file("private/key", "SECRET").file("m/.env", "SECRET");
        game.file("m/ignored", "SECRET")
            .file("m/.gitignore", "ignored")
            .file("m/tadb.toml", "archive = 'm.ufo'");
        std::os::unix::fs::symlink(target, game.path("m/readme")).unwrap();
        let has_secret =
            || members(&game.read("m/m.ufo")).iter().any(|(_, bytes)| bytes == b"SECRET");
        if is_refused {
            game.tadb(["pack", "m"]).exits(2).stderr_has("m/readme").stderr_has("--follow-links");
            game.tadb(["pack", "m", "--follow-links"]).success();
            assert!(has_secret());
            game.file("m/tadb.toml", "archive = 'm.ufo'\nexclude = ['readme']");
        }
        game.tadb(["pack", "m"]).success();
        assert!(!has_secret());
    }
}

#[test]
fn a_file_saved_during_pack_never_makes_the_archive_stale() {
    let game = Fixture::new();
    game.file("m/weapons/w.tdf", GUN).file("1..600:m/anims/#.gaf", "#");
    let mut command = tadb_tests::command();
    command.current_dir(game.root()).args(["pack", "m", "--target", "m.ufo"]);
    let mut child = command.stdout(std::process::Stdio::null()).spawn().unwrap();
    for range in (101..).take_while(|_| child.try_wait().unwrap().is_none()) {
        game.file("saved", GUN.replace("100", &range.to_string()));
        // Windows refuses while the file is being read.
        let _ = std::fs::rename(game.path("saved"), game.path("m/weapons/w.tdf"));
    }
    assert!(child.wait().unwrap().success());
    game.tadb(["verify", "m.ufo"]).success();
}

#[test]
fn the_settings_say_how_a_mod_mounts_and_the_target_only_names_the_file() {
    let game = Fixture::new();
    game.archive("ta/s.ccx", [("weapons/w.tdf", GUN)])
        .file("m/weapons/w.tdf", GUN.replace("100", "200"));
    game.file("m/tadb.toml", "base = ['../ta']\narchive = 'rev31.gp3'");
    game.tadb(["pack", "m", "--target", "mod.ORG"]).success().stdout_has("installed as rev31.gp3");
    game.file("rev31.gp3", game.read("mod.ORG"))
        .tadb(["verify", "rev31.gp3", "--base", "ta"])
        .success();
    game.tadb(["show", "mod.ORG", "weapon", "GUN", "--base", "ta"]).success().stdout_has("200");
}

#[test]
fn rules_are_left_out_on_request_and_where_there_are_none() {
    let game = Fixture::new();
    game.file("m/weapons/w.tdf", GUN).file("art/maps/a.tnt", "x").file("notes/a.txt", "x");
    // The second run finds an archive that holds no pack, and must know it for its own.
    for _ in 0..2 {
        game.tadb("pack m --no-rules --target m.ufo".split(' '))
            .success()
            .stdout_has("no rules.tadb");
        game.tadb("pack art --target art.ufo".split(' ')).success().stdout_has("no rules.tadb");
    }
    assert_eq!(paths(&game.read("m.ufo")), ["weapons/w.tdf"]);
    assert_eq!(paths(&game.read("art.ufo")), ["maps/a.tnt"]);
    game.tadb("pack notes --target n.ufo".split(' ')).exits(2);
    game.file("art/unitsZ/bot.fbi", BOT).tadb("pack art --target art.ufo".split(' ')).exits(2);
}

#[test]
fn what_would_end_the_game_is_refused_unless_it_is_allowed() {
    let game = Fixture::new();
    game.file("ta/anims/fx.gaf", "x")
        .file("m/weapons/w.tdf", "[GUN]{ID=7;ballistic=1;model=shel;}");
    game.file("m/objects3d/shell.3do", "x");
    let pack = |flags: &str| {
        game.tadb("pack m --base ta --target m.ufo".split(' ').chain(flags.split_whitespace()))
    };
    pack("").exits(1).stderr_has("missing-model");
    assert!(!game.exists("m.ufo"));
    pack("--warn missing-model").success();
    game.file("m/tadb.toml", "lints.missing-model = 'allow'");
    pack("").success();
    game.edit("m/weapons/w.tdf", "shel", "shell").file("m/tadb.toml", "");
    pack("").success();
    game.file("m/tadb.toml", "exclude = ['*.3do']");
    pack("--dry-run").exits(1).stderr_has("missing-model");
}
