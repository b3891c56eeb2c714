//! The records of a pack.
