//! The least that any compiler must do: read a folder's rule files, and write a file of the pack's
//! size safely.
//! Invariant: it does nothing else, so the gap to `tadb build` is the cost of compiling.

use std::error::Error;
use std::ffi::CString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use rustix::fs::{CWD, Dir, FileType, Mode, OFlags, openat};

/// Open folders, and the name of each rule file with the position of its folder.
#[derive(Default)]
struct Listing {
    folders: Vec<OwnedFd>,
    files: Vec<(usize, CString)>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<_> = std::env::args().skip(1).collect();
    let [folder, out, size] = &args[..] else {
        return Err("usage: floor FOLDER OUT SIZE".into());
    };
    let mut listing = Listing::default();
    listing.add(open(CWD, folder)?)?;
    let next = AtomicUsize::new(0);
    let read = thread::scope(|scope| {
        let other = on_another_core(|| scope.spawn(|| listing.read_from(&next)))?;
        io::Result::Ok(listing.read_from(&next)? + other.join().expect("reading does not panic")?)
    })?;

    let temporary = format!("{out}.tmp");
    let mut file = File::create(&temporary)?;
    file.write_all(&vec![read as u8 | 1; size.parse()?])?;
    file.sync_all()?;
    drop(file);
    Ok(fs::rename(temporary, out)?)
}

/// Keeps the two threads apart, as tadb does. A new thread has the cores of the one that starts it.
#[cfg(target_os = "linux")]
fn on_another_core<T>(spawn: impl FnOnce() -> T) -> io::Result<T> {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

    let (mut others, mut own, core) = (sched_getaffinity(None)?, CpuSet::new(), sched_getcpu());
    if others.count() == 1 {
        return Ok(spawn());
    }
    own.set(core);
    others.unset(core);
    sched_setaffinity(None, &own)?;
    let thread = spawn();
    sched_setaffinity(None, &others)?;
    Ok(thread)
}

#[cfg(not(target_os = "linux"))]
fn on_another_core<T>(spawn: impl FnOnce() -> T) -> io::Result<T> {
    Ok(spawn())
}

fn open(folder: BorrowedFd<'_>, name: impl rustix::path::Arg) -> io::Result<OwnedFd> {
    Ok(openat(folder, name, OFlags::RDONLY, Mode::empty())?)
}

impl Listing {
    fn add(&mut self, folder: OwnedFd) -> io::Result<()> {
        let (entries, position) = (Dir::read_from(&folder)?, self.folders.len());
        self.folders.push(folder);
        for entry in entries {
            let entry = entry?;
            let (name, text) = (entry.file_name(), entry.file_name().to_bytes());
            let extension = &text[text.len().saturating_sub(4)..];
            if entry.file_type() == FileType::Directory && !text.starts_with(b".") {
                self.add(open(self.folders[position].as_fd(), name)?)?;
            } else if [b".tdf", b".fbi", b".gui"]
                .iter()
                .any(|it| extension.eq_ignore_ascii_case(*it))
            {
                self.files.push((position, name.to_owned()));
            }
        }
        Ok(())
    }

    /// Reads the files that `next` hands out, and returns how many bytes they have.
    fn read_from(&self, next: &AtomicUsize) -> io::Result<usize> {
        let (mut buffer, mut total) = (vec![0; 1 << 20], 0);
        while let Some((folder, name)) = self.files.get(next.fetch_add(1, Ordering::Relaxed)) {
            let file = open(self.folders[*folder].as_fd(), name)?;
            let mut len = buffer.len();
            while len == buffer.len() {
                len = rustix::io::read(&file, &mut buffer[..])?;
                total += len;
            }
        }
        Ok(total)
    }
}
