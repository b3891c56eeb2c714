//! What the game does with a set of layers that their author may not expect.
//! Invariant: facts only. Words and levels belong to the diagnostics.

use std::path::PathBuf;

use super::{Folder, LayerEntry};
use crate::input::hpi::Unmountable;

/// A surprise in how the layers mount or list.
#[derive(Clone, Debug)]
pub enum Finding {
    /// The game reads `by` and never `file`. A base's file is reported only for
    /// [`Hiding::SameLayer`], since hiding those is what a mod is for.
    HiddenFile {
        /// The copy that loses; a folder, where an archive repeats a folder's name.
        file: LayerEntry,
        /// The copy that wins.
        by: LayerEntry,
        /// How the two are related.
        kind: Hiding,
    },
    /// Loose files of the source that win now, but would not from a `.ufo`. At most one of these.
    HiddenWhenPacked {
        /// Each loose file, with the base's copy that would hide it. Never empty.
        files: Vec<(LayerEntry, LayerEntry)>,
    },
    /// A file that looks like an archive and is passed over.
    ArchiveNotMounted {
        /// The file.
        path: PathBuf,
        /// Why.
        reason: NotMounted,
        /// Whether it lies in a base.
        in_base: bool,
    },
    /// Units and weapons that lie loose in an install. They are compiled, but the executable skips
    /// them. One of these for each such install.
    LooseFilesIgnored {
        /// The files, in listing order. Never empty.
        files: Vec<LayerEntry>,
    },
    /// A top-level folder that holds game data, under a name that the settings do not read.
    FolderNotRead {
        /// The folder.
        folder: LayerEntry,
        /// One rule file in it.
        example: LayerEntry,
        /// What it seems to hold, going by its name and its files.
        resembles: Option<Folder>,
    },
    /// A rule file in a subfolder of weapons, units or download, where the game does not look.
    InSubfolder {
        /// The file.
        file: LayerEntry,
        /// The folder that it should lie directly in.
        folder: Folder,
    },
    /// Unit files at the top of a source whose other files are read.
    UnitsAtTop {
        /// The files, by name. Never empty.
        files: Vec<LayerEntry>,
    },
    /// The game reads nothing of the source, whose folders lie inside another.
    OneFolderDown {
        /// The folder that holds them.
        folder: LayerEntry,
    },
    /// The game reads nothing of the source, which has no such folder either.
    NothingRead {
        /// One of its files: a unit's, if it has any.
        file: LayerEntry,
        /// Where the game looks for such a file.
        home: String,
    },
    /// A dot file with a rule file's extension, or a dot folder among the features: not read.
    DotFile {
        /// The file or folder.
        file: LayerEntry,
        /// Whether it is a `._` file, in which macOS keeps another file's attributes.
        from_mac: bool,
    },
}

/// How a hidden file is related to the one that hides it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hiding {
    /// It lies in one of the game's own archives, which patches and mods are meant to override.
    StockFile,
    /// It lies in an archive of the source, beneath a loose file of the same folder.
    OwnLooseFile,
    /// Both lie in one layer, under names that differ at most in letter case.
    SameLayer,
    /// Any other higher layer hides it.
    HigherLayer,
}

/// Why an archive is passed over.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NotMounted {
    /// Its header or trailer is not what the game demands.
    Unmountable(Unmountable),
    /// It is a `.gp3`, and the game mounts only the one named here.
    OtherRevision(String),
    /// The file named here lies beside it, and differs only in letter case.
    SameName(PathBuf),
    /// It lies in a mod's folder, and is most likely an old release.
    InMod,
}

impl Finding {
    /// Whether it lies wholly in a base.
    pub fn in_base(&self) -> bool {
        match self {
            Self::HiddenWhenPacked { .. }
            | Self::UnitsAtTop { .. }
            | Self::OneFolderDown { .. }
            | Self::NothingRead { .. } => false,
            Self::ArchiveNotMounted { in_base, .. } => *in_base,
            Self::LooseFilesIgnored { files } => files.iter().all(LayerEntry::in_base),
            Self::HiddenFile { file, .. }
            | Self::FolderNotRead { folder: file, .. }
            | Self::InSubfolder { file, .. }
            | Self::DotFile { file, .. } => file.in_base(),
        }
    }
}
