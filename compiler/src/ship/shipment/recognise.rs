//! Tells what a file in a mod's folder is from how it starts, whatever it is called.

use std::path::Path;

use memchr::memmem;

use crate::input::bounded::read_start;
use crate::inspect::{dump, sql};
use crate::ship::output::Kind;

/// How each of tadb's JSON outputs begins, without white space, and what it has soon after.
const JSON_MARKS: [(&str, &str); 6] = [
    (r#"{"tadb_baseline":"#, ""),
    (r#"{"manifest":"#, r#""content":"#),
    (r#"{"format":"#, r#""hash":{"content":"#),
    (r#"{"diagnostics":["#, ""),
    (r#"{"equal":"#, r#""gameplay_equal":"#),
    (r#"{"$schema":"#, r#""name":"tadb""#),
];

/// Whether one of tadb's commands wrote the file.
pub(super) fn is_own_output(path: &Path) -> bool {
    let start = read_start(path, Kind::START_LEN).unwrap_or_default();
    let json: Vec<_> = start.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect();
    let has = |&(prefix, mark): &(&str, &str)| {
        json.starts_with(prefix.as_bytes()) && memmem::find(&json, mark.as_bytes()).is_some()
    };
    JSON_MARKS.iter().any(has)
        || sql::is_database_file(&start)
        || dump::csv::has_header(&start)
        || [Kind::PACK, Kind::PAGE].iter().any(|kind| (kind.is_earlier)(path))
}

/// Whether the file is an archive for the game.
pub(super) fn is_archive(path: &Path) -> bool {
    Kind::start_has(path, b"HAPI\0\0", b"")
}
