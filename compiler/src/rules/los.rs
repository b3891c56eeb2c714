//! Fills the lines of sight from `gamedata/los.tdf`.

use tadb_schema::records::{LosLine, LosTable, Point};
use tadb_schema::{List, Table};

use super::choose::{first_named, first_of_each, numbered_keys};
use super::fields::Given;
use super::gamedata_sections;
use super::value::cut;
use super::writer::{RecordWriter, batches};
use crate::check::diagnostics::Sink;
use crate::check::lints::values;
use crate::rules::RecordBatch;
use crate::rules::keys::{KeyTable, field_of};
use crate::syntax::{KeyValue, Section, number, numbered};

const LINE_WIDTH: usize = field_of::<LosLine>("points").width;

pub(super) fn fill(sink: &mut Sink<'_>) -> Vec<RecordBatch> {
    let info = first_named(sink, gamedata_sections(sink, "los"), "TABLEINFO");
    let count = info
        .and_then(|info| info.get("numtables"))
        .map_or(0, |entry| number::int(entry.value()) as i16);

    let sections = gamedata_sections(sink, "los")
        .filter_map(|section| Some((numbered(section.name(), "TABLE")?, section)));
    let present = first_of_each(sink, sections);
    // A table that is counted but absent stays empty.
    let tables = (1..=count.max(0) as u32)
        .map(|n| (n, present.binary_search_by_key(&n, |it| it.0).ok().map(|at| present[at].1)));
    batches(sink, None, &tables.collect::<Vec<_>>(), 4, |writer, &(id, section)| {
        let read = section.map(|section| table(writer, section)).unwrap_or_default();
        (
            LosTable { id, section: writer.text(format!("TABLE{id}").as_bytes()), ..read },
            section.map(Section::id),
        )
    })
}

fn table<'a>(writer: &mut RecordWriter<'a, '_>, section: Section<'a>) -> LosTable {
    let (mut lines, others) = numbered_keys(writer.sink, section, "line");
    let given = Given::<LosTable>::new(
        writer.sink,
        section,
        others.into_iter(),
        KeyTable::of(Table::LosTable.array()),
    );
    let mut table = writer.read(&given);
    lines.retain(|&(n, _)| (1..=table.numlines.max(0) as u32).contains(&n));

    let (mut stored, mut short) = (Vec::with_capacity(lines.len()), Vec::new());
    for (line, entry) in lines {
        let (points, is_short) = points(writer, entry);
        short.extend(is_short.then_some(entry));
        if !points.is_empty() {
            stored.push(LosLine { line, points, ..LosLine::default() });
        }
    }
    values::short_los_lines(writer.sink, section, &short, LINE_WIDTH);
    table.lines = writer.copy(&stored);
    table.extra = writer.extra(given);
    table
}

/// A count, then that many pairs. Also whether there were too few.
fn points<'a>(writer: &mut RecordWriter<'a, '_>, entry: KeyValue<'a>) -> (List<Point>, bool) {
    let mut numbers = [0; LINE_WIDTH.div_ceil(2)];
    let found = read_numbers(&cut(entry.value(), LINE_WIDTH), &mut numbers);
    let Some((&count, numbers)) = numbers[..found].split_first() else {
        return (List::default(), false);
    };
    let count = count.max(0) as usize;
    let points: &[Point] = bytemuck::cast_slice(&numbers[..2 * count.min(numbers.len() / 2)]);
    (writer.copy(points), points.len() < count)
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
