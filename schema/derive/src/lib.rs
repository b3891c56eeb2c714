//! The macros behind the field tables.
