//! The C library as a C program sees it: the header, and programs built by the system's compiler.

pub(crate) mod build;

use std::fs;

use tadb_c::Declaration;
use tadb_schema::Array;
use tadb_tests::{Fixture, Run, assert_current, read_tree, repository};

use self::build::{Library, build};
use crate::runtime::GOLDEN;

fn run_the_c_test(library: Library) {
    let folder = Fixture::new();
    folder.file("golden.tadb", GOLDEN).file("règles du jeu/ルール.tadb", GOLDEN);
    let hash = folder.tadb(["hash", "golden.tadb", "--format", "json"]).success().json();
    let mut program = build("tests/c/api.c", library, &folder);
    program.args([hash["content"].as_str().unwrap(), env!("CARGO_PKG_VERSION")]);
    Run::of(&mut program).success().stdout_has("all checks passed");
}

#[test]
fn c_test_passes_with_the_static_library() {
    run_the_c_test(Library::Static);
}

#[test]
fn c_test_passes_with_the_shared_library() {
    run_the_c_test(Library::Shared);
}

#[test]
fn c_test_of_loading_passes() {
    let folder = Fixture::new();
    for (path, bytes) in read_tree(repository().join("tests/data/golden")) {
        folder.file(&format!("game/{path}"), bytes);
    }
    let mut program = build("tests/c/load.c", Library::SharedWithLoad, &folder);
    Run::of(&mut program).success().stdout_has("all checks passed");
}

#[test]
fn c_programs_of_the_guide_run() {
    let (source, loader) = ("examples/c/hit_points.c", "examples/c/load.c");
    assert!(read("docs/engines.md").contains(&read(loader)), "the guide must quote {loader}");
    let folder = Fixture::new();
    let mut program = build(loader, Library::SharedWithLoad, &folder);
    program.args([&tadb_tests::mod_v1(), "cache", "embchief"]);
    Run::of(&mut program).success().stdout_has("Forgemaster: ");

    let folder = Fixture::new();
    folder.file("golden.tadb", GOLDEN);
    let mut program = build(source, Library::Static, &folder);
    Run::of(program.args(["golden.tadb", "tank"])).success().stdout_has("Tank: 900 hit points");
}

#[test]
fn header_is_current() {
    let header = tadb_c::header::generate();
    assert!(header.is_ascii(), "MSVC warns of other text in some code pages");
    assert_current("runtime/c/include/tadb.h", header);
}

fn read(path: &str) -> String {
    fs::read_to_string(repository().join(path)).unwrap()
}

fn functions() -> impl Iterator<Item = &'static tadb_c::Function> {
    tadb_c::declarations().into_iter().flat_map(|declaration| match declaration {
        Declaration::Functions(_, functions) => functions,
        Declaration::Enumeration { .. } => &[],
    })
}

#[test]
fn c_can_reach_every_array() {
    for array in Array::ALL {
        let slice = format!("Slice<{}>", array.layout().name);
        assert!(functions().any(|it| it.result.replace(' ', "") == slice), "none gives a {slice}");
    }
}

#[test]
fn c_test_and_walk_name_every_function() {
    let walk = read("tests/walk/c.rs");
    let test = ["api.c", "opening.h", "lookups.h", "by_key.h"]
        .map(|it| read(&format!("tests/c/{it}")))
        .concat();
    let names = |text: &str, name: &str| {
        text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == name)
    };
    for function in functions() {
        // The tests' macros add the suffix.
        let name = function.name.strip_suffix("_n").unwrap_or(function.name);
        assert!(names(&test, name), "tests/c lacks {name}");
        let reads_a_pack = function.parameters.contains(&("pack", "&Pack"));
        assert!(!reads_a_pack || names(&walk, name), "the walk lacks {name}");
    }
}
