//! What changed between two versions of the rules.
//!
//! | Step | Result |
//! |---|---|
//! | [`Diff::new`] follows the hashes down to the records and fields that differ | [`Diff`] |
//! | [`Notes::new`] puts that into words, gameplay first | [`Notes`] |
//! | [`no_effect()`] compares the sources for edits that came to nothing | [`IneffectiveEdit`] |
//! | [`write_text`] and [`write_markdown`] lay the words out; [`JsonDiff`] is for scripts | output |
//!
//! Invariant: where a hash differs, a change shows. An id that only follows from the order of
//! names is never one.
//!
//! ```
//! use tadb::diff::Diff;
//!
//! # let example = tadb::Request::new(concat!(env!("CARGO_MANIFEST_DIR"), "/example"));
//! # let old = tadb::compile(&example, &Default::default())?.pack.ok_or("no pack")?;
//! # let new = tadb::runtime::Pack::from_bytes(old.as_bytes())?;
//! let diff = Diff::new(&old, &new);
//! assert!(diff.is_equal() && diff.records.is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(super) mod fields;
mod json;
mod lines;
mod markdown;
mod notes;
pub(super) mod pairing;
mod records;
#[cfg(feature = "cli")]
mod text;

use std::borrow::Cow;
use std::fmt;

use serde::Serialize;
use tadb_runtime::Pack;
use tadb_schema::{Field, Hashes, Row, Table, Value};

pub use self::json::JsonDiff;
pub(crate) use self::lines::Line;
#[cfg(feature = "cli")]
pub(crate) use self::markdown::escaped;
pub use self::markdown::write_markdown;
pub use self::notes::Notes;
pub(crate) use self::notes::{Item, Name};
#[cfg(feature = "cli")]
pub use self::text::write_text;
use super::no_effect::IneffectiveEdit;
use crate::pack::manifest::Manifest;

/// One of the two versions that are compared.
#[derive(Clone, Copy)]
pub enum Snapshot<'a> {
    /// Rules, whose fields can be compared.
    Pack(&'a Pack<'a>),
    /// Hashes, which only tell which records differ.
    Manifest(&'a Manifest),
}

/// Every difference between two versions.
#[non_exhaustive]
pub struct Diff<'a> {
    /// The version before.
    pub old: Snapshot<'a>,
    /// The version after.
    pub new: Snapshot<'a>,
    /// The records that differ, by table and then in the order of the new version. Removed ones
    /// come last in their table.
    pub records: Vec<RecordChange<'a>>,
    /// The game's other files that differ, by path, if both versions know their files.
    pub files: Option<Vec<FileChange>>,
    /// The units that the original game would take out of a match between the two versions, if
    /// both know their files. They are not differences in themselves.
    pub switched_off: Option<Vec<SwitchedOff>>,
    /// What either version may differ in without it showing here.
    pub not_compared: Vec<NotCompared>,
    /// In whole sentences, the settings that one version was given from the other.
    pub borrowed: Vec<String>,
}

/// A record that differs.
#[non_exhaustive]
pub struct RecordChange<'a> {
    /// Its table.
    pub table: Table,
    /// Its name. The second record of one name is `name#2`.
    pub name: Cow<'a, str>,
    /// What became of it.
    pub kind: Kind,
    /// Whether its gameplay hash differs.
    pub affects_play: bool,
    /// The record before, if there was one and that version is a pack.
    pub old: Option<Row<'a>>,
    /// The record after, likewise.
    pub new: Option<Row<'a>>,
    /// The values that differ, if it is in both versions and both are packs.
    pub fields: Vec<FieldChange<'a>>,
    /// Where each version has it from.
    pub provenance: Provenance,
    /// The file that holds it in the version that lacks it, but that the game does not read whole.
    pub refused_file: Option<String>,
}

/// A value that differs.
#[non_exhaustive]
pub struct FieldChange<'a> {
    /// The key, dotted where it is nested: `range`, `damage.corpyro`, `hud.logo.x1`. A very
    /// long section name loses its middle.
    pub path: String,
    /// What the schema says of the value.
    pub field: &'static Field,
    /// The value before. Only an item of a list can be absent.
    pub old: Option<Value<'a>>,
    /// The value after.
    pub new: Option<Value<'a>>,
    /// Whether the difference reaches the gameplay hash.
    pub affects_play: bool,
    /// Whether it is a key that the original game does not read.
    pub is_unread: bool,
}

/// A file that differs and is not a rule file: a script, a model, a page, art or a sound.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FileChange {
    /// Its path in the game.
    pub path: String,
    /// What became of it.
    pub kind: Kind,
    /// Whether it is a unit's script or model.
    pub affects_play: bool,
    /// Where each version has it from.
    pub provenance: Provenance,
}

/// Where the two versions have a record or a file from: an archive's name, or `loose files`.
/// There is none for a version that lacks it, or that does not know its files.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Provenance {
    /// In the version before.
    pub old: Option<String>,
    /// In the version after.
    pub new: Option<String>,
}

/// A unit that the original game would take out of a match.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SwitchedOff {
    /// Its `UnitName`.
    pub unit: String,
    /// Why, as a clause: `its FBI file and its script differ`.
    pub reason: String,
}

/// Something that could not be compared. It displays as a whole sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NotCompared {
    /// No file was: a pack holds none, and nor does a manifest of one or of format 1.
    Files,
    /// No file but the units' scripts and models was: a manifest knows no other.
    OtherFiles,
}

/// What became of a record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// Only the new version has it.
    Added,
    /// Only the old version has it.
    Removed,
    /// Both have it.
    #[default]
    Changed,
}

/// Which changes are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Gameplay and presentation.
    Everything,
    /// Only those that affect play.
    Gameplay,
}

impl<'a> Diff<'a> {
    /// Compares two packs or manifests, trusting the hashes that they store.
    pub fn new(old: impl Into<Snapshot<'a>>, new: impl Into<Snapshot<'a>>) -> Self {
        let mut diff = Self {
            old: old.into(),
            new: new.into(),
            records: Vec::new(),
            files: None,
            switched_off: None,
            not_compared: Vec::new(),
            borrowed: Vec::new(),
        };
        if !diff.is_equal() {
            let tables = Table::ALL.iter();
            diff.records.extend(tables.flat_map(|&it| records::compare(it, diff.old, diff.new)));
        }
        diff
    }

    /// Whether the content hashes are equal, and no file differs.
    pub fn is_equal(&self) -> bool {
        self.old.hashes().content == self.new.hashes().content && self.changed_files().is_empty()
    }

    /// Whether the gameplay hashes are equal, and no unit's script or model differs.
    pub fn is_gameplay_equal(&self) -> bool {
        self.old.hashes().gameplay == self.new.hashes().gameplay
            && !self.changed_files().iter().any(|file| file.affects_play)
    }

    /// The [`files`](Self::files) that are known to differ.
    pub fn changed_files(&self) -> &[FileChange] {
        self.files.as_deref().unwrap_or_default()
    }

    /// Whole sentences on what was borrowed, and on what could not be compared.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        self.borrowed.iter().cloned().chain(self.not_compared.iter().map(ToString::to_string))
    }
}

impl fmt::Display for Provenance {
    /// `from a.ufo`, or `from a.ufo, then from b.ufo`. It is empty if neither is known.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.old, &self.new) {
            (Some(old), Some(new)) if old != new => write!(f, "from {old}, then from {new}"),
            (Some(only), _) | (_, Some(only)) => write!(f, "from {only}"),
            (None, None) => Ok(()),
        }
    }
}

impl fmt::Display for NotCompared {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Files => {
                "Scripts, models and the game's other files were not compared: that takes sources, \
                 or a manifest made from them, on both sides."
            }
            Self::OtherFiles => {
                "Of the game's other files, only units' scripts and models were compared: a \
                 manifest knows no others."
            }
        })
    }
}

impl<'a> Snapshot<'a> {
    /// The root hashes.
    pub fn hashes(self) -> Hashes {
        match self {
            Self::Pack(pack) => pack.hashes(),
            Self::Manifest(manifest) => manifest.hashes(),
        }
    }

    /// The rules, unless this is a manifest.
    pub fn pack(self) -> Option<&'a Pack<'a>> {
        match self {
            Self::Pack(pack) => Some(pack),
            Self::Manifest(_) => None,
        }
    }
}

impl<'a, 'b: 'a> From<&'a Pack<'b>> for Snapshot<'a> {
    fn from(pack: &'a Pack<'b>) -> Self {
        Self::Pack(pack)
    }
}

impl<'a> From<&'a Manifest> for Snapshot<'a> {
    fn from(manifest: &'a Manifest) -> Self {
        Self::Manifest(manifest)
    }
}

impl Kind {
    /// From whether the old version has the thing, and whether the new one does.
    pub(super) const fn of(present: [bool; 2]) -> Self {
        match present {
            [false, _] => Self::Added,
            [_, false] => Self::Removed,
            _ => Self::Changed,
        }
    }

    /// `added`, `removed` or `changed`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Added => "added",
            Self::Removed => "removed",
            Self::Changed => "changed",
        }
    }
}

impl Scope {
    /// Whether it takes in a change that does, or does not, affect play.
    pub fn includes(self, affects_play: bool) -> bool {
        affects_play || self == Self::Everything
    }
}

/// The library's `tadb::diff`.
pub(crate) mod exports {
    pub use super::{
        Diff, FieldChange, FileChange, Kind, NotCompared, Provenance, RecordChange, Snapshot,
        SwitchedOff,
    };
    pub use crate::pack::manifest::{Error as ManifestError, Manifest};
}

#[cfg(feature = "internals")]
pub(crate) mod internals {
    pub use super::{JsonDiff, Notes, Scope, write_markdown, write_text};
}
