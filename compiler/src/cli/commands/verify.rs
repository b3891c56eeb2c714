//! `tadb verify`

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use tadb_runtime::Pack;

use super::diff::{Version, refuse_unlike};
use crate::base::{listed, printable};
use crate::cli::failure::{Failure, Outcome, Result};
use crate::cli::input::{self, Layers};
use crate::cli::terminal::{self, BAD, GOOD, Stream};
use crate::input::sources::Sources;
use crate::input::sources::versions::InstalledCopies;
use crate::inspect::diff::{Diff, Notes, Scope, write_text};
use crate::pack;

#[derive(Args)]
#[command(after_help = "\
Examples:
  tadb verify rules.tadb                    Is it whole?
  tadb verify rules.tadb --against mymod    Is it also what mymod gives now?
  tadb verify mymod.ufo --base ~/totala     Is its pack what the game reads from it?
  tadb verify mymod.ufo --against mymod     Are its scripts, models and art current too?

Exit codes: 0 whole and current, 1 stale, 2 damaged or no pack.")]
pub(crate) struct Verify {
    /// A pack, or an archive with rules.tadb inside
    file: PathBuf,
    /// Compare it with these sources, as two versions of one mod over one game
    #[arg(long, value_name = "SRC")]
    against: Option<PathBuf>,
    #[command(flatten)]
    layers: Layers,
}

impl Verify {
    pub(crate) fn run(self) -> Result {
        let is_archive = self.file.is_file() && !input::is_pack(&self.file);
        let (pack, path) = match is_archive {
            true => pack::pack_in_archive(&self.file)?,
            false => (self.read_pack()?, self.file.clone()),
        };
        pack::audit(&pack).map_err(|it| Failure::new(format_args!("{}: {it}", path.display())))?;

        // What the archive gives is checked too: its pack may be older than its own rule files.
        let open = |path| Version::open(&self.layers, path);
        let (archive, against, borrowed) = match (is_archive, &self.against) {
            (true, Some(source)) => {
                let paths = [&*self.file, source];
                let ([archive, against], told) =
                    Version::open_pair(&self.layers, paths, InstalledCopies::SameName)?;
                (Some(archive), Some(against), told)
            }
            (true, None) => (Some(open(&self.file)?), None, Vec::new()),
            (false, source) => (None, source.as_deref().map(open).transpose()?, Vec::new()),
        };
        let sides = [(self.against.as_deref(), &against), (Some(&*self.file), &archive)];
        let sides: Vec<_> = sides.into_iter().filter_map(|(at, it)| at.zip(it.as_ref())).collect();

        let mut comparisons = Vec::new();
        for &(source, version) in &sides {
            let diff = Diff::new(&pack, version.snapshot());
            refuse_unlike(&diff)?;
            comparisons.push((&*path, source, diff));
        }
        if let (Some(source), Some(against)) = (&self.against, &against) {
            let own = archive.as_ref().map_or((&pack).into(), Version::snapshot);
            let mut diff = Diff::new(own, against.snapshot());
            diff.compare_files(Scope::Everything)?;
            comparisons.push((&self.file, source, diff));
        }

        if let Some((file, source, diff)) = comparisons.iter_mut().find(|it| !it.2.is_equal()) {
            diff.borrowed = borrowed;
            let bases = archive.as_ref().and_then(Version::sources).map(Sources::bases);
            let may_lack_base = bases.is_some_and(<[_]>::is_empty) && !diff.records.is_empty();
            terminal::print(|out| {
                write_stale(out, file, source, diff)?;
                let hint = "\nIf it was built over a base, give the same `--base`.";
                if may_lack_base { writeln!(out, "{hint}") } else { Ok(()) }
            })?;
            return Ok(Outcome::Findings);
        }
        let remarks: BTreeSet<_> = comparisons.iter().flat_map(|it| it.2.remarks()).collect();
        terminal::print(|out| {
            let (good, name) = (out.style(GOOD), path.to_string_lossy());
            let sources = listed(sides.iter().map(|(source, _)| source.display()), 2);
            let and = if sides.is_empty() { "" } else { " and matches " };
            let [name, sources] = [&*name, &sources].map(printable);
            writeln!(out, "{name} is {good}whole{good:#}{and}{sources}")?;
            writeln!(out, "  content   {}", pack.hashes().content)?;
            writeln!(out, "  gameplay  {}", pack.hashes().gameplay)?;
            borrowed.iter().chain(&remarks).try_for_each(|it| terminal::write_line(out, it))
        })?;
        Ok(Outcome::Fine)
    }

    fn read_pack(&self) -> Result<Pack<'static>> {
        if self.file.exists() && !self.file.is_file() {
            return Err(Failure::new(format_args!(
                "{} is not a file; give a pack or an archive, and name a folder with `--against`",
                self.file.display()
            )));
        }
        input::read_pack(&self.file)
    }
}

/// Says that `file` is stale and how `source` differs.
fn write_stale(out: &mut Stream, file: &Path, source: &Path, diff: &Diff<'_>) -> io::Result<()> {
    let (bad, colour) = (out.style(BAD), out.colour);
    let how = if diff.records.is_empty() { "has other files" } else { "gives other rules" };
    let [file, source] = [file, source].map(Path::to_string_lossy);
    writeln!(out, "{} is {bad}stale{bad:#}: {} {how}\n", printable(&file), printable(&source))?;
    write_text(out, &Notes::new(diff, Scope::Everything), colour)
}
