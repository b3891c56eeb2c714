//! The table of weapons, and a view of each.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use tadb_runtime::records::Weapon as Record;
use tadb_runtime::{Table, Unit, Weapon};
use tadb_schema::Field;

use super::Input;
use super::cell::{Anchor, Cell};
use super::detail::{Detail, Group, Set, users, with_details};
use super::listing::Column::{self, Numbers, Words};
use super::listing::Listing;
use super::page::Tab;
use super::search::Search;
use crate::base::counted;
use crate::inspect::dps;
use crate::rules::keys::{field_of, number_of};

pub(super) const TAB: Tab = Tab { id: "weapons", label: "Weapons" };

const GROUPS: &[Group] = &[
    ("Firing", number_of::<Record>("range")),
    ("Flight", number_of::<Record>("weaponvelocity")),
    ("Aim", number_of::<Record>("minbarrelangle")),
    ("Look and sound", number_of::<Record>("rendertype")),
];

const RELOAD: &Field = field_of::<Record>("reloadtime");
pub(super) const RATE: Column = Numbers("Damage", "per s");

const FIGURES: [Column; 6] = [
    Numbers("Damage", "per shot"),
    Numbers("Shots", "per burst"),
    Column::of(RELOAD),
    RATE,
    Column::of(field_of::<Record>("range")),
    Column::of(field_of::<Record>("areaofeffect")),
];

pub(super) fn views(rules: &Input<'_>) -> Vec<String> {
    with_details(rules, TAB, || table(rules), detail)
}

/// The cells of [`FIGURES`].
fn figures(weapon: Weapon<'_>) -> [Cell<'_>; 6] {
    let no_rate = || Cell::default().with_aside("no reload time");
    [
        Cell::of(weapon.default_damage()),
        Cell::of(dps::shots(weapon)),
        Cell::number(weapon.row(), RELOAD),
        dps::of_weapon(weapon).map_or_else(no_rate, Cell::rate),
        Cell::of(weapon.range),
        Cell::of(weapon.areaofeffect),
    ]
}

/// The table of a unit's own weapons.
pub(super) fn of_unit(unit: Unit<'_>) -> Listing<'_> {
    let rows = unit.weapons().map(|weapon| {
        let [damage, shots, reload, mut rate, range, area] = figures(weapon);
        if let Some(reason) = dps::why_not_counted(weapon) {
            rate = rate.with_aside(format!("not counted: {reason}"));
        }
        [Cell::weapon(weapon), damage, shots, reload, rate, range, area]
    });
    let [damage, shots, reload, rate, range, area] = FIGURES;
    Listing::new([Words("Weapon"), damage, shots, reload, rate, range, area], rows)
}

fn table(rules: &Input<'_>) -> String {
    let mut search = Search::with_filters(&[("side", "All sides")]);
    let mut tags = vec![String::new(); rules.pack.weapons().len()];
    let rows = rules.pack.weapons().zip(&mut tags).map(|(weapon, tags)| {
        let uses = rules.usage.of(Table::Weapon, weapon.id.0);
        let units = uses.iter().filter(|it| it.table == Table::Unit);
        let sides = units.filter_map(|it| rules.pack.unit(it.name)).map(|it| it.text(it.side));
        for side in BTreeSet::from_iter(sides.map(str::to_ascii_uppercase)) {
            search.tag(tags, "side", &side, &side);
        }
        let fired_by = uses.chunk_by(|a, b| (a.table, a.position) == (b.table, b.position));
        let fired_by = Cell::of(fired_by.filter(|uses| uses.iter().any(|it| it.fires())).count());
        let [damage, shots, reload, rate, range, area] = figures(weapon);
        let (name, slot) = (Cell::weapon(weapon), Cell::of(weapon.id));
        [name, slot, damage, shots, reload, rate, range, area, fired_by]
    });
    let [damage, shots, reload, rate, range, area] = FIGURES;
    let (name, slot, fired_by) =
        (Words("Weapon"), Numbers("Slot", ""), Numbers("Fired by", "units"));
    let mut listing =
        Listing::new([name, slot, damage, shots, reload, rate, range, area, fired_by], rows);
    listing.tags = tags;
    let lead = "Damage per second is the damage, times the shots in a burst, over the reload time.";
    listing.view(TAB, lead, search)
}

fn detail<'a>(rules: &Input<'a>, weapon: Weapon<'a>) -> Detail<'a> {
    let heading = if weapon.name().is_empty() { weapon.section() } else { weapon.name() };
    let mut detail = Detail::new(TAB, Anchor::Weapon(weapon.id.0), heading);
    detail.byline =
        vec![Cell::text(weapon.section()), Cell::of(format_args!("Slot {}", weapon.id))];
    let cells = figures(weapon);
    let [damage, _, reload, rate, ..] = cells.each_ref().map(|cell| &cell.text);
    detail.lead = dps::of_weapon(weapon).map(|_| {
        let shots = counted(dps::shots(weapon).into(), "shot");
        let ticks = counted(weapon.reloadtime.0.into(), "tick");
        format!("{damage} damage × {shots} every {reload} s ({ticks}) makes {rate} per second.")
    });
    detail.figures = FIGURES.into_iter().zip(cells).collect();
    detail.panel("Used by", users(rules, Table::Weapon, weapon.id.0));
    detail.panel("Damage to named units", exceptions(rules, weapon));
    detail.fields(rules, weapon, GROUPS);
    detail
}

/// The units that `[DAMAGE]` names, in a set for each amount, the greatest first.
fn exceptions<'a>(rules: &Input<'a>, weapon: Weapon<'a>) -> Vec<Set<'a>> {
    let mut lines: Vec<_> = weapon.list(weapon.damage).skip(1).collect();
    lines.sort_by_key(|line| Reverse(line.amount));
    let sets = lines.chunk_by(|a, b| a.amount == b.amount).map(|lines| {
        let rate = dps::of_hits(weapon, lines[0].amount).map(Cell::rate);
        let rate = rate.map(|rate| format!("{} per s", rate.text)).unwrap_or_default();
        let units = lines.iter().map(|line| Cell::unit_named(rules, line.text(line.name)));
        Set { label: Cell::of(lines[0].amount).with_aside(rate), members: units.collect() }
    });
    sets.collect()
}
