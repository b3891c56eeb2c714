//! Notes as text for a terminal.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use super::{Item, Kind, Notes};
use crate::base::{listed, printable};

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();

/// Writes the changes, gameplay first, and then the verdict.
pub fn write_text(out: &mut impl Write, notes: &Notes, colour: bool) -> io::Result<()> {
    let bold = styled(BOLD, colour);
    for (title, groups) in notes.parts() {
        writeln!(out, "{bold}{title}{bold:#}")?;
        for group in groups {
            writeln!(out, "  {bold}{}{bold:#}", group.title())?;
            group.items.iter().try_for_each(|item| write_item(out, item, colour))?;
        }
        writeln!(out)?;
    }
    if !notes.files.is_empty() {
        writeln!(out, "{bold}Other files{bold:#}")?;
        for file in &notes.files {
            let part = if file.affects_play { "gameplay" } else { "presentation" };
            let line = format!("{} ({part}) {}", file.path, file.provenance);
            let (sign, style) = sign(file.kind, colour);
            writeln!(out, "  {style}{sign} {}{style:#}", printable(line.trim_end()))?;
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

/// Writes the changed records alone, without headings or a verdict.
pub(crate) fn write_records(out: &mut impl Write, notes: &Notes, colour: bool) -> io::Result<()> {
    let mut items = notes.parts().flat_map(|(_, groups)| groups).flat_map(|group| &group.items);
    items.try_for_each(|item| write_item(out, item, colour))
}

const fn styled(style: Style, colour: bool) -> Style {
    if colour { style } else { Style::new() }
}

fn sign(kind: Kind, colour: bool) -> (char, Style) {
    let (sign, hue) = match kind {
        Kind::Added => ('+', AnsiColor::Green),
        Kind::Removed => ('-', AnsiColor::Red),
        Kind::Changed => ('~', AnsiColor::Yellow),
    };
    (sign, styled(hue.on_default(), colour))
}

fn write_item(out: &mut impl Write, item: &Item, colour: bool) -> io::Result<()> {
    let ((sign, style), dim) = (sign(item.kind, colour), styled(DIM, colour));
    writeln!(out, "    {style}{sign} {}{style:#}", printable(&item.name.to_string()))?;
    for words in item.summary.iter().chain(&item.causes) {
        writeln!(out, "        {}", printable(words))?;
    }
    for line in &item.lines {
        write!(out, "        {}", printable(&line.values_after(&line.key, "->")))?;
        match line.aside() {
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
