//! What makes lookups quick: names to rows, slots to weapons, categories to units.

use foldhash::HashMap;
use tadb_schema::index::{self, Slot};
use tadb_schema::records::{Category, Member, Token, Unit, Weapon};
use tadb_schema::{Array, Rows, Table, fold};

use super::pool::Pool;
use super::{Part, next_span};

fn rows_of<'a, 'b>(parts: &'b [Part<'a>], table: Table) -> impl Iterator<Item = &'b Rows<'a>> {
    parts.iter().filter(move |part| part.table == table).map(|part| &part.rows)
}

/// The name index of each table.
pub(super) fn names(parts: &[Part<'_>]) -> Vec<Vec<Slot>> {
    let of_table = |&table: &Table| {
        index::build(rows_of(parts, table).flat_map(|rows| {
            let pool = rows.store().pool();
            rows.clone().map(move |row| table.identity(row).bytes(pool))
        }))
    };
    Table::ALL.iter().map(of_table).collect()
}

pub(super) fn weapon_rows(parts: &[Part<'_>]) -> Vec<u32> {
    let mut rows = Vec::new();
    let weapons = rows_of(parts, Table::Weapon).flat_map(Rows::as_records::<Weapon>);
    for (row, weapon) in (0..).zip(weapons) {
        rows.resize(weapon.id.0 as usize, u32::MAX);
        rows.push(row);
    }
    rows
}

pub(super) fn categories(parts: &[Part<'_>], pool: &mut Pool) -> (Vec<Category>, Vec<Member>) {
    let mut by_word: HashMap<&[u8], Vec<Member>> = HashMap::default();
    for rows in rows_of(parts, Table::Unit) {
        let tokens: &[Token] = bytemuck::cast_slice(rows.store().bytes(Array::Token));
        let texts = rows.store().pool();
        for unit in rows.as_records::<Unit>() {
            let words = unit.category.0.of(tokens).iter().map(|it| it.name.bytes(texts));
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
