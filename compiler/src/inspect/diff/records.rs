//! Finds the records of one table that differ, by their names and hashes alone.

use std::borrow::Cow;

use foldhash::HashSet;
use rayon::prelude::*;
use tadb_schema::{Effect, Table, Value};

use super::comparable::{Comparable, HashedRecord};
use super::pairing::{Folded, Match, moved, pair_up};
use super::{FieldChange, Kind, Provenance, RecordChange, Snapshot, fields};
use crate::pack::manifest::public_name;

/// The path of the change that says a record has another place among the others.
const ORDER: &str = "order";

pub(super) fn compare<'a>(table: Table, sides: &[Comparable<'a>; 2]) -> Vec<RecordChange<'a>> {
    if let [Some(old), Some(new)] = sides.each_ref().map(|side| side.table_hashes(table))
        && old == new
    {
        return Vec::new();
    }
    let [old, new] = sides.each_ref().map(|side| side.records(table));
    let matches = pair(table, sides, [&old, &new]);
    let changes = matches.par_iter().zip(moved(&matches)).filter_map(|(&found, has_moved)| {
        let records = [found.old.map(|at| &old[at]), found.new.map(|at| &new[at])];
        // Where the id is a slot, it is a field and shows as changed without this.
        let id = table.layout().fields.first().filter(|id| id.effect == Effect::Positional);
        let place = id.filter(|_| has_moved).map(|field| {
            let [old, new] = records.map(|record| Some(Value::Int(record?.position as i64)));
            let path = ORDER.into();
            FieldChange { path, field, old, new, affects_play: false, is_unread: false }
        });
        let is_same = match records.map(|record| record.map(|it| it.hashes)) {
            [Some(Some(old)), Some(Some(new))] => old == new,
            [old, new] => old.is_some() && new.is_some(),
        };
        (!is_same || place.is_some()).then(|| change(table, sides, found, records, place))
    });
    changes.collect()
}

fn pair(
    table: Table,
    sides: &[Comparable<'_>; 2],
    records: [&[HashedRecord<'_>]; 2],
) -> Vec<Match> {
    let [old, new] = [0, 1].map(|side| {
        let hides_names = sides[side].meets_manifest && sides[side].snapshot.pack().is_some();
        let names = records[side].iter().map(|record| match hides_names {
            true => public_name(table, record.name),
            false => record.name.into(),
        });
        names.collect::<Vec<_>>()
    });
    match table.layout().field(table.name_key()).is_some_and(|name| name.case_sensitive) {
        true => pair_up(old, new),
        false => pair_up(
            old.iter().map(|it| Folded(it.as_bytes())),
            new.iter().map(|it| Folded(it.as_bytes())),
        ),
    }
}

fn change<'a>(
    table: Table,
    sides: &[Comparable<'a>; 2],
    found: Match,
    records: [Option<&HashedRecord<'a>>; 2],
    place: Option<FieldChange<'a>>,
) -> RecordChange<'a> {
    let [old, new] = [0, 1].map(|side| sides[side].row(table, records[side]?));
    let mut fields = Vec::new();
    if let (Some(old), Some(new)) = (old, new) {
        fields = fields::compare(table, old, new);
        if let [Some(old), Some(new)] = [0, 1].map(|n| sides[n].reduced_row(table, records[n]?)) {
            let held = fields::compare(table, old, new).into_iter().map(|change| change.path);
            let held: HashSet<_> = held.collect();
            fields.retain(|change| held.contains(&change.path));
        }
        fields.extend(place);
    }
    if let Snapshot::Sources(compiled, _) = sides[1].snapshot {
        for change in fields.iter_mut().filter(|change| change.is_unread) {
            let key = change.path.split_once('.').map_or("", |(_, key)| key);
            change.is_unread = !compiled.engine_reads(table, key);
        }
    }

    // A manifest hides some names, so that of a pack's record is preferred.
    let latest = records[1].or(records[0]).map_or("", |record| record.name);
    let name = new.or(old).map_or(latest, |row| table.name_of(row));
    let lacking = (0..2).find(|&side| records[side].is_none()).map(|side| sides[side].snapshot);
    let refused_file = match lacking {
        Some(Snapshot::Sources(compiled, _)) => {
            compiled.losing_file(table, name).map(|id| compiled.game.file(id).path().into_owned())
        }
        _ => None,
    };
    // An absent record has zero hashes, as a record with nothing to hash does.
    let [before, after] = records.map(|it| it.and_then(|it| it.hashes).unwrap_or_default());
    let [old_layer, new_layer] =
        [0, 1].map(|side| sides[side].snapshot.layer_of(table, records[side]?.position));
    RecordChange {
        table,
        name: match fields::shortened(name) {
            Cow::Borrowed(name) => found.label(name),
            Cow::Owned(name) => found.label(&name).into_owned().into(),
        },
        kind: Kind::of(records.map(|record| record.is_some())),
        affects_play: before.gameplay != after.gameplay,
        old,
        new,
        fields,
        provenance: Provenance { old: old_layer, new: new_layer },
        refused_file,
    }
}
