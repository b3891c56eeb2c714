//! A hash index from folded names to rows, as a flat array that a pack can store.
//!
//! Invariant: the slots follow from the names alone, and a search ends whatever the slots hold.

use bytemuck::{Pod, Zeroable};

use crate::fold;

/// One place in an index: a row in its low bits, and above them as much of its name's hash as fits.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(transparent)]
pub struct Slot(u32);

/// Its row is past the last, and no hash is above it.
const EMPTY: Slot = Slot(u32::MAX);

/// The bits of a slot that hold the row. They can hold `rows` itself.
#[inline]
fn row_bits(rows: usize) -> u32 {
    u32::MAX >> (rows as u32 | 1).leading_zeros()
}

/// The first slot that a hash can be in. It rises with the hash, so slots are in hash order.
#[inline]
fn home(hash: u32, rows: usize) -> usize {
    ((u64::from(hash) * rows as u64) >> 31) as usize
}

/// Indexes the rows, numbered from 0, whose names have these [`fold::hash`]es.
pub fn build(hashes: &[u32]) -> Vec<Slot> {
    let mut entries: Vec<u64> =
        (0..).zip(hashes).map(|(row, &hash)| u64::from(hash) << 32 | row).collect();
    entries.sort_unstable();
    let mut slots = Vec::with_capacity(2 * entries.len() + 4);
    for &entry in &entries {
        let (hash, row) = ((entry >> 32) as u32, entry as u32);
        slots.resize(slots.len().max(home(hash, entries.len())), EMPTY);
        slots.push(Slot(hash & !row_bits(entries.len()) | row));
    }
    slots
}

/// The first of `rows` that may be called `name` and that `accept` takes, with its position.
/// `slots` is what [`build`] made of the names of `rows`.
#[inline(always)]
pub fn find<'a, T>(
    slots: &[Slot],
    rows: &'a [T],
    name: &[u8],
    accept: impl Fn(&T) -> bool,
) -> Option<(usize, &'a T)> {
    let (hash, row_bits) = (fold::hash(name), row_bits(rows.len()));
    let (lowest, highest) = (hash & !row_bits, hash | row_bits);
    let slots = slots.get(home(hash, rows.len())..)?;
    if let Some(next @ [a, b, c, _]) = slots.first_chunk::<4>() {
        // Whether other names have pushed this one along cannot be predicted, so count, not branch.
        let [a, b, c] = [a, b, c].map(|slot| usize::from(slot.0 < lowest));
        let Slot(slot) = next[a + b + c];
        let position = (slot & row_bits) as usize;
        if slot > highest {
            return None;
        } else if let Some(row) = rows.get(position)
            && accept(row)
        {
            return Some((position, row));
        }
    }
    search(slots, rows, highest, accept)
}

/// The slow way, for the end of an index and for names that share much of their hash.
#[cold]
fn search<'a, T>(
    slots: &[Slot],
    rows: &'a [T],
    highest: u32,
    accept: impl Fn(&T) -> bool,
) -> Option<(usize, &'a T)> {
    let row_bits = row_bits(rows.len());
    for slot in slots.iter().take_while(|slot| slot.0 <= highest) {
        let position = (slot.0 & row_bits) as usize;
        let row = rows.get(position)?;
        if slot.0 | row_bits == highest && accept(row) {
            return Some((position, row));
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_first_row_of_each_name_and_no_other_name() {
        let names: Vec<String> = (0..3000).map(|n| format!("unit{}", n % 2000)).collect();
        let slots = build(&Vec::from_iter(names.iter().map(|it| fold::hash(it.as_bytes()))));
        for n in 0..2500 {
            let wanted = format!("UNIT{n}");
            let found =
                find(&slots, &names, wanted.as_bytes(), |name| name.eq_ignore_ascii_case(&wanted));
            assert_eq!(found.map(|(row, _)| row), (n < 2000).then_some(n));
        }
    }
}
