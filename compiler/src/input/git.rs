//! The files of a git commit.
