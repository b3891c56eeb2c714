//! What a lint works with: the game, somewhere to report to, and the names already accounted for.

use foldhash::HashMap;
use tadb_schema::Table;

use super::diagnostics::{Code, Fault, Level, Place, Policy, Reporter};
use super::fix;
use crate::base::{FileId, Span};
use crate::input::game::Game;

/// The names, in lower case, whose definitions a reported fault has lost; each with its file where
/// the game does not read the file, or that part of it.
pub(crate) type LostNames = HashMap<(Table, String), Option<FileId>>;

pub(crate) struct Checker<'a> {
    pub(crate) game: &'a Game,
    pub(crate) reporter: Reporter,
    pub(super) lost: LostNames,
}

impl<'a> Checker<'a> {
    pub(super) fn new(game: &'a Game, policy: Policy, muted: Vec<Span>) -> Self {
        let in_base = game.sources().files().iter().map(|file| file.in_base()).collect();
        Self { game, reporter: Reporter::new(policy, in_base, muted), lost: LostNames::default() }
    }

    /// Reports a fault. `words` runs only if the diagnostic may be listed.
    #[inline]
    pub(crate) fn report(
        &mut self,
        level: Level,
        code: Code,
        place: impl Into<Place>,
        words: impl FnOnce() -> Fault,
    ) {
        let (game, place) = (self.game, place.into());
        let file = place.file();
        self.reporter.report(level, code, place, || {
            words().offer_fix(file.is_some_and(|file| fix::may_change(game.file(file))))
        });
    }

    pub(crate) fn warn(
        &mut self,
        code: Code,
        place: impl Into<Place>,
        words: impl FnOnce() -> Fault,
    ) {
        self.report(Level::Warning, code, place, words);
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.reporter.has_errors()
    }

    /// Whether a hint for a fault at `span` would be read. Looking for the nearest name is slow.
    pub(crate) fn wants_hint(&self, span: Span) -> bool {
        self.reporter.lists_base() || !self.game.file(span.file).in_base()
    }

    /// Records that a reported fault lost the definition of `name`, so that its users are not
    /// reported as well.
    pub(crate) fn mark_lost(&mut self, table: Table, name: &[u8], unread_file: Option<FileId>) {
        let file =
            self.lost.entry((table, self.game.decode(name).to_ascii_lowercase())).or_default();
        *file = file.or(unread_file);
    }

    pub(crate) fn is_lost(&self, table: Table, name: &str) -> bool {
        !self.lost.is_empty() && self.lost.contains_key(&(table, name.to_ascii_lowercase()))
    }
}
