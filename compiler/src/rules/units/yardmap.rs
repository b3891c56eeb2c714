//! Lays a `YardMap` over a unit's footprint.

use tadb_schema::Text;
use tadb_schema::records::{Unit, YardCell};

use crate::check::lints::units as faults;
use crate::rules::keys::field_of;
use crate::rules::names::Choice;
use crate::rules::writer::RecordWriter;
use crate::syntax::KeyValue;

const WIDTH: usize = field_of::<Unit>("yardmap").width;

/// One letter for each cell. The text has at most `WIDTH` letters, so the cells past one more
/// than that are all alike, and are not stored.
pub(super) fn read<'a>(
    writer: &mut RecordWriter<'a, '_>,
    choice: &Choice<'a>,
    unit: &Unit,
    entry: Option<KeyValue<'a>>,
) -> Text {
    // An engine that reads the key for mobile units too does not demand it of them.
    if entry.is_none() && unit.bmcode != 0 {
        return Text::default();
    }
    let [width, depth] =
        [unit.movement.footprintx, unit.movement.footprintz].map(|n| n.max(0) as usize);
    let cells = width * depth;

    let text = entry.map(|entry| writer.kept(entry, WIDTH, false)).unwrap_or_default();
    let is_letter = |byte: &u8| YardCell::from_letter(*byte).is_some();
    let mut letters: Vec<u8> = text.iter().copied().filter(is_letter).collect();
    let repeated = text.last().copied().filter(is_letter);
    if letters.len() < cells && repeated.is_none() {
        faults::short_yardmap(
            writer.sink,
            &choice.name,
            choice.section,
            entry,
            letters.len(),
            cells,
        );
    }
    letters.resize(cells.min(WIDTH + 1), repeated.unwrap_or(b'.'));
    writer.text(&letters)
}
