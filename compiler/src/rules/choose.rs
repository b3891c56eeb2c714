//! The game's two ways with a repeat: the last key wins, and the first section is found.

use crate::check::diagnostics::Sink;
use crate::check::lints::repeats;
use crate::syntax::{KeyValue, Section, numbered};

/// Sorts the fields of `section` by `K` and keeps the last of each, reporting the others.
pub(super) fn last_of_each<K: Ord>(
    sink: &mut Sink<'_>,
    section: Section<'_>,
    harmless: bool,
    entries: &mut Vec<(K, KeyValue<'_>)>,
) {
    entries.sort_by(|a, b| a.0.cmp(&b.0));
    entries.dedup_by(|later, earlier| {
        let repeated = later.0 == earlier.0;
        if repeated {
            repeats::key(sink, section, earlier.1, later.1, harmless);
            std::mem::swap(later, earlier);
        }
        repeated
    });
}

/// The first section for each `K`, sorted by `K`. The others are reported.
pub(super) fn first_of_each<'a, K: Ord>(
    sink: &mut Sink<'_>,
    sections: impl Iterator<Item = (K, Section<'a>)>,
) -> Vec<(K, Section<'a>)> {
    let mut sections: Vec<_> = sections.collect();
    sections.sort_by(|a, b| a.0.cmp(&b.0));
    sections.dedup_by(|later, first| {
        let repeated = later.0 == first.0;
        if repeated {
            repeats::section(sink, first.1, later.1);
        }
        repeated
    });
    sections
}

/// The first of `sections` that is called `name`. Any others of the name are reported.
pub(super) fn first_named<'a>(
    sink: &mut Sink<'_>,
    sections: impl Iterator<Item = Section<'a>>,
    name: &str,
) -> Option<Section<'a>> {
    let mut named = sections.filter(|section| section.name().eq_ignore_ascii_case(name.as_bytes()));
    let first = named.next()?;
    named.for_each(|later| repeats::section(sink, first, later));
    Some(first)
}

type Numbered<T> = [(u32, T)];

/// The fields of `section` whose keys are `prefix` and a number, by number; and the other fields.
pub(super) fn numbered_keys<'a>(
    sink: &mut Sink<'_>,
    section: Section<'a>,
    prefix: &str,
) -> (Vec<(u32, KeyValue<'a>)>, Vec<KeyValue<'a>>) {
    let (mut found, mut others) = (Vec::new(), Vec::new());
    for entry in section.entries() {
        match numbered(entry.key(), prefix) {
            Some(n) => found.push((n, entry)),
            None => others.push(entry),
        }
    }
    last_of_each(sink, section, false, &mut found);
    (found, others)
}

/// Splits sorted numbered items at the first number that is missing, counting from `first`.
pub(super) fn split_at_gap<T>(items: &Numbered<T>, first: u32) -> (&Numbered<T>, &Numbered<T>) {
    items.split_at((first..).zip(items).take_while(|(n, item)| *n == item.0).count())
}
