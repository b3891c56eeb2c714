//! What makes lookups quick: names to rows, slots to weapons, categories to units.

use foldhash::HashMap;
use tadb_schema::records::{Category, Member, Token, Unit, Weapon};
use tadb_schema::{Array, Rows, Table, Text, fold};

use super::next_span;
use super::pool::Pool;

/// The category that every unit has.
const ALL: &[u8] = b"ALL";

/// What the name index of `table` is built from.
pub(super) fn name_hashes(table: Table, rows: Rows<'_>) -> Vec<u32> {
    let pool = rows.store().pool();
    rows.map(|row| fold::hash(table.identity(row).bytes(pool))).collect()
}

#[derive(Default)]
pub(super) struct Indexes {
    pub(super) weapon_rows: Vec<u32>,
    pub(super) categories: Categories,
}

impl Indexes {
    /// Adds the next `rows` of `table`, whose texts are in `pool` already.
    pub(super) fn add(&mut self, table: Table, rows: &Rows<'_>, pool: &mut Pool) {
        match table {
            Table::Weapon => {
                let next = self.weapon_rows.last().map_or(0, |last| last + 1);
                for (row, weapon) in (next..).zip(rows.as_records::<Weapon>()) {
                    self.weapon_rows.resize(weapon.id.0 as usize, u32::MAX);
                    self.weapon_rows.push(row);
                }
            }
            Table::Unit => self.categories.add(rows, pool),
            _ => {}
        }
    }
}

#[derive(Default)]
pub(super) struct Categories {
    by_word: HashMap<Text, Vec<Member>>,
    all: Vec<Member>,
}

impl Categories {
    fn add(&mut self, units: &Rows<'_>, pool: &mut Pool) {
        let tokens: &[Token] = bytemuck::cast_slice(units.store().bytes(Array::Token));
        let texts = units.store().pool();
        for unit in units.as_records::<Unit>() {
            let member = Member { id: unit.id, ..Member::default() };
            let words = unit.category.0.of(tokens).iter().map(|it| it.name.bytes(texts));
            for word in words.filter(|&word| word != ALL) {
                self.by_word.entry(pool.intern(word)).or_default().push(member);
            }
            self.all.push(member);
        }
    }

    /// The categories by name, and their members.
    pub(super) fn finish(self, pool: &mut Pool) -> (Vec<Category>, Vec<Member>) {
        let all = (!self.all.is_empty()).then(|| (pool.intern(ALL), self.all));
        let mut words: Vec<_> = self.by_word.into_iter().chain(all).collect();
        words.sort_unstable_by(|(a, _), (b, _)| {
            let [a, b] = [a, b].map(|word| word.bytes(pool.bytes()));
            fold::cmp(a, b).then_with(|| a.cmp(b))
        });
        let mut next = 0;
        let categories = words.iter().map(|(name, members)| Category {
            name: *name,
            units: next_span(&mut next, members.len()).into(),
            ..Category::default()
        });
        (categories.collect(), words.into_iter().flat_map(|(_, members)| members).collect())
    }
}
