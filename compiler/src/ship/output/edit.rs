//! Edits several of a mod's own files at once.
//! Invariant: all of them change, or none does.

use std::path::Path;
use std::{fs, io};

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
    pub old: &'a [u8],
    pub new: &'a [u8],
}

/// Makes all `edits` or none. Ask [`why_left_alone`] of each file first.
pub(crate) fn edit_files(edits: &[FileEdit]) -> Result<(), Error> {
    let _deferral = Deferral::new();
    let prepare = |path: &Path, bytes: &[u8]| Replacement::holding(path, bytes)?.sync();
    // The old text is written now too, so that undoing needs no room on the disk.
    let prepare_both = |it: &FileEdit| Ok((prepare(it.path, it.new)?, prepare(it.path, it.old)?));
    let prepared: Vec<_> = edits.iter().map(prepare_both).collect::<Result<_, Error>>()?;

    let mut done: Vec<(&Path, Closed)> = Vec::new();
    for (edit, (new, old)) in edits.iter().zip(prepared) {
        // Links within the mod can give one file two paths, and it is then edited already.
        let outcome = match read_start(edit.path, edit.old.len().max(edit.new.len()) as u64 + 1) {
            Ok(now) if now == edit.new => continue,
            Ok(now) if now == edit.old => new.commit(),
            Ok(_) => Err(Error::Changed(edit.path.to_owned())),
            Err(cause) => Err(Error::io(edit.path)(cause)),
        };
        if let Err(cause) = outcome {
            return Err(done.into_iter().fold(cause, |cause, (path, old)| match old.commit() {
                Ok(()) => cause,
                Err(_) => Error::NotUndone { cause: cause.into(), edited: path.to_owned() },
            }));
        }
        done.push((edit.path, old));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_has_changed_undoes_the_edits_before_it() {
        let folder = tempfile::tempdir().unwrap();
        let paths = ["a", "b"].map(|name| folder.path().join(name));
        let edits = paths.each_ref().map(|path| FileEdit { path, old: b"old", new: b"new" });
        let texts = || paths.each_ref().map(|path| fs::read_to_string(path).unwrap());
        fs::write(&paths[0], "old").unwrap();
        fs::write(&paths[1], "saved meanwhile").unwrap();
        assert!(matches!(edit_files(&edits), Err(Error::Changed(_))));
        assert_eq!(texts(), ["old", "saved meanwhile"]);

        fs::write(&paths[1], "old").unwrap();
        edit_files(&edits).unwrap();
        assert_eq!(texts(), ["new", "new"]);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}
