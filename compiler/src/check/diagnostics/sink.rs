//! Gathers diagnostics while the compiler works, on any number of threads.
//!
//! Invariant: every fault is counted, and what is kept is bounded: the first few of each kind, in
//! the order that one thread would have found them.

use std::collections::BTreeMap;

use rayon::prelude::*;
use tadb_schema::Table;

use super::{Code, Diagnostic, Diagnostics, Fault, Label, Level, Place, Policy, Tally};
use crate::base::Span;
use crate::input::game::Game;

/// Where one thread reports faults. Forks of a sink merge back into it.
pub(crate) struct Sink<'a> {
    pub(crate) game: &'a Game,
    policy: &'a Policy,
    /// Text that a fault of syntax has put in the wrong section, in order and without overlaps.
    muted: &'a [Span],
    kept: BTreeMap<Kind, Vec<Diagnostic>>,
    unlisted: Tally,
    left_out: usize,
    /// Names whose definitions were lost to a fault that has been reported, in lower case.
    lost: Vec<(Table, String)>,
}

/// Each kind has its own room, so that notes and a base's faults never crowd out a warning.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Kind {
    code: Code,
    level: Level,
    in_base: bool,
}

impl<'a> Sink<'a> {
    pub(crate) fn new(game: &'a Game, policy: &'a Policy, muted: &'a [Span]) -> Self {
        let (kept, unlisted, lost) = Default::default();
        Self { game, policy, muted, kept, unlisted, left_out: 0, lost }
    }

    fn fork(&self) -> Self {
        Self::new(self.game, self.policy, self.muted)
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
        if self.needs_words(code, chosen, &place) {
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

    /// Whether faults that lie wholly in a base are listed.
    pub(crate) fn lists_base(&self) -> bool {
        self.policy.list_all
    }

    /// If not, the fault has been counted or muted.
    fn needs_words(&mut self, code: Code, level: Level, place: &Place) -> bool {
        if level != Level::Error && !code.is_of_syntax() && self.is_muted(place) {
            return false;
        }
        let kind = Kind { code, level, in_base: self.is_in_base(place) };
        if level == Level::Note && !self.policy.list_all {
            self.unlisted.count(level, kind.in_base);
            return false;
        }
        // Only its other places can tell whether a fault lies wholly in a base.
        kind.in_base || self.make_room(kind)
    }

    fn is_muted(&self, place: &Place) -> bool {
        let Place::Span(span) = place else { return false };
        let after = self.muted.partition_point(|it| (it.file, it.start) <= (span.file, span.start));
        self.muted[..after].last().is_some_and(|it| it.file == span.file && span.start < it.end)
    }

    /// Whether one more of this kind can be kept. If not, it is counted as left out.
    fn make_room(&mut self, kind: Kind) -> bool {
        let has_room = self.kept.get(&kind).map_or(0, Vec::len) < self.policy.most_of_a_code;
        if !has_room {
            self.unlisted.count(kind.level, kind.in_base);
            self.left_out += 1;
        }
        has_room
    }

    #[cold]
    fn keep(&mut self, code: Code, [own, chosen]: [Level; 2], place: Place, fault: Fault) {
        let Fault { message, label, related, notes, mut help, cause, is_mendable } = fault;
        let in_base =
            self.is_in_base(&place) && related.iter().all(|label| self.is_in_base(&label.place));
        // A mod's choices are about the mod: they do not deny the game beneath it.
        let level = if in_base { own } else { chosen };
        if in_base && level != Level::Error && !self.policy.list_all {
            return self.unlisted.count(level, in_base);
        }
        let may_change = |file| crate::check::fix::may_change(self.game.file(file));
        if let Some(help) = &mut help
            && is_mendable
            && place.file().is_some_and(may_change)
        {
            *help += ", or run `tadb check --fix`";
        }
        let at = Label { place, text: label };
        self.push(Diagnostic { code, level, message, at, related, notes, help, cause, in_base });
    }

    fn push(&mut self, diagnostic: Diagnostic) {
        let Diagnostic { code, level, in_base, .. } = diagnostic;
        let kind = Kind { code, level, in_base };
        if self.make_room(kind) {
            self.kept.entry(kind).or_default().push(diagnostic);
        }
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
        self.kept.keys().any(|kind| kind.level == Level::Error)
    }

    /// Runs two jobs in parallel, each with a sink.
    pub(crate) fn join<A: Send, B: Send>(
        &mut self,
        first: impl FnOnce(&mut Self) -> A + Send,
        second: impl FnOnce(&mut Self) -> B + Send,
    ) -> (A, B) {
        let mut fork = self.fork();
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
            let mut fork = self.fork();
            (vec![job(&mut fork, item)], fork)
        };
        // Merging on the way keeps few forks alive, however many items there are.
        let done = items.with_max_len(1).map(run).reduce_with(|mut first, mut second| {
            first.0.append(&mut second.0);
            first.1.merge(second.1);
            first
        });
        let Some((results, fork)) = done else { return Vec::new() };
        self.merge(fork);
        results
    }

    fn merge(&mut self, mut fork: Self) {
        self.unlisted.add(fork.unlisted);
        self.left_out += fork.left_out;
        self.lost.append(&mut fork.lost);
        fork.kept.into_values().flatten().for_each(|diagnostic| self.push(diagnostic));
    }

    /// Everything found: first the hint that a base is missing, then by level and by place.
    pub(crate) fn finish(self) -> Diagnostics {
        let mut listed: Vec<_> = self.kept.into_values().flatten().collect();
        listed.sort_by_cached_key(|it| {
            let start = if let Place::Span(span) = it.at.place { span.start } else { 0 };
            let is_hint = it.code == Code::MissingTable && !it.in_base;
            (!is_hint, it.in_base, it.level, it.at.place.file(), start)
        });
        Diagnostics { listed, unlisted: self.unlisted, left_out: self.left_out }
    }
}
