//! Fills the units from `units/*.fbi`: one to a file, numbered by name.

mod retail;
mod yardmap;

use tadb_schema::records::{Movement, Pair, Unit, UnitFlag};
use tadb_schema::{Field, Fixed, List, Record, Table, UnitId};

use super::choose::first_named;
use super::classes::lower_slope;
use super::fields::Given;
use super::menus::Menus;
use super::names::{Choice, Chosen, Directories, Name};
use super::value::cut;
use super::writer::{RecordWriter, batches};
use crate::check::diagnostics::Sink;
use crate::check::lints::{structure, units as faults, values};
use crate::input::settings::Folder;
use crate::rules::RecordBatch;
use crate::rules::keys::{KeyTable, field_of, number_of};
use crate::syntax::{Document, KeyValue, Section};

pub(super) const UNITNAME: &Field = field_of::<Unit>("unitname");

/// The languages that released games and mods use. Keys for any other may be slips.
const LANGUAGES: [&str; 6] = ["german", "french", "italian", "spanish", "japanese", "piglatin"];

/// The number of one of a unit's keys, checked when tadb is compiled.
macro_rules! key {
    ($key:literal) => {
        const { number_of::<Unit>($key) }
    };
}

pub(super) fn choose<'a>(sink: &mut Sink<'a>) -> Chosen<'a> {
    let game = sink.game;
    let mut found: Vec<_> =
        game.folder(Folder::Units).iter().filter_map(|file| identify(sink, file)).collect();
    found.sort_by(|a, b| a.0.cmp(&b.0));

    let rivalries = (1..).zip(found.chunk_by(|a, b| a.0 == b.0));
    let winners = rivalries.map(|(id, rivals)| {
        let mut contested = rivals.iter().filter(|_| rivals.len() > 1);
        let named = contested.find(|(name, section)| retail::is_named_after(game, *section, name));
        let (name, winner) = named.unwrap_or(&rivals[0]).clone();
        for (_, loser) in rivals.iter().filter(|(_, rival)| rival.id() != winner.id()) {
            faults::duplicate(sink, &name, winner, *loser, named.is_some());
        }
        Choice { id, name, section: winner }
    });
    winners.collect()
}

fn identify<'a>(sink: &mut Sink<'a>, file: &'a Document) -> Option<(Name<'a>, Section<'a>)> {
    let section = first_named(sink, file.root().sections(), "UNITINFO");
    let name = section
        .and_then(|section| section.get(UNITNAME.key))
        .filter(|name| !name.value().is_empty());
    if name.is_none() {
        faults::no_unit(sink, file, section);
    }
    Some((Name::new(name?.value(), UNITNAME.width), section?))
}

pub(super) fn fill<'a>(
    sink: &mut Sink<'a>,
    names: Directories<'a, '_>,
    movements: &[Movement],
    menus: &Menus<'a>,
) -> Vec<RecordBatch> {
    batches(sink, Some(names), &names.units.all, 32, |writer, choice| {
        structure::only_sections(writer.sink, choice.section, &[]);
        let mut given = writer.given::<Unit>(choice.section);
        let inherited = inherit_movement(writer, &mut given, names.classes, movements, choice);
        let yardmap = given.take(key!("yardmap"));

        let mut unit = writer.read(&given);
        unit.id = UnitId(choice.id);
        lower_slope(&mut unit.movement);
        unit.movement = inherited.unwrap_or(unit.movement);
        apply_defaults(&mut unit, &given);
        if unit.bmcode == 0 || writer.game.settings().mobile_yard_maps {
            unit.yardmap = yardmap::read(writer, choice, &unit, yardmap);
        } else {
            given.unread.extend(yardmap);
        }

        let menu = menus.of(unit.id);
        unit.builds = menu.store(writer);
        // Slot 0 means no weapon to the game, although a name can find it.
        let is_armed = [unit.weapon1, unit.weapon2, unit.weapon3]
            .iter()
            .any(|it| it.id().is_some_and(|id| id.0 != 0));
        unit.flags.raise_if(UnitFlag::Armed, is_armed);
        unit.flags.raise_if(UnitFlag::Downloadable, menu.is_downloaded);
        unit.flags.raise_if(UnitFlag::CanCloak, unit.cloakcost > 0.0);
        unit.flags.raise_if(UnitFlag::LoadsInRetail, retail::loads(writer.sink, choice, &given));

        unit.localised = localised(writer, choice.section, &mut given);
        unit.extra = writer.extra(given);
        (unit, Some(choice.section.id()))
    })
}

/// The movement of the unit's class, if it has one. Its own keys are then taken out of `given`.
fn inherit_movement<'a>(
    writer: &mut RecordWriter<'a, '_>,
    given: &mut Given<'a, Unit>,
    classes: &Chosen<'a>,
    movements: &[Movement],
    unit: &Choice<'a>,
) -> Option<Movement> {
    let name = given.get(key!("movementclass"))?;
    let (position, class) =
        classes.find(&cut(name.value(), const { field_of::<Unit>("movementclass").width }))?;
    let table = KeyTable::of(Table::Unit.array());
    let own = (key!("footprintx")..).take(Movement::LAYOUT.fields.len());
    let bad_slopes =
        ["badslope", "badwaterslope"].into_iter().filter_map(|key| table.find(key.as_bytes()));
    for entry in own.chain(bad_slopes).filter_map(|key| given.take(key)) {
        faults::overridden(writer.sink, &unit.name, entry, &class.name);
    }
    Some(movements[position])
}

/// The defaults that depend on other keys.
fn apply_defaults(unit: &mut Unit, given: &Given<'_, Unit>) {
    let lacks = |key| given.get(key).is_none();
    if lacks(key!("objectname")) {
        unit.objectname = unit.unitname;
    }
    if lacks(key!("cloakcostmoving")) {
        unit.cloakcostmoving = unit.cloakcost;
    }
    for (key, rate) in
        [(key!("moverate1"), &mut unit.moverate1), (key!("moverate2"), &mut unit.moverate2)]
    {
        if lacks(key) {
            *rate = Fixed(unit.maxvelocity.0.wrapping_mul(2));
        }
    }
    if unit.mincloakdistance == 0 && unit.cloakcost > 0.0 {
        unit.mincloakdistance = 80;
    }
}

/// Takes `<language>name` and `<language>description` out of the unread keys, and stores them.
fn localised<'a>(
    writer: &mut RecordWriter<'a, '_>,
    section: Section<'a>,
    given: &mut Given<'a, Unit>,
) -> List<Pair> {
    let found: Vec<_> = given.unread.extract_if(.., |entry| translates(*entry).is_some()).collect();
    let sorted = writer.sorted(section, found.into_iter(), false);
    let translated =
        sorted.into_iter().filter_map(|(key, entry)| Some((key, entry, translates(entry)?)));
    writer.list(translated, |writer, (key, entry, field)| {
        let language = &key[..key.len() - field.key.len()];
        if !LANGUAGES.iter().any(|known| language.eq_ignore_ascii_case(known.as_bytes())) {
            values::unknown_key(writer.sink, entry, KeyTable::of(Table::Unit.array()), |key| {
                given.get(key).is_some()
            });
        }
        Pair {
            key: writer.key(entry),
            value: writer.value(entry, field.width, true),
            ..Pair::default()
        }
    })
}

/// The field that `entry` gives in some language.
fn translates(entry: KeyValue<'_>) -> Option<&'static Field> {
    let key = entry.key();
    let ends_in = |field: &&Field| {
        let end = key.len().checked_sub(field.key.len()).map(|start| &key[start..]);
        end.is_some_and(|end| end.eq_ignore_ascii_case(field.key.as_bytes()))
    };
    const { [field_of::<Unit>("name"), field_of::<Unit>("description")] }
        .into_iter()
        .find(ends_in)
        .filter(|_| !entry.is_stray())
}
