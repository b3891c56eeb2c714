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
mod diagnostics;
mod facts;
mod features;
mod hud;
mod listing;
mod menus;
mod movement;
mod overview;
mod page;
mod paths;
mod pictures;
mod search;
mod sides;
mod slots;
mod sounds;
mod trees;
mod units;
mod weapons;

use rayon::prelude::*;
use tadb_runtime::{Pack, Table};

pub use self::changes::diff_page;
use self::menus::Clashes;
use self::page::{Page, Tab};
pub use self::paths::{for_publishing, title_of};
use self::pictures::Pictures;
use crate::compile::Compilation;
use crate::inspect::usage::Usage;

/// The page for a pack. With the compilation that made the pack, it also shows the layers, the
/// diagnostics, the replaced weapons, each record's file and, if they are wanted, units' pictures.
pub fn rules_page(
    title: &str,
    pack: &Pack<'_>,
    compiled: Option<&Compilation>,
    with_pictures: bool,
) -> String {
    let pictured = compiled.filter(|_| with_pictures);
    let pictures = Pictures::new(pictured.as_slice(), pack.units().map(|unit| unit.unitname()));
    let (usage, clashes) = (Usage::new(pack), Clashes::new(pack, compiled));
    let rules = &Input { title, pack, compiled, usage, clashes, pictures };
    let parts: Vec<_> = TABS.iter().filter(|part| (part.is_present)(rules)).collect();
    let (overview, views) = rayon::join(
        || overview::render(rules),
        || parts.par_iter().with_max_len(1).flat_map_iter(|part| (part.views)(rules)).collect(),
    );
    let tabs = parts.iter().map(|part| part.tab).collect();
    Page { title, tabs, overview, views, pictures: &rules.pictures.style }.finish()
}

/// What every view is made from.
struct Input<'a> {
    title: &'a str,
    pack: &'a Pack<'a>,
    compiled: Option<&'a Compilation>,
    usage: Usage<'a>,
    clashes: Clashes,
    pictures: Pictures<'a>,
}

impl<'a> Input<'a> {
    fn has(&self, table: Table) -> bool {
        self.pack.rows(table).len() > 0
    }

    /// The game path of the file that a record was read from.
    fn origin(&self, table: Table, position: usize) -> Option<std::borrow::Cow<'a, str>> {
        let compiled = self.compiled?;
        Some(compiled.game.file(compiled.decisions.of(table, position)?.file).path())
    }
}

/// An entry of the navigation, with the views that belong to it.
struct TabViews {
    tab: Tab,
    is_present: fn(&Input<'_>) -> bool,
    views: fn(&Input<'_>) -> Vec<String>,
}

const TABS: [TabViews; 10] = [
    TabViews { tab: units::TAB, is_present: |it| it.has(Table::Unit), views: units::views },
    TabViews { tab: weapons::TAB, is_present: |it| it.has(Table::Weapon), views: weapons::views },
    TabViews { tab: slots::TAB, is_present: |it| it.has(Table::Weapon), views: slots::views },
    TabViews { tab: menus::TAB, is_present: menus::any, views: menus::views },
    TabViews { tab: sides::TAB, is_present: |it| it.has(Table::Side), views: sides::views },
    TabViews {
        tab: movement::TAB,
        is_present: |it| it.has(Table::MovementClass),
        views: movement::views,
    },
    TabViews {
        tab: sounds::TAB,
        is_present: |it| it.has(Table::SoundCategory),
        views: sounds::views,
    },
    TabViews {
        tab: features::TAB,
        is_present: |it| it.has(Table::Feature),
        views: features::views,
    },
    TabViews { tab: trees::TAB, is_present: trees::any, views: trees::views },
    TabViews { tab: diagnostics::TAB, is_present: diagnostics::any, views: diagnostics::views },
];
