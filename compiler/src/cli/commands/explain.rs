//! `tadb explain`

use std::io::{self, Write};

use clap::Args;

use crate::check::diagnostics::Code;
use crate::cli::failure::{Outcome, Result};
use crate::cli::terminal;
use crate::cli::terminal::{BOLD, Stream};

#[derive(Args)]
#[command(after_help = "Example:\n  tadb explain weapon-replaced")]
pub(crate) struct Explain {
    /// The name in a diagnostic's brackets [default: list them all]
    code: Option<Code>,
}

impl Explain {
    pub(crate) fn run(self) -> Result {
        terminal::print(|out| match self.code {
            Some(code) => explain(out, code),
            None => list(out),
        })?;
        Ok(Outcome::Fine)
    }
}

fn explain(out: &mut Stream, code: Code) -> io::Result<()> {
    let bold = out.style(BOLD);
    writeln!(out, "{bold}{code}{bold:#}: {}\n", code.summary())?;
    let mut is_example = false;
    for line in code.explanation().lines() {
        if line.starts_with("```") {
            is_example = !is_example;
        } else {
            writeln!(out, "{}{line}", if is_example { "    " } else { "" })?;
        }
    }
    Ok(())
}

fn list(out: &mut Stream) -> io::Result<()> {
    let bold = out.style(BOLD);
    let width = Code::ALL.iter().map(|code| code.name().len()).max().unwrap_or(0);
    Code::ALL
        .iter()
        .try_for_each(|code| writeln!(out, "{bold}{code:width$}{bold:#}  {}", code.summary()))
}
