//! The yes-or-no keys of a unit.

use tadb_derive::Keys;

/// A unit's yes-or-no keys, at the game's own bit numbers: its first word, then its second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Keys)]
pub enum UnitFlag {
    /// Starts cloaked.
    #[key(spelled = "init_cloaked")]
    InitCloaked = 4,
    /// Comes from an add-on. A download file's first entry sets this too.
    Downloadable,
    /// Builds, and so has a build menu.
    Builder,
    /// Is drawn with a depth buffer.
    #[key(cosmetic)]
    ZBuffer,
    /// Does not show on radar or sonar.
    Stealth,
    /// Repairs aircraft that land on it.
    IsAirBase,
    /// Lets its owner's units fire at radar contacts.
    IsTargetingUpgrade,
    /// Flies.
    CanFly,
    /// Hovers.
    CanHover,
    /// Is a teleporter.
    Teleporter,
    /// Hides its health from other players.
    #[key(cosmetic)]
    HideDamage,
    /// Is attacked without an order.
    ShootMe,
    /// Has a weapon other than slot 0 as `weapon1`, `weapon2` or `weapon3`.
    #[key(derived)]
    Armed,
    /// Starts armoured.
    ArmoredState,
    /// Starts switched on.
    ActivateWhenBuilt,
    /// Floats.
    Floater,
    /// Stays upright on slopes.
    Upright,
    /// Moves on land and under water.
    Amphibious,
    /// The original executable loads it whole.
    #[key(derived, spelled = "loads_in_retail")]
    LoadsInRetail = 23,
    /// Becomes its corpse once built.
    IsFeature,
    /// Casts no shadow.
    #[key(cosmetic)]
    NoShadow,
    /// Cannot be stunned.
    ImmuneToParalyzer,
    /// Attacks from a hover.
    HoverAttack,
    /// Attacks by destroying itself.
    Kamikaze,
    /// Shoots down other weapons.
    AntiWeapons,
    /// Is not drawn below the ground.
    #[key(cosmetic)]
    Digger,
    /// Takes standing orders on moving.
    MobileStandOrders = 32,
    /// Takes standing orders on firing.
    FireStandOrders,
    /// Can be switched on and off.
    OnOffable,
    /// Can be told to stop.
    CanStop,
    /// Can be told to attack.
    CanAttack,
    /// Can be told to guard.
    CanGuard,
    /// Can be told to patrol.
    CanPatrol,
    /// Can be told to move.
    CanMove,
    /// Can carry other units.
    CanLoad,
    /// Can reclaim, and therefore repair.
    CanReclamate = 42,
    /// Can raise wrecks.
    CanResurrect,
    /// Can capture.
    CanCapture,
    /// Has a `cloakcost` above 0.
    #[key(derived, spelled = "can_cloak")]
    CanCloak,
    /// Has a D-gun.
    CanDGun,
    /// Cannot be limited in a game's unit restrictions.
    NoRestrict,
    /// Is left out of a game unless chosen.
    Wacky,
    /// Shows its owner's name in place of its own.
    #[key(cosmetic)]
    ShowPlayerName,
    /// Is a commander.
    Commander,
    /// Cannot be carried.
    CantBeTransported,
}
