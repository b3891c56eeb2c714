//! Rules, and differences between rules, as one self-contained web page.
//!
//! Everything is rendered here, once. Each view but the overview lies in a `<noscript>`: a browser
//! with scripts keeps it as plain text until the page's script asks for it, so that a page of any
//! size opens quickly, and one without scripts shows the view that the address names.
//!
//! Invariant: a mod's text reaches the page only through a template, which escapes it. The same
//! input gives the same bytes on any number of threads.

mod cell;
mod changes;
mod detail;
mod facts;
mod features;
mod hud;
mod listing;
mod menus;
mod movement;
mod overview;
mod page;
mod paths;
mod sides;
mod slots;
mod sounds;
mod trees;
mod units;
mod weapons;

use rayon::prelude::*;
use tadb_runtime::{Pack, Table};

pub use self::changes::of_diff;
use self::page::{Page, Tab};
pub use self::paths::title_of;
use crate::compile::Compilation;
use crate::inspect::usage::Usage;

/// The page for a pack. With the compilation that made the pack, it also shows the layers, the
/// diagnostics, the replaced weapons and each record's file.
pub fn of_rules(title: &str, pack: &Pack<'_>, compiled: Option<&Compilation>) -> String {
    let rules = &Rules { title, pack, compiled, usage: Usage::new(pack) };
    let parts: Vec<_> = PARTS.iter().filter(|part| (part.is_present)(pack)).collect();
    let (overview, views) = rayon::join(
        || overview::render(rules),
        || parts.par_iter().with_max_len(1).flat_map_iter(|part| (part.views)(rules)).collect(),
    );
    let tabs = parts.iter().map(|part| part.tab).collect();
    Page { title, tabs, overview, views }.finish()
}

/// What every view is made from.
struct Rules<'a> {
    title: &'a str,
    pack: &'a Pack<'a>,
    compiled: Option<&'a Compilation>,
    usage: Usage<'a>,
}

impl<'a> Rules<'a> {
    /// The game path of the file that a record was read from.
    fn origin(&self, table: Table, position: usize) -> Option<std::borrow::Cow<'a, str>> {
        let compiled = self.compiled?;
        Some(compiled.game.file(compiled.origins.of(table, position)?.file).path())
    }
}

/// An entry of the navigation, with the views that belong to it.
struct Part {
    tab: Tab,
    is_present: fn(&Pack<'_>) -> bool,
    views: fn(&Rules<'_>) -> Vec<String>,
}

const PARTS: [Part; 9] = [
    Part { tab: units::TAB, is_present: |pack| pack.units().len() > 0, views: units::views },
    Part { tab: weapons::TAB, is_present: |pack| pack.weapons().len() > 0, views: weapons::views },
    Part { tab: slots::TAB, is_present: |pack| pack.weapons().len() > 0, views: slots::views },
    Part { tab: menus::TAB, is_present: menus::any, views: menus::views },
    Part { tab: sides::TAB, is_present: |pack| pack.sides().len() > 0, views: sides::views },
    Part {
        tab: movement::TAB,
        is_present: |pack| pack.movement_classes().len() > 0,
        views: movement::views,
    },
    Part {
        tab: sounds::TAB,
        is_present: |pack| pack.sound_categories().len() > 0,
        views: sounds::views,
    },
    Part {
        tab: features::TAB,
        is_present: |pack| pack.features().len() > 0,
        views: features::views,
    },
    Part { tab: trees::TAB, is_present: trees::any, views: trees::views },
];
