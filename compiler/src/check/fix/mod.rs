//! Applies the edits that diagnostics carry. It plans new bytes, and writes nothing.
//!
//! Invariant: only loose files of the source are mended, no line is added or removed, and a
//! mended file has nothing left to mend.

mod encoding;
mod semicolons;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::path::Path;

use encoding_rs::Encoding;

pub(crate) use self::encoding::recoded;
pub(crate) use self::semicolons::{semicolons, semicolons_of_odd_fields};
use super::diagnostics::{Levels, Policy, UnknownCode};
use crate::base::FileId;
use crate::input::game::Game;
use crate::input::sources::LayerEntry;
use crate::pack::Hashing;
use crate::syntax::Document;

/// A file that needs more edits than this is taken for some other kind of file.
const MOST_EDITS: usize = 10_000;

/// What can be done for one file.
pub struct FileFix<'a> {
    /// The file.
    pub path: &'a Path,
    /// Its new content, or why it must be left as it is.
    pub outcome: Result<Mended, Obstacle>,
}

/// A file with its faults mended.
pub struct Mended {
    /// The whole new content.
    pub bytes: Vec<u8>,
    /// Each change after the number of its line, in order.
    pub changes: Vec<(usize, Change)>,
}

/// What an edit does. It displays as an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// The byte order mark goes, and the text is saved in this encoding.
    Recode(&'static Encoding),
    /// A value gets its `;`.
    AddSemicolon,
    /// A `;` that ends no value goes.
    RemoveSemicolon,
    /// A `canbuild` key gets another number.
    Renumber {
        /// The number that it had.
        from: u32,
        /// The number that it gets.
        to: u32,
    },
}

/// Why a file with a byte order mark is left as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Obstacle {
    /// The game's encoding lacks one of its characters.
    #[error("line {line} has `{character}` (U+{:04X}), which {} cannot hold", u32::from(*character), target.name())]
    Unencodable {
        /// The first such character.
        character: char,
        /// The number of its line.
        line: usize,
        /// The game's encoding.
        target: &'static Encoding,
    },
    /// It is not what its mark says.
    #[error("it is not whole {} text", .0.name())]
    Malformed(&'static Encoding),
}

/// New bytes for a range of a file.
#[derive(Clone, Debug)]
pub(crate) struct Edit {
    pub(crate) range: Range<usize>,
    pub(crate) bytes: Vec<u8>,
    pub(crate) change: Change,
}

/// The edits that mend a fault, of which there may be none, or why the file must stay as it is.
pub(crate) type Fix = Result<Vec<Edit>, Obstacle>;

/// The files that have something to mend. A fault whose code is allowed stays.
pub fn plan<'a>(game: &'a Game, levels: &Levels) -> Result<Vec<FileFix<'a>>, UnknownCode> {
    let levels = Levels { list_all: false, most_of_a_code: None, ..levels.clone() };
    let policy = Policy::new(&levels, &game.settings().lints)?;
    let (mut outcomes, mut mended) = (BTreeMap::<FileId, Result<Mended, Obstacle>>::new(), None);
    // One edit can bring another fault to light: a refused file has no others until it is read.
    loop {
        let current: &Game = mended.as_ref().unwrap_or(game);
        let mut by_file = BTreeMap::<FileId, Vec<Edit>>::new();
        let (rules, faults) = super::build(current, policy.clone(), Hashing::Skip);
        for diagnostic in faults.check_rules(current, &rules).0.listed() {
            match (diagnostic.at.place.file(), &diagnostic.fix) {
                (Some(file), Ok(edits)) if !edits.is_empty() => {
                    by_file.entry(file).or_default().extend_from_slice(edits)
                }
                (Some(file), &Err(obstacle)) => drop(outcomes.insert(file, Err(obstacle))),
                _ => {}
            }
        }
        if by_file.is_empty() {
            break;
        }
        let documents = by_file.into_iter().map(|(file, mut edits)| {
            edits.sort_by_key(|edit| edit.range.start);
            edits.dedup_by_key(|edit| edit.range.start);
            let (old, new) = (current.document(file), apply(current.document(file), &edits));
            let mut changes =
                outcomes.remove(&file).and_then(Result::ok).map_or(Vec::new(), |it| it.changes);
            changes.extend(with_lines(old, &edits));
            changes.sort_by_key(|&(line, _)| line);
            outcomes.insert(file, Ok(Mended { bytes: new.saved().to_vec(), changes }));
            new
        });
        mended = Some(current.with_documents(documents));
    }
    let on_disk = |(file, outcome)| Some(FileFix { path: game.file(file).disk_path()?, outcome });
    Ok(outcomes.into_iter().filter_map(on_disk).collect())
}

/// Whether this is a loose file of the source.
pub(crate) fn may_change(file: &LayerEntry) -> bool {
    file.loose_path().is_some() && !file.in_base()
}

/// The change of each of `edits`, which are in order, after the number of its line.
fn with_lines(file: &Document, edits: &[Edit]) -> impl Iterator<Item = (usize, Change)> {
    edits.iter().scan((1, 0), |(line, counted), edit| {
        *line += memchr::memchr_iter(b'\n', &file.saved()[*counted..edit.range.start]).count();
        *counted = edit.range.start;
        Some((*line, edit.change))
    })
}

/// `file` after `edits`, which are in order.
pub(crate) fn apply(file: &Document, edits: &[Edit]) -> Document {
    let edits = edits.iter().map(|edit| (&edit.range, &edit.bytes[..]));
    Document::parse(file.file(), spliced(file.saved(), edits))
}

/// `old` with other bytes in place of some of its ranges, which are in order.
pub(crate) fn spliced<'a>(
    old: &[u8],
    edits: impl Iterator<Item = (&'a Range<usize>, &'a [u8])>,
) -> Vec<u8> {
    let (mut new, mut copied) = (Vec::with_capacity(old.len() + 64), 0);
    for (range, bytes) in edits {
        new.extend_from_slice(&old[copied..range.start]);
        new.extend_from_slice(bytes);
        copied = range.end;
    }
    new.extend_from_slice(&old[copied..]);
    new
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Recode(target) => {
                write!(f, "save as {}, without the byte order mark", target.name())
            }
            Self::AddSemicolon => f.write_str("add the missing `;`"),
            Self::RemoveSemicolon => f.write_str("remove the `;` that ends no value"),
            Self::Renumber { from, to } => write!(f, "renumber `canbuild{from}` to `canbuild{to}`"),
        }
    }
}
