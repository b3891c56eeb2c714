//! Where a request leads, going by its flags and settings alone.
//! Invariant: no base is opened, so there is a plan even while one is missing or damaged.

use std::path::PathBuf;

use super::entry::has_extension;
use super::gather::may_mount;
use super::root::Root;
use super::{Error, Folder, LeftOut, Request};
use crate::input::settings;
use crate::input::settings::{Config, Profile, kbot};

/// The paths that a request and its settings name.
#[derive(Debug, Default)]
pub(crate) struct Plan {
    /// The bases, lowest first, whether from flags, a context or the settings.
    pub bases: Vec<PathBuf>,
    /// The files that the settings were read from.
    pub settings_files: Vec<PathBuf>,
    /// The `archive` setting, taken from its file's folder.
    pub archive: Option<PathBuf>,
    pub(super) config: Config,
}

impl Plan {
    /// Reads the settings of `request`.
    pub(crate) fn of(request: &Request) -> Result<Self, Error> {
        Ok(Self::with_source(request)?.1)
    }

    pub(super) fn with_source(request: &Request) -> Result<(Root, Self), Error> {
        let mut settings_files = Vec::new();
        let source = Root::open(&request.source, false)?;
        let mut config = source.config(request, &mut settings_files)?;
        let archive = config.archive.clone();
        if let Some(name) = &request.archive {
            config.archive = Some(name.into());
        }

        let mut bases = Vec::new();
        if let Some(alias) = &request.context {
            let file = kbot::file();
            bases = kbot::bases(&file, alias)?;
            settings_files.push(file);
        }
        bases.extend_from_slice(&request.bases);
        if bases.is_empty() {
            bases.clone_from(&config.base);
        }
        Ok((source, Self { bases, settings_files, archive, config }))
    }

    /// What may lie in the source's folder without being part of the mod: its bases, and an
    /// earlier packing.
    pub(crate) fn left_out(&self) -> LeftOut {
        self.bases.iter().chain(&self.archive).map(PathBuf::as_path).collect()
    }

    /// Whether a file of this name, in the source or a base, may hold rules or settings.
    pub(crate) fn may_read(&self, name: &[u8]) -> bool {
        // No profile changes an extension or a pattern.
        let settings = self.config.over(Profile::STOCK);
        let is_called = |other: &str| name.eq_ignore_ascii_case(other.as_bytes());
        Folder::ALL.iter().any(|&folder| has_extension(name, settings.extension(folder)))
            || may_mount(name, &settings)
            || [settings::FILE_NAME, settings::OAMOD_FILE_NAME].into_iter().any(is_called)
    }
}
