//! Fills the units from `units/*.fbi`: one to a file, numbered by name.

mod retail;
mod yardmap;

use std::sync::LazyLock;

use tadb_schema::records::{Movement, MovementClass, Pair, Unit, UnitFlag};
use tadb_schema::{Field, List, Record, Table, UnitId, fold};

pub(crate) use self::retail::COPYRIGHT;
use super::builds::Builds;
use super::classes::lower_slope;
use super::fields::SectionKeys;
use super::keys::{KeyTable, field_of, number_of};
use super::menus::Menus;
use super::names::{Definition, Name, NameTable, NameTables};
use super::value::cut;
use super::writer::RecordWriter;
use super::{Context, Outcome, Reason, Unfilled, ValuePath};
use crate::input::settings::Folder;
use crate::syntax::{Document, KeyValue, Section};

pub(super) const UNITNAME: &Field = field_of::<Unit>("unitname");

/// The languages that released games and mods use. A key for any other may be a misspelling.
pub(crate) const LANGUAGES: [&str; 6] =
    ["german", "french", "italian", "spanish", "japanese", "piglatin"];

/// The number of one of a unit's keys, checked when tadb is compiled.
macro_rules! key {
    ($key:literal) => {
        const { number_of::<Unit>($key) }
    };
}

pub(super) fn pick<'a>(cx: &mut Context<'a>) -> NameTable<'a> {
    let game = cx.game;
    let mut found: Vec<_> =
        game.folder(Folder::Units).iter().filter_map(|file| identify(cx, file)).collect();
    found.sort_by(|a, b| a.0.cmp(&b.0));

    let winners = (1..).zip(found.chunk_by(|a, b| a.0 == b.0)).map(|(id, rivals)| {
        let mut contested = rivals.iter().filter(|_| rivals.len() > 1);
        let named = contested.find(|(name, section)| retail::is_named_after(game, *section, name));
        let (name, section) = named.unwrap_or(&rivals[0]).clone();
        let reason = Reason::UnitNameTaken { by: section.id(), is_named_after: named.is_some() };
        for &(_, loser) in rivals.iter().filter(|(_, rival)| rival.id() != section.id()) {
            cx.log.dropped(loser, reason);
        }
        Definition { id, name, section }
    });
    winners.collect()
}

fn identify<'a>(cx: &mut Context<'a>, file: &'a Document) -> Option<(Name<'a>, Section<'a>)> {
    let Some(section) = cx.log.first_named(file.root().sections(), "UNITINFO") else {
        cx.log.dropped(file.root(), Reason::NoUnitInfo);
        return None;
    };
    let name = section.get(UNITNAME.key).filter(|name| !name.value().is_empty());
    if name.is_none() {
        cx.log.dropped(section, Reason::NoUnitName);
    }
    Some((Name::new(name?.value(), UNITNAME.width), section))
}

pub(super) fn fill<'a>(
    cx: &Context<'a>,
    names: NameTables<'a>,
    movements: Vec<Movement>,
    builds: &'a Builds<'a>,
    menus: &'a Menus,
) -> Unfilled<'a> {
    cx.table_of_definitions(Some(names), &names.units.all, 32, move |writer, definition| {
        let (section, position) = (definition.section, writer.record.position as usize);
        writer.log.only_sections(section, &[]);
        let mut keys = writer.keys::<Unit>(section);
        let class = class_of(writer, &mut keys, names.classes);
        let yardmap = keys.take(key!("yardmap"));

        let mut unit = writer.read(&keys);
        unit.id = UnitId(definition.id);
        match class {
            Some(class) => unit.movement = movements[class],
            None => lower_slope::<Unit>(writer, section, &mut unit.movement),
        }
        if unit.mincloakdistance == 0 && unit.cloakcost > 0.0 {
            writer.adjust(
                section,
                const { field_of::<Unit>("mincloakdistance") },
                &mut unit.mincloakdistance,
                80,
            );
        }
        if unit.bmcode == 0 || writer.game.settings().mobile_yard_maps {
            unit.yardmap = yardmap::read(writer, section, &unit, yardmap);
        } else {
            keys.unread.extend(yardmap);
        }

        let list = &builds.by_unit[position];
        unit.builds = list.store(writer, const { ValuePath::of::<Unit>("builds") });
        unit.menu = writer.menu(
            names.units,
            menus.buttons(position),
            const { ValuePath::of::<Unit>("menu") },
        );
        if let Some(entry) = list.downloaded_by.filter(|_| !unit.flags.has(UnitFlag::Downloadable))
        {
            unit.flags.raise_if(UnitFlag::Downloadable, true);
            writer.affects(entry.section, const { ValuePath::of::<Unit>("downloadable") });
            writer.note_if_traced(
                section,
                Outcome::Adjusted(const { field_of::<Unit>("downloadable") }),
            );
        }
        // Slot 0 means no weapon to the game, although a name can find it.
        let weapons = [unit.weapon1, unit.weapon2, unit.weapon3];
        let is_armed = weapons.iter().any(|it| it.id().is_some_and(|id| id.0 != 0));
        unit.flags.raise_if(UnitFlag::Armed, is_armed);
        unit.flags.raise_if(UnitFlag::CanCloak, unit.cloakcost > 0.0);
        unit.flags.raise_if(UnitFlag::LoadsInRetail, retail::loads(writer, definition, &keys));

        unit.localised = localised(writer, &mut keys);
        writer.finish(unit, &mut keys)
    })
}

/// The position of the unit's class, if it has one. The keys that a class has are then taken out.
fn class_of<'a>(
    writer: &mut RecordWriter<'a>,
    keys: &mut SectionKeys<'a, Unit>,
    classes: &NameTable<'a>,
) -> Option<usize> {
    /// The fields that a class overrides, and the unread keys that a class has too.
    static SUPPLIED: LazyLock<Vec<usize>> = LazyLock::new(|| {
        let table = KeyTable::of(Table::Unit.array());
        let is_supplied = |&key: &usize| match table.fields().get(key) {
            Some(field) => !field.overridden_by.is_empty(),
            None => MovementClass::LAYOUT.field(table.keys()[key]).is_some(),
        };
        (0..table.keys().len()).filter(is_supplied).collect()
    });

    let name = keys.get(key!("movementclass"))?.value();
    let (position, _) =
        classes.find(&cut(name, const { field_of::<Unit>("movementclass").width }))?;
    let (class, table) = (position as u32, KeyTable::of(Table::Unit.array()));
    for &key in SUPPLIED.iter() {
        if let Some(own) = keys.take(key) {
            writer.log.dropped(own, Reason::ByClass { class });
        }
        if let Some(field) = table.fields().get(key) {
            writer.note_if_traced(keys.section, Outcome::Inherited { field, class });
        }
    }
    Some(position)
}

/// Takes `<language>name` and `<language>description` out of the unread keys, and stores them.
fn localised<'a>(writer: &mut RecordWriter<'a>, keys: &mut SectionKeys<'a, Unit>) -> List<Pair> {
    let sorted =
        writer.sorted(keys.unread.extract_if(.., |entry| translates(*entry).is_some()), false);
    writer.pairs(const { ValuePath::of::<Unit>("localised") }, sorted, |writer, entry| {
        let Some((language, field)) = translates(entry) else { return Default::default() };
        if !LANGUAGES.iter().any(|known| fold::eq(known.as_bytes(), language)) {
            writer.log.note(entry, Outcome::UnknownKey(KeyTable::of(Table::Unit.array())));
        }
        writer.value(entry, field)
    })
}

/// The language in which `entry` gives a field, and that field.
fn translates(entry: KeyValue<'_>) -> Option<(&[u8], &'static Field)> {
    let mut fields =
        const { [field_of::<Unit>("name"), field_of::<Unit>("description")] }.into_iter();
    fields.find_map(|field| {
        let (language, end) = entry.key().split_at(entry.key().len().checked_sub(field.key.len())?);
        (fold::eq(field.key.as_bytes(), end) && !entry.is_stray()).then_some((language, field))
    })
}
