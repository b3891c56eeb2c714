//! Makes the menu that a player sees: the unit buttons of a unit's pages, with the download entries
//! laid over them.

use std::collections::BTreeMap;

use foldhash::HashMap;
use tadb_schema::records::{MenuButton, Side, Unit};
use tadb_schema::{List, Table};

use super::builds::{BUTTONS_TO_A_PAGE, Builds};
use super::downloads::Download;
use super::keys::{field_of, number_of};
use super::names::{Name, NameTable, UnitName};
use super::pages::{self, GadgetKind, PageFile};
use super::sides::LoadedSide;
use super::value::{cut, file_stem};
use super::writer::RecordWriter;
use super::{Context, Outcome, Reason, RecordId, Role, ValuePath};
use crate::base::FileId;
use crate::syntax::NodeId;

/// The highest page that a download entry can name.
const LAST_DOWNLOAD_PAGE: u32 = 254;

/// Every unit's menu, with the pages that it is drawn on.
#[derive(Default)]
pub(crate) struct Menus {
    files: Vec<PageFile>,
    by_unit: Vec<Menu>,
    /// By builder, the buttons whose builder or unit is absent.
    pub(super) unresolved: BTreeMap<Vec<u8>, Vec<Button>>,
    /// Whether the game's own pages are there, going by any `*DL.GUI`.
    pub(crate) has_pages: bool,
}

#[derive(Default)]
struct Menu {
    /// The positions in `files` of the unit's own pages, from page 1.
    own_pages: Vec<usize>,
    /// That of the page which stands for any later one.
    later_pages: Option<usize>,
    /// By page and button.
    buttons: Vec<Button>,
}

/// A button that builds a unit.
#[derive(Clone, Copy)]
pub(crate) struct Button {
    pub(crate) page: u32,
    pub(crate) button: i16,
    /// `xpos`, `ypos`, `width` and `height`; zeros where the page is not there.
    pub(crate) rect: [i16; 4],
    /// The unit's position, unless it is absent.
    pub(crate) unit: Option<u32>,
    /// The key that names the unit.
    pub(crate) at: NodeId,
    pub(crate) origin: ButtonOrigin,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ButtonOrigin {
    Page,
    Download,
    /// `canbuildN`, for lack of the game's pages.
    BuildList,
}

impl Menus {
    /// The buttons of the unit at a position, by page and button.
    pub(crate) fn buttons(&self, unit: usize) -> &[Button] {
        self.by_unit.get(unit).map_or(&[], |menu| &menu.buttons)
    }

    /// How many pages a unit has.
    pub(crate) fn page_count(&self, unit: usize) -> u32 {
        let own = self.by_unit.get(unit).map_or(0, |menu| menu.own_pages.len() as u32);
        own.max(self.buttons(unit).last().map_or(0, |last| last.page))
    }

    /// The file that a unit's page is drawn from, or would be if a download entry were on it.
    pub(crate) fn page(&self, unit: usize, page: u32) -> Option<&PageFile> {
        let menu = self.by_unit.get(unit)?;
        let own = menu.own_pages.get((page as usize).checked_sub(1)?).copied();
        Some(&self.files[own.or(menu.later_pages)?])
    }

    /// The page and button of each place that a download entry can take without hiding anything,
    /// on the unit's pages and then on new ones. Where a page is not there, it has six buttons.
    pub(crate) fn free_buttons(&self, unit: usize) -> impl Iterator<Item = (u32, u8)> {
        let is_blank = move |&(page, button): &(u32, u8)| match self.page(unit, page) {
            Some(file) => file.gadget(button).is_some_and(|gadget| {
                gadget.kind == GadgetKind::Blank && gadget.rect[2].min(gadget.rect[3]) > 1
            }),
            None => u32::from(button) < BUTTONS_TO_A_PAGE,
        };
        let is_empty = move |&(page, button): &(u32, u8)| {
            let place = |it: &Button| (it.page, it.button);
            self.buttons(unit).binary_search_by_key(&(page, button.into()), place).is_err()
        };
        let places =
            (1..=LAST_DOWNLOAD_PAGE).flat_map(|page| (0..=u8::MAX).map(move |it| (page, it)));
        places.filter(is_blank).filter(is_empty)
    }

    /// The pages that some unit has.
    pub(crate) fn files_in_use(&self) -> impl Iterator<Item = FileId> {
        let later = |(unit, menu): (usize, &Menu)| {
            menu.later_pages.filter(|_| self.page_count(unit) as usize > menu.own_pages.len())
        };
        let own = self.by_unit.iter().flat_map(|menu| menu.own_pages.iter().copied());
        own.chain(self.by_unit.iter().enumerate().filter_map(later)).map(|at| self.files[at].file)
    }
}

pub(super) fn make<'a>(
    cx: &mut Context<'a>,
    units: &NameTable<'a>,
    sides: &[LoadedSide<'a>],
    builds: &Builds<'a>,
    downloads: &[Download<'a>],
) -> Menus {
    let (files, names) = pages::read(cx.game, units);
    let for_downloads =
        names.iter().filter(|(name, _)| name.ends_with(b"dl")).min().map(|it| *it.1);
    let mut menus = Menus { files, has_pages: for_downloads.is_some(), ..Menus::default() };
    let by_side = download_pages(sides, &names);

    for (position, unit) in units.all.iter().enumerate() {
        let mut menu = Menu::default();
        if !names.is_empty() {
            let stem = file_stem(&unit.name).to_ascii_lowercase();
            let page = |n: u32| names.get(&[&stem[..], n.to_string().as_bytes()].concat()).copied();
            menu.own_pages = (1..).map_while(page).collect();
            // The pages of every side have the same shape, as a rule, so any stands in for a guess.
            let side = unit
                .section
                .get("side")
                .map(|it| cut(it.value(), const { field_of::<Unit>("side").width }));
            let own = side.and_then(|side| by_side.get(&side.to_ascii_lowercase()).copied());
            menu.later_pages = own.unwrap_or(for_downloads);
        }
        for (page, &file) in (1..).zip(&menu.own_pages) {
            let (known, unknown): (Vec<_>, _) =
                unit_buttons(&menus.files[file], page).partition(|it| it.unit.is_some());
            menu.buttons.extend(known);
            for button in unknown {
                let user = Some(RecordId::new(Table::Unit, position));
                cx.log.note(
                    button.at,
                    Outcome::Unresolved { table: Table::Unit, user, role: Role::Button },
                );
                menus.keep_unresolved(&unit.name, button);
            }
        }
        if !menus.has_pages && menu.own_pages.is_empty() {
            let listed = builds.by_unit[position].entries.iter().filter(|it| !it.is_download);
            menu.buttons.extend(
                listed.map(|it| Button::new(&it.unit, it.page, it.button, ButtonOrigin::BuildList)),
            );
        }
        menus.by_unit.push(menu);
    }
    menus.keep_pages_of_absent_units(cx, units);
    downloads.iter().for_each(|download| menus.add_download(cx, download));

    for (builder, menu) in (0..).zip(&mut menus.by_unit) {
        menu.keep_last_on_each_button(cx, builder);
    }
    for buttons in menus.unresolved.values_mut() {
        let name = |it: &Button| Name::whole(cx.game.text_of(it.at).0);
        buttons.sort_by_cached_key(|it| (it.page, it.button, it.origin as u8, name(it)));
    }
    menus
}

/// By the lower-case name of each side, its `<prefix>DL.GUI` if that is there.
fn download_pages(
    sides: &[LoadedSide<'_>],
    pages: &HashMap<Vec<u8>, usize>,
) -> HashMap<Vec<u8>, Option<usize>> {
    let of_side = |side: &LoadedSide<'_>| {
        let [name, prefix] = const { [field_of::<Side>("name"), field_of::<Side>("nameprefix")] }
            .map(|field| side.text(field).to_ascii_lowercase());
        (name, pages.get(&[&prefix[..], b"dl"].concat()).copied())
    };
    // Of two sides with one name, the first is found.
    sides.iter().rev().map(of_side).collect()
}

fn unit_buttons(file: &PageFile, page: u32) -> impl Iterator<Item = Button> {
    file.gadgets.iter().filter_map(move |gadget| {
        let unit = match gadget.kind {
            GadgetKind::Unit(position) => Some(position),
            GadgetKind::UnknownUnit => None,
            _ => return None,
        };
        let pages::Gadget { button, rect, at, .. } = *gadget;
        Some(Button { page, button, rect, unit, at, origin: ButtonOrigin::Page })
    })
}

impl Button {
    fn new(unit: &UnitName<'_>, page: u32, button: u8, origin: ButtonOrigin) -> Self {
        let (at, unit) = (unit.at, unit.position.map(|position| position as u32));
        Self { page, button: button.into(), rect: [0; _], unit, at, origin }
    }
}

impl Menus {
    fn keep_unresolved(&mut self, builder: &[u8], button: Button) {
        self.unresolved.entry(builder.to_ascii_lowercase()).or_default().push(button);
    }

    /// Another base may have the unit of such a page. Its name is taken to end before the last digit.
    fn keep_pages_of_absent_units(&mut self, cx: &Context<'_>, units: &NameTable<'_>) {
        let mut is_used = vec![false; self.files.len()];
        self.by_unit.iter().flat_map(|menu| &menu.own_pages).for_each(|&file| is_used[file] = true);
        for file in (0..self.files.len()).filter(|&file| !is_used[file]) {
            let page = &self.files[file];
            let turns = page.gadgets.iter().any(|gadget| gadget.kind == GadgetKind::Navigation);
            if let [builder @ .., digit @ b'1'..=b'9'] = cx.game.stem(page.file)
                && turns
                && units.find(builder).is_none()
            {
                let buttons: Vec<_> = unit_buttons(page, (digit - b'0').into()).collect();
                buttons.into_iter().for_each(|button| self.keep_unresolved(builder, button));
            }
        }
    }

    fn add_download(&mut self, cx: &mut Context<'_>, download: &Download<'_>) {
        let mut button = Button::new(
            &download.unit,
            download.page.into(),
            download.button,
            ButtonOrigin::Download,
        );
        let builder = download.builder.position;
        if button.page == 0 {
            if let Some(builder) = button.unit.and(builder) {
                cx.log.dropped(button.at, Reason::NoPage { builder: builder as u32 });
            }
            return;
        }
        let page = builder.and_then(|builder| self.page(builder, button.page));
        let gadget = page.and_then(|page| page.gadget(download.button));
        button.rect = gadget.map_or([0; _], |gadget| gadget.rect);
        let Some(builder) = builder.filter(|_| button.unit.is_some()) else {
            return self.keep_unresolved(&download.builder.name, button);
        };
        if (page.is_some() || self.has_pages) && !gadget.is_some_and(pages::Gadget::is_for_units) {
            let (page, button_number) = (download.page, download.button);
            cx.log.note(
                button.at,
                Outcome::NoSuchButton { builder: builder as u32, page, button: button_number },
            );
        }
        self.by_unit[builder].buttons.push(button);
    }
}

impl Menu {
    /// Download entries come after the pages' buttons, in listing order, and the last one wins.
    fn keep_last_on_each_button(&mut self, cx: &mut Context<'_>, builder: u32) {
        let place = |it: &Button| (it.page, it.button);
        self.buttons.sort_by_key(place);
        let winners = self.buttons.chunk_by(|a, b| place(a) == place(b)).filter_map(|rivals| {
            let (&winner, losers) = rivals.split_last()?;
            for loser in losers.iter().filter(|loser| loser.origin != ButtonOrigin::BuildList) {
                let (page, button, is_other_unit) =
                    (winner.page as u8, winner.button as u8, loser.unit != winner.unit);
                cx.log.dropped(
                    loser.at,
                    Reason::ButtonTaken { builder, by: winner.at, page, button, is_other_unit },
                );
            }
            Some(winner)
        });
        self.buttons = winners.collect();
    }
}

impl<'a> RecordWriter<'a> {
    /// Stores `buttons` as the list at `path`.
    pub(super) fn menu(
        &mut self,
        units: &NameTable<'a>,
        buttons: &[Button],
        path: ValuePath,
    ) -> List<MenuButton> {
        self.list(buttons.iter().enumerate(), |writer, (at, it)| {
            let written = writer.game.text_of(it.at).0;
            let name = match (it.unit, it.origin) {
                (Some(position), _) => units.all[position as usize].name.clone(),
                (None, ButtonOrigin::Page) => pages::name_of(written),
                (None, _) => Name::new(written, const { field_of::<Unit>("unitname").width }),
            };
            let unit =
                UnitName { name, position: it.unit.map(|position| position as usize), at: it.at };
            let path = path.then(at).then(const { number_of::<MenuButton>("name") });
            let (id, name) = writer.built_unit(&unit, it.origin != ButtonOrigin::BuildList, path);
            let (page, button, [x, y, width, height]) = (it.page, it.button as _, it.rect);
            let download = (it.origin == ButtonOrigin::Download).into();
            MenuButton {
                id,
                name,
                page,
                button,
                download,
                x,
                y,
                width,
                height,
                ..MenuButton::default()
            }
        })
    }
}
