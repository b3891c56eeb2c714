//! A whole process to time.
//! Invariant: an unexpected exit code is an error, so a command never wins by failing fast.

use std::ffi::{OsStr, OsString};
use std::ops::RangeInclusive;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use crate::race::Contender;

pub(crate) struct Process {
    pub(crate) words: Vec<OsString>,
    codes: RangeInclusive<i32>,
}

impl Process {
    pub(crate) fn new(program: impl AsRef<OsStr>) -> Self {
        Self { words: vec![program.as_ref().into()], codes: 0..=0 }
    }

    pub(crate) fn arg(self, arg: impl AsRef<OsStr>) -> Self {
        self.args([arg])
    }

    pub(crate) fn args(mut self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.words.extend(args.into_iter().map(|arg| arg.as_ref().into()));
        self
    }

    /// The exit codes that mean the job was done, in place of 0.
    pub(crate) fn exits(self, codes: RangeInclusive<i32>) -> Self {
        Self { codes, ..self }
    }

    /// Runs it once for its standard output. A failure quotes its standard error.
    pub(crate) fn output(&self) -> Result<Vec<u8>> {
        let output = self.command().output().with_context(|| self.cannot_start())?;
        let stderr = String::from_utf8_lossy(&output.stderr);
        let first = stderr.lines().find(|line| line.starts_with("error"));
        self.expect(output.status, first.or(stderr.lines().last()).unwrap_or_default())?;
        Ok(output.stdout)
    }

    /// Times it from start to exit, with its output discarded.
    pub(crate) fn timed(self) -> Contender<'static> {
        Contender::new(move || {
            let mut command = self.command();
            command.stdout(Stdio::null()).stderr(Stdio::null());
            let start = Instant::now();
            let status = command.status().with_context(|| self.cannot_start())?;
            let seconds = start.elapsed().as_secs_f64();
            // The timed run kept no message, so another one fetches it.
            self.expect(status, "").map_err(|error| self.output().err().unwrap_or(error))?;
            Ok(seconds)
        })
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).stdin(Stdio::null());
        command
    }

    fn expect(&self, status: ExitStatus, message: &str) -> Result<()> {
        let done = status.code().is_some_and(|code| self.codes.contains(&code));
        ensure!(done, "{status}; {message}");
        Ok(())
    }

    fn cannot_start(&self) -> String {
        format!("cannot start {}", self.words[0].display())
    }
}
