//! `tadb hash`

use std::io::Write;
use std::path::PathBuf;

use crate::base::write_json;
use crate::inspect::dump::Json;
use crate::pack::manifest::Manifest;
use clap::{Args, ValueEnum};

use crate::cli::failure::{Outcome, Result};
use crate::cli::input::Layers;
use crate::cli::terminal;

const LIMITS: &str = "\
These cover the rule files only: not scripts, models or maps, nor art, sounds or the engine.
They are not the original game's own sync checksums.";

#[derive(Args)]
#[command(after_help = "\
Examples:
  tadb hash ~/totala
  tadb hash ~/totala --manifest > mine.json      For another player to `tadb diff` against")]
pub(crate) struct Hash {
    /// A folder, an archive or a pack
    #[arg(value_name = "SRC", default_value = ".")]
    source: PathBuf,
    /// How to print them
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Print the name and hashes of every record, and no values. This is always JSON
    #[arg(long)]
    manifest: bool,
    #[command(flatten)]
    layers: Layers,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
}

impl Hash {
    pub(crate) fn run(self) -> Result {
        let pack = &self.layers.rules(&self.source)?.pack;
        let hashes = pack.hashes();
        terminal::print(|out| match self.format {
            _ if self.manifest => write_json(out, &Manifest::of(pack)),
            Format::Json => write_json(out, &Json(hashes)),
            Format::Text => {
                writeln!(
                    out,
                    "content   {}\ngameplay  {}\n\n{LIMITS}",
                    hashes.content, hashes.gameplay
                )
            }
        })?;
        Ok(Outcome::Fine)
    }
}
