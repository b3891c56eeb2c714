//! `tadb man`

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use clap::{Args, CommandFactory};

use crate::base::printable;
use crate::cli::failure::{Outcome, Result};
use crate::cli::input::Force;
use crate::cli::{Arguments, terminal};
use crate::ship::output::{self, Kind, Output};

const MAN_PAGE: Kind = Kind {
    name: "one of tadb's man pages",
    is_earlier: |path| Kind::start_has(path, b".ie ", b"\n.TH tadb"),
};

#[derive(Args)]
#[command(after_help = "\
Examples:
  tadb man | man -l -
  tadb man -o ~/.local/share/man/man1")]
pub(crate) struct Man {
    /// Write tadb.1, tadb-build.1 and the rest into this folder
    #[arg(long, short, value_name = "DIR")]
    output: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

impl Man {
    pub(crate) fn run(self) -> Result {
        let mut command = Arguments::command().disable_help_subcommand(true);
        command.build();
        let Some(folder) = self.output else {
            terminal::print(|out| clap_mangen::Man::new(command).render(out))?;
            return Ok(Outcome::Fine);
        };
        let name = folder.to_string_lossy();
        let mut pages = Vec::new();
        for command in [&command].into_iter().chain(command.get_subcommands()) {
            let (man, mut text) = (clap_mangen::Man::new(command.clone()), Vec::new());
            man.render(&mut text)?;
            pages.push((folder.join(man.get_filename()), text));
        }
        let outputs = pages
            .iter()
            .map(|(path, text)| (Output::named(path, MAN_PAGE, self.force.force), text));
        outputs.clone().try_for_each(|(output, _)| output.check())?;
        fs::create_dir_all(&folder).map_err(output::Error::io(&folder))?;
        outputs.clone().try_for_each(|(output, text)| output.write(text))?;
        terminal::print(|out| writeln!(out, "Wrote the man pages to {}", printable(&name)))?;
        Ok(Outcome::Fine)
    }
}
