//! A missing `;` and stray text, which make one field run on into the next.

use std::ops::Range;

use super::syntax::{defined_table, mark_names_lost, names_in};
use crate::base::Span;
use crate::check::Checker;
use crate::check::diagnostics::{Code, Fault};
use crate::check::fix::{self, Edit, Fix};
use crate::check::run_on::swallowed_key;
use crate::input::game::Game;
use crate::syntax::{Document, KeyValue, breaks_key, trim, trim_end};

/// Reports each such field of `file`. The one whose key is at `ends_file` also hides the rest of it.
pub(super) fn check(cx: &mut Checker<'_>, file: &Document, ends_file: Option<Span>) {
    if file.odd_entries().next().is_none() {
        return;
    }
    let (table, edits) = (defined_table(cx.game, file.file()), fix::semicolons_of_odd_fields(file));
    for entry in file.odd_entries() {
        let ends_file = ends_file == Some(entry.key_span());
        if entry.is_stray() {
            stray_text(cx, entry, ends_file, &edits);
        } else if let Some(lost) = swallowed_key(entry) {
            missing_semicolon(cx, file, entry, lost, ends_file, &edits);
        }
        if let Some(table) = table {
            let whole = entry.key_span().range().start..entry.value_span().range().end;
            mark_names_lost(cx, table, &file.text()[whole]);
        }
    }
}

fn missing_semicolon(
    cx: &mut Checker<'_>,
    file: &Document,
    entry: KeyValue<'_>,
    lost: Range<usize>,
    ends_file: bool,
    edits: &[Edit],
) {
    let (game, value, span) = (cx.game, entry.value(), entry.value_span());
    let own = own_value(&value[..lost.start]);
    let end = if own.is_empty() { entry.key_span() } else { span.part(0..own.len()) };
    cx.warn(Code::MissingSemicolon, end, || {
        let what = what_is_lost(game, &value[..lost.start], &value[lost.clone()]);
        let key = game.quote(entry.key());
        let fault = Fault::new(format!("{what} is lost: the value of `{key}` runs on into it"))
            .label("no `;` after this")
            .also(span.part(lost.clone()), "read as part of that value");
        let saved = &file.saved()[entry.key_span().range().end..span.part(lost).range().start];
        let fix = edits_in(edits, entry.key_span().range().end..span.range().end);
        with_ending(fault, ends_file).fix(fix).help(if saved.contains(&b';') {
            "the `;` is inside a comment: `//` starts one even within a value"
        } else {
            "add the `;`"
        })
    });
}

fn stray_text(cx: &mut Checker<'_>, entry: KeyValue<'_>, ends_file: bool, edits: &[Edit]) {
    let (game, key, span) = (cx.game, entry.key(), entry.key_span());
    let lost = key.iter().rposition(breaks_key).map_or(0, |at| at + 1);
    let lost = key.len() - trim(&key[lost..]).len()..key.len();
    let stray = &key[..1.max(own_value(&key[..lost.start]).len()).min(key.len())];
    cx.warn(Code::StrayText, span.part(0..stray.len()), || {
        if key.is_empty() {
            return Fault::new("this value is lost: no key stands before its `=`")
                .help("name the key, or remove the line");
        }
        let (what, text) = (what_is_lost(game, key, &key[lost.clone()]), game.quote(stray));
        let fault = Fault::new(format!("{what} is lost: the stray `{text}` runs on into it"))
            .also(span.part(lost), "the game takes all up to here for one key");
        let fix = edits_in(edits, span.range().start..entry.value_span().range().end + 1);
        with_ending(fault, ends_file).fix(fix).help(match stray {
            b";" => "remove the `;`",
            [b';', ..] => "a `;` starts no comment: use `//`, or remove it",
            _ => "remove it, make it a comment with `//`, or give it `=` and a value",
        })
    });
}

/// The first section that `text` has swallowed or, if there is none, the `key` after it.
fn what_is_lost(game: &Game, text: &[u8], key: &[u8]) -> String {
    first_header(text)
        .map_or_else(|| format!("`{}`", game.quote(key)), |it| format!("[{}]", game.quote(it)))
}

/// Those of `edits`, which are in order, that start within `range`.
fn edits_in(edits: &[Edit], range: Range<usize>) -> Fix {
    let [first, last] =
        [range.start, range.end].map(|at| edits.partition_point(|it| it.range.start < at));
    Ok(edits[first..last].to_vec())
}

fn with_ending(fault: Fault, ends_file: bool) -> Fault {
    fault.note_if(
        ends_file,
        "a `{` is swallowed too, so the game stops at its `}` and ignores the rest of the file",
    )
}

/// What was meant as the value, of text that runs on: up to a brace or a header.
fn own_value(text: &[u8]) -> &[u8] {
    let ends: &[u8] = if text.contains(&b'{') { b"{}[" } else { b"}" };
    trim_end(&text[..text.iter().position(|byte| ends.contains(byte)).unwrap_or(text.len())])
}

/// The first section that `text` has swallowed. Brackets without a `{` are prose.
fn first_header(text: &[u8]) -> Option<&[u8]> {
    let brace = memchr::memchr(b'{', text)?;
    names_in(&text[memchr::memrchr(b'[', &text[..brace])?..]).next()
}
