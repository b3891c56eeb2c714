//! Ways to look at compiled rules: as text, pages, tables, and differences.
//!
//! Invariant: rules are read through the runtime, and a mod's text stays text in every format.

#[cfg(feature = "cli")]
pub(crate) mod conflicts;
pub(crate) mod diff;
#[cfg(feature = "cli")]
pub(crate) mod dps;
pub(crate) mod dump;
#[cfg(feature = "cli")]
pub(crate) mod edit;
pub(crate) mod no_effect;
#[cfg(feature = "cli")]
pub(crate) mod report;
#[cfg(feature = "cli")]
pub(crate) mod show;
#[cfg(feature = "cli")]
pub(crate) mod sql;
pub(crate) mod usage;
#[cfg(feature = "cli")]
pub(crate) mod why;
