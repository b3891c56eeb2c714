//! Features: the sections of `features/**/*.tdf`.

use tadb_derive::{Keys, record};

use super::Pair;
use crate::{FeatureId, Flags, List, Pairs, Ref, Text, Ticks, WeaponId};

/// A wreck, a tree, a rock or anything else that lies on a map.
#[record(inert_keys = &[
    "burnmax", "burnmin", "category", "featurereclamamate", "hitdensity", "permanent", "sinktime",
    "world",
])]
pub struct Feature {
    /// Its place among all features by folded name, from 0.
    #[key(positional)]
    pub id: FeatureId,
    /// The name of the section, by which units and maps refer to the feature.
    #[key(derived, width = 127)]
    pub section: Text,
    /// The name shown to players.
    #[key(label = "Name", display_text, width = 19)]
    pub description: Text,

    /// The width, in cells of 16 pixels.
    #[key(label = "Width")]
    pub footprintx: i16,
    /// The depth, in cells of 16 pixels.
    #[key(label = "Length")]
    pub footprintz: i16,
    /// Its hit points.
    #[key(label = "Health")]
    pub damage: i16,
    /// The metal that reclaiming it yields.
    #[key(label = "Metal")]
    pub metal: u16,
    /// The energy that reclaiming it yields.
    #[key(label = "Energy")]
    pub energy: u16,
    /// How long it burns before it can spread fire.
    #[key(label = "Time until fire spreads")]
    pub sparktime: Ticks,
    /// How high it stands in the way of shots.
    #[key(label = "Height")]
    pub height: u8,
    /// The chance that it catches fire from a neighbour.
    #[key(label = "Chance of catching fire", unit = "%")]
    pub spreadchance: u8,
    /// The chance that it seeds another.
    #[key(label = "Chance of seeding")]
    pub reproduce: u8,
    /// How far away it seeds.
    #[key(label = "Seeding range")]
    pub reproducearea: u8,

    /// The blast when it burns.
    #[key(label = "Fire blast", width = 127)]
    pub burnweapon: Ref<WeaponId>,
    /// What is left when it is destroyed.
    #[key(label = "Remains when destroyed", width = 127)]
    pub featuredead: Ref<FeatureId>,
    /// What is left when it is reclaimed.
    #[key(label = "Remains when reclaimed", width = 127)]
    pub featurereclamate: Ref<FeatureId>,
    /// What is left when it has burnt.
    #[key(label = "Remains when burnt", width = 127)]
    pub featureburnt: Ref<FeatureId>,

    /// Its 3D model. If the key is present, `filename` and the sequences are not read.
    #[key(label = "Model", cosmetic, width = 255)]
    pub object: Text,
    /// The animation file of its sprites, which decides how long its sequences last.
    #[key(plays_with = &["seqnameburn", "seqnamedie", "seqnamereclamate"])]
    #[key(cosmetic, width = 255, only_without = "object")]
    pub filename: Text,
    /// Its sequence in that file.
    #[key(cosmetic, width = 255, only_without = "object")]
    pub seqname: Text,
    /// The shadow of that sequence.
    #[key(cosmetic, width = 255, only_without = "object")]
    pub seqnameshad: Text,
    /// Its sequence while it burns, which lasts as long. Without one it never burns.
    #[key(width = 255, only_without = "object")]
    pub seqnameburn: Text,
    /// Its shadow while it burns.
    #[key(cosmetic, width = 255, only_without = "object")]
    pub seqnameburnshad: Text,
    /// Its sequence as it is destroyed, which lasts as long.
    #[key(width = 255, only_without = "object")]
    pub seqnamedie: Text,
    /// Its shadow as it is destroyed.
    #[key(cosmetic, width = 255, only_without = "object")]
    pub seqnamedieshad: Text,
    /// Its sequence as it is reclaimed, which lasts as long.
    #[key(width = 255, only_without = "object")]
    pub seqnamereclamate: Text,
    /// Its shadow as it is reclaimed.
    #[key(cosmetic, width = 255, only_without = "object")]
    pub seqnamereclamateshad: Text,

    /// The keys that the game does not read.
    #[key(pairs = Pairs::Unread)]
    pub extra: List<Pair>,
    /// Every key as it was written, if the pack was built with `keep_written`.
    #[key(pairs = Pairs::Written)]
    pub written: List<Pair>,
    /// The yes-or-no keys.
    pub flags: Flags<FeatureFlag, u32>,
}

/// A feature's yes-or-no keys, at the game's own bit numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Keys)]
pub enum FeatureFlag {
    /// Has no `object` key, and so has sequences and can seed others.
    #[key(derived, derived_from = &["object"])]
    Sprite,
    /// Plays its sequence.
    #[key(cosmetic)]
    Animating,
    /// Is drawn translucent.
    #[key(cosmetic)]
    AnimTrans,
    /// Has a translucent shadow.
    #[key(cosmetic)]
    ShadTrans,
    /// Burns.
    #[key(label = "Burns")]
    Flamable,
    /// Can carry a geothermal plant.
    #[key(label = "Geothermal vent")]
    Geothermal,
    /// Stands in the way of units.
    #[key(label = "Blocks units")]
    Blocking,
    /// Can be reclaimed.
    #[key(label = "Reclaimable")]
    Reclaimable,
    /// Is reclaimed by patrolling builders.
    #[key(label = "Reclaimed on patrol", default = "1")]
    AutoReclaimable,
    /// Cannot be destroyed.
    #[key(label = "Indestructible")]
    Indestructible,
    /// Shows no text when pointed at.
    #[key(cosmetic)]
    NoDisplayInfo,
    /// Is hidden out of sight. Always set for the dragon's teeth and fortifications.
    #[key(cosmetic)]
    NoDrawUnderGray,
}
