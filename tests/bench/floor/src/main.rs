//! The least that any compiler must do: read a folder's rule files, find each `=` and `;`, and
//! write a file of the pack's size safely.
//! Invariant: it does nothing else, so the gap to `tadb build` is the cost of compiling.

use std::error::Error;
use std::fs::{self, DirEntry, File};
use std::io::{self, Write};
use std::path::Path;

use rayon::prelude::*;

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<_> = std::env::args().skip(1).collect();
    let [folder, out, size] = &args[..] else {
        return Err("usage: floor FOLDER OUT SIZE".into());
    };
    let marks = scan_folder(Path::new(folder))?;

    let temporary = format!("{out}.tmp");
    let mut file = File::create(&temporary)?;
    file.write_all(&vec![marks as u8 | 1; size.parse()?])?;
    file.sync_all()?;
    drop(file);
    Ok(fs::rename(temporary, out)?)
}

fn scan_folder(folder: &Path) -> io::Result<usize> {
    let entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    entries.par_iter().map(scan_entry).sum()
}

fn scan_entry(entry: &DirEntry) -> io::Result<usize> {
    let path = entry.path();
    let extension = path.extension().unwrap_or_default();
    if entry.file_type()?.is_dir() {
        scan_folder(&path)
    } else if extension.eq_ignore_ascii_case("tdf") || extension.eq_ignore_ascii_case("fbi") {
        Ok(memchr::memchr2_iter(b'=', b';', &fs::read(&path)?).count())
    } else {
        Ok(0)
    }
}
