//! `tadb hash`

use std::io::Write;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use tadb::output::{Json, write_json};

use crate::failure::{Outcome, Result};
use crate::input::Layers;
use crate::terminal;

/// Print the hashes of the rules
#[derive(Args)]
#[command(after_help = "Example:\n  tadb hash ~/totala")]
pub(crate) struct Hash {
    /// A folder, an archive or a pack
    #[arg(value_name = "SRC", default_value = ".")]
    source: PathBuf,
    /// How to print them
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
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
        let hashes = self.layers.rules(&self.source)?.pack.hashes();
        terminal::print(|out| match self.format {
            Format::Json => write_json(out, &Json(hashes)),
            Format::Text => {
                writeln!(out, "content   {}\ngameplay  {}", hashes.content, hashes.gameplay)
            }
        })?;
        Ok(Outcome::Fine)
    }
}
