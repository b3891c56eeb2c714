//! A mod on its way to players: an archive with its pack inside, and the proof that a pack is whole.
//!
//! Invariant: the pack in an archive holds the rules that the game reads from that archive, so
//! compiling the archive over the same bases gives the same bytes.

mod audit;
mod open;
mod shipment;

pub use audit::{Flaw, audit};
pub use open::{OpenError, pack_in_archive, read_pack};
pub use shipment::{Error, Shipment};

use crate::pack::FILE_NAME;

/// What `tadb build` calls a pack in a mod's folder: plain, and compressed.
const PACK_NAMES: [&str; 2] = [FILE_NAME, "rules.tadb.zst"];
