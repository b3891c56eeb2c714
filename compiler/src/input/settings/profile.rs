//! The stock game and the big mods, as data.
//! Invariant: no two mods rename a folder alike, so one such name is enough to tell a mod by.

use std::collections::BTreeMap;

use super::{Archives, Error, Folder, Folders, Limits, Pattern, Settings};

/// The layout and limits of one executable.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Profile {
    /// What `--profile` calls it.
    pub name: &'static str,
    /// The archive that mounts first.
    pub revision: &'static str,
    /// In the order of [`Folders`].
    pub(super) folders: [&'static str; 7],
    pub(super) limits: Limits,
    mobile_yard_maps: bool,
    max_unit_version: Option<(i32, i32)>,
}

/// What the community's patched executables have in common.
const PATCHED: Profile = Profile {
    limits: Limits { weapons: 16_000, units: 16_000, sides: 5, build_list: 1024, downloads: 1025 },
    max_unit_version: None,
    ..*Profile::STOCK
};

const MAYHEM: Profile = Profile {
    name: "mayhem",
    revision: "mayhem.gp3",
    folders: ["weaponM", "units", "gamedata", "downloadsM", "features", "guiM", "unitpicM"],
    ..PATCHED
};

/// Every profile, the stock game's first.
pub(crate) const PROFILES: [&Profile; 5] = [
    Profile::STOCK,
    &Profile {
        name: "escalation",
        revision: "TAESC.gp3",
        folders: ["weaponE", "unitsE", "gamedatE", "downloadsE", "features", "guiE", "unitpicE"],
        mobile_yard_maps: true,
        ..PATCHED
    },
    &Profile {
        name: "tazero",
        revision: "TAZ31.gp3",
        folders: ["ZWeapon", "ZUnits", "ZGameDat", "ZBuildMenu", "features", "ZGui", "ZUnitPic"],
        ..PATCHED
    },
    &Profile {
        name: "prota",
        revision: "ProTA.gp3",
        folders: ["weaponP", "units", "gamedatP", "downloadP", "features", "guiP", "unitpicsP"],
        ..PATCHED
    },
    &MAYHEM,
];

impl Profile {
    /// Total Annihilation 3.1c.
    pub(crate) const STOCK: &Self = &Self {
        name: "ta31c",
        revision: "rev31.gp3",
        folders: ["weapons", "units", "gamedata", "download", "features", "guis", "unitpics"],
        limits: Limits { weapons: 256, units: 511, sides: 5, build_list: 30, downloads: 31 },
        mobile_yard_maps: false,
        max_unit_version: Some((3, 1)),
    };

    /// Mayhem up to its release 10.9.2.
    pub(crate) const OLDER_MAYHEM: &Self = &Self {
        folders: ["weaponM", "unitsM", "gamedata", "downloadsM", "features", "guiM", "unitpicM"],
        ..MAYHEM
    };

    /// The profile called `name`, in any letter case.
    pub(crate) fn named(name: &str) -> Result<&'static Self, Error> {
        let found = PROFILES.into_iter().find(|profile| profile.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| Error::UnknownProfile(name.to_owned()))
    }

    /// What some profile reads from a folder of this name.
    pub(crate) fn any_reads(name: &[u8]) -> Option<Folder> {
        let all = PROFILES.into_iter().chain([Self::OLDER_MAYHEM]);
        let mut folders = all.flat_map(|profile| Folder::ALL.into_iter().zip(profile.folders));
        folders.find(|(_, own)| name.eq_ignore_ascii_case(own.as_bytes())).map(|(folder, _)| folder)
    }

    /// Whether some profile has its unit pictures in a folder of this name.
    pub(crate) fn any_has_unitpics(name: &[u8]) -> bool {
        PROFILES
            .iter()
            .any(|it| name.eq_ignore_ascii_case(it.folders[Folder::ALL.len()].as_bytes()))
    }

    /// The settings of a mod that changes nothing.
    pub(crate) fn settings(&self) -> Settings {
        let [revision, ccx, ufo, hpi] =
            [self.revision, "*.ccx", "*.ufo", "*.hpi"].map(|text| Pattern(text.to_owned()));
        Settings {
            profile: self.name,
            encoding: encoding_rs::WINDOWS_1252,
            folders: Folders(self.folders.map(str::to_owned)),
            archives: Archives { revision, ccx, ufo, hpi, installation: Vec::new() },
            limits: self.limits,
            ai_folder: None,
            keep_written: false,
            archive: None,
            lints: BTreeMap::new(),
            mobile_yard_maps: self.mobile_yard_maps,
            max_unit_version: self.max_unit_version,
            unit_extension: "fbi".to_owned(),
        }
    }
}
