//! What can be wrong with settings.
//! Invariant: each error names the file or the flag to mend.

use std::path::PathBuf;

use thiserror::Error;

use super::PROFILES;

/// Why there are no settings.
#[derive(Debug, Error)]
pub enum Error {
    /// A settings file is malformed, or holds a key or a value that it must not.
    #[error("{}{}: {message}", file.display(), line.map(|n| format!(":{n}")).unwrap_or_default())]
    Invalid {
        /// The file; inside an archive, the archive's path and then the member's.
        file: PathBuf,
        /// The line, from 1.
        line: Option<usize>,
        /// What is wrong.
        message: String,
    },
    /// No profile has this name.
    #[error("there is no profile `{0}`; choose from {all}", all = PROFILES.map(|p| p.name).join(", "))]
    UnknownProfile(String),
    /// The folders of several mods are present.
    #[error(
        "the folders fit more than one profile: {}; choose with --profile, or `profile` in tadb.toml",
        .0.join(", ")
    )]
    AmbiguousProfile(Vec<&'static str>),
    /// Two kinds of rule would be read from one folder.
    #[error("the settings name the folder `{0}` for two kinds of rule; give each its own")]
    SharedFolder(String),
    /// kbot's file does not lead to a base.
    #[error("cannot use kbot's context `{alias}`: {message}")]
    Context {
        /// The context asked for.
        alias: String,
        /// What is wrong.
        message: String,
    },
}
