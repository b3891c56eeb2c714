//! Finds the keys and sections that differ between two versions of some files.
//!
//! Invariant: this looks at text alone, and knows nothing of what a key means.

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::Both;
use super::files::squeezed;
use crate::input::game::Game;
use crate::input::settings::Folder;
use crate::inspect::diff::pairing::{Folded, pair_up};
use crate::syntax::{Document, KeyValue, Section, is_space};

/// A section with edited keys, or one that only one version has.
pub(super) struct Edited<'a> {
    /// The sections that lead to it: the file's top level first, and itself last.
    pub(super) paths: Both<Vec<Section<'a>>>,
    pub(super) keys: Vec<Both<KeyValue<'a>>>,
}

pub(super) fn find<'a>(games: [&Game; 2], files: &[Both<&'a Document>]) -> Vec<Edited<'a>> {
    let in_file = |documents: &Both<&'a Document>| {
        let mut found = Vec::new();
        compare(documents.map(|it| Some(vec![it?.root()])), &mut found);
        found
    };
    let mut found: Vec<_> = files.par_iter().flat_map_iter(in_file).collect();

    // A definition that moved to another file is still the same one.
    let [gone, come] = [0, 1].map(|side| {
        let is_alone = |it: &mut Edited<'_>| {
            it.paths[1 - side].is_none() && it.paths[side].as_ref().is_some_and(|it| it.len() == 2)
        };
        Vec::from_iter(found.extract_if(.., is_alone).filter_map(|mut it| it.paths[side].take()))
    });
    let [old, new] = [(games[0], &gone), (games[1], &come)]
        .map(|(game, paths)| paths.iter().map(|path| identity(game, path[1])));
    for pair in pair_up(old, new) {
        match [(&gone, pair.old), (&come, pair.new)].map(|(all, at)| Some(all[at?].clone())) {
            paths @ [Some(_), Some(_)] => compare(paths, &mut found),
            paths => found.push(Edited { paths, keys: Vec::new() }),
        }
    }
    found
}

/// What tells a top-level section from the others of its folder.
fn identity<'a>(game: &'a Game, section: Section<'a>) -> (Folder, [Folded<'a>; 2]) {
    let file = section.id().file;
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

/// Adds the edits in a section and within it. The parser's limit on depth bounds this recursion.
fn compare<'a>(paths: Both<Vec<Section<'a>>>, found: &mut Vec<Edited<'a>>) {
    let sections = paths.each_ref().map(|path| path.as_ref()?.last().copied());
    let keys = key_edits(sections);
    if !keys.is_empty() {
        found.push(Edited { paths: paths.clone(), keys });
    }

    let children = sections.map(|it| Vec::from_iter(it.into_iter().flat_map(Section::sections)));
    let [old, new] = children.each_ref().map(|all| all.iter().map(|it| Folded(it.name())));
    for pair in pair_up(old, new) {
        let inner = [(0, pair.old), (1, pair.new)]
            .map(|(side, at)| Some([paths[side].as_deref()?, &[children[side][at?]]].concat()));
        match inner {
            [Some(_), Some(_)] => compare(inner, found),
            paths => found.push(Edited { paths, keys: Vec::new() }),
        }
    }
}

fn key_edits(sections: Both<Section<'_>>) -> Vec<Both<KeyValue<'_>>> {
    let [old, new] = sections.map(|it| Vec::from_iter(it.into_iter().flat_map(Section::entries)));
    // Most lines are as they were, so only the keys between a common start and end are looked at.
    let is_same =
        |(a, b): &(&KeyValue<'_>, &KeyValue<'_>)| (a.key(), a.value()) == (b.key(), b.value());
    let start = old.iter().zip(&new).take_while(is_same).count();
    let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(is_same).count();
    let between = [&old, &new].into_iter().flat_map(|all| &all[start..all.len() - end]);
    let touched: HashSet<_> = between.map(|it| Folded(it.key())).collect();
    if touched.is_empty() {
        return Vec::new();
    }

    let mut by_key = HashMap::<Vec<u8>, [Vec<KeyValue<'_>>; 2]>::default();
    for (side, entries) in [old, new].into_iter().enumerate() {
        for entry in entries {
            let key = match entry.is_stray() {
                true => squeezed(entry.key()).chain(*b";").collect(),
                false if touched.contains(&Folded(entry.key())) => entry.key().to_ascii_lowercase(),
                false => continue,
            };
            by_key.entry(key).or_default()[side].push(entry);
        }
    }

    let mut edits = Vec::new();
    for [old, new] in by_key.values() {
        let entries = [old.last().copied(), new.last().copied()];
        if !matches!(entries, [Some(old), Some(new)] if words(old).eq(words(new))) {
            edits.push(entries);
        }
        if old.len() > 1 || new.len() > 1 {
            edits.extend(overwritten(old, new));
        }
    }
    edits.sort_by_key(|edit| edit.map(|entry| entry.map(KeyValue::key_span)));
    edits
}

/// The edits among the values of one key that lose to its last.
fn overwritten<'a>(
    old: &[KeyValue<'a>],
    new: &[KeyValue<'a>],
) -> impl Iterator<Item = Both<KeyValue<'a>>> {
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
    (0..gone.len().max(come.len())).map(move |n| [gone.get(n).copied(), come.get(n).copied()])
}

fn words(entry: KeyValue<'_>) -> impl Iterator<Item = &[u8]> {
    entry.value().split(|&byte| is_space(byte)).filter(|word| !word.is_empty())
}
