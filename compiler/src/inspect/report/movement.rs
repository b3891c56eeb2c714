//! The table of movement classes, and a view of each.

use tadb_runtime::records::MovementClass as Record;
use tadb_runtime::{MovementClass, Table};

use super::Input;
use super::cell::{Anchor, Cell};
use super::detail::{Detail, users, with_details};
use super::listing::Column::{Numbers, Words};
use super::listing::Listing;
use super::page::Tab;
use super::search::Search;
use crate::rules::keys::number_of;

pub(super) const TAB: Tab = Tab { id: "classes", label: "Movement classes" };

pub(super) fn views(rules: &Input<'_>) -> Vec<String> {
    with_details(rules, TAB, || table(rules), detail)
}

fn table(rules: &Input<'_>) -> String {
    let columns = [
        Words("Class"),
        Numbers("Slot", ""),
        Numbers("Footprint", "cells"),
        Numbers("Water depth", "least"),
        Numbers("Water depth", "most"),
        Numbers("Slope", "land"),
        Numbers("Slope", "water"),
        Numbers("Units", ""),
    ];
    let rows = rules.pack.movement_classes().map(|class| {
        let movement = class.movement;
        [
            Cell::link(class.name(), Anchor::MovementClass(class.id.0)),
            Cell::of(class.id),
            Cell::of(format_args!("{} × {}", movement.footprintx, movement.footprintz)),
            Cell::of(movement.minwaterdepth),
            Cell::of(movement.maxwaterdepth),
            Cell::of(movement.maxslope),
            Cell::of(movement.maxwaterslope),
            Cell::of(rules.usage.of(Table::MovementClass, class.id.0).len()),
        ]
    });
    let lead = "A class's footprint and limits replace those of its units.";
    Listing::new(columns, rows).view(TAB, lead, Search::default())
}

fn detail<'a>(rules: &Input<'a>, class: MovementClass<'a>) -> Detail<'a> {
    let mut detail = Detail::new(TAB, Anchor::MovementClass(class.id.0), class.name());
    detail.byline = vec![Cell::of(format_args!("CLASS{}", class.id))];
    detail.panel("Used by", users(rules, Table::MovementClass, class.id.0));
    detail.fields(rules, class, &[("Movement", const { number_of::<Record>("footprintx") })]);
    detail
}
