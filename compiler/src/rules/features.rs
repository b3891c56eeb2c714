//! Fills the features from `features/**/*.tdf`: the first of each name, numbered by name.

use tadb_schema::records::{Feature, FeatureFlag};
use tadb_schema::{FeatureId, Field, fold};

use super::choose::first_of_each;
use super::names::{Choice, Chosen, Directories, Name};
use super::writer::{RecordWriter, batches};
use crate::check::diagnostics::Sink;
use crate::check::lints::{structure, values};
use crate::input::settings::Folder;
use crate::rules::RecordBatch;
use crate::rules::keys::{field_of, number_of};

const NAME: &Field = field_of::<Feature>("section");
const OBJECT: usize = number_of::<Feature>("object");

/// The keys that are read only for a feature without an `object`.
const SPRITE_KEYS: std::ops::RangeInclusive<usize> =
    number_of::<Feature>("filename")..=number_of::<Feature>("seqnamereclamateshad");

/// The game forces `nodrawundergray` on for these.
const WALLS: [&str; 4] =
    ["DragonsTeeth", "DragonsTeeth_Core", "Fortification", "Fortification_Core"];

pub(super) fn choose<'a>(sink: &mut Sink<'a>) -> Chosen<'a> {
    let sections = sink
        .game
        .sections(Folder::Features)
        .map(|section| (Name::new(section.name(), NAME.width), section));
    (0..)
        .zip(first_of_each(sink, sections))
        .map(|(id, (name, section))| Choice { id, name, section })
        .collect()
}

pub(super) fn fill<'a>(sink: &mut Sink<'a>, names: Directories<'a, '_>) -> Vec<RecordBatch> {
    batches(sink, Some(names), &names.features.all, 128, |writer, choice| {
        (read(writer, choice), Some(choice.section.id()))
    })
}

fn read<'a>(
    writer: &mut RecordWriter<'a, '_>,
    &Choice { id, ref name, section }: &Choice<'a>,
) -> Feature {
    structure::only_sections(writer.sink, section, &[]);
    let mut given = writer.given::<Feature>(section);
    let object = given.get(OBJECT);
    if let Some(object) = object {
        SPRITE_KEYS.for_each(|key| given.set_aside(key));
        values::check_object(writer.sink, section, object);
    }

    if let Some(entry) = given.named("featurereclamamate") {
        values::stock_typo(writer.sink, section, entry);
    }

    let mut feature = writer.read(&given);
    (feature.id, feature.section) = (FeatureId(id), writer.text(name));
    feature.flags.raise_if(FeatureFlag::Sprite, object.is_none());
    feature.flags.raise_if(
        FeatureFlag::NoDrawUnderGray,
        WALLS.iter().any(|wall| fold::eq(name, wall.as_bytes())),
    );
    feature.extra = writer.extra(given);
    feature
}
