//! Makes the list that the computer player builds from: a builder's section of `[CANBUILD]`, then
//! its download entries.

use std::collections::BTreeMap;

use tadb_schema::records::{BuildEntry, UnresolvedMenu};
use tadb_schema::{List, Table, UnitId};

use super::downloads::Download;
use super::gamedata::SIDEDATA;
use super::keys::number_of;
use super::menus::Menus;
use super::names::{Name, NameTable, UnitName};
use super::repeats::count_before_gap;
use super::writer::RecordWriter;
use super::{Context, Log, Outcome, Reason, RecordId, Role, Unfilled, ValuePath};
use crate::input::settings::{Limits, Profile, Settings};
use crate::syntax::{NodeId, Section, number};

/// How many of a list's entries make a page.
pub(super) const BUTTONS_TO_A_PAGE: u32 = 6;

pub(super) struct Builds<'a> {
    /// For each unit, in id order.
    pub(super) by_unit: Vec<BuildList<'a>>,
    /// By builder, the entries whose builder or unit is absent.
    unresolved: BTreeMap<Name<'a>, BuildList<'a>>,
}

#[derive(Default)]
pub(super) struct BuildList<'a> {
    pub(super) entries: Vec<ListEntry<'a>>,
    /// The first entry of a download file, if one builds the unit whose list this is.
    pub(super) downloaded_by: Option<NodeId>,
    /// Keys that add no entry, but without which the list would end earlier.
    skipped: Vec<NodeId>,
}

pub(super) struct ListEntry<'a> {
    pub(super) unit: UnitName<'a>,
    pub(super) page: u32,
    pub(super) button: u8,
    pub(super) is_download: bool,
}

/// Whether a builder's list is as in the original executable, which does not check its length.
pub(crate) fn is_retail_list(settings: &Settings) -> bool {
    !settings.is_patched()
        && settings.limits.build_list == Profile::STOCK.settings().limits.build_list
}

pub(super) fn make<'a>(
    cx: &mut Context<'a>,
    units: &NameTable<'a>,
    downloads: &[Download<'a>],
) -> Builds<'a> {
    let canbuild =
        cx.gamedata_section(SIDEDATA, "CANBUILD").into_iter().flat_map(Section::sections);
    let lists = cx.log.first_of_each(canbuild.map(|list| (Name::whole(list.name()), list)));
    let by_unit = units.all.iter().map(|_| BuildList::default()).collect();
    let mut maker = Maker {
        log: &mut cx.log,
        units,
        limits: cx.game.settings().limits,
        is_retail: is_retail_list(cx.game.settings()),
        is_builder: vec![None; units.all.len()],
        builds: Builds { by_unit, unresolved: BTreeMap::new() },
    };
    lists.into_iter().for_each(|(name, list)| maker.read_list(name, list));
    downloads.iter().for_each(|download| maker.add_download(download));

    let mut builds = maker.builds;
    for list in builds.by_unit.iter_mut().chain(builds.unresolved.values_mut()) {
        // The listing order has decided what fits. It must not show in the pack as well.
        let downloads = list.entries.partition_point(|entry| !entry.is_download);
        list.entries[downloads..].sort_by(|a, b| {
            (a.page, a.button, &a.unit.name).cmp(&(b.page, b.button, &b.unit.name))
        });
    }
    builds
}

struct Maker<'a, 'b> {
    log: &'b mut Log<'a>,
    units: &'b NameTable<'a>,
    limits: Limits,
    is_retail: bool,
    /// Whether each unit has the `Builder` flag, once that has been asked.
    is_builder: Vec<Option<bool>>,
    builds: Builds<'a>,
}

impl<'a> Maker<'a, '_> {
    fn read_list(&mut self, name: Name<'a>, list: Section<'a>) {
        let builder = self.units.find(&name).map(|(position, _)| position);
        let (table, user) = (Table::Unit, builder.map(|at| RecordId::new(Table::Unit, at)));
        match builder {
            Some(unit) if !self.has_list(unit, list, false) => return,
            Some(_) => {}
            None => {
                self.log.note(list, Outcome::Unresolved { table, user, role: Role::ListBuilder })
            }
        }

        let (keys, others) = self.log.numbered_keys(list, "canbuild");
        let (zero, keys) = keys.split_at(keys.partition_point(|&(n, _)| n == 0));
        let missing = count_before_gap(keys, 1) as u32 + 1;
        for entry in zero.iter().map(|it| it.1).chain(others).filter(|entry| !entry.is_stray()) {
            self.log.dropped(entry, Reason::NotNumbered { missing });
        }
        for &(n, entry) in self.log.before_gap(keys, "canbuild") {
            let unit = self.units.unit(entry);
            if unit.position.is_none() {
                self.list_of(builder, &name).skipped.push(entry.into());
            }
            match (entry.value(), user, unit.position) {
                ([], ..) => {
                    self.log.dropped(entry, Reason::Empty);
                    continue;
                }
                (_, Some(_), None) => {
                    self.log.note(entry, Outcome::Unresolved { table, user, role: Role::ListEntry })
                }
                _ => {}
            }
            let (page, button) = ((n - 1) / BUTTONS_TO_A_PAGE + 1, (n - 1) % BUTTONS_TO_A_PAGE);
            self.add(
                builder,
                &name,
                ListEntry { unit, page, button: button as u8, is_download: false },
            );
        }
    }

    fn add_download(&mut self, download: &Download<'a>) {
        let Download { ref builder, ref unit, page, button, is_first } = *download;
        if let (true, Some(_), Some(built)) = (is_first, builder.position, unit.position) {
            self.builds.by_unit[built].downloaded_by = Some(unit.at);
        }
        if builder.position.is_none_or(|position| self.has_list(position, builder.at, true)) {
            let entry =
                ListEntry { unit: unit.clone(), page: page.into(), button, is_download: true };
            self.add(builder.position, &builder.name, entry);
        }
    }

    /// Whether a unit is a builder. If not, what names it `at` is dropped.
    fn has_list(&mut self, unit: usize, at: impl Into<NodeId>, is_download: bool) -> bool {
        let flag =
            || self.units.all[unit].section.get("builder").map(|key| number::int(key.value()));
        let is_builder = *self.is_builder[unit].get_or_insert_with(|| flag().unwrap_or(0) & 1 == 1);
        if !is_builder {
            self.log.dropped(at, Reason::NotABuilder { unit: unit as u32, is_download });
        }
        is_builder
    }

    fn list_of(&mut self, builder: Option<usize>, name: &Name<'a>) -> &mut BuildList<'a> {
        match builder {
            Some(position) => &mut self.builds.by_unit[position],
            None => self.builds.unresolved.entry(name.clone()).or_default(),
        }
    }

    /// An entry whose unit is absent takes no room in the list.
    fn add(&mut self, builder: Option<usize>, name: &Name<'a>, entry: ListEntry<'a>) {
        let ListEntry { is_download, unit: UnitName { at, position: unit, .. }, .. } = entry;
        if let Some(position) = builder {
            let (entries, builder) = (&self.builds.by_unit[position].entries, position as u32);
            let room = if is_download { self.limits.downloads } else { self.limits.build_list };
            if entries.len() >= room as usize {
                let last = entries.last().filter(|last| last.is_download);
                let last_download = last.map(|last| last.unit.at.section);
                return self
                    .log
                    .dropped(at, Reason::ListFull { builder, last_download, is_download });
            }
            if self.is_retail && unit.is_some() && entries.len() == self.limits.build_list as usize
            {
                self.log.note(at, Outcome::OverrunsList { builder });
            }
        }
        self.list_of(builder.filter(|_| unit.is_some()), name).entries.push(entry);
    }
}

impl<'a> BuildList<'a> {
    /// Stores it as the list at `path`.
    pub(super) fn store(&self, writer: &mut RecordWriter<'a>, path: ValuePath) -> List<BuildEntry> {
        self.skipped.iter().for_each(|&key| writer.affects(key, path));
        writer.list(self.entries.iter().enumerate(), |writer, (at, entry)| {
            let name = path.then(at).then(const { number_of::<BuildEntry>("name") });
            let (id, name) = writer.built_unit(&entry.unit, entry.is_download, name);
            let (page, button, download) = (entry.page, entry.button, entry.is_download.into());
            BuildEntry { id, name, page, button, download, ..BuildEntry::default() }
        })
    }
}

impl RecordWriter<'_> {
    /// The id and the stored name, at `path`, of the unit that an entry of a list or menu builds.
    /// Where the entry has a section of its own, all keys of that section help to decide it.
    pub(super) fn built_unit(
        &mut self,
        unit: &UnitName<'_>,
        has_own_section: bool,
        path: ValuePath,
    ) -> (UnitId, tadb_schema::Text) {
        self.took(unit.at, || path);
        if has_own_section {
            self.affects(unit.at.section, path.top());
        }
        match unit.position.filter(|_| self.record.table == Table::Unit) {
            Some(position) => (UnitId(position as u32 + 1), self.text(&unit.name)),
            None => (UnitId(0), self.upper(&unit.name)),
        }
    }
}

/// Fills the table of the entries and buttons whose builder or unit is absent.
pub(super) fn fill_unresolved<'a>(
    cx: &Context<'a>,
    units: &'a NameTable<'a>,
    builds: &'a Builds<'a>,
    menus: &'a Menus,
) -> Unfilled<'a> {
    let mut builders: BTreeMap<_, (Option<&BuildList<'a>>, &[_])> = BTreeMap::new();
    for (name, list) in builds.unresolved.iter().filter(|(_, list)| !list.entries.is_empty()) {
        builders.entry(name.clone()).or_default().0 = Some(list);
    }
    for (name, buttons) in &menus.unresolved {
        builders.entry(Name::owned(name.clone())).or_default().1 = buttons;
    }
    cx.table(None, Vec::from_iter(builders), 1024, move |writer, (builder, (list, buttons))| {
        let path = const { ValuePath::of::<UnresolvedMenu>("builds") };
        let record = UnresolvedMenu {
            builder: writer.upper(builder),
            builds: list.map(|list| list.store(writer, path)).unwrap_or_default(),
            menu: writer.menu(units, buttons, const { ValuePath::of::<UnresolvedMenu>("menu") }),
            ..UnresolvedMenu::default()
        };
        (record, None)
    })
}
