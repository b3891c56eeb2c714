//! Rules as JSON, CSV and words, and files that are written whole or not at all.
//!
//! Invariant: rules are read through the runtime, and a mod's text stays text in every format.

mod atomic;
mod csv;
mod json;
mod numbers;
mod usage;
mod values;
mod words;

pub use self::atomic::{WriteError, replace_with, write_atomically};
pub use self::csv::write_csv;
pub use self::json::{Dump, Json, write_json};
pub use self::numbers::{Numeric, stored, written};
pub use self::usage::{Usage, Use};
pub use self::values::{shown, shown_with_stored};
pub use self::words::{
    counted, file_size, listed, plural, printable, printable_char, ranges, singular,
};
