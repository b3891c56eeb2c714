//! A path given as the source or as a base, and the settings that lie at its top.
//! Invariant: a folder is listed once, and that listing answers every question about its top.

use std::fs;
use std::path::{Path, PathBuf};

use super::disk::{self, DiskEntry};
use super::read::Budget;
use super::{Error, LeftOut, ReadError, Request};
use crate::input::hpi::{Archive, EntryId};
use crate::input::settings;
use crate::input::settings::{Config, Profile};

/// The source, or one base.
pub(super) struct Root {
    pub(super) path: PathBuf,
    pub(super) in_base: bool,
    pub(super) top: Top,
}

/// What a [`Root`] turned out to be.
pub(super) enum Top {
    Folder(Vec<DiskEntry>),
    Archive(Archive),
}

impl Root {
    pub(super) fn open(path: &Path, in_base: bool) -> Result<Self, Error> {
        let metadata = fs::metadata(path).map_err(|cause| Error::unreadable(path, cause))?;
        let top = if metadata.is_dir() {
            let mut entries = disk::list(path)?;
            entries.retain(|entry| !entry.is_private());
            entries.sort_unstable_by(|a, b| a.name().cmp(b.name()));
            Top::Folder(entries)
        } else if metadata.is_file() {
            let archive = Archive::open(path);
            Top::Archive(archive.map_err(|cause| Error::Archive { path: path.into(), cause })?)
        } else {
            return Err(Error::unreadable(path, ReadError::NotAFile));
        };
        Ok(Self { path: path.to_owned(), in_base, top })
    }

    /// The settings of this source, with the request's profile in place. Adds to `inputs` each file
    /// that it reads.
    pub(super) fn config(
        &self,
        request: &Request,
        inputs: &mut Vec<PathBuf>,
    ) -> Result<Config, Error> {
        let is_folder = matches!(self.top, Top::Folder(_));
        let mut config = Config::default();
        if let Some(file) = &request.config {
            let contents = Budget::default().read_file(file);
            config = Config::parse(&contents.map_err(|e| Error::unreadable(file, e))?.bytes, file)?;
            inputs.push(file.clone());
        } else if let Some((file, bytes)) = self.read(settings::FILE_NAME)? {
            config = Config::parse(&bytes, &file)?;
            if is_folder {
                inputs.push(file);
            } else {
                config = config.without_local_settings();
            }
        }
        if let Some((file, bytes)) = self.read(settings::OAMOD_FILE_NAME)? {
            config.add_oamod(&bytes, &file)?;
            inputs.extend(is_folder.then_some(file));
        }
        if let Some(name) = &request.profile {
            config.profile = Some(Profile::named(name)?);
        }
        Ok(config)
    }

    pub(super) fn leave_out(&mut self, left_out: &LeftOut) {
        if let Top::Folder(entries) = &mut self.top {
            entries.retain(|entry| !left_out.has(entry));
        }
    }

    /// The path and bytes of the file called `name` at the top, in any letter case.
    fn read(&self, name: &str) -> Result<Option<(PathBuf, Vec<u8>)>, Error> {
        let budget = Budget::default();
        let found = match &self.top {
            Top::Folder(entries) => {
                let entry =
                    entries.iter().rfind(|e| e.name().eq_ignore_ascii_case(name.as_bytes()));
                entry.map(|entry| (entry.path.clone(), entry.read(&budget)))
            }
            Top::Archive(archive) => {
                let id = archive.directory().find(EntryId::ROOT, name.as_bytes());
                id.map(|id| (self.path.join(name), budget.read_member(archive, id)))
            }
        };
        match found {
            None => Ok(None),
            Some((path, Ok(contents))) => Ok(Some((path, contents.bytes))),
            Some((path, Err(cause))) => Err(Error::unreadable(path, cause)),
        }
    }
}
