//! Finds the rule files of a game as the game itself would: through folders, archives and layers.
//!
//! The bases and the source merge as if copied into one game folder, later over earlier. That
//! folder's loose files and archives then mount as [`Layer`]s, and of the copies of a path the one
//! in the first layer wins.
//!
//! Invariant: opening reads settings and directories but no rule file, and its result never
//! depends on the order in which a file system lists a folder.

mod entry;
mod error;
mod finding;
mod fingerprint;
mod index;
mod layer;
mod listing;
mod litter;
mod loose;
mod memory;
mod merge;
mod misplaced;
mod mount;
mod read;
mod reader;
mod request;
mod resolved;
mod root;
mod shipped;
mod stamp;
#[cfg(test)]
mod tests;
mod tree;
mod unread;
pub(crate) mod versions;

use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::{fmt, fs};

pub(crate) use entry::{LayerEntry, has_extension};
pub(crate) use error::{Error, ReadError};
pub(crate) use finding::{Finding, Hiding, NotMounted};
pub(crate) use fingerprint::{Coverage, Fingerprint, request_hash};
pub(crate) use index::{GameFile, GameFolder};
pub(crate) use layer::{Layer, Mount};
pub(crate) use litter::is_litter;
pub(crate) use loose::is_private;
pub use memory::Files;
pub(crate) use merge::may_mount;
pub(crate) use mount::is_game_archive;
pub(crate) use read::{Budget, MAX_FILE_LEN, MAX_TOTAL_LEN, ReadOnce, starts_as_pack};
pub use request::Request;
pub(crate) use resolved::ResolvedRequest;
pub(crate) use shipped::mod_files;
pub(crate) use stamp::CLOCK_TICK;

use self::read::starts_as_archive;
use self::root::SourceRoot;
use self::tree::{Copies, Walk};
use crate::base::FileId;
pub(crate) use crate::input::hpi::Contents;
pub(crate) use crate::input::settings::Folder;
use crate::input::settings::Settings;

/// A [`LayerEntry`] that holds rules.
#[derive(Clone, Debug)]
pub struct SourceFile {
    folder: Folder,
    entry: LayerEntry,
    hidden: Box<[SourceFile]>,
}

impl SourceFile {
    fn new(folder: Folder, Copies { winner, hidden, .. }: Copies) -> Self {
        let hidden = hidden.into_iter().map(|entry| Self { folder, entry, hidden: Box::default() });
        Self { folder, entry: winner, hidden: hidden.collect() }
    }

    /// The kind of rules that it holds.
    pub fn folder(&self) -> Folder {
        self.folder
    }
}

impl Deref for SourceFile {
    type Target = LayerEntry;

    fn deref(&self) -> &LayerEntry {
        &self.entry
    }
}

impl fmt::Display for SourceFile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.entry.fmt(f)
    }
}

/// A mounted game.
#[derive(Debug)]
pub struct Sources {
    settings: Settings,
    bases: Vec<PathBuf>,
    replaced: Vec<PathBuf>,
    inputs: Vec<PathBuf>,
    layers: Vec<Arc<Layer>>,
    /// What lies at the top of each layer.
    top: Vec<LayerEntry>,
    index: OnceLock<GameFolder>,
    files: Vec<SourceFile>,
    findings: Vec<Finding>,
    budget: Budget,
}

impl Sources {
    /// Resolves the settings, mounts the layers and lists the rule files.
    pub fn open(request: &Request) -> Result<Self, Error> {
        Self::open_resolved(ResolvedRequest::of(request)?)
    }

    /// The rest of [`open`](Self::open), once the settings are read.
    pub(crate) fn open_resolved(request: ResolvedRequest) -> Result<Self, Error> {
        let ResolvedRequest {
            source,
            bases,
            settings_files: mut inputs,
            mut config,
            replaces,
            without,
        } = request;
        let mut roots: Vec<_> =
            bases.iter().map(|base| SourceRoot::base(base)).collect::<Result<_, _>>()?;
        root::inherit_oamod(roots.iter(), &mut config, &mut inputs)?;
        roots.push(source);

        let removals = merge::Removals { from_bases: &replaces, from_all: &without };
        let mount::MountedGame { settings, layers, top, replaced, mut findings } =
            mount::mount(roots, &config, &removals)?;
        inputs.extend(layers.iter().map(|layer| layer.path().to_owned()));
        let files = listing::rule_files(&top, &settings, &mut findings)?;
        let budget = Budget::default();
        Ok(Self {
            settings,
            bases,
            replaced,
            inputs,
            layers,
            top,
            index: OnceLock::new(),
            files,
            findings,
            budget,
        })
    }

    /// The settings in force.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The rule files that the game reads, indexed by [`FileId`].
    pub fn files(&self) -> &[SourceFile] {
        &self.files
    }

    /// Whether there is any rule file but build pages, which say nothing without units.
    pub fn has_rules(&self) -> bool {
        self.files.first().is_some_and(|file| file.folder != Folder::Guis)
    }

    /// The ids of [`files`](Self::files), ascending.
    pub fn ids(&self) -> impl ExactSizeIterator<Item = FileId> + use<> {
        (0..self.files.len()).map(FileId::new)
    }

    /// The file with this id.
    pub fn file(&self, id: FileId) -> &SourceFile {
        &self.files[id.index()]
    }

    /// The copies that a file hides, highest first.
    pub fn hidden(&self, id: FileId) -> &[SourceFile] {
        &self.file(id).hidden
    }

    /// Reads a file. Every read counts toward [`MAX_TOTAL_LEN`].
    pub fn read(&self, id: FileId) -> Result<Contents, ReadError> {
        self.read_copy(self.file(id))
    }

    /// Reads any copy of any file.
    pub fn read_copy(&self, file: &LayerEntry) -> Result<Contents, ReadError> {
        let total = || self.files.iter().map(|file| file.size()).sum();
        let check_total = || self.budget.check_total(self.files.len(), total);
        check_total()?;
        let contents = file.read(&self.budget)?;
        check_total().map(|()| contents)
    }

    /// What the game does with the layers that their author may not expect.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// The layers in mount order: the first to hold a path wins.
    pub fn layers(&self) -> &[Arc<Layer>] {
        &self.layers
    }

    /// The bases, lowest first, whether from flags, a context or the settings.
    pub fn bases(&self) -> &[PathBuf] {
        &self.bases
    }

    /// The bases' archives that the source takes the place of.
    pub fn replaced(&self) -> &[PathBuf] {
        &self.replaced
    }

    /// The settings files that were read, and the folders and archives that mounted.
    ///
    /// An archive that the source takes the place of is not among them, so it may be written again.
    pub fn inputs(&self) -> &[PathBuf] {
        &self.inputs
    }

    /// Whether `path` is, or leads to, one of the [`inputs`](Self::inputs) or any copy of a rule
    /// file.
    pub fn is_input(&self, path: &Path) -> bool {
        let len = |path| fs::metadata(path).ok().filter(fs::Metadata::is_file).map(|it| it.len());
        let Some(wanted) = len(path) else { return false };
        let is_same = |input| {
            len(input) == Some(wanted) && same_file::is_same_file(input, path).unwrap_or(false)
        };
        let copies = self.files.iter().flat_map(|file| std::iter::once(file).chain(&file.hidden));
        // Rule files are many, and the usual output, an earlier pack or archive, is none of them.
        self.inputs.iter().map(PathBuf::as_path).any(is_same)
            || !starts_as_pack(path)
                && !starts_as_archive(path)
                && copies.filter_map(|copy| copy.disk_path()).any(is_same)
    }

    /// The top of the game, from which any file or folder is found.
    pub fn top_folder(&self) -> &GameFolder {
        self.index.get_or_init(|| GameFolder::top(self.top.clone()))
    }

    /// The file that the game opens for `path`, in any letter case. An empty file counts as missing.
    pub fn find(&self, path: &[u8]) -> Option<&GameFile> {
        self.top_folder().file(path).filter(|file| !file.is_empty())
    }

    /// The winning copy of each file in the game's own folders, by upper-cased name and depth
    /// first. Maps, litter and the folders of rules are left out, but build pages are not.
    pub fn other_files(&self) -> Result<Vec<LayerEntry>, Error> {
        let is_wanted = |entry: &&LayerEntry| {
            entry.is_folder()
                && self.settings.is_game_folder(entry.name())
                && matches!(self.settings.folders.find(entry.name()), None | Some(Folder::Guis))
                && !entry.is_named(b"maps")
        };
        let folders = self.top.iter().filter(is_wanted).cloned().collect();
        let found = Walk::new(None, true).run(folders)?.files.into_iter();
        Ok(found.map(|copies| copies.winner).filter(|file| !is_litter(file.name())).collect())
    }

    /// Whether both are loose files of the source, and `kbot hpi pack`, which sorts with regard to
    /// case, would list them in the other order.
    pub fn packer_swaps(&self, a: FileId, b: FileId) -> bool {
        let [first, second] = [a.min(b), a.max(b)].map(|id| self.file(id));
        let [first_path, second_path] = [first, second]
            .map(|f| f.loose_path().filter(|_| !f.in_base() && f.position().is_none()));
        // Paths compare name by name, as that packer walks them.
        first.folder == second.folder && first_path.zip(second_path).is_some_and(|(a, b)| a > b)
    }
}
