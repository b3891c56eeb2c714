//! What the end-to-end tests share: a mod in a temporary folder, and the `tadb` program to run on it.
//!
//! ```no_run
//! use tadb_tests::Fixture;
//!
//! let game = Fixture::new();
//! game.file("weapons/w.tdf", "[GUN]{ID=7;ballistic=1;}")
//!     .archive("mod.ufo", [("units/bot.fbi", "[UNITINFO]{<C>UnitName=BOT;Weapon1=GUN;}")]);
//!
//! assert_eq!(game.tadb(["dump"]).success().json()["units"][0]["weapon1"]["id"], 7);
//! assert!(game.tadb(["check", "--format", "json"]).success().codes().is_empty());
//! ```
//!
//! Invariant: nothing here calls the code under test, so a fault there cannot cancel itself out.
//! Every failure is a panic that says what went wrong.

mod archive;
mod content;
mod examples;
mod fixture;
mod golden;
mod json;
mod run;

pub use archive::stored_archive;
pub use content::{Content, expand};
pub use examples::{mod_v1, mod_v2, repository};
pub use fixture::{Fixture, read_tree};
pub use golden::assert_current;
pub use json::{mismatches, select};
pub use run::{Run, command, tadb, tadb_path};

/// Compiles the Rust in the guide for engine authors.
#[cfg(doctest)]
#[doc = include_str!("../../docs/engines.md")]
struct EngineGuide;
