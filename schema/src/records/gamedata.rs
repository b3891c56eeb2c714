//! The rest of `gamedata/`: meteors, the version, and files with no table of their own.

use tadb_derive::record;

use super::Pair;
use crate::{List, Pairs, Ref, Text, WeaponId};

/// The meteor shower that stands in for a map's incomplete one: `[Default]` in `meteor.tdf`.
#[record]
pub struct Meteor {
    /// Always `Default`.
    #[key(cosmetic, derived)]
    pub section: Text,
    /// The weapon that falls.
    #[key(label = "Meteor", width = 31)]
    pub meteorweapon: Ref<WeaponId>,
    /// The size of the area that is struck.
    #[key(label = "Area struck", unit = "px")]
    pub meteorradius: i32,
    /// How often a meteor strikes.
    #[key(label = "Strike rate", unit = "per s")]
    pub meteordensity: f32,
    /// How long a shower lasts.
    #[key(label = "Shower length", unit = "s")]
    pub meteorduration: f32,
    /// The time between showers.
    #[key(label = "Time between showers", unit = "s")]
    pub meteorinterval: f32,
    /// The keys that the game does not read.
    #[key(pairs = Pairs::Unread)]
    pub extra: List<Pair>,
    /// Every key as it was written, if the pack was built with `keep_written`.
    #[key(pairs = Pairs::Written)]
    pub written: List<Pair>,
}

/// `[Version]` in `version.tdf`.
#[record]
pub struct Version {
    /// Always `Version`.
    #[key(cosmetic, derived)]
    pub section: Text,
    /// The version of the data. The game only warns if it is not `v3.0`.
    #[key(cosmetic, width = 63)]
    pub gpfversion: Text,
    /// The keys that the game does not read.
    #[key(pairs = Pairs::Unread)]
    pub extra: List<Pair>,
    /// Every key as it was written, if the pack was built with `keep_written`.
    #[key(pairs = Pairs::Written)]
    pub written: List<Pair>,
}

/// A file of `gamedata/` with no table of its own, as a tree of sections.
#[record]
pub struct GamedataFile {
    /// The file's name, folded and without `.tdf`.
    #[key(derived)]
    pub file: Text,
    /// The keys outside any section.
    pub keys: List<Pair>,
    /// Every section in file order, each followed by those within it.
    pub sections: List<GamedataSection>,
}

impl GamedataFile {
    /// The stock files that the game never opens. They cannot affect play.
    pub const NEVER_OPENED: &[&str] = &["buildinfo", "unitview", "weapons"];
}

/// One section of such a file.
#[record]
pub struct GamedataSection {
    /// The name.
    #[key(derived)]
    pub section: Text,
    /// How many sections it lies within.
    #[key(derived, code)]
    pub depth: u32,
    /// Its own keys.
    pub keys: List<Pair>,
}
