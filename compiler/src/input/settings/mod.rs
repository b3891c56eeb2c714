//! How a game is laid out and what its engine allows.
//!
//! Each of these overrides the one before: a [`Profile`], the mod's `oamod.yaml`, its `tadb.toml`,
//! and flags.
//!
//! Invariant: a [`Settings`] is whole and valid; every fault is found while a file is parsed, and
//! is told with that file's name.

mod config;
mod error;
pub(crate) mod kbot;
mod layout;
mod oamod;
mod profile;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::PathBuf;

use encoding_rs::Encoding;
use serde::Deserialize;

pub(crate) use config::Config;
pub(crate) use error::Error;
pub(crate) use layout::{Archives, Folder, Folders, Pattern, Tier};
pub(crate) use profile::{PROFILES, Profile};

/// The name of the settings file at the root of a mod.
pub(crate) const FILE_NAME: &str = "tadb.toml";
/// The name of Open Annihilation's description of a mod.
pub(crate) const OAMOD_FILE_NAME: &str = "oamod.yaml";

/// Everything that decides how sources are read.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// The name of the profile that the rest starts from.
    pub profile: &'static str,
    /// The encoding of the game's text; always ASCII-compatible.
    pub encoding: &'static Encoding,
    /// The names of the folders that hold rules.
    pub folders: Folders,
    /// Which archives mount.
    pub archives: Archives,
    /// How much the engine has room for.
    pub limits: Limits,
    /// The file name of the archive that the mod ships as.
    pub archive: Option<String>,
    /// Where that archive is written: the `archive` setting, taken from its file's folder.
    pub archive_path: Option<PathBuf>,
    /// The levels chosen for diagnostics, by code. The codes are not checked here.
    pub lints: BTreeMap<String, LintLevel>,
    /// Whether `yardmap` is read for mobile units too.
    pub mobile_yard_maps: bool,
    /// The latest unit `Version` that loads, where the engine is known.
    pub max_unit_version: Option<(i32, i32)>,
    /// The extension of unit files, without its dot.
    pub unit_extension: String,
}

/// How much an engine has room for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Weapon slots: 1 to 65,536.
    pub weapons: u32,
    /// Unit types: 1 to 65,535.
    pub units: u32,
    /// Sides: 1 to 32.
    pub sides: u32,
    /// `canbuild` entries of one builder: 1 to 1,024.
    pub build_list: u32,
}

/// What to do about a diagnostic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LintLevel {
    /// Say nothing.
    Allow,
    /// Warn.
    Warn,
    /// Fail the build.
    Deny,
}

impl Settings {
    /// The extension, without its dot, of the rule files in `folder`.
    pub fn extension(&self, folder: Folder) -> &str {
        if folder == Folder::Units { &self.unit_extension } else { "tdf" }
    }
}

impl Default for Settings {
    /// The game as Cavedog left it.
    fn default() -> Self {
        Profile::STOCK.settings()
    }
}
