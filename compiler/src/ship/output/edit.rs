//! Edits several of a mod's own files at once.
//! Invariant: all of them change, or none does.

use std::path::Path;
use std::{fs, io};

use rayon::prelude::*;

use super::interrupt::Deferral;
use super::replace::{Closed, Replacement};
use super::{Error, real_path};
use crate::input::bounded::read_start;

/// Why a file must not be edited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum LeftAlone {
    #[error("it is read-only")]
    ReadOnly,
    #[error("it has other hard links, which would keep the old text")]
    HardLinked,
    #[error("a link leads out of the mod")]
    OutsideMod,
}

/// Why the file at `path`, of the mod in `folder`, must not be edited.
pub(crate) fn why_left_alone(path: &Path, folder: &Path) -> Option<LeftAlone> {
    if !real_path(path).starts_with(real_path(folder)) {
        Some(LeftAlone::OutsideMod)
    } else if fs::metadata(path).is_ok_and(|it| it.permissions().readonly()) {
        Some(LeftAlone::ReadOnly)
    } else {
        link_count(path).is_ok_and(|count| count > 1).then_some(LeftAlone::HardLinked)
    }
}

fn link_count(path: &Path) -> io::Result<u64> {
    #[cfg(unix)]
    return Ok(std::os::unix::fs::MetadataExt::nlink(&fs::metadata(path)?));
    #[cfg(windows)]
    return Ok(winapi_util::file::information(fs::File::open(path)?)?.number_of_links());
}

/// The whole of a file, before and after.
pub(crate) struct FileEdit<'a> {
    pub path: &'a Path,
    /// `None` for a new file, whose folders are made as needed.
    pub old: Option<&'a [u8]>,
    pub new: &'a [u8],
}

/// Makes all `edits` or none. Ask [`why_left_alone`] of each file first.
pub(crate) fn edit_files(edits: &[FileEdit]) -> Result<(), Error> {
    let _deferral = Deferral::new();
    let mut new_folders = Vec::new();
    let outcome = make_folders(edits, &mut new_folders).and_then(|()| replace_all(edits));
    if outcome.is_err() {
        new_folders.iter().rev().for_each(|folder| drop(fs::remove_dir(folder)));
    }
    outcome
}

fn make_folders<'a>(edits: &[FileEdit<'a>], made: &mut Vec<&'a Path>) -> Result<(), Error> {
    for edit in edits.iter().filter(|edit| edit.old.is_none()) {
        let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
        let missing: Vec<_> = edit.path.ancestors().skip(1).take_while(is_missing).collect();
        for folder in missing.into_iter().rev() {
            fs::create_dir(folder).map_err(Error::io(folder))?;
            made.push(folder);
        }
    }
    Ok(())
}

fn replace_all(edits: &[FileEdit]) -> Result<(), Error> {
    let prepare = |edit: &FileEdit| {
        let holding = |bytes| Replacement::holding(edit.path, bytes);
        // The old text is written now too, so that undoing needs no room on the disk.
        Ok((holding(edit.new)?.sync()?, edit.old.map(holding).transpose()?.map(Replacement::close)))
    };
    let prepared: Vec<_> = edits.par_iter().map(prepare).collect::<Result<_, Error>>()?;

    let mut done = Vec::new();
    for (edit, (new, old)) in edits.iter().zip(prepared) {
        match replace_one(edit, new) {
            Ok(true) => done.push((edit.path, old)),
            Ok(false) => {}
            Err(cause) => return Err(done.into_iter().fold(cause, undo)),
        }
    }
    Ok(())
}

/// Says whether the file had to be replaced. Links within the mod can give one file two paths.
fn replace_one(edit: &FileEdit, new: Closed) -> Result<bool, Error> {
    let Some(old) = edit.old else { return new.commit_new().map(|()| true) };
    let now = read_start(edit.path, old.len().max(edit.new.len()) as u64 + 1);
    match now.map_err(Error::io(edit.path))? {
        now if now == edit.new => Ok(false),
        now if now == old => new.commit().map(|()| true),
        _ => Err(Error::Changed(edit.path.to_owned())),
    }
}

fn undo(cause: Error, (path, old): (&Path, Option<Closed>)) -> Error {
    match old.map_or_else(|| fs::remove_file(path).is_ok(), |old| old.commit().is_ok()) {
        true => cause,
        false => Error::NotUndone { cause: cause.into(), edited: path.to_owned() },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_has_changed_undoes_the_edits_before_it() {
        let folder = tempfile::tempdir().unwrap();
        let paths = ["new/deep/a", "b", "c"].map(|name| folder.path().join(name));
        let mut edits =
            paths.each_ref().map(|path| FileEdit { path, old: Some(b"old"), new: b"new" });
        edits[0].old = None;
        let texts = || paths.each_ref().map(|path| fs::read_to_string(path).unwrap_or_default());
        let entries = || fs::read_dir(folder.path()).unwrap().count();
        fs::write(&paths[1], "old").unwrap();
        fs::write(&paths[2], "saved meanwhile").unwrap();
        assert!(matches!(edit_files(&edits), Err(Error::Changed(_))));
        assert_eq!(texts(), ["", "old", "saved meanwhile"]);
        assert_eq!(entries(), 2);

        fs::write(&paths[2], "old").unwrap();
        edit_files(&edits).unwrap();
        assert_eq!(texts(), ["new"; 3]);
        assert_eq!(entries(), 3);
    }
}
