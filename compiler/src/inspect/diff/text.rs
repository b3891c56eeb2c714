//! Notes as text for a terminal.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use super::{Item, Kind, Notes};
use crate::base::{listed, printable};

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
    if !notes.files.is_empty() {
        writeln!(out, "{bold}Other files{bold:#}")?;
        for file in &notes.files {
            let part = if file.affects_play { "gameplay" } else { "presentation" };
            let line = format!("{} ({part}) {}", file.path, file.provenance);
            writeln!(out, "  {} {}", sign(file.kind).0, printable(line.trim_end()))?;
        }
        writeln!(out)?;
    }
    if !notes.switched_off.is_empty() {
        writeln!(out, "{bold}{}{bold:#}", Notes::SWITCHED_OFF)?;
        for (reason, units) in &notes.switched_off {
            let units = listed(units, usize::MAX);
            writeln!(out, "  {}\n      {}", printable(&units), printable(reason))?;
        }
        writeln!(out)?;
    }
    if !notes.no_effect.is_empty() {
        writeln!(out, "{bold}Edits with no effect{bold:#}")?;
        for edit in &notes.no_effect {
            let what = format!("{}  {edit}", edit.place());
            writeln!(out, "  {}\n      {}", printable(&what), printable(&edit.reason))?;
        }
        writeln!(out)?;
    }
    notes.remarks.iter().try_for_each(|remark| writeln!(out, "{}", printable(remark)))?;
    writeln!(out, "{}", notes.verdict())
}

const fn sign(kind: Kind) -> (char, AnsiColor) {
    match kind {
        Kind::Added => ('+', AnsiColor::Green),
        Kind::Removed => ('-', AnsiColor::Red),
        Kind::Changed => ('~', AnsiColor::Yellow),
    }
}

fn write_item(out: &mut impl Write, item: &Item, style: impl Fn(Style) -> Style) -> io::Result<()> {
    let (sign, colour) = sign(item.kind);
    let (colour, dim) = (style(colour.on_default()), style(DIM));
    writeln!(out, "    {colour}{sign} {}{colour:#}", printable(&item.name.to_string()))?;
    for words in item.summary.iter().chain(&item.causes) {
        writeln!(out, "        {}", printable(words))?;
    }
    for line in &item.lines {
        write!(out, "        {}", printable(&line.values("->")))?;
        match line.aside("->") {
            Some(aside) => writeln!(out, " {dim}({aside}){dim:#}")?,
            None => writeln!(out)?,
        }
    }
    for (relation, units) in &item.users {
        let units = listed(units, usize::MAX);
        writeln!(out, "        {dim}{relation} {}{dim:#}", printable(&units))?;
    }
    Ok(())
}
