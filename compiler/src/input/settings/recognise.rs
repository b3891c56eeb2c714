//! Tells a game's profile from the names of its folders.
//! Invariant: the profile that finds most of a game wins, so one stray archive never switches an
//! install that is whole without it.

use super::{Error, Folder, PROFILES, Profile};

/// The top-level folders of one loose folder or archive.
pub(crate) struct FolderSet<'a> {
    pub names: Vec<&'a [u8]>,
    /// The archive's name, if it only lies in a game folder and was not asked for.
    pub found_as: Option<&'a [u8]>,
    pub in_base: bool,
}

impl FolderSet<'_> {
    fn has(&self, name: &str) -> bool {
        self.names.iter().any(|it| it.eq_ignore_ascii_case(name.as_bytes()))
    }

    /// Whether it has a folder that only `profile` reads.
    fn has_own(&self, profile: &Profile) -> bool {
        let mut folders = profile.folders.into_iter().zip(Profile::STOCK.folders);
        folders.any(|(own, stock)| own != stock && self.has(own))
    }
}

/// How a profile's folders came to be there. It decides between profiles that find as much.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Presence {
    StrayArchive,
    Stock,
    /// Loose, in an archive that was asked for, or beside the profile's revision archive.
    Installed,
}

/// The profile for a game of these folders, which is the `stated` one if there is one.
pub(crate) fn profile(
    stated: Option<&'static Profile>,
    sets: &[FolderSet],
) -> Result<&'static Profile, Error> {
    let all: Vec<_> = sets.iter().collect();
    if let Some(stated) = stated {
        return Ok(release_of(stated, &all));
    }
    // One install can hold several mods, so the source's own folders are asked first.
    let own: Vec<_> = sets.iter().filter(|set| !set.in_base).collect();
    match best_fit(&own)? {
        stock if stock == Profile::STOCK => best_fit(&all),
        profile => Ok(release_of(profile, &all)),
    }
}

fn best_fit(sets: &[&FolderSet]) -> Result<&'static Profile, Error> {
    let score = |profile: &'static Profile| {
        let is_revision = |name: &[u8]| name.eq_ignore_ascii_case(profile.revision.as_bytes());
        let holders = sets.iter().filter(|set| set.has_own(profile));
        let has_revision = sets.iter().any(|set| set.found_as.is_some_and(is_revision));
        let presence = match holders.map(|set| set.found_as.is_none()).max() {
            _ if profile == Profile::STOCK => Presence::Stock,
            None => return None,
            Some(is_asked_for) if is_asked_for || has_revision => Presence::Installed,
            Some(_) => Presence::StrayArchive,
        };
        let main = [Folder::Weapons, Folder::Units, Folder::Gamedata];
        let is_there =
            |folder: &&Folder| sets.iter().any(|set| set.has(profile.folders[**folder as usize]));
        Some(((main.iter().filter(is_there).count(), presence), profile))
    };
    let scores: Vec<_> =
        PROFILES.into_iter().filter_map(|it| score(release_of(it, sets))).collect();
    let best = scores.iter().map(|&(score, _)| score).max();
    let winners: Vec<_> = scores.iter().filter(|it| Some(it.0) == best).map(|it| it.1).collect();
    match winners[..] {
        [profile] => Ok(profile),
        _ => Err(Error::AmbiguousProfile(winners.iter().map(|profile| profile.name).collect())),
    }
}

/// Mayhem's older releases keep their units in a folder of their own.
fn release_of(profile: &'static Profile, sets: &[&FolderSet]) -> &'static Profile {
    let older = Profile::OLDER_MAYHEM;
    let [weapons, units] = [Folder::Weapons, Folder::Units].map(|it| older.folders[it as usize]);
    let is_newer = |set: &&FolderSet| {
        set.has(weapons) && set.has(Folder::Units.stock_name()) && !set.has(units)
    };
    let is_older = profile.name == older.name
        && sets.iter().any(|set| set.has(units))
        && !sets.iter().any(is_newer);
    if is_older { older } else { profile }
}
