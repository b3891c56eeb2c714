//! A diff in words: what text, Markdown and HTML all show.
//!
//! Invariant: each change is counted once, where it was made. The strings are a mod's own text,
//! which whatever prints them must escape.

mod implied;
mod related;

use std::collections::BTreeMap;
use std::fmt;

use rayon::prelude::*;
use tadb_schema::{Hashes, Row, Table, Value};

use self::implied::is_implied;
use self::related::Relations;
use super::lines::{Line, Wording};
use super::{Diff, FileChange, IneffectiveEdit, Kind, Provenance, RecordChange, Scope};
use crate::base::{capitalised, counted, plural, singular};

/// The changes between two versions, for people.
pub struct Notes {
    /// The root hashes before.
    pub old: Hashes,
    /// The root hashes after.
    pub new: Hashes,
    /// Whether nothing differs.
    pub is_equal: bool,
    /// Whether nothing that affects play does.
    pub is_gameplay_equal: bool,
    /// Which changes were asked for.
    pub scope: Scope,
    /// Sentences on how the two were compared, and on what could not be.
    pub remarks: Vec<String>,
    /// What affects play.
    pub gameplay: Vec<Group>,
    /// What does not. It is empty for [`Scope::Gameplay`].
    pub presentation: Vec<Group>,
    /// The units with nothing under `gameplay`, but whose weapons or class are there.
    pub affected_units: Vec<Item>,
    /// The game's other files that differ, those that affect play first. Their provenance is kept
    /// only against a manifest, where nothing else tells which archive to look in.
    pub files: Vec<FileChange>,
    /// The units that the original game would switch off between the two, under each reason.
    pub switched_off: BTreeMap<String, Vec<Name>>,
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
#[derive(Default)]
pub struct Item {
    /// What became of it.
    pub kind: Kind,
    /// What it is called.
    pub name: Name,
    /// The side of a unit, upper-cased.
    pub side: Option<String>,
    /// The builder that players know a unit by.
    pub factory: Option<Name>,
    /// What it is, for a record that was added: its description and chief figures.
    pub summary: Option<String>,
    /// Why it is there or gone, and where it is from, in clauses.
    pub causes: Vec<String>,
    /// What changed. There are none for an added or removed record, or against a manifest.
    pub lines: Vec<Line>,
    /// The units that use it in the new version, under what it is to them: `death blast of`.
    pub users: Vec<(&'static str, Vec<Name>)>,
    /// The changes to play that reach a unit through its weapons and its class.
    pub indirect: Vec<IndirectChange>,
}

/// The changes to a weapon or a class, as told again under a unit that uses it.
#[derive(Clone)]
pub struct IndirectChange {
    /// The table of the record that changed.
    pub table: Table,
    /// That record.
    pub name: Name,
    /// The first of its lines.
    pub lines: Vec<Line>,
    /// How many others it has.
    pub more: usize,
}

/// A record's names. It displays as `Peewee (ARMPW)`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Name {
    /// The name that files use.
    pub id: String,
    /// The name that players see, if it has another.
    pub display: Option<String>,
}

impl Notes {
    /// The heading of [`switched_off`](Self::switched_off).
    pub const SWITCHED_OFF: &str = "Switched off in a match between these versions";

    /// Puts a diff into words.
    pub fn new(diff: &Diff<'_>, scope: Scope) -> Self {
        let wording = Wording { old: diff.old.pack(), new: diff.new.pack() };
        let has_manifest = wording.old.is_none() || wording.new.is_none();
        let mut relations = Relations::new(diff);
        let mut groups = |affects_play| {
            let tables = diff.records.chunk_by(|a, b| a.table == b.table);
            let tables = tables.filter(|_| scope.includes(affects_play)).filter_map(|records| {
                let items = records
                    .par_iter()
                    .filter_map(|it| Some((it, item(&wording, it, affects_play)?)));
                let items = items.collect::<Vec<_>>().into_iter().map(|(record, mut item)| {
                    item.causes = causes(record, has_manifest);
                    relations.fill_in(&mut item, record, affects_play);
                    item
                });
                let mut items: Vec<_> = items.collect();
                items.sort_by_key(|item| item.kind);
                (!items.is_empty()).then_some(Group { table: records[0].table, items })
            });
            let mut groups: Vec<_> = tables.collect();
            // Players look for units first.
            groups.sort_by_key(|group| group.table != Table::Unit);
            groups
        };
        let (mut gameplay, presentation) = (groups(true), groups(false));
        let units = gameplay.first_mut().filter(|group| group.table == Table::Unit);
        let affected_units = relations.pass_on(units.map_or(&mut [], |group| &mut group.items));

        let files = diff.changed_files().iter().filter(|file| scope.includes(file.affects_play));
        let mut files: Vec<_> = files.cloned().collect();
        files.sort_by_key(|file| (!file.affects_play, file.kind));
        if !has_manifest {
            files.iter_mut().for_each(|file| file.provenance = Provenance::default());
        }
        let mut switched_off = BTreeMap::<_, Vec<_>>::new();
        for it in diff.switched_off.iter().flatten() {
            switched_off.entry(it.reason.clone()).or_default().push(wording.unit(&it.unit));
        }
        Self {
            old: diff.old.hashes(),
            new: diff.new.hashes(),
            is_equal: diff.is_equal(),
            is_gameplay_equal: diff.is_gameplay_equal(),
            scope,
            remarks: remarks(diff),
            gameplay,
            presentation,
            affected_units,
            files,
            switched_off,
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
        // Art and sounds are not even read when only gameplay is asked for.
        if self.is_equal && self.scope == Scope::Gameplay {
            return "Gameplay is the same.".into();
        }
        if self.is_equal {
            return "The rules are the same.".into();
        }
        if self.is_gameplay_equal {
            return "Gameplay is the same: only presentation differs.".into();
        }
        let mut tallies: Vec<_> = self.gameplay.iter().map(Group::tally).collect();
        tallies.extend(match self.files.partition_point(|file| file.affects_play) {
            0 => None,
            1 => Some("1 script or model".to_owned()),
            count => Some(format!("{count} scripts or models")),
        });
        format!("Gameplay differs: {}.", tallies.join("; "))
    }
}

impl Group {
    /// `Units`, `Movement classes`.
    pub fn title(&self) -> String {
        capitalised(&plural(singular(self.table)))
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
    fn new(table: Table, id: &str, row: Option<Row<'_>>) -> Self {
        let side = text_of(row, "side").map(str::to_ascii_uppercase);
        Self { name: Name::new(table, id, row), side, ..Self::default() }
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

    /// The name that players see or, without one, the id.
    pub fn short(&self) -> &str {
        let id = if self.id.is_empty() { "(no name)" } else { &self.id };
        self.display.as_deref().map_or(id, str::trim)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.display {
            Some(display) => write!(f, "{display} ({})", self.id),
            None => f.write_str(self.short()),
        }
    }
}

fn remarks(diff: &Diff<'_>) -> Vec<String> {
    let hashes_only = match [diff.old, diff.new].map(|side| side.pack().is_none()) {
        [true, true] => Some("Both versions are manifests, which have"),
        [true, false] => Some("The old version is a manifest, which has"),
        [false, true] => Some("The new version is a manifest, which has"),
        [false, false] => None,
    };
    let hashes_only = hashes_only.filter(|_| !diff.records.is_empty()).map(|lead| {
        format!(
            "{lead} only hashes: they tell which records differ, but not in what values. Where \
             gameplay differs, presentation may too."
        )
    });
    hashes_only.into_iter().chain(diff.remarks()).collect()
}

fn causes(record: &RecordChange<'_>, has_manifest: bool) -> Vec<String> {
    let refused = record.refused_file.as_ref().map(|file| match record.kind {
        Kind::Added => {
            format!("the old version has it in {file}, but the game could not read that")
        }
        _ => format!("it is still in {file}, but the game cannot read that"),
    });
    let provenance =
        Some(record.provenance.to_string()).filter(|it| has_manifest && !it.is_empty());
    refused.into_iter().chain(provenance).collect()
}

fn text_of<'a>(row: Option<Row<'a>>, key: &str) -> Option<&'a str> {
    match row?.field(key)? {
        Value::Text(text) if !text.trim().is_empty() => Some(text),
        _ => None,
    }
}

/// What there is to say of a record under gameplay, or under presentation.
fn item(wording: &Wording<'_>, record: &RecordChange<'_>, affects_play: bool) -> Option<Item> {
    let told = record.fields.iter().filter(|change| change.affects_play == affects_play);
    let told = told.filter(|change| !is_implied(record, change));
    let lines: Vec<_> = told.flat_map(|change| wording.lines(record, change)).collect();
    let is_whole = record.fields.is_empty() && record.affects_play == affects_play;
    (is_whole || !lines.is_empty()).then(|| Item {
        kind: record.kind,
        summary: record.new.filter(|_| record.kind == Kind::Added).and_then(super::lines::summary),
        lines,
        ..Item::new(record.table, &record.name, record.new.or(record.old))
    })
}
