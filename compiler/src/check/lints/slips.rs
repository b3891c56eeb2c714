//! A missing `;` and stray text: slips that make one field run on into the next.

use std::ops::Range;

use tadb_schema::Table;

use super::syntax::{lose_names, names_in, table_of};
use crate::base::Span;
use crate::check::diagnostics::{Code, Fault, Sink};
use crate::check::fix;
use crate::check::fix::Edit;
use crate::rules::keys::KeyTable;
use crate::syntax::{Document, KeyValue, Section, breaks_key, is_space, trim, trim_end};

/// Reports each slip in `file`. The one whose key is at `ends_file` also hides the rest of it.
pub(super) fn check(sink: &mut Sink<'_>, file: &Document, ends_file: Option<Span>) {
    if file.odd_entries().next().is_none() {
        return;
    }
    let (table, edits) = (table_of(sink.game, file.file()), fix::semicolons_of_slips(file));
    for entry in file.odd_entries() {
        let ends_file = ends_file == Some(entry.key_span());
        if entry.is_stray() {
            stray_text(sink, entry, ends_file, &edits);
        } else if let Some(lost) = swallowed_key(entry.value()) {
            missing_semicolon(sink, file, entry, lost, ends_file, &edits);
        }
        if let Some(table) = table {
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
    entry: KeyValue<'_>,
    lost: Range<usize>,
    ends_file: bool,
    edits: &[Edit],
) {
    let (game, value, span) = (sink.game, entry.value(), entry.value_span());
    let own = own_value(&value[..lost.start]);
    let end = if own.is_empty() { entry.key_span() } else { span.part(0..own.len()) };
    sink.warn(Code::MissingSemicolon, end, || {
        let (key, lost_key) = (game.quote(entry.key()), game.quote(&value[lost.clone()]));
        let fault = match first_header(&value[..lost.start]) {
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
        let is_mendable =
            has_edit(edits, entry.key_span().range().end..span.range().start + own.len() + 1);
        with_ending(fault, ends_file).mendable(is_mendable).help(if saved.contains(&b';') {
            "the `;` is inside a comment: `//` starts one even within a value"
        } else {
            "add the `;`"
        })
    });
}

fn stray_text(sink: &mut Sink<'_>, entry: KeyValue<'_>, ends_file: bool, edits: &[Edit]) {
    let (game, key, span) = (sink.game, entry.key(), entry.key_span());
    let lost = key.iter().rposition(breaks_key).map_or(0, |at| at + 1);
    let lost = key.len() - trim(&key[lost..]).len()..key.len();
    let stray = &key[..1.max(own_value(&key[..lost.start]).len()).min(key.len())];
    sink.warn(Code::StrayText, span.part(0..stray.len()), || {
        if key.is_empty() {
            return Fault::new("this value is lost: no key stands before its `=`")
                .help("name the key, or remove the line");
        }
        let text = game.quote(stray);
        let fault = match first_header(key) {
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
        fault.mendable(has_edit(edits, span.part(0..1).range())).help(match stray {
            b";" => "remove the `;`",
            [b';', ..] => "a `;` starts no comment: use `//`, or remove it",
            _ => "remove it, make it a comment with `//`, or give it `=` and a value",
        })
    });
}

/// Whether one of `edits`, which are in order, starts within `range`.
fn has_edit(edits: &[Edit], range: Range<usize>) -> bool {
    let from = edits.partition_point(|edit| edit.range.start < range.start);
    edits.get(from).is_some_and(|edit| edit.range.start < range.end)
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
pub(super) fn runs_on(entry: KeyValue<'_>) -> bool {
    swallowed_key(entry.value()).is_some()
}

/// The reported slip that has swallowed `key` in `section`, if one has.
pub(crate) fn swallower<'a>(section: Section<'a>, key: &str) -> Option<KeyValue<'a>> {
    // A unit is asked about once for each of its menus, so the search is bounded.
    let holds = |text: &[u8]| {
        let mut words =
            text[..text.len().min(2048)].split(|&byte| is_space(byte) || b"=;{}[]".contains(&byte));
        words.any(|word| word.eq_ignore_ascii_case(key.as_bytes()))
    };
    section.odd_entries().take(64).find(|&entry| {
        holds(entry.key()) && entry.is_stray() || holds(entry.value()) && runs_on(entry)
    })
}

/// Whether `key` is absent from `section` only because a reported slip swallowed it.
pub(super) fn swallows(section: Section<'_>, key: &str) -> bool {
    swallower(section, key).is_some()
}

/// Whether `key` is absent because it is swallowed or misspelt. Both are reported, in a section
/// that the game reads.
pub(super) fn loses(section: Section<'_>, key: &str) -> bool {
    swallows(section, key) || section.entries().take(256).any(|entry| is_slip_for(entry.key(), key))
}

/// Whether `written` is one slip of the pen away from `key`, which is in lower case.
pub(super) fn is_slip_for(written: &[u8], key: &str) -> bool {
    written.len().abs_diff(key.len()) <= 1
        && strsim::osa_distance(&String::from_utf8_lossy(written).to_ascii_lowercase(), key) == 1
}

/// How many more `{` than `}` a field holds.
pub(super) fn braces_swallowed(entry: KeyValue<'_>) -> isize {
    let bytes = entry.key().iter().chain(entry.value());
    bytes.map(|&byte| isize::from(byte == b'{') - isize::from(byte == b'}')).sum()
}
