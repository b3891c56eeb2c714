//! A missing `;` and stray text: slips that make one field run on into the next.

use std::ops::Range;

use tadb_schema::Table;

use super::syntax::{lose_names, names_in, table_of};
use crate::diagnostics::{Code, Fault, Sink};
use crate::keys::KeyTable;
use crate::tdf::{Document, Entry, Section, Span, is_space, is_stray, trim, trim_end};

/// Reports each slip in `file`. The one whose key is at `ends_file` also hides the rest of it.
pub(super) fn check(sink: &mut Sink<'_>, file: &Document, ends_file: Option<Span>) {
    for entry in file.odd_entries() {
        let ends_file = ends_file == Some(entry.key_span());
        if is_stray(entry.key()) {
            stray_text(sink, entry, ends_file);
        } else if let Some(lost) = swallowed_key(entry.value()) {
            missing_semicolon(sink, file, entry, lost, ends_file);
        }
        if let Some(table) = table_of(sink.game, file.file()) {
            lose_names(
                sink,
                table,
                &file.text()[entry.key_span().range().start..entry.value_span().range().end],
            );
        }
    }
}

fn missing_semicolon(
    sink: &mut Sink<'_>,
    file: &Document,
    entry: Entry<'_>,
    lost: Range<usize>,
    ends_file: bool,
) {
    let (game, value, span) = (sink.game, entry.value(), entry.value_span());
    let own = own_value(&value[..lost.start]);
    let end = if own.is_empty() { entry.key_span() } else { span.part(0..own.len()) };
    sink.warn(Code::MissingSemicolon, end, || {
        let (key, lost_key) = (game.quote(entry.key()), game.quote(&value[lost.clone()]));
        let fault = match names_in(&value[..lost.start]).next() {
            Some(section) => Fault::new(format!(
                "[{}] is lost: the value of `{key}` runs on into it",
                game.quote(section)
            )),
            None => {
                Fault::new(format!("`{lost_key}` is lost: the value of `{key}` runs on into it"))
            }
        };
        let fault = fault
            .label("no `;` after this")
            .also(span.part(lost.clone()), "read as part of that value");
        let saved = &file.saved()[entry.key_span().range().end..span.part(lost).range().start];
        with_ending(fault, ends_file).help(if saved.contains(&b';') {
            "the `;` is inside a comment: `//` starts one even within a value"
        } else {
            "add the `;`, or run `tadb check --fix`"
        })
    });
}

fn stray_text(sink: &mut Sink<'_>, entry: Entry<'_>, ends_file: bool) {
    let (game, key, span) = (sink.game, entry.key(), entry.key_span());
    let lost = key.iter().rposition(|byte| b"\r\n;{}[]".contains(byte)).map_or(0, |at| at + 1);
    let lost = key.len() - trim(&key[lost..]).len()..key.len();
    let stray = &key[..1.max(own_value(&key[..lost.start]).len()).min(key.len())];
    sink.warn(Code::StrayText, span.part(0..stray.len()), || {
        if key.is_empty() {
            return Fault::new("this value is lost: no key stands before its `=`")
                .help("name the key, or remove the line");
        }
        let text = game.quote(stray);
        let fault = match names_in(key).next() {
            Some(section) => Fault::new(format!(
                "[{}] is lost: the stray `{text}` runs on into it",
                game.quote(section)
            )),
            None => Fault::new(format!(
                "`{}` is lost: the stray `{text}` runs on into it",
                game.quote(&key[lost.clone()])
            )),
        };
        let fault = with_ending(
            fault.also(span.part(lost), "the game takes all up to here for one key"),
            ends_file,
        );
        fault.help(match stray {
            b";" => "remove the `;`, or run `tadb check --fix`",
            _ => "remove it, make it a comment with `//`, or give it `=` and a value",
        })
    });
}

fn with_ending(fault: Fault, ends_file: bool) -> Fault {
    fault.note_if(
        ends_file,
        "a `{` is swallowed too, so the game stops at its `}` and ignores the rest of the file",
    )
}

/// What was meant as the value, of text that runs on: up to a brace or a header.
fn own_value(text: &[u8]) -> &[u8] {
    trim_end(&text[..text.iter().position(|byte| b"{}[".contains(byte)).unwrap_or(text.len())])
}

/// Where the first key lies that has become part of `value`. A `=` in a line of prose is none.
pub(super) fn swallowed_key(value: &[u8]) -> Option<Range<usize>> {
    let mut from = 0;
    memchr::memchr_iter(b'=', value).find_map(|equals| {
        let piece = std::mem::replace(&mut from, equals + 1);
        let before = trim_end(&value[piece..equals]);
        let word = before
            .iter()
            .rev()
            .take_while(|&&byte| !is_space(byte) && !b"{}".contains(&byte))
            .count();
        let key = piece + before.len() - word..piece + before.len();
        let lead = &value[piece..key.start];
        let starts_line = lead.iter().any(|byte| b"\n{}".contains(byte))
            || key.start == 0 && is_known(&value[key.clone()]);
        let follows_number = piece == 0
            && lead.first().is_some_and(u8::is_ascii_digit)
            && !trim(lead).contains(&b' ');
        (word > 0
            && (starts_line || follows_number || !lead.is_empty() && is_known(&value[key.clone()])))
        .then_some(key)
    })
}

fn is_known(key: &[u8]) -> bool {
    let tables = [Table::Unit, Table::Weapon, Table::Feature];
    tables.iter().any(|table| KeyTable::of(table.array()).find(key).is_some())
}

/// Whether a missing `;` has been reported for this field, so that its value needs no more words.
pub(super) fn runs_on(entry: Entry<'_>) -> bool {
    swallowed_key(entry.value()).is_some()
}

/// Whether `key` is absent from `section` only because a reported slip swallowed it.
pub(super) fn swallows(section: Section<'_>, key: &str) -> bool {
    let holds =
        |text: &[u8]| text.windows(key.len()).any(|part| part.eq_ignore_ascii_case(key.as_bytes()));
    section.odd_entries().any(|entry| {
        holds(entry.key()) && is_stray(entry.key()) || holds(entry.value()) && runs_on(entry)
    })
}

/// Whether a reported slip has run the next section's keys into this one.
pub(super) fn merges_sections(section: Section<'_>) -> bool {
    section
        .odd_entries()
        .take(8)
        .any(|entry| entry.key().contains(&b'{') || entry.value().contains(&b'{'))
}

/// How many more `{` than `}` a field holds.
pub(super) fn braces_swallowed(entry: Entry<'_>) -> isize {
    let bytes = entry.key().iter().chain(entry.value());
    bytes.map(|&byte| isize::from(byte == b'{') - isize::from(byte == b'}')).sum()
}
