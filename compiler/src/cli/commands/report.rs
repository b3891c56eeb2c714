//! `tadb report`

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use crate::base::{file_size, printable};
use crate::check::diagnostics::Levels;
use crate::cli::failure::{Outcome, Result};
use crate::cli::input::{Force, Layers};
use crate::cli::terminal::{self, GOOD};
use crate::inspect::report;
use crate::ship::output::{Kind, Output};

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
    /// Leave out the units' pictures
    #[arg(long)]
    no_pictures: bool,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    layers: Layers,
}

impl Report {
    pub(crate) fn run(self) -> Result {
        let levels = Levels { list_all: self.all, ..Levels::default() };
        let rules = self.layers.rules_with(&self.source, &levels)?;
        let compiled = rules.compiled.as_ref();
        let title = self.title.unwrap_or_else(|| report::title_of(&self.source));
        let page = report::rules_page(&title, &rules.pack, compiled, !self.no_pictures);
        Output::named(&self.output, Kind::PAGE, self.force.force)
            .made_from(&self.source)
            .with_inputs(compiled.map(|it| it.game.sources()))
            .write(page.as_bytes())?;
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
