//! Looks for game data in the folders that the settings do not read.
//! Invariant: a folder of art, sound or maps is never listed, and any other only at its top,
//! unless its name speaks of features.

use memchr::memmem;

use super::tree::Walk;
use super::{Finding, Folder, LayerEntry};
use crate::input::settings::Settings;

/// How the names of the game's other folders begin, in mods and in translations too.
const OTHER_PREFIXES: [&str; 16] = [
    "anims",
    "bitmaps",
    "camps",
    "fonts",
    "gui",
    "maps",
    "music",
    "objects3d",
    "palettes",
    "scripts",
    "sections",
    "sounds",
    "textures",
    "unitpic",
    "zgui",
    "zunitpic",
];
/// The computer player's folder, whose names are too short to be prefixes.
const AI_NAMES: [&str; 3] = ["ai", "ae", "zi"];
/// Parts of a name that tell what a folder is for.
const HINTS: [(&str, Folder); 6] = [
    ("weapon", Folder::Weapons),
    ("gamedat", Folder::Gamedata),
    ("download", Folder::Download),
    ("buildmenu", Folder::Download),
    ("feature", Folder::Features),
    ("unit", Folder::Units),
];

pub(super) fn folders(top: &[LayerEntry], settings: &Settings) -> Vec<Finding> {
    let mut unread: Vec<_> = top.iter().filter(|entry| is_suspect(entry, settings)).collect();
    unread.sort_unstable_by(|a, b| a.order(b));
    unread.into_iter().filter_map(|folder| inspect(folder, settings)).collect()
}

fn is_suspect(entry: &LayerEntry, settings: &Settings) -> bool {
    if !entry.is_folder() || entry.is_skipped() || settings.folders.find(entry.name()).is_some() {
        return false;
    }
    let name = entry.name().to_ascii_lowercase();
    // A mod that renames a folder means to leave the stock game's behind.
    let is_stock_game = entry.in_base() || entry.layer().is_archive() && entry.layer().is_install;
    let is_replaced =
        is_stock_game && Folder::ALL.iter().any(|f| f.stock_name().as_bytes() == name);
    !is_replaced
        && !AI_NAMES.iter().any(|ai| ai.as_bytes() == name)
        && !OTHER_PREFIXES.iter().any(|prefix| name.starts_with(prefix.as_bytes()))
}

fn inspect(folder: &LayerEntry, settings: &Settings) -> Option<Finding> {
    let name = folder.name().to_ascii_lowercase();
    let hint = HINTS.into_iter().find(|(part, _)| memmem::find(&name, part.as_bytes()).is_some());
    let hint = hint.map(|(_, folder)| folder);
    // The game does not need this folder, so it is no fault if it cannot be listed.
    let files = match hint {
        Some(Folder::Features) => {
            let found = Walk::new(Some("tdf"), true).run_inside(std::slice::from_ref(folder));
            found.ok()?.files.into_iter().map(|copies| copies.winner).collect()
        }
        _ => folder.children().ok()?,
    };
    let is_unit = |file: &LayerEntry| {
        file.has_extension(&settings.unit_extension) || file.has_extension("fbi")
    };
    let example = files
        .into_iter()
        .filter(|file| is_unit(file) || file.has_extension("tdf"))
        .filter(|file| !file.is_folder() && !file.is_skipped())
        .min_by(LayerEntry::order)?;
    let resembles = if is_unit(&example) { Some(Folder::Units) } else { hint };
    Some(Finding::FolderNotRead { folder: folder.clone(), example, resembles })
}
