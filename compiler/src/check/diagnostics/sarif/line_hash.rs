//! GitHub's `primaryLocationLineHash`, by which it follows an alert from commit to commit.
//!
//! A line's hash is a polynomial, in base 37 and wrapping at 64 bits, over the 100 UTF-16 units
//! that start at the line. Spaces and tabs do not count, and every kind of line end is one `\n`.
//!
//! Invariant: the result equals GitHub's own, since its upload action warns of any other.

use std::collections::BTreeSet;
use std::iter;

use foldhash::HashMap;

const BASE: u64 = 37;
const WINDOW: usize = 100;
const END_OF_FILE: u16 = u16::MAX;

/// The fingerprint of each of `lines`, which count from 1: its hash, and how many lines up to it
/// have that hash.
pub(super) fn fingerprints(file: &[u8], lines: &BTreeSet<usize>) -> HashMap<usize, String> {
    let text = String::from_utf8_lossy(file).replace("\r\n", "\n").replace('\r', "\n");
    let numbered = || (1..).zip(hashes(&text));
    let wanted = numbered().filter(|(line, _)| lines.contains(line));
    let mut counts: HashMap<u64, usize> = wanted.map(|(_, hash)| (hash, 0)).collect();
    let found = numbered().filter_map(|(line, hash)| {
        let count = counts.get_mut(&hash)?;
        *count += 1;
        lines.contains(&line).then(|| (line, format!("{hash:x}:{count}")))
    });
    found.collect()
}

/// The hash of each line of `text`.
fn hashes(text: &str) -> impl Iterator<Item = u64> {
    let counts = |unit: &u16| !matches!(u8::try_from(*unit), Ok(b' ' | b'\t'));
    let units = || text.encode_utf16().filter(counts).chain([END_OF_FILE]).map(u64::from);
    let push = |hash: u64, unit: u64| hash.wrapping_mul(BASE).wrapping_add(unit);

    let mut entering = units().chain(iter::repeat(0));
    let (mut hash, mut starts_line) = (entering.by_ref().take(WINDOW).fold(0, push), true);
    units().zip(entering).filter_map(move |(leaving, entering)| {
        let of_line = starts_line.then_some(hash);
        let weight = const { BASE.wrapping_pow(WINDOW as u32) };
        hash = push(hash, entering).wrapping_sub(leaving.wrapping_mul(weight));
        starts_line = leaving == u64::from(b'\n');
        of_line
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(text: &str, line: usize) -> String {
        fingerprints(text.as_bytes(), &BTreeSet::from([line])).remove(&line).unwrap()
    }

    /// The expected values are those that github/codeql-action publishes.
    #[test]
    fn it_agrees_with_github() {
        assert_eq!(of("", 1), "c129715d7a2bc9a3:1");
        for end in ["\n", "\r\n", "\r"] {
            let text = [" a", "b", "  \t\tc", " d"].join(end);
            assert_eq!([of(&text, 1), of(&text, 3)], ["271789c17abda88f:1", "180aee12dab6264:1"]);
        }
        let repeats = "Lorem ipsum dolor sit amet.\n".repeat(10);
        assert_eq!(of(&repeats, 6), "a7f2ff13bc495cf2:6");
        assert_eq!(of(&repeats, 7), "a7f2ff1481e87703:1");
    }
}
