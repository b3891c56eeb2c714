//! Fills the 32 movement classes from `gamedata/moveinfo.tdf`.

use tadb_schema::records::{Movement, MovementClass};
use tadb_schema::{ClassId, Field};

use super::choose::first_of_each;
use super::gamedata_sections;
use super::names::{Choice, Chosen, Name};
use super::writer::{RecordWriter, batches};
use crate::check::diagnostics::Sink;
use crate::check::lints::{repeats, units as faults};
use crate::rules::RecordBatch;
use crate::rules::keys::{field_of, number_of};
use crate::syntax::numbered;

/// The game asks for `CLASS0` to `CLASS31`, and for nothing else.
pub(crate) const CLASS_SLOTS: u32 = 32;

const NAME: &Field = field_of::<MovementClass>("name");

pub(super) struct Classes<'a> {
    pub(super) chosen: Chosen<'a>,
    /// What each of `chosen` gives its units.
    pub(super) movements: Vec<Movement>,
    pub(super) batches: Vec<RecordBatch>,
}

pub(super) fn fill<'a>(sink: &mut Sink<'a>) -> Classes<'a> {
    let mut slots = Vec::new();
    for section in gamedata_sections(sink, "moveinfo") {
        match numbered(section.name(), "CLASS").filter(|&slot| slot < CLASS_SLOTS) {
            Some(slot) => slots.push((slot, section)),
            None => faults::class_not_read(sink, section),
        }
    }
    let choices = first_of_each(sink, slots.into_iter()).into_iter().map(|(id, section)| {
        let name = section.get(NAME.key).map_or(&[][..], |entry| entry.value());
        Choice { id, name: Name::new(name, NAME.width), section }
    });
    let chosen: Chosen<'a> = choices.collect();
    for (first, later) in chosen.shadowed() {
        repeats::class_name(sink, &first.name, first.section, later.section);
    }

    let batches = batches(sink, None, &chosen.all, CLASS_SLOTS as usize, |writer, choice| {
        (read(writer, choice), Some(choice.section.id()))
    });
    let classes = batches.iter().flat_map(|batch| &batch.arrays.movement_classes);
    Classes { chosen, movements: classes.map(|class| class.movement).collect(), batches }
}

fn read<'a>(writer: &mut RecordWriter<'a, '_>, choice: &Choice<'a>) -> MovementClass {
    let given = writer.given::<MovementClass>(choice.section);
    let mut class = writer.read(&given);
    class.id = ClassId(choice.id);

    // The defaults are halves of the slopes as written, before any is lowered.
    if given.get(const { number_of::<MovementClass>("badslope") }).is_none() {
        class.badslope = class.movement.maxslope / 2;
    }
    if given.get(const { number_of::<MovementClass>("badwaterslope") }).is_none() {
        class.badwaterslope = class.movement.maxwaterslope / 2;
    }
    lower_slope(&mut class.movement);
    class.badslope = class.badslope.min(class.movement.maxslope);
    class.badwaterslope = class.badwaterslope.min(class.movement.maxwaterslope);

    class.extra = writer.extra(given);
    class
}

/// Nothing climbs better on land than under water.
pub(super) fn lower_slope(movement: &mut Movement) {
    movement.maxslope = movement.maxslope.min(movement.maxwaterslope);
}
