//! Notes as Markdown, to post as release notes: a line for each record, in players' words.
//!
//! Invariant: a mod's text goes through [`escaped`], so it is never markup, a link or a mention.

use std::collections::BTreeMap;
use std::io::{self, Write};

use tadb_schema::Table;

use super::{Item, Kind, Line, Name, Notes};
use crate::base::{counted, listed, printable_char, singular};

/// More changed translations than this in one table are summed up, so as not to drown the rest.
const MOST_TRANSLATIONS: usize = 12;
const EXAMPLES: usize = 3;
/// The most units that are named as users of one record in one way.
const MOST_USERS: usize = 12;

/// Writes the verdict, and then the changes, gameplay first.
pub fn write_markdown(out: &mut impl Write, notes: &Notes) -> io::Result<()> {
    writeln!(out, "{}", notes.verdict())?;
    notes.remarks.iter().try_for_each(|remark| writeln!(out, "\n{}", opening(remark)))?;

    // A class can have a hundred units, so its change is told only under the class.
    let fires = |unit: &&Item| unit.indirect.iter().any(|it| it.table == Table::Weapon);
    let mut affected: Vec<_> = notes.affected_units.iter().filter(fires).collect();
    for (title, groups) in notes.parts() {
        writeln!(out, "\n## {title}")?;
        let (units, others) = groups.split_at(usize::from(groups[0].table == Table::Unit));
        let units = units.iter().flat_map(|group| &group.items).chain(affected.drain(..));
        write_table(out, Table::Unit, "Units", units.collect())?;
        for group in others {
            write_table(out, group.table, &group.title(), group.items.iter().collect())?;
        }
    }
    write_files(out, notes)?;
    if !notes.no_effect.is_empty() {
        writeln!(out, "\n## Edits with no effect\n")?;
    }
    for edit in &notes.no_effect {
        let [what, reason] = [&edit.to_string(), &edit.reason].map(|text| escaped(text));
        writeln!(out, "- {}, {what}: {reason}", opening(&edit.place()))?;
    }
    Ok(())
}

fn write_files(out: &mut impl Write, notes: &Notes) -> io::Result<()> {
    if !notes.files.is_empty() {
        writeln!(out, "\n## Other files\n")?;
    }
    for files in notes.files.chunk_by(|a, b| (a.affects_play, a.kind) == (b.affects_play, b.kind)) {
        let part = if files[0].affects_play { "Gameplay" } else { "Presentation" };
        let paths = files.iter().map(|file| match file.provenance.to_string() {
            provenance if provenance.is_empty() => file.path.clone(),
            provenance => format!("{} ({provenance})", file.path),
        });
        let paths = escaped(&listed(paths, usize::MAX));
        writeln!(out, "- {part}, {}: {paths}", files[0].kind.name())?;
    }
    if !notes.switched_off.is_empty() {
        writeln!(out, "\n## {}\n", Notes::SWITCHED_OFF)?;
    }
    for (reason, units) in &notes.switched_off {
        writeln!(out, "- {}: {}", opening(&listed(units, usize::MAX)), escaped(reason))?;
    }
    Ok(())
}

/// Writes records by side and then by builder, where they have those.
fn write_table(
    out: &mut impl Write,
    table: Table,
    title: &str,
    items: Vec<&Item>,
) -> io::Result<()> {
    let translations = items.iter().flat_map(|&item| {
        item.lines.iter().filter(|line| line.is_translation).map(move |line| (item, line))
    });
    let translations: Vec<_> = translations.collect();
    let sums_up = translations.len() > MOST_TRANSLATIONS;
    let is_told = |line: &&Line| !(sums_up && line.is_translation);

    let mut told = items;
    told.retain(|item| item.lines.is_empty() || item.lines.iter().any(|line| is_told(&line)));
    if table == Table::Unit {
        told.sort_by_key(|&it| {
            (it.side.is_none(), &it.side, &it.factory, it.kind, &it.name.display)
        });
    }
    for side in told.chunk_by(|a, b| a.side == b.side) {
        let name = side[0].side.as_ref().map(|side| format!(": {}", escaped(side)));
        writeln!(out, "\n### {title}{}", name.unwrap_or_default())?;
        for items in side.chunk_by(|a, b| a.factory == b.factory) {
            if let Some(factory) = &items[0].factory {
                writeln!(out, "\n#### Built by {}", escaped(&factory.to_string()))?;
            }
            writeln!(out)?;
            for item in items {
                write_item(out, item, item.lines.iter().filter(is_told))?;
            }
        }
    }
    if sums_up { write_translations(out, table, title, &translations) } else { Ok(()) }
}

fn write_item<'a>(
    out: &mut impl Write,
    item: &Item,
    lines: impl Iterator<Item = &'a Line>,
) -> io::Result<()> {
    let mark = match item.kind {
        Kind::Added => "New: ",
        Kind::Removed => "Removed: ",
        Kind::Changed => "",
    };
    let mut details: Vec<_> = item.summary.iter().map(|it| escaped(it)).collect();
    details.extend(item.causes.iter().map(|it| escaped(it)));
    details.extend(lines.map(change));
    for weapon in item.indirect.iter().filter(|it| it.table == Table::Weapon) {
        let mut changes: Vec<_> = weapon.lines.iter().map(change).collect();
        changes.extend((weapon.more > 0).then(|| counted(weapon.more, "more change")));
        let changes = if changes.is_empty() { "changed".into() } else { changes.join(", ") };
        details.push(format!("*{}*: {changes}", escaped(weapon.name.short())));
    }
    for (relation, units) in &item.users {
        let units = listed(units.iter().map(Name::short), MOST_USERS);
        details.push(format!("{relation} {}", escaped(&units)));
    }
    let colon = if details.is_empty() { "" } else { ": " };
    writeln!(out, "- {mark}{}{colon}{}", bold(&item.name), details.join("; "))
}

fn write_translations(
    out: &mut impl Write,
    table: Table,
    title: &str,
    all: &[(&Item, &Line)],
) -> io::Result<()> {
    let records: Vec<_> = all.chunk_by(|a, b| std::ptr::eq(a.0, b.0)).map(|it| it[0]).collect();
    let mut keys = BTreeMap::<_, usize>::new();
    all.iter().for_each(|(_, line)| *keys.entry(&line.key).or_default() += 1);
    let keys = listed(keys.iter().map(|(key, count)| format!("{key} ({count})")), usize::MAX);
    writeln!(out, "\n### {title} in other languages\n")?;
    let (texts, holders) = (counted(all.len(), "text"), counted(records.len(), singular(table)));
    writeln!(out, "{texts} changed in {holders}: {}.", escaped(&keys))?;
    // What an editor leaves when it saves Windows-1252 as UTF-8, as each of the two reads it.
    let is_garbled = |text: &Option<String>| {
        text.as_ref().is_some_and(|text| text.contains('\u{FFFD}') || text.contains("ï¿½"))
    };
    let damaged = all.iter().filter(|(_, it)| is_garbled(&it.new) && !is_garbled(&it.old)).count();
    if damaged > 0 {
        let share = if damaged == all.len() { "all".into() } else { damaged.to_string() };
        writeln!(out, "**A wrong encoding has damaged {share} of them.**")?;
    }
    writeln!(out)?;
    for (item, line) in records.iter().take(EXAMPLES) {
        writeln!(out, "- {}: {}", bold(&item.name), change(line))?;
    }
    match records.get(EXAMPLES..).unwrap_or_default() {
        [] => Ok(()),
        rest => writeln!(out, "- Also {}", escaped(&listed(rest.iter().map(|it| &it.0.name), 50))),
    }
}

fn bold(name: &Name) -> String {
    match &name.display {
        Some(display) => format!("**{}** ({})", escaped(display.trim()), escaped(&name.id)),
        None => format!("**{}**", escaped(name.to_string().trim())),
    }
}

fn change(line: &Line) -> String {
    let remark = line.remark().map(|remark| format!(" ({remark})"));
    format!("{}{}", escaped(&line.values_after(&line.label, "→")), remark.unwrap_or_default())
}

/// Like [`escaped`], for text at the start of a list item, where `-` or `1.` would open a list.
fn opening(text: &str) -> String {
    let mut text = escaped(text.trim_start());
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    if text[digits..].starts_with(if digits == 0 { ['-', '+'] } else { ['.', ')'] }) {
        text.insert(digits, '\\');
    }
    text
}

/// `text` as one line that renders as itself, and that stays readable unrendered.
pub(crate) fn escaped(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        let is_in_word =
            || before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric);
        let ends_in_www = || {
            before
                .as_bytes()
                .last_chunk()
                .is_some_and(|end: &[u8; 3]| end.eq_ignore_ascii_case(b"www"))
        };
        match c {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' if !before.ends_with(" -") => out.push_str("&gt;"),
            // Forges find mentions and addresses after they undo escapes. A word joiner stops them.
            '@' => out.push_str("@&#8288;"),
            '_' if is_in_word() => out.push(c),
            '\\' | '`' | '*' | '_' | '[' | ']' | '#' | '|' | '~' | '$' | '{' | '}' => {
                out.extend(['\\', c])
            }
            ':' if after.starts_with("//") => out.extend(['\\', c]),
            '.' if ends_in_www() => out.extend(['\\', c]),
            _ => out.push(printable_char(c)),
        }
    }
    out
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_is_escaped_and_plain_names_are_not() {
        assert_eq!(escaped("armap_dead 1.5 px/s (-2%) -> 2"), "armap_dead 1.5 px/s (-2%) -> 2");
        assert_eq!(escaped("<b>&_x_ [a](b)\n# c"), "&lt;b&gt;&amp;\\_x\\_ \\[a\\](b)␊\\# c");
        assert_eq!(escaped("x://y WWW.z @all"), "x\\://y WWW\\.z @&#8288;all");
        assert_eq!(["    - a", "12. b", "12 c"].map(opening), ["\\- a", "12\\. b", "12 c"]);
    }
}
