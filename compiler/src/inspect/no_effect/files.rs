//! Finds the files that differ, and the edits to text that the game never reads.
//!
//! Invariant: files with equal bytes are looked at no further.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::{Both, IneffectiveEdit, kind_of, latest};
use crate::base::FileId;
use crate::check::run_on::runs_on;
use crate::input::game::Game;
use crate::input::settings::Folder;
use crate::input::sources::{Finding, LayerEntry, SourceFile};
use crate::inspect::diff::pairing::pair_up;
use crate::syntax::{Document, Ending, KeyValue, is_space};

/// The files that the game reads and that differ; and the edits to text that it does not read. Of
/// the old version's files it looks only at those that are `wanted`.
pub(super) fn compare<'a>(
    games: [&'a Game; 2],
    wanted: &dyn Fn(FileId) -> bool,
) -> (Vec<Both<&'a Document>>, Vec<IneffectiveEdit>) {
    let paths = games.map(|game| game.sources().files().par_iter().map(RulePath::new).collect());
    let (mut pairs, mut found) = (Vec::new(), unread_copies(games, &paths));
    for file in pair_up(&paths[0], &paths[1]) {
        let documents = [(games[0], file.old), (games[1], file.new)]
            .map(|(game, at)| Some(&*game.documents()[at?]));
        if documents[0].is_some_and(|old| !wanted(old.file()))
            || matches!(documents, [Some(old), Some(new)] if old.saved() == new.saved())
        {
            continue;
        }
        // A page's keys are read by position and shape, and are not traced.
        if latest(&documents)
            .is_some_and(|(side, it)| games[side].file(it.file()).folder() == Folder::Guis)
        {
            continue;
        }
        found.extend(unread_text(games, documents));
        // If the game refuses one version, no key of the other can be compared with anything.
        let is_lost = |document: &&Document| document.is_refused() && !document.saved().is_empty();
        if !documents.iter().flatten().any(is_lost) {
            pairs.push(documents);
        }
    }
    (pairs, found)
}

/// Whether other text runs on in one version of a file than in the other, or reading ends otherwise.
pub(super) fn runs_on_otherwise([old, new]: Both<&Document>) -> bool {
    let faults = |file: Option<&Document>| {
        let is_odd = |it: &KeyValue<'_>| it.is_stray() || runs_on(*it);
        let entries = file.into_iter().flat_map(Document::odd_entries).filter(is_odd);
        let keys = Vec::from_iter(entries.map(|it| Vec::from_iter(squeezed(it.key()))));
        let sections = file.into_iter().flat_map(|it| it.root().sections());
        let unclosed_headers = sections.filter(|it| it.name().contains(&b'{')).count();
        (keys, unclosed_headers, file.is_none_or(|it| it.ending() == Ending::Complete))
    };
    faults(old) != faults(new)
}

/// What makes a file the same one in both versions, whatever a profile calls its folder.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct RulePath(Option<Folder>, String);

impl RulePath {
    fn new(file: &SourceFile) -> Self {
        let mut path = file.path().into_owned();
        path.drain(..path.find('/').unwrap_or(0));
        path.make_ascii_lowercase();
        Self(Some(file.folder()), path)
    }
}

/// An edit to a file that is refused, or past the place where the game stops reading.
fn unread_text(games: [&Game; 2], documents: Both<&Document>) -> Option<IneffectiveEdit> {
    let tails = documents.map(|document| document.and_then(tail));
    let (_, &(_, reason)) = latest(&tails)?;
    let is_alike =
        |side: usize| documents[side].is_none() || tails[side].is_some_and(|it| it.1 == reason);
    let [old, new] = tails.map(|tail| squeezed(tail.map_or(&[], |it| it.0)));
    let (side, document) = latest(&documents)?;
    let edit = || {
        IneffectiveEdit::of_file(
            games[side].file(document.file()),
            kind_of(&documents),
            reason.into(),
        )
    };
    (is_alike(0) && is_alike(1) && !old.eq(new)).then(edit)
}

/// The text that the game does not read, and why.
fn tail(document: &Document) -> Option<(&[u8], &'static str)> {
    let text = document.text();
    match document.ending() {
        Ending::Refused(..) => {
            Some((text, "the game refuses the whole file; `tadb check` says why"))
        }
        Ending::StrayBrace(at) => {
            Some((&text[at as usize..], "the game stops at a stray `}` before the edit"))
        }
        Ending::Complete => {
            Some((&document.saved()[text.len()..], "the game stops at a NUL before the edit"))
                .filter(|(rest, _)| !rest.is_empty())
        }
    }
}

pub(super) fn squeezed(text: &[u8]) -> impl Iterator<Item = u8> {
    text.iter().copied().filter(|&byte| !is_space(byte))
}

/// One layer's copy of a file.
struct FileCopy<'a> {
    side: usize,
    entry: &'a LayerEntry,
    /// Why the game does not read it, if it does not and it belongs to the source.
    unread: Option<String>,
}

/// Edits to files of the sources that are hidden, or lie where the game does not look.
fn unread_copies(games: [&Game; 2], paths: &[Vec<RulePath>; 2]) -> Vec<IneffectiveEdit> {
    let mut by_path = BTreeMap::<RulePath, Vec<FileCopy<'_>>>::new();
    for (side, game) in games.iter().enumerate() {
        let sources = game.sources();
        let hides_own = |id: &FileId| sources.hidden(*id).iter().any(|copy| !copy.in_base());
        for id in sources.ids().filter(hides_own) {
            by_path.entry(paths[side][id.index()].clone()).or_default();
        }
        for finding in sources.findings().iter().filter(|finding| !finding.in_base()) {
            let (entry, reason) = match finding {
                Finding::InSubfolder { file, .. } => {
                    (file, "the game does not look in subfolders here")
                }
                Finding::DotFile { file, from_mac: false } if !file.is_folder() => {
                    (file, "a file whose name starts with a dot is not read")
                }
                _ => continue,
            };
            let copies =
                by_path.entry(RulePath(None, entry.path().to_ascii_lowercase())).or_default();
            copies.push(FileCopy { side, entry, unread: Some(reason.into()) });
        }
    }
    for (side, game) in games.iter().enumerate() {
        for (id, path) in game.sources().ids().zip(&paths[side]) {
            let Some(copies) = by_path.get_mut(path) else { continue };
            let winner = game.file(id);
            copies.push(FileCopy { side, entry: winner, unread: None });
            copies.extend(game.sources().hidden(id).iter().map(|entry| {
                let unread = (!entry.in_base()).then(|| format!("the file is hidden by {winner}"));
                FileCopy { side, entry, unread }
            }));
        }
    }
    by_path.into_par_iter().filter_map(|(_, copies)| edited_copy(games, &copies)).collect()
}

/// An unread copy of one path whose text the other version has nowhere.
fn edited_copy(games: [&Game; 2], copies: &[FileCopy<'_>]) -> Option<IneffectiveEdit> {
    let hash = |copy: &FileCopy<'_>| {
        let bytes = games[copy.side].sources().read_copy(copy.entry).ok()?.bytes;
        let document = Document::parse(FileId::new(0), bytes);
        Some((copy.side, blake3::hash(&squeezed(document.text()).collect::<Vec<_>>())))
    };
    let hashes: Vec<_> = copies.iter().map(hash).collect();
    let is_new = |&(copy, hash): &(&FileCopy<'_>, &Option<(usize, blake3::Hash)>)| {
        copy.unread.is_some()
            && hash.is_some_and(|(side, hash)| !hashes.contains(&Some((1 - side, hash))))
    };
    let alone: Vec<_> = copies.iter().zip(&hashes).filter(is_new).map(|(copy, _)| copy).collect();
    let sides = [0, 1].map(|side| alone.iter().find(|copy| copy.side == side));
    let (_, copy) = latest(&sides)?;
    Some(IneffectiveEdit::of_file(copy.entry, kind_of(&sides), copy.unread.clone()?))
}
