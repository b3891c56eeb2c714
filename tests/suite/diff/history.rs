//! `diff --git`, `log`, and tadb as git's diff driver.

use std::process::Command;

use serde_json::{Value, json};
use tadb_tests::{Fixture, Run, read_tree, select};

use super::changes;

/// A repository with a mod in its folder `m`.
struct Repository(Fixture);

impl Repository {
    fn new() -> Self {
        let repository = Self(Fixture::new());
        repository.git(&["init", "-q", "-b", "main"]);
        for setting in
            [["user.name", "Ann"], ["user.email", "ann@example.com"], ["core.autocrlf", "false"]]
        {
            repository.git(&[&["config"], &setting[..]].concat());
        }
        repository
    }

    fn git(&self, arguments: &[&str]) -> Run {
        let mut git = Command::new("git");
        git.env("GIT_CONFIG_GLOBAL", self.0.path("none")).env("GIT_CONFIG_NOSYSTEM", "1");
        Run::of(git.current_dir(self.0.root()).args(arguments)).success()
    }

    /// Writes `files` into the mod, commits everything, and tags the commit with its subject.
    fn commit(&self, subject: &str, files: &[(&str, &str)]) -> &Self {
        for (path, text) in files {
            self.0.file(&format!("m/{path}"), *text);
        }
        self.git(&["add", "-A"]);
        self.git(&["commit", "-q", "-m", subject]);
        self.git(&["tag", subject]);
        self
    }

    fn diff(&self, range: &str) -> Value {
        self.0.tadb(["diff", "--git", range, "m", "--format", "json"]).json()
    }

    fn log(&self, table: &str, name: &str) -> Value {
        self.0.tadb(["log", "m", table, name, "--format", "json"]).success().json()
    }
}

fn tank(keys: &str) -> String {
    format!("[UNITINFO]{{<C>UnitName=TANK;Weapon1=GUN;{keys}}}")
}

fn two_releases() -> Repository {
    let repository = Repository::new();
    let first = [
        ("units/tank.fbi", &*tank("MaxDamage=1;")),
        ("weapons/w.tdf", "[GUN]{ID=1;\nrange=1;}\n[RAY]{ID=2;}\n"),
        ("weapons/old.tdf", "[OLD]{ID=3;}"),
        ("scripts/tank.cob", "one"),
        ("sounds/a.wav", "same"),
        ("maps/a.tnt", "one"),
    ];
    repository.commit("v1", &first);
    std::fs::remove_file(repository.0.path("m/weapons/old.tdf")).unwrap();
    let second = [
        ("units/tank.fbi", &*tank("MaxDamage=2;")),
        ("scripts/tank.cob", "two"),
        ("maps/a.tnt", "two"),
    ];
    repository.commit("v2", &second);
    repository
}

#[test]
fn two_commits_compare_as_their_checkouts_do_whatever_the_work_tree_holds() {
    let repository = two_releases();
    for tag in ["v1", "v2"] {
        repository.git(&["clone", "-q", "-b", tag, ".", &format!(".git/{tag}")]);
    }
    let checkouts =
        repository.0.tadb(["diff", ".git/v1/m", ".git/v2/m", "--format", "json"]).json();
    assert_eq!(changes(&checkouts), ["OLD removed -", "TANK changed maxdamage"]);
    assert_eq!(select(&checkouts, "files.*.path"), Some(json!(["scripts/tank.cob"])));
    assert_eq!(repository.diff("v1..v2"), checkouts);
    assert_eq!(repository.diff("v1"), checkouts);

    repository.git(&["update-index", "--assume-unchanged", "m/weapons/w.tdf"]);
    repository
        .0
        .file("m/weapons/w.tdf", "[GUN]{")
        .file("m/units/new.fbi", "[UNITINFO]{UnitName=N;}");
    std::fs::remove_file(repository.0.path("m/sounds/a.wav")).unwrap();
    let before = read_tree(repository.0.root());
    assert_eq!(
        [repository.diff("v1..v2"), repository.diff("v1..")],
        [checkouts.clone(), checkouts]
    );
    assert!(
        read_tree(repository.0.root()) == before,
        "neither the work tree nor the index is written"
    );
}

#[test]
fn a_commit_compares_with_the_folder_but_for_what_git_ignores() {
    let repository = two_releases();
    let Repository(folder) = &repository;
    folder.file(".gitignore", "*.3do").file("m/objects3d/tank.3do", "built");
    folder.tadb(["diff", "--git", "HEAD", "m"]).success().stdout_has("git ignores");

    folder.file("m/sounds/a.wav", "edit").file("m/sounds/b.wav", "new");
    folder.edit("m/weapons/w.tdf", "range=1", "range=5");
    let diff = repository.diff("HEAD");
    assert_eq!(changes(&diff), ["GUN changed range"]);
    assert_eq!(select(&diff, "files.*.kind"), Some(json!(["changed", "added"])));
    let inside = Run::of(
        tadb_tests::command().current_dir(folder.path("m")).args(["diff", "--git", "HEAD"]),
    );
    inside.exits(1).stdout_has("range 1 px -> 5 px");
}

#[test]
fn line_ends_that_git_converts_switch_off_no_unit() {
    let repository = two_releases();
    repository.git(&["config", "core.autocrlf", "true"]);
    std::fs::remove_dir_all(repository.0.path("m")).unwrap();
    repository.git(&["checkout", "-q", "."]);
    repository.0.edit("m/weapons/w.tdf", "[RAY]{ID=2;}\r\n", "[RAY]{ID=9;}\r\n");
    let diff = repository.diff("HEAD");
    assert_eq!(
        (changes(&diff), &diff["switched_off"]),
        (vec!["RAY changed id".into()], &json!([]))
    );
}

#[test]
fn every_commit_is_read_with_todays_settings() {
    let repository = Repository::new();
    repository.0.file("game/weapons/w.tdf", "[GUN]{ID=1;}");
    repository
        .commit("v1", &[("units/tank.fbi", &tank("")), ("tadb.toml", "no such = setting")])
        .commit("v2", &[("weapons/w.tdf", "[GUN]{ID=1;range=1;}")]);
    repository.0.file("m/tadb.toml", "base = ['../game']");
    assert_eq!(changes(&repository.diff("v1..v2")), ["GUN changed range"]);
    assert_eq!(select(&repository.log("weapon", "gun"), "*.subject"), Some(json!(["v2"])));
}

#[test]
fn an_installed_build_hides_nothing_from_history() {
    let repository = two_releases();
    repository.0.archive("game/m.ufo", [("weapons/old.tdf", "[OLD]{ID=3;}")]);
    repository.0.file("m/tadb.toml", "base = ['../game']");
    for range in ["v1..v2", "v1"] {
        assert_eq!(changes(&repository.diff(range)), ["OLD removed -", "TANK changed maxdamage"]);
    }
    assert_eq!(select(&repository.log("weapon", "old"), "#"), Some(json!(2)));
}

#[test]
fn what_cannot_be_read_from_git_is_an_error_that_says_why() {
    let repository = two_releases();
    let Repository(folder) = &repository;
    folder.file("new/weapons/w.tdf", "[W]{ID=1;}");
    for (range, source, message) in [
        ("v1..v9", "m", "v9"),
        ("v1...v2", "m", "not a revision or a range"),
        ("--output=x", "m", "--output=x"),
        ("v1", "new", "v1 has no files in new"),
        ("v1", "new/weapons/w.tdf", "not a folder"),
        ("v1", "none", "cannot read none"),
    ] {
        folder.tadb(["diff", &format!("--git={range}"), source]).exits(2).stderr_has(message);
    }
    folder.tadb(["diff", "--git", "v1", "m", "m"]).exits(2);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../../new/weapons/w.tdf", folder.path("m/weapons/link.tdf"))
            .unwrap();
        repository.commit("v3", &[]);
        folder.tadb(["diff", "--git", "v1..v3", "m"]).exits(2).stderr_has("weapons/link.tdf");
    }
}

#[test]
fn log_lists_the_commits_that_changed_the_record_newest_first() {
    let repository = two_releases();
    let class = |slope| format!("[CLASS0]{{Name=TRACKS;MaxSlope={slope};}}");
    let with_class = tank("MaxDamage=2;MovementClass=TRACKS;");
    repository
        .commit("docs", &[("README.md", "text")])
        .commit("gun", &[("weapons/w.tdf", "[GUN]{ID=1;range=2;}")])
        .commit("class", &[("units/tank.fbi", &with_class), ("gamedata/moveinfo.tdf", &class(1))])
        .commit("comment", &[("units/tank.fbi", &format!("{with_class}// note"))])
        .commit("slope", &[("gamedata/moveinfo.tdf", &class(2))]);

    let log = repository.log("unit", "tank");
    assert_eq!(select(&log, "*.subject"), Some(json!(["slope", "class", "v2", "v1"])));
    assert_eq!(
        [changes(&log[2]), changes(&log[3])],
        [["TANK changed maxdamage"], ["TANK added -"]]
    );
    assert_eq!(log[0]["commit"], repository.git(&["rev-parse", "HEAD"]).stdout.trim());
    let text = repository.0.tadb(["log", "m", "unit", "TANK"]).success();
    text.stdout_has(" v2 (Ann)").stdout_has("maxdamage 1 -> 2").stdout_has("maxslope 1 -> 2");

    let removed = repository.log("weapon", "OLD");
    assert_eq!(select(&removed, "*.changes.0.kind"), Some(json!(["removed", "added"])));
    repository.0.tadb(["log", "m", "unit", "NONE"]).exits(1).stderr_has("no commit has");
}

#[test]
fn log_tells_a_merged_change_once_and_passes_over_a_commit_without_a_pack() {
    let repository = two_releases();
    repository.git(&["checkout", "-q", "-b", "branch"]);
    repository.commit("side", &[("units/tank.fbi", &tank("MaxDamage=3;"))]);
    repository.git(&["checkout", "-q", "main"]);
    repository.commit("gun", &[("weapons/w.tdf", "[GUN]{ID=1;range=2;}")]);
    repository.git(&["merge", "-q", "-m", "merge", "branch"]);
    repository
        .commit(
            "bom",
            &[("units/tank.fbi", &format!("\u{EF}\u{BB}\u{BF}{}", tank("MaxDamage=4;")))],
        )
        .commit("mended", &[("units/tank.fbi", &tank("MaxDamage=4;"))]);

    let run = repository.0.tadb(["log", "m", "unit", "TANK", "--format", "json"]).success();
    assert_eq!(select(&run.json(), "*.subject"), Some(json!(["mended", "side", "v2", "v1"])));
    assert_eq!(select(&run.json(), "0.changes.0.old"), Some(json!(3)));
    assert_eq!(run.stderr.matches("is passed over").count(), 1, "{run}");
}

#[cfg(unix)]
#[test]
fn the_documented_git_driver_shows_rules_and_never_stops_git() {
    use tadb_tests::{mod_v1, mod_v2};

    let page = include_str!("../../../docs/diff.md");
    let section = page.split("## As a git diff driver").nth(1).unwrap();
    let setup = section.split("```sh\n").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    let (repository, bin) =
        (Repository::new(), tadb_tests::tadb_path().parent().unwrap().display());
    let shell = |script: &str| {
        let mut shell = Command::new("sh");
        shell.args(["-ec", script, "sh", &mod_v1(), &mod_v2()]).current_dir(repository.0.root());
        shell.env_clear().env("PATH", format!("{bin}:{}", std::env::var("PATH").unwrap()));
        Run::of(&mut shell).success()
    };
    let change = "reloadtime 0.5 s -> 0.4 s (15 -> 12 ticks, -20%)";
    shell(setup);
    shell(r#"for name in -n a z; do tadb build "$1" -o "./$name.tadb"; done; git add ."#);
    shell("git diff --cached").stdout_has("-n.tadb\nadded");
    shell(r#"git commit -qm one; tadb build "$2" -o ./-n.tadb; git diff"#).stdout_has(change);

    let damaged =
        shell("cp ./-n.tadb z.tadb; git checkout ./-n.tadb; echo damaged > a.tadb; git diff");
    damaged.stdout_has("a.tadb\nerror: ").stdout_has(change);

    shell("git checkout -qb side; git commit -qam two; git checkout -q main; git rm -q z.tadb");
    shell("git diff --cached").stdout_has("z.tadb\nremoved");
    shell("git commit -qm three; ! git merge side");
    shell("git diff --cached").stdout_has("z.tadb\nunmerged");
}
