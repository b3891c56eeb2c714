//! What ties a changed record to others: the units that use it, and the builder of a unit.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use foldhash::HashSet;
use tadb_runtime::{Pack, Unit, UnitFlag, UnitId};
use tadb_schema::{Table, Value};

use super::{IndirectChange, Item, Name};
use crate::inspect::diff::{Diff, Kind, Line, RecordChange};
use crate::inspect::usage::{Usage, Use};

/// The most lines of a weapon or class that are told again under each of its units.
const MOST_REPEATED: usize = 8;

pub(super) struct Relations<'a> {
    old: Option<PackUsage<'a>>,
    new: Option<PackUsage<'a>>,
    /// The name of each unit with each of its keys whose change affects play.
    changed_keys: HashSet<(&'a str, &'static str)>,
    /// The changes to each unit's weapons and class, by its position in the new version.
    indirect: BTreeMap<usize, Vec<IndirectChange>>,
}

struct PackUsage<'a> {
    pack: &'a Pack<'a>,
    usage: OnceCell<Usage<'a>>,
}

impl<'a> Relations<'a> {
    pub(super) fn new(diff: &'a Diff<'a>) -> Self {
        let [old, new] = [diff.old, diff.new]
            .map(|side| side.pack().map(|pack| PackUsage { pack, usage: OnceCell::new() }));
        let units = diff.records.iter().filter(|record| record.table == Table::Unit);
        let changed_keys = units.flat_map(|unit| {
            let changes = unit.fields.iter().filter(|change| change.affects_play);
            changes.map(|change| (&*unit.name, change.field.key))
        });
        Self { old, new, changed_keys: changed_keys.collect(), indirect: BTreeMap::new() }
    }

    /// Gives a unit's item its builder, and any other its users.
    pub(super) fn fill_in(&mut self, item: &mut Item, record: &RecordChange<'_>, in_play: bool) {
        let latest = self.new.as_ref().zip(record.new).or(self.old.as_ref().zip(record.old));
        let Some((version, row)) =
            latest.filter(|_| record.new.is_some() || record.table == Table::Unit)
        else {
            return;
        };
        let Some(Value::Int(id)) = row.get("id") else { return };
        if record.table == Table::Unit {
            item.factory = version.pack.unit(UnitId(id as u32)).and_then(|it| version.factory(it));
            return;
        }

        let mut sets = version.usage().by_relation(record.table, id as u32);
        sets.retain(|(_, uses)| uses[0].table == Table::Unit);
        let names = |uses: &[Use<'_>]| uses.iter().map(|it| version.name(it.position)).collect();
        item.users = sets.iter().map(|(relation, uses)| (*relation, names(uses))).collect();
        if record.table == Table::Feature {
            name_after_its_unit(item);
        }

        if in_play && record.kind == Kind::Changed {
            let mut in_effect =
                item.lines.iter().filter(|it| !it.is_unread && it.key != Line::SLOT);
            let lines: Vec<_> = in_effect.by_ref().take(MOST_REPEATED).cloned().collect();
            if lines.is_empty() && !item.lines.is_empty() {
                return;
            }
            let (name, more) = (item.name.clone(), in_effect.count());
            let change = IndirectChange { table: record.table, name, lines, more };
            let uses = sets.iter().flat_map(|(_, uses)| uses);
            // A unit that has only now taken up a weapon never had its old values.
            let is_reached = |it: &&Use<'_>| {
                (it.fires() || record.table == Table::MovementClass)
                    && !self.changed_keys.contains(&(it.name, it.key))
            };
            for unit in uses.filter(is_reached) {
                self.indirect.entry(unit.position).or_default().push(change.clone());
            }
        }
    }

    /// Adds to `units` the changes to their weapons and classes, and lists the other units with any.
    pub(super) fn pass_on(mut self, units: &mut [Item]) -> Vec<Item> {
        let Some(version) = self.new else { return Vec::new() };
        for item in units {
            let unit = version.pack.unit(&item.name.id);
            let changes =
                unit.and_then(|it| self.indirect.remove(&(it.id.0 as usize).wrapping_sub(1)));
            item.indirect = changes.filter(|_| item.kind == Kind::Changed).unwrap_or_default();
        }
        let others = self.indirect.into_iter().filter_map(|(position, indirect)| {
            let unit = version.unit(position)?;
            let item = Item::new(Table::Unit, unit.unitname(), Some(unit.row()));
            Some(Item { factory: version.factory(unit), indirect, ..item })
        });
        others.collect()
    }
}

impl<'a> PackUsage<'a> {
    fn usage(&self) -> &Usage<'a> {
        self.usage.get_or_init(|| Usage::new(self.pack))
    }

    fn unit(&self, position: usize) -> Option<Unit<'a>> {
        Some(Unit::new(self.pack, self.pack.records().get(position)?))
    }

    fn name(&self, position: usize) -> Name {
        let unit = self.unit(position);
        Name::new(Table::Unit, unit.map_or("", Unit::unitname), unit.map(Unit::row))
    }

    /// Of a unit's builders, the first that a player has: one of its own side, and then a factory
    /// before the commander, and the commander before the cheapest of the rest.
    fn factory(&self, unit: Unit<'a>) -> Option<Name> {
        let builders = self.usage().builders(unit.id);
        let builders = builders.filter_map(|it| Some((it.position, self.unit(it.position)?)));
        let (position, _) = builders.min_by_key(|(_, builder)| {
            let is_foreign = !builder.text(builder.side).eq_ignore_ascii_case(unit.text(unit.side));
            let is_factory = builder.bmcode == 0 && unit.bmcode != 0;
            let is_commander = builder.flags.has(UnitFlag::Commander);
            (is_foreign, !is_factory, !is_commander, builder.buildcostmetal as i64)
        })?;
        Some(self.name(position))
    }
}

/// Hundreds of features are called `Wreckage`. Players know them by the unit that leaves them.
fn name_after_its_unit(item: &mut Item) {
    if let (Some(display), [(_, units)]) = (&mut item.name.display, &item.users[..])
        && let [Name { display: Some(unit), .. }] = &units[..]
    {
        *display = format!("{display} of {unit}");
        item.users.clear();
    }
}
