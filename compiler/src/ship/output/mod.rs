//! The one rule for what a command may replace, and the writing of its files.
//!
//! - Without `--force`, an output replaces only an empty file or an earlier output of its own
//!   [`Kind`], and never one of the game's own archives outside the mod.
//! - No link in the mod's folder leads an output out of it, and only a path that the user named may
//!   lie outside it.
//! - An input is never replaced.
//!
//! Invariant: a file is written whole or not at all, and no temporary file outlasts an interrupt.

mod edit;
pub(crate) mod interrupt;
mod kind;
mod replace;

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fs, io, path};

pub(crate) use edit::{FileEdit, edit_files, why_left_alone};
pub(crate) use kind::Kind;
pub(crate) use replace::{Closed, Replacement, TEMPORARY_PREFIX, write_disposable};

use crate::input::sources::{Sources, is_game_archive};

/// Why a file was not written. The old one, if any, is untouched.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    /// The system refused.
    #[error("cannot write {}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    /// Windows refuses to replace a file that a program has mapped.
    #[error(
        "cannot replace {}: {cause}. If a running engine has it mapped, stop the engine, or build with `-o DIR/`, which names each pack by its hash",
        path.display()
    )]
    InUse { path: PathBuf, cause: io::Error },
    #[error("{} is one of the inputs, so it is not overwritten; choose another output", .0.display())]
    Input(PathBuf),
    #[error("{} exists and is not recognised as {}, so it is not overwritten; choose another output, or add `--force`", .0.display(), .1)]
    OtherKind(PathBuf, &'static str),
    #[error("{} is one of the game's own archives, so it is not overwritten; choose another output, or add `--force`", .0.display())]
    GameArchive(PathBuf),
    #[error("{} lies outside the mod's folder, where settings alone cannot make tadb write; name it on the command line", .0.display())]
    Outside(PathBuf),
    #[error("{} is a link that leads out of the mod's folder, to {}; to write there, name that path on the command line", .0.display(), .1.display())]
    LinkOut(PathBuf, PathBuf),
    #[error("{} has changed since it was read, so no file was edited; run the command again", .0.display())]
    Changed(PathBuf),
    /// An edit of several files failed half-way, and so did its undoing.
    #[error("{cause}; and the edit of {} could not be undone", edited.display())]
    NotUndone { cause: Box<Error>, edited: PathBuf },
}

impl Error {
    pub(crate) fn io(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Io { path: path.to_owned(), cause }
    }
}

/// A file that a command is to write.
pub(crate) struct Output<'a> {
    path: &'a Path,
    kind: Kind,
    force: bool,
    is_named: bool,
    source_paths: Vec<&'a Path>,
    inputs: Vec<&'a Sources>,
}

impl<'a> Output<'a> {
    /// An output at a `path` that the user named. `force` is the flag of that name.
    pub(crate) fn named(path: &'a Path, kind: Kind, force: bool) -> Self {
        Self { path, kind, force, is_named: true, source_paths: Vec::new(), inputs: Vec::new() }
    }

    /// An output whose `path` follows from the mod's `folder` or from its settings.
    pub(crate) fn implied(path: &'a Path, kind: Kind, force: bool, folder: &'a Path) -> Self {
        Self { is_named: false, ..Self::named(path, kind, force) }.made_from(folder)
    }

    /// Adds a `SRC` of the command: a mod's folder, or a file that must not be replaced.
    pub(crate) fn made_from(mut self, source: &'a Path) -> Self {
        self.source_paths.push(source);
        self
    }

    /// Adds the files that a compilation read, if there was one. They must not be replaced.
    pub(crate) fn with_inputs(mut self, sources: impl Into<Option<&'a Sources>>) -> Self {
        self.inputs.extend(sources.into());
        self
    }

    pub(crate) fn path(&self) -> &Path {
        self.path
    }

    /// Fails if the rule forbids this output. Writing checks too, so this only fails sooner.
    pub(crate) fn check(&self) -> Result<(), Error> {
        let (path, real) = (self.path, real_path(self.path));
        let folders = self.source_paths.iter().filter(|source| source.is_dir());
        let folders: Vec<_> = folders.map(|folder| real_path(folder)).collect();
        let is_in_mod = folders.iter().any(|folder| real.starts_with(folder));
        if !is_in_mod {
            if let Some(link) = folders.iter().find_map(|folder| link_in(folder, path)) {
                return Err(Error::LinkOut(link.clone(), real_path(&link)));
            }
            if !self.is_named {
                return Err(Error::Outside(path.to_owned()));
            }
        }

        // Writing refuses whatever else is there.
        let Some(existing) = fs::metadata(path).ok().filter(fs::Metadata::is_file) else {
            return Ok(());
        };
        let is_same = |source: &&Path| {
            source.is_file() && same_file::is_same_file(source, path).unwrap_or(false)
        };
        let has_game_name =
            |path: &Path| path.file_name().is_some_and(|it| is_game_archive(it.as_encoded_bytes()));
        if self.source_paths.iter().any(is_same) || self.inputs.iter().any(|it| it.is_input(path)) {
            Err(Error::Input(path.to_owned()))
        } else if self.force || existing.len() == 0 {
            Ok(())
        } else if !is_in_mod && (has_game_name(path) || has_game_name(&real)) {
            Err(Error::GameArchive(path.to_owned()))
        } else if (self.kind.is_earlier)(path) {
            Ok(())
        } else {
            Err(Error::OtherKind(path.to_owned(), self.kind.name))
        }
    }

    /// Replaces the file with `bytes`.
    pub(crate) fn write(&self, bytes: &[u8]) -> Result<(), Error> {
        self.stage(bytes)?.commit()
    }

    /// The same but for the last step, which gives the file its name.
    pub(crate) fn stage(&self, bytes: &[u8]) -> Result<Closed, Error> {
        self.check()?;
        Replacement::holding(self.path, bytes)?.sync()
    }

    /// Replaces the file with what `write` writes, unless that fails. The file has no buffer.
    pub(crate) fn write_with<T, E: From<Error>>(
        &self,
        write: impl FnOnce(&mut Replacement) -> Result<T, E>,
    ) -> Result<T, E> {
        self.check()?;
        let mut replacement = Replacement::new(self.path)?;
        let written = write(&mut replacement)?;
        replacement.sync()?.commit()?;
        Ok(written)
    }
}

/// Makes the pack at `path` newer than every other in `folder`, since engines open the newest.
pub(crate) fn make_newest(path: &Path, folder: &Path) -> Result<(), Error> {
    let touch = || {
        let is_other_pack = |it: &fs::DirEntry| {
            let name = it.file_name();
            let text = name.to_string_lossy();
            Some(&*name) != path.file_name()
                && (text.ends_with(".tadb") || text.ends_with(".tadb.zst"))
        };
        let others = fs::read_dir(folder)?.flatten().filter(is_other_pack);
        let Some(newest) = others.filter_map(|it| it.metadata().ok()?.modified().ok()).max() else {
            return Ok(());
        };
        // The longer step is for file systems that keep only even seconds.
        for step in [Duration::from_millis(1), Duration::from_secs(2)] {
            if fs::metadata(path)?.modified()? <= newest {
                open_to_touch(path)?.set_modified(SystemTime::now().max(newest + step))?;
            }
        }
        Ok(())
    };
    touch().map_err(Error::io(path))
}

/// Opens a file, which an engine may have mapped, to set its times.
fn open_to_touch(path: &Path) -> io::Result<fs::File> {
    let mut options = fs::File::options();
    #[cfg(windows)]
    std::os::windows::fs::OpenOptionsExt::access_mode(
        &mut options,
        windows_sys::Win32::Storage::FileSystem::FILE_WRITE_ATTRIBUTES,
    );
    options.read(true).open(path)
}

/// Where `path` leads once every link is followed. It need not exist.
pub(crate) fn real_path(path: &Path) -> PathBuf {
    let path = path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let resolve = |start| Some((fs::canonicalize(start).ok()?, path.strip_prefix(start).ok()?));
    let Some((mut real, missing)) = path.ancestors().find_map(resolve) else { return path };
    for name in missing {
        if name == ".." {
            real.pop();
        } else {
            real.push(name);
        }
    }
    real
}

/// The last link on the way to `path` that lies in the real path `folder`.
fn link_in(folder: &Path, path: &Path) -> Option<PathBuf> {
    // Without a final slash, which would follow the link.
    let path: PathBuf = path::absolute(path).ok()?.components().collect();
    let lies_in_folder =
        |link: &&Path| link.parent().is_some_and(|it| real_path(it).starts_with(folder));
    path.ancestors().filter(|it| it.is_symlink()).find(lies_in_folder).map(Path::to_owned)
}
