//! What the archives that a player has added do to the game and to each other.
//!
//! Invariant: a fault that the game has without them is not reported, and neither is a fault of
//! style inside one. Nothing is written.

mod hidden;
mod moves;
mod overlay;

use std::collections::BTreeSet;
use std::io::{self, Write};

use foldhash::{HashMap, HashSet};
use tadb_runtime::Pack;

pub(crate) use self::overlay::{MARKER as OVERLAY_MARKER, Overlay};
use crate::base::{counted, listed, printable};
use crate::check::diagnostics::{Code, Diagnostic, Level, Levels, Place};
use crate::compile::{self, Compilation, compile_unhashed};
use crate::input::game::Game;
use crate::input::settings::{Folder, LintLevel, Tier};
use crate::input::sources::{Layer, LayerEntry, Mount, Request, SourceFile};
use crate::inspect::diff::archive_name;

/// The faults that count as conflicts, under the headings of the report.
const KINDS: &[(&str, &[Code])] = &[
    ("Not loaded", &[Code::ArchiveNotMounted, Code::RefusedFile, Code::RetailDropsUnit]),
    ("Weapons", &[Code::WeaponReplaced, Code::WeaponNameReused]),
    ("Buttons", &[Code::ButtonClash, Code::NoSuchButton]),
    ("Hidden files", &[Code::HiddenFile]),
    ("Duplicate units", &[Code::DuplicateUnit]),
    (
        "Missing",
        &[
            Code::MissingModel,
            Code::MissingFeatureModel,
            Code::MissingScript,
            Code::MissingArt,
            Code::MissingPicture,
            Code::MissingSound,
            Code::UnknownWeapon,
            Code::UnknownUnit,
            Code::UnknownFeature,
            Code::UnknownMovementClass,
            Code::UnknownSoundCategory,
        ],
    ),
    ("Limits", &[Code::TooManyUnits, Code::WeaponSkipped, Code::MenuFull]),
];

/// One thing that an added archive does.
pub(crate) struct Conflict {
    code: Code,
    message: String,
    /// How many more faults have its cause, as the users of one missing file do.
    repeats: usize,
    /// The added archives that have a part in it.
    archives: BTreeSet<String>,
    /// The files that have a part in it, by their game paths in lower case.
    paths: BTreeSet<String>,
}

/// A compiled game, and its conflicts.
pub(crate) struct Install<'a> {
    compiled: &'a Compilation,
    pack: &'a Pack<'a>,
    /// The file names of the added archives.
    added: HashSet<String>,
    pub(crate) conflicts: Vec<Conflict>,
    /// What is deliberate as a rule, and so is said but not counted.
    remarks: Vec<String>,
}

/// The faults that a game has without its added archives.
#[derive(Default)]
pub(crate) struct OwnFaults(HashSet<(Code, String, BTreeSet<String>)>);

/// What to compile a game with, to find its conflicts.
pub(crate) fn levels() -> Levels {
    let is_listed = |code: &Code| KINDS.iter().any(|(_, codes)| codes.contains(code));
    // Hidden files are found among all files, and not only among the rules.
    let others =
        Code::ALL.iter().copied().filter(|code| !is_listed(code)).chain([Code::HiddenFile]);
    let codes = others.map(|code| (code, LintLevel::Allow)).collect();
    Levels { codes, list_all: true, ..Levels::default() }
}

impl OwnFaults {
    /// Compiles `request` again without the archives that were added to `compiled`, if any of its
    /// faults could be there without them. An overlay can bring back faults that are not there now.
    pub(crate) fn of(
        request: &Request,
        compiled: &Compilation,
        is_for_overlay: bool,
    ) -> Result<Self, compile::Error> {
        let (game, added) = (&compiled.game, added_archives(&compiled.game));
        let is_own =
            |copy: &SourceFile| archive_name(copy.layer()).is_none_or(|it| !added.contains(&it));
        let has_own_copy =
            |file| is_own(game.file(file)) || game.sources().hidden(file).iter().any(is_own);
        let may_be_own = |it: &Diagnostic| places(it).filter_map(Place::file).all(has_own_copy);
        if !warnings(compiled).any(|it| is_for_overlay || may_be_own(it)) {
            return Ok(Self::default());
        }
        let mut request = request.clone();
        request.without.extend(added.iter().cloned());
        let alone =
            (!added.is_empty()).then(|| compile_unhashed(&request, &levels())).transpose()?;
        // Freeing thousands of buffers would only make the user wait.
        let alone = alone.map_or(compiled, |it| Box::leak(Box::new(it)));
        // An archive that does not mount cannot be taken out, and is never the game's own.
        let own = warnings(alone).filter(|it| it.code != Code::ArchiveNotMounted || it.in_base);
        Ok(Self(own.map(|it| (it.code, it.message.clone(), paths(&alone.game, it))).collect()))
    }
}

impl<'a> Install<'a> {
    /// `compiled` must have been compiled with [`levels`], and `pack` taken from it.
    pub(crate) fn new(compiled: &'a Compilation, pack: &'a Pack<'a>, own: &OwnFaults) -> Self {
        let (game, added) = (&compiled.game, added_archives(&compiled.game));
        let (copies, overlays) = (moves::copied_weapons(compiled), overlay::Overlays::of(game));
        let (mut conflicts, mut by_cause) = (Vec::<Conflict>::new(), HashMap::default());
        for diagnostic in warnings(compiled) {
            let (code, message) = (diagnostic.code, diagnostic.message.clone());
            let key = (code, message, paths(game, diagnostic));
            let is_copy = || places(diagnostic).any(|place| copies.contains(place));
            if own.0.contains(&key) || code == Code::WeaponReplaced && is_copy() {
                continue;
            }
            let files = places(diagnostic).filter_map(Place::file);
            let archives =
                files.filter_map(|file| archive_name(overlays.origin(game, file).layer()));
            let archives: BTreeSet<_> = archives.filter(|name| added.contains(name)).collect();
            let next = conflicts.len();
            let position = diagnostic.cause.as_deref().map_or(next, |cause| {
                *by_cause.entry((code, cause, archives.clone())).or_insert(next)
            });
            let (_, message, paths) = key;
            match conflicts.get_mut(position) {
                Some(first) => {
                    first.repeats += 1;
                    first.paths.extend(paths);
                }
                None => conflicts.push(Conflict { code, message, repeats: 0, archives, paths }),
            }
        }
        let remarks = hidden::find(game, &added, &overlays, &mut conflicts);
        Self { compiled, pack, added, conflicts, remarks }
    }

    /// Writes the conflicts under their headings.
    pub(crate) fn write_conflicts(&self, out: &mut impl Write) -> io::Result<()> {
        for (heading, codes) in KINDS {
            let conflicts = self.conflicts.iter().filter(|it| codes.contains(&it.code));
            for (index, it) in conflicts.enumerate() {
                if index == 0 {
                    writeln!(out, "{heading}")?;
                }
                let Conflict { code, message, repeats, archives, .. } = it;
                let lead = if archives.is_empty() { "" } else { ": " };
                let more =
                    if *repeats > 0 { &format!(" (and {repeats} more like it)") } else { "" };
                let line = format!("{}{lead}{message}{more} [{code}]", listed(archives, 4));
                writeln!(out, "  {}", printable(&line))?;
            }
        }
        Ok(())
    }

    /// Writes the conflicts, the remarks, and a count.
    pub(crate) fn write_report(&self, out: &mut impl Write) -> io::Result<()> {
        self.write_conflicts(out)?;
        self.remarks.iter().try_for_each(|remark| writeln!(out, "note: {}", printable(remark)))?;
        let added = counted(self.added.len(), "added archive");
        writeln!(out, "{} from {added}", counted(self.conflicts.len(), "conflict"))
    }

    /// Whether an overlay has anything to move.
    pub(crate) fn may_be_settled(&self) -> bool {
        !self.plan(&BTreeSet::new()).moves.is_empty()
    }
}

/// The file names of the source's archives, less the game's own.
///
/// A game may have been repacked under other names. So an `.hpi` also counts as its own where none
/// has one of Cavedog's names, or where it holds the lowest copy of a file that every game has.
fn added_archives(game: &Game) -> HashSet<String> {
    let (layers, top) = (game.sources().layers(), game.sources().top_folder());
    let sides = format!("{}/sidedata.tdf", game.settings().folders.name(Folder::Gamedata));
    let lowest = [&sides, "anims/fx.gaf"].map(|path| {
        let file = top.file(path.as_bytes())?;
        Some(file.hidden().last().unwrap_or(file.winner()).layer().path())
    });
    let is_hpi = |layer: &Layer| layer.mount() == Mount::Archive(Tier::Hpi);
    let has_named_game = layers.iter().any(|it| is_hpi(it) && it.is_install() || it.in_base());
    let is_own = |layer: &Layer| {
        let is_repacked =
            is_hpi(layer) && (!has_named_game || lowest.contains(&Some(layer.path())));
        let is_revision = layer.mount() == Mount::Archive(Tier::Revision);
        layer.in_base() || layer.is_install() || is_revision || is_repacked
    };
    layers.iter().filter(|layer| !is_own(layer)).filter_map(|layer| archive_name(layer)).collect()
}

fn warnings(compiled: &Compilation) -> impl Iterator<Item = &Diagnostic> {
    let counts = |it: &&Diagnostic| it.level != Level::Note || it.code == Code::ArchiveNotMounted;
    compiled.diagnostics.listed().iter().filter(counts)
}

fn places(diagnostic: &Diagnostic) -> impl Iterator<Item = &Place> {
    [&diagnostic.at].into_iter().chain(&diagnostic.related).map(|label| &label.place)
}

fn paths(game: &Game, diagnostic: &Diagnostic) -> BTreeSet<String> {
    places(diagnostic).filter_map(Place::file).map(|file| folded_path(game.file(file))).collect()
}

fn folded_path(file: &LayerEntry) -> String {
    file.path().to_ascii_lowercase()
}
