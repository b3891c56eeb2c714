//! Where rule files come from: settings, archives, and the layers that they mount as.
//!
//! Invariant: this is the only layer that reads a game's files.

pub(crate) mod bounded;
pub(crate) mod game;
#[cfg(feature = "cli")]
pub(crate) mod git;
pub(crate) mod hpi;
#[cfg(feature = "cli")]
pub(crate) mod ignored;
pub(crate) mod settings;
pub(crate) mod sources;
