//! The rows of a `SELECT` as text, Markdown, CSV and JSON.
//!
//! Invariant: a mod's text stays text in each. Numbers are rounded only where people read them.

use std::io::{self, Write};

use rusqlite::types::Value as Cell;
use serde::{Serialize, Serializer};
use serde_json::Value;

use super::values::plain;
use crate::base::write_json;
use crate::inspect::diff::escaped;
use crate::inspect::dump::csv;
use crate::inspect::show::Page;

/// The result of a `SELECT`.
pub(crate) struct Answer {
    pub(super) columns: Vec<String>,
    pub(super) rows: Vec<Vec<Cell>>,
}

impl Answer {
    pub(crate) fn write_text(&self, out: &mut impl Write, colour: bool) -> io::Result<()> {
        let rows = self.rows.iter().map(|row| row.iter().map(for_people).collect());
        let rows = Vec::from_iter([self.columns.clone()].into_iter().chain(rows));
        let mut page = Page::new(colour);
        page.columns(&rows, &self.numeric());
        out.write_all(page.text().as_bytes())
    }

    pub(crate) fn write_markdown(&self, out: &mut impl Write) -> io::Result<()> {
        let mut line = |cells: Vec<String>| writeln!(out, "| {} |", cells.join(" | "));
        line(self.columns.iter().map(|name| escaped(name)).collect())?;
        line(self.numeric().iter().map(|&it| if it { "--:" } else { "---" }.into()).collect())?;
        let cells = |row: &Vec<Cell>| row.iter().map(|cell| escaped(&for_people(cell))).collect();
        self.rows.iter().map(cells).try_for_each(line)
    }

    pub(crate) fn write_csv(&self, out: &mut impl Write) -> io::Result<()> {
        let text = |text: &String| csv::harmless(text).collect::<String>();
        let cell = |cell: &Cell| if let Cell::Text(it) = cell { text(it) } else { plain(cell) };
        csv::write_with(out, |writer| {
            writer.write_record(self.columns.iter().map(text))?;
            self.rows.iter().try_for_each(|row| writer.write_record(row.iter().map(cell)))
        })
    }

    /// Writes an array with an object for each row. A repeat of a column's name is `name#2`.
    pub(crate) fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let mut seen = foldhash::HashSet::default();
        let distinct = |name: &String| {
            let numbered = (2..).map(|repeat| format!("{name}#{repeat}"));
            [name.clone()].into_iter().chain(numbered).find(|key| seen.insert(key.clone()))
        };
        let keys: Vec<_> = self.columns.iter().filter_map(distinct).collect();
        write_json(out, &Vec::from_iter(self.rows.iter().map(|row| JsonRow(&keys, row))))
    }

    /// For each column, whether it holds no text.
    fn numeric(&self) -> Vec<bool> {
        let has_text = |column| self.rows.iter().any(|row| matches!(row[column], Cell::Text(_)));
        (0..self.columns.len()).map(|column| !has_text(column)).collect()
    }
}

/// A number of many digits keeps three decimals, or as many as show three of its digits.
fn for_people(cell: &Cell) -> String {
    let text = plain(cell);
    match *cell {
        Cell::Real(number) if text.split_once('.').is_some_and(|(_, it)| it.len() > 6) => {
            let places = (2.0 - number.abs().log10().floor()).max(3.0) as usize;
            format!("{number:.places$}").trim_end_matches('0').trim_end_matches('.').to_owned()
        }
        _ => text,
    }
}

struct JsonRow<'a>(&'a [String], &'a [Cell]);

impl Serialize for JsonRow<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let json = |cell: &Cell| match *cell {
            Cell::Null | Cell::Blob(_) => Value::Null,
            Cell::Integer(number) => number.into(),
            Cell::Real(number) if number as i64 as f64 == number => (number as i64).into(),
            Cell::Real(number) => number.into(),
            Cell::Text(ref text) => text.as_str().into(),
        };
        out.collect_map(self.0.iter().zip(self.1.iter().map(json)))
    }
}
