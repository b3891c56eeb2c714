//! `tadb which`

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use crate::base::{counted, printable};
use crate::cli::failure::{Failure, Outcome, Result};
use crate::cli::input::Layers;
use crate::cli::terminal::GOOD;
use crate::cli::{input, terminal};
use crate::input::sources::{LayerEntry, Sources};

#[derive(Args)]
#[command(after_help = "\
Examples:
  tadb which ~/totala units/armcom.fbi
  tadb which mymod gamedata/sidedata.tdf --base ~/totala")]
pub(crate) struct Which {
    /// A folder or an archive
    #[arg(value_name = "SRC")]
    source: PathBuf,
    /// Any file's path within the game, in any letter case
    path: String,
    #[command(flatten)]
    layers: Layers,
}

impl Which {
    pub(crate) fn run(self) -> Result {
        input::refuse_pack(&self.source)?;
        let sources = Sources::open(&self.layers.request(&self.source))?;
        let Some(file) = sources.top_folder().file(self.path.as_bytes()) else {
            let layers = counted(sources.layers().len(), "layer");
            Failure::new(format_args!("there is no file {} in {layers}", self.path)).print();
            return Ok(Outcome::Findings);
        };
        terminal::print(|out| {
            let style = out.style(GOOD);
            let place = |it: &LayerEntry| {
                printable(&format!("{} in {}", it.path(), it.layer())).into_owned()
            };
            writeln!(out, "{style}wins{style:#}    {}", place(file.winner()))?;
            file.hidden().iter().try_for_each(|copy| writeln!(out, "hidden  {}", place(copy)))
        })?;
        Ok(Outcome::Fine)
    }
}
