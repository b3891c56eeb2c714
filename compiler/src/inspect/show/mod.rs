//! Rules for people: a summary of a pack, one of its tables, or one record.
//!
//! Invariant: all text goes through a [`Page`], which keeps a mod's text from acting on a terminal.

mod page;
mod record;
mod summary;
mod table;
mod users;

pub use page::Page;
pub use record::record;
pub use summary::summary;
pub use table::table;
