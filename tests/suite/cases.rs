//! Runs `data/cases.toml`, whose first lines explain it. A group reports all of its failing cases.

use std::collections::BTreeMap;
use std::thread;

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;
use tadb_tests::{Fixture, mismatches, select};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Groups {
    tables: Vec<Case>,
    layers: Vec<Case>,
    lints: Vec<Case>,
    game: Vec<Case>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Case {
    name: String,
    files: BTreeMap<String, File>,
    base: BTreeMap<String, File>,
    expect: BTreeMap<String, Value>,
    warns: Vec<String>,
    quiet: Vec<String>,
    fails: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum File {
    Text(String),
    Archive(IndexMap<String, String>),
}

#[test]
fn tables() {
    run(&groups().tables);
}

#[test]
fn layers() {
    run(&groups().layers);
}

#[test]
fn lints() {
    run(&groups().lints);
}

#[test]
fn game() {
    run(&groups().game);
}

fn groups() -> Groups {
    toml::from_str(include_str!("../data/cases.toml")).unwrap()
}

fn run(cases: &[Case]) {
    // A thread named after the case puts that name in its panic, and lets the other cases go on.
    let passes = |case: &Case| {
        thread::scope(|scope| {
            let thread = thread::Builder::new().name(case.name.clone());
            thread.spawn_scoped(scope, || check(case)).unwrap().join().is_ok()
        })
    };
    let failed: Vec<_> = cases.iter().filter(|case| !passes(case)).map(|case| &case.name).collect();
    assert!(failed.is_empty(), "{} of {} cases failed: {failed:#?}", failed.len(), cases.len());
}

fn check(case: &Case) {
    let (source, base, out) = (folder(&case.files), folder(&case.base), Fixture::new());
    let (base_path, pack) = (base.path(""), out.path("out.tadb"));
    let options: &[&str] = if case.base.is_empty() { &[] } else { &["--base", &base_path] };
    let tadb = |args: &[&str]| source.tadb(args.iter().chain(options));

    let built = tadb(&["build", ".", "-o", &pack]);
    if let Some(cause) = &case.fails {
        built.exits(2).stderr_has(cause);
        assert!(!out.exists("out.tadb"), "a failed build wrote a pack");
        return;
    }
    built.success();

    let dump = out.tadb(["dump", &pack]).success().json();
    let mut faults = Vec::new();
    for (path, want) in &case.expect {
        // TOML has no null.
        let want = if want == "null" { &Value::Null } else { want };
        match select(&dump, path) {
            Some(got) => faults.extend(mismatches(path, want, &got)),
            None => faults.push(format!("{path}: missing")),
        }
    }

    let codes = tadb(&["check", ".", "--all", "--format", "json"]).codes();
    let absent = case.warns.iter().filter(|code| !codes.contains(*code));
    let unwanted = case.quiet.iter().filter(|code| codes.contains(*code));
    faults.extend(absent.map(|code| format!("no {code}")));
    faults.extend(unwanted.map(|code| format!("unwanted {code}")));
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn folder(files: &BTreeMap<String, File>) -> Fixture {
    let folder = Fixture::new();
    for (path, file) in files {
        match file {
            File::Text(text) => folder.file(path, text),
            File::Archive(members) => folder.archive(path, members),
        };
    }
    folder
}

#[test]
fn archive_members_keep_their_written_order() {
    let File::Archive(members) = toml::from_str("z = ''\na = ''").unwrap() else {
        panic!("a table is an archive");
    };
    assert!(members.keys().eq(["z", "a"]));
}
