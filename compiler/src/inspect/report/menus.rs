//! Build menus as a player sees them: each page with its buttons in their places.

use std::collections::BTreeMap;

use askama::Template;
use askama::filters::HtmlSafe;
use foldhash::HashMap;
use tadb_runtime::records::UnresolvedMenu;
use tadb_runtime::{Pack, Unit, UnitId};

use super::Input;
use super::cell::Cell;
use super::page::{Tab, html};
use super::search::Search;
use crate::compile::Compilation;
use crate::rules::{Outcome, Reason};

pub(super) const TAB: Tab = Tab { id: "menus", label: "Build menus" };

/// Where the game has no pages, buttons of this size stand two abreast, as on the stock pages.
const PLAIN_BUTTON: i32 = 64;
/// How many of those a page has room for.
const PLAIN_BUTTONS: i16 = 12;

/// A page, and a button on it.
type Place = (u32, i16);

/// The units whose button another unit took, by the builder's position and the place.
pub(super) struct Clashes(HashMap<(u32, Place), Vec<UnitId>>);

impl Clashes {
    pub(super) fn new(pack: &Pack<'_>, compiled: Option<&Compilation>) -> Self {
        let mut losers = HashMap::<_, Vec<_>>::default();
        let Some(Compilation { game, decisions, .. }) = compiled else { return Self(losers) };
        for decision in decisions.iter() {
            if let Outcome::Dropped(reason) = &decision.outcome
                && let &Reason::ButtonTaken { builder, page, button, is_other_unit: true, .. } =
                    reason
                && let Some(unit) = pack.unit(&game.decode(game.text_of(decision.node).0))
            {
                losers.entry((builder, (page.into(), button.into()))).or_default().push(unit.id);
            }
        }
        Self(losers)
    }
}

#[derive(Template)]
#[template(path = "menu.html")]
pub(super) struct Menu<'a> {
    pages: Vec<MenuPage<'a>>,
}

impl HtmlSafe for Menu<'_> {}

struct MenuPage<'a> {
    number: u32,
    buttons: Vec<Button<'a>>,
    /// Those that have no place on the screen.
    unplaced: Vec<Button<'a>>,
}

#[derive(Default)]
struct Button<'a> {
    number: i16,
    rect: Rect,
    /// Its unit, unless it is blank.
    unit: Option<Cell<'a>>,
    is_download: bool,
    /// The other units that were put on it.
    losers: Vec<Cell<'a>>,
}

#[derive(Clone, Copy, Default)]
struct Rect {
    x: i32,
    y: i32,
    width: i32,
    height: i32,
}

impl<'a> Menu<'a> {
    /// The menu of a unit, if it has one. A page on which no unit is named is left out.
    pub(super) fn of(rules: &Input<'a>, builder: Unit<'a>) -> Option<Self> {
        let position = builder.id.0.wrapping_sub(1);
        let missing = rules.pack.find::<UnresolvedMenu>(builder.unitname());
        let missing = missing.into_iter().flat_map(|it| it.list(it.menu));

        // A unit that is there takes the place of a name that finds nothing.
        let mut pages = BTreeMap::<u32, BTreeMap<i16, Button<'a>>>::new();
        for it in missing.chain(builder.list(builder.menu)) {
            let losers = rules.clashes.0.get(&(position, (it.page, it.button))).into_iter();
            let losers = losers.flatten().filter(|_| it.unit().is_some());
            let losers = losers.filter_map(|&id| Some(Cell::unit(rules, rules.pack.unit(id)?)));
            let button = Button {
                number: it.button,
                rect: Rect::new([it.x, it.y, it.width, it.height]),
                unit: Some(Cell::unit_named(rules, it.text(it.name))),
                is_download: it.download.get(),
                losers: losers.collect(),
            };
            pages.entry(it.page).or_default().insert(it.button, button);
        }
        let last = *pages.keys().next_back()?;

        if let Some(menus) = rules.compiled.map(|compiled| &compiled.decisions.menus) {
            let free = menus.free_buttons(position as usize).take_while(|&(page, _)| page <= last);
            for (page, button) in free {
                let Some(buttons) = pages.get_mut(&page) else { continue };
                let gadget = menus.page(position as usize, page).and_then(|it| it.gadget(button));
                let rect = gadget.map(|gadget| Rect::new(gadget.rect)).unwrap_or_default();
                let number = button.into();
                buttons.entry(number).or_insert(Button { number, rect, ..Button::default() });
            }
        }
        let pages = pages.into_iter().map(|(number, buttons)| MenuPage::new(number, buttons));
        Some(Self { pages: pages.collect() })
    }
}

impl<'a> MenuPage<'a> {
    fn new(number: u32, mut buttons: BTreeMap<i16, Button<'a>>) -> Self {
        if !buttons.values().any(|button| button.rect.has_area()) {
            for (&number, button) in buttons.range_mut(0..PLAIN_BUTTONS) {
                button.rect = Rect::plain(number);
            }
        }
        let (buttons, unplaced) = buttons.into_values().partition(|it| it.rect.has_area());
        Self { number, buttons, unplaced }
    }

    /// The smallest rectangle that holds every button.
    fn bounds(&self) -> Rect {
        let places = || self.buttons.iter().map(|button| button.rect);
        let (x, y) = (places().map(|it| it.x).min(), places().map(|it| it.y).min());
        let (x, y) = (x.unwrap_or(0), y.unwrap_or(0));
        let width = places().map(|it| it.x + it.width - x).fold(PLAIN_BUTTON * 2, i32::max);
        let height = places().map(|it| it.y + it.height - y).fold(PLAIN_BUTTON, i32::max);
        Rect { x, y, width, height }
    }
}

impl Rect {
    fn new(rect: [i16; 4]) -> Self {
        let [x, y, width, height] = rect.map(i32::from);
        Self { x, y, width, height }
    }

    /// Pages hide a gadget by making it one pixel large.
    fn has_area(self) -> bool {
        self.width.min(self.height) > 1
    }

    fn plain(button: i16) -> Self {
        let [x, y] = [button % 2, button / 2].map(|place| i32::from(place) * PLAIN_BUTTON);
        Self { x, y, width: PLAIN_BUTTON, height: PLAIN_BUTTON }
    }
}

pub(super) fn any(rules: &Input<'_>) -> bool {
    rules.pack.units().any(|unit| Menu::of(rules, unit).is_some())
}

#[derive(Template)]
#[template(path = "menus.html")]
struct Menus<'a> {
    search: Search,
    /// Each builder, its tags, and its menu.
    builders: Vec<(Cell<'a>, String, Menu<'a>)>,
}

pub(super) fn views(rules: &Input<'_>) -> Vec<String> {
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
