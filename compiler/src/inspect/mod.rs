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
mod traced;
pub(crate) mod usage;
#[cfg(feature = "cli")]
pub(crate) mod why;

use crate::compile::Compilation;
use crate::rules::RecordId;
use crate::syntax::Section;

/// The section that a record was read from, if one was.
fn section_of(compiled: &Compilation, record: RecordId) -> Option<Section<'_>> {
    Some(compiled.game.section(compiled.decisions.of(record.table, record.position as usize)?))
}
