//! Reads the entries of `download/*.tdf`, which add to both the player's menu and the computer
//! player's list.

use std::sync::LazyLock;

use tadb_schema::records::DownloadEntry;
use tadb_schema::{Field, Table};

use super::fields::SectionKeys;
use super::keys::{KeyTable, field_of};
use super::names::{NameTable, UnitName};
use super::{Context, Outcome, Reason, RecordId, Role};
use crate::input::settings::Folder;
use crate::syntax::{KeyValue, Section};

/// How many sections of a file the game reads.
pub(crate) const ENTRIES_TO_A_FILE: usize = 5;

/// `MENU=2` is the first page.
const MENU_OFFSET: u32 = 1;

/// An entry that names a builder and a unit, whether or not they exist.
pub(super) struct Download<'a> {
    pub(super) builder: UnitName<'a>,
    pub(super) unit: UnitName<'a>,
    /// From 1; 0 for no page.
    pub(super) page: u8,
    pub(super) button: u8,
    /// Whether it is the first of its file, and so marks its unit `downloadable`.
    pub(super) is_first: bool,
}

/// The keys and values that put an entry on a button of a page.
pub(crate) fn keys_for_button(page: u32, button: u8) -> [(&'static str, u32); 2] {
    [("MENU", page + MENU_OFFSET), ("BUTTON", button.into())]
}

/// Every entry, in listing order.
pub(super) fn read<'a>(cx: &mut Context<'a>, units: &NameTable<'a>) -> Vec<Download<'a>> {
    let mut all = Vec::new();
    for file in cx.game.folder(Folder::Download) {
        for (position, section) in file.root().sections().enumerate() {
            match position {
                ..ENTRIES_TO_A_FILE => all.extend(entry(cx, units, section, position == 0)),
                _ => cx.log.dropped(section, Reason::SixthEntry),
            }
        }
    }
    all
}

fn entry<'a>(
    cx: &mut Context<'a>,
    units: &NameTable<'a>,
    section: Section<'a>,
    is_first: bool,
) -> Option<Download<'a>> {
    static KEYS: LazyLock<KeyTable> = LazyLock::new(KeyTable::for_record::<DownloadEntry>);

    let log = &mut cx.log;
    let keys = SectionKeys::<DownloadEntry>::new(log, section, section.entries(), &KEYS);
    keys.note_unknown(log);
    let name = |key| keys.named(key).filter(|it: &KeyValue<'_>| !it.value().is_empty()).ok_or(key);
    let [builder, unit] = match [name("unitmenu"), name("unitname")] {
        [Ok(builder), Ok(unit)] => [builder, unit].map(|entry| units.unit(entry)),
        [Err(key), _] | [_, Err(key)] => {
            log.dropped(section, Reason::VoidEntry(key));
            return None;
        }
    };
    let (table, user) = (Table::Unit, builder.position.map(|at| RecordId::new(Table::Unit, at)));
    match (user, unit.position) {
        (None, _) => {
            log.note(builder.at, Outcome::Unresolved { table, user, role: Role::DownloadBuilder })
        }
        (_, None) => log.note(unit.at, Outcome::Unresolved { table, user, role: Role::Button }),
        _ => {}
    }

    let mut number = |field: &'static Field| {
        keys.named(field.key).map_or(0, |entry| log.number(field, entry).whole() as u8)
    };
    let page =
        number(const { field_of::<DownloadEntry>("menu") }).saturating_sub(MENU_OFFSET as u8);
    let button = number(const { field_of::<DownloadEntry>("button") });
    Some(Download { builder, unit, page, button, is_first })
}
