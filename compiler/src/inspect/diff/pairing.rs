//! Matches the items of two lists by key.
//!
//! Invariant: the nth item with a key is paired with the nth on the other side, in linear time.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};

use foldhash::{HashMap, HashMapExt};
use tadb_schema::fold;

/// The positions of an item in the two lists. At least one is present.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Match {
    pub(crate) old: Option<usize>,
    pub(crate) new: Option<usize>,
    /// How many items of its list have its key, up to and including this one.
    pub(crate) nth: usize,
}

impl Match {
    /// The item on each side.
    pub(crate) fn items<T: Copy>(self, old: &[T], new: &[T]) -> (Option<T>, Option<T>) {
        (self.old.map(|at| old[at]), self.new.map(|at| new[at]))
    }

    /// The item in the new list or, if it is gone, in the old.
    pub(crate) fn latest<'t, T>(self, old: &'t [T], new: &'t [T]) -> &'t T {
        self.new.map_or_else(|| &old[self.old.unwrap_or_default()], |at| &new[at])
    }

    /// `name`, or `name#2` for a repeat.
    pub(crate) fn label(self, name: &str) -> Cow<'_, str> {
        if self.nth > 1 { format!("{name}#{}", self.nth).into() } else { name.into() }
    }
}

/// Every item of `new` in order, then those that only `old` has.
pub(crate) fn pair_up<K: Hash + Eq>(
    old: impl IntoIterator<Item = K>,
    new: impl IntoIterator<Item = K>,
) -> Vec<Match> {
    /// The items with one key. Those of `old` are chained through `later`.
    #[derive(Default)]
    struct SameKey {
        first_unmatched: Option<usize>,
        last: usize,
        in_old: usize,
        in_new: usize,
    }

    let old = old.into_iter();
    let mut by_key = HashMap::<K, SameKey>::with_capacity(old.size_hint().0);
    let (mut unmatched, mut later) = (Vec::new(), Vec::new());
    for (at, key) in old.enumerate() {
        let same_key = by_key.entry(key).or_default();
        match same_key.in_old {
            0 => same_key.first_unmatched = Some(at),
            _ => later[same_key.last] = Some(at),
        }
        (same_key.last, same_key.in_old) = (at, same_key.in_old + 1);
        unmatched.push(Some(Match { old: Some(at), new: None, nth: same_key.in_old }));
        later.push(None);
    }

    let mut matches = Vec::with_capacity(unmatched.len());
    for (at, key) in new.into_iter().enumerate() {
        let same_key = by_key.entry(key).or_default();
        let old = same_key.first_unmatched;
        if let Some(old) = old {
            (same_key.first_unmatched, unmatched[old]) = (later[old], None);
        }
        same_key.in_new += 1;
        matches.push(Match { old, new: Some(at), nth: same_key.in_new });
    }
    matches.extend(unmatched.into_iter().flatten());
    matches
}

/// For each match, whether it is one of the fewest that must have moved to give the new order.
pub(crate) fn moved(matches: &[Match]) -> Vec<bool> {
    // Those that stay are a longest increasing subsequence of the old positions. `ends[n]` is the
    // last item of the subsequence of length n + 1 that ends lowest.
    let mut moved: Vec<_> = matches.iter().map(|it| it.old.and(it.new).is_some()).collect();
    let (mut ends, mut before) = (Vec::<usize>::new(), vec![None; matches.len()]);
    for at in (0..matches.len()).filter(|&at| moved[at]) {
        let is_before = |end: &usize| matches[*end].old < matches[at].old;
        let len = match ends.last() {
            Some(last) if !is_before(last) => ends.partition_point(is_before),
            _ => ends.len(),
        };
        before[at] = ends[..len].last().copied();
        if len == ends.len() { ends.push(at) } else { ends[len] = at }
    }
    for at in std::iter::successors(ends.last().copied(), |&at| before[at]) {
        moved[at] = false;
    }
    moved
}

/// A name as a key, in any letter case.
#[derive(Clone, Copy, Eq)]
pub(crate) struct Folded<'a>(pub(crate) &'a [u8]);

impl PartialEq for Folded<'_> {
    fn eq(&self, other: &Self) -> bool {
        fold::eq(self.0, other.0)
    }
}

impl Hash for Folded<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u32(fold::hash(self.0));
    }
}

/// Like [`pair_up`], for names in any letter case.
pub(crate) fn pair_names(old: &[impl AsRef<[u8]>], new: &[impl AsRef<[u8]>]) -> Vec<Match> {
    pair_up(old.iter().map(|it| Folded(it.as_ref())), new.iter().map(|it| Folded(it.as_ref())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeats_pair_in_order_and_what_is_gone_comes_last() {
        let matches = pair_names(&["a", "b", "A", "a"], &["c", "A", "a"]);
        let found: Vec<_> = matches.iter().map(|it| (it.old, it.new, it.nth)).collect();
        let both = [(None, Some(0), 1), (Some(0), Some(1), 1), (Some(2), Some(2), 2)];
        assert_eq!(found, [&both[..], &[(Some(1), None, 1), (Some(3), None, 3)]].concat());
    }

    #[test]
    fn one_item_that_jumps_does_not_move_the_others() {
        let moved = |old: &str, new: &str| {
            let flags = moved(&pair_up(old.chars(), new.chars()));
            new.chars().zip(flags).filter_map(|(c, on)| on.then_some(c)).collect::<String>()
        };
        assert_eq!(moved("abcde", "eabcd"), "e");
        assert_eq!(moved("abcde", "bcdea"), "a");
        assert_eq!(moved("abcde", "xacye"), "");
    }
}
