//! Files that are generated, committed, and kept current by a test.

use std::{env, fs};

use crate::repository;

/// Asserts that the repository's file at `path` holds `expected`. With `UPDATE=1` in the
/// environment it is written first.
#[track_caller]
pub fn assert_current(path: &str, expected: impl AsRef<[u8]>) {
    let (file, expected) = (repository().join(path), expected.as_ref());
    if env::var_os("UPDATE").is_some() {
        fs::write(&file, expected).unwrap_or_else(|error| panic!("writing {path}: {error}"));
    }
    let is_current = fs::read(&file).is_ok_and(|found| found == expected);
    assert!(is_current, "{path} is out of date; run the tests with UPDATE=1 and review the change");
}
