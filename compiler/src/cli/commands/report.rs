//! `tadb report`

use std::io::Write;
use std::path::PathBuf;

use crate::base::{file_size, printable, write_atomically};
use crate::check::diagnostics::Levels;
use clap::Args;

use crate::cli::failure::{Failure, Outcome, Result};
use crate::cli::input;
use crate::cli::input::Layers;
use crate::cli::terminal;
use crate::cli::terminal::GOOD;

#[derive(Args)]
#[command(after_help = "\
Examples:
  tadb report mymod --base ~/totala -o mymod.html
  tadb report rules.tadb -o rules.html --title \"My Mod 1.2\"")]
pub(crate) struct Report {
    /// A folder, an archive or a pack
    #[arg(value_name = "SRC", default_value = ".")]
    source: PathBuf,
    /// The page to write
    #[arg(long, short, value_name = "FILE.html")]
    output: PathBuf,
    /// The page's heading [default: the name of SRC]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// List notes too, and faults that lie wholly in a base
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    layers: Layers,
}

impl Report {
    pub(crate) fn run(self) -> Result {
        let levels = Levels { list_all: self.all, ..Levels::default() };
        let rules = self.layers.rules_with(&self.source, &levels)?;
        match &rules.compiled {
            Some(compiled) => input::refuse_to_overwrite(&self.output, compiled.game.sources())?,
            None if same_file::is_same_file(&self.source, &self.output).unwrap_or(false) => {
                return Err(Failure::new(format_args!(
                    "{} is the pack that is being read, so it is not overwritten; choose another output",
                    self.output.display()
                )));
            }
            None => {}
        }

        let title = self.title.unwrap_or_else(|| crate::inspect::report::title_of(&self.source));
        let page = crate::inspect::report::of_rules(&title, &rules.pack, rules.compiled.as_ref());
        write_atomically(&self.output, page.as_bytes())?;
        terminal::print(|out| {
            let (style, size) = (out.style(GOOD), file_size(page.len() as u64));
            let path = self.output.to_string_lossy();
            writeln!(out, "{style}Wrote{style:#} {} ({size})", printable(&path))
        })?;
        // Freeing thousands of buffers would only make the user wait.
        std::mem::forget(rules);
        Ok(Outcome::Fine)
    }
}
