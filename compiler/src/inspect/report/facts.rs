//! A record's keys and values, straight from its field table.

use std::ops::Range;

use askama::Template;
use askama::filters::HtmlSafe;
use tadb_runtime::{Row, Rows, Value};
use tadb_schema::{Field, Reader, Scale, Shape, Type};

use super::cell::Cell;
use crate::rules::value::read_number;
use crate::rules::{Numeric, shown_with_stored};

#[derive(Default, Template)]
#[template(path = "facts.html")]
pub(super) struct Facts<'a>(pub(super) Vec<(Cell<'a>, Cell<'a>)>);

impl HtmlSafe for Facts<'_> {}

impl<'a> Facts<'a> {
    /// The texts, numbers and references among a range of fields, but for those at their default.
    pub(super) fn of_fields(row: Row<'a>, range: Range<usize>) -> Self {
        let facts = row.layout().fields[range].iter().filter_map(|field| {
            if matches!(field.ty, Type::Flag(_) | Type::List(_) | Type::Record(_)) {
                return None;
            }
            let value = Some(row.value(field)).filter(|value| !is_default(field, value))?;
            Some((Cell::text(field.key), fact(field, &value)))
        });
        Self(facts.collect())
    }

    /// The same for all fields but the first `skipped`, followed by the record's lists of pairs.
    pub(super) fn of_record(row: Row<'a>, skipped: usize) -> Self {
        let mut facts = Self::of_fields(row, skipped..row.layout().fields.len());
        for (_, value) in row.fields() {
            if let Value::List(pairs) = value {
                facts.0.extend(Self::of_pairs(pairs).0);
            }
        }
        facts
    }

    /// A list of keys with their values. Any other list gives nothing.
    pub(super) fn of_pairs(pairs: Rows<'a>) -> Self {
        let (Shape::Entry, [key, value]) = (pairs.layout().shape, pairs.layout().fields) else {
            return Self::default();
        };
        let cell = |pair: Row<'a>, field| Cell::value(field, &pair.value(field));
        Self(pairs.map(|pair| (cell(pair, key), cell(pair, value))).collect())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// Ticks stand beside seconds, since rounding to them is what surprises authors.
fn fact<'a>(field: &Field, value: &Value<'a>) -> Cell<'a> {
    match field.reader {
        Some(Reader::Scaled(Scale::Ticks)) => Cell::of(shown_with_stored(field, value)),
        _ => Cell::value(field, value),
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

/// The keys of a record's flags that are set.
pub(super) fn raised_flags(row: Row<'_>) -> Vec<&'static str> {
    let is_raised =
        |field: &&Field| matches!(field.ty, Type::Flag(bit) if row.flag_at(field.offset, bit));
    row.layout().fields.iter().filter(is_raised).map(|field| field.key).collect()
}
