//! A request with its source opened and its settings read.
//! Invariant: no base is opened, so a request resolves even while one is missing or damaged.

use std::path::PathBuf;

use super::root::SourceRoot;
use super::{Error, Request};
use crate::input::settings::{Config, Profile, kbot};

/// What [`Sources`](super::Sources) are opened from. It may be changed before they are.
pub(crate) struct ResolvedRequest {
    pub(super) source: SourceRoot,
    /// The bases, lowest first, whether from flags, a context or the settings.
    pub(crate) bases: Vec<PathBuf>,
    /// The files on disk that the settings were read from.
    pub(crate) settings_files: Vec<PathBuf>,
    /// The settings, with the request's flags in place.
    pub(crate) config: Config,
    /// The names of archives to take out of the bases, besides the one that the source ships as.
    pub(crate) replaces: Vec<String>,
    /// The names of archives to take out of the bases and the source alike.
    pub(crate) without: Vec<String>,
}

impl ResolvedRequest {
    /// Opens the source of `request` and reads its settings.
    pub(crate) fn of(request: &Request) -> Result<Self, Error> {
        let mut settings_files = Vec::new();
        let source = SourceRoot::source(request)?;
        let mut config = source.config(request, &mut settings_files)?;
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
        let (replaces, without) = (Vec::new(), request.without.clone());
        Ok(Self { source, bases, settings_files, config, replaces, without })
    }

    /// Whether the source is a game folder, and neither a mod nor an archive.
    pub(crate) fn is_install(&self) -> bool {
        !self.source.is_archive() && !self.source.is_mod(&self.config.over(Profile::STOCK))
    }
}
