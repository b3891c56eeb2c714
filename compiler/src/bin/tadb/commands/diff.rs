//! `tadb diff`

use std::io::Write;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use tadb::diff::{self, Notes, Scope};
use tadb::report;

use crate::failure::{Outcome, Result};
use crate::input::Layers;
use crate::terminal;

/// Say what changed between two versions of the rules
#[derive(Args)]
pub(crate) struct Diff {
    /// The version before: a folder, an archive, a pack or a manifest
    old: PathBuf,
    /// The version after
    new: PathBuf,
    /// How to print the changes
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Show only what affects play, and exit with 0 if nothing does
    #[arg(long)]
    gameplay: bool,
    #[command(flatten)]
    layers: Layers,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Html,
}

impl Diff {
    pub(crate) fn run(self) -> Result {
        let (old, new) = (self.layers.rules(&self.old)?, self.layers.rules(&self.new)?);
        let diff = diff::Diff::new(&old.pack, &new.pack);
        let scope = if self.gameplay { Scope::Gameplay } else { Scope::Everything };
        let notes = || Notes::new(&diff, scope);
        terminal::print(|out| {
            let colour = out.colour;
            match self.format {
                Format::Text => diff::write_text(out, &notes(), colour),
                Format::Html => {
                    let [old, new] = [&self.old, &self.new].map(|path| report::title_of(path));
                    out.write_all(report::of_diff(&format!("{old} → {new}"), &notes()).as_bytes())
                }
            }
        })?;
        let is_same = if self.gameplay { diff.is_gameplay_equal() } else { diff.is_equal() };
        Ok(Outcome::findings_if(!is_same))
    }
}
