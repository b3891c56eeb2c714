//! Lines of sight: `gamedata/los.tdf`.

use tadb_derive::record;

use super::Pair;
use crate::{List, Pairs, Shape, Text};

/// The lines that sight follows for one radius.
#[record]
pub struct LosTable {
    /// The number in `[TABLEn]`, from 1.
    #[key(derived, code)]
    pub id: u32,
    /// `TABLE` and that number.
    #[key(derived)]
    pub section: Text,
    /// How many lines the game reads, empty ones included.
    pub numlines: i16,
    /// Those of them that have points.
    pub lines: List<LosLine>,
    /// The keys that the game does not read.
    #[key(pairs = Pairs::Unread)]
    pub extra: List<Pair>,
    /// Every key as it was written, if the pack was built with `keep_written`.
    #[key(pairs = Pairs::Written)]
    pub written: List<Pair>,
}

/// One line of sight, which the game turns four ways.
#[record]
pub struct LosLine {
    /// The number in its key, from 1.
    #[key(derived)]
    pub line: u32,
    /// The cells that it passes, outwards.
    #[key(width = 511)]
    pub points: List<Point>,
}

/// A cell, relative to the one that sight starts from.
#[record(shape = Shape::Tuple)]
#[derive(PartialEq, Eq)]
pub struct Point {
    /// Cells to the right.
    pub x: i16,
    /// Cells down.
    pub y: i16,
}

impl Point {
    /// The cell at `x`, `y`.
    #[inline]
    pub fn new(x: i16, y: i16) -> Self {
        Self { x, y, ..Self::default() }
    }
}
