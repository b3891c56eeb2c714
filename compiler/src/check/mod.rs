//! Puts what the rules decided into words: diagnostics, and the edits that mend them.
//!
//! Invariant: nothing here changes the rules.

pub(crate) mod diagnostics;
pub(crate) mod fix;
pub(crate) mod lints;

#[cfg(feature = "internals")]
pub(crate) mod internals {
    pub use super::diagnostics::{groups, render, write_json as write_diagnostics};
    pub use super::fix::plan as plan_fixes;
}
