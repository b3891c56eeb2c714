//! The files that a mod ships.
//! Invariant: what is left out is known by where it really lies, however its path was spelled.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::loose::{self, Kind, LooseEntry};
use super::tree::Walk;
use super::{Error, Layer, LayerEntry};
use crate::input::hpi::{Data, Member};

/// Files and folders that are no part of a mod, even if they lie in its folder.
#[derive(Debug, Default)]
pub(crate) struct LeftOut {
    real_paths: Vec<PathBuf>,
    /// Only an entry with one of these names, or a link, is worth resolving.
    names: Vec<OsString>,
}

impl LeftOut {
    /// Adds whatever is at `path`, if anything is.
    pub(crate) fn add(&mut self, path: &Path) {
        if let Ok(real) = fs::canonicalize(path) {
            let names = [path, &real].into_iter().filter_map(Path::file_name);
            self.names.extend(names.map(OsString::from));
            self.real_paths.push(real);
        }
    }

    pub(super) fn has(&self, entry: &LooseEntry) -> bool {
        let is_named = |name: &OsString| name.as_encoded_bytes().eq_ignore_ascii_case(entry.name());
        (entry.kind == Kind::LinkedFolder || self.names.iter().any(is_named))
            && fs::canonicalize(&entry.path).is_ok_and(|real| self.real_paths.contains(&real))
    }
}

impl<'a> FromIterator<&'a Path> for LeftOut {
    fn from_iter<I: IntoIterator<Item = &'a Path>>(paths: I) -> Self {
        let mut all = Self::default();
        paths.into_iter().for_each(|path| all.add(path));
        all
    }
}

/// Every file that a mod ships, in listing order, ready for [`hpi::write`](crate::input::hpi::write).
/// Dot files and version-control folders are always left out.
pub(crate) fn mod_files(folder: &Path, left_out: &LeftOut) -> Result<Vec<Member<'static>>, Error> {
    let layer = Arc::new(Layer::loose(folder));
    let top = loose::list(folder)?.into_iter().map(|entry| LayerEntry::loose(&layer, entry));
    let found = Walk::all_but(left_out).run(top.collect())?;
    // Names that differ only in case all stay, for the writer to refuse.
    let files = found.files.into_iter().flat_map(|c| std::iter::once(c.winner).chain(c.hidden));
    let member = |file: LayerEntry| {
        let path = file.path_bytes();
        Ok(Member { path, data: Data::File(file.into_regular_file()?) })
    };
    files.map(member).collect()
}
