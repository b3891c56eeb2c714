//! `tadb man`

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use crate::base::printable;
use clap::{Args, CommandFactory};

use crate::cli::failure::{Failure, Outcome, Result};
use crate::cli::{Arguments, terminal};

#[derive(Args)]
#[command(after_help = "\
Examples:
  tadb man | man -l -
  tadb man -o ~/.local/share/man/man1")]
pub(crate) struct Man {
    /// Write tadb.1, tadb-build.1 and the rest into this folder
    #[arg(long, short, value_name = "DIR")]
    output: Option<PathBuf>,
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
        fs::create_dir_all(&folder)
            .and_then(|()| clap_mangen::generate_to(command, &folder))
            .map_err(|error| Failure::new(format_args!("cannot write to {name}: {error}")))?;
        terminal::print(|out| writeln!(out, "Wrote the man pages to {}", printable(&name)))?;
        Ok(Outcome::Fine)
    }
}
