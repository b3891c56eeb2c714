//! The table of weapons, a view of each, and what they do in a second.

use std::cmp::Reverse;

use tadb_runtime::records::Weapon as Record;
use tadb_runtime::{Table, Unit, Weapon, WeaponFlag};

use super::Rules;
use super::cell::{Anchor, Cell};
use super::detail::{Detail, Group, Set, users, with_details};
use super::listing::Column::{self, Numbers, Words};
use super::listing::Listing;
use super::page::Tab;
use crate::rules::keys::{field_of, number_of};

pub(super) const TAB: Tab = Tab { id: "weapons", label: "Weapons" };

const GROUPS: &[Group] = &[
    ("Firing", number_of::<Record>("range")),
    ("Flight", number_of::<Record>("weaponvelocity")),
    ("Aim", number_of::<Record>("minbarrelangle")),
    ("Look and sound", number_of::<Record>("rendertype")),
];

const DAMAGE: Column = Numbers("Damage", "");
const RELOAD: Column = Numbers("Reload", "s");
const RATE: Column = Numbers("Damage", "per s");
const RANGE: Column = Numbers("Range", "px");
const AREA: Column = Numbers("Blast", "px");

pub(super) fn views(rules: &Rules<'_>) -> Vec<String> {
    with_details(rules, TAB, || index(rules), detail)
}

/// What hits of `amount` add up to in a second, if every shot of every burst lands.
fn per_second(weapon: Weapon<'_>, amount: u16) -> Option<f64> {
    let burst = f64::from(amount) * f64::from(weapon.burst.max(1));
    (weapon.reloadtime.0 > 0).then(|| burst / weapon.reloadtime.seconds())
}

/// The damage per second that a weapon adds to its unit's in an ordinary fight.
pub(super) fn sustained_damage(weapon: Weapon<'_>) -> Option<f64> {
    use WeaponFlag::{CommandFire, Interceptor, Paralyzer, Stockpile};
    let is_special =
        [CommandFire, Stockpile, Interceptor, Paralyzer].iter().any(|&it| weapon.flags.has(it));
    per_second(weapon, weapon.default_damage()).filter(|_| !is_special)
}

/// Damage, reload time, damage per second, range and blast.
fn figures(weapon: Weapon<'_>) -> [Cell<'_>; 5] {
    [
        Cell::of(weapon.default_damage()),
        Cell::bare(weapon.row(), const { field_of::<Record>("reloadtime") }),
        Cell::rounded(per_second(weapon, weapon.default_damage())),
        Cell::of(weapon.range),
        Cell::of(weapon.areaofeffect),
    ]
}

/// The table of a unit's own weapons.
pub(super) fn of_unit(unit: Unit<'_>) -> Listing<'_> {
    let columns =
        [Words("Weapon"), Words("Name"), DAMAGE, Numbers("Burst", ""), RELOAD, RATE, RANGE, AREA];
    let rows = unit.weapons().map(|weapon| {
        let [damage, reload, rate, range, area] = figures(weapon);
        let (name, burst) = (Cell::text(weapon.name()), Cell::of(weapon.burst.max(1)));
        [Cell::weapon(weapon), name, damage, burst, reload, rate, range, area]
    });
    Listing::new(columns, rows)
}

fn index(rules: &Rules<'_>) -> String {
    let (slot, uses) = (Numbers("Slot", ""), Numbers("Uses", ""));
    let columns = [Words("Weapon"), Words("Name"), slot, DAMAGE, RELOAD, RATE, RANGE, AREA, uses];
    let rows = rules.pack.weapons().map(|weapon| {
        let [damage, reload, rate, range, area] = figures(weapon);
        let (name, slot) = (Cell::text(weapon.name()), Cell::of(weapon.id));
        let uses = Cell::of(rules.usage.of(Table::Weapon, weapon.id.0).len());
        [Cell::weapon(weapon), name, slot, damage, reload, rate, range, area, uses]
    });
    let lead = "Damage per second is the default damage, times the burst, over the reload time.";
    Listing::new(columns, rows).view(TAB, lead)
}

fn detail<'a>(rules: &Rules<'a>, weapon: Weapon<'a>) -> Detail<'a> {
    let mut detail = Detail::new(TAB, Anchor::Weapon(weapon.id.0), weapon.section());
    detail.byline = vec![Cell::of(format_args!("Slot {}", weapon.id)), Cell::text(weapon.name())];
    let labels = ["Damage", "Reload, s", "Damage per s", "Range, px", "Blast, px"];
    detail.figures = labels.into_iter().zip(figures(weapon)).collect();
    detail.panel("Used by", users(rules, Table::Weapon, weapon.id.0));
    detail.panel("Damage to named units", exceptions(weapon));
    detail.fields(weapon.row(), GROUPS);
    detail
}

/// The units that `[DAMAGE]` names, in a set for each amount, the greatest first.
fn exceptions(weapon: Weapon<'_>) -> Vec<Set<'_>> {
    let mut lines: Vec<_> = weapon.list(weapon.damage).skip(1).collect();
    lines.sort_by_key(|line| Reverse(line.amount));
    let sets = lines.chunk_by(|a, b| a.amount == b.amount).map(|lines| {
        let amount = lines[0].amount;
        let label = match per_second(weapon, amount) {
            Some(rate) => Cell::of(format_args!("{amount} ({rate:.1} per s)")),
            None => Cell::of(amount),
        };
        let units = lines.iter().map(|line| Cell::unit_named(weapon.pack(), line.text(line.name)));
        Set { label, members: units.collect() }
    });
    sets.collect()
}
