//! One thing to tell an author, and all of them together.

use std::fmt;

use super::Code;
use crate::base::{FileId, Span, counted};
use crate::check::fix::Fix;
use crate::input::sources::LayerEntry;

/// How much a diagnostic matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// No truthful pack can be made.
    Error,
    /// A warning or a note that the user asked to fail the build. It is shown as an error.
    Denied,
    /// The game loads something other than what the author meant.
    Warning,
    /// Harmless.
    Note,
}

impl Level {
    /// Its name in output.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Error | Self::Denied => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }

    /// A note if the fault is `harmless`, and otherwise a warning.
    pub(crate) const fn note_if(harmless: bool) -> Self {
        if harmless { Self::Note } else { Self::Warning }
    }
}

/// What a diagnostic points at.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Place {
    /// The sources as a whole.
    Nowhere,
    /// An archive, a folder, or a file that the game does not read.
    Path {
        /// Its place on disk.
        path: String,
        /// Its path in the game, which is the same wherever the mod lies.
        in_game: String,
        /// Whether it lies in a base.
        in_base: bool,
    },
    /// A whole rule file.
    File(FileId),
    /// Some text in a rule file.
    Span(Span),
}

impl Place {
    /// The rule file that it is in.
    pub fn file(&self) -> Option<FileId> {
        match *self {
            Self::File(file) | Self::Span(Span { file, .. }) => Some(file),
            Self::Nowhere | Self::Path { .. } => None,
        }
    }
}

impl From<Span> for Place {
    fn from(span: Span) -> Self {
        Self::Span(span)
    }
}

impl From<FileId> for Place {
    fn from(file: FileId) -> Self {
        Self::File(file)
    }
}

impl From<&LayerEntry> for Place {
    fn from(entry: &LayerEntry) -> Self {
        Self::Path {
            path: entry.to_string(),
            in_game: entry.path().into_owned(),
            in_base: entry.in_base(),
        }
    }
}

/// A place, and what to see there.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Label {
    /// The place.
    pub place: Place,
    /// A few words, or none.
    pub text: String,
}

/// What the game will do, where, and how to mend it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The kind of fault.
    pub code: Code,
    /// How much it matters, under the user's settings.
    pub level: Level,
    /// The consequence, in one line. It has no line numbers, so that it survives lines moving.
    pub message: String,
    /// Where the fault is.
    pub at: Label,
    /// Other places that have a part in it.
    pub related: Vec<Label>,
    /// Further facts.
    pub notes: Vec<String>,
    /// The mend.
    pub help: Option<String>,
    /// Diagnostics with one code and one cause are shown as one in text.
    pub cause: Option<String>,
    /// Whether every place lies in a base.
    pub in_base: bool,
    /// What `check --fix` does about it.
    pub(crate) fix: Fix,
}

/// The words of a diagnostic, which are put together only if someone will read them.
pub(crate) struct Fault {
    pub(super) message: String,
    pub(super) label: String,
    pub(super) related: Vec<Label>,
    pub(super) notes: Vec<String>,
    pub(super) help: Option<String>,
    pub(super) cause: Option<String>,
    pub(super) fix: Fix,
}

impl Fault {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        let (label, related, notes, help, cause) = Default::default();
        Self { message: message.into(), label, related, notes, help, cause, fix: Ok(Vec::new()) }
    }

    /// Says what to see at the diagnostic's own place.
    pub(crate) fn label(self, text: impl Into<String>) -> Self {
        Self { label: text.into(), ..self }
    }

    /// Points at another place too.
    pub(crate) fn also(mut self, place: impl Into<Place>, text: impl Into<String>) -> Self {
        self.related.push(Label { place: place.into(), text: text.into() });
        self
    }

    pub(crate) fn note(mut self, text: impl Into<String>) -> Self {
        self.notes.push(text.into());
        self
    }

    pub(crate) fn note_if(self, applies: bool, text: &str) -> Self {
        if applies { self.note(text) } else { self }
    }

    pub(crate) fn help(self, text: impl Into<String>) -> Self {
        Self { help: Some(text.into()), ..self }
    }

    pub(crate) fn help_if(self, applies: bool, text: &str) -> Self {
        if applies { self.help(text) } else { self }
    }

    /// Gives it the edits that mend it.
    pub(crate) fn fix(self, fix: Fix) -> Self {
        Self { fix, ..self }
    }

    /// Keeps its edits, and says so in its help, only if `check --fix` may change the file.
    pub(crate) fn offer_fix(mut self, may_change: bool) -> Self {
        match (&mut self.help, &self.fix) {
            _ if !may_change => self.fix = Ok(Vec::new()),
            (Some(help), Ok(edits)) if !edits.is_empty() => *help += ", or run `tadb check --fix`",
            _ => {}
        }
        self
    }

    /// Offers the nearest name as the mend, if there is one.
    pub(crate) fn suggest(self, nearest: Option<&str>) -> Self {
        Self { help: nearest.map(|name| format!("did you mean `{name}`?")).or(self.help), ..self }
    }

    /// Has text output show this together with the others of its code that have this cause.
    pub(crate) fn cause(self, cause: impl Into<String>) -> Self {
        Self { cause: Some(cause.into()), ..self }
    }
}

/// Every diagnostic of one compilation.
#[derive(Debug, Default)]
pub struct Diagnostics {
    pub(super) listed: Vec<Diagnostic>,
    pub(super) unlisted: Tally,
    pub(super) left_out: usize,
    pub(super) allowed: usize,
    pub(super) files_checked: bool,
}

impl Diagnostics {
    /// Those to show, in order. Notes and faults of a base are among them only if all were asked for.
    pub fn listed(&self) -> &[Diagnostic] {
        &self.listed
    }

    /// How many would be listed but for [`Levels::most_of_a_code`](super::Levels). They are tallied.
    pub fn left_out(&self) -> usize {
        self.left_out
    }

    /// How many warnings in the source the settings or the caller allowed.
    pub fn allowed(&self) -> usize {
        self.allowed
    }

    /// Whether the models, scripts, pictures and sounds that the rules name were looked for. That
    /// takes the game's own files in some layer.
    pub fn files_checked(&self) -> bool {
        self.files_checked
    }

    /// Drops those that `keep` refuses.
    pub fn retain(&mut self, keep: impl FnMut(&Diagnostic) -> bool) {
        self.listed.retain(keep);
    }

    /// How many there are of each kind, listed or not.
    pub fn tally(&self) -> Tally {
        let mut tally = self.unlisted;
        for diagnostic in &self.listed {
            tally.count(diagnostic.level, diagnostic.in_base);
        }
        tally
    }
}

/// Counts of diagnostics. It displays as `1 error, 2 warnings, 3 notes`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Errors, in any layer.
    pub errors: usize,
    /// Denied diagnostics in the source.
    pub denied: usize,
    /// Warnings in the source.
    pub warnings: usize,
    /// Notes in the source.
    pub notes: usize,
    /// Warnings and notes that lie wholly in a base.
    pub in_base: usize,
}

impl Tally {
    /// Whether the source has anything worse than a note.
    pub fn has_findings(self) -> bool {
        self.errors + self.denied + self.warnings > 0
    }

    pub(super) fn count(&mut self, level: Level, in_base: bool) {
        *match level {
            Level::Error => &mut self.errors,
            _ if in_base => &mut self.in_base,
            Level::Denied => &mut self.denied,
            Level::Warning => &mut self.warnings,
            Level::Note => &mut self.notes,
        } += 1;
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.errors + self.denied > 0 {
            write!(f, "{}, ", counted(self.errors + self.denied, "error"))?;
        }
        write!(f, "{}", counted(self.warnings, "warning"))?;
        if self.notes > 0 {
            write!(f, ", {}", counted(self.notes, "note"))?;
        }
        if self.in_base > 0 {
            write!(f, ", {} in the base", self.in_base)?;
        }
        Ok(())
    }
}
