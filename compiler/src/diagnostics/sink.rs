//! Gathers diagnostics while the compiler works, on any number of threads.

use rayon::prelude::*;
use tadb_schema::Table;

use super::{Code, Diagnostic, Diagnostics, Fault, Label, Level, Place, Policy};
use crate::game::Game;

/// Where one thread reports faults. Forks of a sink merge back into it.
pub(crate) struct Sink<'a> {
    pub(crate) game: &'a Game,
    policy: &'a Policy,
    found: Diagnostics,
    /// Names whose definitions were lost to a fault that has been reported, in lower case.
    lost: Vec<(Table, String)>,
}

impl<'a> Sink<'a> {
    pub(crate) fn new(game: &'a Game, policy: &'a Policy) -> Self {
        Self { game, policy, found: Diagnostics::default(), lost: Vec::new() }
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
        let Some(chosen) = self.policy.level(code, level) else { return };
        let place = place.into();
        if chosen == Level::Note && !self.policy.list_all {
            self.found.unlisted.count(chosen, self.is_in_base(&place));
        } else {
            self.keep(code, [level, chosen], place, words());
        }
    }

    pub(crate) fn warn(
        &mut self,
        code: Code,
        place: impl Into<Place>,
        words: impl FnOnce() -> Fault,
    ) {
        self.report(Level::Warning, code, place, words);
    }

    #[cold]
    fn keep(&mut self, code: Code, [own, chosen]: [Level; 2], place: Place, fault: Fault) {
        let Fault { message, label, related, notes, help, cause } = fault;
        let in_base =
            self.is_in_base(&place) && related.iter().all(|label| self.is_in_base(&label.place));
        // A mod's choices are about the mod: they do not deny the game beneath it.
        let level = if in_base { own } else { chosen };
        if in_base && level != Level::Error && !self.policy.list_all {
            return self.found.unlisted.count(level, in_base);
        }
        let at = Label { place, text: label };
        self.found.listed.push(Diagnostic {
            code,
            level,
            message,
            at,
            related,
            notes,
            help,
            cause,
            in_base,
        });
    }

    fn is_in_base(&self, place: &Place) -> bool {
        match place {
            Place::Path { in_base, .. } => *in_base,
            _ => place.file().is_some_and(|file| self.game.file(file).in_base()),
        }
    }

    /// Records that a reported fault lost the definition of `name`, so that its users are not
    /// reported as well.
    pub(crate) fn lose(&mut self, table: Table, name: &[u8]) {
        self.lost.push((table, self.game.decode(name).to_ascii_lowercase()));
    }

    /// Hands over what [`Sink::lose`] has recorded.
    pub(crate) fn take_lost(&mut self) -> Vec<(Table, String)> {
        std::mem::take(&mut self.lost)
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.found.listed.iter().any(|diagnostic| diagnostic.level == Level::Error)
    }

    /// Runs two jobs in parallel, each with a sink.
    pub(crate) fn join<A: Send, B: Send>(
        &mut self,
        first: impl FnOnce(&mut Self) -> A + Send,
        second: impl FnOnce(&mut Self) -> B + Send,
    ) -> (A, B) {
        let mut fork = Self::new(self.game, self.policy);
        let results = rayon::join(|| first(self), || second(&mut fork));
        self.merge(fork);
        results
    }

    /// Runs `job` on each item in parallel, each with a sink, and keeps the order.
    pub(crate) fn each<I: IndexedParallelIterator, R: Send>(
        &mut self,
        items: I,
        job: impl Fn(&mut Self, I::Item) -> R + Sync,
    ) -> Vec<R> {
        let run = |item| {
            let mut fork = Self::new(self.game, self.policy);
            (job(&mut fork, item), fork)
        };
        let done: Vec<_> = items.with_max_len(1).map(run).collect();
        let merged = done.into_iter().map(|(result, fork)| {
            self.merge(fork);
            result
        });
        merged.collect()
    }

    fn merge(&mut self, mut fork: Self) {
        self.found.listed.append(&mut fork.found.listed);
        self.found.unlisted.notes += fork.found.unlisted.notes;
        self.found.unlisted.in_base += fork.found.unlisted.in_base;
        self.lost.append(&mut fork.lost);
    }

    /// Everything found: first the hint that a base is missing, then by level and by place.
    pub(crate) fn finish(mut self) -> Diagnostics {
        self.found.listed.sort_by_cached_key(|it| {
            let start = if let Place::Span(span) = it.at.place { span.start } else { 0 };
            (it.code != Code::MissingTable, it.in_base, it.level, it.at.place.file(), start)
        });
        self.found
    }
}
