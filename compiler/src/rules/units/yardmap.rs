//! Lays a `YardMap` over a unit's footprint.

use tadb_schema::records::{Unit, YardCell};
use tadb_schema::{Field, Text};

use crate::rules::keys::field_of;
use crate::rules::writer::RecordWriter;
use crate::rules::{Outcome, ValuePath};
use crate::syntax::{KeyValue, NodeId, Section};

const FIELD: &Field = field_of::<Unit>("yardmap");

/// One letter for each cell. The text has at most 1,023 letters, so the cells past one more than
/// that are all alike, and are not stored.
pub(super) fn read<'a>(
    writer: &mut RecordWriter<'a>,
    section: Section<'a>,
    unit: &Unit,
    entry: Option<KeyValue<'a>>,
) -> Text {
    match entry {
        Some(entry) => writer.took(entry, || const { ValuePath::of::<Unit>("yardmap") }),
        // An engine that reads the key for mobile units too does not demand it of them.
        None if unit.bmcode != 0 => return Text::default(),
        None => {}
    }
    let [width, depth] =
        [unit.movement.footprintx, unit.movement.footprintz].map(|n| n.max(0) as u32);
    let cells = width * depth;

    let text = entry.map(|entry| writer.kept(entry, FIELD)).unwrap_or_default();
    let is_letter = |byte: &u8| YardCell::from_letter(*byte).is_some();
    let mut map: Vec<u8> = text.iter().copied().filter(is_letter).collect();
    let (letters, repeated) = (map.len() as u32, text.last().copied().filter(is_letter));
    if letters != cells {
        let is_filled = letters > cells || repeated.is_some();
        let node = entry.map_or(section.into(), NodeId::from);
        writer.log.note(node, Outcome::YardMapSize { letters, cells, is_filled });
    }
    map.resize((cells as usize).min(FIELD.width + 1), repeated.unwrap_or(b'.'));
    writer.text(&map)
}
