//! Lists a mod's folder in the order in which an archive of it stores its files.
//! Invariant: that is the order in which the game lists them loose, so both give the same rules.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::tree::Walk;
use super::{Error, Layer, LayerEntry, loose};

/// The game path and the path on disk of every file in `folder` that `keep` accepts. It is asked of
/// each folder too, before that is entered. Dot files and version control are never listed.
pub(crate) fn mod_files(
    folder: &Path,
    keep: &(dyn Fn(&LayerEntry) -> bool + Sync),
) -> Result<Vec<(Vec<u8>, PathBuf)>, Error> {
    let layer = Arc::new(Layer::loose(folder));
    let top = loose::list(folder)?.into_iter().map(|entry| LayerEntry::loose(&layer, entry));
    let found = Walk::filtered(keep).run(top.collect())?;
    // Names that differ only in case all stay, for the writer to refuse.
    let files = found.files.into_iter().flat_map(|c| std::iter::once(c.winner).chain(c.hidden));
    files.map(|file| Ok((file.path_bytes(), file.into_regular_file()?))).collect()
}
