//! Looks for files of the source that lie where the game does not look.
//! Invariant: nothing more is listed for a source of which the game reads anything.

use super::merge::may_mount;
use super::{Finding, Folder, LayerEntry, SourceFile, is_litter};
use crate::input::settings::{self, Profile, Settings};

/// How many levels of folders are searched.
const DEPTH: usize = 3;
/// How many folders of one level are.
const WIDTH: usize = 64;
/// The folder in which the game looks for each other kind of file.
const HOMES: [(&str, &str); 8] = [
    ("3do", "objects3d"),
    ("cob", "scripts"),
    ("gaf", "anims"),
    ("wav", "sounds"),
    ("fnt", "fonts"),
    ("tnt", "maps"),
    ("ota", "maps"),
    ("tdf", "weapons/, features/, download/ or gamedata"),
];

/// `others` are the findings so far, one of which may explain it all already.
pub(super) fn find(
    top: &[LayerEntry],
    files: &[SourceFile],
    settings: &Settings,
    others: &[Finding],
) -> Option<Finding> {
    let mut level: Vec<_> =
        top.iter().filter(|it| !it.in_base() && is_content(it, settings)).cloned().collect();
    level.sort_unstable_by(LayerEntry::order);
    let is_read = |entry: &LayerEntry| {
        entry.is_folder()
            && settings.is_game_folder(entry.name())
            && settings.folders.find(entry.name()).is_none_or(|it| it == Folder::Guis)
    };
    let has_own_copy =
        |file: &SourceFile| !file.in_base() || file.hidden.iter().any(|it| !it.in_base());
    if level.iter().any(is_read) || files.iter().any(has_own_copy) {
        let units: Vec<_> = level.into_iter().filter(|it| is_unit(it, settings)).collect();
        return (!units.is_empty()).then_some(Finding::UnitsAtTop { files: units });
    }
    let explains = |it: &Finding| {
        !it.in_base() && matches!(it, Finding::FolderNotRead { .. } | Finding::InSubfolder { .. })
    };
    let is_explained = others.iter().any(explains);

    let is_base = |folder: &LayerEntry| {
        let mut bases = top.iter().filter(|it| it.in_base()).map(|it| it.layer().path());
        let (mut last, Some(path)) = (None, folder.disk_path()) else { return false };
        bases.any(|base| {
            last.replace(base) != Some(base) && same_file::is_same_file(base, path).unwrap_or(false)
        })
    };
    let mut seen = Vec::new();
    for _ in 0..=DEPTH {
        let (folders, here): (Vec<_>, Vec<_>) = level.into_iter().partition(LayerEntry::is_folder);
        seen.extend(here);
        level = Vec::new();
        for folder in folders.into_iter().take(WIDTH).filter(|it| !is_base(it)) {
            let mut inside = folder.children().unwrap_or_default();
            inside.retain(|entry| is_content(entry, settings));
            let is_game_folder = |it: &LayerEntry| {
                it.is_folder()
                    && (settings.is_game_folder(it.name())
                        || Profile::any_reads(it.name()).is_some())
            };
            if inside.iter().any(is_game_folder) {
                return Some(Finding::OneFolderDown { folder });
            }
            inside.sort_unstable_by(LayerEntry::order);
            level.extend(inside);
        }
    }
    let unit = seen.iter().find(|it| is_unit(it, settings));
    let (file, home) =
        unit.into_iter().chain(&seen).find_map(|it| Some((it.clone(), home(it, settings)?)))?;
    (!is_explained).then_some(Finding::NothingRead { file, home })
}

/// Whether it could be meant for the game, and is not accounted for otherwise.
fn is_content(entry: &LayerEntry, settings: &Settings) -> bool {
    let name = entry.name();
    !(entry.is_skipped()
        || is_litter(name)
        || settings::is_file_name(name)
        || may_mount(name, settings))
}

fn is_unit(entry: &LayerEntry, settings: &Settings) -> bool {
    !entry.is_folder() && entry.has_extension(&settings.unit_extension)
}

/// Where the game looks for such a file.
fn home(file: &LayerEntry, settings: &Settings) -> Option<String> {
    let folders = &settings.folders;
    let named = [
        (&*settings.unit_extension, folders.name(Folder::Units)),
        ("gui", folders.name(Folder::Guis)),
        ("pcx", folders.unitpics()),
    ];
    let mut all = named.into_iter().chain(HOMES);
    all.find(|(extension, _)| file.has_extension(extension)).map(|(_, home)| format!("{home}/"))
}
