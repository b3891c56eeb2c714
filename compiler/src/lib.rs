//! Compiles Total Annihilation's rule files into a pack.

pub mod hpi;
pub mod settings;
pub mod sources;
