//! A record's keys and values, straight from its field table.

use std::ops::Range;

use askama::Template;
use askama::filters::HtmlSafe;
use tadb_runtime::{Row, Rows, Value};
use tadb_schema::{Field, Pairs, Shape, Type};

use super::Input;
use super::cell::Cell;
use crate::rules::value::read_number;
use crate::rules::{Numeric, stored};

#[derive(Default, Template)]
#[template(path = "facts.html")]
pub(super) struct Facts<'a>(pub(super) Vec<(Cell<'a>, Cell<'a>)>);

impl HtmlSafe for Facts<'_> {}

impl<'a> Facts<'a> {
    /// The texts, numbers and references among a range of fields, but for those at their default.
    pub(super) fn of_fields(rules: &Input<'a>, row: Row<'a>, range: Range<usize>) -> Self {
        let facts = row.layout().fields[range].iter().filter_map(|field| {
            if matches!(field.ty, Type::Flag(_) | Type::List(_) | Type::Record(_)) {
                return None;
            }
            let value = Some(row.value(field)).filter(|value| !is_default(field, value))?;
            let mut cell = Cell::value(rules, field, &value);
            if let Some((number, unit)) = value.number().and_then(|it| stored(field, it)) {
                cell.technical = format!("{number} {unit}").into();
            }
            Some((Cell::label(field), cell))
        });
        Self(facts.collect())
    }

    /// The same for all fields but the first `skipped`, followed by the record's lists of pairs.
    pub(super) fn of_record(rules: &Input<'a>, row: Row<'a>, skipped: usize) -> Self {
        let mut facts = Self::of_fields(rules, row, skipped..row.layout().fields.len());
        for (field, value) in row.fields().filter(|(field, _)| field.pairs != Pairs::Written) {
            let Value::List(pairs) = value else { continue };
            let mark =
                if field.pairs == Pairs::Unread { "not read by the original game" } else { "" };
            let pairs = Self::of_pairs(rules, pairs).0.into_iter();
            facts.0.extend(pairs.map(|(key, value)| (key, value.with_aside(mark))));
        }
        facts
    }

    /// A list of keys with their values. Any other list gives nothing.
    pub(super) fn of_pairs(rules: &Input<'a>, pairs: Rows<'a>) -> Self {
        let (Shape::Entry, [key, value]) = (pairs.layout().shape, pairs.layout().fields) else {
            return Self::default();
        };
        let cell = |pair: Row<'a>, field| Cell::value(rules, field, &pair.value(field));
        Self(pairs.map(|pair| (cell(pair, key), cell(pair, value))).collect())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

fn is_default(field: &Field, value: &Value<'_>) -> bool {
    match *value {
        Value::Text(text) => text.eq_ignore_ascii_case(field.default),
        Value::Ref { id, name, .. } => id.is_none() && name.is_empty(),
        // Where another key gives the default, only a zero is known to say nothing.
        Value::Int(number) if field.default.is_empty() => number == 0,
        Value::Float(number) if field.default.is_empty() => number == 0.0,
        _ => value.number() == Some(read_number(field, field.default.as_bytes()).number),
    }
}

/// The labels of a record's flags that are set.
pub(super) fn set_flags<'a>(row: Row<'_>) -> Vec<Cell<'a>> {
    let is_set =
        |field: &&Field| matches!(field.ty, Type::Flag(bit) if row.flag_at(field.offset, bit));
    row.layout().fields.iter().filter(is_set).map(Cell::label).collect()
}
