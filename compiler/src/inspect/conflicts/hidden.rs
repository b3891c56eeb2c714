//! The files of added archives that the game never reads, and those of its own that they replace.
//!
//! Invariant: a copy with the same bytes as the file that hides it is no conflict.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashSet;
use rayon::prelude::*;

use super::overlay::Overlays;
use super::{Conflict, archive_name};
use crate::base::{counted, listed};
use crate::check::diagnostics::Code;
use crate::input::game::Game;
use crate::input::sources::{GameFile, GameFolder, LayerEntry};
use crate::inspect::diff::same_bytes;

/// How many files one line names.
const MOST_NAMED: usize = 6;

/// What one layer does to a file of another.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Effect {
    /// The archive `of` has a file that the game takes from `by` instead.
    Hidden { of: String, by: String },
    /// This archive replaces a file of the game's own.
    Replaces(String),
    /// This overlay holds a file whose original has changed or gone.
    Stale(String),
}

/// Adds to `conflicts`, and gives remarks on what the `added` archives replace on purpose.
pub(super) fn find(
    game: &Game,
    added: &HashSet<String>,
    overlays: &Overlays,
    conflicts: &mut Vec<Conflict>,
) -> Vec<String> {
    let (mut remarks, mut files) = (Vec::new(), Vec::new());
    let folders = game.sources().top_folder().folders().iter();
    for folder in
        folders.filter(|it| !added.is_empty() && game.settings().is_game_folder(it.name()))
    {
        collect_files(folder, &mut files);
    }
    let found = files.par_iter().flat_map_iter(|file| {
        effects(file, added, overlays).into_iter().map(|effect| (effect, file.winner().path()))
    });
    let mut by_effect = BTreeMap::<_, BTreeSet<_>>::new();
    for (effect, path) in found.collect::<Vec<_>>() {
        by_effect.entry(effect).or_default().insert(path);
    }

    for (effect, paths) in by_effect {
        let (count, names) = (counted(paths.len(), "file"), listed(&paths, MOST_NAMED));
        let (archive, message) = match effect {
            Effect::Hidden { of, by } => (of, format!("{by} hides {count} of it: {names}")),
            Effect::Stale(overlay) => {
                let message = format!("it is out of date for {names}; write it again or delete it");
                (overlay, message)
            }
            Effect::Replaces(archive) => {
                remarks.push(format!("{archive} replaces {count} of the game: {names}"));
                continue;
            }
        };
        let (archives, paths) = ([archive].into(), BTreeSet::new());
        conflicts.push(Conflict { code: Code::HiddenFile, message, repeats: 0, archives, paths });
    }
    remarks
}

fn collect_files<'a>(folder: &'a GameFolder, files: &mut Vec<&'a GameFile>) {
    files.extend(folder.files());
    folder.folders().iter().for_each(|inner| collect_files(inner, files));
}

fn effects(file: &GameFile, added: &HashSet<String>, overlays: &Overlays) -> Vec<Effect> {
    let added_name =
        |copy: &LayerEntry| archive_name(copy.layer()).filter(|name| added.contains(name));
    let stale = overlays.is_stale(file).then(|| archive_name(file.winner().layer())).flatten();
    let mut effects = Vec::from_iter(stale.map(Effect::Stale));
    let mut copies = overlays.originals(file);
    let Some(winner) = copies.next() else { return effects };
    effects.extend(copies.filter_map(|copy| match added_name(copy) {
        Some(_) if same_bytes([winner, copy]).is_ok_and(|same| same) => None,
        Some(of) => {
            let by = archive_name(winner.layer()).unwrap_or_else(|| "a loose copy".to_owned());
            Some(Effect::Hidden { of, by })
        }
        None => added_name(winner).map(Effect::Replaces),
    }));
    effects
}
