//! Faults of a file as a whole: its encoding, and where the game stops reading it.

use tadb_schema::Table;

use super::refusals::UTF16_HELP;
use super::{comments, headers, refusals};
use crate::base::{FileId, counted, listed};
use crate::check::diagnostics::{Code, Fault, Level, Place};
use crate::check::fix::{self, Change, Edit};
use crate::check::{Checker, run_on};
use crate::input::game::Game;
use crate::input::settings::Folder;
use crate::rules::{Decisions, table_of};
use crate::syntax::{
    BYTES_TO_A_SECTION, Document, Ending, MAX_FIELDS, MAX_SECTIONS, MAX_TINY_SECTIONS, Refusal,
    is_space, trim, trim_end,
};

/// Checks every file but the pages, of which the game opens only some.
pub(crate) fn syntax(cx: &mut Checker<'_>) {
    let game = cx.game;
    let is_opened = |id| game.file(id).folder() != Folder::Guis && !game.is_never_opened(id);
    for file in game.documents().iter().filter(|file| is_opened(file.file())) {
        check(cx, file);
        utf8_text(cx, file);
    }
    let empty = game.documents().iter().filter(|file| file.saved_len() == 0).map(|it| it.file());
    let pointless = empty.filter(|&id| is_opened(id) && game.sources().hidden(id).is_empty());
    let (of_bases, own): (Vec<_>, Vec<_>) = pointless.partition(|&id| game.file(id).in_base());
    empty_files(cx, &own);
    empty_files(cx, &of_bases);
}

pub(crate) fn syntax_of_pages(cx: &mut Checker<'_>, decisions: &Decisions) {
    let game = cx.game;
    let pages = std::collections::BTreeSet::from_iter(decisions.menus.files_in_use());
    pages.into_iter().for_each(|page| check(cx, game.document(page)));
}

/// Which file passes the limit depends on the threads, so the largest is named.
pub(crate) fn size_limits(cx: &mut Checker<'_>) {
    let (game, files) = (cx.game, cx.game.documents().iter());
    let is_over = |file: &Document| matches!(file.ending(), Ending::Refused(Refusal::TooMany, _));
    let limit = if files.clone().any(|file| is_over(file)) {
        let [sections, fields] = [MAX_SECTIONS, MAX_FIELDS].map(|most| most / 1_000_000);
        format!("{sections} million sections and {fields} million fields")
    } else if game.has_too_many_tiny_sections {
        format!("{MAX_TINY_SECTIONS} sections that average under {BYTES_TO_A_SECTION} bytes")
    } else {
        return;
    };
    cx.report(Level::Error, Code::LimitPassed, Place::Nowhere, || {
        let largest = files.max_by_key(|file| file.saved_len()).map(|file| game.file(file.file()));
        let fault = Fault::new(format!("the rule files together pass the limit of {limit}"));
        largest.into_iter().fold(fault, |fault, file| fault.note(format!("the largest is {file}")))
    });
}

fn check(cx: &mut Checker<'_>, file: &Document) {
    if has_byte_order_mark(cx, file) {
        return mark_rest_lost(cx, file, 0);
    }
    let unclosed_comment = comments::check(cx, file);
    if let Some(at) = unclosed_comment {
        mark_rest_lost(cx, file, at);
    }
    let has_unclosed_header = headers::check(cx, file);
    match file.ending() {
        Ending::Refused(Refusal::Empty, _) => {}
        Ending::Refused(why, at) => {
            if unclosed_comment.is_none() || why == Refusal::TooDeep {
                refusals::report(cx, file, why, at as usize);
            }
            mark_rest_lost(cx, file, 0);
        }
        Ending::StrayBrace(at) => {
            // A swallowed `{` leaves its `}` over. That field is the cause, and says what it costs.
            let cause = file.odd_entries().find(|&entry| run_on::braces_swallowed(entry) > 0);
            super::run_on::check(cx, file, cause.map(|entry| entry.key_span()));
            if cause.is_none() && unclosed_comment.is_none() && !has_unclosed_header {
                stop(cx, file, at as usize, "this `}` closes no section");
            }
            mark_rest_lost(cx, file, at as usize);
        }
        Ending::Complete => {
            super::run_on::check(cx, file, None);
            if file.text().len() < file.saved_len() {
                stop(cx, file, file.text().len(), "a NUL byte ends the text");
                mark_rest_lost(cx, file, file.text().len());
            }
            keys_outside_sections(cx, file);
        }
    }
}

fn has_byte_order_mark(cx: &mut Checker<'_>, file: &Document) -> bool {
    let Some((encoding, _)) = encoding_rs::Encoding::for_bom(file.text()) else { return false };
    let (source, target) = (cx.game.file(file.file()), cx.game.settings().encoding);
    let level = if fix::may_change(source) { Level::Error } else { Level::Warning };
    cx.report(level, Code::ByteOrderMark, file.span(0..0), || {
        let form =
            if encoding == encoding_rs::UTF_8 { "UTF-8 with a byte order mark" } else { "UTF-16" };
        let (range, change) = (0..file.saved_len(), Change::Recode(target));
        let edits =
            |bytes: Option<_>| Vec::from_iter(bytes.map(|bytes| Edit { range, bytes, change }));
        Fault::new(format!("the game reads nothing from {}: it was saved as {form}", source.path()))
            .help(format!("save it as {}", target.name()))
            .fix(fix::recoded(file.saved(), target).map(edits))
    });
    true
}

/// The game stops reading at `at`, and keeps what came before.
fn stop(cx: &mut Checker<'_>, file: &Document, at: usize, why: &str) {
    let rest = file.text().get(at + 1..).unwrap_or(&file.saved()[at..]);
    let hides_nothing =
        rest.iter().all(|&byte| is_space(byte) || matches!(byte, 0 | b'}' | b';' | 0x1A));
    let game = cx.game;
    cx.report(Level::note_if(hides_nothing), Code::StrayBrace, file.span(at..at + 1), || {
        let consequence = match &*sections_in(game, rest) {
            _ if hides_nothing => "the game stops reading here, though nothing follows".to_owned(),
            "" => "the game ignores the rest of this file".to_owned(),
            lost => format!("the game ignores the rest of this file, with {lost}"),
        };
        let is_utf16 = at < 2 && file.saved()[at] == 0;
        Fault::new(consequence).label(why).help(if is_utf16 { UTF16_HELP } else { "remove it" })
    });
}

fn keys_outside_sections(cx: &mut Checker<'_>, file: &Document) {
    // A file of `gamedata/` may be some other engine's, and its top-level keys are kept.
    let (game, id) = (cx.game, file.file());
    if game.file(id).folder() == Folder::Gamedata && defined_table(game, id).is_none() {
        return;
    }
    for entry in file.root().entries().filter(|entry| !entry.is_stray()) {
        cx.warn(Code::KeyOutsideSection, entry.key_span(), || {
            let key = game.quote(entry.key());
            Fault::new(format!("`{key}` is not read: it stands outside any section"))
                .help("move it between a section's braces")
                .cause(file.file().index().to_string())
        });
    }
}

fn utf8_text(cx: &mut Checker<'_>, file: &Document) {
    let (game, text) = (cx.game, file.text());
    let first = encoding_rs::Encoding::ascii_valid_up_to(text);
    let is_reported = || file.is_refused() || encoding_rs::Encoding::for_bom(text).is_some();
    if first == text.len() || is_reported() || game.settings().encoding == encoding_rs::UTF_8 {
        return;
    }
    let Some(meant) = str::from_utf8(&text[first..]).ok().and_then(|rest| rest.chars().next())
    else {
        return;
    };
    let bytes = first..first + meant.len_utf8();
    cx.warn(Code::Utf8Text, file.span(bytes.clone()), || {
        let (shown, encoding) = (game.decode(&text[bytes]), game.settings().encoding.name());
        let (help, cause) = match meant {
            char::REPLACEMENT_CHARACTER => (
                "an editor lost the letter that stood here: type it again, and save",
                "lost letters",
            ),
            _ => ("save it", "whole letters"),
        };
        Fault::new(format!(
            "this file was saved as UTF-8, so the game shows `{meant}` as `{shown}`"
        ))
        .help(format!("{help} as {encoding}"))
        .cause(cause)
    });
}

/// One warning for all, in the source or in its bases. Masking a lower file is how mods delete it.
fn empty_files(cx: &mut Checker<'_>, empty: &[FileId]) {
    let game = cx.game;
    let Some(&first) = empty.first() else { return };
    cx.warn(Code::EmptyFile, first, || {
        let names = listed(empty.iter().map(|&id| game.file(id).path()), 6);
        Fault::new(format!("nothing is loaded from {}", counted(empty.len(), "empty file")))
            .note(format!("empty: {names}"))
            .help("a mod deletes a file of its base with an empty one; if that is meant, give that `--base`")
    });
}

/// The table that this file defines records of, if other records can name those.
pub(super) fn defined_table(game: &Game, file: FileId) -> Option<Table> {
    use Table::{Feature, MovementClass, SoundCategory, Unit, Weapon};
    table_of(game, file)
        .filter(|it| matches!(it, Weapon | Unit | Feature | MovementClass | SoundCategory))
}

/// Marks whatever `file` would have defined from `start` on as lost.
fn mark_rest_lost(cx: &mut Checker<'_>, file: &Document, start: usize) {
    let Some(table) = table_of(cx.game, file.file()) else { return };
    // Without its NULs, UTF-16 is near enough to be searched.
    let text: Vec<u8> = file.saved()[start..].iter().copied().filter(|&byte| byte != 0).collect();
    let unread_file = Some(file.file());
    defined_names(table, &text).for_each(|name| cx.mark_lost(table, name, unread_file));
}

/// Marks what `text`, which need not parse, seems to define as lost.
pub(super) fn mark_names_lost(cx: &mut Checker<'_>, table: Table, text: &[u8]) {
    defined_names(table, text).for_each(|name| cx.mark_lost(table, name, None));
}

fn defined_names(table: Table, text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let after_equals = memchr::memchr_iter(b'=', text).filter(|&at| {
        trim_end(&text[..at]).last_chunk::<4>().is_some_and(|key| key.eq_ignore_ascii_case(b"name"))
    });
    let is_named_by_key = matches!(table, Table::Unit | Table::MovementClass);
    let by_key = after_equals.filter(move |_| is_named_by_key).map(|at| word(&text[at + 1..]));
    names_in(text).chain(by_key).take(100_000)
}

/// `[A] and [B]`, for the sections that `text` seems to have.
pub(super) fn sections_in(game: &Game, text: &[u8]) -> String {
    listed(names_in(text).take(1000).map(|name| format!("[{}]", game.quote(name))), 4)
}

/// What look like the names of sections in `text`.
pub(super) fn names_in(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let names = memchr::memchr_iter(b'[', text).map(|at| word(&text[at + 1..]));
    names.filter(|name| !name.eq_ignore_ascii_case(b"damage"))
}

fn word(text: &[u8]) -> &[u8] {
    trim(&text[..text.iter().take(256).take_while(|byte| !b"[]{};\n".contains(byte)).count()])
}
