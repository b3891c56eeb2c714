//! Build menus, laid out as the game's pages.

use askama::Template;
use askama::filters::HtmlSafe;
use tadb_runtime::records::{BuildEntry, UnresolvedMenu};
use tadb_runtime::{Pack, View};

use super::Rules;
use super::cell::Cell;
use super::page::{Tab, html};

pub(super) const TAB: Tab = Tab { id: "menus", label: "Build menus" };

/// The buttons of a page in the original game, and in engines that double them.
const BUTTONS: [u8; 2] = [6, 12];

#[derive(Template)]
#[template(path = "menu.html")]
pub(super) struct Menu<'a> {
    /// Each page that has an entry, by number, with what claims each of its buttons.
    pages: Vec<(u32, Vec<Vec<Entry<'a>>>)>,
    /// The entries on no page, or on a button that no page has.
    unplaced: Vec<Entry<'a>>,
    pub(super) has_downloads: bool,
}

impl HtmlSafe for Menu<'_> {}

#[derive(Template)]
#[template(path = "menu_entry.html")]
struct Entry<'a> {
    unit: Cell<'a>,
    name: Cell<'a>,
    is_download: bool,
}

impl HtmlSafe for Entry<'_> {}

impl<'a> Menu<'a> {
    /// The menu of these entries, unless there are none.
    pub(super) fn new(
        entries: impl Iterator<Item = View<'a, BuildEntry>>,
        buttons: u8,
    ) -> Option<Self> {
        let mut entries: Vec<_> = entries.collect();
        // A unit that is put on one button twice does not clash with itself.
        let claim =
            |entry: &View<'a, BuildEntry>| (entry.page, entry.button, entry.text(entry.name));
        entries.sort_by_key(claim);
        entries.dedup_by_key(|entry| claim(entry));

        let has_downloads = entries.iter().any(|entry| entry.download.get());
        let mut menu = Self { pages: Vec::new(), unplaced: Vec::new(), has_downloads };
        for entry in &entries {
            let place = if entry.page == 0 || entry.button >= buttons {
                &mut menu.unplaced
            } else {
                &mut menu.page(entry.page, buttons)[usize::from(entry.button)]
            };
            place.push(Entry::new(*entry));
        }
        (!entries.is_empty()).then_some(menu)
    }

    /// The buttons of a page that is the last so far, or a new one.
    fn page(&mut self, number: u32, buttons: u8) -> &mut [Vec<Entry<'a>>] {
        if self.pages.last().is_none_or(|page| page.0 != number) {
            self.pages.push((number, (0..buttons).map(|_| Vec::new()).collect()));
        }
        self.pages.last_mut().map_or(&mut [], |page| &mut page.1)
    }
}

impl<'a> Entry<'a> {
    fn new(entry: View<'a, BuildEntry>) -> Self {
        Self {
            unit: Cell::unit_named(entry.pack(), entry.text(entry.name)),
            name: Cell::text(entry.unit().map_or("", |unit| unit.name())),
            is_download: entry.download.get(),
        }
    }
}

pub(super) fn any(pack: &Pack<'_>) -> bool {
    !pack.records::<BuildEntry>().is_empty()
}

/// Six, or twelve if any menu uses a button beyond the sixth.
pub(super) fn buttons_per_page(pack: &Pack<'_>) -> u8 {
    let [stock, doubled] = BUTTONS;
    let mut entries = pack.records::<BuildEntry>().iter();
    if entries.any(|entry| (stock..doubled).contains(&entry.button)) { doubled } else { stock }
}

#[derive(Template)]
#[template(path = "menus.html")]
struct Menus<'a> {
    /// Each builder, some words on it, and its menu.
    builders: Vec<(Cell<'a>, Cell<'a>, Menu<'a>)>,
}

pub(super) fn views(rules: &Rules<'_>) -> Vec<String> {
    let (pack, buttons) = (rules.pack, buttons_per_page(rules.pack));
    let linked = pack.units().filter_map(|unit| {
        Some((Cell::unit(unit), Cell::text(unit.name()), Menu::new(unit.menu(), buttons)?))
    });
    let unresolved = pack.all::<UnresolvedMenu>().filter_map(|menu| {
        let builder = Cell::unit_named(pack, menu.text(menu.builder));
        let words = Cell::text("Entries with a name that finds nothing");
        Some((builder, words, Menu::new(menu.list(menu.builds), buttons)?))
    });
    vec![html(&Menus { builders: linked.chain(unresolved).collect() })]
}
