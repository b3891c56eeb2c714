//! Finds the values that differ between two versions of a record, from its field table.
//!
//! Invariant: it sees what the hashes see. A difference is found exactly where `content` differs,
//! and affects play exactly where `gameplay` does.

use tadb_schema::records::{GamedataSection, LosLine};
use tadb_schema::{Array, Effect, Field, Row, Rows, Shape, Table, Type, Value};

use super::FieldChange;
use super::pairing::{moved, pair_names, pair_up};
use crate::pack::{extra_affects_play, record_affects_play};
use crate::rules::keys::field_of;
use crate::rules::shown;

/// The most names in the path of a section. Only a pack that tadb did not write nests deeper.
const DEEPEST: usize = 256;

pub(crate) fn compare<'a>(table: Table, old: Row<'a>, new: Row<'a>) -> Vec<FieldChange<'a>> {
    let mut walk = Walk { table, changes: Vec::new() };
    walk.record("", old, new, record_affects_play(table, new));
    walk.changes
}

struct Walk<'a> {
    table: Table,
    changes: Vec<FieldChange<'a>>,
}

/// In each step, `plays` says whether all that encloses the value affects play.
impl<'a> Walk<'a> {
    fn record(&mut self, prefix: &str, old: Row<'a>, new: Row<'a>, plays: bool) {
        for field in hashed_fields(new) {
            let (old, new) = (old.value(field), new.value(field));
            if same(field, &old, &new, HashKind::Content) {
                continue;
            }
            let (path, plays) = (format!("{prefix}{}", field.key), plays && is_play(field));
            match (field.ty, old, new) {
                (_, Value::Record(old), Value::Record(new)) => {
                    self.record(&format!("{path}."), old, new, plays);
                }
                (Type::List(Array::GamedataSection), Value::List(old), Value::List(new)) => {
                    self.sections(field, old, new, plays);
                }
                (Type::List(array), Value::List(old), Value::List(new))
                    if let Some(columns) = map_columns(array) =>
                {
                    self.map(&path, columns, old, new, plays);
                }
                (_, old, new) => self.push(path, field, Some(old), Some(new), plays),
            }
        }
    }

    fn map(&mut self, path: &str, columns: Columns, old: Rows<'a>, new: Rows<'a>, plays: bool) {
        let [old_keys, new_keys] = [&old, &new].map(|rows| {
            rows.clone().map(|row| shown(columns.key, &row.value(columns.key))).collect::<Vec<_>>()
        });
        for found in pair_up(&old_keys, &new_keys) {
            let key = found.latest(&old_keys, &new_keys);
            let [old, new] = [(&old, found.old), (&new, found.new)]
                .map(|(rows, at)| Some(rows.get(at?)?.value(columns.value)));
            if !both_same(columns.value, &old, &new, HashKind::Content) {
                let plays =
                    plays && (path != "extra" || extra_affects_play(self.table, key.as_bytes()));
                self.push(format!("{path}.{}", found.label(key)), columns.value, old, new, plays);
            }
        }
    }

    /// A tree of sections, each matched by the names that lead to it.
    fn sections(&mut self, field: &'static Field, old: Rows<'a>, new: Rows<'a>, plays: bool) {
        let (old_paths, new_paths) = (section_paths(&old), section_paths(&new));
        let matches = pair_names(&old_paths, &new_paths);
        for found in &matches {
            let name = found.label(found.latest(&old_paths, &new_paths).as_str());
            let path = format!("{}.{name}", field.key);
            match [(&old, found.old), (&new, found.new)].map(|(rows, at)| rows.get(at?)) {
                [Some(old), Some(new)] => self.record(&format!("{path}."), old, new, plays),
                [old, new] => {
                    self.push(path, field, old.map(Value::Record), new.map(Value::Record), plays);
                }
            }
        }
        if moved(&matches).contains(&true) {
            self.push(
                field.key.into(),
                field,
                Some(Value::List(old)),
                Some(Value::List(new)),
                plays,
            );
        }
    }

    fn push(
        &mut self,
        path: String,
        field: &'static Field,
        old: Option<Value<'a>>,
        new: Option<Value<'a>>,
        plays: bool,
    ) {
        let affects_play = plays && !both_same(field, &old, &new, HashKind::Gameplay);
        self.changes.push(FieldChange { path, field, old, new, affects_play });
    }
}

/// The two fields of a list that is a map.
#[derive(Clone, Copy)]
struct Columns {
    key: &'static Field,
    value: &'static Field,
}

fn map_columns(array: Array) -> Option<Columns> {
    match (array.layout().shape, array.layout().fields) {
        (Shape::Entry, [key, .., value]) => Some(Columns { key, value }),
        _ => {
            (array == Array::LosLine).then_some(
                const {
                    Columns {
                        key: field_of::<LosLine>("line"),
                        value: field_of::<LosLine>("points"),
                    }
                },
            )
        }
    }
}

/// `outer.inner` for each section.
pub(super) fn section_paths(sections: &Rows<'_>) -> Vec<String> {
    let mut open = Vec::new();
    let paths = sections.clone().map(|row| {
        let GamedataSection { section, depth, .. } = row.read_at(0);
        open.truncate(DEEPEST.min(depth as usize));
        open.push(row.text(section));
        open.join(".")
    });
    paths.collect()
}

/// Which of the two hashes is looking.
#[derive(Clone, Copy, PartialEq)]
enum HashKind {
    Content,
    Gameplay,
}

fn both_same(field: &Field, a: &Option<Value<'_>>, b: &Option<Value<'_>>, hash: HashKind) -> bool {
    matches!((a, b), (Some(a), Some(b)) if same(field, a, b, hash))
}

fn same(field: &Field, a: &Value<'_>, b: &Value<'_>, hash: HashKind) -> bool {
    let same_text = |a: &str, b: &str| match hash {
        HashKind::Gameplay if !field.case_sensitive => a.eq_ignore_ascii_case(b),
        _ => a == b,
    };
    let same_row = |a: Row<'_>, b: Row<'_>| {
        let mut seen = hashed_fields(a).filter(|field| hash == HashKind::Content || is_play(field));
        seen.all(|field| same(field, &a.value(field), &b.value(field), hash))
    };
    match (a, b) {
        (Value::Int(a), Value::Int(b)) => a == b,
        (Value::Float(a), Value::Float(b)) => a.to_bits() == b.to_bits(),
        (Value::Flag(a), Value::Flag(b)) => a == b,
        (Value::Text(a), Value::Text(b)) => same_text(a, b),
        (Value::Ref { id, name, .. }, Value::Ref { id: other_id, name: other, .. }) => {
            id.is_some() == other_id.is_some() && same_text(name, other)
        }
        (Value::Record(a), Value::Record(b)) => same_row(*a, *b),
        (Value::List(a), Value::List(b)) => {
            a.len() == b.len() && a.clone().zip(b.clone()).all(|(a, b)| same_row(a, b))
        }
        _ => false,
    }
}

fn hashed_fields(row: Row<'_>) -> impl Iterator<Item = &'static Field> + use<> {
    row.layout().fields.iter().filter(|field| field.effect != Effect::Positional)
}

fn is_play(field: &Field) -> bool {
    field.effect == Effect::Play
}
