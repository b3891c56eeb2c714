//! Fills the lines of sight from `gamedata/los.tdf`.

use tadb_schema::records::{LosLine, LosTable, Point};
use tadb_schema::{List, Table};

use super::choose::{first_named, first_of_each, numbered_keys};
use super::fields::Given;
use super::gamedata_sections;
use super::scribe::{Scribe, drafts};
use super::value::cut;
use crate::diagnostics::Sink;
use crate::keys::{KeyTable, field_of};
use crate::lints::values;
use crate::pack::Draft;
use crate::tdf::{Entry, Section, number, numbered};

const LINE_WIDTH: usize = field_of::<LosLine>("points").width;

pub(super) fn fill(sink: &mut Sink<'_>) -> Vec<Draft> {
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
    drafts(sink, None, &tables.collect::<Vec<_>>(), 4, |scribe, &(id, section)| {
        let read = section.map(|section| table(scribe, section)).unwrap_or_default();
        (
            LosTable { id, section: scribe.text(format!("TABLE{id}").as_bytes()), ..read },
            section.map(Section::id),
        )
    })
}

fn table<'a>(scribe: &mut Scribe<'a, '_>, section: Section<'a>) -> LosTable {
    let (mut lines, others) = numbered_keys(scribe.sink, section, "line");
    let given = Given::<LosTable>::new(
        scribe.sink,
        section,
        others.into_iter(),
        KeyTable::of(Table::LosTable.array()),
    );
    let mut table = scribe.read(&given);
    lines.retain(|&(n, _)| (1..=table.numlines.max(0) as u32).contains(&n));

    let (mut stored, mut short) = (Vec::with_capacity(lines.len()), Vec::new());
    for (line, entry) in lines {
        let (points, is_short) = points(scribe, entry);
        short.extend(is_short.then_some(entry));
        if points.0.len > 0 {
            stored.push(LosLine { line, points, ..LosLine::default() });
        }
    }
    values::short_los_lines(scribe.sink, section, &short, LINE_WIDTH);
    table.lines = scribe.list(stored, |_, line| line);
    table.extra = scribe.extra(given);
    table
}

/// A count, then that many pairs. Also whether there were too few.
fn points<'a>(scribe: &mut Scribe<'a, '_>, entry: Entry<'a>) -> (List<Point>, bool) {
    let text = cut(entry.value(), LINE_WIDTH);
    let mut numbers = Numbers(&text);
    let count = numbers.next().unwrap_or(0).max(0) as usize;
    let pairs = std::iter::from_fn(|| Some(Point::new(numbers.next()?, numbers.next()?)));
    let points = scribe.list(pairs.take(count), |_, point| point);
    (points, (points.0.len as usize) < count)
}

/// The integers of a line, which commas or spaces separate.
struct Numbers<'a>(&'a [u8]);

impl Iterator for Numbers<'_> {
    type Item = i16;

    #[inline]
    fn next(&mut self) -> Option<i16> {
        // Nearly all of a large file is numbers of one or two digits, each followed by a comma.
        match *self.0 {
            [tens @ b'0'..=b'9', ones @ b'0'..=b'9', b',', ref rest @ ..] => {
                self.0 = rest;
                Some(i16::from(tens - b'0') * 10 + i16::from(ones - b'0'))
            }
            [ones @ b'0'..=b'9', b',', ref rest @ ..] => {
                self.0 = rest;
                Some(i16::from(ones - b'0'))
            }
            _ => {
                let is_separator = |byte: &u8| matches!(byte, b',' | b' ');
                let text = &self.0[self.0.iter().position(|byte| !is_separator(byte))?..];
                let word;
                (word, self.0) =
                    text.split_at(text.iter().position(is_separator).unwrap_or(text.len()));
                Some(number::int(word) as i16)
            }
        }
    }
}
