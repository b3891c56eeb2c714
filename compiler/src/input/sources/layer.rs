//! One folder or archive of a mounted game.
//! Invariant: a layer does not change once it is mounted.

use std::fmt;
use std::path::{Path, PathBuf};

use super::reader::LayerArchive;
use crate::input::settings::Tier;

/// How a layer mounts. Layers mount in ascending order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mount {
    /// As loose files of the game folder.
    Loose,
    /// As an archive: it is one, or it ships as one.
    Archive(Tier),
    /// As a game unpacked from its archives, beneath all else.
    Unpacked,
}

/// A folder's loose files, or an archive.
#[derive(Debug)]
pub struct Layer {
    pub(super) path: PathBuf,
    pub(super) mount: Mount,
    /// Its place in the mount order.
    pub(super) rank: usize,
    pub(super) in_base: bool,
    pub(super) archive: Option<LayerArchive>,
    /// The archive that it mounts as, where that is not its own name.
    pub(super) ships_as: Option<String>,
    /// Whether it is one of the game's own archives, or a folder that holds any.
    pub(super) is_install: bool,
}

impl Layer {
    /// The loose files of a source folder.
    pub(super) fn loose(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            mount: Mount::Loose,
            rank: 0,
            in_base: false,
            archive: None,
            ships_as: None,
            is_install: false,
        }
    }

    /// The folder or the archive.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// How it mounts.
    pub fn mount(&self) -> Mount {
        self.mount
    }

    /// Whether it comes from a base rather than from the source.
    pub fn in_base(&self) -> bool {
        self.in_base
    }

    /// Whether it is one of the game's own archives, or a folder that holds any.
    pub fn is_install(&self) -> bool {
        self.is_install
    }

    /// Whether it is an archive.
    pub fn is_archive(&self) -> bool {
        self.archive.is_some()
    }
}

impl fmt::Display for Layer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let path = self.path.display();
        match (self.mount, &self.ships_as) {
            (_, Some(name)) => write!(f, "{path} (as {name})"),
            (Mount::Loose, _) => write!(f, "{path} (loose files)"),
            (Mount::Unpacked, _) => write!(f, "{path} (unpacked game)"),
            (Mount::Archive(_), _) => write!(f, "{path}"),
        }
    }
}
