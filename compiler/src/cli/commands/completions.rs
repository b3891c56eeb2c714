//! `tadb completions`

use std::io::Write;

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::cli::failure::{Outcome, Result};
use crate::cli::{Arguments, terminal};

#[derive(Args)]
#[command(
    after_help = "Example:\n  tadb completions bash > ~/.local/share/bash-completion/completions/tadb"
)]
pub(crate) struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(self) -> Result {
        // The generator panics if it cannot write, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), "tadb", &mut script);
        terminal::print(|out| out.write_all(&script))?;
        Ok(Outcome::Fine)
    }
}
