//! Build menus as a player sees them: each page with its buttons in their places.

use askama::Template;
use askama::filters::HtmlSafe;
use tadb_runtime::Unit;

use super::Rules;
use super::cell::Cell;
use super::page::{Tab, html};
use super::search::Search;

pub(super) const TAB: Tab = Tab { id: "menus", label: "Build menus" };

/// Where the game has no pages, buttons of this size stand two abreast, as on the stock pages.
const PLAIN_BUTTON: i32 = 64;

#[derive(Template)]
#[template(path = "menu.html")]
pub(super) struct Menu<'a> {
    pages: Vec<MenuPage<'a>>,
}

impl HtmlSafe for Menu<'_> {}

struct MenuPage<'a> {
    number: u32,
    buttons: Vec<Button<'a>>,
}

struct Button<'a> {
    number: u8,
    place: Rect,
    /// Its unit, unless it is blank.
    unit: Option<Cell<'a>>,
    is_download: bool,
    /// The other units that were put on it.
    losers: Vec<Cell<'a>>,
}

#[derive(Clone, Copy)]
struct Rect {
    x: i32,
    y: i32,
    width: i32,
    height: i32,
}

impl<'a> Menu<'a> {
    /// The menu of a unit, if it has one.
    pub(super) fn of(rules: &Rules<'a>, builder: Unit<'a>) -> Option<Self> {
        let mut entries: Vec<_> = builder.menu().filter(|entry| entry.page > 0).collect();
        entries.sort_by_key(|entry| (entry.page, entry.button));
        let pages = entries.chunk_by(|a, b| a.page == b.page).map(|entries| {
            let buttons = entries.chunk_by(|a, b| a.button == b.button).map(|claims| {
                let mut units =
                    claims.iter().rev().map(|it| Cell::unit_named(rules, it.text(it.name)));
                Button {
                    number: claims[0].button,
                    place: Rect::plain(claims[0].button),
                    unit: units.next(),
                    is_download: claims.iter().any(|it| it.download.get()),
                    losers: units.collect(),
                }
            });
            MenuPage { number: entries[0].page, buttons: buttons.collect() }
        });
        let pages: Vec<_> = pages.collect();
        (!pages.is_empty()).then_some(Self { pages })
    }
}

impl MenuPage<'_> {
    /// The smallest rectangle that holds every button.
    fn bounds(&self) -> Rect {
        let places = || self.buttons.iter().map(|button| button.place);
        let (x, y) = (places().map(|it| it.x).min(), places().map(|it| it.y).min());
        let (x, y) = (x.unwrap_or(0), y.unwrap_or(0));
        let width = places().map(|it| it.x + it.width - x).fold(PLAIN_BUTTON * 2, i32::max);
        let height = places().map(|it| it.y + it.height - y).fold(PLAIN_BUTTON, i32::max);
        Rect { x, y, width, height }
    }
}

impl Rect {
    fn plain(button: u8) -> Self {
        let [x, y] = [button % 2, button / 2].map(|place| i32::from(place) * PLAIN_BUTTON);
        Self { x, y, width: PLAIN_BUTTON, height: PLAIN_BUTTON }
    }
}

pub(super) fn any(rules: &Rules<'_>) -> bool {
    rules.pack.units().any(|unit| Menu::of(rules, unit).is_some())
}

#[derive(Template)]
#[template(path = "menus.html")]
struct Menus<'a> {
    search: Search,
    /// Each builder, its tags, and its menu.
    builders: Vec<(Cell<'a>, String, Menu<'a>)>,
}

pub(super) fn views(rules: &Rules<'_>) -> Vec<String> {
    let mut search = Search::with_filters(&[("side", "All sides")]);
    let builders = rules.pack.units().filter_map(|unit| {
        let menu = Menu::of(rules, unit)?;
        let (mut tags, side) = (String::new(), unit.text(unit.side).to_ascii_uppercase());
        search.tag(&mut tags, "side", &side, &side);
        Some((Cell::unit(rules, unit), tags, menu))
    });
    let builders = builders.collect();
    vec![html(&Menus { search, builders })]
}
