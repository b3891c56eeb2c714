//! Mends the slips that have one right answer. It plans new bytes, and writes nothing.
//!
//! Invariant: only loose files of the source are mended, no line is added or removed, and a
//! mended file has nothing left to mend.

mod encoding;
mod numbering;
mod semicolons;
#[cfg(test)]
mod tests;

use std::fmt;
use std::ops::Range;
use std::path::Path;

use encoding_rs::Encoding;

pub(crate) use self::encoding::recoded;
pub(crate) use self::numbering::renumbered;
pub(crate) use self::semicolons::{semicolons, semicolons_of_slips};
use crate::check::diagnostics::{Code, Levels, Policy, UnknownCode};
use crate::input::game::Game;
use crate::input::sources::LayerEntry;
use crate::syntax::Document;

/// A file with more slips than this is not a rule file with slips.
const MOST_EDITS: usize = 10_000;

/// What can be done for one file.
pub struct FileFix<'a> {
    /// The file.
    pub path: &'a Path,
    /// Its new content, or why it must be left as it is.
    pub outcome: Result<Mended, Obstacle>,
}

/// A file with its slips mended.
pub struct Mended {
    /// The whole new content.
    pub bytes: Vec<u8>,
    /// Each change after the number of its line, in order.
    pub changes: Vec<(usize, Change)>,
}

/// One mend. It displays as an instruction.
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

/// A change, and the bytes that it replaces.
#[derive(Clone, Debug)]
pub(crate) struct Edit {
    pub(crate) range: Range<usize>,
    pub(crate) change: Change,
}

/// The files that have something to mend. Slips whose code is allowed stay.
pub fn plan<'a>(game: &'a Game, levels: &Levels) -> Result<Vec<FileFix<'a>>, UnknownCode> {
    let policy = Policy::new(levels, &game.settings().lints)?;
    let plans = game.documents().iter().filter_map(|file| {
        let (id, source) = (file.file(), game.file(file.file()));
        let path =
            source.disk_path().filter(|_| may_change(source) && !game.is_never_opened(id))?;
        let has_menus = game.is_gamedata(id, "sidedata");
        let outcome = mend(file, game.settings().encoding, has_menus, &policy).transpose()?;
        Some(FileFix { path, outcome })
    });
    Ok(plans.collect())
}

/// Whether this is a loose file of the source.
pub(crate) fn may_change(file: &LayerEntry) -> bool {
    file.disk_path().is_some() && !file.in_base()
}

fn mend(
    file: &Document,
    target: &'static Encoding,
    has_menus: bool,
    policy: &Policy,
) -> Result<Option<Mended>, Obstacle> {
    let (mut latest, mut changes) = (None, Vec::new());
    if let Some(bytes) = recoded(file.saved(), target)? {
        latest = Some(Document::parse(file.file(), bytes));
        changes.push((1, Change::Recode(target)));
    }
    // One mend can lay bare another: a swallowed `canbuild2` is no gap, and hides any real one.
    loop {
        let current = latest.as_ref().unwrap_or(file);
        let is_wanted = |edit: &Edit| current.is_refused() || !policy.allows(edit.change.code());
        let mut edits = semicolons(current);
        edits.retain(is_wanted);
        if edits.is_empty() && has_menus && !policy.allows(Code::NumberingGap) {
            edits = numbering::gaps(current);
        }
        if edits.is_empty() {
            changes.sort_by_key(|&(line, _)| line);
            return Ok(latest.map(|mended| Mended { bytes: mended.saved().to_vec(), changes }));
        }
        let (mut line, mut counted) = (1, 0);
        for edit in &edits {
            line += memchr::memchr_iter(b'\n', &current.saved()[counted..edit.range.start]).count();
            counted = edit.range.start;
            changes.push((line, edit.change));
        }
        latest = Some(apply(current, &edits));
    }
}

/// `file` after `edits`, which are in order.
pub(crate) fn apply(file: &Document, edits: &[Edit]) -> Document {
    let (old, mut new, mut copied) = (file.saved(), Vec::new(), 0);
    for Edit { range, change } in edits {
        new.extend_from_slice(&old[copied..range.start]);
        match change {
            Change::AddSemicolon => new.push(b';'),
            Change::Renumber { to, .. } => new.extend(to.to_string().bytes()),
            Change::RemoveSemicolon | Change::Recode(_) => {}
        }
        copied = range.end;
    }
    new.extend_from_slice(&old[copied..]);
    Document::parse(file.file(), new)
}

impl Change {
    fn code(self) -> Code {
        match self {
            Self::Recode(_) => Code::ByteOrderMark,
            Self::AddSemicolon => Code::MissingSemicolon,
            Self::RemoveSemicolon => Code::StrayText,
            Self::Renumber { .. } => Code::NumberingGap,
        }
    }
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
