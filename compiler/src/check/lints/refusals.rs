//! Says why the game refuses a whole file.

use std::ops::Range;

use memchr::memmem;

use crate::base::counted;
use crate::check::diagnostics::{Code, Fault, Level};
use crate::check::fix::{self, Change};
use crate::check::{Checker, run_on};
use crate::syntax::{Document, MAX_DEPTH, Refusal, trim_end};

pub(super) const LEFT_OUT: &str = "the pack leaves the whole file out";
pub(super) const UTF16_HELP: &str = "the file seems to be UTF-16: save it as ANSI (Windows-1252)";

/// `at` is where the header, key or text at fault starts.
pub(super) fn report(cx: &mut Checker<'_>, file: &Document, why: Refusal, at: usize) {
    let rest = &file.text()[at..];
    let line = trim_end(&rest[..memchr::memchr(b'\n', rest).unwrap_or(rest.len())]);
    let (span, path) = (file.span(at..at + line.len()), cx.game.file(file.file()).path());
    if why == Refusal::TooDeep {
        return cx.report(Level::Error, Code::LimitPassed, span, || {
            Fault::new(format!("sections in {path} pass the limit of {MAX_DEPTH} deep"))
        });
    }

    // The parser gives up far from a wrong `;`. If mending those loads the file, the first is the cause.
    let edits = fix::semicolons(file);
    if let Some(first) = edits.first()
        && !fix::apply(file, &edits).is_refused()
    {
        let Range { start, end } = first.range;
        let (at, cause, mend) = match first.change {
            Change::AddSemicolon => {
                (start - 1..start, "a value has no `;` after it", "add the `;`")
            }
            _ => (start..end, "this `;` ends no value", "remove it"),
        };
        return cx.warn(Code::RefusedFile, file.span(at), || {
            let more = format!("the file has {} like it", counted(edits.len() - 1, "more fault"));
            refusal(&path, cause).note_if(edits.len() > 1, &more).help(mend).fix(Ok(edits))
        });
    }

    let (cause, mend) = match (why, line) {
        _ if file.text().len() < 2 && file.saved_len() > 2 => {
            ("a NUL byte ends the text", UTF16_HELP)
        }
        _ if file.text().len() < file.saved_len() => {
            ("a NUL byte ends the text too early", "remove the NUL")
        }
        (Refusal::NoEquals, [0x1A, ..]) => {
            ("a Ctrl-Z follows the last section", "remove it: old editors end a file with one")
        }
        (Refusal::NoEquals, [b';', ..]) => ("this `;` ends no value", "remove it"),
        (Refusal::NoEquals, _) if ends_in_open_comment(file, at) => {
            ("a `/*` is never closed", "add the `*/`")
        }
        (Refusal::NoEquals, _) => {
            ("this text has no `=` after it", "remove it, or make it a comment with `//`")
        }
        (Refusal::NoSemicolon, _) => ("this value has no `;` after it", "add the `;`"),
        (Refusal::NoClosingBracket, _) => ("this `[` has no `]` after it", "add the `]`"),
        (Refusal::NoOpeningBrace, _) => {
            ("this header is not followed by `{`", "put a `{` straight after the `]`")
        }
        (Refusal::Unclosed | Refusal::Empty | Refusal::TooDeep | Refusal::TooMany, _) => {
            ("this section is never closed", "add its `}`")
        }
    };
    cx.warn(Code::RefusedFile, span, || {
        let fault = refusal(&path, cause);
        let swallower = file.odd_entries().find(|&entry| run_on::braces_swallowed(entry) < 0);
        match swallower.filter(|_| why == Refusal::Unclosed) {
            Some(entry) => fault
                .also(entry.key_span(), "this runs on through a `}`")
                .help("end that key's value with `;`"),
            None => fault.help(mend),
        }
    });
}

fn refusal(path: &str, cause: &str) -> Fault {
    Fault::new(format!("the game exits on {path}: {cause}")).note(LEFT_OUT)
}

/// An unclosed comment leaves the file's last byte to be parsed, and blanks the one before it.
fn ends_in_open_comment(file: &Document, at: usize) -> bool {
    let is_open = |opener: usize| memmem::find(&file.saved()[opener..], b"*/").is_none();
    at + 1 == file.text().len() && memmem::rfind(file.saved(), b"/*").is_some_and(is_open)
}
