//! Compiles Total Annihilation's rule files into a pack.
