//! The table of units, and a view of each.

use tadb_runtime::records::Unit as Record;
use tadb_runtime::{Table, Unit, UnitFlag};
use tadb_schema::Field;

use super::cell::{Anchor, Cell};
use super::detail::{Detail, Group, Set, with_details};
use super::listing::Column::{self, Words};
use super::listing::Listing;
use super::menus::Menu;
use super::page::Tab;
use super::search::Search;
use super::{Input, weapons};
use crate::inspect::dps;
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

const SPEED: &Field = field_of::<Record>("maxvelocity");

/// What a player looks for first, but for damage per second.
const FIGURES: [&Field; 5] = [
    field_of::<Record>("buildcostmetal"),
    field_of::<Record>("buildcostenergy"),
    field_of::<Record>("buildtime"),
    field_of::<Record>("maxdamage"),
    SPEED,
];

pub(super) fn views(rules: &Input<'_>) -> Vec<String> {
    with_details(rules, TAB, || table(rules), detail)
}

fn figure<'a>(unit: Unit<'a>, field: &Field) -> Cell<'a> {
    let is_stationary = field.key == SPEED.key && unit.maxvelocity.0 == 0;
    if is_stationary { Cell::default() } else { Cell::number(unit.row(), field) }
}

/// A unit's damage per second, or why it has none.
fn rate(unit: Unit<'_>) -> Cell<'_> {
    let why_not = || unit.weapons().find_map(dps::why_not_counted).unwrap_or("no weapon");
    dps::of_unit(unit).map_or_else(|| Cell::default().with_aside(why_not()), Cell::rate)
}

fn table(rules: &Input<'_>) -> String {
    let [metal, energy, time, health, speed] = FIGURES.map(Column::of);
    let [name, description, side] = ["Unit", "Description", "Side"].map(Words);
    let columns = [name, side, metal, energy, time, health, speed, weapons::RATE, description];
    let rows = rules.pack.units().map(|unit| {
        let [description, side] = [unit.description, unit.side].map(|it| Cell::text(unit.text(it)));
        let [metal, energy, time, health, speed] = FIGURES.map(|field| figure(unit, field));
        [Cell::unit(rules, unit), side, metal, energy, time, health, speed, rate(unit), description]
    });
    let mut listing = Listing::new(columns, rows);

    let mut search = Search::with_filters(&[
        ("side", "All sides"),
        ("category", "All categories"),
        ("builder", "All builders"),
    ]);
    for unit in rules.pack.units() {
        let (mut tags, side) = (String::new(), unit.text(unit.side).to_ascii_uppercase());
        search.tag(&mut tags, "side", &side, &side);
        unit.categories().for_each(|name| search.tag(&mut tags, "category", name, name));
        let builders = rules.usage.builders(unit.id).filter_map(|it| rules.pack.unit(it.name));
        for builder in builders {
            let (id, name) = (builder.unitname(), builder.name());
            search.tag(&mut tags, "builder", id, format_args!("{name} ({id})"));
        }
        listing.tags.push(tags);
    }
    let lead = "Damage per second adds up the weapons that fire without an order or a stockpile.";
    listing.view(TAB, lead, search)
}

fn detail<'a>(rules: &Input<'a>, unit: Unit<'a>) -> Detail<'a> {
    let heading = if unit.name().is_empty() { unit.unitname() } else { unit.name() };
    let mut detail = Detail::new(TAB, Anchor::Named(Table::Unit, unit.unitname()), heading);
    detail.tile = rules.pictures.tile(unit.unitname());
    detail.byline =
        [unit.unitname(), unit.text(unit.side), unit.description()].map(Cell::text).into();
    detail.warning = (!unit.flags.has(UnitFlag::LoadsInRetail))
        .then_some("The original executable drops this unit, or loads it hollow.");
    let figures = FIGURES.map(|field| (Column::of(field), figure(unit, field)));
    detail.figures = figures.into_iter().chain([(weapons::RATE, rate(unit))]).collect();
    detail.weapons = Some(weapons::of_unit(unit)).filter(|listing| !listing.is_empty());
    detail.menu = Menu::of(rules, unit);

    let categories = Set::new("Categories", unit.categories().map(Cell::text));
    let builders = rules.usage.builders(unit.id).map(|it| Cell::unit_named(rules, it.name));
    detail.panel("Role", [Set::new("Built by", builders), categories]);

    let link = |name| Cell::link(name, Anchor::Named(Table::Unit, name));
    let lists = rules.usage.of(Table::Unit, unit.id.0).iter().filter(|it| it.key == "builds");
    let builds = Set::new("Its build list", unit.builds().map(|it| link(it.text(it.name))));
    let lists = Set::new("On the list of", lists.map(|it| link(it.name)));
    detail.panel("For the computer player", [builds, lists]);
    detail.fields(rules, unit, GROUPS);
    detail
}
