//! Faults of a file as a whole: its encoding, and where the game stops reading it.

use rayon::prelude::*;
use tadb_schema::Table;

use super::{comments, headers, refusals, slips};
use crate::base::FileId;
use crate::base::{counted, listed};
use crate::check::diagnostics::{Code, Fault, Level, Sink};
use crate::check::fix;
use crate::input::game::Game;
use crate::input::settings::Folder;
use crate::syntax::{Document, Ending, Refusal, is_space, trim};

pub(crate) fn syntax(sink: &mut Sink<'_>) {
    let game = sink.game;
    sink.each(game.documents().par_chunks(256), |sink, files| {
        files
            .iter()
            .filter(|file| !game.is_never_opened(file.file()))
            .for_each(|file| check(sink, file));
    });
    for in_base in [false, true] {
        empty_files(sink, in_base);
    }
}

fn check(sink: &mut Sink<'_>, file: &Document) {
    if has_byte_order_mark(sink, file) {
        return lose_from(sink, file, 0);
    }
    let unclosed_comment = comments::check(sink, file);
    if let Some(at) = unclosed_comment {
        lose_from(sink, file, at);
    }
    let has_unclosed_header = headers::check(sink, file);
    match file.ending() {
        Ending::Refused(Refusal::Empty, _) => return,
        Ending::Refused(why, at) => {
            if unclosed_comment.is_none() || why == Refusal::TooDeep {
                refusals::report(sink, file, why, at as usize);
            }
            return lose_from(sink, file, 0);
        }
        Ending::StrayBrace(at) => {
            // A swallowed `{` leaves its `}` over. That slip is the cause, and says what it costs.
            let cause = file.odd_entries().find(|&entry| slips::braces_swallowed(entry) > 0);
            slips::check(sink, file, cause.map(|entry| entry.key_span()));
            if cause.is_none() && unclosed_comment.is_none() && !has_unclosed_header {
                stop(sink, file, at as usize, "this `}` closes no section");
            }
            lose_from(sink, file, at as usize);
        }
        Ending::Complete => {
            slips::check(sink, file, None);
            if file.text().len() < file.saved_len() {
                stop(sink, file, file.text().len(), "a NUL byte ends the text");
                lose_from(sink, file, file.text().len());
            }
            keys_outside_sections(sink, file);
        }
    }
    utf8_text(sink, file);
}

fn has_byte_order_mark(sink: &mut Sink<'_>, file: &Document) -> bool {
    let Some((encoding, _)) = encoding_rs::Encoding::for_bom(file.text()) else { return false };
    let (source, target) = (sink.game.file(file.file()), sink.game.settings().encoding);
    let level = if fix::may_change(source) { Level::Error } else { Level::Warning };
    sink.report(level, Code::ByteOrderMark, file.span(0..0), || {
        let form =
            if encoding == encoding_rs::UTF_8 { "UTF-8 with a byte order mark" } else { "UTF-16" };
        Fault::new(format!("the game reads nothing from {}: it was saved as {form}", source.path()))
            .help(format!("save it as {}", target.name()))
            .mendable(fix::recoded(file.saved(), target).is_ok())
    });
    true
}

/// The game stops reading at `at`, and keeps what came before.
fn stop(sink: &mut Sink<'_>, file: &Document, at: usize, why: &str) {
    let rest = file.text().get(at + 1..).unwrap_or(&file.saved()[at..]);
    let hides_nothing =
        rest.iter().all(|&byte| is_space(byte) || matches!(byte, 0 | b'}' | b';' | 0x1A));
    let game = sink.game;
    sink.report(Level::note_if(hides_nothing), Code::StrayBrace, file.span(at..at + 1), || {
        let lost: Vec<_> =
            names_in(rest).take(1000).map(|name| format!("[{}]", game.quote(name))).collect();
        let consequence = match () {
            () if hides_nothing => "the game stops reading here, though nothing follows".to_owned(),
            () if lost.is_empty() => "the game ignores the rest of this file".to_owned(),
            () => format!("the game ignores the rest of this file, with {}", listed(lost, 4)),
        };
        let is_utf16 = at < 2 && file.saved()[at] == 0;
        Fault::new(consequence).label(why).help(if is_utf16 {
            refusals::UTF16_HELP
        } else {
            "remove it"
        })
    });
}

fn keys_outside_sections(sink: &mut Sink<'_>, file: &Document) {
    // A file of `gamedata/` may be some other engine's, and its top-level keys are kept.
    if sink.game.file(file.file()).folder() == Folder::Gamedata
        && table_of(sink.game, file.file()).is_none()
    {
        return;
    }
    let game = sink.game;
    for entry in file.root().entries().filter(|entry| !entry.is_stray()) {
        sink.warn(Code::KeyOutsideSection, entry.key_span(), || {
            Fault::new(format!(
                "`{}` is not read: it stands outside any section",
                game.quote(entry.key())
            ))
            .help("move it between a section's braces")
            .cause(file.file().index().to_string())
        });
    }
}

fn utf8_text(sink: &mut Sink<'_>, file: &Document) {
    let (game, text) = (sink.game, file.text());
    let first = encoding_rs::Encoding::ascii_valid_up_to(text);
    if first == text.len() || game.settings().encoding == encoding_rs::UTF_8 {
        return;
    }
    let Some(meant) = str::from_utf8(&text[first..]).ok().and_then(|rest| rest.chars().next())
    else {
        return;
    };
    let bytes = first..first + meant.len_utf8();
    sink.warn(Code::Utf8Text, file.span(bytes.clone()), || {
        let shown = game.decode(&text[bytes]);
        let fault = Fault::new(format!(
            "this file was saved as UTF-8, so the game shows `{meant}` as `{shown}`"
        ));
        if meant == char::REPLACEMENT_CHARACTER {
            let mend = format!(
                "an editor lost the letter that stood here: type it again, and save as {}",
                game.settings().encoding.name()
            );
            fault.help(mend).cause("lost letters")
        } else {
            fault
                .help(format!("save it as {}", game.settings().encoding.name()))
                .cause("whole letters")
        }
    });
}

/// One warning for all, in the source or in its bases. Masking a lower file is how mods delete it.
fn empty_files(sink: &mut Sink<'_>, in_base: bool) {
    let game = sink.game;
    let empty = game.documents().iter().filter(|file| file.saved_len() == 0).map(Document::file);
    let is_pointless =
        |&id: &FileId| game.sources().hidden(id).is_empty() && !game.is_never_opened(id);
    let empty: Vec<_> =
        empty.filter(|&id| game.file(id).in_base() == in_base).filter(is_pointless).collect();
    let Some(&first) = empty.first() else { return };
    sink.warn(Code::EmptyFile, first, || {
        let names = listed(empty.iter().map(|&id| game.file(id).path()), 6);
        Fault::new(format!("nothing is loaded from {}", counted(empty.len(), "empty file")))
            .note(format!("empty: {names}"))
            .help("a mod deletes a file of its base with an empty one; if that is meant, give that `--base`")
    });
}

/// The table that names in this file define records of.
pub(super) fn table_of(game: &Game, file: FileId) -> Option<Table> {
    let gamedata = [("moveinfo", Table::MovementClass), ("sound", Table::SoundCategory)];
    let found = || gamedata.into_iter().find(|(stem, _)| game.is_gamedata(file, stem));
    table_of_folder(game.file(file).folder()).or_else(|| Some(found()?.1))
}

pub(super) fn table_of_folder(folder: Folder) -> Option<Table> {
    match folder {
        Folder::Weapons => Some(Table::Weapon),
        Folder::Units => Some(Table::Unit),
        Folder::Features => Some(Table::Feature),
        _ => None,
    }
}

/// Marks whatever `file` would have defined from `start` on as lost.
fn lose_from(sink: &mut Sink<'_>, file: &Document, start: usize) {
    let Some(table) = table_of(sink.game, file.file()) else { return };
    // Without its NULs, UTF-16 is near enough to be searched.
    let text: Vec<u8> = file.saved()[start..].iter().copied().filter(|&byte| byte != 0).collect();
    lose_names(sink, table, &text);
}

/// Marks what `text`, which need not parse, seems to define as lost.
pub(super) fn lose_names(sink: &mut Sink<'_>, table: Table, text: &[u8]) {
    let after_equals = memchr::memchr_iter(b'=', text).filter(|&at| {
        crate::syntax::trim_end(&text[..at])
            .last_chunk::<4>()
            .is_some_and(|key| key.eq_ignore_ascii_case(b"name"))
    });
    let is_named_by_key = matches!(table, Table::Unit | Table::MovementClass);
    let by_key = after_equals.filter(|_| is_named_by_key).map(|at| word(&text[at + 1..]));
    for name in names_in(text).chain(by_key).take(100_000) {
        sink.lose(table, name);
    }
}

/// What look like the names of sections in `text`.
pub(super) fn names_in(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let names = memchr::memchr_iter(b'[', text).map(|at| word(&text[at + 1..]));
    names.filter(|name| !name.eq_ignore_ascii_case(b"damage"))
}

fn word(text: &[u8]) -> &[u8] {
    trim(&text[..text.iter().take(256).take_while(|byte| !b"[]{};\n".contains(byte)).count()])
}
