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
use super::section_of;
use super::traced::Traced;
use crate::base::{Span, Suggester};
use crate::check::diagnostics::Locator;
use crate::compile::Compilation;
use crate::input::game::Game;
use crate::rules::{Detail, Outcome, Reason, RecordId};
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
    traced: Traced<'a>,
    locator: Locator<'a>,
    record: RecordId,
    row: Row<'a>,
    /// The section that it was read from, if one was.
    section: Option<Section<'a>>,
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
        let traced = Traced::new(game, pack, Detail::Record(record));
        let overwritten = traced.decisions.iter().filter_map(|it| match it.outcome {
            Outcome::Dropped(Reason::Overwritten { by, .. }) => Some((by, it.node)),
            _ => None,
        });
        let (overwritten, locator) = (overwritten.collect(), compiled.locator());
        let section = section_of(compiled, record);
        let rivals =
            section.map(|own| Rivals::of(compiled, &locator, table, own)).unwrap_or_default();
        Self { compiled, game, traced, locator, record, row, section, overwritten, rivals }
    }

    /// The record's own section, and the definitions that lost to it.
    pub fn trace_record(&self) -> Trace {
        let from = match (self.section, self.record.table) {
            (Some(file), Table::GamedataFile) => self.step("the whole file".into(), file.span()),
            (Some(own), _) => self.step(format!("[{}]", self.game.quote(own.name())), own.span()),
            (None, Table::LosTable) => {
                Step::rule("`numtables`, which counts a table that is absent")
            }
            (None, _) => Step::rule("menu entries whose builder or unit is absent"),
        };
        Trace { from: vec![from], over: self.rivals.sections.clone() }
    }

    /// Each value that some line has a part in.
    pub fn trace_all(&self) -> Vec<TracedValue> {
        let has_line = |it: &Trace| it.from.iter().chain(&it.over).any(|step| step.at.is_some());
        self.values().into_iter().filter(|it| has_line(&it.trace)).collect()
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
        let names = Suggester::new(others.iter().flat_map(|it| [&*it.name, it.list]));
        let unknown = UnknownKey { key: key.into(), nearest: names.nearest(key).map(Into::into) };
        Ok(vec![self.unstored(key, others).ok_or(unknown)?])
    }

    fn step(&self, words: String, span: Span) -> Step {
        Step::at(&self.locator, words, span)
    }

    /// A field as it is written, and then `more`.
    fn line(&self, entry: KeyValue<'_>, more: &str) -> Step {
        self.step(quoted(self.game, entry) + more, entry.key_span())
    }
}

impl Step {
    fn rule(words: impl Into<String>) -> Self {
        Self { words: words.into(), at: None }
    }

    fn at(locator: &Locator<'_>, words: String, span: Span) -> Self {
        let file = locator.game().file(span.file).to_string();
        Self { words, at: Some((file, Some(locator.line(span)))) }
    }
}

/// What the value of a line is called: its key, after its section if that lies within the record's.
fn value_name(game: &Game, line: KeyValue<'_>, is_inner: bool) -> String {
    let section = is_inner.then(|| game.quote(line.section().name()) + ".");
    (section.unwrap_or_default() + &game.quote(line.key())).to_ascii_lowercase()
}

fn quoted(game: &Game, entry: KeyValue<'_>) -> String {
    format!("`{}={}`", game.quote(entry.key()), game.quote(entry.value()))
}
