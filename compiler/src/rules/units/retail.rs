//! The formalities for which the original executable drops a unit, or leaves it hollow.

use tadb_schema::records::Unit;

use crate::check::diagnostics::Sink;
use crate::check::lints::units as faults;
use crate::check::lints::units::COPYRIGHT;
use crate::input::game::Game;
use crate::rules::fields::Given;
use crate::rules::names::Choice;
use crate::syntax::{Section, number};

/// Whether the original executable loads the unit whole. Each reason why not is reported.
pub(super) fn loads<'a>(sink: &mut Sink<'a>, unit: &Choice<'a>, given: &Given<'a, Unit>) -> bool {
    let copyright = given.named("copyright");
    let has_copyright = copyright.is_some_and(|entry| is_copyright(entry.value()));
    if !has_copyright {
        faults::wrong_copyright(sink, &unit.name, unit.section, copyright);
    }

    let version = given.named("version").zip(sink.game.settings().max_unit_version);
    let too_new = version.filter(|(entry, latest)| major_and_minor(entry.value()) > *latest);
    if let Some((entry, latest)) = too_new {
        faults::version_too_new(sink, &unit.name, entry, latest);
    }

    let is_named = is_named_after(sink.game, unit.section, &unit.name);
    if !is_named {
        faults::file_misnamed(sink, &unit.name, file_stem(&unit.name), unit.section);
    }
    has_copyright && too_new.is_none() && is_named
}

/// Whether `section` is in the file that the game opens for a unit of this name.
pub(super) fn is_named_after(game: &Game, section: Section<'_>, unitname: &[u8]) -> bool {
    game.stem(section.id().file).eq_ignore_ascii_case(file_stem(unitname))
}

/// The game takes a dot in the name for the start of an extension.
fn file_stem(unitname: &[u8]) -> &[u8] {
    &unitname[..memchr::memchr(b'.', unitname).unwrap_or(unitname.len())]
}

/// The line must match with its case, but for the four bytes of the year.
fn is_copyright(text: &[u8]) -> bool {
    let wanted = COPYRIGHT.as_bytes();
    text.len() == wanted.len() && text[..10] == wanted[..10] && text[14..] == wanted[14..]
}

/// Only the first decimal counts: 3.19 is 3.1.
fn major_and_minor(text: &[u8]) -> (i32, i32) {
    let version = number::float(text).value;
    (version.floor() as i32, ((version - version.floor()) * 10.0).floor() as i32)
}
