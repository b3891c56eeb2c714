//! Fills the sides and their HUD from `gamedata/sidedata.tdf`.

use std::sync::LazyLock;

use tadb_schema::records::{General, Hud, Rect, Side};
use tadb_schema::{Field, Record, SideId, Table, fold};

use super::fields::SectionKeys;
use super::gamedata::SIDEDATA;
use super::keys::{KeyTable, field_of};
use super::names::NameTables;
use super::repeats::count_before_gap;
use super::value::{cut, put};
use super::writer::RecordWriter;
use super::{Context, Reason, Role, Unfilled, ValuePath};
use crate::syntax::{Section, numbered};

const OTHER_SECTIONS: &[&str] = &["CANBUILD", "GENERAL"];

/// A side that loads.
pub(super) struct LoadedSide<'a> {
    id: u32,
    section: Section<'a>,
    /// In the order of the HUD's fields.
    rectangles: Vec<Section<'a>>,
}

impl<'a> LoadedSide<'a> {
    /// What the game keeps of one of its texts.
    pub(super) fn text(&self, field: &Field) -> std::borrow::Cow<'a, [u8]> {
        self.section.get(field.key).map(|it| cut(it.value(), field.width)).unwrap_or_default()
    }
}

pub(super) fn pick<'a>(cx: &mut Context<'a>) -> Vec<LoadedSide<'a>> {
    let mut numbers = Vec::new();
    for section in cx.gamedata(SIDEDATA) {
        let (name, parent) = (section.name(), cx.game.document(section.id().file).root().id());
        match numbered(name, "SIDE") {
            Some(n) => numbers.push((n, section)),
            None if fold::eq(name.get(..4).unwrap_or_default(), b"side") => {
                cx.log.dropped(section, Reason::NotASide);
            }
            None if OTHER_SECTIONS.iter().any(|other| fold::eq(other.as_bytes(), name)) => {}
            None => cx.log.dropped(section, Reason::NotRead { parent, expected: OTHER_SECTIONS }),
        }
    }
    let numbers = cx.log.first_of_each(numbers);
    let read = count_before_gap(&numbers, 0).min(cx.game.settings().limits.sides as usize);
    for &(_, section) in &numbers[read..] {
        cx.log.dropped(section, Reason::PastLastSide { read: read as u32 });
    }

    let whole = numbers[..read].iter().filter_map(|&(id, section)| {
        Some(LoadedSide { id, section, rectangles: rectangles(cx, section)? })
    });
    let mut sides: Vec<_> = whole.collect();
    if sides.len() < read {
        sides.drain(..).for_each(|side| cx.log.dropped(side.section, Reason::NoSideLoads));
    }
    sides
}

/// The section of each HUD rectangle in order, if none is missing.
fn rectangles<'a>(cx: &mut Context<'a>, side: Section<'a>) -> Option<Vec<Section<'a>>> {
    let position = |section: Section<'a>| {
        Hud::LAYOUT.fields.iter().position(|field| fold::eq(field.key.as_bytes(), section.name()))
    };
    let known = cx.log.first_of_each(side.sections().filter_map(|it| Some((position(it)?, it))));
    let all = (1 << Hud::LAYOUT.fields.len()) - 1;
    let missing = known.iter().fold(all, |missing, (n, _)| missing & !(1 << n));
    if missing != 0 {
        cx.log.dropped(side, Reason::LacksRectangles { missing });
        return None;
    }
    for section in side.sections().filter(|&section| position(section).is_none()) {
        cx.log.dropped(section, Reason::NotRead { parent: side.id(), expected: &[] });
    }
    Some(known.into_iter().map(|(_, section)| section).collect())
}

pub(super) fn fill<'a>(
    cx: &Context<'a>,
    names: NameTables<'a>,
    sides: &'a [LoadedSide<'a>],
) -> Unfilled<'a> {
    cx.table(Some(names), sides, 32, |writer, side| (read(writer, side), Some(side.section.id())))
}

pub(super) fn general<'a>(cx: &mut Context<'a>) -> Unfilled<'a> {
    let general = cx.gamedata_section(SIDEDATA, "GENERAL");
    cx.table_of_one(None, general, |writer, section| {
        let mut keys = writer.keys::<General>(section);
        let read = writer.read(&keys);
        let section = writer.text(b"GENERAL");
        writer.finish(General { section, ..read }, &mut keys)
    })
}

fn read<'a>(writer: &mut RecordWriter<'a>, loaded: &LoadedSide<'a>) -> Side {
    static CORNERS: LazyLock<KeyTable> = LazyLock::new(KeyTable::for_record::<Rect>);
    const COMMANDER: &Field = field_of::<Side>("commander");

    let mut keys = writer.keys::<Side>(loaded.section);
    let mut side = writer.read(&keys);
    side.id = SideId(loaded.id);
    if let Some(entry) = keys.named(COMMANDER.key) {
        writer.resolve(entry, Table::Unit, &loaded.text(COMMANDER), Role::Value);
    }
    for (n, (field, &section)) in Hud::LAYOUT.fields.iter().zip(&loaded.rectangles).enumerate() {
        let corners =
            SectionKeys::<Rect>::new(&mut writer.log, section, section.entries(), &CORNERS);
        let rect = writer.read_within(&corners, const { ValuePath::of::<Side>("hud") }.then(n));
        put(bytemuck::bytes_of_mut(&mut side.hud), field, rect);
        corners.note_unknown(&mut writer.log);
    }
    writer.finish(side, &mut keys)
}
