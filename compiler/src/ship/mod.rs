//! Rules on their way out: to a file, an archive for players, or an engine's cache.
//!
//! Invariant: this is the only layer that writes files.

mod cache;
mod load;
pub(crate) mod output;
#[cfg(feature = "cli")]
pub(crate) mod shipment;
#[cfg(feature = "cli")]
pub(crate) mod watch;

pub(crate) use load::load_with;
pub use load::{LoadError, Loaded, load};
