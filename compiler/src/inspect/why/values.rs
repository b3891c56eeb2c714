//! Traces one value: to its last key, its class, a default, or a rule of the game.

use tadb_schema::records::Movement;
use tadb_schema::{Field, Record, Table, Type, Value};

use super::facts::{rows, text};
use super::{Step, Subject, Trace, written};
use crate::check::lints::slips;
use crate::rules::Numeric;
use crate::rules::value::{is_cut, read_number};
use crate::syntax::{KeyValue, Section};

impl<'a> Subject<'a> {
    /// The last of `lines` wins.
    pub(super) fn trace_lines(&self, lines: &[KeyValue<'_>]) -> Trace {
        let Some((&last, earlier)) = lines.split_last() else { return Trace::default() };
        let beaten = earlier.iter().map(|&entry| self.line(entry, ", which comes earlier"));
        Trace { from: vec![self.line(last, "")], beaten: beaten.collect() }
    }

    /// A key of the record's section, or of the first section `within` it of a name.
    pub(super) fn trace_written(&self, within: Option<&str>, key: &str) -> Trace {
        let mut trace = self.trace_in(self.section.and_then(|own| inner(own, within)), key);
        if trace.from.is_empty() {
            trace.from.push(Step::rule("the default"));
        }
        let namesakes = self.section.into_iter().flat_map(Section::sections).filter(|section| {
            within.is_some_and(|name| section.name().eq_ignore_ascii_case(name.as_bytes()))
        });
        let repeats = namesakes.skip(1).flat_map(|section| written(self.game, section, key));
        trace
            .beaten
            .extend(repeats.map(|entry| self.line(entry, " in a later section of the name")));
        trace.beaten.extend(self.rival_lines(within, key));
        trace
    }

    pub(super) fn trace_field(&self, field: &Field) -> Trace {
        if field.reader.is_none() {
            return Trace {
                from: vec![Step::rule(format!("the rule: {}", field.doc))],
                beaten: Vec::new(),
            };
        }
        let own =
            self.section.map(|section| written(self.game, section, field.key)).unwrap_or_default();
        let is_set_aside = rows(self.row, "extra").any(|pair| text(pair, "key") == field.key);
        let class = self.class_for(field);
        let source = class.map(|(_, section)| section).or(self.section).filter(|_| !is_set_aside);

        let mut trace = self.trace_in(source, field.key);
        let line = source.and_then(|section| section.get(field.key));
        if line.is_none() {
            trace.from.push(Step::rule(match (field.default, field.default_from) {
                ("", "") => "the default".to_owned(),
                ("", from) => format!("the default, {from}"),
                (default, _) => format!("the default, {default}"),
            }));
        }
        if let Some((name, section)) = class {
            let at = line.map_or(section.span(), KeyValue::key_span);
            trace.from[0] = self.step(format!("class {name}: {}", trace.from[0].words), at);
            trace.beaten.extend(own.iter().map(|&entry| {
                self.step(format!("the unit's own {}", self.quoted(entry)), entry.key_span())
            }));
        } else if is_set_aside {
            trace.beaten.extend(
                own.iter().map(|&entry| self.line(entry, ", which the game does not read here")),
            );
        }
        trace.from.extend(self.adjustment(field, line).map(Step::rule));
        trace.beaten.extend(self.rival_lines(None, field.key));
        trace
    }

    fn trace_in(&self, section: Option<Section<'_>>, key: &str) -> Trace {
        let Some(section) = section else { return Trace::default() };
        let mut trace = self.trace_lines(&written(self.game, section, key));
        if let Some(slip) = slips::swallower(section, key)
            && trace.from.is_empty()
        {
            trace
                .beaten
                .push(self.step(format!("a `{key}` that a slip has swallowed"), slip.key_span()));
        }
        trace
    }

    fn rival_lines(&self, within: Option<&str>, key: &str) -> Vec<Step> {
        let steps = self.rivals.iter().filter_map(|rival| {
            let entry = written(self.game, inner(rival.section?, within)?, key).pop()?;
            Some(rival.step(&self.locator, &(self.quoted(entry) + " "), Some(entry.key_span())))
        });
        steps.collect()
    }

    /// The name and the section of the class that supplies this field of a unit.
    fn class_for(&self, field: &Field) -> Option<(&'a str, Section<'a>)> {
        Movement::LAYOUT.field(field.key).filter(|_| self.table == Table::Unit)?;
        let Value::Ref { id: Some(id), name, .. } = self.row.get("movementclass")? else {
            return None;
        };
        let position = self.pack.movement_classes().position(|class| class.id.0 == id)?;
        Some((name, self.game.section(self.origins.of(Table::MovementClass, position)?)))
    }

    /// What stands between the text, or the default, and the value that is stored.
    fn adjustment(&self, field: &Field, line: Option<KeyValue<'_>>) -> Option<String> {
        let text = line.map_or(field.default.as_bytes(), KeyValue::value);
        let Some(stored) = self.row.value(field).number() else {
            let is_text = matches!(field.ty, Type::Text | Type::Ref(_) | Type::List(_));
            return (is_text && is_cut(text, field.width))
                .then(|| format!("the cut to {} bytes", field.width));
        };
        let reading = read_number(field, text);
        if line.is_none() && !field.default_from.is_empty() {
            None
        } else if reading.number != stored {
            Some(format!("the rule: {}", field.doc))
        } else if reading.wraps {
            Some(format!("keeping only {}", crate::base::counted(field.width, "low bit")))
        } else {
            (!reading.rest.is_empty())
                .then(|| format!("ignoring `{}`", self.game.quote(reading.rest)))
        }
    }
}

fn inner<'a>(section: Section<'a>, within: Option<&str>) -> Option<Section<'a>> {
    within.map_or(Some(section), |name| section.section(name))
}
