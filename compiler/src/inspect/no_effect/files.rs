//! Finds the files that differ, and the edits to text that the game never reads.
//!
//! Invariant: files with equal bytes are looked at no further.

use std::collections::BTreeMap;

use foldhash::HashSet;
use rayon::prelude::*;

use super::{Both, IneffectiveEdit, latest};
use crate::base::FileId;
use crate::check::run_on::runs_on;
use crate::input::game::Game;
use crate::input::settings::Folder;
use crate::input::sources::{Finding, LayerEntry};
use crate::inspect::diff::Kind;
use crate::inspect::diff::pairing::pair_up;
use crate::syntax::{Document, Ending, KeyValue, is_space};

/// The files that the game reads and that differ; and the edits to text that it does not read.
pub(super) fn compare(games: [&Game; 2]) -> (Vec<Both<&Document>>, Vec<IneffectiveEdit>) {
    let paths = games.map(|game| {
        let files = game.sources().files().iter();
        files.map(|file| RulePath::new(file.folder(), file)).collect::<Vec<_>>()
    });
    let (mut pairs, mut found) = (Vec::new(), unread_copies(games, &paths));
    for file in pair_up(&paths[0], &paths[1]) {
        let documents = [(games[0], file.old), (games[1], file.new)]
            .map(|(game, at)| Some(&game.documents()[at?]));
        if matches!(documents, [Some(old), Some(new)] if old.saved() == new.saved()) {
            continue;
        }
        // A page's keys are read by position and shape, and are not traced.
        if latest(&documents)
            .is_some_and(|(side, it)| games[side].file(it.file()).folder() == Folder::Guis)
        {
            continue;
        }
        found.extend(unread_text(games, documents));
        // With one version refused, all that the other holds has come or gone.
        let is_lost = |document: &&Document| document.is_refused() && !document.saved().is_empty();
        if !documents.iter().flatten().any(is_lost) {
            pairs.push(documents);
        }
    }
    (pairs, found)
}

/// Each version of the files in which other text runs on, or reading ends otherwise, than in the other.
pub(super) fn with_other_run_on_text(pairs: &[Both<&Document>]) -> HashSet<(usize, FileId)> {
    let odd = |file: Option<&Document>| {
        let is_odd = |it: &KeyValue<'_>| it.is_stray() || runs_on(*it);
        let entries = file.into_iter().flat_map(Document::odd_entries).filter(is_odd);
        let headers = file
            .into_iter()
            .flat_map(|it| it.root().sections())
            .filter(|it| it.name().contains(&b'{'))
            .count();
        let is_whole = file.is_none_or(|it| it.ending() == Ending::Complete);
        (
            Vec::from_iter(entries.map(|it| squeezed(it.key()).collect::<Vec<_>>())),
            headers,
            is_whole,
        )
    };
    let differing = pairs.iter().filter(|[old, new]| odd(*old) != odd(*new));
    differing.flat_map(|pair| (0..2).filter_map(|side| Some((side, pair[side]?.file())))).collect()
}

/// What makes a file the same one in both versions, whatever a profile calls its folder.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct RulePath(Option<Folder>, String);

impl RulePath {
    fn new(folder: Folder, file: &LayerEntry) -> Self {
        let mut path = file.path().into_owned();
        path.drain(..path.find('/').unwrap_or(0));
        path.make_ascii_lowercase();
        Self(Some(folder), path)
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
    (is_alike(0) && is_alike(1) && !old.eq(new)).then(|| IneffectiveEdit {
        file: games[side].file(document.file()).path().into_owned(),
        kind: Kind::of(documents.map(|it| it.is_some())),
        reason: reason.into(),
        ..IneffectiveEdit::default()
    })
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
    let fingerprint = |copy: &FileCopy<'_>| {
        let bytes = games[copy.side].sources().read_copy(copy.entry).ok()?.bytes;
        let document = Document::parse(FileId::new(0), bytes);
        Some((copy.side, blake3::hash(&squeezed(document.text()).collect::<Vec<_>>())))
    };
    let prints: Vec<_> = copies.iter().map(fingerprint).collect();
    let is_new = |&(copy, print): &(&FileCopy<'_>, &Option<(usize, blake3::Hash)>)| {
        copy.unread.is_some()
            && print.is_some_and(|(side, print)| !prints.contains(&Some((1 - side, print))))
    };
    let alone: Vec<_> = copies.iter().zip(&prints).filter(is_new).map(|(copy, _)| copy).collect();
    let sides = [0, 1].map(|side| alone.iter().find(|copy| copy.side == side));
    let (_, copy) = latest(&sides)?;
    Some(IneffectiveEdit {
        file: copy.entry.path().into_owned(),
        kind: Kind::of(sides.map(|it| it.is_some())),
        reason: copy.unread.clone()?,
        ..IneffectiveEdit::default()
    })
}
