//! The commands, one to a file. Each reads its arguments, calls the library and prints.

mod build;
mod check;
mod completions;
mod conflicts;
mod diff;
mod dump;
mod explain;
mod hash;
mod init;
mod log;
mod man;
mod pack;
mod report;
mod show;
mod slots;
mod sql;
mod unpack;
mod verify;
mod which;
mod why;

use std::io;

use clap::Subcommand;

use crate::cli::failure::Result;
use crate::cli::terminal::{self, Stream};

#[derive(Subcommand)]
// Only the command that runs has its arguments built.
#[command(defer = true)]
pub(crate) enum Command {
    /// Write a small, complete example mod to start from
    Init(init::Init),
    /// Compile a mod or a game into a pack
    Build(build::Build),
    /// Show a summary, a table or a record, as the game reads it
    Show(show::Show),
    /// Say what the game will do with a mod's files
    Check(check::Check),
    /// Say what a diagnostic means, and how to mend it
    Explain(explain::Explain),
    /// Say where a value comes from, and what it beat
    Why(why::Why),
    /// List the weapon ids and movement classes that are taken, and those that are free
    Slots(slots::Slots),
    /// Ask about the rules with SELECT, or edit them with UPDATE
    Sql(sql::Sql),
    /// Print the rules for scripts, spreadsheets and databases
    Dump(dump::Dump),
    /// Print the hashes of the rules
    Hash(hash::Hash),
    /// Say what changed between two versions of the rules
    Diff(diff::Diff),
    /// Show one record's history in git
    Log(log::Log),
    /// Write the rules as one web page that needs no network
    Report(report::Report),
    /// Say which layer the game takes a file from, and which copies that hides
    Which(which::Which),
    /// Say what the archives added to a game do to it and to each other
    Conflicts(conflicts::Conflicts),
    /// Write a mod as an archive for the game, with its pack inside
    Pack(pack::Pack),
    /// Write the members of an archive as files
    Unpack(unpack::Unpack),
    /// Check that a pack is whole and matches its sources
    Verify(verify::Verify),
    /// Print a script that completes tadb's commands in a shell
    Completions(completions::Completions),
    /// Print the man page, or write one for every command
    Man(man::Man),
}

impl Command {
    pub(crate) fn run(self) -> Result {
        match self {
            Self::Init(command) => command.run(),
            Self::Build(command) => command.run(),
            Self::Show(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Explain(command) => command.run(),
            Self::Why(command) => command.run(),
            Self::Slots(command) => command.run(),
            Self::Sql(command) => command.run(),
            Self::Dump(command) => command.run(),
            Self::Hash(command) => command.run(),
            Self::Diff(command) => command.run(),
            Self::Log(command) => command.run(),
            Self::Report(command) => command.run(),
            Self::Which(command) => command.run(),
            Self::Conflicts(command) => command.run(),
            Self::Pack(command) => command.run(),
            Self::Unpack(command) => command.run(),
            Self::Verify(command) => command.run(),
            Self::Completions(command) => command.run(),
            Self::Man(command) => command.run(),
        }
    }
}

/// Prints words for people: beside a result that `is_text`, and away from one for a program.
fn say(is_text: bool, write: impl FnOnce(&mut Stream) -> io::Result<()>) -> Result<()> {
    if is_text {
        return terminal::print(write);
    }
    terminal::tell(write);
    Ok(())
}
