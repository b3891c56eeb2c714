//! The definitions that lost to a record: replaced, repeated, or in a hidden copy of its file.

use foldhash::{HashMap, HashSet};
use tadb_schema::{Table, fold};

use super::{Step, quoted, value_name};
use crate::base::Span;
use crate::check::diagnostics::Locator;
use crate::compile::Compilation;
use crate::input::game::Game;
use crate::rules::{Outcome, Reason};
use crate::syntax::Section;

/// All that lost to one record.
#[derive(Default)]
pub(super) struct Rivals {
    /// Each definition as a whole.
    pub(super) sections: Vec<Step>,
    /// Their lines, by what the value that they would have set is called.
    lines: HashMap<String, Vec<Step>>,
}

/// Makes the step for some text of a rival, from that text and its place.
type MakeStep<'a> = &'a dyn Fn(String, Span) -> Step;

impl Rivals {
    /// Those of the record of `table` that was read from `own`.
    pub(super) fn of(
        compiled: &Compilation,
        locator: &Locator<'_>,
        table: Table,
        own: Section<'_>,
    ) -> Self {
        use Reason::{Repeated, SlotTaken, UnitNameTaken};
        const REPEAT: &str = "in a later section of the name";
        const HIDDEN: &str = "in a hidden copy of the file";

        let (game, mut rivals) = (&compiled.game, Self::default());
        let inner: HashSet<_> = own.sections().map(Section::id).collect();
        for decision in compiled.decisions.iter() {
            let (winner, why) = match decision.outcome {
                Outcome::Dropped(SlotTaken { by, .. }) => {
                    (by, "in an earlier weapon with this `ID`")
                }
                Outcome::Dropped(UnitNameTaken { by, .. }) => {
                    (by, "in another file with this `UnitName`")
                }
                Outcome::Dropped(Repeated { first })
                | Outcome::Shadowed { table: Table::SoundCategory, first } => (first, REPEAT),
                _ => continue,
            };
            let step = |text, span| Step::at(locator, format!("{text} {why}"), span);
            if winner == own.id() {
                rivals.add(game, game.section(decision.node.section), &step);
            } else if inner.contains(&winner) {
                rivals.add_lines(game, game.section(decision.node.section), true, &step);
            }
        }

        for (file, copy) in game.load_hidden(own.id().file) {
            let ends: Vec<_> = memchr::memchr_iter(b'\n', copy.saved()).collect();
            let line = |span: Span| ends.partition_point(|&end| end < span.range().start) + 1;
            let step = |text: &str, line| Step {
                words: format!("{text} {HIDDEN}"),
                at: Some((file.to_string(), line)),
            };
            let namesake = match table {
                Table::GamedataFile => Some(copy.root()),
                _ => copy.root().sections().find(|it| fold::eq(it.name(), own.name())),
            };
            match namesake {
                Some(rival) => rivals.add(game, rival, &|text, at| step(&text, Some(line(at)))),
                None => rivals.sections.push(step("whatever is", None)),
            }
        }
        rivals
    }

    /// Their lines for the value that is called `name`.
    pub(super) fn lines(&self, name: &str) -> Vec<Step> {
        self.lines.get(name).cloned().unwrap_or_default()
    }

    fn add(&mut self, game: &Game, rival: Section<'_>, step: MakeStep<'_>) {
        self.sections.push(step(format!("[{}]", game.quote(rival.name())), rival.span()));
        self.add_lines(game, rival, false, step);
        rival.sections().for_each(|inner| self.add_lines(game, inner, true, step));
    }

    fn add_lines(&mut self, game: &Game, section: Section<'_>, is_inner: bool, step: MakeStep<'_>) {
        let named = section.entries().map(|it| (value_name(game, it, is_inner), it));
        for (name, last) in HashMap::from_iter(named) {
            self.lines.entry(name).or_default().push(step(quoted(game, last), last.key_span()));
        }
    }
}
