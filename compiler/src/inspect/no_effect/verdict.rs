//! Decides from the rules' own record whether an edit had no effect.
//!
//! Invariant: in each version, either nothing of the edited text is stored, or all that is stored
//! of it is the same in the other version.

use std::cell::{OnceCell, RefCell};

use foldhash::HashMap;
use tadb_runtime::Pack;
use tadb_schema::{Field, Reader, Table, Value};

use super::edits::Edited;
use super::{Both, latest};
use crate::check::diagnostics::Locator;
use crate::compile::Compilation;
use crate::input::game::Game;
use crate::input::settings::Folder;
use crate::inspect::diff::fields::same_content;
use crate::inspect::diff::pairing::pair_names;
use crate::inspect::traced::{Dropped, Traced, UNREAD_KEY, UNREAD_SECTION};
use crate::rules::{
    Detail, Numeric, Outcome, Reason, RecordId, Source, ValuePath, Wanted, name_of, row_of, shown,
    stored,
};
use crate::syntax::{KeyValue, NodeId, Section, SectionId};

const SAME: &str = "the game stores the same either way";

/// One version, with what the rules made of its edited files.
pub(super) struct TracedFiles<'a> {
    pub(super) traced: Traced<'a>,
    pub(super) locator: Locator<'a>,
    records: HashMap<SectionId, RecordId>,
}

impl<'a> TracedFiles<'a> {
    /// The `edits` of this `side` are traced, unless the caller knows the `sources` of all their keys.
    pub(super) fn new(
        (Compilation { game, decisions, .. }, pack): (&'a Compilation, &'a Pack<'a>),
        side: usize,
        edits: &[Edited<'_>],
        sources: Option<Vec<Source>>,
    ) -> Self {
        let wanted = wanted(game, side, edits);
        let traced = match sources {
            Some(sources) => Traced::from_parts(game, pack, decisions, sources),
            None => Traced::new(game, pack, Detail::Files(&wanted)),
        };
        let is_edited =
            |section: &SectionId| !matches!(wanted[section.file.index()], Wanted::Nothing);
        let records = decisions.records().filter(|(_, section)| is_edited(section));
        let records = records.map(|(record, section)| (section, record)).collect();
        Self { traced, locator: Locator::new(game), records }
    }

    /// The table and name of the record that a top-level section makes.
    pub(super) fn record_of(&self, section: Section<'_>) -> Option<(Table, &'a str)> {
        let &record = self.records.get(&section.id()).filter(|it| it.table != Table::HelpLine)?;
        Some((record.table, name_of(self.traced.pack, record)))
    }

    /// Whether `section` is a record, or anything within it is read. The parser bounds the depth.
    fn is_read(&self, section: Section<'_>) -> bool {
        let traced = &self.traced;
        let is_read =
            |key| !traced.sources(key).is_empty() || traced.outcomes(key).any(counts_records);
        self.records.contains_key(&section.id())
            || !traced.sources(section).is_empty()
            || section.entries().any(is_read)
            || section.sections().any(|inner| self.is_read(inner))
    }
}

/// For each file of one `side`, what must be traced to judge `edits`.
fn wanted(game: &Game, side: usize, edits: &[Edited<'_>]) -> Vec<Wanted> {
    let mut files = vec![Wanted::Nothing; game.documents().len()];
    for Edited { paths, keys } in edits {
        let Some(path) = &paths[side] else { continue };
        let own = keys.iter().filter_map(|key| key[side]).map(NodeId::from);
        match &mut files[path[0].id().file.index()] {
            file if keys.is_empty() => *file = Wanted::Everything,
            file @ Wanted::Nothing => *file = Wanted::Keys(own.collect()),
            Wanted::Keys(earlier) => earlier.extend(own),
            Wanted::Everything => {}
        }
    }
    for file in &mut files {
        if let Wanted::Keys(keys) = file {
            keys.sort_unstable();
        }
    }
    files
}

/// Judges edits between two versions.
pub(super) struct Judge<'a> {
    pub(super) versions: [TracedFiles<'a>; 2],
    /// For each table and version, the position of each record in the other version.
    counterparts: [OnceCell<[Vec<Option<usize>>; 2]>; Table::ALL.len()],
    /// Whether a field is the same in both, by the record of the old version.
    same_fields: RefCell<HashMap<(RecordId, ValuePath), bool>>,
}

impl<'a> Judge<'a> {
    pub(super) fn new(versions: [TracedFiles<'a>; 2]) -> Self {
        Self { versions, counterparts: Default::default(), same_fields: RefCell::default() }
    }

    fn traced(&self, side: usize) -> &Traced<'a> {
        &self.versions[side].traced
    }

    pub(super) fn rules_are_equal(&self) -> bool {
        self.traced(0).pack.hashes() == self.traced(1).pack.hashes()
    }

    /// The outermost section on the way to `edited` that one version drops.
    fn dropped_around(&self, side: usize, edited: &Edited<'_>) -> Option<Dropped> {
        edited.paths[side].iter().flatten().find_map(|&section| self.traced(side).dropped(section))
    }

    /// Why adding or removing a whole section changed nothing.
    pub(super) fn section(&self, edited: &Edited<'_>) -> Option<String> {
        use Reason::{LacksRectangles, NoSideLoads, NoUnitName, VoidEntry};

        let (side, path) = latest(&edited.paths).filter(|_| edited.keys.is_empty())?;
        let (version, traced, &section) = (&self.versions[side], self.traced(side), path.last()?);
        match self.dropped_around(side, edited) {
            // These keep other sections from being read, or take one of a file's five places.
            Some((_, LacksRectangles { .. } | NoSideLoads | NoUnitName | VoidEntry(_)))
                if !self.rules_are_equal() =>
            {
                None
            }
            Some(dropped) => Some(traced.in_words(dropped)),
            // Even an empty section hides a later one of its name.
            None if !self.rules_are_equal() || version.records.contains_key(&section.id()) => None,
            None if version.is_read(section) => Some(SAME.into()),
            None => {
                let dropped = section.entries().find_map(|key| traced.dropped(key));
                Some(dropped.map_or(UNREAD_SECTION.into(), |it| traced.in_words(it)))
            }
        }
    }

    /// Why an edit to one of a section's keys changed nothing.
    pub(super) fn key(&self, edited: &Edited<'_>, key: Both<KeyValue<'_>>) -> Option<String> {
        let dropped = [0, 1].map(|side| self.dropped_around(side, edited));
        if let Some((side, &why)) = latest(&dropped) {
            let is_dropped = |side: usize| edited.paths[side].is_none() || dropped[side].is_some();
            return (0..2).all(is_dropped).then(|| self.traced(side).in_words(why));
        }
        let count = |side, table| self.traced(side).pack.rows(table).len();
        let has_other_count =
            |it| matches!(it, Outcome::CountsRecords(table) if count(0, table) != count(1, table));
        let sources = [0, 1].map(|side| key[side].map_or(&[][..], |it| self.sources_of(side, it)));
        let is_same =
            |side: usize| sources[side].iter().all(|it| self.is_same(side, it, sources[1 - side]));
        ((0..2).all(is_same) && !self.outcomes(key).any(has_other_count))
            .then(|| self.why_same(key, sources))?
    }

    /// What became of a key in either version.
    fn outcomes(&self, key: Both<KeyValue<'_>>) -> impl Iterator<Item = Outcome> {
        (0..2).filter_map(move |side| Some(self.traced(side).outcomes(key[side]?))).flatten()
    }

    /// The values that a key has a part in: its own or, failing those, its section's.
    fn sources_of(&self, side: usize, key: KeyValue<'_>) -> &[Source] {
        let traced = self.traced(side);
        let is_unread = |it| {
            matches!(it, Outcome::UnknownKey(_) | Outcome::Dropped(Reason::Overwritten { .. }))
        };
        let (own, of_section) = (traced.sources(key), traced.sources(key.section()));
        // A download entry as a whole sets its unit's `downloadable` flag, beyond what each key gives.
        let is_entry = of_section.iter().any(|it| it.record.table == Table::Unit);
        let is_shared = (own.is_empty() || is_entry) && !traced.outcomes(key).any(is_unread);
        if is_shared { of_section } else { own }
    }

    /// Whether the other version, where the key has these `others`, stores what `source` gives.
    fn is_same(&self, side: usize, source: &Source, others: &[Source]) -> bool {
        let Some(other) = self.counterpart(side, source.record) else { return false };
        let value =
            |side, record, path: ValuePath| path.follow(row_of(self.traced(side).pack, record)?);
        let is_same_at = |path, other_path| {
            let values = value(side, source.record, path).zip(value(1 - side, other, other_path));
            values.is_some_and(|((field, own), (_, other))| same_content(field, &own, &other))
        };
        let top = source.path.top();
        match others.iter().find(|it| it.is_own && it.record == other && it.path.top() == top) {
            Some(other) if source.is_own => is_same_at(source.path, other.path),
            _ => {
                let old = if side == 0 { source.record } else { other };
                let mut known = self.same_fields.borrow_mut();
                *known.entry((old, top)).or_insert_with(|| is_same_at(top, top))
            }
        }
    }

    /// The record of the other version that has the name of `record`.
    fn counterpart(&self, side: usize, RecordId { table, position }: RecordId) -> Option<RecordId> {
        let positions = self.counterparts[table as usize].get_or_init(|| {
            let [old, new] = [0, 1].map(|side| self.traced(side).pack.rows(table));
            let [old, new] =
                [old, new].map(|rows| Vec::from_iter(rows.map(|it| table.name_of(it))));
            let mut positions = [vec![None; old.len()], vec![None; new.len()]];
            let pairs = pair_names(&old, &new).into_iter().filter_map(|it| it.old.zip(it.new));
            for (before, after) in pairs.filter(|&(before, after)| old[before] == new[after]) {
                (positions[0][before], positions[1][after]) = (Some(after), Some(before));
            }
            positions
        });
        Some(RecordId::new(table, (*positions[side].get(position as usize)?)?))
    }

    fn why_same(&self, key: Both<KeyValue<'_>>, sources: [&[Source]; 2]) -> Option<String> {
        let (side, &entry) = latest(&key)?;
        let (traced, sources) = (self.traced(side), sources[side]);
        if entry.is_stray() {
            return Some("stray text has run into this key, so the game does not know it".into());
        }
        if let Some(source) = sources.iter().find(|it| it.is_own) {
            let (field, value) = source.path.follow(row_of(traced.pack, source.record)?)?;
            return Some(match self.outcomes(key).find(|it| matches!(it, Outcome::Cut { .. })) {
                Some(Outcome::Cut { width, .. }) => {
                    format!("the text is cut: the game keeps only the first {width} bytes")
                }
                _ => stored_either_way(field, &value),
            });
        }
        Some(match traced.dropped(entry) {
            Some(dropped) if sources.is_empty() || !is_of_entry(dropped.1) => {
                traced.in_words(dropped)
            }
            _ if !sources.is_empty() || self.outcomes(key).any(counts_records) => SAME.into(),
            // Of a download entry that is on no menu, the key that names its unit says why.
            _ if traced.game.file(entry.key_span().file).folder() == Folder::Download => {
                let mut dropped =
                    entry.section().entries().take(16).filter_map(|it| traced.dropped(it));
                dropped
                    .find(|it| is_of_entry(it.1))
                    .map_or(UNREAD_KEY.into(), |it| traced.in_words(it))
            }
            _ => UNREAD_KEY.into(),
        })
    }
}

fn counts_records(outcome: Outcome) -> bool {
    matches!(outcome, Outcome::CountsRecords(_))
}

/// Whether the reason is one for which a download entry may be on one list and not on the other.
fn is_of_entry(reason: Reason) -> bool {
    use Reason::{ButtonTaken, ListFull, NoPage, NotABuilder};
    matches!(reason, NotABuilder { .. } | ListFull { .. } | ButtonTaken { .. } | NoPage { .. })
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
