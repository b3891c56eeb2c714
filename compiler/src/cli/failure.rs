//! How a command ends.

use std::fmt::Display;
use std::process::ExitCode;

use crate::cli::terminal;

/// How a command that did its job ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outcome {
    Fine,
    /// A warning, a difference, a stale pack, no such record.
    Findings,
}

impl Outcome {
    pub(crate) fn findings_if(found: bool) -> Self {
        if found { Self::Findings } else { Self::Fine }
    }
}

/// Why a command could not do its job.
pub(crate) struct Failure(String);

pub(crate) type Result<T = Outcome> = std::result::Result<T, Failure>;

impl Failure {
    pub(crate) fn new(message: impl Display) -> Self {
        Self(message.to_string())
    }

    /// Prints it as an error.
    pub(crate) fn print(&self) {
        terminal::tell(|out| terminal::write_error(out, &self.0));
    }
}

/// The library's messages are whole, so nothing of an error is lost in its text.
impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::new(error)
    }
}

pub(crate) fn exit_code(end: Result) -> ExitCode {
    match end {
        Ok(Outcome::Fine) => ExitCode::SUCCESS,
        Ok(Outcome::Findings) => ExitCode::from(1),
        Err(failure) => {
            failure.print();
            ExitCode::from(2)
        }
    }
}
