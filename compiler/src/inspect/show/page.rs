//! Headings, columns and wrapped lists, as lines of text.
//! Invariant: the only escape codes on a page are its own styles, and no line ends in a space.

use std::fmt::Write;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use crate::base::printable;

/// Where lists wrap.
const LINE_WIDTH: usize = 100;
/// A longer cell pushes the rest of its own line aside, and leaves the other lines alone.
const WIDEST_COLUMN: usize = 40;
const INDENT: usize = 2;
const GAP: usize = 2;

const HEADING: Style = Style::new().bold();
const ASIDE: Style = Style::new().dimmed();

/// Text for a terminal.
pub struct Page {
    text: String,
    colour: bool,
}

/// A label and the items beside it.
pub(super) type LabelledList = (String, Vec<String>);

impl Page {
    /// An empty page, which uses styles if `colour` is set.
    pub fn new(colour: bool) -> Self {
        Self { text: String::new(), colour }
    }

    /// All that has been written.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// A line that starts a paragraph.
    pub(super) fn heading(&mut self, text: &str) {
        self.paragraph(HEADING, text);
    }

    /// A remark, as a paragraph of its own.
    pub(super) fn aside(&mut self, text: &str) {
        self.paragraph(ASIDE, text);
    }

    /// Labels, each with its items beside it, separated by commas and wrapped.
    pub(super) fn entries(&mut self, entries: &[LabelledList]) {
        let labels = column_width(entries.iter().map(|(label, _)| label));
        for (label, items) in entries {
            let mut line = " ".repeat(INDENT) + &padded(label, labels, false) + &" ".repeat(GAP);
            for (index, item) in items.iter().enumerate() {
                let item = printable(item);
                if index > 0 {
                    line += ", ";
                    if line.width() + item.width() >= LINE_WIDTH {
                        self.line(Style::new(), &line);
                        line = " ".repeat(INDENT + labels + GAP);
                    }
                }
                line += &item;
            }
            self.line(Style::new(), &line);
        }
    }

    /// A heading and its entries, unless there are none.
    pub(super) fn section(&mut self, heading: &str, entries: &[LabelledList]) {
        if !entries.is_empty() {
            self.heading(heading);
            self.entries(entries);
        }
    }

    /// Columns under the titles in the first of `rows`. Those of numbers align to the right.
    pub(crate) fn columns(&mut self, rows: &[Vec<String>], is_number: &[bool]) {
        let width = |column: usize| column_width(rows.iter().map(|row| &row[column]));
        let widths: Vec<_> = (0..is_number.len()).map(width).collect();
        for (index, row) in rows.iter().enumerate() {
            let cells = row.iter().zip(&widths).zip(is_number);
            let cells: Vec<_> =
                cells.map(|((cell, &width), &right)| padded(cell, width, right)).collect();
            let line = " ".repeat(INDENT) + &cells.join(&" ".repeat(GAP));
            self.line(if index == 0 { ASIDE } else { Style::new() }, &line);
        }
    }

    fn paragraph(&mut self, style: Style, text: &str) {
        if !self.text.is_empty() {
            self.text.push('\n');
        }
        self.line(style, text);
    }

    fn line(&mut self, style: Style, text: &str) {
        let style = if self.colour { style } else { Style::new() };
        // Writing to a `String` cannot fail.
        let _ = writeln!(self.text, "{style}{}{style:#}", printable(text).trim_end());
    }
}

fn column_width<'a>(cells: impl Iterator<Item = &'a String>) -> usize {
    cells.map(|cell| printable(cell).width()).max().unwrap_or(0).min(WIDEST_COLUMN)
}

fn padded(cell: &str, width: usize, to_the_right: bool) -> String {
    let cell = printable(cell);
    let space = " ".repeat(width.saturating_sub(cell.width()));
    if to_the_right { space + &cell } else { cell.into_owned() + &space }
}
