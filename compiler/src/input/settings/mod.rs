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
pub(crate) mod recognise;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

pub(crate) use config::Config;
use encoding_rs::Encoding;
pub(crate) use error::Error;
pub(crate) use layout::{Archives, Folder, Folders, Pattern, Tier};
pub(crate) use profile::{PROFILES, Profile};
use serde::Deserialize;

/// The name of the settings file at the root of a mod.
pub(crate) const FILE_NAME: &str = "tadb.toml";
/// The name of Open Annihilation's description of a mod.
pub(crate) const OAMOD_FILE_NAME: &str = "oamod.yaml";

/// Whether settings are read from a file of this name at the root of a mod.
pub(crate) fn is_file_name(name: &[u8]) -> bool {
    [FILE_NAME, OAMOD_FILE_NAME].iter().any(|it| name.eq_ignore_ascii_case(it.as_bytes()))
}

/// The game's folders that the settings do not name. The last three are the computer player's, in the
/// stock game and in the big mods.
const ASSET_FOLDERS: [&str; 16] = [
    "anims",
    "bitmaps",
    "camps",
    "data",
    "fonts",
    "maps",
    "music",
    "objects3d",
    "palettes",
    "scripts",
    "sounds",
    "textures",
    "sections",
    "ai",
    "ae",
    "zi",
];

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
    /// Whether each record also keeps every key as it was written.
    pub keep_written: bool,
    /// The file name of the archive that the mod ships as.
    pub archive: Option<String>,
    /// The levels chosen for diagnostics, by code. The codes are not checked here.
    pub lints: BTreeMap<String, LintLevel>,
    /// Whether `yardmap` is read for mobile units too.
    pub mobile_yard_maps: bool,
    /// The latest unit `Version` that loads, where the engine is known.
    pub max_unit_version: Option<(i32, i32)>,
    /// What an `oamod.yaml` calls the computer player's folder.
    pub ai_folder: Option<String>,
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
    /// A download entry joins a builder's list only while the list is shorter than this.
    pub downloads: u32,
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
        match folder {
            Folder::Units => &self.unit_extension,
            Folder::Guis => "gui",
            _ => "tdf",
        }
    }

    /// Whether the profile is one of the big mods', whose executables are patched.
    pub fn is_patched(&self) -> bool {
        self.profile != Profile::STOCK.name
    }

    /// Whether the game reads anything from a top-level folder of this name.
    pub fn is_game_folder(&self, name: &[u8]) -> bool {
        // With a language set, the game looks in `bitmaps-german/` before `bitmaps/`.
        let untranslated = name.split(|&byte| byte == b'-').next().unwrap_or(name);
        let mut all =
            self.folders.0.iter().chain(&self.ai_folder).map(String::as_str).chain(ASSET_FOLDERS);
        all.any(|folder| {
            [name, untranslated].iter().any(|it| it.eq_ignore_ascii_case(folder.as_bytes()))
        })
    }
}

impl Default for Settings {
    /// The game as Cavedog left it.
    fn default() -> Self {
        Profile::STOCK.settings()
    }
}
