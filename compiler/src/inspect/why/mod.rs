//! Traces a stored value back to its line, and to the lines that lost to it.
//!
//! Invariant: a value is read from the pack, and its way there from what the rules recorded.

mod rivals;
mod values;

use foldhash::HashMap;
use tadb_runtime::Pack;
use tadb_schema::{Row, Table};

use self::rivals::Rivals;
use self::values::TracedValue;
use crate::base::{Span, Suggester};
use crate::check::diagnostics::Locator;
use crate::compile::Compilation;
use crate::input::game::Game;
use crate::rules::{self, Decisions, Detail, Outcome, Reason, RecordId};
use crate::syntax::{KeyValue, NodeId, Section};

/// Where a record or a value comes from.
#[derive(Debug, Default)]
pub struct Trace {
    /// What made it so, in the order that the game applies them.
    pub from: Vec<Step>,
    /// What would have counted otherwise.
    pub over: Vec<Step>,
}

/// One line of a mod, or one rule of the game.
#[derive(Clone, Debug)]
pub struct Step {
    /// What it is. It holds the mod's text as it is.
    pub words: String,
    /// Its file and line, unless it is a rule.
    pub at: Option<(String, Option<usize>)>,
}

/// A key that a record does not have.
#[derive(Debug, thiserror::Error)]
#[error("no key `{key}`{}", nearest.as_ref().map(|it| format!("; did you mean `{it}`?")).unwrap_or_default())]
pub struct UnknownKey {
    key: String,
    nearest: Option<String>,
}

/// One record, with the way back to its text.
pub struct Subject<'a> {
    compiled: &'a Compilation,
    game: &'a Game,
    pack: &'a Pack<'a>,
    locator: Locator<'a>,
    table: Table,
    record: RecordId,
    row: Row<'a>,
    /// The section that it was read from, if one was.
    section: Option<Section<'a>>,
    decisions: Decisions,
    outcomes: HashMap<NodeId, Vec<Outcome>>,
    /// For a key that is set again, the line before.
    overwritten: HashMap<NodeId, NodeId>,
    rivals: Rivals,
}

impl<'a> Subject<'a> {
    /// The record `row`, which is at `position` in a table of the pack that `compiled` made.
    pub fn new(
        compiled: &'a Compilation,
        pack: &'a Pack<'a>,
        table: Table,
        position: usize,
        row: Row<'a>,
    ) -> Self {
        let (game, record) = (&compiled.game, RecordId::new(table, position));
        let decisions = rules::decide(game, Detail::Record(record));
        let (mut outcomes, mut overwritten) = (HashMap::<_, Vec<_>>::default(), HashMap::default());
        for decision in decisions.iter() {
            match decision.outcome {
                Outcome::Dropped(Reason::Overwritten { by, .. }) => {
                    _ = overwritten.insert(by, decision.node)
                }
                outcome => outcomes.entry(decision.node).or_default().push(outcome),
            }
        }
        let (section, locator) =
            (decisions.of(table, position).map(|id| game.section(id)), compiled.locator());
        let rivals = Rivals::default();
        let subject = Self {
            compiled,
            game,
            pack,
            locator,
            table,
            record,
            row,
            section,
            decisions,
            outcomes,
            overwritten,
            rivals,
        };
        Self { rivals: section.map(|own| Rivals::of(&subject, own)).unwrap_or_default(), ..subject }
    }

    /// The record's own section, and the definitions that lost to it.
    pub fn trace_record(&self) -> Trace {
        let from = match self.section {
            Some(section) if self.table == Table::GamedataFile => {
                self.step("the whole file".into(), section.span())
            }
            Some(section) => {
                self.step(format!("[{}]", self.game.quote(section.name())), section.span())
            }
            None if self.table == Table::LosTable => {
                Step::rule("`numtables`, which counts a table that is absent")
            }
            None => Step::rule("menu entries whose builder or unit is absent"),
        };
        Trace { from: vec![from], over: self.rivals.sections.clone() }
    }

    /// Each value that some line has a part in.
    pub fn trace_all(&self) -> Vec<TracedValue> {
        let mut values = self.values();
        values
            .retain(|it| it.trace.from.iter().chain(&it.trace.over).any(|step| step.at.is_some()));
        values
    }

    /// The value of a key, or each value in a list.
    pub fn trace_key(&self, key: &str) -> Result<Vec<TracedValue>, UnknownKey> {
        let values = self.values();
        let is_name = values.iter().any(|it| it.name.eq_ignore_ascii_case(key));
        let (found, others): (Vec<_>, Vec<_>) = values.into_iter().partition(|it| {
            let (first, last) = it.name.rsplit_once('.').unwrap_or_default();
            let other_names = [it.list, &format!("{}.{}", it.list, it.name), first, last];
            let is_key = |name: &&str| !name.is_empty() && name.eq_ignore_ascii_case(key);
            if is_name { is_key(&&*it.name) } else { other_names.iter().any(is_key) }
        });
        if !found.is_empty() {
            return Ok(found);
        }
        let nearest = Suggester::new(others.iter().flat_map(|it| [&*it.name, it.list]))
            .nearest(key)
            .map(str::to_owned);
        self.unstored(key, others)
            .map(|it| vec![it])
            .ok_or(UnknownKey { key: key.to_owned(), nearest })
    }

    fn outcomes(&self, node: impl Into<NodeId>) -> &[Outcome] {
        self.outcomes.get(&node.into()).map_or(&[], Vec::as_slice)
    }

    /// What the value of a line is called: its key, after its section if that lies within the record's.
    fn name_of(&self, line: KeyValue<'_>, is_inner: bool) -> String {
        let key = self.game.quote(line.key());
        let name = if is_inner {
            format!("{}.{key}", self.game.quote(line.section().name()))
        } else {
            key
        };
        name.to_ascii_lowercase()
    }

    fn step(&self, words: String, span: Span) -> Step {
        let line = self.locator.line_at(span.file, span.range().start).0;
        Step { words, at: Some((self.game.file(span.file).to_string(), Some(line))) }
    }

    /// A field as it is written, and then `more`.
    fn line(&self, entry: KeyValue<'_>, more: &str) -> Step {
        self.step(self.quoted(entry) + more, entry.key_span())
    }

    fn quoted(&self, entry: KeyValue<'_>) -> String {
        format!("`{}={}`", self.game.quote(entry.key()), self.game.quote(entry.value()))
    }
}

impl Step {
    fn rule(words: impl Into<String>) -> Self {
        Self { words: words.into(), at: None }
    }
}
