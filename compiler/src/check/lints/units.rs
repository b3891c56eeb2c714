//! Units and movement classes that the game loses, or reads otherwise than they look.

use tadb_runtime::Pack;
use tadb_schema::Table;

use super::repeats::packer_order;
use super::{comments, headers, slips};
use crate::check::diagnostics::{Code, Fault, Level, Place, Sink};
use crate::syntax::{Document, Ending, KeyValue, Section};

/// The line that the original executable demands of a unit. Any year will do.
pub(crate) const COPYRIGHT: &str = "Copyright 1997 Humongous Entertainment. All rights reserved.";

/// A file that has no `[UNITINFO]`, or whose `section` has no `UnitName`.
pub(crate) fn no_unit(sink: &mut Sink<'_>, file: &Document, section: Option<Section<'_>>) {
    let game = sink.game;
    // An empty file masks a unit on purpose, and those who name it should still be told.
    if file.saved_len() == 0 {
        return;
    }
    sink.lose(Table::Unit, game.stem(file.file()));
    let is_reported = match section {
        Some(section) => slips::swallows(section, "unitname"),
        None => {
            file.ending() != Ending::Complete
                || file.text().len() < file.saved_len()
                || slips::swallows(file.root(), "unitinfo")
                || comments::hides_keys(file)
        }
    };
    if is_reported {
        return;
    }
    let (path, first) = (game.file(file.file()).path(), section.or(file.root().sections().next()));
    let place = first.map_or(file.span(0..0), Section::span);
    sink.warn(Code::NoUnitinfo, place, || match section {
        Some(_) => Fault::new(format!("{path} gives no unit: it has no `UnitName`"))
            .help(format!("add `UnitName={};`", game.quote(game.stem(file.file())))),
        None => Fault::new(format!("{path} gives no unit: it has no [UNITINFO] section"))
            .note("the original executable also loses every unit that is listed after it"),
    });
}

pub(crate) fn duplicate(
    sink: &mut Sink<'_>,
    name: &[u8],
    winner: Section<'_>,
    loser: Section<'_>,
    is_named_after: bool,
) {
    let (name, path) = (sink.game.quote(name), sink.game.file(loser.id().file).path());
    let [kept, lost] = [winner, loser]
        .map(|section| section.get("unitname").map_or(section.span(), KeyValue::value_span));
    sink.warn(Code::DuplicateUnit, lost, || {
        Fault::new(format!("{path} is left out: another file also has the UnitName {name}"))
            .also(
                kept,
                if is_named_after {
                    "this file is named after the unit"
                } else {
                    "this file is listed first"
                },
            )
            .note("the original executable makes two units of the name")
            .help("give each unit a name of its own")
    });
    if !is_named_after {
        packer_order(sink, kept, lost, &name);
    }
}

pub(crate) fn wrong_copyright(
    sink: &mut Sink<'_>,
    name: &[u8],
    unit: Section<'_>,
    line: Option<KeyValue<'_>>,
) {
    if line.map_or_else(|| slips::swallows(unit, "copyright"), slips::runs_on) {
        return;
    }
    let game = sink.game;
    sink.warn(Code::RetailDropsUnit, line.map_or(unit.span(), KeyValue::value_span), || {
        let why = if line.is_some() {
            "its `Copyright` is not the exact line"
        } else {
            "it has no `Copyright`"
        };
        Fault::new(format!("the original executable drops {}: {why}", game.quote(name)))
            .help(format!("write `Copyright={COPYRIGHT};`"))
            .cause(why)
    });
}

pub(crate) fn version_too_new(
    sink: &mut Sink<'_>,
    name: &[u8],
    version: KeyValue<'_>,
    (major, minor): (i32, i32),
) {
    let game = sink.game;
    sink.warn(Code::RetailDropsUnit, version.value_span(), || {
        Fault::new(format!(
            "the original executable drops {}: its `Version` is later than {major}.{minor}",
            game.quote(name)
        ))
        .help("this is the version of the game that the unit needs, not the unit's own")
        .cause("version")
    });
}

pub(crate) fn file_misnamed(sink: &mut Sink<'_>, name: &[u8], stem: &[u8], unit: Section<'_>) {
    let (game, line) = (sink.game, unit.get("unitname"));
    if line.is_some_and(slips::runs_on) {
        return;
    }
    sink.warn(Code::RetailDropsUnit, line.map_or(unit.span(), KeyValue::value_span), || {
        let wanted = format!("{}.{}", game.quote(stem), game.settings().unit_extension);
        Fault::new(format!(
            "the original executable leaves {} hollow: it reads the unit's keys from {wanted}",
            game.quote(name)
        ))
        .help(format!("rename this file to {wanted}, or change the `UnitName`"))
    });
}

pub(crate) fn short_yardmap(
    sink: &mut Sink<'_>,
    name: &[u8],
    unit: Section<'_>,
    map: Option<KeyValue<'_>>,
    filled: usize,
    cells: usize,
) {
    let is_reported = map.is_some_and(slips::runs_on)
        || ["yardmap", "bmcode"].iter().any(|key| slips::swallows(unit, key));
    if is_reported {
        return;
    }
    // Without `BMcode` the file hardly says that it is a building.
    let (game, harmless) = (sink.game, map.is_none() && unit.get("bmcode").is_none());
    sink.report(Level::note_if(harmless), Code::ShortYardmap, map.map_or(unit.span(), KeyValue::value_span), || {
        let name = game.quote(name);
        let fault = match map {
            Some(_) => Fault::new(format!("the `YardMap` of {name} fills {filled} of its {cells} cells, and the rest stay open")),
            None => Fault::new(format!("{name} is a building without a `YardMap`, so its {cells} cells stay open")),
        };
        fault
            .note("the original executable fills them from stale memory")
            .help("end it in one of `. y O c o Y C w f G`, which then repeats; letter case counts")
    });
}

pub(super) fn check_count(sink: &mut Sink<'_>, pack: &Pack<'_>) {
    let (count, limit) = (pack.units().len(), sink.game.settings().limits.units as usize);
    if let Some(first) = pack.units().nth(limit) {
        sink.warn(Code::TooManyUnits, Place::Nowhere, || {
            Fault::new(format!(
                "there are {count} units, and the game's categories have room for {limit}"
            ))
            .note(format!(
                "the pack keeps them all; the first without a place is {}",
                first.unitname()
            ))
            .help("if the mod is for a patched engine, raise `units` under [limits] in tadb.toml")
        });
    }
}

/// One of a unit's own movement keys, under a class.
#[inline]
pub(crate) fn overridden(sink: &mut Sink<'_>, unit: &[u8], entry: KeyValue<'_>, class: &[u8]) {
    let game = sink.game;
    sink.report(Level::Note, Code::OverriddenByClass, entry.key_span(), || {
        let [key, unit, class] = [entry.key(), unit, class].map(|text| game.quote(text));
        Fault::new(format!("`{key}` of {unit} has no effect: its class {class} supplies the value"))
            .cause(class)
    });
}

pub(crate) fn class_not_read(sink: &mut Sink<'_>, section: Section<'_>) {
    if headers::is_unclosed(section) {
        return;
    }
    if let Some(name) = section.get("name") {
        sink.lose(Table::MovementClass, name.value());
    }
    let name = sink.game.quote(section.name());
    sink.warn(Code::ClassNotRead, section.span(), || {
        Fault::new(format!("[{name}] is never read, so units that name it use their own keys"))
            .help("the game reads only [CLASS0] to [CLASS31]; `tadb slots` lists the free ones")
    });
}
