//! Closes the gaps in `canbuildN`.
//!
//! Invariant: entries keep their order, and a list that may hold the missing key in some other
//! form (misspelt, swallowed, or under a number given twice) is left alone.

use super::{Change, Edit};
use crate::syntax::{Document, Section, numbered};

const PREFIX: &str = "canbuild";

/// The edits for every list of `sidedata.tdf`, in order.
pub(super) fn gaps(sidedata: &Document) -> Vec<Edit> {
    let lists = sidedata.root().section("CANBUILD").into_iter().flat_map(Section::sections);
    lists.flat_map(renumbered).collect()
}

/// The edits that number one builder's list from 1, in order.
pub(crate) fn renumbered(list: Section<'_>) -> Vec<Edit> {
    let keys = list.entries().map(|entry| Some((numbered(entry.key(), PREFIX)?, entry.key_span())));
    let mut keys: Vec<_> = keys.collect::<Option<_>>().unwrap_or_default();
    keys.sort_unstable();
    let has_repeat = keys.windows(2).any(|pair| pair[0].0 == pair[1].0);
    let has_zero = keys.first().is_some_and(|&(number, _)| number == 0);
    if has_repeat || has_zero || list.odd_entries().next().is_some() {
        return Vec::new();
    }
    let moved = keys.into_iter().zip(1..).filter(|&((from, _), to)| from != to);
    let mut edits = Vec::from_iter(moved.map(|((from, key), to)| Edit {
        range: key.range().start + PREFIX.len()..key.range().end,
        change: Change::Renumber { from, to },
    }));
    edits.sort_unstable_by_key(|edit| edit.range.start);
    edits
}
