//! The example mod: its copies agree, and it sets a good example.

use std::path::Path;

use serde_json::json;
use tadb_tests::{Fixture, mod_v1, mod_v2, read_tree, repository, select, tadb};

#[track_caller]
fn assert_same_as_embedded(copy: impl AsRef<Path>) {
    let embedded = read_tree(repository().join("compiler/example"));
    let mut copy = read_tree(copy);
    // Following the README leaves these behind, and git ignores them.
    copy.retain(|path, _| !path.ends_with(".tadb"));
    assert_eq!(Vec::from_iter(copy.keys()), Vec::from_iter(embedded.keys()));
    for (path, bytes) in &embedded {
        assert!(copy[path] == *bytes, "{path} differs from the one in compiler/example");
    }
}

#[test]
fn first_version_is_the_embedded_mod() {
    assert_same_as_embedded(mod_v1());
}

#[test]
fn init_writes_the_embedded_mod() {
    let folder = Fixture::new();
    folder.tadb(["init", "mymod"]).success();
    assert_same_as_embedded(folder.path("mymod"));
}

#[test]
fn first_version_draws_not_even_a_note() {
    let report = tadb(["check", &mod_v1(), "--all", "--format", "json"]).success().json();
    assert_eq!(report["diagnostics"], json!([]));
}

#[test]
fn second_version_draws_only_the_note_on_its_idle_slope() {
    let codes = tadb(["check", &mod_v2(), "--all", "--format", "json"]).success().codes();
    assert_eq!(Vec::from_iter(codes), ["overridden-by-class"]);
}

#[test]
fn every_table_is_filled_and_linked() {
    let dump = tadb(["dump", &mod_v1()]).success().json();
    for (path, want) in [
        ("weapons.#", json!(8)),
        ("units.#", json!(15)),
        ("features.#", json!(5)),
        ("sound_categories.#", json!(3)),
        ("movement_classes.*.name", json!(["TRACKED", "WADER", "STILTS"])),
        ("sides.*.name", json!(["EMBER", "TIDE"])),
        ("units.*.loads_in_retail", json!(vec![true; 15])),
        ("units.unitname=EMBCHIEF.weapon1.id", json!(10)),
        ("units.unitname=EMBCHIEF.builds.*.page", json!([1, 1, 1, 1, 1, 1, 2])),
        ("units.unitname=TIDDOCK.builds.*.name", json!(["TIDCRAB", "TIDHERON"])),
    ] {
        assert_eq!(select(&dump, path), Some(want), "{path}");
    }
}
