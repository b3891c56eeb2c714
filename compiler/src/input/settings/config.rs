//! `tadb.toml`: what a mod changes about its profile.
//! Invariant: no I/O. Each value is checked by its type as it is parsed, so a fault has a line.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use serde::{Deserialize, Deserializer, de};

use super::layout::{FolderNames, Patterns};
use super::oamod::Oamod;
use super::{Error, Folder, LintLevel, Profile, Settings};

/// The settings that a mod states, before a profile fills in the rest.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Config {
    /// The profile, where it is not left to be recognised.
    #[serde(deserialize_with = "profile")]
    pub profile: Option<&'static Profile>,
    /// The layers beneath the mod, lowest first.
    pub base: Vec<PathBuf>,
    /// The archive that the mod ships as.
    #[serde(deserialize_with = "archive")]
    pub archive: Option<PathBuf>,
    #[serde(deserialize_with = "encoding")]
    encoding: Option<&'static Encoding>,
    keep_written: bool,
    /// Patterns of files that `pack` ships though it would leave them out, and the reverse.
    pub include: Vec<String>,
    pub exclude: Vec<String>,
    folders: FolderNames,
    archives: Patterns,
    limits: Counts,
    pub lints: BTreeMap<String, LintLevel>,
    /// The file, if there was one.
    #[serde(skip)]
    text: Option<String>,
    #[serde(skip)]
    pub oamod: Option<Oamod>,
    /// Whether any of this was read from a file.
    #[serde(skip)]
    pub is_from_file: bool,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Counts {
    weapons: Option<Count<MAX_WEAPONS>>,
    units: Option<Count<MAX_UNITS>>,
    sides: Option<Count<MAX_SIDES>>,
    build_list: Option<Count<MAX_BUILD_LIST>>,
}

pub(super) const MAX_WEAPONS: u32 = 65_536;
/// Ids have 16 bits, and 0 is no unit.
pub(super) const MAX_UNITS: u32 = 65_535;
pub(super) const MAX_SIDES: u32 = 32;
pub(super) const MAX_BUILD_LIST: u32 = 1024;

impl Config {
    /// Parses the contents of `file`. Its paths start at that file's folder.
    pub(crate) fn parse(bytes: &[u8], file: &Path) -> Result<Self, Error> {
        let text = utf8(bytes, file)?;
        let mut config: Self = toml::from_str(text).map_err(|error| Error::Invalid {
            file: file.to_owned(),
            line: error.span().map(|span| line_at(text, span.start)),
            message: error.message().to_owned(),
        })?;
        let folder = file.parent().unwrap_or(file);
        for path in config.base.iter_mut().chain(&mut config.archive) {
            *path = folder.join(&path);
        }
        Ok(Self { is_from_file: true, text: Some(text.to_owned()), ..config })
    }

    /// Drops what an archive has no say in: paths on its author's machine, and what its reader is
    /// told.
    pub(crate) fn without_local_settings(self) -> Self {
        let archive = self.archive.as_deref().and_then(Path::file_name).map(PathBuf::from);
        Self { base: Vec::new(), archive, lints: BTreeMap::new(), ..self }
    }

    /// These settings as the `tadb.toml` of an archive, if there are any: without the author's paths,
    /// patterns and comments.
    pub(crate) fn for_players(&self) -> Option<String> {
        let mut table: toml::Table =
            self.text.as_deref().and_then(|it| toml::from_str(it).ok()).unwrap_or_default();
        table.retain(|key, _| !["base", "include", "exclude", "lints"].contains(&key));
        let archive = self.archive.as_deref().and_then(Path::file_name);
        table.extend(archive.map(|name| ("archive".to_owned(), (*name.to_string_lossy()).into())));
        table.extend(self.profile.map(|profile| ("profile".to_owned(), profile.name.into())));
        (self.text.is_some() || !table.is_empty()).then(|| table.to_string())
    }

    /// Puts the layout and limits of an `oamod.yaml` beneath these settings.
    pub(crate) fn add_oamod(&mut self, bytes: &[u8], file: &Path) -> Result<(), Error> {
        let invalid = |message| Error::Invalid { file: file.to_owned(), line: None, message };
        self.oamod = Some(Oamod::parse(utf8(bytes, file)?).map_err(invalid)?);
        self.is_from_file = true;
        Ok(())
    }

    /// Lays these settings over `profile`.
    pub(crate) fn over(&self, profile: &Profile) -> Settings {
        let mut settings = profile.settings();
        if let Some(oamod) = &self.oamod {
            oamod.apply(&mut settings);
        }
        let Settings { folders, archives, limits, .. } = &mut settings;
        self.folders.apply(folders);
        self.archives.apply(archives);
        replace(&mut limits.weapons, self.limits.weapons);
        replace(&mut limits.units, self.limits.units);
        replace(&mut limits.sides, self.limits.sides);
        replace(&mut limits.build_list, self.limits.build_list);
        replace(&mut limits.downloads, self.limits.build_list.map(|count| count.0 + 1));
        settings.keep_written = self.keep_written;
        replace(&mut settings.encoding, self.encoding);
        let archive_name = self.archive.as_deref().and_then(Path::file_name);
        settings.archive = archive_name.map(|name| name.to_string_lossy().into_owned());
        settings.lints.clone_from(&self.lints);
        settings
    }

    /// As [`over`](Self::over), for the profile that is finally chosen: the result must be sound.
    pub(crate) fn resolve(&self, profile: &Profile) -> Result<Settings, Error> {
        let settings = self.over(profile);
        for folder in Folder::ALL {
            let name = settings.folders.name(folder);
            if settings.folders.find(name.as_bytes()) != Some(folder) {
                return Err(Error::SharedFolder(name.to_owned()));
            }
        }
        Ok(settings)
    }
}

pub(super) fn replace<T>(setting: &mut T, stated: Option<impl Into<T>>) {
    if let Some(stated) = stated {
        *setting = stated.into();
    }
}

/// A number from 1 to `MAX`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "i64")]
pub(super) struct Count<const MAX: u32>(u32);

impl<const MAX: u32> TryFrom<i64> for Count<MAX> {
    type Error = String;

    fn try_from(number: i64) -> Result<Self, String> {
        let count = u32::try_from(number).ok().filter(|count| (1..=MAX).contains(count));
        count.map(Self).ok_or_else(|| format!("this limit must be from 1 to {MAX}, not {number}"))
    }
}

impl<const MAX: u32> From<Count<MAX>> for u32 {
    fn from(count: Count<MAX>) -> Self {
        count.0
    }
}

fn profile<'de, D: Deserializer<'de>>(input: D) -> Result<Option<&'static Profile>, D::Error> {
    Profile::named(&String::deserialize(input)?).map(Some).map_err(de::Error::custom)
}

fn archive<'de, D: Deserializer<'de>>(input: D) -> Result<Option<PathBuf>, D::Error> {
    let path = PathBuf::deserialize(input)?;
    if path.file_name().is_none() {
        return Err(de::Error::custom("`archive` must name a file, such as \"mymod.ufo\""));
    }
    Ok(Some(path))
}

fn encoding<'de, D: Deserializer<'de>>(input: D) -> Result<Option<&'static Encoding>, D::Error> {
    let label = String::deserialize(input)?;
    let fault = match Encoding::for_label(label.as_bytes()) {
        Some(encoding) if encoding.is_ascii_compatible() => return Ok(Some(encoding)),
        Some(_) => "does not keep ASCII as it is, which the game relies on",
        None => "is unknown",
    };
    Err(de::Error::custom(format!("the encoding `{label}` {fault}; try one like \"windows-1251\"")))
}

fn utf8<'a>(bytes: &'a [u8], file: &Path) -> Result<&'a str, Error> {
    str::from_utf8(bytes).map_err(|error| Error::Invalid {
        file: file.to_owned(),
        line: Some(line_at(bytes, error.valid_up_to())),
        message: "the text is not UTF-8; save the file as UTF-8".to_owned(),
    })
}

fn line_at(text: impl AsRef<[u8]>, offset: usize) -> usize {
    1 + text.as_ref().iter().take(offset).filter(|&&byte| byte == b'\n').count()
}
