//! Damage per second, as the pages and `sql` give it.
//!
//! It is an estimate for comparing weapons and no rule of the game: every shot of every burst hits.

use tadb_runtime::{Unit, Weapon, WeaponFlag};

/// The flags that keep a weapon out of its unit's total, each with the reason in words.
const NOT_COUNTED: [(WeaponFlag, &str); 4] = [
    (WeaponFlag::Stockpile, "stockpiled"),
    (WeaponFlag::Interceptor, "an interceptor"),
    (WeaponFlag::Paralyzer, "only stuns"),
    (WeaponFlag::CommandFire, "fired by order"),
];

/// The shots that a weapon fires between reloads.
pub(crate) fn shots(weapon: Weapon<'_>) -> u16 {
    weapon.burst.max(1)
}

/// What hits of `amount` add up to in a second. A weapon with no reload time has no rate.
pub(crate) fn of_hits(weapon: Weapon<'_>, amount: u16) -> Option<f64> {
    let burst = f64::from(amount) * f64::from(shots(weapon));
    (weapon.reloadtime.0 > 0).then(|| burst / weapon.reloadtime.seconds())
}

/// A weapon's rate at its default damage.
pub(crate) fn of_weapon(weapon: Weapon<'_>) -> Option<f64> {
    of_hits(weapon, weapon.default_damage())
}

/// Why a weapon adds nothing to its unit's damage in an ordinary fight, if that is so.
pub(crate) fn why_not_counted(weapon: Weapon<'_>) -> Option<&'static str> {
    let flagged = NOT_COUNTED.iter().find(|(flag, _)| weapon.flags.has(*flag));
    flagged.map(|&(_, reason)| reason).or((weapon.reloadtime.0 == 0).then_some("no reload time"))
}

/// The sum over a unit's weapons that count, if any does.
pub(crate) fn of_unit(unit: Unit<'_>) -> Option<f64> {
    let counted = unit.weapons().filter(|&weapon| why_not_counted(weapon).is_none());
    counted.filter_map(of_weapon).reduce(|sum, rate| sum + rate)
}
