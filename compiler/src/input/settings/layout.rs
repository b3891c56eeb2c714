//! The names of the folders and archives that a game reads.
//! Invariant: names match in any ASCII case, and none holds a path separator.

use std::fmt;

use serde::Deserialize;

use super::config::replace;

/// A kind of rule, and so the folder that holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Folder {
    /// `weapons/*.tdf`
    Weapons,
    /// `units/*.fbi`
    Units,
    /// `gamedata/*.tdf`
    Gamedata,
    /// `download/*.tdf`
    Download,
    /// `features/**/*.tdf`
    Features,
    /// `guis/*.gui`, but only those that can be build pages: the name ends in a digit or in `DL`
    Guis,
}

impl Folder {
    /// Every folder, in ascending order.
    pub const ALL: [Self; 6] =
        [Self::Weapons, Self::Units, Self::Gamedata, Self::Download, Self::Features, Self::Guis];

    /// Its name in the stock game, which is also its key in the settings.
    pub fn stock_name(self) -> &'static str {
        super::Profile::STOCK.folders[self as usize]
    }
}

/// What each [`Folder`] is called, and then the folder of unit pictures.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Folders(pub(super) [String; 7]);

impl Folders {
    /// The name of `folder`.
    pub fn name(&self, folder: Folder) -> &str {
        &self.0[folder as usize]
    }

    /// The name of the folder that holds the units' pictures.
    pub fn unitpics(&self) -> &str {
        &self.0[Folder::ALL.len()]
    }

    /// The folder that is called `name`.
    pub fn find(&self, name: &[u8]) -> Option<Folder> {
        Folder::ALL.into_iter().find(|&f| self.name(f).as_bytes().eq_ignore_ascii_case(name))
    }
}

/// The names that a settings file gives to folders.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FolderNames {
    pub(super) weapons: Option<Name>,
    pub(super) units: Option<Name>,
    pub(super) gamedata: Option<Name>,
    pub(super) download: Option<Name>,
    pub(super) features: Option<Name>,
    pub(super) guis: Option<Name>,
    pub(super) unitpics: Option<Name>,
}

impl FolderNames {
    pub(super) fn apply(&self, folders: &mut Folders) {
        let Self { weapons, units, gamedata, download, features, guis, unitpics } = self;
        let stated = [weapons, units, gamedata, download, features, guis, unitpics];
        for (name, stated) in folders.0.iter_mut().zip(stated) {
            replace(name, stated.as_ref().map(|it| &it.0));
        }
    }
}

/// A group of archives. Groups mount in ascending order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    /// `rev31.gp3`, or a mod's patch in its place.
    Revision,
    /// `*.ccx`
    Ccx,
    /// `*.ufo`
    Ufo,
    /// The archive at this place in an `oamod.yaml`'s list.
    Installation(usize),
    /// `*.hpi`. The game mounts ten, and then the rest as if from its disc, so in one order.
    Hpi,
}

/// Which archives a game mounts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Archives {
    /// For [`Tier::Revision`].
    pub revision: Pattern,
    /// For [`Tier::Ccx`].
    pub ccx: Pattern,
    /// For [`Tier::Ufo`].
    pub ufo: Pattern,
    /// For [`Tier::Hpi`].
    pub hpi: Pattern,
    /// For [`Tier::Installation`]: names that must all be present.
    pub installation: Vec<String>,
}

impl Archives {
    /// The group in which a file of this name mounts.
    pub fn tier(&self, name: &[u8]) -> Option<Tier> {
        let listed = self.installation.iter().position(|n| n.as_bytes().eq_ignore_ascii_case(name));
        let patterns = [
            (&self.revision, Tier::Revision),
            (&self.ccx, Tier::Ccx),
            (&self.ufo, Tier::Ufo),
            (&self.hpi, Tier::Hpi),
        ];
        let matching = || patterns.into_iter().find(|(pattern, _)| pattern.matches(name));
        listed.map(Tier::Installation).or_else(|| Some(matching()?.1))
    }
}

/// The patterns that a settings file gives to the tiers.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Patterns {
    pub(super) revision: Option<Pattern>,
    pub(super) ccx: Option<Pattern>,
    pub(super) ufo: Option<Pattern>,
    pub(super) hpi: Option<Pattern>,
}

impl Patterns {
    pub(super) fn apply(&self, archives: &mut Archives) {
        replace(&mut archives.revision, self.revision.clone());
        replace(&mut archives.ccx, self.ccx.clone());
        replace(&mut archives.ufo, self.ufo.clone());
        replace(&mut archives.hpi, self.hpi.clone());
    }
}

/// A file name, in which one `*` may stand for any run of characters.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Name")]
pub struct Pattern(pub(super) String);

impl Pattern {
    /// Whether `name` fits.
    pub fn matches(&self, name: &[u8]) -> bool {
        let Some((start, end)) = self.0.split_once('*') else {
            return name.eq_ignore_ascii_case(self.0.as_bytes());
        };
        name.len() >= start.len() + end.len()
            && name[..start.len()].eq_ignore_ascii_case(start.as_bytes())
            && name[name.len() - end.len()..].eq_ignore_ascii_case(end.as_bytes())
    }
}

impl TryFrom<Name> for Pattern {
    type Error = String;

    fn try_from(Name(text): Name) -> Result<Self, String> {
        if text.matches('*').count() > 1 || text.contains('?') {
            return Err(format!("the pattern `{text}` may hold one `*` and no other wildcard"));
        }
        Ok(Self(text))
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The name of something at the top of a game folder.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Name(pub(super) String);

impl TryFrom<String> for Name {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        if text.is_empty() || text.starts_with('.') || text.contains(['/', '\\']) {
            return Err(format!("`{text}` must be a plain name, with no slash or leading dot"));
        }
        Ok(Self(text))
    }
}
