//! Chooses the profile, and puts the folders and archives in the game's order.
//! Invariant: an archive either mounts, or is named in a finding or an error, or is one that a mod
//! replaces on purpose.

use std::path::PathBuf;
use std::sync::Arc;

use super::loose::LooseEntry;
use super::merge::{Candidate, LooseFolder, MergedFolder, Removals};
use super::root::SourceRoot;
use super::{Error, Finding, Layer, LayerEntry, Mount, NotMounted};
use crate::input::hpi::{EntryId, OpenError, Unmountable};
use crate::input::settings::{Config, Profile, Settings, Tier, recognise};

/// The archives of the game and its expansions, as Cavedog named them, less any final number.
const STOCK_ARCHIVES: [(&str, &str); 9] = [
    ("rev", "gp3"),
    ("totala", "hpi"),
    ("tactics", "hpi"),
    ("worlds", "hpi"),
    ("ccdata", "ccx"),
    ("ccmaps", "ccx"),
    ("ccmiss", "ccx"),
    ("btdata", "ccx"),
    ("btmaps", "ccx"),
];

/// A mounted game.
pub(super) struct MountedGame {
    pub(super) settings: Settings,
    pub(super) layers: Vec<Arc<Layer>>,
    /// What lies at the top of each layer.
    pub(super) top: Vec<LayerEntry>,
    /// The bases' archives that the source takes the place of.
    pub(super) replaced: Vec<PathBuf>,
    pub(super) findings: Vec<Finding>,
}

/// A layer that has yet to get its rank.
struct Pending {
    layer: Layer,
    /// The upper-cased name by which it mounts within its tier.
    key: Vec<u8>,
    loose: Vec<LooseEntry>,
}

/// Mounts `roots`, which run from the lowest base to the source.
pub(super) fn mount(
    roots: Vec<SourceRoot>,
    config: &Config,
    removals: &Removals,
) -> Result<MountedGame, Error> {
    let merged = MergedFolder::new(roots, &config.over(Profile::STOCK), removals);
    // Whatever an `oamod.yaml` leaves out is as in the stock game.
    let stated = config.profile.or(config.oamod.as_ref().map(|_| Profile::STOCK));
    let settings = config.resolve(recognise::profile(stated, &merged.folder_sets())?)?;
    let MergedFolder { folders, archives, replaced, mut findings } = merged;

    let mut pending = Vec::new();
    for candidate in archives {
        pending.extend(archive_layer(candidate, &settings, &mut findings)?);
    }
    pending.extend(folders.into_iter().map(|folder| folder_layer(folder, &settings)));
    for (index, name) in settings.archives.installation.iter().enumerate() {
        if !pending.iter().any(|p| p.layer.mount == Mount::Archive(Tier::Installation(index))) {
            return Err(Error::MissingArchive(name.clone()));
        }
    }
    // The sort is stable, so among equals the later root, now first, lies on top.
    pending.reverse();
    pending.sort_by(|a, b| (a.layer.mount, &a.key).cmp(&(b.layer.mount, &b.key)));

    let (mut layers, mut top) = (Vec::new(), Vec::new());
    for (rank, Pending { layer, loose, .. }) in pending.into_iter().enumerate() {
        let layer = Arc::new(Layer { rank, ..layer });
        top.extend(loose.into_iter().map(|entry| LayerEntry::loose(&layer, entry)));
        let packed = layer.archive.iter().flat_map(|a| a.directory().children(EntryId::ROOT));
        top.extend(packed.map(|id| LayerEntry::packed(&layer, id)));
        layers.push(layer);
    }
    Ok(MountedGame { settings, layers, top, replaced, findings })
}

fn folder_layer(folder: LooseFolder, settings: &Settings) -> Pending {
    let LooseFolder { path, in_base, entries, is_unpacked_game } = folder;
    let ships_as = settings.archive.clone().filter(|_| !in_base);
    let key = ships_as.as_deref().unwrap_or_default().as_bytes().to_ascii_uppercase();
    let mount = match ships_as {
        Some(_) => Mount::Archive(settings.archives.tier(&key).unwrap_or(Tier::Ufo)),
        None if is_unpacked_game => Mount::Unpacked,
        None => Mount::Loose,
    };
    let is_install = entries.iter().any(|entry| is_stock_archive(entry.name()));
    let layer = Layer { mount, in_base, ships_as, is_install, ..Layer::loose(&path) };
    Pending { layer, key, loose: entries }
}

fn archive_layer(
    candidate: Candidate,
    settings: &Settings,
    findings: &mut Vec<Finding>,
) -> Result<Option<Pending>, Error> {
    let is_named = candidate.entry.is_none();
    let is_source = is_named && !candidate.in_base;
    let ships_as = settings.archive.clone().filter(|_| is_source);
    let key = ships_as.as_ref().map_or(candidate.name(), String::as_bytes).to_ascii_uppercase();
    let ships_as = ships_as.filter(|_| !candidate.name().eq_ignore_ascii_case(&key));
    let Candidate { path, in_base, replaces, opened, .. } = candidate;
    let tier = settings.archives.tier(&key).or(is_named.then_some(Tier::Ufo));
    let reason = match tier.zip(opened) {
        Some((tier, Ok(archive))) => {
            let is_install = is_stock_archive(&key) || matches!(tier, Tier::Installation(_));
            let (mount, archive) = (Mount::Archive(tier), Some(archive));
            let layer =
                Layer { mount, in_base, archive, ships_as, is_install, ..Layer::loose(&path) };
            return Ok(Some(Pending { layer, key, loose: Vec::new() }));
        }
        Some((Tier::Installation(_), Err(cause))) => return Err(Error::Archive { path, cause }),
        // An empty file is how a mod deletes one of its base's archives.
        Some((_, Err(OpenError::Unmountable(Unmountable::Empty)))) if replaces => return Ok(None),
        Some((_, Err(OpenError::Unmountable(why)))) => NotMounted::Unmountable(why),
        Some((_, Err(cause))) => return Err(Error::Archive { path, cause }),
        // A mod's own revision archive is meant to take the place of this one.
        None if key.eq_ignore_ascii_case(Profile::STOCK.revision.as_bytes()) => return Ok(None),
        None => NotMounted::OtherRevision(settings.archives.revision.to_string()),
    };
    findings.push(Finding::ArchiveNotMounted { path, reason, in_base });
    Ok(None)
}

/// Whether the game, an expansion or a big mod's patch has an archive of this name.
pub(crate) fn is_game_archive(name: &[u8]) -> bool {
    is_stock_archive(name) || super::merge::is_known_revision(name)
}

fn is_stock_archive(name: &[u8]) -> bool {
    let name = String::from_utf8_lossy(name).to_ascii_lowercase();
    name.rsplit_once('.').is_some_and(|(stem, extension)| {
        STOCK_ARCHIVES.contains(&(stem.trim_end_matches(|c: char| c.is_ascii_digit()), extension))
    })
}
