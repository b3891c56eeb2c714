//! A diff in words: what text, Markdown and HTML all show.
//!
//! Invariant: each change is told once, where it was made. The strings are a mod's own text, which
//! whatever prints them must escape.

use std::cell::OnceCell;
use std::fmt;

use tadb_runtime::Pack;
use tadb_schema::records::{Movement, Unit};
use tadb_schema::{Hashes, Record, Row, Table, Value};

use super::lines::{Line, Wording};
use super::{Diff, FieldChange, IneffectiveEdit, Kind, RecordChange, Scope};
use crate::base::{counted, plural, singular};
use crate::inspect::usage::Usage;

/// The changes between two versions, for people.
pub struct Notes {
    /// The root hashes before.
    pub old: Hashes,
    /// The root hashes after.
    pub new: Hashes,
    /// What affects play.
    pub gameplay: Vec<Group>,
    /// What does not. It is empty for [`Scope::Gameplay`].
    pub presentation: Vec<Group>,
    /// Edits that came to nothing, for a caller that has the sources to fill in.
    pub no_effect: Vec<IneffectiveEdit>,
}

/// The changes to one table.
pub struct Group {
    /// The table.
    pub table: Table,
    /// Its added, then its removed, then its changed records.
    pub items: Vec<Item>,
}

/// One record. It can be both under gameplay and under presentation, with other lines in each.
pub struct Item {
    /// What became of it.
    pub kind: Kind,
    /// What it is called.
    pub name: Name,
    /// The side of a unit, upper-cased.
    pub side: Option<String>,
    /// What it is, for a record that was added: its description and chief figures.
    pub summary: Option<String>,
    /// What changed. There are none for an added or removed record, or against a manifest.
    pub lines: Vec<Line>,
    /// The units that use it in the new version.
    pub reaches: Vec<Name>,
}

/// A record's names. It displays as `Peewee (ARMPW)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name {
    /// The name that files use.
    pub id: String,
    /// The name that players see, if it has another.
    pub display: Option<String>,
}

impl Notes {
    /// Puts a diff into words.
    pub fn new(diff: &Diff<'_>, scope: Scope) -> Self {
        let wording = Wording { old: diff.old.pack(), new: diff.new.pack() };
        let usage = OnceCell::new();
        let groups = |affects_play| {
            let tables = diff.records.chunk_by(|a, b| a.table == b.table).filter_map(|records| {
                let items = records.iter().filter_map(|record| {
                    let mut item = item(&wording, record, affects_play)?;
                    item.reaches = reaches(record, wording.new, &usage).unwrap_or_default();
                    if record.table == Table::Feature {
                        item.name_after_its_unit();
                    }
                    Some(item)
                });
                let mut items: Vec<_> = items.collect();
                items.sort_by_key(|item| item.kind);
                (!items.is_empty()).then_some(Group { table: records[0].table, items })
            });
            let mut groups: Vec<_> = tables.filter(|_| scope.includes(affects_play)).collect();
            // Players look for units first.
            groups.sort_by_key(|group| group.table != Table::Unit);
            groups
        };
        let (old, new) = (diff.old.hashes(), diff.new.hashes());
        Self {
            old,
            new,
            gameplay: groups(true),
            presentation: groups(false),
            no_effect: Vec::new(),
        }
    }

    /// `Gameplay` and `Presentation` with their groups, unless they have none.
    pub fn parts(&self) -> impl Iterator<Item = (&'static str, &[Group])> {
        let parts = [("Gameplay", &self.gameplay[..]), ("Presentation", &self.presentation[..])];
        parts.into_iter().filter(|(_, groups)| !groups.is_empty())
    }

    /// The whole in one sentence.
    pub fn verdict(&self) -> String {
        if self.old.content == self.new.content {
            return "The rules are the same.".into();
        }
        if self.old.gameplay == self.new.gameplay {
            return "Gameplay is the same: only presentation differs.".into();
        }
        let tallies: Vec<_> = self.gameplay.iter().map(Group::tally).collect();
        format!("Gameplay differs: {}.", tallies.join("; "))
    }
}

impl Group {
    /// `Units`, `Movement classes`.
    pub fn title(&self) -> String {
        let mut title = plural(singular(self.table));
        title[..1].make_ascii_uppercase();
        title
    }

    /// `1 unit added, 3 changed`
    pub fn tally(&self) -> String {
        let kinds = self.items.chunk_by(|a, b| a.kind == b.kind).enumerate();
        let counts = kinds.map(|(n, items)| match (n, items[0].kind.name()) {
            (0, kind) => format!("{} {kind}", counted(items.len(), singular(self.table))),
            (_, kind) => format!("{} {kind}", items.len()),
        });
        counts.collect::<Vec<_>>().join(", ")
    }
}

impl Item {
    /// Hundreds of features are called `Wreckage`. Players know them by the unit that leaves them.
    fn name_after_its_unit(&mut self) {
        if let (Some(display), [Name { display: Some(unit), .. }]) =
            (&mut self.name.display, &self.reaches[..])
        {
            *display = format!("{display} of {unit}");
            self.reaches.clear();
        }
    }
}

impl Name {
    pub(super) fn new(table: Table, id: &str, row: Option<Row<'_>>) -> Self {
        let key = match table {
            Table::Unit | Table::Weapon => "name",
            Table::Feature => "description",
            _ => "",
        };
        let display = text_of(row, key).filter(|&text| text != id).map(str::to_owned);
        Self { id: id.to_owned(), display }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.display {
            Some(display) => write!(f, "{display} ({})", self.id),
            None if self.id.is_empty() => f.write_str("(no name)"),
            None => f.write_str(&self.id),
        }
    }
}

fn text_of<'a>(row: Option<Row<'a>>, key: &str) -> Option<&'a str> {
    match row?.get(key)? {
        Value::Text(text) if !text.trim().is_empty() => Some(text),
        _ => None,
    }
}

/// What there is to say of a record under gameplay, or under presentation.
fn item(wording: &Wording<'_>, record: &RecordChange<'_>, affects_play: bool) -> Option<Item> {
    let told = record.fields.iter().filter(|change| change.affects_play == affects_play);
    let told = told.filter(|change| !is_inherited(record, change) && !is_echo(record, change));
    let lines: Vec<_> = told.flat_map(|change| wording.lines(record, change)).collect();
    let is_whole = record.fields.is_empty() && record.affects_play == affects_play;
    (is_whole || !lines.is_empty()).then(|| Item {
        kind: record.kind,
        name: Name::new(record.table, &record.name, record.new.or(record.old)),
        side: text_of(record.new.or(record.old), "side").map(str::to_ascii_uppercase),
        summary: record.new.filter(|_| record.kind == Kind::Added).and_then(super::lines::summary),
        lines,
        reaches: Vec::new(),
    })
}

/// Whether the change was made to another record, and is told there.
fn is_inherited(record: &RecordChange<'_>, change: &FieldChange<'_>) -> bool {
    // A reference that still finds its record takes that record's spelling.
    let finds_the_same = |old: Option<Value<'_>>, new: Option<Value<'_>>| {
        matches!((old, new), (
            Some(Value::Ref { id: Some(_), name: old, .. }),
            Some(Value::Ref { id: Some(_), name: new, .. }),
        ) if old.eq_ignore_ascii_case(new))
    };
    if record.table == Table::Unit && Movement::LAYOUT.field(&change.path).is_some() {
        let [old, new] = [record.old, record.new].map(|row| row?.get("movementclass"));
        return finds_the_same(old, new);
    }
    finds_the_same(change.old.clone(), change.new.clone())
}

/// Whether a unit's value only follows from another of its changes.
fn is_echo(record: &RecordChange<'_>, change: &FieldChange<'_>) -> bool {
    let (Table::Unit, Some(old), Some(new)) = (record.table, record.old, record.new) else {
        return false;
    };
    let always = |holds: fn(Unit) -> bool| holds(old.read_at(0)) && holds(new.read_at(0));
    match &*change.path {
        "moverate1" => always(|unit| unit.moverate1.0 == unit.maxvelocity.0.wrapping_mul(2)),
        "moverate2" => always(|unit| unit.moverate2.0 == unit.maxvelocity.0.wrapping_mul(2)),
        "cloakcostmoving" => always(|unit| unit.cloakcostmoving == unit.cloakcost),
        "can_cloak" => true,
        "armed" => record.fields.iter().any(|it| it.affects_play && it.path.starts_with("weapon")),
        _ => false,
    }
}

fn reaches<'a>(
    record: &RecordChange<'_>,
    pack: Option<&'a Pack<'a>>,
    usage: &OnceCell<Usage<'a>>,
) -> Option<Vec<Name>> {
    let (pack, row) = pack.zip(record.new).filter(|_| record.table != Table::Unit)?;
    let Value::Int(id) = row.get("id")? else { return None };
    let uses = usage.get_or_init(|| Usage::new(pack)).of(record.table, id as u32);
    let users = uses.chunk_by(|a, b| (a.table, a.position) == (b.table, b.position));
    let units = users.map(|uses| uses[0]).filter(|user| user.table == Table::Unit);
    let rows = pack.rows(Table::Unit);
    Some(units.map(|unit| Name::new(unit.table, unit.name, rows.get(unit.position))).collect())
}
