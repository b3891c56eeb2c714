//! Edits to the sources that the game does not notice, and why.
//!
//! [`files`] finds the files whose bytes differ and [`edits`] the keys and sections in them that
//! do. [`verdict`] looks up what the rules made of each, and [`reasons`] puts that into words.
//!
//! Invariant: an edit is listed only if the two packs bear it out. Comments, spacing, the order of
//! keys and the letter case of keys are not edits.

mod edits;
mod files;
pub(crate) mod reasons;
mod verdict;

use std::fmt;

use serde::Serialize;
use tadb_runtime::Pack;

use self::edits::{Edited, KeyEdit, Trail};
use self::verdict::{Judge, Traced};
use crate::base::Span;
use crate::check::diagnostics::Locator;
use crate::compile::Compilation;

/// An edit that changed nothing. It displays as `[GUN] reloadtime 0.35 -> 0.36`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct IneffectiveEdit {
    /// The file's path in the game.
    pub file: String,
    /// The line in the new version or, for what was removed, in the old. None for a whole file.
    pub line: Option<usize>,
    /// The table of the record that the section makes, if it makes one.
    pub table: Option<&'static str>,
    /// That record's name, or else the section's.
    pub record: Option<String>,
    /// The key in lower case, after any inner sections. None for a whole section or file.
    pub field: Option<String>,
    /// What was done to the key, section or file.
    pub kind: super::diff::Kind,
    /// The key's value before, as written.
    pub old: Option<String>,
    /// The key's value after, as written.
    pub new: Option<String>,
    /// Why nothing came of it.
    pub reason: String,
}

/// The edits between two compilations that left their packs as they were, by file and line.
pub fn no_effect(
    old: (&Compilation, &Pack<'_>),
    new: (&Compilation, &Pack<'_>),
) -> Vec<IneffectiveEdit> {
    let games = [&old.0.game, &new.0.game];
    let (pairs, mut found) = files::compare(games);
    let sections = edits::find(games, &pairs);
    if !sections.is_empty() {
        let traced = |side: usize, pack| {
            let mut is_edited = vec![false; games[side].documents().len()];
            pairs
                .iter()
                .filter_map(|it| it[side])
                .for_each(|it| is_edited[it.file().index()] = true);
            Traced::new(games[side], pack, &is_edited)
        };
        let judge = Judge::new(rayon::join(|| traced(0, old.1), || traced(1, new.1)).into());
        let (locators, run_on) = (games.map(Locator::new), files::with_other_run_on_text(&pairs));
        for edited in &sections {
            // Adding or removing one `;` can move any number of keys, so each is not an edit of its own.
            let is_moved = |side: usize| {
                edited.trails[side]
                    .as_ref()
                    .is_some_and(|it| run_on.contains(&(side, it.section().id().file)))
            };
            if judge.rules_are_equal() || !(0..2).any(is_moved) {
                let place = EditPlace { versions: &judge.versions, locators: &locators, edited };
                found.extend(judge.section(edited).and_then(|reason| place.section(reason)));
                found.extend(
                    edited.keys.iter().filter_map(|key| place.key(key, judge.key(edited, key)?)),
                );
            }
        }
    }
    found.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
    found
}

/// Says where an edit to one section is.
struct EditPlace<'a, 'b> {
    versions: &'b [Traced<'a>; 2],
    locators: &'b [Locator<'a>; 2],
    edited: &'b Edited<'a>,
}

impl EditPlace<'_, '_> {
    fn section(&self, reason: String) -> Option<IneffectiveEdit> {
        let (side, trail) = latest(&self.edited.trails)?;
        let kind = super::diff::Kind::of(self.edited.trails.each_ref().map(Option::is_some));
        Some(IneffectiveEdit { kind, reason, ..self.at(side, trail, trail.section().span(), None) })
    }

    fn key(&self, edit: &KeyEdit<'_>, reason: String) -> Option<IneffectiveEdit> {
        let (side, entry) = latest(&edit.entries)?;
        let trail = self.edited.trails[side].as_ref()?;
        let [old, new] = [0, 1].map(|side| {
            edit.entries[side].map(|entry| self.versions[side].game.quote(entry.value()))
        });
        let kind = super::diff::Kind::of([old.is_some(), new.is_some()]);
        let place = self.at(side, trail, entry.key_span(), Some(entry.key()));
        Some(IneffectiveEdit { kind, old, new, reason, ..place })
    }

    fn at(
        &self,
        side: usize,
        trail: &Trail<'_>,
        span: Span,
        key: Option<&[u8]>,
    ) -> IneffectiveEdit {
        let game = self.versions[side].game;
        let inner = trail.sections.iter().skip(2).map(|section| section.name()).chain(key);
        let field: Vec<_> = inner.map(|name| game.quote(name).to_ascii_lowercase()).collect();
        let top = trail.sections.get(1).copied();
        let (table, record) = match top.and_then(|top| self.versions[side].record_of(top)) {
            Some((table, name)) => (Some(table.name()), Some(name.to_owned())),
            None => (None, top.map(|top| game.quote(top.name()))),
        };
        IneffectiveEdit {
            file: game.file(span.file).path().into_owned(),
            line: Some(self.locators[side].line_at(span.file, span.start as usize).0),
            table,
            record,
            field: (!field.is_empty()).then(|| field.join(".")),
            ..IneffectiveEdit::default()
        }
    }
}

/// Something of the old version and of the new, where they have it.
type Both<T> = [Option<T>; 2];

/// The new one or, failing that, the old; and which it is.
fn latest<T>(both: &Both<T>) -> Option<(usize, &T)> {
    [1, 0].into_iter().find_map(|side| Some((side, both[side].as_ref()?)))
}

impl IneffectiveEdit {
    /// `weapons/guns.tdf:12`
    pub fn place(&self) -> String {
        self.line.map_or_else(|| self.file.clone(), |line| format!("{}:{line}", self.file))
    }
}

impl fmt::Display for IneffectiveEdit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.record, &self.field) {
            (Some(record), Some(field)) => write!(f, "[{record}] {field}"),
            (Some(record), None) => write!(f, "[{record}]"),
            (None, Some(field)) => f.write_str(field),
            (None, None) => f.write_str("file"),
        }?;
        match (&self.old, &self.new) {
            (Some(old), Some(new)) => write!(f, " {old} -> {new}"),
            (Some(value), None) | (None, Some(value)) => write!(f, "={value} {}", self.kind.name()),
            (None, None) => write!(f, " {}", self.kind.name()),
        }
    }
}
