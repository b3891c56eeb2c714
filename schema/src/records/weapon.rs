//! Weapons: the sections of `weapons/*.tdf`.

use tadb_derive::{Keys, record};

use super::Pair;
use crate::{Angle, Fixed, Flags, List, Pairs, Scale, Shape, Text, Ticks, UnitId, WeaponId};

/// A weapon or a death blast, in the slot that its `ID` names.
#[record(inert_keys = &[
    "aimrate", "impulseboost", "impulsefactor", "movingaccuracy", "noselfdamage", "startfire",
    "weapontype2",
])]
pub struct Weapon {
    /// The slot.
    #[key(int, code)]
    pub id: WeaponId,
    /// The name of the section, by which units refer to the weapon.
    #[key(derived, width = 31)]
    pub section: Text,
    /// The label shown to players.
    #[key(label = "Name", display_text, width = 63)]
    pub name: Text,

    /// How far the weapon shoots.
    #[key(label = "Range", default = "32767", unit = "px")]
    pub range: i32,
    /// The time between shots.
    #[key(label = "Reload time")]
    pub reloadtime: Ticks,
    /// The size of the blast.
    #[key(label = "Blast size", unit = "px")]
    pub areaofeffect: i16,
    /// The share of the damage that is left at the edge of the blast.
    #[key(label = "Damage at the edge")]
    pub edgeeffectiveness: f32,
    /// The energy that a shot costs.
    #[key(label = "Energy per shot")]
    pub energypershot: f32,
    /// The metal that a shot costs.
    #[key(label = "Metal per shot")]
    pub metalpershot: f32,
    /// The number of shots in a burst.
    #[key(label = "Shots per burst")]
    pub burst: u16,
    /// The time between the shots of a burst.
    #[key(label = "Time between burst shots")]
    pub burstrate: Ticks,
    /// The area that an interceptor protects.
    #[key(label = "Coverage", unit = "px")]
    pub coverage: i32,
    /// The chance that a hit starts a fire.
    #[key(label = "Chance of fire", unit = "%")]
    pub firestarter: u8,

    /// The top speed of a shot.
    #[key(label = "Shot speed", scale = Scale::Speed, unit = "px/s")]
    pub weaponvelocity: Fixed,
    /// The speed at launch.
    #[key(label = "Launch speed", scale = Scale::Speed, unit = "px/s")]
    pub startvelocity: Fixed,
    /// How fast a shot gains speed.
    #[key(label = "Shot acceleration", scale = Scale::Acceleration, unit = "px/s²")]
    pub weaponacceleration: Fixed,
    /// How fast a guided shot turns; 65536 is a full circle.
    #[key(label = "Shot turn rate", scale = Scale::Rate, unit = "per s")]
    pub turnrate: Angle,
    /// How long a shot stays active.
    #[key(label = "Shot lifetime")]
    pub weapontimer: Ticks,
    /// How long the second phase of a two-phase shot lasts.
    #[key(label = "Flight time")]
    pub flighttime: Ticks,
    /// How long a beam is, as the time that it takes to leave the barrel.
    #[key(label = "Beam length")]
    pub duration: Ticks,
    /// How much the lifetime of a shot varies.
    #[key(label = "Lifetime variation")]
    pub randomdecay: Ticks,
    /// How long the view that follows a shot holds after it lands.
    pub holdtime: Ticks,

    /// The lowest that the barrel can aim.
    #[key(label = "Lowest aim", scale = Scale::Radians, default = "-11.25", unit = "deg")]
    pub minbarrelangle: f32,
    /// How widely the shots of a burst spread.
    #[key(label = "Burst spread")]
    pub sprayangle: Angle,
    /// How far a shot can stray; 0 is perfect.
    #[key(label = "Inaccuracy")]
    pub accuracy: Angle,
    /// How far off its heading the weapon may be and still fire.
    #[key(label = "Aim tolerance")]
    pub tolerance: Angle,
    /// How far off in pitch the weapon may be and still fire.
    #[key(label = "Pitch tolerance")]
    pub pitchtolerance: Angle,

    /// How a shot is drawn.
    #[key(cosmetic, code)]
    pub rendertype: u8,
    /// The palette colour of a beam or, with `rendertype=4`, the choice of sprite.
    #[key(cosmetic, code)]
    pub color: u8,
    /// The second palette colour of a beam.
    #[key(cosmetic, code)]
    pub color2: u8,
    /// The sequence of `anims/fx.gaf` that a `rendertype=4` shot flies, if any.
    #[key(cosmetic, derived, derived_from = &["rendertype", "color"])]
    #[accessor(sprite_name)]
    pub sprite: Text,
    /// The 3D model of a shot.
    #[key(cosmetic, width = 255)]
    pub model: Text,
    /// The time between puffs of the smoke trail.
    #[key(cosmetic)]
    pub smokedelay: Ticks,
    /// How hard a hit shakes the screen.
    #[key(cosmetic)]
    pub shakemagnitude: i32,
    /// How long a hit shakes the screen.
    #[key(cosmetic)]
    pub shakeduration: Ticks<i32>,
    /// The sound of firing.
    #[key(cosmetic, width = 255)]
    pub soundstart: Text,
    /// The sound of a hit.
    #[key(cosmetic, width = 255)]
    pub soundhit: Text,
    /// The sound of hitting water.
    #[key(cosmetic, width = 255)]
    pub soundwater: Text,
    /// The animation file of the explosion; read only beside `explosionart`.
    #[key(cosmetic, width = 255, only_with = "explosionart")]
    pub explosiongaf: Text,
    /// The explosion's sequence in that file.
    #[key(cosmetic, width = 255, only_with = "explosiongaf")]
    pub explosionart: Text,
    /// The animation file of a splash; read only beside `waterexplosionart`.
    #[key(cosmetic, width = 255, only_with = "waterexplosionart")]
    pub waterexplosiongaf: Text,
    /// The splash's sequence in that file.
    #[key(cosmetic, width = 255, only_with = "waterexplosiongaf")]
    pub waterexplosionart: Text,
    /// The animation file of a splash on lava maps; read only beside `lavaexplosionart`.
    #[key(cosmetic, width = 255, only_with = "lavaexplosionart")]
    pub lavaexplosiongaf: Text,
    /// That splash's sequence in that file.
    #[key(cosmetic, width = 255, only_with = "lavaexplosiongaf")]
    pub lavaexplosionart: Text,

    /// The yes-or-no keys.
    pub flags: Flags<WeaponFlag>,
    /// The `[DAMAGE]` section: `default` first, then each unit by folded name.
    #[key(label = "Damage")]
    pub damage: List<Damage>,
    /// The keys that the game does not read.
    #[key(pairs = Pairs::Unread)]
    pub extra: List<Pair>,
    /// Every key as it was written, if the pack was built with `keep_written`.
    #[key(pairs = Pairs::Written)]
    pub written: List<Pair>,
}

/// A weapon's yes-or-no keys, at the game's own bit numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Keys)]
pub enum WeaponFlag {
    /// Flies straight, unaffected by gravity.
    #[key(label = "Flies straight")]
    LineOfSight,
    /// Flies in an arc.
    #[key(label = "Flies in an arc")]
    Ballistic,
    /// Is a shell.
    ShellWeapon,
    /// Is a beam.
    #[key(label = "Beam")]
    BeamWeapon,
    /// Launches straight up.
    #[key(label = "Launches upwards")]
    VLaunch,
    /// Is a meteor.
    Meteor,
    /// Does not show on radar.
    #[key(label = "Hidden from radar")]
    NoRadar,
    /// Stuns instead of harming.
    #[key(label = "Stuns")]
    Paralyzer,
    /// Falls as a bomb.
    #[key(label = "Bomb")]
    Dropped,
    /// Puffs smoke when fired.
    #[key(cosmetic)]
    StartSmoke,
    /// Puffs smoke when it ends.
    #[key(cosmetic)]
    EndSmoke,
    /// Sounds for each shot of a burst.
    #[key(cosmetic)]
    SoundTrigger,
    /// Steers towards its aim.
    #[key(label = "Guided")]
    Guidance,
    /// Follows a moving target.
    #[key(label = "Homing")]
    Tracks,
    /// Harms units but not features.
    #[key(label = "Harms units only")]
    UnitsOnly,
    /// Bounces off the ground.
    #[key(label = "Bounces")]
    GroundBounce,
    /// Travels under water.
    #[key(label = "Works under water")]
    WaterWeapon,
    /// Shoots only at aircraft.
    #[key(label = "Anti-air only")]
    ToAirWeapon,
    /// Leaves a trail of smoke.
    #[key(cosmetic)]
    SmokeTrail,
    /// Aims from a turret.
    #[key(label = "Turret")]
    Turret,
    /// Flies under its own power.
    #[key(label = "Self-propelled")]
    SelfProp,
    /// Has a spinning propeller.
    #[key(cosmetic)]
    Propeller,
    /// Goes on after a hit.
    #[key(label = "Pierces")]
    NoExplode,
    /// Explodes at the end of its range.
    #[key(label = "Explodes at full range")]
    BurnBlow,
    /// Flies in two phases.
    #[key(label = "Two-phase flight")]
    TwoPhase,
    /// Cruises at a height until near its target.
    #[key(label = "Cruises")]
    Cruise,
    /// Fires only when ordered to.
    #[key(label = "Fires on command only")]
    CommandFire,
    /// Does not work out its lifetime from its range.
    NoAutoRange,
    /// Is built and stored before it is fired.
    #[key(label = "Stockpiled")]
    Stockpile,
    /// Can be intercepted.
    #[key(label = "Can be intercepted")]
    Targetable,
    /// Shoots down targetable weapons.
    #[key(label = "Interceptor")]
    Interceptor,
}

/// One line of a weapon's `[DAMAGE]` section.
#[record(shape = Shape::Entry)]
pub struct Damage {
    /// `default`, or the folded name of a unit.
    #[key(derived, width = 31)]
    pub name: Text,
    /// That unit, or 0 if the pack has none of the name.
    #[key(positional)]
    pub unit: UnitId,
    /// The damage of one hit.
    pub amount: u16,
}
