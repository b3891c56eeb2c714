//! Builds each builder's menu: its `[CANBUILD]` list, then the entries of `download/*.tdf`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use tadb_schema::records::{BuildEntry, DownloadEntry, UnresolvedMenu};
use tadb_schema::{List, UnitId};

use super::choose::{first_named, first_of_each, numbered_keys, split_at_gap};
use super::fields::{self, Given};
use super::gamedata_sections;
use super::names::{Chosen, Name};
use super::units::UNITNAME;
use super::writer::{RecordWriter, batches};
use crate::base::Span;
use crate::check::diagnostics::Sink;
use crate::check::lints::menus as faults;
use crate::input::settings::Folder;
use crate::rules::RecordBatch;
use crate::rules::keys::{KeyTable, field_of};
use crate::syntax::{KeyValue, Section, number};

const BUTTONS_TO_A_PAGE: u32 = 6;
pub(crate) const ENTRIES_TO_A_FILE: usize = 5;

static DOWNLOAD_KEYS: LazyLock<KeyTable> = LazyLock::new(KeyTable::for_record::<DownloadEntry>);

pub(super) struct Menus<'a> {
    /// For each unit, in id order.
    by_unit: Vec<Menu<'a>>,
    /// By builder, the entries whose builder or unit is absent.
    unresolved: Vec<(Name<'a>, Menu<'a>)>,
    pub(super) misses: Vec<MenuMiss>,
}

#[derive(Default)]
pub(super) struct Menu<'a> {
    buttons: Vec<Button<'a>>,
    /// Whether a download file's first entry builds this menu's unit.
    pub(super) is_downloaded: bool,
}

struct Button<'a> {
    /// The unit, or 0 while it is unresolved.
    id: u32,
    name: Name<'a>,
    page: u32,
    button: u8,
    is_download: bool,
    /// Where the unit is named.
    span: Span,
}

/// A name in a menu that finds no unit.
pub(crate) struct MenuMiss {
    pub(crate) name: String,
    pub(crate) span: Span,
    /// The builder whose menu loses an entry, or `None` if the name is the builder's.
    pub(crate) builder: Option<String>,
}

/// The page and button of `canbuild<n>`, where `n` counts from 1.
pub(crate) fn canbuild_place(n: u32) -> (u32, u8) {
    ((n - 1) / BUTTONS_TO_A_PAGE + 1, ((n - 1) % BUTTONS_TO_A_PAGE) as u8)
}

pub(super) fn choose<'a>(sink: &mut Sink<'a>, units: &Chosen<'a>) -> Menus<'a> {
    let by_unit = units.all.iter().map(|_| Menu::default()).collect();
    let builds = vec![None; units.all.len()];
    let mut maker =
        Maker { sink, units, by_unit, builds, unresolved: BTreeMap::new(), misses: Vec::new() };
    maker.read_canbuild();
    for file in maker.sink.game.folder(Folder::Download) {
        for (position, section) in file.root().sections().enumerate() {
            maker.read_download(position, section);
        }
    }

    let Maker { sink, mut by_unit, unresolved, misses, .. } = maker;
    let mut unresolved: Vec<_> = unresolved.into_iter().collect();
    for menu in by_unit.iter_mut().chain(unresolved.iter_mut().map(|(_, menu)| menu)) {
        // The listing order has decided what fits. It must not show in the pack as well.
        let downloads = menu.buttons.partition_point(|button| !button.is_download);
        menu.buttons[downloads..]
            .sort_by(|a, b| (a.page, a.button, &a.name).cmp(&(b.page, b.button, &b.name)));
    }
    for (menu, builder) in by_unit.iter().zip(&units.all) {
        menu.report_clashes(sink, &builder.name);
    }
    Menus { by_unit, unresolved, misses }
}

struct Maker<'a, 'b> {
    sink: &'b mut Sink<'a>,
    units: &'b Chosen<'a>,
    by_unit: Vec<Menu<'a>>,
    /// For each unit that has been asked about, its `Builder` key.
    builds: Vec<Option<Option<KeyValue<'a>>>>,
    unresolved: BTreeMap<Name<'a>, Menu<'a>>,
    misses: Vec<MenuMiss>,
}

/// Whose menu some entries are for.
struct Builder<'a> {
    name: Name<'a>,
    /// Its position among the units, if it is one.
    position: Option<usize>,
}

impl<'a> Maker<'a, '_> {
    fn read_canbuild(&mut self) {
        let sections = gamedata_sections(self.sink, "sidedata");
        let Some(canbuild) = first_named(self.sink, sections, "CANBUILD") else { return };
        let lists = canbuild.sections().map(|list| (Name::whole(list.name()), list));
        for (name, list) in first_of_each(self.sink, lists) {
            let Some(builder) = self.builder(name, list.span(), list.entries().next().is_some())
            else {
                continue;
            };
            let (keys, others) = numbered_keys(self.sink, list, "canbuild");
            let (zero, keys) = keys.split_at(keys.partition_point(|&(n, _)| n == 0));
            let (read, lost) = split_at_gap(keys, 1);
            let others = zero.iter().map(|&(_, entry)| entry).chain(others);
            faults::check_list(self.sink, list, read.len(), lost, others);

            let cap = self.sink.game.settings().limits.build_list as usize;
            for &(n, entry) in read {
                self.add(&builder, entry, canbuild_place(n), false, cap);
            }
        }
    }

    fn read_download(&mut self, position: usize, section: Section<'a>) {
        if position >= ENTRIES_TO_A_FILE {
            return faults::sixth_entry(self.sink, section);
        }
        let given =
            Given::<DownloadEntry>::new(self.sink, section, section.entries(), &DOWNLOAD_KEYS);
        given.report_unknown(self.sink);
        let names = ["unitmenu", "unitname"]
            .map(|key| given.named(key).filter(|it| !it.value().is_empty()).ok_or(key));
        let (builder, unit) = match names {
            [Ok(builder), Ok(unit)] => (builder, unit),
            [Err(key), _] | [_, Err(key)] => return faults::void_entry(self.sink, section, key),
        };
        let name = Name::new(builder.value(), UNITNAME.width);
        if let (0, Some(_), Some((unit, _))) = (position, self.units.find(&name), self.find(unit)) {
            self.by_unit[unit].is_downloaded = true;
        }
        let Some(builder) = self.builder(name, builder.value_span(), true) else { return };

        let [menu, button] =
            const { [field_of::<DownloadEntry>("menu"), field_of::<DownloadEntry>("button")] }.map(
                |field| {
                    given
                        .named(field.key)
                        .map_or(0, |it| fields::number(self.sink, field, it).whole() as u8)
                },
            );
        let cap = self.sink.game.settings().limits.build_list as usize + 1;
        self.add(&builder, unit, (menu.saturating_sub(1).into(), button), true, cap);
    }

    /// The builder of this name, unless it is a unit that cannot build.
    fn builder(&mut self, name: Name<'a>, span: Span, has_entries: bool) -> Option<Builder<'a>> {
        let Some((position, unit)) = self.units.find(&name) else {
            self.misses.push(MenuMiss {
                name: self.sink.game.decode(&name).into_owned(),
                span,
                builder: None,
            });
            return Some(Builder { name, position: None });
        };
        let key = *self.builds[position].get_or_insert_with(|| unit.section.get("builder"));
        if key.is_some_and(|key| number::int(key.value()) & 1 == 1) {
            return Some(Builder { name: unit.name.clone(), position: Some(position) });
        }
        if has_entries {
            faults::not_a_builder(self.sink, span, &unit.name, unit.section, key);
        }
        None
    }

    fn find(&self, entry: KeyValue<'a>) -> Option<(usize, Name<'a>)> {
        let (position, unit) = self.units.find(&Name::new(entry.value(), UNITNAME.width))?;
        Some((position, unit.name.clone()))
    }

    /// Adds the unit that `entry` names. One that is absent takes no place under the `cap`.
    fn add(
        &mut self,
        builder: &Builder<'a>,
        entry: KeyValue<'a>,
        (page, button): (u32, u8),
        is_download: bool,
        cap: usize,
    ) {
        if entry.value().is_empty() {
            return;
        }
        let (found, span) = (self.find(entry), entry.value_span());
        let name = found
            .as_ref()
            .map_or_else(|| Name::new(entry.value(), UNITNAME.width), |(_, name)| name.clone());
        let mut added = Button { id: 0, name, page, button, is_download, span };
        match (builder.position.map(|position| &mut self.by_unit[position].buttons), found) {
            (Some(buttons), _) if buttons.len() >= cap => {
                let last_download =
                    buttons.last().filter(|kept| kept.is_download).map(|kept| kept.span);
                faults::menu_full(self.sink, &builder.name, entry, cap, last_download);
            }
            (Some(buttons), Some((position, _))) => {
                added.id = self.units.all[position].id;
                buttons.push(added);
            }
            (buttons, _) => {
                if buttons.is_some() {
                    let [name, builder] = [&added.name, &builder.name]
                        .map(|name| self.sink.game.decode(name).into_owned());
                    self.misses.push(MenuMiss { name, span, builder: Some(builder) });
                }
                self.unresolved.entry(builder.name.clone()).or_default().buttons.push(added);
            }
        }
    }
}

impl<'a> Menus<'a> {
    pub(super) fn of(&self, unit: UnitId) -> &Menu<'a> {
        &self.by_unit[unit.0 as usize - 1]
    }
}

impl<'a> Menu<'a> {
    pub(super) fn store(&self, writer: &mut RecordWriter<'a, '_>) -> List<BuildEntry> {
        writer.list(&self.buttons, |writer, it| BuildEntry {
            id: UnitId(it.id),
            name: if it.id == 0 { writer.upper(&it.name) } else { writer.text(&it.name) },
            page: it.page,
            button: it.button,
            download: it.is_download.into(),
            ..BuildEntry::default()
        })
    }

    fn report_clashes(&self, sink: &mut Sink<'a>, builder: &[u8]) {
        let mut shown: Vec<_> = self.buttons.iter().filter(|it| it.page > 0).collect();
        shown.sort_by_key(|it| (it.page, it.button));
        for rivals in shown.chunk_by(|a, b| (a.page, a.button) == (b.page, b.button)) {
            let first = rivals[0];
            for later in rivals.iter().filter(|later| later.id != first.id) {
                let [first_unit, later_unit] = [first, *later].map(|it| (&*it.name, it.span));
                faults::button_clash(
                    sink,
                    builder,
                    (first.page, first.button),
                    first_unit,
                    later_unit,
                );
            }
        }
    }
}

/// The table of the entries that no unit's menu could take.
pub(super) fn unresolved<'a>(sink: &mut Sink<'a>, menus: &Menus<'a>) -> Vec<RecordBatch> {
    batches(sink, None, &menus.unresolved, 1024, |writer, (builder, menu)| {
        (
            UnresolvedMenu {
                builder: writer.upper(builder),
                builds: menu.store(writer),
                ..UnresolvedMenu::default()
            },
            None,
        )
    })
}
