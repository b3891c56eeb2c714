//! `tadb unpack`
//!
//! Invariant: members are written to a temporary folder and moved into place once all are whole.
//! No file is replaced, and no link is followed.

mod names;

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use clap::Args;
use rayon::prelude::*;

use self::names::Layout;
pub(super) use self::names::is_safe_name;
use crate::base::{counted, file_size, printable};
use crate::cli::failure::{Failure, Outcome, Result};
use crate::cli::{input, terminal};
use crate::input::hpi::{Archive, EntryId, MemberError, Progress};
use crate::ship::output::{self, interrupt};

/// zlib packs at most 1,032 bytes into one. An archive that claims more has members that share
/// their data, and could fill a disk.
const MOST_GROWTH: u64 = 1032;
/// What an archive of any length may unpack to.
const ALWAYS_ALLOWED: u64 = 256 << 20;
/// Making a file takes about as long as unpacking this many bytes.
const FILE_COST: u64 = 16 << 10;

#[derive(Args)]
#[command(after_help = "\
Examples:
  tadb unpack totala1.hpi totala1

No file is overwritten. Exit code 1 means that a member was written under another name.")]
pub(crate) struct Unpack {
    /// An .hpi, .ufo, .ccx or .gp3
    archive: PathBuf,
    /// The folder to write to; it is made if need be
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    jobs: input::Jobs,
}

impl Unpack {
    pub(crate) fn run(self) -> Result {
        self.jobs.start();
        let metadata = fs::metadata(&self.archive).map_err(|cause| self.unreadable(cause))?;
        if !metadata.is_file() {
            return Err(self.unreadable("it is not a regular file"));
        }
        let archive = Archive::open(&self.archive).map_err(|cause| self.unreadable(cause))?;
        let (directory, layout) = (archive.directory(), Layout::of(archive.directory()));
        let size = layout.files.iter().filter_map(|it| directory.size(it.0)).map(u64::from).sum();
        if size > metadata.len().saturating_mul(MOST_GROWTH).max(ALWAYS_ALLOWED) {
            let size = file_size(size);
            return Err(self.unreadable(format_args!("it claims {size}, more than it can hold")));
        }
        self.write(&archive, &layout)?;

        terminal::tell(|out| {
            layout.renamed.iter().try_for_each(|(id, path, why)| {
                let member = String::from_utf8_lossy(&directory.path(*id)).into_owned();
                let line = format!("`{member}` is written as {}: {why}", path.display());
                writeln!(out, "warning: {}", printable(&line))
            })
        });
        let (files, folder) = (counted(layout.files.len(), "file"), self.folder.to_string_lossy());
        terminal::print(|out| {
            writeln!(out, "Unpacked {files} ({}) into {}", file_size(size), printable(&folder))
        })?;
        Ok(Outcome::findings_if(!layout.renamed.is_empty()))
    }

    fn write(&self, archive: &Archive, layout: &Layout) -> Result<()> {
        // The nearest folder that exists is on the disk that the files are moved within.
        let (outer, _deferral) = (std::path::absolute(&self.folder)?, interrupt::Deferral::new());
        let existing = outer.ancestors().find(|path| path.exists()).unwrap_or(&outer);
        let new_part = outer.strip_prefix(existing)?;
        if new_part.components().any(|part| part == std::path::Component::ParentDir) {
            return Err(output::Error::io(&self.folder)(ErrorKind::NotFound.into()).into());
        }
        let moves = moves(existing, new_part, layout)?;

        let failed = output::Error::io(&self.folder);
        let temporary = tempfile::Builder::new().prefix(".tadb-").tempdir_in(existing);
        let temporary = temporary.map_err(&failed)?;
        let root = temporary.path().join(new_part);
        fs::create_dir_all(&root).map_err(&failed)?;
        layout.folders.iter().try_for_each(|it| fs::create_dir(root.join(it))).map_err(&failed)?;

        let show = terminal::progress_bar("Unpacking", layout.files.len());
        let (members, bytes) = (AtomicUsize::new(0), AtomicU64::new(0));
        let write = |(id, path): &(EntryId, PathBuf)| {
            let written = write_member(archive, *id, &root.join(path), |len| {
                let bytes = bytes.fetch_add(len, Relaxed) + len;
                show(Progress { members: members.load(Relaxed), bytes });
            });
            members.fetch_add(1, Relaxed);
            written.map_err(|error| match error {
                Fault::Read(cause) => self.unreadable(format_args!("{}: {cause}", path.display())),
                Fault::Write(cause) => output::Error::io(&self.folder.join(path))(cause).into(),
            })
        };
        batches(archive, layout)
            .into_iter()
            .par_bridge()
            .try_for_each(|batch| batch.iter().try_for_each(write))?;

        let ends = |path| (temporary.path().join(path), existing.join(path));
        for (index, (from, to)) in moves.iter().map(ends).enumerate() {
            if let Err(cause) = refuse_existing(&to).and_then(|()| fs::rename(from, &to)) {
                moves[..index].iter().map(ends).for_each(|(from, to)| drop(fs::rename(to, from)));
                return Err(output::Error::io(&to)(cause).into());
            }
        }
        Ok(())
    }

    fn unreadable(&self, cause: impl std::fmt::Display) -> Failure {
        Failure::new(format_args!("cannot unpack {}: {cause}", self.archive.display()))
    }
}

/// The files that each thread takes at a time, most work first. A system makes the files of one
/// folder one after another, so small ones stay together, and threads work in different folders.
fn batches<'a>(archive: &Archive, layout: &'a Layout) -> Vec<&'a [(EntryId, PathBuf)]> {
    let size = |id| u64::from(archive.directory().size(id).unwrap_or(0));
    let mut batches = Vec::from_iter(layout.files.chunk_by(|(a, first), (b, second)| {
        size(*a).max(size(*b)) < FILE_COST && first.parent() == second.parent()
    }));
    batches.sort_by_cached_key(|batch| {
        Reverse(batch.iter().map(|&(id, _)| FILE_COST + size(id)).sum::<u64>())
    });
    batches
}

/// The fewest paths, from the `existing` folder, whose moving puts all of `layout` in `new_part`.
fn moves(existing: &Path, new_part: &Path, layout: &Layout) -> Result<Vec<PathBuf>> {
    let mut moves = Vec::from_iter(new_part.iter().next().map(PathBuf::from));
    if moves.is_empty() {
        let mut merged = foldhash::HashSet::from_iter([Path::new("")]);
        let folders = layout.folders.iter().map(|path| (path, true));
        for (path, is_folder) in folders.chain(layout.files.iter().map(|(_, path)| (path, false))) {
            if !path.parent().is_some_and(|parent| merged.contains(parent)) {
                continue;
            }
            let target = existing.join(path);
            if is_folder && target.symlink_metadata().is_ok_and(|it| it.is_dir()) {
                merged.insert(path);
            } else {
                refuse_existing(&target).map_err(output::Error::io(&target))?;
                moves.push(path.clone());
            }
        }
    }
    Ok(moves)
}

fn refuse_existing(path: &Path) -> io::Result<()> {
    match path.symlink_metadata() {
        Ok(_) => {
            Err(io::Error::other("it exists, and unpack never overwrites; choose an empty folder"))
        }
        Err(_) => Ok(()),
    }
}

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error(transparent)]
    Read(#[from] MemberError),
    #[error(transparent)]
    Write(#[from] io::Error),
}

fn write_member(
    archive: &Archive,
    id: EntryId,
    path: &Path,
    wrote: impl Fn(u64),
) -> std::result::Result<(), Fault> {
    interrupt::check()?;
    let mut file = File::create_new(path)?;
    archive.read_blocks(id, |block| {
        interrupt::check()?;
        file.write_all(block)?;
        wrote(block.len() as u64);
        Ok(())
    })
}
