//! Measures the peak memory of a process.
//!
//! Linux starts a child's peak at its parent's, and the benchmark's own is large. So a fresh copy
//! of this program starts the command and reports on it.

use std::env;
use std::ffi::OsString;
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use wait4::Wait4;

use crate::process::Process;

/// The most resident memory that `process` holds, in bytes.
pub(crate) fn peak(process: &Process) -> Result<u64> {
    let go_between = Process::new(env::current_exe()?).args(["peak-memory", "--"]);
    Ok(String::from_utf8(go_between.args(&process.words).output()?)?.trim().parse()?)
}

/// The `peak-memory` subcommand.
pub(crate) fn run_and_print(words: &[OsString]) -> Result<()> {
    let mut command = Command::new(&words[0]);
    let ended = command.args(&words[1..]).stdout(Stdio::null()).spawn()?.wait4()?;
    ensure!(ended.status.success(), "{}", ended.status);
    println!("{}", ended.rusage.maxrss);
    Ok(())
}
