//! The C interface to [`tadb_runtime`]. C and C++ programs include `include/tadb.h`.
//!
//! Each function is declared once, with Rust's own types. That gives the exported symbol, the
//! checks of its arguments, and the [`declarations`] from which the module `header` writes `tadb.h`.
//!
//! Invariant: no rule of the game and no knowledge of the file lives here.
//!
//! # Safety
//!
//! Every function asks the same of its caller. A pointer is null or valid for its type, a string
//! ends in a NUL, and a pack is one that was opened and is not yet closed.

#![expect(unsafe_code, reason = "this crate is the boundary with C")]

mod boundary;
mod by_key;
mod declare;
mod failure;
mod hashes;
#[cfg(feature = "header")]
pub mod header;
mod lists;
mod measures;
mod open;
mod rules;
mod tables;
mod units;

pub use boundary::Slice;
pub use by_key::*;
pub use declare::{Constant, Declaration, Function};
pub use hashes::*;
pub use lists::*;
pub use measures::*;
pub use open::*;
pub use rules::*;
pub use tables::*;
/// What the header defines under this name.
pub use tadb_schema::LAYOUT_FINGERPRINT as TADB_LAYOUT;
pub use units::*;

/// What the header calls a `tadb_pack`. C answers for how long borrowed bytes live.
pub type Pack = tadb_runtime::Pack<'static>;

/// For the library that adds `tadb_load` to this one. Any release may change it.
#[doc(hidden)]
pub mod internals {
    pub use crate::boundary::{Answer, Argument, Out, bytes, guard};
    pub use crate::failure::{Failure, bad_argument, check_layout, deliver, path_of, report};
}

/// Everything that the library exports, in the order of the header.
pub fn declarations() -> [Declaration; 11] {
    [
        open::STATUS,
        open::MODE,
        open::FUNCTIONS,
        hashes::FUNCTIONS,
        tables::FUNCTIONS,
        lists::FUNCTIONS,
        units::FUNCTIONS,
        rules::FUNCTIONS,
        measures::FUNCTIONS,
        by_key::KIND,
        by_key::FUNCTIONS,
    ]
}
