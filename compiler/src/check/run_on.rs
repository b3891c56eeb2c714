//! Tells a value that lacks its `;`, and so runs on into the next key, from one that is just long.
//!
//! Invariant: one line of prose is never taken for two fields.

use std::ops::Range;

use tadb_schema::{Reader, Table, fold};

use crate::rules::LANGUAGES;
use crate::rules::keys::KeyTable;
use crate::syntax::{KeyValue, Section, is_space, number, numbered, trim, trim_end};

/// What a key's value is, going by the key alone.
#[derive(Clone, Copy, PartialEq)]
enum ValueKind {
    Number,
    /// A name or a list of words.
    Word,
    /// Text for players.
    Prose,
    Unknown,
}

/// The tables in which sections have enough keys to tell one by.
fn tables() -> impl Iterator<Item = &'static KeyTable> {
    [Table::Unit, Table::Weapon, Table::Feature].into_iter().map(|it| KeyTable::of(it.array()))
}

fn kind_of(key: &[u8]) -> ValueKind {
    let ends_in = |end: &str| {
        key.len() >= end.len() && fold::eq(end.as_bytes(), &key[key.len() - end.len()..])
    };
    let is_prose = ["description", "text", "copyright", "designation"].into_iter().any(ends_in)
        || ends_in("name") && !ends_in("unitname") && !ends_in("objectname")
        || LANGUAGES.into_iter().any(ends_in)
        || numbered(key, "line").is_some();
    let reader = tables()
        .find_map(|table| Some(table.fields().get(table.find(key)?).and_then(|it| it.reader)));
    match reader {
        _ if is_prose => ValueKind::Prose,
        Some(Some(Reader::Text | Reader::Words) | None) => ValueKind::Word,
        Some(Some(_)) => ValueKind::Number,
        None => ValueKind::Unknown,
    }
}

/// Whether `value` is a number that `word=` follows on the same line, and so plainly two fields.
pub(crate) fn is_number_then_key(key: &[u8], value: &[u8]) -> bool {
    let rest = number::float(value).rest;
    let Some(equals) = memchr::memchr(b'=', rest) else { return false };
    let word = trim(&rest[..equals]);
    let is_word =
        !word.is_empty() && word.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let has_shape = rest.len() < value.len() && is_space(rest[0]) && is_word;
    has_shape
        && match kind_of(key) {
            ValueKind::Number => true,
            ValueKind::Unknown => {
                !is_space(rest[equals - 1])
                    || number::float(trim(&rest[equals + 1..])).rest.is_empty()
            }
            ValueKind::Word | ValueKind::Prose => false,
        }
}

/// Where in the value of `entry` the first key lies that has become part of it.
pub(crate) fn swallowed_key(entry: KeyValue<'_>) -> Option<Range<usize>> {
    let (value, mut from) = (entry.value(), 0);
    memchr::memchr_iter(b'=', value).find_map(|equals| {
        let piece = std::mem::replace(&mut from, equals + 1);
        let before = trim_end(&value[piece..equals]);
        let is_in_word = |byte: &&u8| !is_space(**byte) && !b"{}".contains(byte);
        let word = before.iter().rev().take_while(is_in_word).count();
        let key = piece + before.len() - word..piece + before.len();
        // With nothing before it in the value, the key may still stand on a line of its own.
        let lead = if key.start == 0 { entry.before_value() } else { &value[piece..key.start] };
        let is_key = lead.iter().any(|byte| b"\n{}".contains(byte))
            || piece == 0 && is_number_then_key(entry.key(), value)
            || is_key_in_line(entry.key(), &value[key.clone()], &value[key.end..]);
        (word > 0 && is_key).then_some(key)
    })
}

/// Whether `word`, which `after` follows in the middle of a line, was meant as a key beside `host`.
fn is_key_in_line(host: &[u8], word: &[u8], after: &[u8]) -> bool {
    let is_sibling = tables().any(|table| table.find(host).is_some() && table.find(word).is_some());
    // In prose, only a key with a value of its own kind stands out.
    let is_like_a_field = || {
        after.strip_prefix(b"=").is_some_and(|value| {
            let value = trim(&value[..value.len().min(256)]);
            match kind_of(word) {
                ValueKind::Prose => true,
                ValueKind::Number => number::float(value).rest.is_empty(),
                ValueKind::Word | ValueKind::Unknown => !value.contains(&b' '),
            }
        })
    };
    is_sibling && (kind_of(host) != ValueKind::Prose || is_like_a_field())
}

/// Whether a missing `;` has been reported for this field, so that its value needs no more words.
pub(crate) fn runs_on(entry: KeyValue<'_>) -> bool {
    swallowed_key(entry).is_some()
}

/// The reported field that has swallowed `key` in `section`, if one has.
pub(crate) fn swallower<'a>(section: Section<'a>, key: &str) -> Option<KeyValue<'a>> {
    // A unit is asked about once for each of its menus, so the search is bounded.
    let holds = |text: &[u8]| {
        let mut words =
            text[..text.len().min(2048)].split(|&byte| is_space(byte) || b"=;{}[]".contains(&byte));
        words.any(|word| word.eq_ignore_ascii_case(key.as_bytes()))
    };
    let mut odd = section.odd_entries().take(64);
    odd.find(|&entry| {
        holds(entry.key()) && entry.is_stray() || holds(entry.value()) && runs_on(entry)
    })
}

/// Whether `key` is absent from `section` only because a reported field swallowed it.
pub(crate) fn swallows(section: Section<'_>, key: &str) -> bool {
    swallower(section, key).is_some()
}

/// Whether `key` is absent because it is swallowed or misspelt. Both are reported, in a section
/// that the game reads.
pub(crate) fn is_swallowed_or_misspelt(section: Section<'_>, key: &str) -> bool {
    swallows(section, key)
        || section.entries().take(256).any(|entry| is_misspelling(entry.key(), key))
}

/// Whether `written` is one typing error away from `key`.
pub(crate) fn is_misspelling(written: &[u8], key: &str) -> bool {
    let written = String::from_utf8_lossy(written);
    written.len().abs_diff(key.len()) <= 1
        && strsim::osa_distance(&written.to_ascii_lowercase(), &key.to_ascii_lowercase()) == 1
}

/// How many more `{` than `}` a field holds.
pub(crate) fn braces_swallowed(entry: KeyValue<'_>) -> isize {
    let bytes = entry.key().iter().chain(entry.value());
    bytes.map(|&byte| isize::from(byte == b'{') - isize::from(byte == b'}')).sum()
}
