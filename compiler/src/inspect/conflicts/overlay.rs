//! An archive that settles conflicts: edited copies of files, to mount above their originals.
//!
//! Invariant: its bytes follow from the files that the game reads and from nothing else, and the
//! game was compiled with those very bytes.

use std::collections::BTreeSet;
use std::io::{self, Cursor, Write};
use std::path::PathBuf;

use foldhash::{HashMap, HashSet};

use super::moves::{Move, Plan};
use super::{Conflict, Install, OwnFaults, folded_path, levels};
use crate::base::{FileId, counted, printable};
use crate::check::diagnostics::Code;
use crate::compile::{self, compile};
use crate::input::game::Game;
use crate::input::hpi::{self, Data, Member, Method};
use crate::input::sources::{GameFile, LayerEntry, Request};
use crate::inspect::edit::Edits;

/// The member that tells an overlay from other archives. It lists the hash of each original.
pub(crate) const MARKER: &str = "tadb-overlay.txt";

const MARKER_HEAD: &str =
    "Written by `tadb conflicts --write`. It holds edited copies of these files:\r\n";

/// How often moves are given up and the others tried again.
const MOST_TRIALS: usize = 4;

/// Why no overlay can be made.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error(transparent)]
    Compile(#[from] compile::Error),
    #[error(transparent)]
    Archive(#[from] hpi::WriteError),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(
        "the game would not mount {0} above the archives to mend; call it 00fix.ccx, or by a name that sorts before theirs"
    )]
    MountsTooLow(String),
    #[error("no overlay is written, since with it the game would change in other ways too")]
    Harmful,
}

/// What can be settled, and what remains.
pub(crate) struct Overlay {
    /// The archive, unless nothing can be moved.
    pub(crate) bytes: Option<Vec<u8>>,
    /// What it moves, and what it cannot, for people.
    pub(crate) report: Vec<u8>,
    /// How many conflicts the game has with it.
    pub(crate) remaining: usize,
}

impl Overlay {
    /// The overlay called `name` for `install`, which is what `request` compiles to.
    pub(crate) fn new(
        install: &Install<'_>,
        own: &OwnFaults,
        request: &Request,
        name: &str,
    ) -> Result<Self, Error> {
        let (game, mut frozen) = (&install.compiled.game, BTreeSet::new());
        for _ in 0..MOST_TRIALS {
            let Plan { moves, obstacles } = install.plan(&frozen);
            if moves.is_empty() {
                return Self::described(None, &moves, &obstacles, install);
            }
            let (bytes, files) = archive(game, &moves)?;
            let mut request = request.clone();
            request.without.retain(|other| other != name);
            request.edits.add(name, &bytes[..]);
            let mut compiled = compile(&request, &levels())?;
            let pack = compiled.pack.take().ok_or(Error::Harmful)?;

            let top = compiled.game.sources().top_folder();
            let is_from_overlay = |file: &FileId| {
                let winner = top.file(&game.file(*file).path_bytes()).map(GameFile::winner);
                winner.and_then(|it| super::archive_name(it.layer())).is_some_and(|it| it == name)
            };
            if !files.iter().all(is_from_overlay) {
                return Err(Error::MountsTooLow(name.to_owned()));
            }
            let after = Install::new(&compiled, &pack, own);
            let harmed = harmed_files(install, &after, &moves);
            if harmed.is_empty() {
                return Self::described(Some(bytes), &moves, &obstacles, &after);
            }
            let is_harmed = |file: &FileId| harmed.contains(&folded_path(game.file(*file)));
            if !files.iter().any(is_harmed) {
                break;
            }
            frozen.extend(files.into_iter().filter(is_harmed));
        }
        Err(Error::Harmful)
    }

    fn described(
        bytes: Option<Vec<u8>>,
        moves: &[Move<'_>],
        obstacles: &[String],
        after: &Install<'_>,
    ) -> Result<Self, Error> {
        let mut report = Vec::new();
        if !moves.is_empty() {
            writeln!(report, "\nMoved")?;
            moves.iter().try_for_each(|it| writeln!(report, "  {}", printable(&it.words)))?;
        }
        if !after.conflicts.is_empty() {
            writeln!(report, "\nCould not settle {}", counted(after.conflicts.len(), "conflict"))?;
            obstacles.iter().try_for_each(|why| writeln!(report, "  {}", printable(why)))?;
        }
        if !moves.is_empty() {
            after.write_conflicts(&mut report)?;
        }
        Ok(Self { bytes, report, remaining: after.conflicts.len() })
    }
}

/// The archive that makes `moves`, and the files that it replaces.
fn archive(game: &Game, moves: &[Move<'_>]) -> Result<(Vec<u8>, Vec<FileId>), Error> {
    let mut edits = Edits::new(game.documents());
    for it in moves {
        for (key, value) in it.values() {
            let value = value.to_string();
            it.sections.iter().for_each(|&section| edits.set(section, key, value.as_bytes()));
        }
    }
    let files = edits.apply();
    let line =
        |(file, _): &(FileId, _)| marker_line(game.file(*file), game.document(*file).saved());
    let marker =
        files.iter().map(line).fold(MARKER_HEAD.to_owned(), |all, line| all + &line + "\r\n");
    let members = files.iter().map(|(file, bytes)| (game.file(*file).path_bytes(), &bytes[..]));
    let members = members.chain([(MARKER.into(), marker.as_bytes())]);
    let members: Vec<_> =
        members.map(|(path, it)| Member { path, data: Data::Bytes(it) }).collect();

    // Stored, so that the bytes do not depend on a release's compressor.
    let mut archive = Cursor::new(Vec::new());
    hpi::write(&mut archive, &members, Method::None, |_| {})?;
    Ok((archive.into_inner(), files.into_iter().map(|(file, _)| file).collect()))
}

fn marker_line(original: &LayerEntry, bytes: &[u8]) -> String {
    format!("{} {}", blake3::hash(bytes), printable(&folded_path(original)))
}

/// The paths of the files that have a part in anything that the moves do beyond their purpose.
fn harmed_files(before: &Install<'_>, after: &Install<'_>, moves: &[Move<'_>]) -> HashSet<String> {
    let faults = |conflicts: &[Conflict]| -> HashSet<_> {
        let paths =
            conflicts.iter().flat_map(|it| it.paths.iter().map(|path| (it.code, path.clone())));
        paths.collect()
    };
    // A weapon that is loaded at last may lack a sound, and that is better than no weapon.
    let is_mild = |code| matches!(code, Code::MenuFull | Code::MissingSound);
    let known = faults(&before.conflicts);
    let new =
        faults(&after.conflicts).into_iter().filter(|it| !is_mild(it.0) && !known.contains(it));
    new.map(|(_, path)| path).chain(before.side_effects(moves, after)).collect()
}

/// The overlays among a game's archives, each with the lines of its marker.
pub(super) struct Overlays(HashMap<PathBuf, HashSet<String>>);

impl Overlays {
    pub(super) fn of(game: &Game) -> Self {
        let marker = game.sources().top_folder().file(MARKER.as_bytes());
        let markers = marker.into_iter().flat_map(copies).filter_map(|copy| {
            let text = String::from_utf8(copy.contents().ok()?).ok()?;
            Some((copy.archive()?.to_owned(), text.lines().map(str::to_owned).collect()))
        });
        Self(markers.collect())
    }

    /// The copies of a file that lie in no overlay, highest first.
    pub(super) fn originals<'a>(&self, file: &'a GameFile) -> impl Iterator<Item = &'a LayerEntry> {
        copies(file).filter(|copy| self.lines_of(copy).is_none())
    }

    /// A rule file or, if that comes from an overlay, the copy that it was made from.
    pub(super) fn origin<'a>(&self, game: &'a Game, file: FileId) -> &'a LayerEntry {
        let hidden = game.sources().hidden(file).iter();
        let mut copies = [game.file(file)].into_iter().chain(hidden);
        copies.find(|copy| self.lines_of(copy).is_none()).unwrap_or(game.file(file))
    }

    /// Whether the game takes `file` from an overlay whose original has changed or gone.
    pub(super) fn is_stale(&self, file: &GameFile) -> bool {
        self.lines_of(file.winner()).is_some_and(|lines| {
            let original = file.hidden().first();
            let line = original.and_then(|it| Some(marker_line(it, &it.contents().ok()?)));
            line.is_none_or(|line| !lines.contains(&line))
        })
    }

    fn lines_of(&self, copy: &LayerEntry) -> Option<&HashSet<String>> {
        self.0.get(copy.archive()?)
    }
}

fn copies(file: &GameFile) -> impl Iterator<Item = &LayerEntry> {
    [file.winner()].into_iter().chain(file.hidden())
}
