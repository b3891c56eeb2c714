//! `show`, and the pages that describe the commands.

use tadb_runtime::Table;
use tadb_tests::{Fixture, mod_v1, tadb};

/// What `show` prints for the example mod, with each run of spaces as one.
fn show(words: &[&str]) -> String {
    let text = tadb(["show", &mod_v1()].iter().chain(words)).success().stdout;
    let squeezed = text.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" "));
    Vec::from_iter(squeezed).join("\n")
}

#[track_caller]
fn assert_shows(words: &[&str], lines: &[&str]) {
    let text = show(words);
    for line in lines {
        assert!(text.contains(line), "expected {line:?} in\n{text}");
    }
}

#[test]
fn summary_counts_tables_and_sides() {
    assert_shows(&[], &["profile ta31c", "units 15 EMBCHIEF", "EMBER 10 units, led by EMBCHIEF"]);
}

#[test]
fn a_table_has_a_line_to_each_record() {
    assert_shows(
        &["weapons"],
        &["8 weapons", "reload (s)", "11 SLAG_CANNON 90 1.6 340 44 270 Slag Cannon"],
    );
}

#[test]
fn a_record_has_seconds_flags_menus_and_users() {
    let ray = [
        "reloadtime 0.5 s (15 ticks)",
        "set lineofsight, beamweapon, turret",
        "weapon1 of EMBCHIEF",
    ];
    assert_shows(&["weapon", "heat_ray"], &ray);
    assert_shows(&["unit", "embchief"], &["page 2 [0] EMBWATCH", "commander of EMBER"]);
    assert_shows(
        &["unit", "tidcrab"],
        &["in the menu of TIDDOCK", "own damage from SLAG_CANNON (60)"],
    );
    assert_eq!(show(&["weapon", "10"]), show(&["weapon", "HEAT_RAY"]));
}

#[test]
fn a_time_is_shown_as_it_plays() {
    let game = Fixture::new();
    game.file("a/weapons/w.tdf", "[L]{ID=1;lineofsight=1;reloadtime=0.5;}")
        .file("b/weapons/w.tdf", "[L]{ID=1;lineofsight=1;reloadtime=0.25;}");
    game.tadb(["show", "b", "weapon", "L"]).success().stdout_has("0.233 s (7 ticks)");
    game.tadb(["show", "b", "weapons"]).success().stdout_has(" 0.233 ");
    for format in ["text", "md", "html"] {
        game.tadb(["diff", "a", "b", "--format", format]).exits(1).stdout_has("0.233 s");
    }
}

#[test]
fn every_table_shows_from_a_pack_as_from_its_sources() {
    let game = Fixture::copy_of(mod_v1());
    game.tadb(["build"]).success();
    let pack = tadb_runtime::Pack::from_bytes(game.read("rules.tadb")).unwrap();
    for &table in Table::ALL {
        let first = pack.rows(table).next().map(|row| table.name_of(row));
        let show = |source, name: Option<&str>| {
            game.tadb(["show", source, table.name()].into_iter().chain(name)).success().stdout
        };
        assert_eq!(show(".", first), show("rules.tadb", first));
        assert!(show("rules.tadb", None).contains(first.unwrap_or("0 ")));
    }
}

#[test]
fn no_such_record_is_a_finding_and_no_such_table_an_error() {
    let run = tadb(["show", &mod_v1(), "unit", "EMBCHEIF"])
        .exits(1)
        .stderr_has("did you mean `EMBCHIEF`");
    assert_eq!(run.stdout, "");
    tadb(["show", &mod_v1(), "tanks"]).exits(2).stderr_has("the tables are weapons");
}

#[test]
fn every_command_has_help_and_a_man_page() {
    let folder = Fixture::new();
    folder.tadb(["man"]).success().stdout_has(".TH tadb 1");
    folder.tadb(["man", "-o", "man1"]).success();
    let help = tadb(["--help"]).success().stdout;
    let listed =
        help.lines().skip_while(|&it| it != "Commands:").skip(1).take_while(|it| !it.is_empty());
    let commands = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let commands: Vec<_> = commands.filter(|name| !matches!(*name, "" | "help")).collect();
    assert!(commands.contains(&"build"));
    for command in commands {
        tadb([command, "--help"]).success().stdout_has(&format!("Usage: tadb {command}"));
        assert!(folder.exists(&format!("man1/tadb-{command}.1")), "{command}");
    }
}
