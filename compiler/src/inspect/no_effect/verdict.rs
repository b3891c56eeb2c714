//! Decides from the rules' own record whether an edit had no effect.
//!
//! Invariant: in each version, either nothing of the edited text is stored, or all that is stored
//! of it is the same in the other version.

use std::cell::{OnceCell, RefCell};

use foldhash::HashMap;
use tadb_runtime::Pack;
use tadb_schema::{Field, Reader, Row, Table, Value};

use super::edits::{Edited, KeyEdit, Trail};
use super::reasons::{UNREAD_KEY, UNREAD_SECTION, in_words};
use super::{Both, latest};
use crate::input::game::Game;
use crate::inspect::diff::fields::same_content;
use crate::inspect::diff::pairing::pair_names;
use crate::rules::{
    self, Detail, Numeric, Outcome, Reason, RecordId, Source, ValuePath, shown, stored,
};
use crate::syntax::{KeyValue, NodeId, Section, SectionId};

const SAME: &str = "the game stores the same either way";

/// One version, with what the rules made of its edited files.
pub(super) struct Traced<'a> {
    pub(super) game: &'a Game,
    pack: &'a Pack<'a>,
    outcomes: HashMap<NodeId, Vec<Outcome>>,
    sources: HashMap<NodeId, Vec<Source>>,
    records: HashMap<SectionId, RecordId>,
}

impl<'a> Traced<'a> {
    /// `edited` says of each file whether it differs.
    pub(super) fn new(game: &'a Game, pack: &'a Pack<'a>, edited: &[bool]) -> Self {
        let decisions = rules::decide(game, Detail::Files(edited));
        let (mut outcomes, mut sources) =
            (HashMap::<_, Vec<_>>::default(), HashMap::<_, Vec<_>>::default());
        for it in decisions.iter().filter(|it| edited[it.node.section.file.index()]) {
            outcomes.entry(it.node).or_default().push(it.outcome);
        }
        decisions.sources.iter().for_each(|&it| sources.entry(it.key).or_default().push(it));
        let records = decisions.records().filter(|(_, section)| edited[section.file.index()]);
        let records = records.map(|(record, section)| (section, record)).collect();
        Self { game, pack, outcomes, sources, records }
    }

    fn outcomes(&self, node: impl Into<NodeId>) -> &[Outcome] {
        self.outcomes.get(&node.into()).map_or(&[], Vec::as_slice)
    }

    fn sources(&self, node: impl Into<NodeId>) -> &[Source] {
        self.sources.get(&node.into()).map_or(&[], Vec::as_slice)
    }

    fn dropped(&self, node: impl Into<NodeId>) -> Option<(SectionId, Reason)> {
        let node = node.into();
        self.outcomes(node).iter().find_map(|outcome| match *outcome {
            Outcome::Dropped(reason) => Some((node.section, reason)),
            _ => None,
        })
    }

    /// The outermost section of `trail` that was dropped.
    fn dropped_around(&self, trail: &Trail<'_>) -> Option<(SectionId, Reason)> {
        trail.sections.iter().find_map(|&section| self.dropped(section))
    }

    fn words(&self, (section, reason): (SectionId, Reason)) -> String {
        in_words(self.game, self.pack, section, reason)
    }

    fn row(&self, record: RecordId) -> Option<Row<'a>> {
        self.pack.rows(record.table).get(record.position as usize)
    }

    /// The table and name of the record that a top-level section makes.
    pub(super) fn record_of(&self, section: Section<'_>) -> Option<(Table, &'a str)> {
        let record = self.records.get(&section.id()).filter(|it| it.table != Table::HelpLine)?;
        Some((record.table, record.table.name_of(self.row(*record)?)))
    }

    /// Whether `section` is a record, or anything within it is read. The parser bounds the depth.
    fn is_read(&self, section: Section<'_>) -> bool {
        let counts = |outcome: &Outcome| matches!(outcome, Outcome::CountsRecords(_));
        self.records.contains_key(&section.id())
            || !self.sources(section).is_empty()
            || section
                .entries()
                .any(|key| !self.sources(key).is_empty() || self.outcomes(key).iter().any(counts))
            || section.sections().any(|inner| self.is_read(inner))
    }
}

/// Judges edits between two versions.
pub(super) struct Judge<'a> {
    pub(super) versions: [Traced<'a>; 2],
    /// For each table and version, the position of each record in the other version.
    twins: [OnceCell<[Vec<Option<usize>>; 2]>; Table::ALL.len()],
    /// Whether a field is the same in both, by the record of the old version.
    same_fields: RefCell<HashMap<(RecordId, ValuePath), bool>>,
}

impl<'a> Judge<'a> {
    pub(super) fn new(versions: [Traced<'a>; 2]) -> Self {
        Self { versions, twins: Default::default(), same_fields: RefCell::default() }
    }

    pub(super) fn rules_are_equal(&self) -> bool {
        self.versions[0].pack.hashes() == self.versions[1].pack.hashes()
    }

    /// Why adding or removing a whole section changed nothing.
    pub(super) fn section(&self, edited: &Edited<'_>) -> Option<String> {
        let (side, trail) = latest(&edited.trails).filter(|_| edited.keys.is_empty())?;
        let (version, section) = (&self.versions[side], trail.section());
        match version.dropped_around(trail) {
            // These keep other sections from being read, or take one of a file's five places.
            Some((
                _,
                Reason::LacksRectangles { .. }
                | Reason::NoSideLoads
                | Reason::NoUnitName
                | Reason::VoidEntry(_),
            )) if !self.rules_are_equal() => None,
            Some(dropped) => Some(version.words(dropped)),
            // Even an empty section hides a later one of its name.
            None if !self.rules_are_equal() => None,
            None => match section.entries().find_map(|key| version.dropped(key)) {
                _ if version.records.contains_key(&section.id()) => None,
                _ if version.is_read(section) => Some(SAME.into()),
                dropped => Some(dropped.map_or(UNREAD_SECTION.into(), |it| version.words(it))),
            },
        }
    }

    /// Why an edit to one of a section's keys changed nothing.
    pub(super) fn key(&self, edited: &Edited<'_>, edit: &KeyEdit<'_>) -> Option<String> {
        let dropped =
            [0, 1].map(|side| self.versions[side].dropped_around(edited.trails[side].as_ref()?));
        match dropped {
            [None, None] => {}
            _ if (0..2).any(|side| edited.trails[side].is_some() && dropped[side].is_none()) => {
                return None;
            }
            _ => return latest(&dropped).map(|(side, &it)| self.versions[side].words(it)),
        }
        let entries = edit.entries;
        let sources =
            [0, 1].map(|side| entries[side].map_or(&[][..], |it| self.sources_of(side, it)));
        let is_same = (0..2).all(|side| {
            let counts = entries[side].iter().flat_map(|&it| self.versions[side].outcomes(it));
            sources[side].iter().all(|source| self.is_same(side, source, sources[1 - side]))
                && counts.into_iter().all(|outcome| match *outcome {
                    Outcome::CountsRecords(table) => {
                        self.versions[0].pack.rows(table).len()
                            == self.versions[1].pack.rows(table).len()
                    }
                    _ => true,
                })
        });
        is_same.then(|| self.why_same(entries, sources))?
    }

    /// The values that a key has a part in: its own or, failing those, its section's.
    fn sources_of(&self, side: usize, key: KeyValue<'_>) -> &[Source] {
        let version = &self.versions[side];
        let is_unread = |it: &Outcome| {
            matches!(it, Outcome::UnknownKey(_) | Outcome::Dropped(Reason::Overwritten { .. }))
        };
        let (own, of_section) = (version.sources(key), version.sources(key.section()));
        // An entry's unit decides more than its own button: whose `downloadable` flag is set.
        let is_entry = of_section.iter().any(|it| it.record.table == Table::Unit);
        if (own.is_empty() || is_entry) && !version.outcomes(key).iter().any(is_unread) {
            of_section
        } else {
            own
        }
    }

    /// Whether the other version, where the key has these `others`, stores what `source` gives.
    fn is_same(&self, side: usize, source: &Source, others: &[Source]) -> bool {
        let Some(twin) = self.twin(side, source.record) else { return false };
        let is_same_at = |path: ValuePath, other_path: ValuePath| {
            let own = self.versions[side].row(source.record).and_then(|row| path.follow(row));
            let other = self.versions[1 - side].row(twin).and_then(|row| other_path.follow(row));
            own.zip(other)
                .is_some_and(|((field, own), (_, other))| same_content(field, &own, &other))
        };
        let top = source.path.top();
        match others.iter().find(|it| it.is_own && it.record == twin && it.path.top() == top) {
            Some(other) if source.is_own => is_same_at(source.path, other.path),
            _ => {
                let old = if side == 0 { source.record } else { twin };
                *self
                    .same_fields
                    .borrow_mut()
                    .entry((old, top))
                    .or_insert_with(|| is_same_at(top, top))
            }
        }
    }

    /// The record of the other version that has the name of `record`.
    fn twin(&self, side: usize, RecordId { table, position }: RecordId) -> Option<RecordId> {
        let twins = self.twins[table as usize].get_or_init(|| {
            let names = self
                .versions
                .each_ref()
                .map(|it| Vec::from_iter(it.pack.rows(table).map(|row| table.name_of(row))));
            let mut twins = names.each_ref().map(|names| vec![None; names.len()]);
            for (old, new) in
                pair_names(&names[0], &names[1]).iter().filter_map(|it| it.old.zip(it.new))
            {
                if names[0][old] == names[1][new] {
                    (twins[0][old], twins[1][new]) = (Some(new), Some(old));
                }
            }
            twins
        });
        Some(RecordId::new(table, (*twins[side].get(position as usize)?)?))
    }

    fn why_same(&self, entries: Both<KeyValue<'_>>, sources: [&[Source]; 2]) -> Option<String> {
        let (side, &entry) = latest(&entries)?;
        let version = &self.versions[side];
        let outcomes = || {
            (0..2).flat_map(|side| {
                entries[side].into_iter().flat_map(move |it| self.versions[side].outcomes(it))
            })
        };
        if entry.is_stray() {
            return Some("stray text has run into this key, so the game does not know it".into());
        }
        if let Some(source) = sources[side].iter().find(|it| it.is_own) {
            let cut = outcomes().find_map(|it| {
                if let Outcome::Cut { width, .. } = it { Some(width) } else { None }
            });
            let (field, value) = source.path.follow(version.row(source.record)?)?;
            return Some(match cut {
                Some(width) => {
                    format!("the text is cut: the game keeps only the first {width} bytes")
                }
                None => stored_either_way(field, &value),
            });
        }
        // Of a download entry that is on no menu, the key that names its unit says why.
        let of_entry = || {
            entry
                .section()
                .entries()
                .take(16)
                .find_map(|key| version.dropped(key).filter(|it| is_of_entry(it.1)))
        };
        let is_read = !sources[side].is_empty()
            || outcomes().any(|it| matches!(it, Outcome::CountsRecords(_)));
        let is_download = version.game.file(entry.key_span().file).folder()
            == crate::input::settings::Folder::Download;
        Some(match version.dropped(entry) {
            Some(dropped) if sources[side].is_empty() || !is_of_entry(dropped.1) => {
                version.words(dropped)
            }
            _ if is_read => SAME.into(),
            _ => {
                of_entry().filter(|_| is_download).map_or(UNREAD_KEY.into(), |it| version.words(it))
            }
        })
    }
}

/// Whether the reason is one for which a download entry may be on one list and not on the other.
fn is_of_entry(reason: Reason) -> bool {
    matches!(
        reason,
        Reason::NotABuilder { .. }
            | Reason::ListFull { .. }
            | Reason::ButtonTaken { .. }
            | Reason::NoPage { .. }
    )
}

fn stored_either_way(field: &Field, value: &Value<'_>) -> String {
    match (value, value.number()) {
        (Value::Flag(on), _) => format!("it is {} either way", if *on { "on" } else { "off" }),
        (_, Some(number)) => match stored(field, number) {
            Some((number, unit)) => format!("the game stores {number} {unit} either way"),
            None => format!("the game stores {} either way", shown(field, value)),
        },
        (Value::Ref { id: Some(_), name, .. }, _) => format!("it finds {name} either way"),
        _ if field.reader == Some(Reader::Words) => "it is the same set of words either way".into(),
        _ => SAME.into(),
    }
}
