//! Lists a record's values, each with the lines that gave it and those that lost.

use tadb_schema::{Field, Pairs, Table, Value};

use super::{Step, Subject, Trace};
use crate::base::counted;
use crate::check::run_on;
use crate::inspect::no_effect::reasons::in_words;
use crate::rules::value::read_number;
use crate::rules::{Outcome, Reason, RecordId, Role, Source, shown, shown_with_stored};
use crate::syntax::{KeyValue, NodeId, Section};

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

impl<'a> Subject<'a> {
    pub(super) fn values(&self) -> Vec<TracedValue> {
        let mut sources: Vec<_> = self
            .decisions
            .sources
            .iter()
            .filter(|it| it.record == self.record && it.is_own)
            .collect();
        sources.sort_by_key(|it| it.path);
        let (mut sources, mut values) = (&sources[..], Vec::new());
        for (number, (field, value)) in self.row.fields().enumerate() {
            let (own, rest) =
                sources.split_at(sources.partition_point(|it| it.path.field() <= number));
            sources = rest;
            let before = values.len();
            match value {
                Value::List(_) | Value::Record(_) if field.reader.is_none() => {
                    values.extend(own.iter().filter_map(|source| self.member(field, source)));
                    self.add_defaults(field, &value, before, &mut values);
                    values.extend(self.lost_entries(field));
                    if values.len() == before {
                        values.push(TracedValue {
                            name: field.key.into(),
                            list: "",
                            value: String::new(),
                            trace: Trace::default(),
                        });
                    }
                }
                _ => {
                    let trace =
                        self.trace_field(field, own.first().and_then(|it| self.game.field(it.key)));
                    values.push(TracedValue {
                        name: field.key.into(),
                        list: "",
                        value: shown_with_stored(field, &value),
                        trace,
                    });
                }
            }
        }
        values
    }

    /// One of the record's own fields, which `line` sets if any does.
    fn trace_field(&self, field: &'static Field, line: Option<KeyValue<'a>>) -> Trace {
        let rule = || Step::rule(format!("the rule: {}", field.doc));
        if line.is_none() && field.reader.is_none() {
            return Trace { from: vec![rule()], over: Vec::new() };
        }
        let class = self.section.and_then(|own| {
            self.outcomes(own).iter().find_map(|it| match *it {
                Outcome::Inherited { field: it, class } if it.key == field.key => {
                    Some(class as usize)
                }
                _ => None,
            })
        });
        let (section, line) = match class {
            Some(class) => self.in_class(class, field),
            None => (self.section, line),
        };

        let mut trace = line.map(|line| self.trace_line(line)).unwrap_or_default();
        if line.is_none() {
            trace.from.push(Step::rule(match (field.default, field.default_from) {
                ("", "") => "the default".to_owned(),
                ("", from) => format!("the default, {from}"),
                (default, _) => format!("the default, {default}"),
            }));
            let swallower = section.and_then(|section| run_on::swallower(section, field.key));
            trace.over.extend(swallower.map(|it| {
                self.step(format!("a `{}` that runs on from another key", field.key), it.key_span())
            }));
        }
        if let Some((class, section)) = class.zip(section) {
            let name = self
                .pack
                .rows(Table::MovementClass)
                .get(class)
                .map_or("", |row| Table::MovementClass.name_of(row));
            trace.from[0] = self.step(
                format!("class {name}: {}", trace.from[0].words),
                line.map_or(section.span(), KeyValue::key_span),
            );
        }
        let is_adjusted = |it: &Outcome| matches!(it, Outcome::Adjusted(it) if it.key == field.key);
        trace.from.extend(
            section.filter(|&it| self.outcomes(it).iter().any(is_adjusted)).map(|_| rule()),
        );

        // The record's own key, where something else supplies the value or the key is not read.
        if let Some(own) = self
            .section
            .and_then(|own| own.get(field.key))
            .filter(|_| class.is_some() || line.is_none())
        {
            trace.over.extend(self.trace_line(own).over);
            trace.over.push(match class {
                Some(_) => {
                    self.step(format!("the unit's own {}", self.quoted(own)), own.key_span())
                }
                None => self.line(own, ", which the game does not read here"),
            });
        }
        trace.over.extend(self.rivals.lines.get(field.key).into_iter().flatten().cloned());
        trace
    }

    /// The section of the class at a position, and the line that gives its `field`.
    fn in_class(&self, class: usize, field: &Field) -> (Option<Section<'a>>, Option<KeyValue<'a>>) {
        let (record, fields) =
            (RecordId::new(Table::MovementClass, class), Table::MovementClass.layout().fields);
        let mut sources =
            self.decisions.sources.iter().filter(|it| it.record == record && it.is_own);
        let source = sources.find(|it| fields[it.path.field()].key == field.key);
        (
            self.decisions.of(record.table, class).map(|id| self.game.section(id)),
            source.and_then(|it| self.game.field(it.key)),
        )
    }

    /// A line that counts, what reading did to its value, and the earlier lines of its key.
    fn trace_line(&self, line: KeyValue<'a>) -> Trace {
        let changes = self.outcomes(line).iter().filter_map(|outcome| match *outcome {
            Outcome::Cut { width, .. } => Some(format!("the cut to {width} bytes")),
            Outcome::Misread(field) => match read_number(field, line.value()) {
                reading if reading.wraps => {
                    Some(format!("keeping only {}", counted(field.width, "low bit")))
                }
                reading => (!reading.rest.is_empty())
                    .then(|| format!("ignoring `{}`", self.game.quote(reading.rest))),
            },
            _ => None,
        });
        let earlier = std::iter::successors(Some(NodeId::from(line)), |later| {
            self.overwritten.get(later).copied()
        });
        let mut over: Vec<_> = earlier
            .skip(1)
            .filter_map(|it| Some(self.line(self.game.field(it)?, ", which comes earlier")))
            .collect();
        over.reverse();
        Trace {
            from: std::iter::once(self.line(line, "")).chain(changes.map(Step::rule)).collect(),
            over,
        }
    }

    /// The value within a list, or within the HUD, that `source` gives.
    fn member(&self, list: &'static Field, source: &Source) -> Option<TracedValue> {
        let (line, (field, value)) = (self.game.field(source.key)?, source.path.follow(self.row)?);
        let is_inner = self.table != Table::Translation
            && self.section.is_some_and(|own| own.id() != source.key.section);
        let (mut name, mut value, mut trace) =
            (self.name_of(line, is_inner), shown(field, &value), self.trace_line(line));
        trace.over.extend(self.rivals.lines.get(&name).into_iter().flatten().cloned());

        let item = if let Value::List(rows) = self.row.value(list) {
            rows.get(source.path.item())
        } else {
            None
        };
        let number = |key| Some(shown(item?.layout().field(key)?, &item?.field(key)?));
        if let Some((page, button)) = number("page").zip(number("button")) {
            (name, value) =
                (format!("{}.{value}", list.key), format!("page {page}, button {button}"));
        } else if list.pairs == Pairs::Unread {
            value += if self.compiled.engine_reads(self.table, &name) {
                " (read by the profile's engine)"
            } else {
                " (kept, but not read by the game)"
            };
            // A key that is set aside has a field of its name too.
            if self.row.layout().field(&name).is_some() {
                name = format!("{}.{name}", list.key);
            }
        }
        Some(TracedValue { name, list: list.key, value, trace })
    }

    /// Adds the values of `field` that no line gives. Those that lines give start at `first`.
    fn add_defaults(
        &self,
        field: &'static Field,
        value: &Value<'_>,
        first: usize,
        values: &mut Vec<TracedValue>,
    ) {
        let names = match value {
            Value::Record(hud) => hud
                .fields()
                .flat_map(|(rect, corners)| {
                    let corners =
                        if let Value::Record(it) = corners { it.layout().fields } else { &[] };
                    corners.iter().map(|corner| format!("{}.{}", rect.key, corner.key))
                })
                .collect(),
            _ if field.key == "damage" => vec!["damage.default".to_owned()],
            _ => return,
        };
        let written = first..values.len().min(first + names.len());
        for name in names {
            if !values[written.clone()].iter().any(|it| it.name == name) {
                let over = self.rivals.lines.get(&name).cloned().unwrap_or_default();
                let trace = Trace { from: vec![Step::rule("the default")], over };
                values.push(TracedValue { name, list: field.key, value: "0".into(), trace });
            }
        }
    }

    /// The lines that were meant for a unit's `builds` or `menu`, and add nothing to it.
    fn lost_entries(&self, list: &'static Field) -> impl Iterator<Item = TracedValue> {
        let (game, own) = (self.game, self.record.position);
        let decisions = self
            .decisions
            .iter()
            .filter(move |_| self.table == Table::Unit && matches!(list.key, "builds" | "menu"));
        decisions.filter_map(move |decision| {
            let (section, is_list) = (game.section(decision.node.section), list.key == "builds");
            let is_own =
                |name: &[u8]| game.decode(name).eq_ignore_ascii_case(self.table.name_of(self.row));
            let (is_meant, why) = match decision.outcome {
                Outcome::Unresolved {
                    user, role: role @ (Role::ListEntry | Role::Button), ..
                } => (
                    user == Some(self.record) && is_list == (role == Role::ListEntry),
                    "there is no such unit".to_owned(),
                ),
                Outcome::Dropped(reason) => {
                    let is_meant = match reason {
                        Reason::PastGap { prefix: "canbuild", .. } | Reason::NotNumbered { .. } => {
                            is_list && is_own(section.name())
                        }
                        Reason::NotABuilder { unit: builder, .. }
                        | Reason::ListFull { builder, .. } => is_list && builder == own,
                        Reason::ButtonTaken { builder, .. } | Reason::NoPage { builder } => {
                            !is_list && builder == own
                        }
                        Reason::SixthEntry => {
                            section.get("unitmenu").is_some_and(|it| is_own(it.value()))
                        }
                        _ => false,
                    };
                    (is_meant, is_meant.then(|| in_words(game, self.pack, section.id(), reason))?)
                }
                _ => return None,
            };
            let line =
                game.field(decision.node).filter(|it| !it.key().eq_ignore_ascii_case(b"unitmenu"));
            let unit = || section.get("unitname").or(section.entries().next());
            let line = is_meant.then(|| line.or_else(unit))??;
            let trace =
                Trace { from: Vec::new(), over: vec![self.line(line, &format!(": {why}"))] };
            Some(TracedValue {
                name: format!("{}.{}", list.key, game.quote(line.value())),
                list: list.key,
                value: "(not stored)".into(),
                trace,
            })
        })
    }

    /// An answer for a key that the record does not store: the damage to a unit that has no line of
    /// its own, or a key that is written and dropped.
    pub(super) fn unstored(&self, key: &str, mut values: Vec<TracedValue>) -> Option<TracedValue> {
        let name = key.to_ascii_lowercase();
        let target = name.strip_prefix("damage.").unwrap_or(&name);
        if self.table == Table::Weapon && self.pack.unit(target).is_some() {
            let default =
                values.swap_remove(values.iter().position(|it| it.name == "damage.default")?);
            return Some(TracedValue { name: format!("damage.{target}"), ..default });
        }
        let line = self.section?.entries().filter(|it| self.name_of(*it, false) == name).last()?;
        let why = self.outcomes(line).iter().find_map(|outcome| match *outcome {
            Outcome::Dropped(reason) => {
                Some(format!(": {}", in_words(self.game, self.pack, line.section().id(), reason)))
            }
            _ => None,
        });
        let mut over = self.trace_line(line).over;
        over.push(self.line(line, why.as_deref().unwrap_or(", which has no effect")));
        Some(TracedValue {
            name,
            list: "",
            value: "(not stored)".into(),
            trace: Trace { from: Vec::new(), over },
        })
    }
}
