//! Compiles Total Annihilation's rule files into one content-hashed pack.
//!
//! [`compile`] does the whole job and writes nothing. Its pack is a [`tadb_runtime::Pack`], ready
//! to use or to save with [`output::write_atomically`].
//!
//! Data flows one way, through these modules:
//!
//! | Stage | Module |
//! |---|---|
//! | Folders and archives mount as layers | [`settings`], [`hpi`], [`sources`] |
//! | Files become sections | [`tdf`], [`game`] |
//! | Sections become linked records | [`tables`] |
//! | Records become a pack | [`pack`] |
//! | Faults become words | [`lints`], [`diagnostics`] |
//! | Slips are mended, and values traced to their lines | [`fix`], [`why`] |
//! | Two packs become a list of changes | [`diff`], [`manifest`] |
//! | A pack becomes text | [`output`], [`show`], [`report`] |
//! | A mod is archived, verified, or built at each change | [`ship`], [`watch`] |

mod compile;
pub mod diagnostics;
pub mod diff;
pub mod fix;
pub mod game;
pub mod hpi;
mod keys;
pub mod lints;
pub mod manifest;
pub mod output;
pub mod pack;
pub mod report;
pub mod settings;
pub mod ship;
pub mod show;
pub mod sources;
pub mod tables;
pub mod tdf;
pub mod watch;
pub mod why;

pub use compile::{Compilation, Error, compile};
pub use diagnostics::Levels;
pub use sources::Request;
pub use tadb_runtime as runtime;
