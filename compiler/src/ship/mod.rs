//! A mod on its way to players: an archive with its pack inside, and the proof that a pack is whole.
//!
//! Invariant: the pack in an archive holds the rules that the game reads from that archive, so
//! compiling the archive over the same bases gives the same bytes.

#[allow(dead_code, unused_imports)]
pub(crate) mod output;
mod shipment;
#[cfg(feature = "cli")]
pub(crate) mod watch;

pub(crate) use shipment::Shipment;

#[allow(unused_imports)]
use crate::base::{WriteError, replace_with, write_atomically};
