//! `sql`, `conflicts` and `unpack`.
