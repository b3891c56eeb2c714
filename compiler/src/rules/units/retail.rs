//! The formalities for which the original executable drops a unit, or leaves it hollow.

use tadb_schema::records::Unit;

use crate::input::game::Game;
use crate::rules::fields::SectionKeys;
use crate::rules::names::Definition;
use crate::rules::value::file_stem;
use crate::rules::writer::RecordWriter;
use crate::rules::{Formality, Outcome};
use crate::syntax::{NodeId, Section, number};

/// The line that the original executable demands of a unit. Any year will do.
pub(crate) const COPYRIGHT: &str = "Copyright 1997 Humongous Entertainment. All rights reserved.";

/// Whether the original executable loads the unit whole. Each reason why not is noted.
pub(super) fn loads<'a>(
    writer: &mut RecordWriter<'a>,
    unit: &Definition<'a>,
    keys: &SectionKeys<'a, Unit>,
) -> bool {
    let [copyright, version, name] =
        ["copyright", "version", "unitname"].map(|key| keys.named(key));
    let latest = writer.game.settings().max_unit_version;
    let checks = [
        (Formality::Copyright, copyright, copyright.is_some_and(|it| is_copyright(it.value()))),
        (
            Formality::Version,
            version,
            version.zip(latest).is_none_or(|(it, latest)| major_and_minor(it.value()) <= latest),
        ),
        (Formality::FileName, name, is_named_after(writer.game, unit.section, &unit.name)),
    ];
    for (formality, entry, _) in checks.into_iter().filter(|(.., holds)| !holds) {
        writer.log.note(
            entry.map_or(unit.section.into(), NodeId::from),
            Outcome::FailsInRetail(formality),
        );
    }
    checks.iter().all(|&(.., holds)| holds)
}

/// Whether `section` is in the file that the game opens for a unit of this name.
pub(super) fn is_named_after(game: &Game, section: Section<'_>, unitname: &[u8]) -> bool {
    game.stem(section.id().file).eq_ignore_ascii_case(file_stem(unitname))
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
