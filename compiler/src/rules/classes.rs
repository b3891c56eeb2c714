//! Fills the 32 movement classes from `gamedata/moveinfo.tdf`.

use tadb_schema::records::{Movement, MovementClass};
use tadb_schema::{ClassId, Field, Table};

use super::gamedata::MOVEINFO;
use super::keys::{field_of, number_of};
use super::names::{Definition, Name, NameTable, NameTables};
use super::writer::RecordWriter;
use super::{Context, Reason, Unfilled, ValuePath};
use crate::syntax::{Section, numbered};

/// The game asks for `CLASS0` to `CLASS31`, and for nothing else.
pub(crate) const CLASS_SLOTS: u32 = 32;

const NAME: &Field = field_of::<MovementClass>("name");

pub(super) fn pick<'a>(cx: &mut Context<'a>) -> NameTable<'a> {
    let mut slots = Vec::new();
    for section in cx.gamedata(MOVEINFO) {
        match numbered(section.name(), "CLASS").filter(|&slot| slot < CLASS_SLOTS) {
            Some(slot) => slots.push((slot, section)),
            None => cx.log.dropped(section, Reason::NotAClass),
        }
    }
    let definitions = cx.log.first_of_each(slots).into_iter().map(|(id, section)| {
        let name = section.get(NAME.key).map_or(&[][..], |entry| entry.value());
        Definition { id, name: Name::new(name, NAME.width), section }
    });
    let names: NameTable<'a> = definitions.collect();
    names.note_shadowed(&mut cx.log, Table::MovementClass);
    names
}

pub(super) fn fill<'a>(cx: &Context<'a>, names: NameTables<'a>) -> Unfilled<'a> {
    cx.table_of_definitions(None, &names.classes.all, CLASS_SLOTS as usize, read)
}

/// What each of the `classes` gives its units.
pub(super) fn movements(classes: &Unfilled<'_>) -> Vec<Movement> {
    let filled = (0..classes.batches).flat_map(|at| (classes.fill)(at).0.arrays.movement_classes);
    filled.map(|class| class.movement).collect()
}

fn read<'a>(
    writer: &mut RecordWriter<'a>,
    &Definition { id, section, .. }: &Definition<'a>,
) -> MovementClass {
    const BAD: usize = number_of::<MovementClass>("badslope");
    const BAD_IN_WATER: usize = number_of::<MovementClass>("badwaterslope");

    let mut keys = writer.keys::<MovementClass>(section);
    let mut class = writer.read(&keys);
    class.id = ClassId(id);

    // The defaults are halves of the slopes as written, before any is lowered.
    if keys.get(BAD).is_none() {
        class.badslope = class.movement.maxslope / 2;
        if let Some(slope) = keys.get(const { number_of::<MovementClass>("maxslope") }) {
            writer.affects(slope, ValuePath::default().then(BAD));
        }
    }
    if keys.get(BAD_IN_WATER).is_none() {
        class.badwaterslope = class.movement.maxwaterslope / 2;
    }
    lower_slope::<MovementClass>(writer, section, &mut class.movement);
    let fields = <MovementClass as tadb_schema::Record>::LAYOUT.fields;
    for (key, bad, most) in [
        (BAD, &mut class.badslope, class.movement.maxslope),
        (BAD_IN_WATER, &mut class.badwaterslope, class.movement.maxwaterslope),
    ] {
        writer.adjust(section, &fields[key], bad, most.min(*bad));
    }
    writer.finish(class, &mut keys)
}

/// Nothing climbs better on land than under water.
pub(super) fn lower_slope<T: tadb_schema::Record>(
    writer: &mut RecordWriter<'_>,
    section: Section<'_>,
    movement: &mut Movement,
) {
    let lowered = movement.maxslope.min(movement.maxwaterslope);
    writer.adjust(section, const { field_of::<T>("maxslope") }, &mut movement.maxslope, lowered);
}
