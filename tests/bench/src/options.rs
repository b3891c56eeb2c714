//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use clap::{Parser, Subcommand};

use crate::generate::Spec;
use crate::peer::Peer;
use crate::rows::GROUPS;

/// Times tadb against its peers, and prints medians and ratios as a Markdown table.
///
/// The exit code is 1 if a command failed. A missed goal only shows in the table.
#[derive(Parser)]
#[command(args_conflicts_with_subcommands = true)]
pub(crate) struct Options {
    /// A mod to work on; repeatable [default: a generated one of the stock game's size]
    #[arg(long, value_name = "DIR|ARCHIVE")]
    pub(crate) data: Vec<PathBuf>,

    /// The old side of the diff rows [default: generated]
    #[arg(long, value_name = "DIR", requires = "changed")]
    pub(crate) base: Option<PathBuf>,

    /// Files to lay over a copy of --base, which makes the new side
    #[arg(long, value_name = "DIR", requires = "base")]
    pub(crate) changed: Option<PathBuf>,

    /// The pages, scripts, models and art of the first --data, which must be a folder
    #[arg(long, value_name = "DIR|ARCHIVE", requires = "data")]
    pub(crate) assets: Option<PathBuf>,

    /// A program that loads the mod at {}, or at {dir} if it reads no archives; repeatable
    #[arg(long, value_name = "[NAME=]COMMAND")]
    pub(crate) peer_load: Vec<Peer>,

    /// A program that packs the folder {src} into {out} by {method}, lz77 or zlib; repeatable
    #[arg(long, value_name = "[NAME=]COMMAND")]
    pub(crate) peer_pack: Vec<Peer>,

    /// A program that unpacks {archive} into the new folder {out}; repeatable
    #[arg(long, value_name = "[NAME=]COMMAND")]
    pub(crate) peer_unpack: Vec<Peer>,

    /// The program to time [default: a release build of this checkout]
    #[arg(long, value_name = "PATH")]
    pub(crate) tadb: Option<PathBuf>,

    /// Run only these groups of rows
    #[arg(long, value_name = "ROWS", value_delimiter = ',')]
    #[arg(value_parser = PossibleValuesParser::new(GROUPS.iter().map(|group| group.name)))]
    pub(crate) only: Vec<String>,

    /// How long each comparison goes on; more gives steadier figures
    #[arg(long, value_name = "MILLISECONDS", default_value_t = 1200)]
    pub(crate) duration: u64,

    #[command(subcommand)]
    pub(crate) job: Option<Job>,
}

#[derive(Subcommand)]
pub(crate) enum Job {
    /// Write a realistic mod of any size
    Generate {
        /// The folder to create
        folder: PathBuf,
        #[command(flatten)]
        spec: Spec,
    },
    /// Run a command and print its peak memory in bytes
    #[command(hide = true)]
    PeakMemory {
        #[arg(last = true, required = true)]
        command: Vec<OsString>,
    },
}
