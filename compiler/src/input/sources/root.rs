//! A path given as the source or as a base, and the settings that lie at its top.
//! Invariant: a folder is listed once, and that listing answers every question about its top.

use std::fs;
use std::path::{Path, PathBuf};

use super::entry::has_extension;
use super::loose::{self, LooseEntry};
use super::merge::{is_known_revision, looks_like_archive};
use super::read::Budget;
use super::reader::LayerArchive;
use super::{Error, ReadError, Request};
use crate::input::bounded::{MAX_SETTINGS_LEN, check_len, read_bounded};
use crate::input::hpi::EntryId;
use crate::input::settings;
use crate::input::settings::{Config, Profile, Settings, Tier};

/// How many levels of subfolders are searched for the rule file that shows a folder to be a mod.
pub(super) const RULE_DEPTH: usize = 2;

/// The source, or one base.
pub(super) struct SourceRoot {
    pub(super) path: PathBuf,
    pub(super) in_base: bool,
    pub(super) top: RootContents,
    /// Whether it is an engine's file system, whose archives are mounted already.
    pub(super) is_mounted: bool,
}

/// What a [`SourceRoot`] turned out to be.
pub(super) enum RootContents {
    Folder(Vec<LooseEntry>),
    Archive(LayerArchive),
}

impl RootContents {
    fn open(path: &Path) -> Result<Self, Error> {
        let metadata = fs::metadata(path).map_err(|cause| Error::unreadable(path, cause))?;
        if metadata.is_dir() {
            loose::list(path).map(Self::Folder)
        } else if metadata.is_file() {
            let archive = loose::open_archive(path);
            archive.map(Self::Archive).map_err(|cause| Error::Archive { path: path.into(), cause })
        } else {
            Err(Error::unreadable(path, ReadError::NotAFile))
        }
    }
}

impl SourceRoot {
    pub(super) fn base(path: &Path) -> Result<Self, Error> {
        Ok(Self::new(path, RootContents::open(path)?, true))
    }

    pub(super) fn source(request: &Request) -> Result<Self, Error> {
        let Request { source: path, files, edits, .. } = request;
        let mut top = match files {
            Some(files) => RootContents::Folder(files.with_edits(edits).entries(path)?),
            None => RootContents::open(path)?,
        };
        match &mut top {
            _ if edits.is_empty() || files.is_some() => {}
            RootContents::Archive(_) => return Err(Error::EditedArchive(path.clone())),
            RootContents::Folder(entries) => {
                let edits = edits.entries(path)?;
                let files: Vec<_> = edits.iter().filter(|edit| !edit.is_folder()).collect();
                entries
                    .retain(|it| !files.iter().any(|f| f.name().eq_ignore_ascii_case(it.name())));
                entries.extend(edits);
            }
        }
        let is_mounted = files.as_ref().is_some_and(|files| files.is_mounted);
        Ok(Self { is_mounted, ..Self::new(path, top, false) })
    }

    fn new(path: &Path, mut top: RootContents, in_base: bool) -> Self {
        if let RootContents::Folder(entries) = &mut top {
            entries.retain(|entry| !entry.is_private());
            entries.sort_by(|a, b| a.name().cmp(b.name()));
        }
        Self { path: path.to_owned(), in_base, top, is_mounted: false }
    }

    pub(super) fn is_archive(&self) -> bool {
        matches!(self.top, RootContents::Archive(_))
    }

    /// What lies at the top of a folder, by name.
    pub(super) fn loose(&self) -> &[LooseEntry] {
        match &self.top {
            RootContents::Folder(entries) => entries,
            RootContents::Archive(_) => &[],
        }
    }

    pub(super) fn holds_archives(&self, settings: &Settings) -> bool {
        self.loose().iter().any(|entry| looks_like_archive(entry, settings))
    }

    /// Whether it is a mod's folder, and not an install: the settings name its `archive`, or it has
    /// loose rule files and no `.hpi` or revision archive. No profile changes the answer.
    pub(super) fn is_mod(&self, settings: &Settings) -> bool {
        let is_game_archive = |entry: &LooseEntry| {
            let tier = settings.archives.tier(entry.name());
            let is_own = !matches!(tier, None | Some(Tier::Ccx | Tier::Ufo));
            !entry.is_folder() && (is_own || is_known_revision(entry.name()))
        };
        let holds_rules = |entry: &LooseEntry| {
            let kind =
                settings.folders.find(entry.name()).or_else(|| Profile::any_reads(entry.name()));
            kind.is_some_and(|kind| has_rule_file(entry, settings.extension(kind), RULE_DEPTH))
        };
        !self.is_archive() && !self.in_base && settings.archive.is_some()
            || !self.loose().iter().any(is_game_archive) && self.loose().iter().any(holds_rules)
    }

    /// Puts this folder's or archive's `oamod.yaml`, if it has one, beneath `config`.
    fn add_oamod(&self, config: &mut Config, inputs: &mut Vec<PathBuf>) -> Result<(), Error> {
        if let Some((file, bytes)) = self.read(settings::OAMOD_FILE_NAME)? {
            config.add_oamod(&bytes, &file)?;
            inputs.extend((!self.is_archive()).then_some(file));
        }
        Ok(())
    }

    /// The settings of this source, with the request's profile in place. Adds to `inputs` each file
    /// that it reads.
    pub(super) fn config(
        &self,
        request: &Request,
        inputs: &mut Vec<PathBuf>,
    ) -> Result<Config, Error> {
        let mut config = Config::default();
        if let Some(file) = &request.config {
            let bytes = read_bounded(file, MAX_SETTINGS_LEN);
            config = Config::parse(&bytes.map_err(|cause| Error::unreadable(file, cause))?, file)?;
            inputs.push(file.clone());
        } else if let Some((file, bytes)) = self.read(settings::FILE_NAME)? {
            config = Config::parse(&bytes, &file)?;
            if self.is_archive() {
                config = config.without_local_settings();
            } else {
                inputs.push(file);
            }
        }
        self.add_oamod(&mut config, inputs)?;
        if let Some(name) = &request.profile {
            config.profile = Some(Profile::named(name)?);
        }
        Ok(config)
    }

    /// The path and bytes of the settings file called `name` at the top, in any letter case.
    fn read(&self, name: &str) -> Result<Option<(PathBuf, Vec<u8>)>, Error> {
        let budget = Budget::default();
        let check = |len| check_len(len, MAX_SETTINGS_LEN).map_err(ReadError::from);
        let found = match &self.top {
            RootContents::Folder(entries) => {
                let entry =
                    entries.iter().rfind(|e| e.name().eq_ignore_ascii_case(name.as_bytes()));
                entry.map(|entry| {
                    (entry.path.clone(), check(entry.size()).and_then(|()| entry.read(&budget)))
                })
            }
            RootContents::Archive(archive) => {
                let id = archive.directory().find(EntryId::ROOT, name.as_bytes());
                let len = |id| archive.directory().size(id).unwrap_or(0).into();
                let read = |id| check(len(id)).and_then(|()| budget.read_member(archive, id));
                id.map(|id| (self.path.join(name), read(id)))
            }
        };
        match found {
            None => Ok(None),
            Some((path, Ok(contents))) => Ok(Some((path, contents.bytes))),
            Some((path, Err(cause))) => Err(Error::unreadable(path, cause)),
        }
    }
}

/// A mod without an `oamod.yaml` runs under that of the highest of its `bases` that has one.
pub(super) fn inherit_oamod<'a>(
    bases: impl DoubleEndedIterator<Item = &'a SourceRoot>,
    config: &mut Config,
    inputs: &mut Vec<PathBuf>,
) -> Result<(), Error> {
    for base in bases.rev() {
        if config.oamod.is_none() {
            base.add_oamod(config, inputs)?;
        }
    }
    Ok(())
}

/// Whether a file with this extension lies in `folder`, at most `depth` folders down.
fn has_rule_file(folder: &LooseEntry, extension: &str, depth: usize) -> bool {
    let entries =
        if folder.is_folder() { folder.children().unwrap_or_default() } else { Vec::new() };
    entries.iter().filter(|entry| !entry.is_private()).any(|entry| match entry.is_folder() {
        true => depth > 0 && has_rule_file(entry, extension, depth - 1),
        false => has_extension(entry.name(), extension),
    })
}
