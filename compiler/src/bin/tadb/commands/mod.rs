//! The commands, one to a file. Each reads its arguments, calls the library and prints.

mod build;
mod check;
mod completions;
mod diff;
mod dump;
mod explain;
mod hash;
mod init;
mod man;
mod pack;
mod report;
mod show;
mod slots;
mod verify;
mod which;
mod why;

use clap::Subcommand;

use crate::failure::Result;

#[derive(Subcommand)]
pub(crate) enum Command {
    Init(init::Init),
    Build(build::Build),
    Show(show::Show),
    Check(check::Check),
    Explain(explain::Explain),
    Why(why::Why),
    Slots(slots::Slots),
    Dump(dump::Dump),
    Hash(hash::Hash),
    Diff(diff::Diff),
    Report(report::Report),
    Which(which::Which),
    Pack(pack::Pack),
    Verify(verify::Verify),
    Completions(completions::Completions),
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
            Self::Dump(command) => command.run(),
            Self::Hash(command) => command.run(),
            Self::Diff(command) => command.run(),
            Self::Report(command) => command.run(),
            Self::Which(command) => command.run(),
            Self::Pack(command) => command.run(),
            Self::Verify(command) => command.run(),
            Self::Completions(command) => command.run(),
            Self::Man(command) => command.run(),
        }
    }
}
