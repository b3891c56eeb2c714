//! `tadb pack`

use std::io::Write;
use std::path::PathBuf;

use crate::base::{counted, printable};
use crate::input::hpi::Method;
use crate::pack::FILE_NAME;
use crate::ship::Shipment;
use clap::Args;

use super::build::{Written, accept, levels, write_headline, write_summary};
use crate::cli::failure::{Outcome, Result};
use crate::cli::input::{Force, Layers, LintFlags};
use crate::cli::terminal;

#[derive(Args)]
#[command(after_help = "\
Examples:
  tadb pack mymod --target mymod.ufo
  tadb pack mymod --target mymod.ufo --base ~/totala --method zlib

Dot files, version-control folders, bases and earlier outputs are left out.")]
pub(crate) struct Pack {
    /// The mod's folder
    #[arg(value_name = "SRC", default_value = ".")]
    source: PathBuf,
    /// The archive to write [default: `archive` in tadb.toml]
    #[arg(long, short, value_name = "FILE")]
    target: Option<PathBuf>,
    /// How to compress its files
    #[arg(long, value_enum, default_value_t)]
    method: Method,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    lints: LintFlags,
    #[command(flatten)]
    layers: Layers,
}

impl Pack {
    pub(crate) fn run(self) -> Result {
        let shipment =
            Shipment::new(self.layers.request(&self.source), self.target, self.force.force)?;
        let levels = levels(&self.lints);
        let (compiled, files) =
            rayon::join(|| crate::compile(shipment.request(), &levels), || shipment.files());
        let (mut compiled, files, target) = (compiled?, files?, shipment.target());
        shipment.output().with_inputs(compiled.game.sources()).check()?;
        // The progress bar waits for the diagnostics, which would break it up.
        let Some((pack, ())) = accept(&mut compiled, |_, _| Ok(()))? else {
            return Ok(Outcome::Findings);
        };

        let count = files.len();
        let size = shipment.write(
            files,
            &pack,
            self.method,
            terminal::progress_bar("Packing", count + 1),
        )?;
        terminal::print(|out| {
            write_headline(
                out,
                "Wrote",
                &Written { path: target.into(), size, was_current: false },
                Some(&compiled),
            )?;
            write_summary(out, Some(&pack), Some(&compiled))?;
            writeln!(out, "  It holds {} and {FILE_NAME}.", counted(count, "file"))?;
            let (name, archives) = (target.file_name(), &compiled.game.settings().archives);
            if let Some(name) = name.filter(|it| archives.tier(it.as_encoded_bytes()).is_none()) {
                let (name, pattern) = (name.to_string_lossy(), archives.ufo.to_string());
                let (name, pattern) = (printable(&name), printable(&pattern));
                writeln!(
                    out,
                    "  The game mounts nothing called {name}; rename it to fit {pattern}."
                )?;
            }
            Ok(())
        })?;
        // Freeing thousands of buffers would only make the user wait.
        std::mem::forget((pack, compiled));
        Ok(Outcome::Fine)
    }
}
