//! Finds the keys and sections that differ between two versions of some files.
//!
//! Invariant: this looks at text alone, and knows nothing of what a key means.

use std::borrow::Cow;

use foldhash::HashMap;

use super::Both;
use super::files::squeezed;
use crate::input::game::Game;
use crate::input::settings::Folder;
use crate::inspect::diff::pairing::{Folded, pair_names, pair_up};
use crate::syntax::{Document, KeyValue, Section, is_space};

/// A section with edited keys, or one that only one version has.
pub(super) struct Edited<'a> {
    pub(super) trails: Both<Trail<'a>>,
    pub(super) keys: Vec<KeyEdit<'a>>,
}

/// The way from the top level of a file to one of its sections.
#[derive(Clone)]
pub(super) struct Trail<'a> {
    /// The top level comes first.
    pub(super) sections: Vec<Section<'a>>,
}

pub(super) struct KeyEdit<'a> {
    pub(super) entries: Both<KeyValue<'a>>,
}

impl<'a> Trail<'a> {
    pub(super) fn section(&self) -> Section<'a> {
        self.sections[self.sections.len() - 1]
    }

    fn then(&self, section: Section<'a>) -> Self {
        Self { sections: [&self.sections[..], &[section]].concat() }
    }
}

pub(super) fn find<'a>(games: [&Game; 2], files: &[Both<&'a Document>]) -> Vec<Edited<'a>> {
    let mut search = Search::default();
    for documents in files {
        search.compare(documents.map(|it| Some(Trail { sections: vec![it?.root()] })));
    }

    // A definition that moved to another file is still the same one.
    let [gone, come] = std::mem::take(&mut search.alone);
    let [old, new] = [(games[0], &gone), (games[1], &come)]
        .map(|(game, trails)| trails.iter().map(|trail| identity(game, trail)));
    for found in pair_up(old, new) {
        match [(&gone, found.old), (&come, found.new)].map(|(all, at)| Some(all[at?].clone())) {
            trails @ [Some(_), Some(_)] => search.compare(trails),
            trails => search.edited.push(Edited { trails, keys: Vec::new() }),
        }
    }
    search.edited
}

/// What tells a top-level section from the others of its folder.
fn identity<'a>(game: &'a Game, trail: &Trail<'a>) -> (Folder, [Folded<'a>; 2]) {
    let (section, file) = (trail.section(), trail.section().id().file);
    let value = |key| section.get(key).map_or(&[][..], KeyValue::value);
    let folder = game.file(file).folder();
    let names = match folder {
        Folder::Weapons | Folder::Features => [section.name(), &[]],
        Folder::Units => [section.name(), value("unitname")],
        Folder::Download => [value("unitmenu"), value("unitname")],
        _ => [section.name(), game.stem(file)],
    };
    (folder, names.map(Folded))
}

#[derive(Default)]
struct Search<'a> {
    edited: Vec<Edited<'a>>,
    /// For each version, the top-level sections that the other's file lacks.
    alone: [Vec<Trail<'a>>; 2],
}

impl<'a> Search<'a> {
    /// The parser's limit on depth bounds this recursion.
    fn compare(&mut self, trails: Both<Trail<'a>>) {
        let sections = trails.each_ref().map(|trail| trail.as_ref().map(Trail::section));
        let keys = key_edits(sections);
        if !keys.is_empty() {
            self.edited.push(Edited { trails: trails.clone(), keys });
        }

        let children =
            sections.map(|it| Vec::from_iter(it.into_iter().flat_map(Section::sections)));
        if children.iter().all(Vec::is_empty) {
            return;
        }
        let [old, new] =
            children.each_ref().map(|all| Vec::from_iter(all.iter().map(|it| it.name())));
        for found in pair_names(&old, &new) {
            let inner = [(0, found.old), (1, found.new)].map(|(side, position)| {
                Some(trails[side].as_ref()?.then(children[side][position?]))
            });
            match inner {
                [Some(_), Some(_)] => self.compare(inner),
                [Some(gone), None] if gone.sections.len() == 2 => self.alone[0].push(gone),
                [None, Some(come)] if come.sections.len() == 2 => self.alone[1].push(come),
                trails => self.edited.push(Edited { trails, keys: Vec::new() }),
            }
        }
    }
}

fn key_edits(sections: Both<Section<'_>>) -> Vec<KeyEdit<'_>> {
    let [old, new] = sections.map(|section| section.into_iter().flat_map(Section::entries));
    // Most sections of an edited file are as they were, and most edits only change a value.
    if old.clone().map(|it| (it.key(), it.value())).eq(new.clone().map(|it| (it.key(), it.value())))
    {
        return Vec::new();
    }
    let mut by_key = HashMap::<Cow<'_, [u8]>, [Vec<KeyValue<'_>>; 2]>::default();
    for (side, entries) in [old, new].into_iter().enumerate() {
        for entry in entries {
            let key = match entry.is_stray() {
                true => squeezed(entry.key()).chain(*b";").collect(),
                false => entry.key().to_ascii_lowercase().into(),
            };
            by_key.entry(key).or_default()[side].push(entry);
        }
    }

    let mut edits = Vec::new();
    for [old, new] in by_key.values() {
        let entries = [old.last().copied(), new.last().copied()];
        if !matches!(entries, [Some(old), Some(new)] if words(old).eq(words(new))) {
            edits.push(KeyEdit { entries });
        }
        if old.len() > 1 || new.len() > 1 {
            edits.extend(overwritten(old, new));
        }
    }
    edits.sort_by_key(|edit| edit.entries.map(|entry| entry.map(KeyValue::key_span)));
    edits
}

/// The edits among the values of one key that lose to its last.
fn overwritten<'a>(
    old: &[KeyValue<'a>],
    new: &[KeyValue<'a>],
) -> impl Iterator<Item = KeyEdit<'a>> {
    // A value that the other version has too has only changed places.
    let [old_values, new_values] =
        [old, new].map(|all| all.iter().map(|&it| Vec::from_iter(words(it))));
    let (mut gone, mut come) = (Vec::new(), Vec::new());
    for found in pair_up(old_values, new_values) {
        match (found.old, found.new) {
            (Some(at), None) if at + 1 < old.len() => gone.push(old[at]),
            (None, Some(at)) if at + 1 < new.len() => come.push(new[at]),
            _ => {}
        }
    }
    (0..gone.len().max(come.len()))
        .map(move |n| KeyEdit { entries: [gone.get(n).copied(), come.get(n).copied()] })
}

fn words(entry: KeyValue<'_>) -> impl Iterator<Item = &[u8]> {
    entry.value().split(|&byte| is_space(byte)).filter(|word| !word.is_empty())
}
