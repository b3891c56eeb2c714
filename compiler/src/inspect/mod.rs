//! Ways to look at compiled rules: as text, pages, tables, and differences.
//!
//! Invariant: rules are read through the runtime, and a mod's text stays text in every format.

pub(crate) mod diff;
pub(crate) mod dump;
pub(crate) mod no_effect;
#[cfg(feature = "cli")]
pub(crate) mod report;
#[cfg(feature = "cli")]
pub(crate) mod show;
pub(crate) mod usage;
#[cfg(feature = "cli")]
pub(crate) mod why;
