//! The C library as a C program sees it: the header, and programs built by the system's compiler.

mod header;

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX};
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use tadb_c::Declaration;
use tadb_schema::Array;
use tadb_tests::{Fixture, Run, assert_current, repository};

use crate::runtime::GOLDEN;

#[derive(Clone, Copy, PartialEq)]
enum Linkage {
    Static,
    Shared,
}

/// Where cargo put the libraries when it built them for this program, which depends on them.
fn libraries() -> PathBuf {
    env::current_exe().unwrap().parent().unwrap().to_owned()
}

/// Builds one of the repository's C files in `folder`, and returns a command that runs it there.
fn build(source: &str, linkage: Linkage, folder: &Fixture) -> Command {
    let compiler = cc::Build::new()
        .target(target_tuple::TARGET)
        .host(target_tuple::HOST)
        .opt_level(0)
        .debug(false)
        .cargo_metadata(false)
        .emit_rerun_if_env_changed(false)
        .out_dir(folder.root())
        .include(repository().join("runtime/c/include"))
        .warnings(true)
        .warnings_into_errors(true)
        .get_compiler();
    let program = folder.path(&format!("program{EXE_SUFFIX}"));
    let shared = format!("{DLL_PREFIX}tadb_c{DLL_SUFFIX}");
    let library = match (linkage, compiler.is_like_msvc()) {
        (Linkage::Static, true) => "tadb_c.lib",
        (Linkage::Static, false) => "libtadb_c.a",
        (Linkage::Shared, true) => "tadb_c.dll.lib",
        (Linkage::Shared, false) => &shared,
    };
    let system: &[&str] = match cfg!(windows) {
        true => &["advapi32", "dbghelp", "ntdll", "userenv", "ws2_32"],
        false => &["dl", "m", "pthread"],
    };

    let mut compile = compiler.to_command();
    compile.current_dir(folder.root()).arg(repository().join(source));
    compile.arg(libraries().join(library));
    if compiler.is_like_msvc() {
        compile.args(["/utf-8", "/D_CRT_SECURE_NO_WARNINGS", &format!("/Fe{program}")]);
        compile.args(system.iter().map(|name| format!("{name}.lib")));
    } else {
        compile.args(["-std=c99", "-pedantic", "-o", &program]);
        compile.args(system.iter().map(|name| format!("-l{name}")));
    }
    Run::of(&mut compile).success();

    // Windows looks beside the program. Elsewhere the program holds the library's full path.
    if cfg!(windows) && linkage == Linkage::Shared {
        fs::copy(libraries().join(&shared), folder.path(&shared)).unwrap();
    }
    let mut run = Command::new(program);
    run.current_dir(folder.root());
    run
}

fn run_the_c_test(linkage: Linkage) {
    let folder = Fixture::new();
    folder.file("golden.tadb", GOLDEN).file("règles du jeu/ルール.tadb", GOLDEN);
    let hash = folder.tadb(["hash", "golden.tadb", "--format", "json"]).success().json();
    let mut program = build("tests/c/api.c", linkage, &folder);
    program.args([hash["content"].as_str().unwrap(), env!("CARGO_PKG_VERSION")]);
    Run::of(&mut program).success().stdout_has("all checks passed");
}

#[test]
fn c_test_passes_with_the_static_library() {
    run_the_c_test(Linkage::Static);
}

#[test]
fn c_test_passes_with_the_shared_library() {
    run_the_c_test(Linkage::Shared);
}

#[test]
fn c_program_of_the_guide_runs() {
    let source = "examples/c/hit_points.c";
    assert!(read("docs/engines.md").contains(&read(source)), "the guide must quote {source}");

    let folder = Fixture::new();
    folder.file("golden.tadb", GOLDEN);
    let mut program = build(source, Linkage::Static, &folder);
    Run::of(program.args(["golden.tadb", "tank"])).success().stdout_has("Tank: 900 hit points");
}

#[test]
fn header_is_current() {
    let header = header::generate();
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
    let test =
        ["api.c", "opening.h", "lookups.h"].map(|it| read(&format!("tests/c/{it}"))).concat();
    let names = |text: &str, name: &str| {
        text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == name)
    };
    for function in functions() {
        assert!(names(&test, function.name), "tests/c lacks {}", function.name);
        let reads_a_pack = function.parameters.contains(&("pack", "&Pack"));
        assert!(!reads_a_pack || names(&walk, function.name), "the walk lacks {}", function.name);
    }
}
