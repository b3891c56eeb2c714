//! Small pieces of English, and text that is safe on a terminal.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::RangeInclusive;

use tadb_schema::Table;

/// `1 unit`, `2 units`, `3 classes`, `4 categories`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {}", if count == 1 { noun.to_owned() } else { plural(noun) })
}

/// `text` as the start of a sentence.
pub(crate) fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(chars).collect()
}

/// The plural of a regular noun.
pub(crate) fn plural(noun: &str) -> String {
    match noun.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u'])) {
        Some(stem) => format!("{stem}ies"),
        None if noun.ends_with('s') => format!("{noun}es"),
        None => format!("{noun}s"),
    }
}

/// What one record of a table is called.
pub(crate) const fn singular(table: Table) -> &'static str {
    match table {
        Table::Weapon => "weapon",
        Table::MovementClass => "movement class",
        Table::Unit => "unit",
        Table::Side => "side",
        Table::SoundCategory => "sound category",
        Table::Feature => "feature",
        Table::UnresolvedMenu => "unresolved menu",
        Table::Sound => "interface sound",
        Table::CategoryDescription => "category description",
        Table::LosTable => "sight table",
        Table::Meteor => "meteor shower",
        Table::Translation => "translation",
        Table::HelpLine => "help line",
        Table::General => "general section",
        Table::Version => "version",
        Table::GamedataFile => "other gamedata file",
    }
}

/// `a`, `a and b`, `a, b and c`, or the first `most` and how many more.
pub(crate) fn listed(items: impl IntoIterator<Item = impl Display>, most: usize) -> String {
    let mut items = items.into_iter();
    let mut shown: Vec<_> = items.by_ref().take(most).map(|item| item.to_string()).collect();
    let more = items.count();
    shown.extend((more > 0).then(|| format!("{more} more")));
    match shown.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => shown.concat(),
    }
}

/// `3, 5-9`
pub(crate) fn ranges(runs: impl IntoIterator<Item = RangeInclusive<u32>>) -> String {
    let words = runs.into_iter().map(|run| match run.into_inner() {
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first}-{last}"),
    });
    words.collect::<Vec<_>>().join(", ")
}

/// `812 B`, `41.5 kB`, `2.7 MB`
pub(crate) fn file_size(bytes: u64) -> String {
    match bytes {
        0..1000 => format!("{bytes} B"),
        1000..999_950 => format!("{:.1} kB", bytes as f64 / 1e3),
        _ => format!("{:.1} MB", bytes as f64 / 1e6),
    }
}

/// `text` as one line that cannot move the cursor, change colours or reverse what follows it.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    if text.chars().all(|c| printable_char(c) == c) {
        Cow::Borrowed(text)
    } else {
        Cow::Owned(text.chars().map(printable_char).collect())
    }
}

/// `c`, or a picture of it if a terminal would act on it.
pub(crate) fn printable_char(c: char) -> char {
    match c {
        '\t' => ' ',
        '\0'..='\x1F' => {
            char::from_u32(0x2400 + u32::from(c)).unwrap_or(char::REPLACEMENT_CHARACTER)
        }
        '\x7F'..='\u{9F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => {
            char::REPLACEMENT_CHARACTER
        }
        _ => c,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_and_counts_read_as_english() {
        assert_eq!(
            [0, 1, 2, 3, 5].map(|n| listed(1..=n, 3)),
            ["", "1", "1 and 2", "1, 2 and 3", "1, 2, 3 and 2 more"]
        );
        assert_eq!(
            ["class", "category", "key"].map(|noun| counted(2, noun)),
            ["2 classes", "2 categories", "2 keys"]
        );
        assert_eq!(ranges([3..=3, 5..=9]), "3, 5-9");
    }

    #[test]
    fn control_characters_become_pictures() {
        assert_eq!(printable("a\x1B[2J\u{9B}\u{202E}\né"), "a␛[2J\u{FFFD}\u{FFFD}␊é");
    }
}
