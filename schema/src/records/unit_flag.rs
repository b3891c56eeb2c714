//! The yes-or-no keys of a unit.

use tadb_derive::Keys;

/// A unit's yes-or-no keys, at the game's own bit numbers: its first word, then its second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Keys)]
pub enum UnitFlag {
    /// Starts cloaked.
    #[key(label = "Starts cloaked", spelled = "init_cloaked")]
    InitCloaked = 4,
    /// Comes from an add-on. A download file's first entry sets this too.
    Downloadable,
    /// Builds, and so has a build menu.
    #[key(label = "Builder")]
    Builder,
    /// Is drawn with a depth buffer.
    #[key(cosmetic)]
    ZBuffer,
    /// Does not show on radar or sonar.
    #[key(label = "Stealth")]
    Stealth,
    /// Repairs aircraft that land on it.
    #[key(label = "Repairs aircraft")]
    IsAirBase,
    /// Lets its owner's units fire at radar contacts.
    #[key(label = "Targeting facility")]
    IsTargetingUpgrade,
    /// Flies.
    #[key(label = "Flies")]
    CanFly,
    /// Hovers.
    #[key(label = "Hovers")]
    CanHover,
    /// Is a teleporter.
    #[key(label = "Teleporter")]
    Teleporter,
    /// Hides its health from other players.
    #[key(label = "Hides its health", cosmetic)]
    HideDamage,
    /// Is attacked without an order.
    #[key(label = "Targeted automatically")]
    ShootMe,
    /// Has a weapon other than slot 0 as `weapon1`, `weapon2` or `weapon3`.
    #[key(label = "Armed", derived, derived_from = &["weapon1", "weapon2", "weapon3"])]
    Armed,
    /// Starts armoured.
    #[key(label = "Starts armoured")]
    ArmoredState,
    /// Starts switched on.
    #[key(label = "Starts switched on")]
    ActivateWhenBuilt,
    /// Floats.
    #[key(label = "Floats")]
    Floater,
    /// Stays upright on slopes.
    Upright,
    /// Moves on land and under water.
    #[key(label = "Amphibious")]
    Amphibious,
    /// The original executable loads it whole.
    #[key(derived, spelled = "loads_in_retail")]
    LoadsInRetail = 23,
    /// Becomes its corpse once built.
    #[key(label = "Becomes an obstacle")]
    IsFeature,
    /// Casts no shadow.
    #[key(cosmetic)]
    NoShadow,
    /// Cannot be stunned.
    #[key(label = "Immune to stun")]
    ImmuneToParalyzer,
    /// Attacks from a hover.
    #[key(label = "Attacks from a hover")]
    HoverAttack,
    /// Attacks by destroying itself.
    #[key(label = "Kamikaze")]
    Kamikaze,
    /// Shoots down other weapons.
    #[key(label = "Missile defence")]
    AntiWeapons,
    /// Is not drawn below the ground.
    #[key(cosmetic)]
    Digger,
    /// Takes standing orders on moving.
    #[key(label = "Takes move orders")]
    MobileStandOrders = 32,
    /// Takes standing orders on firing.
    #[key(label = "Takes fire orders")]
    FireStandOrders,
    /// Can be switched on and off.
    #[key(label = "Can be switched off")]
    OnOffable,
    /// Can be told to stop.
    #[key(label = "Can stop")]
    CanStop,
    /// Can be told to attack.
    #[key(label = "Can attack")]
    CanAttack,
    /// Can be told to guard.
    #[key(label = "Can guard")]
    CanGuard,
    /// Can be told to patrol.
    #[key(label = "Can patrol")]
    CanPatrol,
    /// Can be told to move.
    #[key(label = "Can move")]
    CanMove,
    /// Can carry other units.
    #[key(label = "Can carry units")]
    CanLoad,
    /// Can reclaim, and therefore repair.
    #[key(label = "Can reclaim")]
    CanReclamate = 42,
    /// Can raise wrecks.
    #[key(label = "Can resurrect")]
    CanResurrect,
    /// Can capture.
    #[key(label = "Can capture")]
    CanCapture,
    /// Has a `cloakcost` above 0.
    #[key(label = "Can cloak", derived, spelled = "can_cloak", derived_from = &["cloakcost"])]
    CanCloak,
    /// Has a D-gun.
    #[key(label = "Has a D-gun")]
    CanDGun,
    /// Cannot be limited in a game's unit restrictions.
    #[key(label = "Cannot be restricted")]
    NoRestrict,
    /// Is left out of a game unless chosen.
    #[key(label = "Off unless chosen")]
    Wacky,
    /// Shows its owner's name in place of its own.
    #[key(cosmetic)]
    ShowPlayerName,
    /// Is a commander.
    #[key(label = "Commander")]
    Commander,
    /// Cannot be carried.
    #[key(label = "Cannot be carried")]
    CantBeTransported,
}
