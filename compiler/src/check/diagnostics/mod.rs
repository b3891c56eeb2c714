//! What tadb tells an author: the codes, how findings are gathered, and how they are shown.
//!
//! Invariant: the same sources give the same diagnostics in the same order, on any number of
//! threads. A message holds a mod's text as it is; whatever prints it escapes it.

mod baseline;
mod code;
mod diagnostic;
mod identity;
mod json;
mod locate;
mod policy;
#[cfg(feature = "cli")]
mod render;
mod reporter;
#[cfg(feature = "cli")]
mod sarif;

pub(crate) use baseline::Baseline;
pub use code::{Code, UnknownCode};
pub(crate) use diagnostic::Fault;
pub use diagnostic::{Diagnostic, Diagnostics, Label, Level, Place, Tally};
pub use json::write_json;
pub use locate::{Location, Locator};
pub use policy::Levels;
pub(crate) use policy::Policy;
#[cfg(feature = "cli")]
pub(crate) use render::{Extent, write_text};
#[cfg(feature = "cli")]
pub use render::{groups, render};
pub(crate) use reporter::Reporter;
#[cfg(feature = "cli")]
pub(crate) use sarif::write_sarif;
