//! What an engine asks of a weapon.

use crate::{UnitId, Weapon};

impl<'a> Weapon<'a> {
    /// The damage of one hit to a unit: its own line of `[DAMAGE]`, or else the default.
    ///
    /// ```
    /// # let pack = tadb_runtime::Pack::read(concat!(env!("CARGO_MANIFEST_DIR"), "/testdata/current.tadb")).unwrap();
    /// let cannon = pack.weapon("cannon").unwrap();
    /// assert_eq!(cannon.damage_to(pack.unit("tank").unwrap().id), 40);
    /// assert_eq!(cannon.damage_to(pack.unit("works").unwrap().id), cannon.default_damage());
    /// ```
    #[inline]
    pub fn damage_to(self, unit: UnitId) -> u16 {
        // Id 0 finds the first line, which is the default.
        let own = self.pack().list(self.damage).iter().find(|line| line.unit == unit);
        own.map_or_else(|| self.default_damage(), |line| line.amount)
    }

    /// The damage of one hit to a unit that `[DAMAGE]` does not list.
    #[inline]
    pub fn default_damage(self) -> u16 {
        self.pack().list(self.damage).first().map_or(0, |line| line.amount)
    }

    /// The sequence of `anims/fx.gaf` that a `rendertype=4` shot flies, one frame to the tick.
    ///
    /// ```
    /// # let pack = tadb_runtime::Pack::read(concat!(env!("CARGO_MANIFEST_DIR"), "/testdata/current.tadb")).unwrap();
    /// assert_eq!(pack.weapon("cannon").unwrap().sprite(), Some("plasmamd"));
    /// ```
    pub fn sprite(self) -> Option<&'a str> {
        Some(self.text(self.sprite)).filter(|name| !name.is_empty())
    }
}
