//! A mod on its way to players: the files that ship, and the archive of them with their pack inside.
//!
//! Invariant: the pack is compiled from the very bytes that are archived, settings included, so
//! compiling the archive over the same bases gives the same pack.

mod globs;
mod recognise;
mod selection;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use selection::{Omission, Selection, Selector};
use tadb_runtime::Pack;

use super::output::{self, Output, real_path};
use crate::base::listed;
use crate::input::hpi::{self, Data, Member, Method, Precompressed};
use crate::input::settings::{self, LintLevel, Profile};
use crate::input::sources::{self, Budget, Files, ReadOnce, Request, ResolvedRequest};
use crate::pack::FILE_NAME;

/// Why a mod was not archived. Nothing was written.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    /// The mod or its settings could not be read.
    #[error(transparent)]
    Sources(#[from] sources::Error),
    /// The mod does not fit in an archive, or a file of it could not be read.
    #[error(transparent)]
    Archive(hpi::WriteError),
    #[error(transparent)]
    Output(#[from] output::Error),
    #[error("{} is not a folder, and only a folder can be packed", .0.display())]
    NotAFolder(PathBuf),
    #[error("in `{0}` of the settings: {1}")]
    Pattern(&'static str, globset::Error),
    /// Each link, with where it leads.
    #[error(
        "a link leads to what is no part of the mod: {}\nto ship it all the same, add `--follow-links`; to leave it out, put the link in `exclude` in tadb.toml",
        listed(.0.iter().map(|(link, target)| format!("{} to {}", link.display(), target.display())), 8)
    )]
    Links(Vec<(PathBuf, PathBuf)>),
}

/// The files of a mod that ship.
pub(crate) struct Shipment {
    /// The archive to write: the one that was asked for, or else that of the settings.
    pub(crate) target: Option<PathBuf>,
    /// What does not ship, by reason and then by path. A folder's path ends in a slash.
    pub(crate) left_out: Vec<(Omission, String)>,
    /// The `[lints]` of the settings, which do not ship.
    pub(crate) lints: BTreeMap<String, LintLevel>,
    request: Request,
    files: Vec<(Vec<u8>, Arc<ReadOnce>)>,
    /// The `tadb.toml` for players.
    settings: Option<String>,
}

impl Shipment {
    /// Lists the source of `request`, which is to be archived as `target`. Without `follow_links`, a
    /// link to anything that does not ship is an error.
    pub(crate) fn list(
        request: &Request,
        target: Option<&Path>,
        follow_links: bool,
    ) -> Result<Self, Error> {
        let folder = &request.source;
        if folder.is_file() {
            return Err(Error::NotAFolder(folder.clone()));
        }
        let resolved = ResolvedRequest::of(request)?;
        let Selection { files, left_out } =
            Selector::new(folder, &resolved, target)?.select(follow_links)?;
        let ResolvedRequest { bases, config, .. } = resolved;

        let files = files
            .into_iter()
            .filter(|(path, _)| !path.eq_ignore_ascii_case(settings::FILE_NAME.as_bytes()));
        let files: Vec<_> =
            files.map(|(path, on_disk)| (path, Arc::new(ReadOnce::new(on_disk)))).collect();
        let (mut to_compile, settings) = (Files::new(), config.for_players());
        for (path, file) in &files {
            to_compile.add_read_once(path, Arc::clone(file));
        }
        if let Some(text) = &settings {
            to_compile.add(settings::FILE_NAME, text.as_bytes());
        }

        let target = target.or(config.archive.as_deref()).map(Path::to_owned);
        let name =
            target.as_deref().and_then(Path::file_name).map(|it| it.to_string_lossy().into_owned());
        let target_folder =
            target.as_deref().map(real_path).and_then(|it| Some(it.parent()?.to_owned()));
        let is_in_base = bases.iter().any(|base| Some(real_path(base)) == target_folder);
        let request = Request {
            archive: name.clone().filter(|_| config.archive.is_none()),
            without: name.into_iter().filter(|_| is_in_base).collect(),
            bases,
            files: Some(to_compile),
            ..Request::new(folder)
        };
        Ok(Self { target, left_out, lints: config.lints, request, files, settings })
    }

    /// The request that compiles these files as the game would mount their archive.
    pub(crate) fn request(&self) -> &Request {
        &self.request
    }

    /// Reads and compresses the rule files. Compiling leaves cores idle, so this can run beside it.
    pub(crate) fn precompress(&self, method: Method) -> Precompressed {
        let is_rule_file = |path: &[u8]| {
            let is_text = ["tdf", "fbi", "gui"].iter().any(|it| sources::has_extension(path, it));
            is_text
                && path.split(|&byte| byte == b'/').next().and_then(Profile::any_reads).is_some()
        };
        let files: Vec<_> = self.files.iter().filter(|(path, _)| is_rule_file(path)).collect();
        let budget = Budget::default();
        Precompressed::new(&files, method, |(path, file)| {
            Some(Member { path: path.clone(), data: Data::Bytes(file.read(&budget).ok()?) })
        })
    }

    /// The files in listing order, with the `pack` of the [`request`](Self::request) if it ships.
    /// One that a compilation has read is not read again.
    pub(crate) fn members<'a>(&'a self, pack: Option<&'a Pack<'_>>) -> Vec<Member<'a>> {
        let members = self.files.iter().map(|(path, file)| Member {
            path: path.clone(),
            data: file.bytes().map_or_else(|| Data::File(file.path().to_owned()), Data::Bytes),
        });
        let mut members = members.collect();
        if let Some(text) = &self.settings {
            insert_at_top(&mut members, settings::FILE_NAME, text.as_bytes());
        }
        if let Some(pack) = pack {
            insert_at_top(&mut members, FILE_NAME, pack.as_bytes());
        }
        members
    }
}

/// Writes `members` as a signed archive, and returns its length.
pub(crate) fn write_archive(
    output: &Output,
    members: &[Member],
    ready: &Precompressed,
    progress: impl FnMut(hpi::Progress),
) -> Result<u64, Error> {
    output.write_with(|out| {
        hpi::write_signed(out, members, ready, hpi::SIGNATURE, progress).map_err(
            |error| match error {
                hpi::WriteError::Output(cause) => output::Error::io(output.path())(cause).into(),
                other => Error::Archive(other),
            },
        )
    })
}

fn insert_at_top<'a>(members: &mut Vec<Member<'a>>, name: &str, bytes: &'a [u8]) {
    let place = members.partition_point(|member| {
        let top = member.path.split(|&byte| byte == b'/').next().unwrap_or_default();
        top.to_ascii_uppercase() < name.as_bytes().to_ascii_uppercase()
    });
    members.insert(place, Member { path: name.into(), data: Data::Bytes(bytes) });
}
