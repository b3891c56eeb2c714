//! Adds what makes lookups quick: names to rows, slots to weapons, categories to units.

use foldhash::HashMap;
use tadb_schema::records::{Category, Member};
use tadb_schema::{Body, Span, Store, Table, TableInfo, Text, fold, index};

use super::pool::Pool;

pub(super) fn add((mut body, mut pool): (Body, Pool)) -> Body {
    add_categories(&mut body, &mut pool);
    body.pool = pool.into_bytes();

    for &table in Table::ALL {
        let slots =
            index::build(body.rows(table.array()).map(|row| table.name_of(row).0.of(&body.pool)));
        let name_slots = Span::between(body.name_slots.len(), body.name_slots.len() + slots.len());
        body.name_slots.extend(slots);
        body.tables.push(TableInfo { name_slots, ..bytemuck::Zeroable::zeroed() });
    }

    for (row, weapon) in (0..).zip(&body.weapons) {
        body.weapon_rows.resize(weapon.id.0 as usize, u32::MAX);
        body.weapon_rows.push(row);
    }
    body
}

fn add_categories(body: &mut Body, pool: &mut Pool) {
    // The pool has each string once, so a place in it stands for a word.
    let mut by_word: HashMap<u32, (Text, Vec<Member>)> = HashMap::default();
    for unit in &body.units {
        let words = unit.category.0.of(&body.tokens).iter().map(|token| token.name);
        for word in words.chain([pool.intern(b"ALL")]) {
            let (_, members) = by_word.entry(word.0.start).or_insert((word, Vec::new()));
            if members.last().is_none_or(|last| last.id != unit.id) {
                members.push(Member { id: unit.id, ..Member::default() });
            }
        }
    }

    let mut categories: Vec<_> = by_word.into_values().collect();
    categories
        .sort_unstable_by(|(a, _), (b, _)| fold::cmp(a.0.of(pool.bytes()), b.0.of(pool.bytes())));
    for (name, members) in categories {
        let units = Span::between(body.members.len(), body.members.len() + members.len()).into();
        body.members.extend(members);
        body.categories.push(Category { name, units, ..Category::default() });
    }
}
