//! `tadb::load` and `build --cache`.
