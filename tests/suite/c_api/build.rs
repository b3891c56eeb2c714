//! Builds the repository's C and C++ programs with the system's compiler.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX};
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

use tadb_tests::{Fixture, Run, repository};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Library {
    Static,
    Shared,
    SharedWithLoad,
}

/// Where cargo put the reader when it built it for this program, which depends on it.
fn reader_folder() -> PathBuf {
    env::current_exe().unwrap().parent().unwrap().to_owned()
}

/// The library with `load` is slow to link, so it is built only for a test that needs it.
static LOAD_FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(repository()).args(["build", "--quiet", "--workspace", "--lib"]);
    let built = Run::of(cargo.args(["--message-format", "json"])).success().stdout;
    let messages =
        built.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let own = messages.filter(|it| it["target"]["name"] == "tadb_c_load");
    let file = own.filter_map(|it| Some(PathBuf::from(it["filenames"][0].as_str()?))).next_back();
    file.unwrap().parent().unwrap().to_owned()
});

/// Builds one of the repository's files in `folder`, and returns a command that runs it there.
pub(crate) fn build(source: &str, library: Library, folder: &Fixture) -> Command {
    let is_cpp = source.ends_with(".cpp");
    let compiler = cc::Build::new()
        .cpp(is_cpp)
        .target(target_tuple::TARGET)
        .host(target_tuple::HOST)
        .opt_level(0)
        .debug(false)
        .cargo_metadata(false)
        .emit_rerun_if_env_changed(false)
        .out_dir(folder.root())
        .includes(["runtime/c/include", "compiler/c/include"].map(|it| repository().join(it)))
        .warnings(true)
        .warnings_into_errors(true)
        .get_compiler();
    let program = folder.path(&format!("program{EXE_SUFFIX}"));
    let (libraries, name) = match library {
        Library::SharedWithLoad => (LOAD_FOLDER.clone(), "tadb_c_load"),
        _ => (reader_folder(), "tadb_c"),
    };
    let shared = format!("{DLL_PREFIX}{name}{DLL_SUFFIX}");
    let file = match (library, compiler.is_like_msvc()) {
        (Library::Static, true) => format!("{name}.lib"),
        (Library::Static, false) => format!("lib{name}.a"),
        (_, true) => format!("{name}.dll.lib"),
        (_, false) => shared.clone(),
    };
    let system: &[&str] = match cfg!(windows) {
        true => &["advapi32", "dbghelp", "ntdll", "userenv", "ws2_32"],
        false => &["dl", "m", "pthread"],
    };

    let mut compile = compiler.to_command();
    compile.current_dir(folder.root()).arg(repository().join(source)).arg(libraries.join(file));
    if compiler.is_like_msvc() {
        compile.args(["/utf-8", "/D_CRT_SECURE_NO_WARNINGS", &format!("/Fe{program}")]);
        compile.args(if is_cpp { &["/std:c++17", "/EHsc"][..] } else { &[] });
        compile.args(system.iter().map(|name| format!("{name}.lib")));
    } else {
        compile.args([if is_cpp { "-std=c++17" } else { "-std=c99" }, "-pedantic", "-o", &program]);
        compile.args(system.iter().map(|name| format!("-l{name}")));
    }
    Run::of(&mut compile).success();

    // Windows looks beside the program. Elsewhere the program holds the library's full path.
    if cfg!(windows) && library != Library::Static {
        fs::copy(libraries.join(&shared), folder.path(&shared)).unwrap();
    }
    let mut run = Command::new(program);
    run.current_dir(folder.root());
    run
}
