//! Counts every fault at its level, and keeps those that are to be listed.
//!
//! Invariant: what is kept is bounded: the first few of each kind.

use std::collections::BTreeMap;

use super::{Code, Diagnostic, Diagnostics, Fault, Label, Level, Place, Policy};
use crate::base::Span;

pub(crate) struct Reporter {
    policy: Policy,
    /// Whether each file lies in a base.
    in_base: Vec<bool>,
    /// Text that a fault of syntax has put in the wrong section, in order and without overlaps.
    muted: Vec<Span>,
    kept: BTreeMap<Kind, Vec<Diagnostic>>,
    /// All but the list.
    result: Diagnostics,
}

/// Each kind has its own room, so that notes and a base's faults never crowd out a warning.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Kind {
    code: Code,
    level: Level,
    in_base: bool,
}

impl Reporter {
    pub(crate) fn new(policy: Policy, in_base: Vec<bool>, muted: Vec<Span>) -> Self {
        Self { policy, in_base, muted, kept: BTreeMap::new(), result: Diagnostics::default() }
    }

    /// Reports a fault. `words` runs only if the diagnostic may be listed.
    #[inline]
    pub(crate) fn report(
        &mut self,
        level: Level,
        code: Code,
        place: Place,
        words: impl FnOnce() -> Fault,
    ) {
        match self.policy.level(code, level) {
            Some(chosen) if self.needs_words(code, chosen, &place) => {
                self.keep(code, [level, chosen], place, words())
            }
            None if level == Level::Warning && !self.is_in_base(&place) => self.result.allowed += 1,
            _ => {}
        }
    }

    /// Records that the files which the rules name were looked for.
    pub(crate) fn files_are_checked(&mut self) {
        self.result.files_checked = true;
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
            self.result.unlisted.count(level, kind.in_base);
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
            self.result.unlisted.count(kind.level, kind.in_base);
            self.result.left_out += 1;
        }
        has_room
    }

    #[cold]
    fn keep(&mut self, code: Code, [own, chosen]: [Level; 2], place: Place, fault: Fault) {
        let Fault { message, label, related, notes, help, cause, fix } = fault;
        let in_base =
            self.is_in_base(&place) && related.iter().all(|label| self.is_in_base(&label.place));
        // A mod's choices are about the mod: they do not deny the game beneath it.
        let level = if in_base { own } else { chosen };
        if in_base && level != Level::Error && !self.policy.list_all {
            return self.result.unlisted.count(level, in_base);
        }
        let at = Label { place, text: label };
        self.push(Diagnostic {
            code,
            level,
            message,
            at,
            related,
            notes,
            help,
            cause,
            in_base,
            fix,
        });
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
            _ => place.file().is_some_and(|file| self.in_base[file.index()]),
        }
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.kept.keys().any(|kind| kind.level == Level::Error)
    }

    /// Everything found: first the hint that a base is missing, then by level and by place.
    pub(crate) fn finish(self) -> Diagnostics {
        let mut listed: Vec<_> = self.kept.into_values().flatten().collect();
        listed.sort_by_cached_key(|it| {
            let start = if let Place::Span(span) = it.at.place { span.start } else { 0 };
            let is_hint = it.code == Code::MissingTable && !it.in_base;
            (!is_hint, it.in_base, it.level, it.at.place.file(), start)
        });
        Diagnostics { listed, ..self.result }
    }
}
