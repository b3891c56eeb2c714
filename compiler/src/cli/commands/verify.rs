//! `tadb verify`

use std::io::Write;
use std::path::{Path, PathBuf};

use crate::base::printable;
use crate::check::diagnostics::Levels;
use crate::input::sources::Request;
use crate::pack;
use clap::Args;
use tadb_runtime::Pack;

use crate::cli::failure::{Failure, Outcome, Result};
use crate::cli::input;
use crate::cli::input::Layers;
use crate::cli::terminal;
use crate::cli::terminal::{BAD, GOOD};

#[derive(Args)]
#[command(after_help = "\
Examples:
  tadb verify rules.tadb                    Is it whole?
  tadb verify rules.tadb --against mymod    Is it also what mymod gives now?
  tadb verify mymod.ufo --base ~/totala     Is its pack what the game reads from it?

Exit codes: 0 whole and current, 1 stale, 2 damaged or no pack.")]
pub(crate) struct Verify {
    /// A pack, or an archive with rules.tadb inside
    file: PathBuf,
    /// Compare the pack with these sources. An archive then mounts over their bases
    #[arg(long, value_name = "SRC")]
    against: Option<PathBuf>,
    #[command(flatten)]
    layers: Layers,
}

/// Rules that the pack should equal.
struct Expected<'a> {
    source: &'a Path,
    pack: Pack<'static>,
    bases: Vec<PathBuf>,
}

impl Verify {
    pub(crate) fn run(self) -> Result {
        let mut of_file = self.layers.request(&self.file);
        let is_archive = self.file.is_file() && !input::is_pack(&self.file);
        let (pack, path) = match is_archive {
            true => pack::pack_in_archive(&self.file)?,
            false => (self.read_pack()?, self.file.clone()),
        };
        let name = path.to_string_lossy();
        pack::audit(&pack).map_err(|flaw| Failure::new(format_args!("{name}: {flaw}")))?;

        let mut all = Vec::new();
        if let Some(source) = &self.against {
            let packed_as = self.file.file_name().filter(|_| is_archive && source.is_dir());
            let archive = packed_as.map(|name| name.to_string_lossy().into_owned());
            let expected =
                Expected::of(source, &Request { archive, ..self.layers.request(source) })?;
            if !expected.bases.is_empty() {
                of_file = Request { bases: expected.bases.clone(), context: None, ..of_file };
            }
            all.push(expected);
        }
        if is_archive {
            all.push(Expected::of(&self.file, &of_file)?);
        }

        let stale = all.iter().find(|expected| expected.pack.as_bytes() != pack.as_bytes());
        terminal::print(|out| {
            let (name, good, bad) = (printable(&name), out.style(GOOD), out.style(BAD));
            let Some(expected) = stale else {
                let sources = crate::base::listed(all.iter().map(|it| it.source.display()), 2);
                let and = if all.is_empty() { "" } else { " and matches " };
                writeln!(out, "{name} is {good}whole{good:#}{and}{}", printable(&sources))?;
                writeln!(out, "  content   {}", pack.hashes().content)?;
                return writeln!(out, "  gameplay  {}", pack.hashes().gameplay);
            };
            let source = expected.source.to_string_lossy();
            writeln!(
                out,
                "{name} is {bad}stale{bad:#}: {} gives other rules\n",
                printable(&source)
            )?;
            terminal::write_changes(out, &pack, &expected.pack)?;
            match is_archive && expected.bases.is_empty() {
                true => writeln!(out, "\nIf it was built over a base, give the same `--base`."),
                false => Ok(()),
            }
        })?;
        Ok(Outcome::findings_if(stale.is_some()))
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

impl<'a> Expected<'a> {
    fn of(source: &'a Path, request: &Request) -> Result<Self> {
        if input::is_pack(source) {
            return Ok(Self { source, pack: input::read_pack(source)?, bases: Vec::new() });
        }
        let mut compiled = crate::compile(request, &Levels::default())?;
        let bases = compiled.game.sources().bases().to_vec();
        Ok(Self { source, pack: input::take_pack(&mut compiled)?, bases })
    }
}
