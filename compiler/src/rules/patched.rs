//! The keys that the mods' patched engines read and the original executable does not.
//!
//! They are stored as any unknown key is, so a profile changes only what is said about them.

use tadb_schema::{Table, fold};

use crate::input::settings::Settings;

/// What a key's value is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Meaning {
    /// The name of a weapon.
    Weapon,
    /// The name of a 3D model.
    Model,
    /// Nothing that can be checked.
    Other,
}

/// The community patch's keys. All four mods' engines are builds of it.
const KEYS: &[(Table, &str, Meaning)] = &[
    (Table::Unit, "transportedexplodeas", Meaning::Weapon),
    (Table::Unit, "transportedselfdestructas", Meaning::Weapon),
    (Table::Unit, "previewobject3d", Meaning::Model),
    (Table::Unit, "previewfaceopponent", Meaning::Other),
    (Table::Unit, "previewpieces", Meaning::Other),
    (Table::Unit, "previewpiecese", Meaning::Other),
    (Table::Unit, "previewpiecesn", Meaning::Other),
    (Table::Unit, "previewpiecess", Meaning::Other),
    (Table::Unit, "previewpiecesw", Meaning::Other),
    (Table::Unit, "rotations", Meaning::Other),
    (Table::Unit, "veterancyaccuracybuffrate", Meaning::Other),
    (Table::Unit, "veterancythresholds", Meaning::Other),
    (Table::Weapon, "nomapweaponalert", Meaning::Other),
    (Table::Weapon, "notoverland", Meaning::Other),
    (Table::Weapon, "notoverwater", Meaning::Other),
    (Table::Weapon, "nottoair", Meaning::Other),
    (Table::Weapon, "nottounderwater", Meaning::Other),
    (Table::Weapon, "reloadbar", Meaning::Other),
    (Table::Weapon, "surfacefire", Meaning::Other),
];

/// `key` in lower case, and what it means in a record of `table`, if the profile's engine reads it.
pub(crate) fn key(
    settings: &Settings,
    table: Table,
    key: &[u8],
) -> Option<(&'static str, Meaning)> {
    let mut known = KEYS.iter().filter(|_| settings.is_patched());
    known.find(|it| it.0 == table && fold::eq(it.1.as_bytes(), key)).map(|it| (it.1, it.2))
}
