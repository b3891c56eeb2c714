//! Units and movement classes that the game loses, or reads otherwise than they look.

use tadb_schema::Table;

use super::repeats::packer_order;
use super::{Rules, comments, headers};
use crate::check::diagnostics::{Code, Fault, Level, Place};
use crate::check::{Checker, run_on};
use crate::rules::value::file_stem;
use crate::rules::{COPYRIGHT, Formality, Outcome, Reason, RecordId};
use crate::syntax::{Document, Ending, KeyValue, Section};

/// A file that has no `[UNITINFO]`, or whose `section` has no `UnitName`.
pub(super) fn no_unit(cx: &mut Checker<'_>, file: &Document, section: Option<Section<'_>>) {
    let game = cx.game;
    // An empty file masks a unit on purpose, and those who name it should still be told.
    if file.saved_len() == 0 {
        return;
    }
    cx.mark_lost(Table::Unit, game.stem(file.file()), None);
    let is_reported = match section {
        Some(section) => run_on::swallows(section, "unitname"),
        None => {
            file.ending() != Ending::Complete
                || file.text().len() < file.saved_len()
                || run_on::swallows(file.root(), "unitinfo")
                || comments::hides_keys(file)
        }
    };
    if is_reported {
        return;
    }
    let (path, first) = (game.file(file.file()).path(), section.or(file.root().sections().next()));
    let place = first.map_or(file.span(0..0), Section::span);
    cx.warn(Code::NoUnitinfo, place, || match section {
        Some(_) => Fault::new(format!("{path} gives no unit: it has no `UnitName`"))
            .help(format!("add `UnitName={};`", game.quote(game.stem(file.file())))),
        None => Fault::new(format!(
            "the game loses every unit from {path} on: that has no [UNITINFO] section"
        ))
        .note("the pack lacks only this one")
        .help("add the section, or remove the file"),
    });
}

fn unit_name<'a>(unit: Section<'a>) -> &'a [u8] {
    unit.get("unitname").map_or(&[], KeyValue::value)
}

pub(super) fn duplicate(
    cx: &mut Checker<'_>,
    winner: Section<'_>,
    loser: Section<'_>,
    is_named_after: bool,
) {
    let (name, path) = (cx.game.quote(unit_name(loser)), cx.game.file(loser.id().file).path());
    let [kept, lost] =
        [winner, loser].map(|it| it.get("unitname").map_or(it.span(), KeyValue::value_span));
    cx.warn(Code::DuplicateUnit, lost, || {
        let why = if is_named_after { "named after the unit" } else { "listed first" };
        Fault::new(format!(
            "the game makes two units called {name}: another file also has that UnitName"
        ))
        .also(kept, format!("this file is {why}"))
        .note(format!("the pack leaves {path} out"))
        .help("give each unit a name of its own")
    });
    if !is_named_after {
        packer_order(cx, kept, lost, &name);
    }
}

/// `line` is the key at fault, if the unit has it.
pub(super) fn fails_in_retail(
    cx: &mut Checker<'_>,
    unit: Section<'_>,
    line: Option<KeyValue<'_>>,
    formality: Formality,
) {
    let game = cx.game;
    let is_reported = line.map_or_else(|| run_on::swallows(unit, "copyright"), run_on::runs_on);
    if is_reported && !matches!(formality, Formality::Version) {
        return;
    }
    cx.warn(Code::RetailDropsUnit, line.map_or(unit.span(), KeyValue::value_span), || {
        let name = game.quote(unit_name(unit));
        let dropped = |why: &str| Fault::new(format!("the original executable drops {name}: {why}")).cause(why);
        match formality {
            Formality::Copyright => {
                dropped(if line.is_some() { "its `Copyright` is not the exact line" } else { "it has no `Copyright`" })
                    .help(format!("write `Copyright={COPYRIGHT};`"))
            }
            Formality::Version => {
                let (major, minor) = game.settings().max_unit_version.unwrap_or_default();
                dropped(&format!("its `Version` is later than {major}.{minor}"))
                    .help("this is the version of the game that the unit needs, not the unit's own")
            }
            Formality::FileName => {
                let wanted = format!("{}.{}", game.quote(file_stem(unit_name(unit))), game.settings().unit_extension);
                Fault::new(format!("the original executable leaves {name} hollow: it reads the unit's keys from {wanted}"))
                    .help(format!("rename this file to {wanted}, or change the `UnitName`"))
            }
        }
    });
}

pub(super) fn yard_map(
    cx: &mut Checker<'_>,
    unit: Section<'_>,
    map: Option<KeyValue<'_>>,
    [letters, cells]: [u32; 2],
    is_filled: bool,
) {
    let game = cx.game;
    if map.is_some_and(run_on::runs_on)
        || ["yardmap", "bmcode"].iter().any(|key| run_on::swallows(unit, key))
    {
        return;
    }
    let (name, span) =
        (|| game.quote(unit_name(unit)), map.map_or(unit.span(), KeyValue::value_span));
    if let Some(map) = map.filter(|_| is_filled) {
        // One letter for the whole footprint is how most buildings are written.
        let mut written = map.value().iter().filter(|byte| !byte.is_ascii_whitespace());
        let is_uniform = written.next().is_none_or(|first| written.all(|letter| letter == first));
        if letters > 1 {
            cx.report(Level::note_if(is_uniform), Code::YardmapSize, span, || {
                let what = if letters > cells { "ignores the rest" } else { "repeats the last" };
                Fault::new(format!("the `YardMap` of {} has {letters} letters for {cells} cells, so the game {what}", name()))
                    .note_if(!is_uniform, "rows are as long as the footprint is wide, whatever spaces are between them")
                    .help("write one letter for each cell, or check the footprint and the movement class")
            });
        }
        return;
    }
    // Without `BMcode` the file hardly says that it is a building.
    cx.report(Level::note_if(map.is_none() && unit.get("bmcode").is_none()), Code::ShortYardmap, span, || {
        let why = match map {
            Some(_) => format!("its `YardMap` fills {letters} of {cells}"),
            None => "it is a building without a `YardMap`".to_owned(),
        };
        Fault::new(format!("the game fills cells of {} from stale memory: {why}", name()))
            .note("in the pack those cells are open")
            .help("end the map in one of `. y O c o Y C w f G`, which then repeats; letter case counts")
    });
}

pub(super) fn check(cx: &mut Checker<'_>, rules: Rules<'_>) {
    let Rules { pack, game, decisions } = rules;
    for decision in decisions.iter() {
        let Outcome::Dropped(Reason::ByClass { class }) = decision.outcome else { continue };
        let Some(entry) = game.field(decision.node) else { continue };
        cx.report(Level::Note, Code::OverriddenByClass, entry.key_span(), || {
            let [key, unit] = [entry.key(), unit_name(entry.section())].map(|it| game.quote(it));
            let class = rules.name(RecordId { table: Table::MovementClass, position: class });
            let why = format!("its class {class} supplies the value");
            Fault::new(format!("`{key}` of {unit} has no effect: {why}")).cause(class)
        });
    }

    let (count, limit) = (pack.units().len(), game.settings().limits.units as usize);
    if let Some(first) = pack.units().nth(limit) {
        cx.warn(Code::TooManyUnits, Place::Nowhere, || {
            let first = first.unitname();
            Fault::new(format!(
                "there are {count} units, and the game's categories have room for {limit}"
            ))
            .note(format!("the pack keeps them all; the first without a place is {first}"))
            .help("if the mod is for a patched engine, raise `units` under [limits] in tadb.toml")
        });
    }
}

pub(super) fn class_not_read(cx: &mut Checker<'_>, section: Section<'_>) {
    if headers::is_unclosed(section) {
        return;
    }
    if let Some(name) = section.get("name") {
        cx.mark_lost(Table::MovementClass, name.value(), None);
    }
    let name = cx.game.quote(section.name());
    cx.warn(Code::ClassNotRead, section.span(), || {
        Fault::new(format!("[{name}] is never read, so units that name it use their own keys"))
            .help("the game reads only [CLASS0] to [CLASS31]; `tadb slots` lists the free ones")
    });
}
