//! Edits to the sources that the game does not notice, and why.
//!
//! [`files`] finds the files whose bytes differ and [`edits`] the keys and sections in them that
//! do. [`verdict`] looks up what the rules made of each.
//!
//! Invariant: an edit is listed only if the two packs bear it out. Comments, spacing, the order of
//! keys and the letter case of keys are not edits.

mod edits;
mod files;
mod verdict;

use std::fmt;

use foldhash::HashSet;
use serde::Serialize;
use tadb_runtime::Pack;

use self::edits::Edited;
use self::verdict::{Judge, TracedFiles};
use super::diff::Kind;
use crate::base::FileId;
use crate::compile::Compilation;
use crate::input::sources::LayerEntry;
use crate::rules::Source;
use crate::syntax::KeyValue;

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
    pub kind: Kind,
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
    no_effect_in(old, new, &|_| true, None)
}

/// The same, less the edits to those of the old version's files that are not `wanted`. A caller
/// that knows the `sources` of the edited keys in each version spares applying the rules again.
pub(crate) fn no_effect_in(
    old: (&Compilation, &Pack<'_>),
    new: (&Compilation, &Pack<'_>),
    wanted: &dyn Fn(FileId) -> bool,
    sources: Option<[Vec<Source>; 2]>,
) -> Vec<IneffectiveEdit> {
    let games = [&old.0.game, &new.0.game];
    let (pairs, mut found) = files::compare(games, wanted);
    let sections = edits::find(games, &pairs);
    if !sections.is_empty() {
        let (of_old, of_new) = sources.map(Into::into).unzip();
        let old = || TracedFiles::new(old, 0, &sections, of_old);
        let judge =
            Judge::new(rayon::join(old, || TracedFiles::new(new, 1, &sections, of_new)).into());
        // Adding or removing one `;` can move any number of keys, so each is not an edit of its own.
        let moved = pairs.iter().filter(|&&it| files::runs_on_otherwise(it));
        let moved: HashSet<_> =
            moved.flat_map(|it| (0..2).filter_map(|side| Some((side, it[side]?.file())))).collect();
        let is_moved = |it: &Edited<'_>| {
            (0..2).any(|side| {
                it.paths[side].iter().any(|it| moved.contains(&(side, it[0].id().file)))
            })
        };
        for edited in sections.iter().filter(|it| judge.rules_are_equal() || !is_moved(it)) {
            let of_section = judge.section(edited).map(|reason| ([None; 2], reason));
            let of_keys =
                edited.keys.iter().filter_map(|&key| Some((key, judge.key(edited, key)?)));
            let reasons = of_section.into_iter().chain(of_keys);
            found.extend(
                reasons.filter_map(|(key, why)| describe(&judge.versions, edited, key, why)),
            );
        }
    }
    found.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
    found
}

/// The edit to a `key` of a section or, if neither version has a key, to the section itself.
fn describe(
    versions: &[TracedFiles<'_>; 2],
    edited: &Edited<'_>,
    key: Both<KeyValue<'_>>,
    reason: String,
) -> Option<IneffectiveEdit> {
    let (side, entry, kind) = match latest(&key) {
        Some((side, &entry)) => (side, Some(entry), kind_of(&key)),
        None => (latest(&edited.paths)?.0, None, kind_of(&edited.paths)),
    };
    let (version, path) = (&versions[side], edited.paths[side].as_ref()?);
    let (game, span) = (version.traced.game, entry.map_or(path.last()?.span(), KeyValue::key_span));
    let inner = path.iter().skip(2).map(|section| section.name()).chain(entry.map(KeyValue::key));
    let field: Vec<_> = inner.map(|name| game.quote(name).to_ascii_lowercase()).collect();
    let (table, record) = match path.get(1).and_then(|&top| version.record_of(top)) {
        Some((table, name)) => (Some(table.name()), Some(name.to_owned())),
        None => (None, path.get(1).map(|top| game.quote(top.name()))),
    };
    let [old, new] =
        [0, 1].map(|side| key[side].map(|it| versions[side].traced.game.quote(it.value())));
    Some(IneffectiveEdit {
        line: Some(version.locator.line(span)),
        table,
        record,
        field: (!field.is_empty()).then(|| field.join(".")),
        old,
        new,
        ..IneffectiveEdit::of_file(game.file(span.file), kind, reason)
    })
}

/// Something of the old version and of the new, where they have it.
type Both<T> = [Option<T>; 2];

/// The new one or, failing that, the old; and which it is.
fn latest<T>(both: &Both<T>) -> Option<(usize, &T)> {
    [1, 0].into_iter().find_map(|side| Some((side, both[side].as_ref()?)))
}

fn kind_of<T>(both: &Both<T>) -> Kind {
    Kind::of(both.each_ref().map(Option::is_some))
}

impl IneffectiveEdit {
    pub(crate) fn of_file(file: &LayerEntry, kind: Kind, reason: String) -> Self {
        Self { file: file.path().into_owned(), kind, reason, ..Self::default() }
    }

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
