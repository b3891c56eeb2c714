//! Times tadb against its peers and prints one Markdown table.
//!
//! ```text
//! cargo run --release --manifest-path tests/bench/Cargo.toml -- --help
//! ```
//!
//! Invariant: both figures of a row come from one interleaved run, so a busy machine slows both.

mod bench;
mod from_c;
mod generate;
mod members;
mod memory;
mod options;
mod peer;
mod process;
mod race;
mod rivals;
mod rows;
mod table;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use crate::bench::Bench;
use crate::options::{Job, Options};

fn main() -> Result<ExitCode> {
    let mut options = Options::parse();
    match options.job.take() {
        Some(Job::Generate { folder, spec }) => generate::write(&spec, &folder)?,
        Some(Job::PeakMemory { command }) => memory::run_and_print(&command)?,
        None => return measure(options),
    }
    Ok(ExitCode::SUCCESS)
}

fn measure(options: Options) -> Result<ExitCode> {
    let bench = Bench::new(options)?;
    println!("{}\n\n{}", table::hardware(), table::HEADING);
    let mut failed = false;
    for row in rows::selected(&bench) {
        println!("{row}");
        failed |= row.failed();
    }
    Ok(if failed { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
