//! The records of a tadb pack, their field tables and the file's header.
//!
//! Engines depend on `tadb-runtime`, which re-exports what they need from here.
//!
//! Each field is declared once, in [`records`]. Reading, hashing, JSON, diffs, the C header and
//! the key reference all follow from its [`Field`].
//!
//! Invariant: no I/O, and no access that bad stored bytes can turn into a panic.
//!
//! # What changes stored data
//!
//! Adding or moving a field or a table changes [`LAYOUT_FINGERPRINT`], and the compiler then
//! upgrades older packs by their [`LAYOUTS`]. A change to [`Header`], to a handle such as [`Text`], to
//! [`index`] or to [`fold::hash`] needs a new [`FORMAT_VERSION`] once released.

#[cfg(target_endian = "big")]
compile_error!("a pack's records are little-endian and are read in place");

mod body;
mod field;
mod flat;
pub mod fold;
mod handles;
mod header;
pub mod index;
mod layout;
mod measures;
pub mod records;
mod row;
mod stored_layouts;

pub use body::{
    ArchivedBody, Array, Arrays, Body, Named, Slices, Store, Stored, Table, TableInfo, TableSlices,
};
pub use field::{Effect, Field, FieldType, Keys, Pairs, Reader, Scale, Type};
pub use flat::Placed;
pub use handles::{
    Bool, ClassId, FeatureId, Flags, Id, List, RawRef, Ref, SideId, SoundCategoryId, Span, Text,
    UnitId, WeaponId, Wide,
};
pub use header::{
    Digest, FORMAT_VERSION, HASH_SCHEME, HalfDigest, Hashes, Header, MAGIC, MAX_PACK_BYTES,
};
pub use layout::{Layout, Record, Shape};
pub use measures::{Angle, Fixed, Ticks};
pub use row::{Row, Rows, Value};
pub use stored_layouts::{LAYOUT_FINGERPRINT, LAYOUTS};
