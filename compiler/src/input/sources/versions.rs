//! Two versions of one mod over one game.
