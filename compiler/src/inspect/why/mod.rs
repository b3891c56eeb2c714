//! Traces a stored value back to its line, and to the lines that lost to it.
//!
//! Invariant: a value is always read from the pack, and never worked out again here. Nothing is
//! recorded while compiling, so a build pays nothing for this.

mod facts;
mod menus;
mod rivals;
mod values;

use tadb_runtime::Pack;
use tadb_schema::{Row, Table};

use self::facts::{Fact, Source};
use self::rivals::Rivals;
pub(crate) use self::rivals::claims;
use crate::base::Span;
use crate::base::Suggester;
use crate::check::diagnostics::Locator;
use crate::compile::Compilation;
use crate::input::game::Game;
use crate::rules::Origins;
use crate::syntax::{KeyValue, Section};

/// Where a record or a value comes from.
#[derive(Debug, Default)]
pub struct Trace {
    /// What made it so, in the order that the game applies them.
    pub from: Vec<Step>,
    /// What would have counted otherwise.
    pub beaten: Vec<Step>,
}

/// One line of a mod, or one rule of the game.
#[derive(Debug)]
pub struct Step {
    /// What it is. It holds the mod's text as it is.
    pub words: String,
    /// `file:line`, unless it is a rule.
    pub at: Option<String>,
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
    game: &'a Game,
    origins: &'a Origins,
    pack: &'a Pack<'a>,
    locator: Locator<'a>,
    table: Table,
    row: Row<'a>,
    /// The section that it was read from, if one was.
    section: Option<Section<'a>>,
    rivals: Rivals<'a>,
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
        let Compilation { game, origins, .. } = compiled;
        let section = origins.of(table, position).map(|id| game.section(id));
        let rivals = section.map(|section| Rivals::of(game, table, section)).unwrap_or_default();
        Self { game, origins, pack, locator: Locator::new(game), table, row, section, rivals }
    }

    /// The record's own section, and the definitions that lost to it.
    pub fn trace_record(&self) -> Trace {
        let from = match self.section {
            Some(section) if self.table == Table::GamedataFile => {
                self.step("the whole file", section.span())
            }
            Some(section) => {
                self.step(format!("[{}]", self.game.quote(section.name())), section.span())
            }
            None if self.table == Table::LosTable => {
                Step::rule("`numtables`, which counts a table that is absent")
            }
            None => Step::rule("menu entries whose builder or unit is absent"),
        };
        let beaten = self.rivals.iter().map(|rival| {
            let name = rival.section.map(|it| format!("[{}] ", self.game.quote(it.name())));
            let span = rival.section.map(Section::span);
            rival.step(&self.locator, name.as_deref().unwrap_or("whatever is "), span)
        });
        Trace { from: vec![from], beaten: beaten.collect() }
    }

    /// Each value that some line has a part in, after `key = value`.
    pub fn trace_all(&self) -> Vec<(String, Trace)> {
        let traces = self.facts().into_iter().map(|fact| self.trace(&fact));
        traces
            .filter(|(_, trace)| trace.from.iter().chain(&trace.beaten).any(|it| it.at.is_some()))
            .collect()
    }

    /// The value of a key, or of each member of a list, after `key = value`.
    pub fn trace_key(&self, key: &str) -> Result<Vec<(String, Trace)>, UnknownKey> {
        let mut facts = self.facts();
        let is_field = facts.iter().any(|fact| fact.name.eq_ignore_ascii_case(key));
        let (found, others): (Vec<_>, _) = facts.drain(..).partition(|fact| {
            if is_field { fact.name.eq_ignore_ascii_case(key) } else { fact.answers_to(key) }
        });
        let found = if found.is_empty() { Vec::from_iter(self.unlisted_fact(key)) } else { found };
        if found.is_empty() {
            let names = others.iter().flat_map(|fact| [&*fact.name, fact.list]);
            let nearest = Suggester::new(names).nearest(key).map(str::to_owned);
            return Err(UnknownKey { key: key.to_owned(), nearest });
        }
        Ok(found.iter().map(|fact| self.trace(fact)).collect())
    }

    fn trace(&self, fact: &Fact<'a>) -> (String, Trace) {
        let trace = match &fact.source {
            Source::Field(field) => self.trace_field(field),
            Source::Key { within, key } => self.trace_written(within.as_deref(), key),
            Source::Lines(lines) => self.trace_lines(lines),
            Source::Unused(lines, why) => {
                let beaten = lines.iter().map(|&entry| self.line(entry, why));
                Trace { from: Vec::new(), beaten: beaten.collect() }
            }
        };
        (
            format!(
                "{} = {}",
                fact.name,
                if fact.value.is_empty() { "(empty)" } else { &fact.value }
            ),
            trace,
        )
    }

    fn step(&self, words: impl Into<String>, span: Span) -> Step {
        Step { words: words.into(), at: Some(place(&self.locator, span)) }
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

/// `file:line`
pub(crate) fn place(locator: &Locator<'_>, span: Span) -> String {
    format!(
        "{}:{}",
        locator.game().file(span.file),
        locator.line_at(span.file, span.range().start).0
    )
}

/// The fields of `section` with this key, in file order.
fn written<'a>(game: &Game, section: Section<'a>, key: &str) -> Vec<KeyValue<'a>> {
    section.entries().filter(|entry| game.decode(entry.key()).eq_ignore_ascii_case(key)).collect()
}
