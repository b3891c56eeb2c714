//! The smallest part of a view: some text, which may lead to a record.

use std::borrow::Cow;

use askama::Template;
use askama::filters::HtmlSafe;
use tadb_runtime::{Pack, Row, Table, Unit, Value, Weapon};
use tadb_schema::Field;

use crate::base::printable;
use crate::rules::{Numeric, shown};

/// The id of a record's view. It stays the same from one version of a mod to the next, as far as
/// the record's name or slot does.
#[derive(Clone, Copy, Template)]
pub(super) enum Anchor<'a> {
    #[template(source = "unit-{{ self.0|urlencode_strict }}", ext = "html")]
    Unit(&'a str),
    #[template(source = "weapon-{{ self.0 }}", ext = "html")]
    Weapon(u32),
    #[template(source = "class-{{ self.0 }}", ext = "html")]
    MovementClass(u32),
    #[template(source = "voice-{{ self.0 }}", ext = "html")]
    SoundCategory(u32),
}

impl HtmlSafe for Anchor<'_> {}

#[derive(Clone, Default, Template)]
#[template(path = "cell.html")]
pub(super) struct Cell<'a> {
    pub(super) text: Cow<'a, str>,
    link: Option<Anchor<'a>>,
    /// Whether it is a name that finds nothing.
    is_missing: bool,
}

impl HtmlSafe for Cell<'_> {}

impl<'a> Cell<'a> {
    pub(super) fn text(text: &'a str) -> Self {
        Self { text: printable(text), ..Self::default() }
    }

    pub(super) fn of(text: impl ToString) -> Self {
        Self { text: text.to_string().into(), ..Self::default() }
    }

    pub(super) fn link(text: &'a str, anchor: Anchor<'a>) -> Self {
        // A link with no text could not be followed.
        Self { link: Some(anchor), ..Self::text(if text.is_empty() { "(unnamed)" } else { text }) }
    }

    pub(super) fn missing(name: &'a str) -> Self {
        Self { is_missing: true, ..Self::text(name) }
    }

    pub(super) fn unit(unit: Unit<'a>) -> Self {
        Self::link(unit.unitname(), Anchor::Unit(unit.unitname()))
    }

    pub(super) fn weapon(weapon: Weapon<'a>) -> Self {
        Self::link(weapon.section(), Anchor::Weapon(weapon.id.0))
    }

    /// A link to the unit of this name, if the pack has one.
    pub(super) fn unit_named(pack: &'a Pack<'a>, name: &'a str) -> Self {
        pack.unit(name).map_or_else(|| Self::missing(name), Self::unit)
    }

    /// Any value, in the author's units.
    pub(super) fn value(field: &Field, value: &Value<'a>) -> Self {
        match *value {
            Value::Text(text) | Value::Ref { name: text @ "", id: None, .. } => Self::text(text),
            Value::Ref { id: None, name, .. } => Self::missing(name),
            Value::Ref { table, id: Some(id), name } => match table {
                Table::Unit => Self::link(name, Anchor::Unit(name)),
                Table::Weapon => Self::link(name, Anchor::Weapon(id)),
                Table::MovementClass => Self::link(name, Anchor::MovementClass(id)),
                Table::SoundCategory => Self::link(name, Anchor::SoundCategory(id)),
                _ => Self::text(name),
            },
            _ => Self::of(shown(field, value)),
        }
    }

    /// A field for a table, whose heading names the unit.
    pub(super) fn bare(row: Row<'a>, field: &Field) -> Self {
        match row.value(field) {
            Value::Int(0) => Self::text("0"),
            value => match value.played(field) {
                Some(number) => Self { text: number.into(), ..Self::default() },
                None => Self::value(field, &value),
            },
        }
    }

    /// A figure that was worked out, to one decimal; blank where there is none.
    pub(super) fn rounded(figure: Option<f64>) -> Self {
        figure.map_or_else(Self::default, |figure| Self::of(format_args!("{figure:.1}")))
    }
}
