//! The table of units, and a view of each.

use tadb_runtime::records::Unit as Record;
use tadb_runtime::{Table, Unit, UnitFlag};

use super::Rules;
use super::cell::{Anchor, Cell};
use super::detail::{Detail, Group, Set, users, with_details};
use super::listing::Column::{Numbers, Words};
use super::listing::Listing;
use super::menus::{self, Menu};
use super::page::Tab;
use super::weapons;
use crate::rules::keys::{field_of, number_of};

pub(super) const TAB: Tab = Tab { id: "units", label: "Units" };

const GROUPS: &[Group] = &[
    ("Model", number_of::<Record>("objectname")),
    ("Cost and health", number_of::<Record>("buildcostmetal")),
    ("Combat and death", number_of::<Record>("weapon1")),
    ("Movement", number_of::<Record>("movementclass")),
    ("Economy", number_of::<Record>("energymake")),
    ("Building and carrying", number_of::<Record>("workertime")),
    ("Senses and cloak", number_of::<Record>("sightdistance")),
    ("Orders", number_of::<Record>("defaultmissiontype")),
];

pub(super) fn views(rules: &Rules<'_>) -> Vec<String> {
    let buttons = menus::buttons_per_page(rules.pack);
    with_details(rules, TAB, || index(rules), |rules, unit| detail(rules, unit, buttons))
}

/// Metal, energy, build time, hit points, speed and damage per second.
fn figures(unit: Unit<'_>) -> [Cell<'_>; 6] {
    let bare = |field| Cell::bare(unit.row(), field);
    let moves = unit.maxvelocity.0 != 0;
    let sustained = unit.weapons().filter_map(weapons::sustained_damage).reduce(|a, b| a + b);
    [
        bare(const { field_of::<Record>("buildcostmetal") }),
        bare(const { field_of::<Record>("buildcostenergy") }),
        Cell::of(unit.buildtime),
        Cell::of(unit.maxdamage),
        if moves { bare(const { field_of::<Record>("maxvelocity") }) } else { Cell::default() },
        Cell::rounded(sustained),
    ]
}

fn index(rules: &Rules<'_>) -> String {
    let columns = [
        Words("Unit"),
        Words("Name"),
        Words("Description"),
        Words("Side"),
        Numbers("Metal", ""),
        Numbers("Energy", ""),
        Numbers("Build time", ""),
        Numbers("Health", ""),
        Numbers("Speed", "px/tick"),
        Numbers("Damage", "per s"),
    ];
    let rows = rules.pack.units().map(|unit| {
        let [name, description, side] =
            [unit.name, unit.description, unit.side].map(|text| Cell::text(unit.text(text)));
        let [metal, energy, time, health, speed, damage] = figures(unit);
        [Cell::unit(unit), name, description, side, metal, energy, time, health, speed, damage]
    });
    let lead = "Damage per second adds up the weapons that fire without an order or a stockpile.";
    Listing::new(columns, rows).view(TAB, lead)
}

fn detail<'a>(rules: &Rules<'a>, unit: Unit<'a>, buttons: u8) -> Detail<'a> {
    let heading = if unit.name().is_empty() { unit.unitname() } else { unit.name() };
    let mut detail = Detail::new(TAB, Anchor::Unit(unit.unitname()), heading);
    detail.byline =
        [unit.unitname(), unit.text(unit.side), unit.description()].map(Cell::text).into();
    detail.warning = (!unit.flags.has(UnitFlag::LoadsInRetail))
        .then_some("The original executable drops this unit, or loads it hollow.");
    let labels = ["Metal", "Energy", "Build time", "Health", "Speed, px/tick", "Damage per s"];
    detail.figures = labels.into_iter().zip(figures(unit)).collect();
    detail.weapons = Some(weapons::of_unit(unit)).filter(|listing| !listing.is_empty());
    detail.menu = Menu::new(unit.menu(), buttons);

    let builders = users(rules, Table::Unit, unit.id.0).into_iter().flat_map(|set| set.members);
    let categories = Set::new("Categories", unit.categories().map(Cell::text));
    detail.panel("Role", [Set::new("Built by", builders), categories]);
    detail.fields(unit.row(), GROUPS);
    detail
}
