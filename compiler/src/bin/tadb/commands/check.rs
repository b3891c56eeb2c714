//! `tadb check`

use std::io::Write;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use tadb::Levels;
use tadb::diagnostics::{self, Locator};
use tadb::output::counted;

use crate::failure::{Outcome, Result};
use crate::input::{Layers, LintFlags};
use crate::terminal;

/// Say what the game will do with a mod's files
#[derive(Args)]
#[command(after_help = "\
Examples:
  tadb check mymod --base ~/totala
  tadb check mymod --all --format json")]
pub(crate) struct Check {
    /// A folder or an archive
    #[arg(value_name = "SRC", default_value = ".")]
    source: PathBuf,
    /// How to print the diagnostics
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// List notes too, and faults that lie wholly in a base
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    lints: LintFlags,
    #[command(flatten)]
    layers: Layers,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
}

impl Check {
    pub(crate) fn run(self) -> Result {
        let compiled = self
            .layers
            .compile(&self.source, &Levels { list_all: self.all, ..self.lints.levels() })?;
        let tally = compiled.diagnostics.tally();
        terminal::print(|out| match self.format {
            Format::Json => diagnostics::write_json(
                out,
                compiled.diagnostics.listed(),
                &Locator::new(&compiled.game),
            ),
            Format::Text => {
                terminal::write_diagnostics(out, &compiled, usize::MAX)?;
                let hint = if !self.all && tally.notes + tally.in_base > 0 {
                    "; `--all` lists the rest"
                } else {
                    ""
                };
                writeln!(
                    out,
                    "Checked {}: {tally}{hint}",
                    counted(compiled.game.documents().len(), "file")
                )
            }
        })?;
        Ok(Outcome::findings_if(tally.has_findings()))
    }
}
