//! Notes as Markdown, to paste as release notes.
//!
//! Invariant: a mod's text goes through [`escaped`], so it is never markup, a link or a mention.

use std::collections::BTreeMap;
use std::io::{self, Write};

use tadb_schema::Scale;

use super::{Group, Item, Kind, Line, Name, Notes};
use crate::base::{counted, listed, printable_char, singular};

/// More changed translations than this in one table are summed up, so as not to drown the rest.
const MOST_TRANSLATIONS: usize = 12;
const EXAMPLES: usize = 3;

/// Writes the verdict, and then the changes, gameplay first.
pub fn write_markdown(out: &mut impl Write, notes: &Notes) -> io::Result<()> {
    writeln!(out, "{}", notes.verdict())?;
    for (title, groups) in notes.parts() {
        writeln!(out, "\n## {title}")?;
        groups.iter().try_for_each(|group| write_group(out, group))?;
    }
    if !notes.no_effect.is_empty() {
        writeln!(out, "\n## Edits with no effect\n")?;
    }
    for edit in &notes.no_effect {
        let [what, reason] = [&edit.to_string(), &edit.reason].map(|text| escaped(text));
        writeln!(out, "- {}, {what}: {reason}", opening(&edit.place()))?;
    }
    Ok(())
}

fn write_group(out: &mut impl Write, group: &Group) -> io::Result<()> {
    let translations = group.items.iter().flat_map(|item| {
        item.lines.iter().filter(|line| line.is_translation()).map(move |line| (item, line))
    });
    let translations: Vec<_> = translations.collect();
    let sums_up = translations.len() > MOST_TRANSLATIONS;

    let mut by_side = BTreeMap::<_, Vec<_>>::new();
    for item in &group.items {
        let lines: Vec<_> =
            item.lines.iter().filter(|it| !(sums_up && it.is_translation())).collect();
        if item.lines.is_empty() || !lines.is_empty() {
            by_side.entry(&item.side).or_default().push((item, lines));
        }
    }
    for (side, items) in &by_side {
        match side.as_ref().filter(|_| by_side.len() > 1) {
            Some(side) => writeln!(out, "\n### {}: {}\n", group.title(), escaped(side))?,
            None => writeln!(out, "\n### {}\n", group.title())?,
        }
        items.iter().try_for_each(|(item, lines)| write_item(out, item, lines))?;
    }
    if sums_up { write_translations(out, group, &translations) } else { Ok(()) }
}

fn write_item(out: &mut impl Write, item: &Item, lines: &[&Line]) -> io::Result<()> {
    let mark = match item.kind {
        Kind::Added => "New: ",
        Kind::Removed => "Removed: ",
        Kind::Changed => "",
    };
    write!(out, "- {mark}{}", bold(&item.name))?;
    let mut details: Vec<_> = item.summary.iter().map(|it| opening(it)).collect();
    details.extend(lines.iter().map(|line| change(line)));
    if !item.reaches.is_empty() {
        details.push(format!("used by {}", escaped(&listed(&item.reaches, usize::MAX))));
    }
    match &details[..] {
        [only] => writeln!(out, ": {only}"),
        all => writeln!(out).and_then(|()| all.iter().try_for_each(|it| writeln!(out, "  - {it}"))),
    }
}

fn write_translations(
    out: &mut impl Write,
    group: &Group,
    all: &[(&Item, &Line)],
) -> io::Result<()> {
    let records: Vec<_> = all.chunk_by(|a, b| std::ptr::eq(a.0, b.0)).map(|it| it[0]).collect();
    let mut keys = BTreeMap::<_, usize>::new();
    all.iter().for_each(|(_, line)| *keys.entry(&line.label).or_default() += 1);
    let keys = listed(keys.iter().map(|(key, count)| format!("{key} ({count})")), usize::MAX);
    writeln!(out, "\n### {} in other languages\n", group.title())?;
    writeln!(
        out,
        "{} changed in {}: {}.",
        counted(all.len(), "text"),
        counted(records.len(), singular(group.table)),
        escaped(&keys)
    )?;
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
    // Ticks tell a player why 0.35 s acts as 0.33 s. Fixed-point numbers tell them nothing.
    let stored = line.stored.clone().filter(|it| it.unit == Scale::Ticks.stored_unit());
    let aside = Line { stored, ..line.clone() }.aside("→").map(|aside| format!(" ({aside})"));
    format!("{}{}", opening(&line.values("→")), aside.unwrap_or_default())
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
