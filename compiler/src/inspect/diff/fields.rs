//! Finds the values that differ between two versions of a record, from its field table.
//!
//! Invariant: it covers what the hashes cover. A difference is found exactly where `content` differs,
//! and affects play exactly where `gameplay` does.

use std::borrow::Cow;

use foldhash::{HashMap, HashSet};
use tadb_schema::records::{GamedataSection, LosLine};
use tadb_schema::{Array, Effect, Field, Pairs, Row, Rows, Shape, Table, Type, Value};

use super::FieldChange;
use super::pairing::{Folded, Match, moved, pair_up};
use crate::pack::{pair_affects_play, record_affects_play};
use crate::rules::keys::field_of;
use crate::rules::shown;

/// The most characters of a record's name, or of a section's path, that a change repeats.
const LONGEST_NAME: usize = 256;

pub(crate) fn compare<'a>(table: Table, old: Row<'a>, new: Row<'a>) -> Vec<FieldChange<'a>> {
    let mut comparison = Comparison { table, changes: Vec::new() };
    comparison.record("", old, new, record_affects_play(table, new));
    let mut changes = comparison.changes;
    // Where values are kept as written, an unread key changes in `written` as it does in `extra`.
    let unread = changes.iter().filter_map(|change| change.path.strip_prefix("extra."));
    let written: HashSet<_> = unread.map(|key| format!("written.{key}")).collect();
    changes.iter_mut().for_each(|change| change.is_unread |= written.contains(&change.path));
    changes
}

struct Comparison<'a> {
    table: Table,
    changes: Vec<FieldChange<'a>>,
}

/// In each step, `in_play` says whether all that encloses the value affects play.
impl<'a> Comparison<'a> {
    fn record(&mut self, prefix: &str, old: Row<'a>, new: Row<'a>, in_play: bool) {
        for field in hashed_fields(new) {
            let (before, after) = (old.value(field), new.value(field));
            if same_content(field, &before, &after) {
                continue;
            }
            let in_play = in_play && (old.affects_play(field) || new.affects_play(field));
            let path = format!("{prefix}{}", field.key);
            match (field.ty, before, after) {
                (_, Value::Record(old), Value::Record(new)) => {
                    self.record(&format!("{path}."), old, new, in_play);
                }
                (Type::List(Array::GamedataSection), Value::List(old), Value::List(new)) => {
                    self.sections(field, old, new, in_play);
                }
                (Type::List(array), Value::List(old), Value::List(new))
                    if let Some(columns) = map_columns(array) =>
                {
                    self.map(&path, field, columns, old, new, in_play);
                }
                (_, old, new) => self.push(path, field, Some(old), Some(new), in_play),
            }
        }
    }

    fn map(
        &mut self,
        path: &str,
        list: &Field,
        columns: Columns,
        old: Rows<'a>,
        new: Rows<'a>,
        in_play: bool,
    ) {
        let [old_keys, new_keys] = [&old, &new].map(|rows| {
            rows.clone().map(|row| shown(columns.key, &row.value(columns.key))).collect::<Vec<_>>()
        });
        for found in pair_up(&old_keys, &new_keys) {
            let key = found.latest(&old_keys, &new_keys);
            let [old, new] = [(&old, found.old), (&new, found.new)]
                .map(|(rows, at)| Some(rows.get(at?)?.value(columns.value)));
            if !both_same(columns.value, &old, &new, HashKind::Content) {
                let only_case_differs = list.pairs == Pairs::Written
                    && matches!((&old, &new), (Some(Value::Text(a)), Some(Value::Text(b))) if a.eq_ignore_ascii_case(b));
                let in_play = in_play
                    && !only_case_differs
                    && pair_affects_play(self.table, list, key.as_bytes());
                self.push(format!("{path}.{}", found.label(key)), columns.value, old, new, in_play);
            }
        }
    }

    /// A tree of sections, each matched by the names that lead to it.
    fn sections(&mut self, field: &'static Field, old: Rows<'a>, new: Rows<'a>, in_play: bool) {
        let (old_paths, new_paths) = (section_paths(&old), section_paths(&new));
        let matches = pair_sections(&old, &new);
        for found in &matches {
            let name = found.label(found.latest(&old_paths, &new_paths).as_str());
            let path = format!("{}.{name}", field.key);
            match [(&old, found.old), (&new, found.new)].map(|(rows, at)| rows.get(at?)) {
                [Some(old), Some(new)] => self.record(&format!("{path}."), old, new, in_play),
                [old, new] => {
                    self.push(path, field, old.map(Value::Record), new.map(Value::Record), in_play);
                }
            }
        }
        if moved(&matches).contains(&true) {
            let [old, new] = [old, new].map(|rows| Some(Value::List(rows)));
            self.push(field.key.into(), field, old, new, in_play);
        }
    }

    fn push(
        &mut self,
        path: String,
        field: &'static Field,
        old: Option<Value<'a>>,
        new: Option<Value<'a>>,
        in_play: bool,
    ) {
        let affects_play = in_play && !both_same(field, &old, &new, HashKind::Gameplay);
        let is_unread = self.table == Table::GamedataFile || path.starts_with("extra.");
        self.changes.push(FieldChange { path, field, old, new, affects_play, is_unread });
    }
}

/// The two fields of a list that is a map.
#[derive(Clone, Copy)]
struct Columns {
    key: &'static Field,
    value: &'static Field,
}

fn map_columns(array: Array) -> Option<Columns> {
    const LOS: Columns =
        Columns { key: field_of::<LosLine>("line"), value: field_of::<LosLine>("points") };
    match (array.layout().shape, array.layout().fields) {
        (Shape::Entry, [key, .., value]) => Some(Columns { key, value }),
        _ => (array == Array::LosLine).then_some(LOS),
    }
}

/// Something for each section, made from that of the section around it and its own name.
fn from_outermost<'a, T>(
    sections: &Rows<'a>,
    mut make: impl FnMut(Option<&T>, &'a str) -> T,
) -> Vec<T> {
    let (mut made, mut open) = (Vec::with_capacity(sections.len()), Vec::new());
    for row in sections.clone() {
        let GamedataSection { section, depth, .. } = row.read_at(0);
        open.truncate(depth as usize);
        let own = make(open.last().map(|&outer| &made[outer]), row.text(section));
        open.push(made.len());
        made.push(own);
    }
    made
}

/// `outer.inner` for each section.
pub(super) fn section_paths(sections: &Rows<'_>) -> Vec<String> {
    from_outermost(sections, |outer, name| match outer {
        Some(outer) => shortened(&format!("{outer}.{name}")).into_owned(),
        None => shortened(name).into_owned(),
    })
}

/// Pairs the sections that have the same names leading to them, without spelling those out.
fn pair_sections<'a>(old: &Rows<'a>, new: &Rows<'a>) -> Vec<Match> {
    let mut ids = HashMap::default();
    let [old, new] = [old, new].map(|sections| {
        from_outermost(sections, |outer: Option<&usize>, name| {
            let next = ids.len();
            *ids.entry((outer.copied(), Folded(name.as_bytes()))).or_insert(next)
        })
    });
    pair_up(old, new)
}

/// `name`, without its middle if it is too long to repeat for each of the keys under it.
pub(super) fn shortened(name: &str) -> Cow<'_, str> {
    let mut starts = name.char_indices().map(|(at, _)| at);
    match (starts.nth(LONGEST_NAME / 2), starts.nth_back(LONGEST_NAME / 2 - 1)) {
        (Some(head), Some(tail)) => format!("{}…{}", &name[..head], &name[tail..]).into(),
        _ => name.into(),
    }
}

/// The hash by whose rules two values are compared.
#[derive(Clone, Copy, PartialEq)]
enum HashKind {
    Content,
    Gameplay,
}

/// Whether the content hash takes two values of `field` for the same.
pub(crate) fn same_content(field: &Field, a: &Value<'_>, b: &Value<'_>) -> bool {
    same(field, a, b, HashKind::Content)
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
        let mut seen = hashed_fields(a)
            .filter(|field| hash == HashKind::Content || field.effect == Effect::Play);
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
