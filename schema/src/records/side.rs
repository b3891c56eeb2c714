//! Sides and their HUD: the sections of `gamedata/sidedata.tdf`.

use tadb_derive::record;

use super::Pair;
use crate::{List, Pairs, SideId, Text};

/// A side that a player can choose.
#[record(inert_keys = &["fontgui"])]
pub struct Side {
    /// The number in `[SIDEn]`.
    pub id: SideId,
    /// The name, which units give as their `Side`.
    #[key(label = "Name", width = 29)]
    pub name: Text,
    /// The prefix of the side's file names.
    #[key(width = 3)]
    pub nameprefix: Text,
    /// The `UnitName` of the unit that a player starts with.
    #[key(label = "Commander", width = 31)]
    #[accessor(commander_name)]
    pub commander: Text,
    /// The interface art, in `anims/`.
    #[key(cosmetic)]
    pub intgaf: Text,
    /// The font, in `fonts/`.
    #[key(cosmetic, width = 255)]
    pub font: Text,
    /// The palette colour of the energy bar.
    #[key(cosmetic, code)]
    pub energycolor: i32,
    /// The palette colour of the metal bar.
    #[key(cosmetic, code)]
    pub metalcolor: i32,
    /// Where each part of the HUD is drawn.
    #[key(cosmetic)]
    pub hud: Hud,
    /// The keys that the game does not read.
    #[key(pairs = Pairs::Unread)]
    pub extra: List<Pair>,
    /// Every key as it was written, if the pack was built with `keep_written`.
    #[key(pairs = Pairs::Written)]
    pub written: List<Pair>,
}

/// The 30 rectangles that every side needs, in the order that the game checks them.
#[record(cosmetic)]
pub struct Hud {
    /// The side's logo in the top bar.
    pub logo: Rect,
    /// The bar of stored energy.
    pub energybar: Rect,
    /// The amount of stored energy.
    pub energynum: Rect,
    /// The bar of stored metal.
    pub metalbar: Rect,
    /// The amount of stored metal.
    pub metalnum: Rect,
    /// The count of units.
    pub totalunits: Rect,
    /// The game clock.
    pub totaltime: Rect,
    /// The zero at the start of the energy bar.
    pub energy0: Rect,
    /// The zero at the start of the metal bar.
    pub metal0: Rect,
    /// The energy capacity.
    pub energymax: Rect,
    /// The metal capacity.
    pub metalmax: Rect,
    /// The energy income.
    pub energyproduced: Rect,
    /// The energy use.
    pub energyconsumed: Rect,
    /// The metal income.
    pub metalproduced: Rect,
    /// The metal use.
    pub metalconsumed: Rect,
    /// The side's logo in the bottom bar.
    pub logo2: Rect,
    /// The name of the unit pointed at.
    pub unitname: Rect,
    /// That unit's health.
    pub damagebar: Rect,
    /// That unit's metal income.
    pub unitmetalmake: Rect,
    /// That unit's metal use.
    pub unitmetaluse: Rect,
    /// That unit's energy income.
    pub unitenergymake: Rect,
    /// That unit's energy use.
    pub unitenergyuse: Rect,
    /// That unit's order.
    pub missiontext: Rect,
    /// The name of that unit's target.
    pub unitname2: Rect,
    /// The health of that unit's target.
    pub damagebar2: Rect,
    /// The name of the button or feature pointed at.
    pub name: Rect,
    /// The description of that button.
    pub description: Rect,
    /// The reload bar of the first weapon.
    pub reload1: Rect,
    /// The reload bar of the second weapon.
    pub reload2: Rect,
    /// The reload bar of the third weapon.
    pub reload3: Rect,
}

/// A rectangle on a screen of 640 by 480 pixels.
#[record(cosmetic)]
#[derive(PartialEq, Eq)]
pub struct Rect {
    /// The left edge.
    #[key(code)]
    pub x1: i32,
    /// The top edge.
    #[key(code)]
    pub y1: i32,
    /// The right edge.
    #[key(code)]
    pub x2: i32,
    /// The bottom edge.
    #[key(code)]
    pub y2: i32,
}

/// The `[GENERAL]` section of `sidedata.tdf`.
#[record]
pub struct General {
    /// Always `GENERAL`.
    #[key(cosmetic, derived)]
    pub section: Text,
    /// The height of the screen that the HUD was laid out for.
    #[key(cosmetic, default = "480", unit = "px")]
    pub baseheight: i32,
    /// The keys that the game does not read.
    #[key(pairs = Pairs::Unread)]
    pub extra: List<Pair>,
    /// Every key as it was written, if the pack was built with `keep_written`.
    #[key(pairs = Pairs::Written)]
    pub written: List<Pair>,
}
