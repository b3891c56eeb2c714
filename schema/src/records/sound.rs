//! Sounds: `gamedata/sound.tdf` and `gamedata/allsound.tdf`.

use tadb_derive::{Keys, record};

use super::Pair;
use crate::{Keys, List, Pairs, Shape, SoundCategoryId, Text};

/// The voice of some units: a section of `sound.tdf`.
#[record(cosmetic)]
pub struct SoundCategory {
    /// Its place in the file, from 0.
    #[key(positional)]
    pub id: SoundCategoryId,
    /// The name of the section, by which units refer to the category.
    #[key(derived, width = 63)]
    pub name: Text,
    /// The events that have a sound, in the game's order.
    pub events: List<EventSounds>,
    /// The keys that the game does not read.
    #[key(pairs = Pairs::Unread)]
    pub extra: List<Pair>,
    /// Every key as it was written, if the pack was built with `keep_written`.
    #[key(pairs = Pairs::Written)]
    pub written: List<Pair>,
}

/// What a category plays for one event.
#[record(cosmetic, shape = Shape::Entry)]
pub struct EventSounds {
    /// The key of the event.
    #[key(derived)]
    pub event: Text,
    /// `KEY`, then `KEY1`, `KEY2` and so on up to the first missing number.
    pub variants: List<SoundVariant>,
}

/// One of the sounds that an event picks from.
#[record(cosmetic)]
pub struct SoundVariant {
    /// The sound file; empty for silence.
    #[key(derived, width = 63)]
    pub sound: Text,
    /// The caption, from the same key followed by `text`.
    #[key(derived, width = 63)]
    #[accessor(caption)]
    pub text: Text,
}

/// The 23 things that a unit can say, in the game's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Keys)]
pub enum SoundEvent {
    /// The unit is selected.
    Select,
    /// It is hit.
    UnderAttack,
    /// It is switched on.
    Activate,
    /// It is switched off.
    Deactivate,
    /// It takes an order.
    Ok,
    /// It arrives.
    Arrived,
    /// It cannot obey.
    Cant,
    /// It finishes a unit.
    UnitComplete,
    /// It starts to build.
    Build,
    /// It starts to repair.
    Repair,
    /// It starts to reclaim.
    Working,
    /// It picks a unit up.
    Load,
    /// It sets a unit down.
    Unload,
    /// It cloaks.
    Cloak,
    /// It uncloaks.
    Uncloak,
    /// It captures.
    Capture,
    /// Its countdown is at five.
    Count5,
    /// Its countdown is at four.
    Count4,
    /// Its countdown is at three.
    Count3,
    /// Its countdown is at two.
    Count2,
    /// Its countdown is at one.
    Count1,
    /// Its countdown is at zero.
    Count0,
    /// Its countdown is stopped.
    CancelDestruct,
}

impl SoundEvent {
    /// The event's key in `sound.tdf`.
    pub const fn key(self) -> &'static str {
        Self::FIELDS[self as usize].key
    }
}

/// A sound of the interface: a section of `allsound.tdf`.
#[record(cosmetic)]
pub struct Sound {
    /// The name by which the game asks for it.
    #[key(derived, width = 32)]
    pub section: Text,
    /// The sound file.
    #[key(width = 255)]
    pub sound: Text,
    /// The keys that the game does not read.
    #[key(pairs = Pairs::Unread)]
    pub extra: List<Pair>,
    /// Every key as it was written, if the pack was built with `keep_written`.
    #[key(pairs = Pairs::Written)]
    pub written: List<Pair>,
}
