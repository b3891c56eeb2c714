//! The `tadb` command: reads the arguments, runs one command, and turns its end into an exit code.
//!
//! Invariant: results go to standard output and all else to standard error. Exit code 0 is fine,
//! 1 is a finding, and 2 is a job that could not be done, with nothing written.

mod commands;
mod failure;
mod format;
mod input;
mod summary;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

use crate::cli::commands::Command;

/// Compiles Total Annihilation's rule files into one content-hashed pack, and tells you what the
/// game will really do with them.
#[derive(Parser)]
#[command(
    name = "tadb",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  tadb init mymod                      Write an example mod
  tadb build mymod --base ~/totala     Compile it over an installed game
  tadb check mymod                     See what the game will do with its files
  tadb show mymod unit EMBCHIEF        Look at one unit
  tadb pack mymod --target mymod.ufo   Ship it, with its pack inside

Exit codes: 0 fine, 1 findings or a difference, 2 could not do the job."
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    crate::ship::output::interrupt::handle_signals();
    failure::exit_code(Arguments::parse().command.run())
}
