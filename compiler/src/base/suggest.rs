//! Finds the name that a misspelt one was meant to be.
//!
//! Invariant: a search looks only at names that are alike, however many others there are.

use std::sync::OnceLock;

use tadb_schema::fold;

/// Longer names are not likely to be typing errors, and comparing them would be slow.
const LONGEST: usize = 48;

/// Some names, ready to be searched for near ones. Letter case is ignored.
pub(crate) struct Suggester<'a> {
    /// In the game's order.
    names: Vec<&'a str>,
    /// For the names of each length, the hash of each, whole and with any one byte left out, and
    /// that name's position; sorted. Two names that differ by one typo have such a hash in common.
    variants: [OnceLock<Vec<(u32, u32)>>; LONGEST + 2],
}

impl<'a> Suggester<'a> {
    /// Prepares `names`.
    pub(crate) fn new(names: impl IntoIterator<Item = &'a str>) -> Self {
        let mut names: Vec<_> =
            names.into_iter().filter(|name| (1..=LONGEST).contains(&name.len())).collect();
        names.sort_by(|a, b| fold::cmp(a.as_bytes(), b.as_bytes()));
        names.dedup_by(|later, first| later.eq_ignore_ascii_case(first));
        Self { names, variants: [const { OnceLock::new() }; _] }
    }

    /// The positions of the names of one length that have a variant with this hash.
    fn sharing(&self, len: usize, hash: u32) -> impl Iterator<Item = usize> {
        let variants = self.variants[len].get_or_init(|| {
            let names = (0..).zip(&self.names).filter(|(_, name)| name.len() == len);
            let hashes = names.flat_map(|(position, name)| {
                variant_hashes(name).map(move |hash| (hash, position))
            });
            let mut variants: Vec<_> = hashes.collect();
            variants.sort_unstable();
            variants
        });
        let from = &variants[variants.partition_point(|it| it.0 < hash)..];
        from.iter().take_while(move |it| it.0 == hash).map(|it| it.1 as usize)
    }

    /// The nearest name, if one is near enough to have been meant: one typo in every six letters.
    pub(crate) fn nearest(&self, wanted: &str) -> Option<&'a str> {
        self.within(wanted, (wanted.len() / 6).clamp(1, 3))
    }

    /// The nearest name that is at most `typos` away. One typo is always found; more are found
    /// where they lie late in the name.
    pub(crate) fn within(&self, wanted: &str, typos: usize) -> Option<&'a str> {
        if wanted.len() > LONGEST {
            return None;
        }
        // The whole name may be a longer one's variant, and a variant of it a shorter name.
        let alike = variant_hashes(wanted).enumerate().flat_map(|(n, hash)| {
            let len = wanted.len() - usize::from(n > 0);
            [len, len + 1].into_iter().flat_map(move |len| self.sharing(len, hash))
        });
        let after = self
            .names
            .partition_point(|name| fold::cmp(name.as_bytes(), wanted.as_bytes()).is_lt());
        let neighbours = after.saturating_sub(2)..self.names.len().min(after + 2);

        let (wanted, mut best) = (wanted.to_ascii_lowercase(), None);
        let mut limit = typos;
        for name in alike.chain(neighbours).map(|position| self.names[position]) {
            if name.len().abs_diff(wanted.len()) > limit {
                continue;
            }
            match strsim::osa_distance(&wanted, &name.to_ascii_lowercase()) {
                0 | 1 => return Some(name),
                distance if distance <= limit => (best, limit) = (Some(name), distance - 1),
                _ => {}
            }
        }
        best
    }
}

fn variant_hashes(name: &str) -> impl Iterator<Item = u32> {
    let name = name.as_bytes();
    let shortened = (0..name.len()).rev().map(move |skipped| {
        let mut rest = [0; LONGEST];
        rest[..skipped].copy_from_slice(&name[..skipped]);
        rest[skipped..name.len() - 1].copy_from_slice(&name[skipped + 1..]);
        fold::hash(&rest[..name.len() - 1])
    });
    std::iter::once(fold::hash(name)).chain(shortened)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_each_kind_of_slip_and_nothing_far() {
        let names =
            Suggester::new(["range", "ReloadTime", "burst", "burstrate", "featurereclamate"]);
        for typo in ["eloadtime", "xreloadtime", "RELAODTIME", "teloadtime"] {
            assert_eq!(names.nearest(typo), Some("ReloadTime"), "{typo}");
        }
        assert_eq!(names.nearest("featurereclamamate"), Some("featurereclamate"));
        assert_eq!(names.nearest("ring"), None);
    }

    #[test]
    fn one_slip_is_found_among_names_that_share_its_variant() {
        let names = Suggester::new(["SEA_CBOAT", "SEA_BOAT", "SEA_ABOAT", "SEAL1", "SEAL2"]);
        assert_eq!(names.nearest("SEAS_BOAT"), Some("SEA_BOAT"));
    }
}
