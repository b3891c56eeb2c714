//! The smallest part of a view: some text, which may lead to a record.

use std::borrow::Cow;

use askama::Template;
use askama::filters::HtmlSafe;
use tadb_runtime::{Row, Table, Unit, UnitId, Value, Weapon, WeaponId};
use tadb_schema::Field;

use super::Input;
use super::pictures::Tile;
use crate::base::{printable, singular};
use crate::rules::{Numeric, shown};

/// The id of a record's view. It stays the same from one version of a mod to the next, as far as
/// the record's name or slot does.
#[derive(Clone, Copy, Template)]
pub(super) enum Anchor<'a> {
    #[template(
        source = r#"{{ self::singular(**self.0).replace(" ", "-") }}-{{ self.1|urlencode_strict }}"#,
        ext = "html"
    )]
    Named(Table, &'a str),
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
    /// Smaller words after the text: the name that files use, or why there is no figure.
    pub(super) aside: Cow<'a, str>,
    /// What only authors need, and the reader can ask for: a key, or a stored number.
    pub(super) technical: Cow<'a, str>,
    pub(super) tile: Tile,
    pub(super) link: Option<Anchor<'a>>,
    /// Whether it is a name that finds nothing.
    pub(super) is_missing: bool,
}

impl HtmlSafe for Cell<'_> {}

impl<'a> Cell<'a> {
    pub(super) fn text(text: &'a str) -> Self {
        Self { text: printable(text), ..Self::default() }
    }

    pub(super) fn of(text: impl ToString) -> Self {
        Self { text: text.to_string().into(), ..Self::default() }
    }

    pub(super) fn with_aside(self, aside: impl Into<Cow<'a, str>>) -> Self {
        Self { aside: aside.into(), ..self }
    }

    /// The name that players see, if there is one, beside the name that files use.
    pub(super) fn names(display: &'a str, id: &'a str) -> Self {
        match (display.trim(), id) {
            // A link with no text could not be followed.
            ("", "") => Self::text("(no name)"),
            ("", _) => Self::text(id),
            (display, _) if display == id => Self::text(id),
            (display, _) => Self::text(display).with_aside(id),
        }
    }

    pub(super) fn link(text: &'a str, anchor: Anchor<'a>) -> Self {
        Self { link: Some(anchor), ..Self::names("", text) }
    }

    pub(super) fn missing(name: &'a str) -> Self {
        Self { is_missing: true, ..Self::text(name) }
    }

    pub(super) fn unit(rules: &Input<'a>, unit: Unit<'a>) -> Self {
        let (id, tile) = (unit.unitname(), rules.pictures.tile(unit.unitname()));
        Self { link: Some(Anchor::Named(Table::Unit, id)), tile, ..Self::names(unit.name(), id) }
    }

    pub(super) fn weapon(weapon: Weapon<'a>) -> Self {
        let link = Some(Anchor::Weapon(weapon.id.0));
        Self { link, ..Self::names(weapon.name(), weapon.section()) }
    }

    /// A link to the unit of this name, if the pack has one.
    pub(super) fn unit_named(rules: &Input<'a>, name: &'a str) -> Self {
        rules.pack.unit(name).map_or_else(|| Self::missing(name), |unit| Self::unit(rules, unit))
    }

    /// A player's word for a field, where it has one, and its key.
    pub(super) fn label(field: &Field) -> Self {
        match field.label {
            "" => Self::text(field.key),
            label => Self { technical: field.key.into(), ..Self::text(label) },
        }
    }

    /// Any value, in the author's units.
    pub(super) fn value(rules: &Input<'a>, field: &Field, value: &Value<'a>) -> Self {
        let pack = rules.pack;
        match *value {
            Value::Text(text) | Value::Ref { name: text @ "", id: None, .. } => Self::text(text),
            Value::Ref { id: None, name, .. } => Self::missing(name),
            Value::Ref { table, id: Some(id), name } => match table {
                Table::Unit if let Some(unit) = pack.unit(UnitId(id)) => Self::unit(rules, unit),
                Table::Weapon if let Some(it) = pack.weapon(WeaponId(id)) => Self::weapon(it),
                Table::MovementClass => Self::link(name, Anchor::MovementClass(id)),
                Table::SoundCategory => Self::link(name, Anchor::SoundCategory(id)),
                _ => Self::text(name),
            },
            _ => Self::of(shown(field, value)),
        }
    }

    /// A number for a table, whose heading names the unit.
    pub(super) fn number(row: Row<'a>, field: &Field) -> Self {
        Self::of(row.value(field).played(field).unwrap_or_default())
    }

    /// Damage per second, with no more digits than the time that is shown beside it bears out.
    pub(super) fn rate(rate: f64) -> Self {
        Self::of(if rate < 100.0 { (rate * 10.0).round() / 10.0 } else { rate.round() })
    }
}
