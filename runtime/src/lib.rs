//! Reads the rules of Total Annihilation from a pack that `tadb build` wrote.
//!
//! A pack is read in place. Opening it checks it; after that a lookup parses nothing, allocates
//! nothing, and cannot panic whatever the bytes are.
//!
//! ```
//! use tadb_runtime::{Pack, Ticks, WeaponFlag};
//!
//! # let path = concat!(env!("CARGO_MANIFEST_DIR"), "/testdata/current.tadb");
//! let pack = Pack::read(path)?;
//!
//! let tank = pack.unit("tank").ok_or("no such unit")?;
//! assert_eq!((tank.name(), tank.maxdamage, tank.movement.maxslope), ("Tank", 900, 15));
//!
//! let cannon = tank.weapons().next().ok_or("unarmed")?;
//! assert_eq!(cannon.reloadtime, Ticks(45));
//! assert!(cannon.flags.has(WeaponFlag::Ballistic));
//! assert_eq!(cannon.damage_to(tank.id), 40);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A lookup returns a [`View`], which dereferences to one of the [`records`]. Numbers and flags
//! are plain fields, named by their TDF keys, and each text is a method of that name. Lists and
//! references are followed with [`View::list`] and [`View::follow`], or with a method of their own.
//!
//! # Features
//!
//! `zstd` lets every way of opening take a `.tadb.zst` too.
//!
//! Invariant: this crate never depends on the compiler.

mod error;
mod lookup;
mod pack;
pub mod raw;
mod view;

pub use error::Error;
pub use lookup::{Direction, Feature, Key, MovementClass, Side, SoundCategory, Unit, Weapon};
pub use pack::Pack;
pub use raw::{checksum, looks_like_pack};
pub use tadb_schema::records::{self, FeatureFlag, SoundEvent, UnitFlag, WeaponFlag, YardCell};
pub use tadb_schema::{
    Angle, ClassId, Digest, FeatureId, Fixed, Flags, Hashes, List, Ref, Row, Rows, SideId,
    SoundCategoryId, Table, Text, Ticks, UnitId, Value, WeaponId,
};
pub use view::{View, Views};
