//! The table of features. They are thousands, and so have no view each.

use tadb_runtime::records::Feature;

use super::Input;
use super::cell::Cell;
use super::listing::Column::{Numbers, Words};
use super::listing::Listing;
use super::page::Tab;
use super::search::Search;
use crate::rules::keys::field_of;

pub(super) const TAB: Tab = Tab { id: "features", label: "Features" };

pub(super) fn views(rules: &Input<'_>) -> Vec<String> {
    let columns = [
        Words("Feature"),
        Words("Description"),
        Words("Leaves"),
        Numbers("Metal", ""),
        Numbers("Energy", ""),
        Numbers("Health", ""),
        Numbers("Height", ""),
    ];
    let leaves = const { field_of::<Feature>("featuredead") };
    let rows = rules.pack.features().map(|feature| {
        [
            Cell::text(feature.section()),
            Cell::text(feature.description()),
            Cell::value(rules, leaves, &feature.row().value(leaves)),
            Cell::of(feature.metal),
            Cell::of(feature.energy),
            Cell::of(feature.damage),
            Cell::of(feature.height),
        ]
    });
    let lead = "Wrecks, trees, rocks and whatever else lies on a map.";
    vec![Listing::new(columns, rows).view(TAB, lead, Search::default())]
}
