//! The game's ways with a repeat or a gap: the last key wins, the first section is found, and
//! numbered keys end at the first missing number.

use tadb_schema::fold;

use super::{Log, Reason};
use crate::syntax::{KeyValue, Section, numbered};

/// Some keys or sections, each after its number.
pub(super) type Numbered<T> = [(u32, T)];

impl Log<'_> {
    /// Notes that `later` takes the place of `earlier`. The same value twice is commonplace.
    #[cold]
    pub(super) fn overwritten(
        &mut self,
        earlier: KeyValue<'_>,
        later: KeyValue<'_>,
        harmless: bool,
    ) {
        if self.is_tracing() || !fold::eq(earlier.value(), later.value()) {
            self.dropped(earlier, Reason::Overwritten { by: later.into(), harmless });
        }
    }

    /// Sorts `entries` by `K`, and keeps the last of each.
    pub(super) fn last_of_each<K: Ord>(
        &mut self,
        entries: &mut Vec<(K, KeyValue<'_>)>,
        harmless: bool,
    ) {
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        entries.dedup_by(|later, earlier| {
            let is_repeat = later.0 == earlier.0;
            if is_repeat {
                self.overwritten(earlier.1, later.1, harmless);
                std::mem::swap(later, earlier);
            }
            is_repeat
        });
    }

    /// The first section for each `K`, sorted by `K`.
    pub(super) fn first_of_each<'a, K: Ord>(
        &mut self,
        sections: impl IntoIterator<Item = (K, Section<'a>)>,
    ) -> Vec<(K, Section<'a>)> {
        let mut sections = Vec::from_iter(sections);
        sections.sort_by(|a, b| a.0.cmp(&b.0));
        sections.dedup_by(|later, first| {
            let is_repeat = later.0 == first.0;
            if is_repeat {
                self.dropped(later.1, Reason::Repeated { first: first.1.id() });
            }
            is_repeat
        });
        sections
    }

    /// The first of `sections` that is called `name`.
    pub(super) fn first_named<'a>(
        &mut self,
        sections: impl Iterator<Item = Section<'a>>,
        name: &str,
    ) -> Option<Section<'a>> {
        let mut named = sections.filter(|section| fold::eq(name.as_bytes(), section.name()));
        let first = named.next()?;
        named.for_each(|later| self.dropped(later, Reason::Repeated { first: first.id() }));
        Some(first)
    }

    /// Drops the sections within `parent`, but for those `expected`.
    #[inline]
    pub(super) fn only_sections(&mut self, parent: Section<'_>, expected: &'static [&str]) {
        for section in parent.sections() {
            if !expected.iter().any(|name| fold::eq(name.as_bytes(), section.name())) {
                self.dropped(section, Reason::NotRead { parent: parent.id(), expected });
            }
        }
    }

    /// The fields of `section` whose keys are `prefix` and a number, by number; and its other fields.
    pub(super) fn numbered_keys<'a>(
        &mut self,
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
        self.last_of_each(&mut found, false);
        (found, others)
    }

    /// The sorted `keys` before the first number from 1 on that is missing. A number 0 is optional.
    pub(super) fn before_gap<'k, 'a>(
        &mut self,
        keys: &'k Numbered<KeyValue<'a>>,
        prefix: &'static str,
    ) -> &'k Numbered<KeyValue<'a>> {
        let first = keys.first().map_or(1, |key| key.0.min(1));
        let (read, lost) = keys.split_at(count_before_gap(keys, first));
        let missing = first + read.len() as u32;
        lost.iter().for_each(|&(_, key)| self.dropped(key, Reason::PastGap { prefix, missing }));
        read
    }
}

/// How many of the sorted `items` have the numbers from `first` on, without a gap.
pub(super) fn count_before_gap<T>(items: &Numbered<T>, first: u32) -> usize {
    (first..).zip(items).take_while(|(n, item)| *n == item.0).count()
}
