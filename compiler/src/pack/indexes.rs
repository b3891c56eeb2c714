//! What makes lookups quick: names to rows, slots to weapons, categories to units.

use foldhash::HashMap;
use tadb_schema::index::{self, Slot};
use tadb_schema::records::{Category, Member};
use tadb_schema::{Row, Table, fold};

use super::pool::Pool;
use super::{RecordBatch, next_span};

/// The name index of each table.
pub(super) fn names(batches: &[RecordBatch]) -> Vec<Vec<Slot>> {
    let of_table = |&table: &Table| {
        let rows = batches.iter().filter(|batch| batch.table == table).flat_map(RecordBatch::rows);
        name_index(table, rows)
    };
    Table::ALL.iter().map(of_table).collect()
}

/// The index that belongs to these records of `table`.
pub(crate) fn name_index<'a>(table: Table, rows: impl Iterator<Item = Row<'a>>) -> Vec<Slot> {
    index::build(rows.map(|row| table.identity(row).0.of(row.pool())))
}

pub(super) fn weapon_rows(batches: &[RecordBatch]) -> Vec<u32> {
    let mut rows = Vec::new();
    for (row, weapon) in (0..).zip(batches.iter().flat_map(|batch| &batch.arrays.weapons)) {
        rows.resize(weapon.id.0 as usize, u32::MAX);
        rows.push(row);
    }
    rows
}

pub(super) fn categories(batches: &[RecordBatch], pool: &mut Pool) -> (Vec<Category>, Vec<Member>) {
    let mut by_word: HashMap<&[u8], Vec<Member>> = HashMap::default();
    for RecordBatch { arrays, .. } in batches {
        for unit in &arrays.units {
            let words =
                unit.category.0.of(&arrays.tokens).iter().map(|it| it.name.0.of(&arrays.pool));
            for word in words.filter(|word| word != b"ALL").chain([&b"ALL"[..]]) {
                by_word.entry(word).or_default().push(Member { id: unit.id, ..Member::default() });
            }
        }
    }

    let mut words: Vec<_> = by_word.into_iter().collect();
    words.sort_unstable_by(|(a, _), (b, _)| fold::cmp(a, b).then_with(|| a.cmp(b)));
    let mut next = 0;
    let categories = words.iter().map(|(word, members)| Category {
        name: pool.intern(word),
        units: next_span(&mut next, members.len()).into(),
        ..Category::default()
    });
    (categories.collect(), words.into_iter().flat_map(|(_, members)| members).collect())
}
