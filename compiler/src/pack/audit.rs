//! Checks what opening a pack takes on trust: its hashes, and all that is derived from its records.
//!
//! Invariant: hashes cover names and not ids, so each stored id and index is checked against the
//! names. A pack that passes answers every lookup as its hashes promise.

use foldhash::HashSet;
use tadb_runtime::{Pack, Row, Table, Value, WeaponId};
use tadb_schema::records::Category;
use tadb_schema::{HASH_SCHEME, index};

use crate::base::singular;
use crate::pack::{HashTree, indexes};

/// What is wrong with a pack whose checksum is right.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    /// The hashes are of a scheme that this release cannot compute.
    #[error("its hashes follow scheme {0}, and this release knows {HASH_SCHEME}; update tadb")]
    Scheme(u32),
    /// The hash of this part is not that of its values.
    #[error("pack is damaged: the stored hash of {0} does not match its values; build it again")]
    Hash(String),
    /// An index or an id of this part leads elsewhere than its name does.
    #[error("pack is damaged: an index or id of {0} leads to the wrong record; build it again")]
    Index(String),
}

/// Recomputes every hash of `pack`, and follows every index and id.
pub fn audit(pack: &Pack<'_>) -> Result<(), Flaw> {
    match pack.header().hash_scheme {
        HASH_SCHEME => hashes(pack)?,
        other => return Err(Flaw::Scheme(other)),
    }
    names(pack)?;
    references(pack)?;
    let broken = [
        (!ids_find_their_records(pack)).then_some("a table"),
        (!unit_ids_fit_their_names(pack)).then_some("a build menu or a [DAMAGE] section"),
        (!categories_hold_their_units(pack)).then_some("the categories"),
    ];
    broken.into_iter().flatten().next().map_or(Ok(()), |part| Err(Flaw::Index(part.to_owned())))
}

fn hashes(pack: &Pack<'_>) -> Result<(), Flaw> {
    let tree = HashTree::of(pack);
    for &table in Table::ALL {
        let (stored, computed) = (pack.record_hashes(table), tree.records(table));
        let mut rows = pack.rows(table).enumerate();
        if let Some((_, row)) = rows.find(|&(at, _)| stored.get(at) != computed.get(at)) {
            return Err(Flaw::Hash(record(table, row)));
        }
        if stored.len() != computed.len() || pack.table_hashes(table) != tree.table(table) {
            return Err(Flaw::Hash(whole(table)));
        }
    }
    if pack.hashes() != tree.root {
        return Err(Flaw::Hash("the whole".to_owned()));
    }
    Ok(())
}

/// An index follows from its names alone, so the one that is right can be built again.
fn names(pack: &Pack<'_>) -> Result<(), Flaw> {
    let bytes = bytemuck::cast_slice::<index::Slot, u8>;
    for &table in Table::ALL {
        let built = index::build(&indexes::name_hashes(table, pack.rows(table)));
        if bytes(&built) != bytes(pack.slices().table(table).name_slots) {
            return Err(Flaw::Index(whole(table)));
        }
    }
    Ok(())
}

fn references(pack: &Pack<'_>) -> Result<(), Flaw> {
    let mut known = HashSet::default();
    for &table in Table::ALL {
        for row in pack.rows(table) {
            if let Some(Value::Int(id)) = row.field("id") {
                known.insert((table, id, table.name_of(row)));
            }
        }
    }
    let leads_astray = |(_, value)| match value {
        Value::Ref { table, id: Some(id), name } => !known.contains(&(table, id.into(), name)),
        _ => false,
    };
    for &table in Table::ALL {
        if let Some(row) = pack.rows(table).find(|row| row.fields().any(leads_astray)) {
            return Err(Flaw::Index(record(table, row)));
        }
    }
    Ok(())
}

fn ids_find_their_records(pack: &Pack<'_>) -> bool {
    let by_slot = |slot| Some((slot, pack.weapon(WeaponId(slot))?.id.0));
    let slots = (0..=u16::MAX.into()).filter_map(by_slot);
    slots.eq(pack.weapons().map(|weapon| (weapon.id.0, weapon.id.0)))
        && pack.units().zip(1..).all(|(unit, id)| unit.id.0 == id)
        && pack.sound_categories().zip(0..).all(|(category, id)| category.id.0 == id)
        && pack.features().zip(0..).all(|(feature, id)| feature.id.0 == id)
}

fn unit_ids_fit_their_names(pack: &Pack<'_>) -> bool {
    let id_of = |name| pack.unit(pack.text(name)).map_or(0, |unit| unit.id.0);
    // The first line is the default, even where a unit has that name.
    let mut damage = pack.weapons().flat_map(|weapon| pack.list(weapon.damage).iter().enumerate());
    pack.units().flat_map(|unit| unit.builds()).all(|entry| entry.id.0 == id_of(entry.name))
        && pack.units().flat_map(|unit| pack.list(unit.menu)).all(|it| it.id.0 == id_of(it.name))
        && damage.all(|(at, line)| line.unit.0 == if at == 0 { 0 } else { id_of(line.name) })
}

fn categories_hold_their_units(pack: &Pack<'_>) -> bool {
    let claimed: HashSet<_> = pack
        .units()
        .flat_map(|unit| unit.categories().chain(["ALL"]).map(move |word| (word, unit.id.0)))
        .collect();
    let words = pack.all::<Category>().map(|category| pack.text(category.name));
    let found = words.flat_map(|word| pack.members(word).iter().map(move |it| (word, it.id.0)));
    found.clone().take(claimed.len() + 1).count() == claimed.len()
        && claimed == HashSet::from_iter(found)
}

fn record(table: Table, row: Row<'_>) -> String {
    format!("the {} `{}`", singular(table), table.name_of(row))
}

fn whole(table: Table) -> String {
    format!("the table `{}`", table.name())
}
