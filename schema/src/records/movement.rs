//! Movement classes: the sections of `gamedata/moveinfo.tdf`.

use tadb_derive::record;

use super::Pair;
use crate::{ClassId, List, Pairs, Shape, Text};

/// The ground that something covers, and the terrain that it can cross.
#[record(shape = Shape::Inline)]
pub struct Movement {
    /// The width, in cells of 16 pixels.
    #[key(label = "Width")]
    pub footprintx: i16,
    /// The depth, in cells of 16 pixels.
    #[key(label = "Length")]
    pub footprintz: i16,
    /// The deepest water that it can enter.
    #[key(label = "Deepest water", default = "10000")]
    pub maxwaterdepth: i16,
    /// The shallowest water that it can enter.
    #[key(label = "Shallowest water", default = "-10000")]
    pub minwaterdepth: i16,
    /// The steepest slope on land; never above `maxwaterslope`.
    #[key(label = "Steepest slope", default = "255")]
    pub maxslope: u8,
    /// The steepest slope under water.
    #[key(label = "Steepest slope under water", default = "255")]
    pub maxwaterslope: u8,
}

/// A way of moving that units share.
#[record]
pub struct MovementClass {
    /// The number in `[CLASSn]`.
    pub id: ClassId,
    /// The name by which units refer to the class.
    #[key(width = 99)]
    pub name: Text,
    /// What its units take in place of their own keys.
    pub movement: Movement,
    /// The slope on land that paths avoid; never above `maxslope`.
    #[key(label = "Slope avoided", default_from = "half of `maxslope` as written")]
    pub badslope: u8,
    /// The slope under water that paths avoid; never above `maxwaterslope`.
    #[key(label = "Slope avoided under water", default_from = "half of `maxwaterslope`")]
    pub badwaterslope: u8,
    /// The keys that the game does not read.
    #[key(pairs = Pairs::Unread)]
    pub extra: List<Pair>,
    /// Every key as it was written, if the pack was built with `keep_written`.
    #[key(pairs = Pairs::Written)]
    pub written: List<Pair>,
}
