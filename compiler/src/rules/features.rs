//! Fills the features from `features/**/*.tdf`: the first of each name, numbered by name.

use tadb_schema::records::{Feature, FeatureFlag};
use tadb_schema::{FeatureId, Field, fold};

use super::keys::{field_of, number_of};
use super::names::{Definition, Name, NameTable, NameTables};
use super::writer::RecordWriter;
use super::{Context, Outcome, Unfilled, ValuePath};
use crate::input::settings::Folder;

const NAME: &Field = field_of::<Feature>("section");

/// The game forces `nodrawundergray` on for these.
const WALLS: [&str; 4] =
    ["DragonsTeeth", "DragonsTeeth_Core", "Fortification", "Fortification_Core"];

pub(super) fn pick<'a>(cx: &mut Context<'a>) -> NameTable<'a> {
    let named = cx.game.sections(Folder::Features).map(|it| (Name::new(it.name(), NAME.width), it));
    Definition::numbered(cx.log.first_of_each(named)).collect()
}

pub(super) fn fill<'a>(cx: &Context<'a>, names: NameTables<'a>) -> Unfilled<'a> {
    cx.table_of_definitions(Some(names), &names.features.all, 128, read)
}

fn read<'a>(
    writer: &mut RecordWriter<'a>,
    &Definition { id, ref name, section }: &Definition<'a>,
) -> Feature {
    writer.log.only_sections(section, &[]);
    let mut keys = writer.keys::<Feature>(section);
    let mut feature = writer.read(&keys);
    (feature.id, feature.section) = (FeatureId(id), writer.text(name));

    match keys.get(const { number_of::<Feature>("object") }) {
        Some(object) => writer.affects(object, const { ValuePath::of::<Feature>("sprite") }),
        None => feature.flags.raise_if(FeatureFlag::Sprite, true),
    }
    if !feature.flags.has(FeatureFlag::NoDrawUnderGray)
        && WALLS.iter().any(|wall| fold::eq(name, wall.as_bytes()))
    {
        feature.flags.raise_if(FeatureFlag::NoDrawUnderGray, true);
        let field = const { field_of::<Feature>("nodrawundergray") };
        writer.note_if_traced(section, Outcome::Adjusted(field));
    }
    writer.finish(feature, &mut keys)
}
