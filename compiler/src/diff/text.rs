//! Notes as text for a terminal.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use super::{Item, Kind, Line, Notes};
use crate::output::{listed, printable};

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();

/// Writes the changes, gameplay first, and then the verdict.
pub fn write_text(out: &mut impl Write, notes: &Notes, colour: bool) -> io::Result<()> {
    let style = |style: Style| if colour { style } else { Style::new() };
    let bold = style(BOLD);
    for (title, groups) in notes.parts() {
        writeln!(out, "{bold}{title}{bold:#}")?;
        for group in groups {
            writeln!(out, "  {bold}{}{bold:#}", group.title())?;
            group.items.iter().try_for_each(|item| write_item(out, item, style))?;
        }
        writeln!(out)?;
    }
    writeln!(out, "{}", notes.verdict())
}

fn write_item(out: &mut impl Write, item: &Item, style: impl Fn(Style) -> Style) -> io::Result<()> {
    let (sign, colour) = match item.kind {
        Kind::Added => ('+', AnsiColor::Green),
        Kind::Removed => ('-', AnsiColor::Red),
        Kind::Changed => ('~', AnsiColor::Yellow),
    };
    let (colour, dim) = (style(colour.on_default()), style(DIM));
    writeln!(out, "    {colour}{sign} {}{colour:#}", printable(&item.name.to_string()))?;
    if let Some(summary) = &item.summary {
        writeln!(out, "        {}", printable(summary))?;
    }
    for line in &item.lines {
        write!(out, "        {}", printable(&values(line)))?;
        match line.aside("->") {
            Some(aside) => writeln!(out, " {dim}({aside}){dim:#}")?,
            None => writeln!(out)?,
        }
    }
    if !item.reaches.is_empty() {
        let units = listed(&item.reaches, usize::MAX);
        writeln!(out, "        {dim}used by {}{dim:#}", printable(&units))?;
    }
    Ok(())
}

fn values(Line { label, old, new, .. }: &Line) -> String {
    match (old, new) {
        (Some(old), Some(new)) => format!("{label} {old} -> {new}"),
        (None, Some(new)) => format!("{label} added: {new}"),
        (Some(old), None) => format!("{label} removed: {old}"),
        (None, None) => label.clone(),
    }
}
