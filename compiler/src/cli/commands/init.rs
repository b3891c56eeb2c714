//! `tadb init`

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use include_dir::{Dir, include_dir};

use crate::base::{counted, printable};
use crate::cli::failure::{Failure, Outcome, Result};
use crate::cli::input::Force;
use crate::cli::terminal;
use crate::ship::output::interrupt::Deferral;
use crate::ship::output::{self, Kind, Output};

static EXAMPLE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/example");

#[derive(Args)]
#[command(after_help = "Example:\n  tadb init mymod && tadb build mymod")]
pub(crate) struct Init {
    /// The folder to write it in
    dir: PathBuf,
    #[command(flatten)]
    force: Force,
}

impl Init {
    pub(crate) fn run(self) -> Result {
        let mut files = Vec::new();
        collect(&EXAMPLE, &mut files);
        let files: Vec<_> =
            files.into_iter().map(|file| (self.dir.join(file.path()), file.contents())).collect();
        let output =
            |path| Output::named(path, Kind::UNMARKED, self.force.force).made_from(&self.dir);
        files.iter().try_for_each(|(path, _)| output(path).check()).map_err(|error| match error {
            // An earlier example is by now its author's own mod.
            output::Error::OtherKind(taken, _) => Failure::new(format_args!("{} exists already, so it is not overwritten; choose an empty folder, or add `--force`", taken.display())),
            other => other.into(),
        })?;

        let _deferral = Deferral::new();
        let mut created = Vec::new();
        for (path, bytes) in &files {
            created.extend((!path.exists()).then_some(path));
            let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
            let folder = folder.map_err(output::Error::io(path));
            if let Err(error) = folder.and_then(|()| output(path).write(bytes)) {
                // Half an example would make the next try fail too.
                created.iter().for_each(|path| drop(fs::remove_file(path)));
                return Err(error.into());
            }
        }
        let (dir, files) = (self.dir.to_string_lossy(), counted(files.len(), "file"));
        terminal::print(|out| {
            writeln!(out, "Wrote an example mod of {files} to {}", printable(&dir))?;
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
