//! The records, as they lie in a pack.
//!
//! A field's name is its TDF key in lower case and its type is the width that the game keeps.
//! `#[key(..)]` adds what those cannot say; see [`Field`](crate::Field) for the options.

mod feature;
mod gamedata;
mod los;
mod menu;
mod movement;
mod side;
mod sound;
mod text;
mod unit;
mod unit_flag;
mod weapon;

pub use feature::{Feature, FeatureFlag};
pub use gamedata::{GamedataFile, GamedataSection, Meteor, Version};
pub use los::{LosLine, LosTable, Point};
pub use menu::{BuildEntry, DownloadEntry, MenuButton, UnresolvedMenu};
pub use movement::{Movement, MovementClass};
pub use side::{General, Hud, Rect, Side};
pub use sound::{EventSounds, Sound, SoundCategory, SoundEvent, SoundVariant};
pub use text::{CategoryDescription, HelpLine, Pair, Translation};
pub use unit::{Category, Member, Token, Unit, YardCell};
pub use unit_flag::UnitFlag;
pub use weapon::{Damage, Weapon, WeaponFlag};
