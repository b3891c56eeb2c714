//! Lists a record's values, each with the lines that gave it and those that lost.

use tadb_schema::{Field, Pairs, Table, Value};

use super::{Step, Subject, Trace, quoted, value_name};
use crate::base::counted;
use crate::check::run_on;
use crate::inspect::section_of;
use crate::rules::value::read_number;
use crate::rules::{
    Decision, Numeric, Outcome, Reason, RecordId, Role, Source, name_of, shown, shown_with_stored,
};
use crate::syntax::{KeyValue, NodeId, Section};

const DEFAULT_DAMAGE: &str = "damage.default";

/// One stored value, or one line that was meant to give one.
pub struct TracedValue {
    /// What it is called: `range`, `damage.default`, `logo.x1`.
    pub name: String,
    /// The list that holds it, if one does.
    pub(super) list: &'static str,
    /// The value, for people.
    pub value: String,
    /// Where it comes from.
    pub trace: Trace,
}

impl TracedValue {
    /// Lines that were meant to give a value, and give none.
    fn not_stored(name: String, list: &'static str, over: Vec<Step>) -> Self {
        Self { name, list, value: "(not stored)".into(), trace: Trace { from: Vec::new(), over } }
    }
}

impl<'a> Subject<'a> {
    pub(super) fn values(&self) -> Vec<TracedValue> {
        let mut sources = Vec::from_iter(self.own_sources(self.record));
        sources.sort_by_key(|it| it.path);
        let (mut sources, mut values) = (&sources[..], Vec::new());
        for (number, (field, value)) in self.row.fields().enumerate() {
            let own;
            (own, sources) =
                sources.split_at(sources.partition_point(|it| it.path.field() <= number));
            let whole =
                |value, trace| TracedValue { name: field.key.into(), list: "", value, trace };
            if matches!(value, Value::List(_) | Value::Record(_)) && field.reader.is_none() {
                let mut members =
                    Vec::from_iter(own.iter().filter_map(|it| self.member(field, it)));
                members.extend(self.defaults(field, &value, &members));
                members.extend(self.lost_entries(field));
                values.extend(members.is_empty().then(|| whole(String::new(), Trace::default())));
                values.extend(members);
            } else {
                let line = own.first().and_then(|it| self.game.field(it.key));
                values.push(whole(shown_with_stored(field, &value), self.trace_field(field, line)));
            }
        }
        values
    }

    /// The lines that give `record` its values.
    fn own_sources(&self, record: RecordId) -> impl Iterator<Item = &Source> {
        self.traced.sources.iter().filter(move |it| it.record == record && it.is_own)
    }

    /// One of the record's own fields, which `line` sets if any does.
    fn trace_field(&self, field: &'static Field, line: Option<KeyValue<'a>>) -> Trace {
        let rule = || Step::rule(format!("the rule: {}", field.doc));
        if line.is_none() && field.reader.is_none() {
            return Trace { from: vec![rule()], over: Vec::new() };
        }
        let outcomes =
            |of: Option<Section<'a>>| of.into_iter().flat_map(|it| self.traced.outcomes(it));
        let class = outcomes(self.section).find_map(|it| match it {
            Outcome::Inherited { field: it, class } if it.key == field.key => {
                Some(RecordId { table: Table::MovementClass, position: class })
            }
            _ => None,
        });
        let (section, line) = class.map_or((self.section, line), |it| self.in_class(it, field));

        let mut trace =
            line.map_or_else(|| self.trace_default(field, section), |it| self.trace_line(it));
        if let Some((class, section)) = class.zip(section) {
            let words =
                format!("class {}: {}", name_of(self.traced.pack, class), trace.from[0].words);
            trace.from[0] = self.step(words, line.map_or(section.span(), KeyValue::key_span));
        }
        let is_adjusted = |it| matches!(it, Outcome::Adjusted(it) if it.key == field.key);
        trace.from.extend(outcomes(section).any(is_adjusted).then(rule));

        // The record's own key, where something else supplies the value or the key is not read.
        if (class.is_some() || line.is_none())
            && let Some(own) = self.section.and_then(|own| own.get(field.key))
        {
            trace.over.extend(self.trace_line(own).over);
            trace.over.push(match class {
                Some(_) => {
                    self.step(format!("the unit's own {}", quoted(self.game, own)), own.key_span())
                }
                None => self.line(own, ", which the game does not read here"),
            });
        }
        trace.over.extend(self.rivals.lines(field.key));
        trace
    }

    /// The section of a class, and the line that gives its `field`.
    fn in_class(
        &self,
        class: RecordId,
        field: &Field,
    ) -> (Option<Section<'a>>, Option<KeyValue<'a>>) {
        let fields = class.table.layout().fields;
        let source = self.own_sources(class).find(|it| fields[it.path.field()].key == field.key);
        (section_of(self.compiled, class), source.and_then(|it| self.game.field(it.key)))
    }

    /// A field that no line of `section` sets.
    fn trace_default(&self, field: &Field, section: Option<Section<'_>>) -> Trace {
        let default = match (field.default, field.default_from) {
            ("", "") => Step::rule("the default"),
            ("", default) | (default, _) => Step::rule(format!("the default, {default}")),
        };
        let swallowed = section.and_then(|it| run_on::swallower(it, field.key)).map(|it| {
            self.step(format!("a `{}` that runs on from another key", field.key), it.key_span())
        });
        Trace { from: vec![default], over: Vec::from_iter(swallowed) }
    }

    /// A line that counts, what reading did to its value, and the earlier lines of its key.
    fn trace_line(&self, line: KeyValue<'a>) -> Trace {
        let changes = self.traced.outcomes(line).filter_map(|outcome| match outcome {
            Outcome::Cut { width, .. } => Some(format!("the cut to {width} bytes")),
            Outcome::Misread(field) => match read_number(field, line.value()) {
                it if it.wraps => Some(format!("keeping only {}", counted(field.width, "low bit"))),
                it if it.rest.is_empty() => None,
                it => Some(format!("ignoring `{}`", self.game.quote(it.rest))),
            },
            _ => None,
        });
        let from = [self.line(line, "")].into_iter().chain(changes.map(Step::rule)).collect();
        let before = |later: &NodeId| self.overwritten.get(later).copied();
        let earlier = std::iter::successors(before(&line.into()), before);
        let earlier = earlier.filter_map(|it| self.game.field(it));
        let mut over: Vec<_> = earlier.map(|it| self.line(it, ", which comes earlier")).collect();
        over.reverse();
        Trace { from, over }
    }

    /// The value within a list, or within the HUD, that `source` gives.
    fn member(&self, list: &'static Field, source: &Source) -> Option<TracedValue> {
        let (line, (field, value)) = (self.game.field(source.key)?, source.path.follow(self.row)?);
        let is_inner = self.record.table != Table::Translation
            && self.section.is_some_and(|own| own.id() != source.key.section);
        let (mut name, mut value, mut trace) =
            (value_name(self.game, line, is_inner), shown(field, &value), self.trace_line(line));
        trace.over.extend(self.rivals.lines(&name));

        let number = |key| match self.row.value(list) {
            Value::List(items) => {
                Some(items.get(source.path.item())?.field(key)?.number()?.whole())
            }
            _ => None,
        };
        if let Some((page, button)) = number("page").zip(number("button")) {
            name = format!("{}.{value}", list.key);
            value = format!("page {page}, button {button}");
        } else if list.pairs == Pairs::Unread {
            value += match self.compiled.engine_reads(self.record.table, &name) {
                true => " (read by the profile's engine)",
                false => " (kept, but not read by the game)",
            };
            // A key that is set aside has a field of its name too.
            if self.row.layout().field(&name).is_some() {
                name = format!("{}.{name}", list.key);
            }
        }
        Some(TracedValue { name, list: list.key, value, trace })
    }

    /// The values of `field` that are not among those `written`.
    fn defaults(
        &self,
        field: &'static Field,
        value: &Value<'_>,
        written: &[TracedValue],
    ) -> Vec<TracedValue> {
        let mut names = Vec::from_iter((field.key == "damage").then(|| DEFAULT_DAMAGE.to_owned()));
        if let Value::Record(hud) = value {
            for (rect, corners) in hud.fields() {
                let Value::Record(corners) = corners else { continue };
                names.extend(corners.fields().map(|(it, _)| format!("{}.{}", rect.key, it.key)));
            }
        }
        names.retain(|name| written.iter().all(|it| it.name != *name));
        let default = |name: String| {
            let trace =
                Trace { from: vec![Step::rule("the default")], over: self.rivals.lines(&name) };
            TracedValue { name, list: field.key, value: "0".into(), trace }
        };
        names.into_iter().map(default).collect()
    }

    /// The lines that were meant for a unit's `builds` or `menu`, and add nothing to it.
    fn lost_entries(&self, list: &'static Field) -> impl Iterator<Item = TracedValue> {
        let is_menu = self.record.table == Table::Unit && matches!(list.key, "builds" | "menu");
        let decisions = is_menu.then(|| self.compiled.decisions.iter()).into_iter().flatten();
        decisions.filter_map(move |decision| {
            let why = self.why_lost(decision, list.key == "builds")?;
            let (game, section) = (self.game, self.game.section(decision.node.section));
            let line =
                game.field(decision.node).filter(|it| !it.key().eq_ignore_ascii_case(b"unitmenu"));
            let line = line.or_else(|| section.get("unitname")).or(section.entries().next())?;
            let name = format!("{}.{}", list.key, game.quote(line.value()));
            Some(TracedValue::not_stored(
                name,
                list.key,
                vec![self.line(line, &format!(": {why}"))],
            ))
        })
    }

    /// Why an entry is lost, if `decision` is about one for this unit's `builds` or else its `menu`.
    fn why_lost(&self, &Decision { node, outcome }: &Decision, is_builds: bool) -> Option<String> {
        let (section, own) = (self.game.section(node.section), self.record.position);
        let is_own =
            |name| self.game.decode(name).eq_ignore_ascii_case(Table::Unit.name_of(self.row));
        let role_here = if is_builds { Role::ListEntry } else { Role::Button };
        let reason = match outcome {
            Outcome::Unresolved { user, role, .. }
                if (user, role) == (Some(self.record), role_here) =>
            {
                return Some("there is no such unit".to_owned());
            }
            Outcome::Dropped(reason) => reason,
            _ => return None,
        };
        let is_meant = match reason {
            Reason::PastGap { prefix: "canbuild", .. } | Reason::NotNumbered { .. } => {
                is_builds && is_own(section.name())
            }
            Reason::NotABuilder { unit: builder, .. } | Reason::ListFull { builder, .. } => {
                is_builds && builder == own
            }
            Reason::ButtonTaken { builder, .. } | Reason::NoPage { builder } => {
                !is_builds && builder == own
            }
            Reason::SixthEntry => section.get("unitmenu").is_some_and(|it| is_own(it.value())),
            _ => false,
        };
        is_meant.then(|| self.traced.in_words((node.section, reason)))
    }

    /// An answer for a key that the record does not store: the damage to a unit that has no line of
    /// its own, or a key that is written and dropped.
    pub(super) fn unstored(&self, key: &str, values: Vec<TracedValue>) -> Option<TracedValue> {
        let name = key.to_ascii_lowercase();
        let target = name.strip_prefix("damage.").unwrap_or(&name);
        if self.record.table == Table::Weapon && self.traced.pack.unit(target).is_some() {
            let default = values.into_iter().find(|it| it.name == DEFAULT_DAMAGE)?;
            return Some(TracedValue { name: format!("damage.{target}"), ..default });
        }
        let lines = self.section?.entries();
        let line = lines.filter(|&it| value_name(self.game, it, false) == name).last()?;
        let why = self.traced.dropped(line).map(|it| format!(": {}", self.traced.in_words(it)));
        let mut over = self.trace_line(line).over;
        over.push(self.line(line, why.as_deref().unwrap_or(", which has no effect")));
        Some(TracedValue::not_stored(name, "", over))
    }
}
