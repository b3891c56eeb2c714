//! The whole compiler, with its diagnostics, mends and explanations.
//!
//! An input is the path of one of the golden mod's files, a line end, and that file's new content.

#![no_main]

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{fs, io};

use tadb::internals::{HashTree, Subject, groups, plan_fixes, render, write_diagnostics};
use tadb::{Levels, Request};
use tadb_runtime::Table;
use tempfile::TempDir;
use walkdir::WalkDir;

const GOLDEN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../data/golden");

/// A copy of the golden mod, and the paths of its files.
static GAME: LazyLock<(TempDir, Vec<PathBuf>)> = LazyLock::new(|| {
    let copy = TempDir::new().unwrap();
    let files =
        WalkDir::new(GOLDEN).into_iter().map(Result::unwrap).filter(|it| it.path().is_file());
    let paths: Vec<_> =
        files.map(|it| it.path().strip_prefix(GOLDEN).unwrap().to_owned()).collect();
    paths.iter().for_each(|path| restore(copy.path(), path));
    (copy, paths)
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (root, mut parts) = (GAME.0.path(), bytes.splitn(2, |&byte| byte == b'\n'));
    let (Some(name), Some(content)) = (parts.next(), parts.next()) else { return };
    let Some(path) = GAME.1.iter().find(|path| path.as_os_str().as_encoded_bytes() == name) else {
        return;
    };
    fs::write(root.join(path), content).unwrap();
    compile(root);
    restore(root, path);
});

fn restore(root: &Path, path: &Path) {
    fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
    fs::copy(Path::new(GOLDEN).join(path), root.join(path)).unwrap();
}

fn compile(root: &Path) {
    let levels = Levels { list_all: true, ..Levels::default() };
    let compiled = tadb::compile(&Request::new(root), &levels).unwrap();
    let (diagnostics, locator) = (compiled.diagnostics.listed(), compiled.locator());
    write_diagnostics(io::sink(), &compiled.diagnostics, &locator).unwrap();
    for group in groups(diagnostics).iter().take(8) {
        assert!(!render(group, &locator, false).contains(['\x1B', '\r', '\x07']));
    }
    plan_fixes(compiled.game(), &levels).unwrap();

    let Some(pack) = &compiled.pack else { return };
    assert_eq!(HashTree::of(pack).root, pack.hashes());
    for &table in Table::ALL {
        if let Some(row) = pack.rows(table).next() {
            Subject::new(&compiled, pack, table, 0, row).trace_all();
        }
    }
}
