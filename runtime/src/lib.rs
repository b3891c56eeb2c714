//! Reads a pack in place.
