//! Writes a mod's folder and its pack as one archive.
//! Invariant: the archive is written whole or not at all, and replaces nothing but an archive.

use std::path::{Path, PathBuf};

use tadb_runtime::Pack;

use super::output::{self, Kind, Output};
use crate::input::hpi;
use crate::input::hpi::{Data, Member, Method};
use crate::input::sources;
use crate::input::sources::{LeftOut, Request, ResolvedRequest, mod_files};
use crate::pack::{FILE_NAME, PACK_NAMES};

/// Why a mod was not archived. Nothing was written.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    /// The mod or its settings could not be read.
    #[error(transparent)]
    Sources(#[from] sources::Error),
    /// The mod does not fit in an archive, or a file of it could not be read.
    #[error(transparent)]
    Archive(hpi::WriteError),
    /// The target could not be written.
    #[error(transparent)]
    Output(#[from] output::Error),
    /// The source is a file.
    #[error("{} is not a folder, and only a folder can be packed", .0.display())]
    NotAFolder(PathBuf),
    /// Neither the caller nor the settings name the archive.
    #[error("name the archive with `--target mymod.ufo`, or with `archive` in tadb.toml")]
    NoTarget,
}

/// A mod's folder, and the archive that it is to become.
#[derive(Debug)]
pub(crate) struct Shipment {
    request: Request,
    target: PathBuf,
    is_named: bool,
    force: bool,
    left_out: LeftOut,
}

impl Shipment {
    /// Plans to archive the source of `request` as `target`, or else as its settings say.
    pub(crate) fn new(
        mut request: Request,
        target: Option<PathBuf>,
        force: bool,
    ) -> Result<Self, Error> {
        if request.source.is_file() {
            return Err(Error::NotAFolder(request.source));
        }
        let plan = ResolvedRequest::of(&request)?;
        let mut left_out = plan.left_out();
        let is_named = target.is_some();
        let target = target.or(plan.config.archive.clone()).ok_or(Error::NoTarget)?;
        let name = target.file_name().unwrap_or_default();
        request.archive =
            plan.config.archive.is_none().then(|| name.to_string_lossy().into_owned());
        left_out.add(&target);
        let shipment = Self { request, target, is_named, force, left_out };
        shipment.output().check()?;
        Ok(shipment)
    }

    /// The request that compiles the mod as the game would mount its archive.
    pub(crate) fn request(&self) -> &Request {
        &self.request
    }

    pub(crate) fn output(&self) -> Output<'_> {
        let folder = &self.request.source;
        match self.is_named {
            true => Output::named(&self.target, Kind::ARCHIVE, self.force).made_from(folder),
            false => Output::implied(&self.target, Kind::ARCHIVE, self.force, folder),
        }
    }

    /// Where the archive goes.
    pub(crate) fn target(&self) -> &Path {
        &self.target
    }

    /// The mod's files in listing order, less its bases and what earlier runs wrote.
    pub(crate) fn files(&self) -> Result<Vec<Member<'static>>, Error> {
        let mut files = mod_files(&self.request.source, &self.left_out)?;
        files.retain(|it| {
            !PACK_NAMES.iter().any(|name| it.path.eq_ignore_ascii_case(name.as_bytes()))
        });
        Ok(files)
    }

    /// Writes [`files`](Self::files) and the `pack` of [`request`](Self::request), and returns the
    /// archive's length.
    pub(crate) fn write<'a>(
        &self,
        mut files: Vec<Member<'a>>,
        pack: &'a Pack<'_>,
        method: Method,
        progress: impl FnMut(hpi::Progress),
    ) -> Result<u64, Error> {
        let place = files.partition_point(|file| {
            let top = file.path.split(|&byte| byte == b'/').next().unwrap_or_default();
            top.to_ascii_uppercase() < FILE_NAME.as_bytes().to_ascii_uppercase()
        });
        files.insert(place, Member { path: FILE_NAME.into(), data: Data::Bytes(pack.as_bytes()) });
        self.output().write_with(|out| {
            hpi::write_signed(out, &files, method, hpi::SIGNATURE, progress).map_err(|error| {
                match error {
                    hpi::WriteError::Output(cause) => {
                        output::Error::Io { path: self.target.clone(), cause }.into()
                    }
                    other => Error::Archive(other),
                }
            })
        })
    }
}
