//! What changed between two versions of the rules.
//!
//! | Step | Result |
//! |---|---|
//! | [`Diff::new`] follows the hashes down to the records and fields that differ | [`Diff`] |
//! | [`Diff::compare_files`] adds the game's other files, and the units that a match would lose | [`Diff`] |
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

mod comparable;
pub(super) mod fields;
mod files;
mod json;
mod lines;
mod markdown;
mod notes;
pub(super) mod pairing;
mod records;
mod snapshot;
mod switched_off;
#[cfg(feature = "cli")]
mod text;

use std::borrow::Cow;
use std::fmt;

use serde::Serialize;
use tadb_schema::{Field, Row, Table, Value};

use self::comparable::Comparable;
pub(crate) use self::files::same_bytes;
pub(crate) use self::json::JsonChange;
pub use self::json::JsonDiff;
pub(crate) use self::lines::Line;
#[cfg(feature = "cli")]
pub(crate) use self::markdown::escaped;
pub use self::markdown::write_markdown;
pub use self::notes::Notes;
pub(crate) use self::notes::{Item, Name};
pub use self::snapshot::Snapshot;
pub(crate) use self::snapshot::archive_name;
#[cfg(feature = "cli")]
pub(crate) use self::text::write_records;
#[cfg(feature = "cli")]
pub use self::text::write_text;
use super::no_effect::IneffectiveEdit;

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
    /// Whether the two have one [`match` hash](Snapshot::match_hash), if both know their files.
    pub is_match_equal: Option<bool>,
    rules_differ: bool,
    gameplay_differs: bool,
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum NotCompared {
    /// The rules: a manifest's hashes are of another kind than the other version's, and differ.
    /// The two then count as unequal, although they may not be.
    Rules,
    /// The values that an older format did not hold.
    NewerValues,
    /// Any file: a pack holds none, and nor does a manifest of a pack or of format 1.
    Files,
    /// Any file but the units' scripts and models: a manifest knows no other.
    OtherFiles,
    /// The files of the work tree that git ignores, and that no commit holds.
    IgnoredFiles,
    /// Whether a script or model that differs belongs to a unit of a base that was not given.
    BaseUnits,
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
    /// Compares the rules of two versions, trusting the hashes that they store. It reads no file.
    pub fn new(old: impl Into<Snapshot<'a>>, new: impl Into<Snapshot<'a>>) -> Self {
        let (old, new) = (old.into(), new.into());
        let (sides, leaves_out) = Comparable::pair([old, new]);
        let roots = sides[0].root().zip(sides[1].root());
        let mut records = Vec::new();
        if roots.is_none_or(|(old, new)| old.content != new.content) {
            records.extend(Table::ALL.iter().flat_map(|&table| records::compare(table, &sides)));
        }
        let (rules_differ, mut gameplay_differs) = match roots {
            Some((old, new)) => (old.content != new.content, old.gameplay != new.gameplay),
            None => (!records.is_empty(), records.iter().any(|record| record.affects_play)),
        };
        let mut not_compared = leaves_out.then_some(NotCompared::NewerValues);
        if rules_differ && sides.iter().any(Comparable::is_unlike) {
            records.clear();
            (not_compared, gameplay_differs) = (Some(NotCompared::Rules), true);
        }
        Self {
            old,
            new,
            records,
            files: None,
            switched_off: None,
            not_compared: Vec::from_iter(not_compared),
            borrowed: Vec::new(),
            is_match_equal: None,
            rules_differ,
            gameplay_differs,
        }
    }

    /// Whether the rules are the same, and no file is known to differ.
    pub fn is_equal(&self) -> bool {
        !self.rules_differ && self.changed_files().is_empty()
    }

    /// Whether the rules that affect play are the same, and no unit's script or model is known to
    /// differ.
    pub fn is_gameplay_equal(&self) -> bool {
        !self.gameplay_differs && !self.changed_files().iter().any(|file| file.affects_play)
    }

    /// The [`files`](Self::files) that are known to differ.
    pub fn changed_files(&self) -> &[FileChange] {
        self.files.as_deref().unwrap_or_default()
    }

    /// Whole sentences on what was borrowed, on what could not be compared, and on a difference in
    /// gameplay that only maps can meet.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        const ONLY_MAPS: &str = "Both have one `match` hash: gameplay differs only in weapons and \
                                 features that no unit reaches, such as those of a map.";
        let only_maps = self.is_match_equal == Some(true) && !self.is_gameplay_equal();
        let not_compared = self.not_compared.iter().map(ToString::to_string);
        self.borrowed.iter().cloned().chain(not_compared).chain(only_maps.then(|| ONLY_MAPS.into()))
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
            Self::Rules => {
                "The rules cannot be compared: one version comes from an older tadb, and the hashes \
                 in the other's manifest cover more than that stored. Compare with sources or a pack \
                 in place of that manifest, or make the older version again from its sources."
            }
            Self::NewerValues => {
                "One version comes from an older tadb. What that did not store, such as the \
                 players' menus, was not compared."
            }
            Self::IgnoredFiles => "Files that git ignores were not compared: no commit holds them.",
            Self::BaseUnits => {
                "A script or model differs that no unit of these versions uses. If a unit of the game \
                 beneath them does, it affects play: give that game with `--base`."
            }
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
        Diff, FieldChange, FileChange, Kind, NotCompared, Provenance, RecordChange, Scope,
        Snapshot, SwitchedOff,
    };
    pub use crate::pack::manifest::{Error as ManifestError, Manifest};
}

#[cfg(feature = "internals")]
pub(crate) mod internals {
    pub use super::{JsonDiff, Notes, Scope, write_markdown, write_text};
}
