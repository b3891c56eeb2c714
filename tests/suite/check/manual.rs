//! `tadb explain` and the manual show the same text.

use std::fs;

use tadb::diagnostics::Code;
use tadb_tests::{assert_current, repository, tadb};

const PAGE: &str = "docs/diagnostics.md";
const MARK: &str = "<!-- The rest is generated from compiler/src/check/diagnostics/code.rs: UPDATE=1 cargo test -->\n";

#[test]
fn the_page_is_current() {
    let page = fs::read_to_string(repository().join(PAGE)).unwrap();
    let (prose, _) = page.split_once(MARK).expect("the page marks where the codes start");
    let codes = Code::ALL
        .iter()
        .map(|code| format!("\n### {code}\n\n{}\n\n{}\n", code.summary(), code.explanation()));
    assert_current(PAGE, format!("{prose}{MARK}{}", String::from_iter(codes)));
}

#[test]
fn every_code_is_listed_and_explained() {
    let list = tadb(["explain"]).success().stdout;
    assert_eq!(list.lines().count(), Code::ALL.len());
    for (code, line) in Code::ALL.iter().zip(list.lines()) {
        assert!(line.starts_with(code.name()) && line.ends_with('.'), "{line}");
        assert!(!code.explanation().is_empty(), "{code}");
    }
    tadb(["explain", "Missing-Semicolon"]).success().stdout_has("\n    burst=3\n");
    tadb(["explain", "missing-semicolons"])
        .exits(2)
        .stderr_has("did you mean `missing-semicolon`?");
}
