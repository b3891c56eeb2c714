//! Build menus: the pages in `guis/`, `[CANBUILD]` in `gamedata/sidedata.tdf`, and `download/*.tdf`.

use tadb_derive::record;

use crate::{Bool, List, Text, UnitId};

/// One button of the build menu that a player sees.
#[record]
pub struct MenuButton {
    /// The unit that it builds; 0 in an unresolved menu.
    #[key(positional)]
    pub id: UnitId,
    /// That unit's `UnitName`.
    #[key(derived, width = 31)]
    pub name: Text,
    /// The page, from 1.
    #[key(derived)]
    pub page: u32,
    /// Its gadget's position on the page, less 4. The first of a usual page is 0.
    #[key(derived)]
    pub button: i16,
    /// Whether it comes from `download/`.
    pub download: Bool,
    /// Its left edge in the panel. All four measures are 0 where the game's pages are absent.
    #[key(cosmetic, derived, code, unit = "px")]
    pub x: i16,
    /// Its top edge in the panel.
    #[key(cosmetic, derived, code, unit = "px")]
    pub y: i16,
    /// How wide it is.
    #[key(cosmetic, derived, unit = "px")]
    pub width: i16,
    /// How high it is.
    #[key(cosmetic, derived, unit = "px")]
    pub height: i16,
}

/// One entry of the list that the computer player builds from.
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
    /// The buttons, in the order of a unit's `menu`.
    pub menu: List<MenuButton>,
    /// The computer player's entries, in the order of a unit's `builds`.
    pub builds: List<BuildEntry>,
}
