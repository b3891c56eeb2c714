//! The definitions that lost to a record: replaced, repeated, or in a hidden copy of its file.

use foldhash::HashMap;
use tadb_schema::{Table, fold};

use super::{Step, Subject};
use crate::rules::{Outcome, Reason};
use crate::syntax::{KeyValue, Section};

/// All that lost to one record.
#[derive(Default)]
pub(super) struct Rivals {
    /// Each definition as a whole.
    pub(super) sections: Vec<Step>,
    /// Their lines, by what the value that they would have set is called.
    pub(super) lines: HashMap<String, Vec<Step>>,
}

impl Rivals {
    pub(super) fn of(subject: &Subject<'_>, own: Section<'_>) -> Self {
        const REPEAT: &str = "in a later section of the name";
        const HIDDEN: &str = "in a hidden copy of the file";

        let (game, mut rivals) = (subject.game, Self::default());
        let inner: foldhash::HashSet<_> = own.sections().map(Section::id).collect();
        for decision in subject.decisions.iter() {
            let (winner, why) = match decision.outcome {
                Outcome::Dropped(Reason::SlotTaken { by, .. }) => {
                    (by, "in an earlier weapon with this `ID`")
                }
                Outcome::Dropped(Reason::UnitNameTaken { by, .. }) => {
                    (by, "in another file with this `UnitName`")
                }
                Outcome::Dropped(Reason::Repeated { first })
                | Outcome::Shadowed { table: Table::SoundCategory, first } => (first, REPEAT),
                _ => continue,
            };
            let (loser, step) =
                (game.section(decision.node.section), |words, span| subject.step(words, span));
            if winner == own.id() {
                rivals.add(subject, loser, why, step);
            } else if inner.contains(&winner) {
                rivals.add_lines(subject, loser, true, why, &step);
            }
        }

        for (file, copy) in game.load_hidden(own.id().file) {
            let ends: Vec<_> = memchr::memchr_iter(b'\n', copy.saved()).collect();
            let at = |line| Some((file.to_string(), line));
            let step = |words, span: crate::base::Span| Step {
                words,
                at: at(Some(ends.partition_point(|&end| end < span.range().start) + 1)),
            };
            let namesake = match subject.table {
                Table::GamedataFile => Some(copy.root()),
                _ => copy.root().sections().find(|it| fold::eq(it.name(), own.name())),
            };
            match namesake {
                Some(section) => rivals.add(subject, section, HIDDEN, step),
                None => rivals
                    .sections
                    .push(Step { words: format!("whatever is {HIDDEN}"), at: at(None) }),
            }
        }
        rivals
    }

    fn add(
        &mut self,
        subject: &Subject<'_>,
        rival: Section<'_>,
        why: &str,
        step: impl Fn(String, crate::base::Span) -> Step,
    ) {
        self.sections
            .push(step(format!("[{}] {why}", subject.game.quote(rival.name())), rival.span()));
        self.add_lines(subject, rival, false, why, &step);
        rival.sections().for_each(|inner| self.add_lines(subject, inner, true, why, &step));
    }

    fn add_lines(
        &mut self,
        subject: &Subject<'_>,
        section: Section<'_>,
        is_inner: bool,
        why: &str,
        step: &impl Fn(String, crate::base::Span) -> Step,
    ) {
        let last: HashMap<String, KeyValue<'_>> =
            section.entries().map(|it| (subject.name_of(it, is_inner), it)).collect();
        for (name, entry) in last {
            let line = step(format!("{} {why}", subject.quoted(entry)), entry.key_span());
            self.lines.entry(name).or_default().push(line);
        }
    }
}
