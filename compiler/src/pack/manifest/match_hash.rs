//! The `match` hash: what two players must share to play the same game, whatever maps each has.
//!
//! Invariant: `docs/diff.md` specifies it, and it changes only with the hash scheme.

use foldhash::{HashMap, HashSet};
use tadb_runtime::Pack;
use tadb_schema::{Digest, Row, Table, Type, Value};

use crate::pack::{HashTree, Missing};

/// The first byte of what is hashed. The nodes of the tree have 0 to 2.
const MATCH: u8 = 3;

/// The tables that maps add to. A record of these counts only if one of another table leads to it.
const ADDED_BY_MAPS: [Table; 2] = [Table::Weapon, Table::Feature];

/// `files` has the hashes of each unit's script and model, in id order; zero for a missing one.
pub(crate) fn match_hash(pack: &Pack<'_>, files: impl Iterator<Item = Digest>) -> Digest {
    let mut bytes = vec![MATCH];
    bytes.extend(std::iter::once(reachable_rules_hash(pack)).chain(files).flat_map(|it| it.0));
    Digest(blake3::hash(&bytes).into())
}

/// The gameplay hash, without the weapons and features that no unit and no default meteor reaches.
pub(crate) fn reachable_rules_hash(pack: &Pack<'_>) -> Digest {
    let reached = reached(pack);
    let table_hashes = |&table: &Table| {
        if !ADDED_BY_MAPS.contains(&table) {
            return (table.name(), pack.table_hashes(table));
        }
        let records = pack.record_hashes(table).iter().enumerate();
        let kept = records.filter_map(|(at, &it)| reached.contains(&(table, at)).then_some(it));
        (table.name(), HashTree::of_table(&kept.collect::<Vec<_>>()))
    };
    let tables: Vec<_> = Table::ALL.iter().map(table_hashes).collect();
    HashTree::of_root(tables.into_iter(), &Missing::default()).gameplay
}

/// The positions of the weapons and features that references lead to, through any number of steps.
fn reached(pack: &Pack<'_>) -> HashSet<(Table, usize)> {
    let mut unreached = HashMap::default();
    for table in ADDED_BY_MAPS {
        for (position, row) in pack.rows(table).enumerate() {
            if let Some(Value::Int(id)) = row.get("id") {
                unreached.insert((table, id), (position, row));
            }
        }
    }
    let others = Table::ALL.iter().filter(|table| !ADDED_BY_MAPS.contains(table));
    let mut to_follow: Vec<Row<'_>> = others.flat_map(|&table| pack.rows(table)).collect();
    let mut reached = HashSet::default();
    while let Some(row) = to_follow.pop() {
        for field in row.layout().fields.iter().filter(|field| matches!(field.ty, Type::Ref(_))) {
            if let Value::Ref { table, id: Some(id), .. } = row.value(field)
                && let Some((position, target)) = unreached.remove(&(table, id.into()))
            {
                reached.insert((table, position));
                to_follow.push(target);
            }
        }
    }
    reached
}
