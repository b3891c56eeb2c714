//! Build menus: `[CANBUILD]` in `gamedata/sidedata.tdf`, and `download/*.tdf`.

use tadb_derive::record;

use crate::{Bool, List, Text, UnitId};

/// One button of a build menu.
#[record]
pub struct BuildEntry {
    /// The unit that it builds; 0 in an unresolved menu.
    #[key(positional)]
    pub id: UnitId,
    /// That unit's `UnitName`.
    #[key(derived, width = 31)]
    pub name: Text,
    /// The page, from 1; 0 for a download entry on no page.
    #[key(derived)]
    pub page: u32,
    /// The button on the page, from 0.
    #[key(derived)]
    pub button: u8,
    /// Whether it comes from `download/` and not from `[CANBUILD]`.
    pub download: Bool,
}

/// A section of `download/*.tdf`. A pack holds what it adds to a menu, and not the section.
#[record]
pub struct DownloadEntry {
    /// The `UnitName` of the builder.
    #[key(width = 31)]
    pub unitmenu: Text,
    /// The `UnitName` of the unit to build.
    #[key(width = 31)]
    pub unitname: Text,
    /// The page plus one: 2 is the first page.
    pub menu: u8,
    /// The button on the page, from 0.
    pub button: u8,
}

/// Menu entries whose builder or unit is not in the pack. Another base may supply it.
#[record]
pub struct UnresolvedMenu {
    /// The builder's name, upper-cased.
    #[key(derived, width = 31)]
    pub builder: Text,
    /// The entries, in the order of a unit's menu.
    pub builds: List<BuildEntry>,
}
