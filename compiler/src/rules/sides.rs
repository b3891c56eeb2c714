//! Fills the sides and their HUD from `gamedata/sidedata.tdf`.

use std::sync::LazyLock;

use tadb_schema::records::{General, Hud, Rect, Side};
use tadb_schema::{Record, SideId, fold};

use super::choose::{first_named, first_of_each, split_at_gap};
use super::fields::Given;
use super::gamedata_sections;
use super::writer::{RecordWriter, batches, single};
use crate::check::diagnostics::Sink;
use crate::check::lints::{sides as faults, structure};
use crate::rules::RecordBatch;
use crate::rules::keys::KeyTable;
use crate::syntax::{Section, numbered};

pub(super) fn fill(sink: &mut Sink<'_>) -> Vec<RecordBatch> {
    let mut numbers = Vec::new();
    for section in gamedata_sections(sink, "sidedata") {
        match numbered(section.name(), "SIDE") {
            Some(n) => numbers.push((n, section)),
            None => faults::check_other_section(sink, section),
        }
    }
    let numbers = first_of_each(sink, numbers.into_iter());
    let reached = split_at_gap(&numbers, 0).0.len().min(sink.game.settings().limits.sides as usize);
    let (read, lost) = numbers.split_at(reached);
    for &(_, section) in lost {
        faults::not_reached(sink, section, reached);
    }

    let huds: Vec<_> =
        read.iter().map(|&(id, section)| Some((id, section, rectangles(sink, section)?))).collect();
    // One side without all of its rectangles loses every side.
    let sides: Vec<_> = huds.into_iter().collect::<Option<_>>().unwrap_or_default();
    let mut all = batches(sink, None, &sides, 32, |writer, (id, section, rectangles)| {
        (side(writer, *id, *section, rectangles), Some(section.id()))
    });

    let general = first_named(sink, gamedata_sections(sink, "sidedata"), "GENERAL");
    all.extend(single(sink, None, general, |writer, section| {
        let given = writer.given::<General>(section);
        let read = writer.read(&given);
        General { section: writer.text(b"GENERAL"), extra: writer.extra(given), ..read }
    }));
    all
}

/// The section of each HUD rectangle in order, if none is missing.
fn rectangles<'a>(sink: &mut Sink<'a>, side: Section<'a>) -> Option<Vec<Section<'a>>> {
    let keys = || Hud::LAYOUT.fields.iter().map(|field| field.key);
    let (mut known, mut unknown) = (Vec::new(), Vec::new());
    for section in side.sections() {
        match keys().position(|key| fold::eq(key.as_bytes(), section.name())) {
            Some(position) => known.push((position, section)),
            None => unknown.push(section),
        }
    }
    let known = first_of_each(sink, known.into_iter());
    let missing =
        keys().enumerate().filter(|(n, _)| known.binary_search_by_key(n, |found| found.0).is_err());
    let missing: Vec<_> = missing.map(|(_, key)| key).collect();
    if !missing.is_empty() {
        faults::missing_rectangles(sink, side, &missing, &unknown);
        return None;
    }
    for section in unknown {
        structure::section_not_read(sink, side, section, &[]);
    }
    Some(known.into_iter().map(|(_, section)| section).collect())
}

fn side<'a>(
    writer: &mut RecordWriter<'a, '_>,
    id: u32,
    section: Section<'a>,
    rectangles: &[Section<'a>],
) -> Side {
    static CORNERS: LazyLock<KeyTable> = LazyLock::new(KeyTable::for_record::<Rect>);

    let given = writer.given::<Side>(section);
    let mut side = writer.read(&given);
    side.id = SideId(id);
    let hud: &mut [Rect; Hud::LAYOUT.fields.len()] = bytemuck::must_cast_mut(&mut side.hud);
    for (rect, &section) in hud.iter_mut().zip(rectangles) {
        let corners = Given::<Rect>::new(writer.sink, section, section.entries(), &CORNERS);
        *rect = writer.read(&corners);
        corners.report_unknown(writer.sink);
    }
    side.extra = writer.extra(given);
    side
}
