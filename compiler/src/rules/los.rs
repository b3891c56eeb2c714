//! Fills the lines of sight from `gamedata/los.tdf`.

use tadb_schema::records::{LosLine, LosTable, Point};
use tadb_schema::{List, Table};

use super::fields::SectionKeys;
use super::gamedata::LOS;
use super::keys::{KeyTable, field_of, number_of};
use super::value::cut;
use super::writer::RecordWriter;
use super::{Context, Outcome, Reason, Unfilled, ValuePath};
use crate::syntax::{KeyValue, Section, number, numbered};

const LINE_WIDTH: usize = field_of::<LosLine>("points").width;

pub(super) fn fill<'a>(cx: &mut Context<'a>) -> Unfilled<'a> {
    let count_key = cx.gamedata_section(LOS, "TABLEINFO").and_then(|info| info.get("numtables"));
    let count = count_key.map_or(0, |entry| (number::int(entry.value()) as i16).max(0)) as u32;

    let numbers = cx.gamedata(LOS).filter_map(|it| Some((numbered(it.name(), "TABLE")?, it)));
    let present = cx.log.first_of_each(numbers);
    for &(_, section) in present.iter().filter(|(n, _)| *n > count) {
        cx.log.dropped(section, Reason::PastCount("numtables"));
    }
    if let Some(key) = count_key {
        cx.log.note(key, Outcome::CountsRecords(Table::LosTable));
    }
    // A table that is counted but absent stays empty.
    let find = |n| present.binary_search_by_key(&n, |it| it.0).ok().map(|at| present[at].1);
    let tables: Vec<_> = (1..=count).map(|n| (n, find(n))).collect();
    cx.table(None, tables, 4, |writer, &(id, section)| {
        let read = section.map(|section| table(writer, section)).unwrap_or_default();
        let name = writer.text(format!("TABLE{id}").as_bytes());
        (LosTable { id, section: name, ..read }, section.map(Section::id))
    })
}

fn table<'a>(writer: &mut RecordWriter<'a>, section: Section<'a>) -> LosTable {
    const PATH: ValuePath = ValuePath::of::<LosTable>("lines");

    let (lines, others) = writer.log.numbered_keys(section, "line");
    let known = KeyTable::of(Table::LosTable.array());
    let mut keys =
        SectionKeys::<LosTable>::new(&mut writer.log, section, others.into_iter(), known);
    let mut table = writer.read(&keys);

    let mut stored = Vec::with_capacity(lines.len());
    for (line, entry) in lines.into_iter().filter(|&(line, _)| line > 0) {
        if i64::from(line) > table.numlines.into() {
            writer.log.dropped(entry, Reason::PastCount("numlines"));
            continue;
        }
        let points = points(writer, entry);
        if points.is_empty() {
            writer.affects(entry, PATH);
        } else {
            writer.took(entry, || {
                PATH.then(stored.len()).then(const { number_of::<LosLine>("points") })
            });
            stored.push(LosLine { line, points, ..LosLine::default() });
        }
    }
    table.lines = writer.copy(&stored);
    writer.finish(table, &mut keys)
}

/// A count, then that many pairs.
fn points<'a>(writer: &mut RecordWriter<'a>, entry: KeyValue<'a>) -> List<Point> {
    let mut numbers = [0; LINE_WIDTH.div_ceil(2)];
    let found = read_numbers(&cut(entry.value(), LINE_WIDTH), &mut numbers);
    let Some((&count, numbers)) = numbers[..found].split_first() else { return List::default() };
    let count = count.max(0) as usize;
    if numbers.len() / 2 < count {
        writer.log.note(entry, Outcome::ShortLine);
    }
    writer.copy(bytemuck::cast_slice(&numbers[..2 * count.min(numbers.len() / 2)]))
}

/// Reads the integers of a line, which commas or spaces separate, and says how many there are.
fn read_numbers(mut text: &[u8], numbers: &mut [i16]) -> usize {
    let digit = |byte: u8| i16::from(byte - b'0');
    for (count, number) in numbers.iter_mut().enumerate() {
        // Nearly all of a large file is numbers of one or two digits, each followed by a comma.
        (*number, text) = match *text {
            [tens @ b'0'..=b'9', ones @ b'0'..=b'9', b',', ref rest @ ..] => {
                (digit(tens) * 10 + digit(ones), rest)
            }
            [ones @ b'0'..=b'9', b',', ref rest @ ..] => (digit(ones), rest),
            _ => match next_number(text) {
                Some(next) => next,
                None => return count,
            },
        };
    }
    numbers.len()
}

fn next_number(text: &[u8]) -> Option<(i16, &[u8])> {
    let is_separator = |byte: &u8| matches!(byte, b',' | b' ');
    let text = &text[text.iter().position(|byte| !is_separator(byte))?..];
    let (word, rest) = text.split_at(text.iter().position(is_separator).unwrap_or(text.len()));
    Some((number::int(word) as i16, rest))
}
