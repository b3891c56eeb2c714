//! What every layer uses: ids and spans, threads, and small pieces of English.
//!
//! Invariant: nothing here knows a rule of the game.

mod json;
mod short_text;
mod span;
mod suggest;
pub(crate) mod threads;
mod words;

pub use self::json::write_json;
pub(crate) use self::short_text::ShortText;
pub use self::span::{FileId, Span};
pub(crate) use self::suggest::Suggester;
pub(crate) use self::words::{
    capitalised, counted, file_size, listed, plural, printable, printable_char, ranges, singular,
};
