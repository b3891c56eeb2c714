//! Lists the rule files in the game's order, and notes which of them the layers defeat.
//! Invariant: a path is listed once, at its winning layer: loose files by name, then each archive
//! in stored order.

use rayon::prelude::*;

use super::loose::Kind;
use super::tree::{self, Copies, Walk};
use super::{Error, Finding, Folder, Hiding, LayerEntry, Mount, SourceFile, misplaced, unread};
use crate::input::settings::{Settings, Tier};

pub(super) fn rule_files(
    top: &[LayerEntry],
    settings: &Settings,
    findings: &mut Vec<Finding>,
) -> Result<Vec<SourceFile>, Error> {
    let listings: Vec<_> = Folder::ALL.par_iter().map(|&f| list(top, settings, f)).collect();
    let mut files = Vec::new();
    for listing in listings {
        let (listed, noted) = listing?;
        files.extend(listed);
        findings.extend(noted);
    }
    findings.extend(hidden_when_packed(&files));
    findings.extend(loose_in_installs(&files));
    findings.extend(unread::folders(top, settings));
    findings.extend(misplaced::find(top, &files, settings, findings));
    Ok(files)
}

fn list(
    top: &[LayerEntry],
    settings: &Settings,
    folder: Folder,
) -> Result<(Vec<SourceFile>, Vec<Finding>), Error> {
    let (mut folders, mut findings) = tree::named(top, settings.folders.name(folder).as_bytes());
    // A link to nothing stays, so that listing it fails rather than a table going missing.
    folders.retain(|f| f.is_folder() || f.as_loose().is_some_and(|f| f.kind == Kind::Dangling));
    // Subfolders of the flat folders are walked only to tell their authors.
    let walk = Walk::new(
        Some(settings.extension(folder)),
        !matches!(folder, Folder::Gamedata | Folder::Guis),
    );
    let mut found = walk.run_inside(&folders)?;

    if folder == Folder::Guis {
        found.files.retain(|copies| may_be_build_page(copies.winner.name()));
        found.skipped.retain(|entry| may_be_build_page(entry.name()));
    }
    findings.append(&mut found.repeated);
    if folder != Folder::Features {
        let nested = found.files.extract_if(.., |copies| copies.depth > 1);
        findings.extend(nested.map(|copies| Finding::InSubfolder { file: copies.winner, folder }));
        found.skipped.retain(|entry| !entry.is_folder());
    }
    findings.extend(found.skipped.into_iter().map(|file| {
        let from_mac = file.name().starts_with(b"._");
        Finding::DotFile { file, from_mac }
    }));

    // The sort is stable, and the loose layers count as one folder, so their files stay by name.
    found.files.sort_by_key(|Copies { winner, .. }| {
        let layer = winner.layer();
        let position = winner.position();
        (layer.mount != Mount::Loose || position.is_some()).then_some((layer.rank, position))
    });
    findings.extend(found.files.iter().flat_map(hidden_files));
    let files = found.files.into_iter().map(|copies| SourceFile::new(folder, copies));
    Ok((files.collect(), findings))
}

/// A unit's pages end in their number, and a side's page for downloads in `DL`.
fn may_be_build_page(name: &[u8]) -> bool {
    let stem = name.split_at(name.len().saturating_sub(".gui".len())).0;
    matches!(stem, [.., b'0'..=b'9'] | [.., b'D' | b'd', b'L' | b'l'])
}

fn hidden_files(Copies { winner, hidden, .. }: &Copies) -> impl Iterator<Item = Finding> {
    hidden.iter().filter_map(move |file| {
        let kind = match file.layer() {
            _ if file.shares_layer_with(winner) => Hiding::SameLayer,
            layer if layer.in_base => return None,
            layer if layer.is_archive() && layer.is_install => Hiding::StockFile,
            _ if winner.layer().mount == Mount::Loose && !winner.in_base() => Hiding::OwnLooseFile,
            _ => Hiding::HigherLayer,
        };
        Some(Finding::HiddenFile { file: file.clone(), by: winner.clone(), kind })
    })
}

fn hidden_when_packed(files: &[SourceFile]) -> Option<Finding> {
    let above_any_ufo = |copy: &&SourceFile| {
        copy.in_base() && matches!(copy.layer().mount, Mount::Archive(tier) if tier < Tier::Ufo)
    };
    let files: Vec<_> = files
        .iter()
        .filter(|file| !file.in_base() && file.layer().mount == Mount::Loose)
        .filter(|file| file.position().is_none())
        .filter_map(|file| Some((file, file.hidden.iter().find(above_any_ufo)?)))
        .map(|(file, by)| (file.entry.clone(), by.entry.clone()))
        .collect();
    (!files.is_empty()).then_some(Finding::HiddenWhenPacked { files })
}

fn loose_in_installs(files: &[SourceFile]) -> Vec<Finding> {
    let mut ignored: Vec<_> = files
        .iter()
        .filter(|file| matches!(file.folder, Folder::Weapons | Folder::Units))
        .filter(|file| file.layer().mount == Mount::Loose && file.layer().is_install)
        .filter(|file| file.position().is_none())
        .map(|file| file.entry.clone())
        .collect();
    ignored.sort_by_key(|file| file.layer().rank);
    let by_install = ignored.chunk_by(LayerEntry::shares_layer_with);
    by_install.map(|files| Finding::LooseFilesIgnored { files: files.to_vec() }).collect()
}
