//! Compiles Total Annihilation's rule files into one content-hashed pack.
//!
//! An engine calls [`load`] at launch, and gets the current rules of a game folder through a cache.
//! [`compile()`] does the whole job and writes nothing. The pack of either is a [`runtime::Pack`],
//! ready to use. [`diff`] compares two of them, and [`archive`] reads and writes the game's archives.
//!
//! # Features
//!
//! `cli`, which is on by default, builds the `tadb` program. An engine turns it off.

// The program and the tests use more of each layer than the library exports.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
#![cfg_attr(not(feature = "internals"), allow(unreachable_pub))]

// Each layer uses only those above it in this list.
mod base;

mod syntax;

mod input;

mod rules;

mod pack;

mod check;

mod compile;

mod inspect;

mod ship;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use check::diagnostics::Levels;
pub use compile::{Compilation, Error, compile};
pub use input::sources::{Files, Request};
pub use ship::{LoadError, Loaded, load};
pub use tadb_runtime as runtime;

/// What the game will do with a mod that its author may not expect.
pub mod diagnostics {
    pub use crate::base::{FileId, Span};
    pub use crate::check::diagnostics::{
        Code, Diagnostic, Diagnostics, Label, Level, Location, Locator, Place, Tally, UnknownCode,
    };
    pub use crate::input::settings::LintLevel;
}

/// What changed between two versions of the rules.
pub mod diff {
    pub use crate::inspect::diff::exports::*;
}

/// The game's archives: `.hpi`, `.ufo`, `.ccx` and `.gp3`.
pub mod archive {
    pub use crate::input::hpi::exports::*;
}

/// For this project's own tests and fuzz targets. Any release may change it.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    pub use crate::base::write_json;
    pub use crate::check::internals::*;
    pub use crate::inspect::diff::internals::*;
    pub use crate::inspect::dump::{Dump, write_csv};
    pub use crate::inspect::no_effect::no_effect;
    pub use crate::inspect::why::Subject;
    pub use crate::pack::internals::*;
    pub use crate::syntax::{Document, Ending, Refusal, Section, number};

    pub mod report {
        pub use crate::inspect::report::*;
    }

    pub mod show {
        pub use crate::inspect::show::*;
    }
}
