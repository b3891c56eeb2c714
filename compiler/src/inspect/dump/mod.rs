//! Rules as they are stored, for scripts and spreadsheets.

#[cfg(feature = "cli")]
pub(crate) mod csv;
mod json;

#[cfg(feature = "cli")]
pub use self::csv::write_csv;
pub use self::json::Dump;
pub(crate) use self::json::Json;
