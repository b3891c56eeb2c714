//! Decides which files of a mod's folder ship.
//! Invariant: whatever is left out is named with its reason, and no link ships what would be left out
//! where it really lies.

use std::path::{Path, PathBuf};
use std::sync::{OnceLock, mpsc};

use super::globs::Globs;
use super::{Error, recognise};
use crate::input::ignored::GitIgnored;
use crate::input::settings::{self, Profile, Settings};
use crate::input::sources::{
    LayerEntry, ResolvedRequest, is_litter, is_private, may_mount, mod_files,
};
use crate::pack::PACK_NAMES;
use crate::ship::output::real_path;

/// The extensions of archives, the game's and others.
const ARCHIVE_EXTENSIONS: [&str; 14] = [
    "hpi", "ufo", "ccx", "gp3", "oamod", "zip", "7z", "rar", "tar", "tgz", "gz", "bz2", "xz", "zst",
];

/// Why a file or folder does not ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub(crate) enum Omission {
    #[error("excluded by the settings")]
    Excluded,
    #[error("ignored by git")]
    GitIgnored,
    #[error("backups and system files")]
    Litter,
    #[error("archives")]
    Archive,
    #[error("tadb's own output")]
    Output,
    #[error("other settings")]
    Settings,
    #[error("bases")]
    Base,
    #[error("dot files and version control")]
    Private,
}

/// The files of a mod's folder, sorted into those that ship and the rest.
pub(super) struct Selection {
    /// Each one's game path and path on disk, in listing order.
    pub(super) files: Vec<(Vec<u8>, PathBuf)>,
    /// By reason and then by path. A folder's path ends in a slash.
    pub(super) left_out: Vec<(Omission, String)>,
}

pub(super) struct Selector<'a> {
    folder: &'a Path,
    real_folder: PathBuf,
    settings: Settings,
    include: Globs,
    exclude: Globs,
    /// The real paths that no pattern can make ship.
    never: Vec<(PathBuf, Omission)>,
    ignored: OnceLock<GitIgnored>,
}

impl<'a> Selector<'a> {
    pub(super) fn new(
        folder: &'a Path,
        request: &ResolvedRequest,
        target: Option<&Path>,
    ) -> Result<Self, Error> {
        let (config, real_folder) = (&request.config, real_path(folder));
        let bases = request.bases.iter().map(|base| (real_path(base), Omission::Base));
        let outputs = target.into_iter().chain(config.archive.as_deref());
        let outputs = outputs.map(|path| (real_path(path), Omission::Output));
        let is_own = |file: &&PathBuf| {
            file.file_name().is_some_and(|it| settings::is_file_name(it.as_encoded_bytes()))
        };
        let other_settings = request.settings_files.iter().filter(|file| !is_own(file));
        let never = bases
            .chain(outputs)
            .chain(other_settings.map(|it| (real_path(it), Omission::Settings)));
        Ok(Self {
            folder,
            never: never.collect(),
            real_folder,
            settings: config.over(Profile::STOCK),
            include: Globs::new(&config.include).map_err(|it| Error::Pattern("include", it))?,
            exclude: Globs::new(&config.exclude).map_err(|it| Error::Pattern("exclude", it))?,
            ignored: OnceLock::new(),
        })
    }

    /// Lists the folder. A link to anything that is not among the files fails, unless `follow_links`.
    pub(super) fn select(&self, follow_links: bool) -> Result<Selection, Error> {
        let ((leave_out, left_out), (refuse_link, links)) = (mpsc::channel(), mpsc::channel());
        let keep = |entry: &LayerEntry| {
            let Some(path) = entry.disk_path() else { return false };
            let (inside, is_folder) =
                (path.strip_prefix(self.folder).unwrap_or(path), entry.is_folder());
            let mut reason = self.reason(inside, is_folder);
            if reason.is_none() && (entry.is_link() || !self.is_in_game_folder(inside)) {
                let real = real_path(path);
                let there =
                    real.strip_prefix(&self.real_folder).ok().map(|it| self.reason(it, is_folder));
                reason = self.never(&real);
                if !entry.is_link() {
                    reason = reason.or(there.flatten());
                } else if reason.is_none() && there != Some(None) && !follow_links {
                    let _ = refuse_link.send((path.to_owned(), real));
                    return false;
                }
            }
            let Some(reason) = reason else { return true };
            if is_folder && reason < Omission::Base && self.include.reaches_into(inside) {
                return true;
            }
            let name = format!("{}{}", entry.path(), if is_folder { "/" } else { "" });
            let _ = leave_out.send((reason, name));
            false
        };
        let files = mod_files(self.folder, &keep)?;

        let mut links = Vec::from_iter(links.try_iter());
        let mut left_out = Vec::from_iter(left_out.try_iter());
        links.sort_unstable();
        left_out.sort_unstable();
        if links.is_empty() { Ok(Selection { files, left_out }) } else { Err(Error::Links(links)) }
    }

    /// Why the file or folder at `path`, which starts at the mod's folder, is left out.
    fn reason(&self, path: &Path, is_folder: bool) -> Option<Omission> {
        let upward = path.ancestors().filter(|it| it.file_name().is_some());
        let mut upward = upward.enumerate().map(|(steps, path)| (path, is_folder || steps > 0));
        let is_called = |name: &&str| path.as_os_str().eq_ignore_ascii_case(name);
        if upward.clone().any(|(path, is_folder)| is_private(name_of(path), is_folder)) {
            Some(Omission::Private)
        } else if PACK_NAMES.iter().any(is_called) {
            Some(Omission::Output)
        } else if let Some(reason) = self.never(&self.real_folder.join(path)) {
            Some(reason)
        } else if [settings::FILE_NAME, settings::OAMOD_FILE_NAME].iter().any(is_called)
            || self.include.names(path)
        {
            None
        } else if self.exclude.covers(path) {
            Some(Omission::Excluded)
        } else if self.include.covers(path) {
            None
        } else {
            upward.find_map(|(path, is_folder)| self.default_reason(path, is_folder))
        }
    }

    fn never(&self, real: &Path) -> Option<Omission> {
        self.never.iter().find(|(path, _)| path == real).map(|&(_, reason)| reason)
    }

    fn default_reason(&self, path: &Path, is_folder: bool) -> Option<Omission> {
        let (name, is_in_game_folder) = (name_of(path), self.is_in_game_folder(path));
        let has = |extension: &&str| {
            path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
        };
        // The game reads a folder of features whatever it is called.
        if is_litter(name) && !(is_folder && is_in_game_folder) {
            return Some(Omission::Litter);
        }
        if !is_folder {
            let may_be_output =
                !is_in_game_folder || ["tadb", "html", "json", "sarif"].iter().any(has);
            if has(&"tadb") || may_be_output && recognise::is_own_output(&self.folder.join(path)) {
                return Some(Omission::Output);
            } else if ARCHIVE_EXTENSIONS.iter().any(has)
                || !is_in_game_folder
                    && (may_mount(name, &self.settings)
                        || recognise::is_archive(&self.folder.join(path)))
            {
                return Some(Omission::Archive);
            } else if name.eq_ignore_ascii_case(settings::FILE_NAME.as_bytes()) {
                return Some(Omission::Settings);
            }
        }
        // What git ignores in the game's folders is a build product, as a compiled script is.
        let ignored =
            || self.ignored.get_or_init(|| GitIgnored::new(self.folder, self.game_folders()));
        (!is_in_game_folder && ignored().has(path)).then_some(Omission::GitIgnored)
    }

    /// Whether `path` is, or lies in, a folder that the game reads under any profile.
    fn is_in_game_folder(&self, path: &Path) -> bool {
        path.iter().next().is_some_and(|top| is_game_folder(top.as_encoded_bytes(), &self.settings))
    }

    fn game_folders(&self) -> impl Fn(&[u8]) -> bool + Send + Sync + 'static {
        let settings = self.settings.clone();
        move |name| is_game_folder(name, &settings)
    }
}

fn is_game_folder(name: &[u8], settings: &Settings) -> bool {
    Profile::any_reads(name).is_some()
        || settings.is_game_folder(name)
        || Profile::any_has_unitpics(name)
}

fn name_of(path: &Path) -> &[u8] {
    path.file_name().unwrap_or_default().as_encoded_bytes()
}
