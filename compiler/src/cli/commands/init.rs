//! `tadb init`

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::base::{counted, printable};
use clap::Args;
use include_dir::{Dir, include_dir};

use crate::cli::failure::{Failure, Outcome, Result};
use crate::cli::terminal;

static EXAMPLE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/example");

#[derive(Args)]
#[command(after_help = "Example:\n  tadb init mymod && tadb build mymod")]
pub(crate) struct Init {
    /// The folder to write it in. Nothing there is overwritten
    dir: PathBuf,
}

impl Init {
    pub(crate) fn run(self) -> Result {
        let mut files = Vec::new();
        collect(&EXAMPLE, &mut files);
        let files: Vec<_> =
            files.into_iter().map(|file| (self.dir.join(file.path()), file.contents())).collect();
        if let Some((taken, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
            return Err(Failure::new(format_args!(
                "{} exists already, and `init` never overwrites; choose an empty folder",
                taken.display()
            )));
        }

        let mut created = Vec::new();
        for (path, bytes) in &files {
            if let Err(error) = create(path, bytes, &mut created) {
                // Half an example would make the next try fail too.
                created.iter().for_each(|path| drop(fs::remove_file(path)));
                return Err(Failure::new(format_args!("cannot write {}: {error}", path.display())));
            }
        }
        let dir = self.dir.to_string_lossy();
        terminal::print(|out| {
            writeln!(
                out,
                "Wrote an example mod of {} to {}",
                counted(files.len(), "file"),
                printable(&dir)
            )?;
            writeln!(out, "Next: tadb build {}", printable(&dir))
        })?;
        Ok(Outcome::Fine)
    }
}

fn collect<'a>(dir: &'a Dir<'a>, files: &mut Vec<&'a include_dir::File<'a>>) {
    // A build in the source tree leaves its pack there, which is no part of the example.
    files.extend(dir.files().filter(|file| file.path().extension().is_some_and(|it| it != "tadb")));
    dir.dirs().for_each(|dir| collect(dir, files));
}

fn create<'a>(path: &'a Path, bytes: &[u8], created: &mut Vec<&'a Path>) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file = File::create_new(path)?;
    created.push(path);
    file.write_all(bytes)
}
