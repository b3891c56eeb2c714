//! `tadb why`

use std::io::{self, Write};
use std::path::PathBuf;

use crate::base::{printable, singular};
use crate::check::diagnostics::Levels;
use crate::inspect::why::{Subject, Trace};
use clap::Args;
use tadb_runtime::Table;

use crate::cli::failure::{Failure, Outcome, Result};
use crate::cli::input;
use crate::cli::input::Layers;
use crate::cli::terminal;
use crate::cli::terminal::{BOLD, Stream};

/// The most losers that are shown for one value.
const MOST_BEATEN: usize = 40;

#[derive(Args)]
#[command(after_help = "\
Examples:
  tadb why mymod unit EMBCHIEF             Every value that its files set
  tadb why mymod unit EMBCHIEF maxslope    One value
  tadb why mymod unit EMBCHIEF builds      Its build menu
  tadb why mymod weapon GUN damage.TANK    The damage to one unit")]
pub(crate) struct Why {
    /// A folder or an archive
    #[arg(value_name = "SRC")]
    source: PathBuf,
    /// Such as unit, weapon, class, side or feature
    #[arg(value_parser = input::parse_table)]
    table: Table,
    /// The record's name or id
    name: String,
    /// A key, or a list such as damage, builds or extra [default: all that are set]
    key: Option<String>,
    #[command(flatten)]
    layers: Layers,
}

impl Why {
    pub(crate) fn run(self) -> Result {
        let mut compiled = self.layers.compile(&self.source, &Levels::default())?;
        let pack = input::take_pack(&mut compiled)?;
        let Some((position, row)) = input::find_record(&pack, self.table, &self.name) else {
            return Ok(Outcome::Findings);
        };
        let subject = Subject::new(&compiled, &pack, self.table, position, row);
        let title = format!("{} {}", singular(self.table), self.table.name_of(row));
        let traces = match self.key.as_deref().map(|key| subject.trace_key(key)) {
            None => subject.trace_all(),
            Some(Ok(traces)) => traces,
            Some(Err(unknown)) => {
                Failure::new(format_args!("{title} has {unknown}")).print();
                return Ok(Outcome::Findings);
            }
        };
        terminal::print(|out| {
            write_trace(out, &title, &subject.trace_record())?;
            traces.iter().try_for_each(|(heading, trace)| write_trace(out, heading, trace))
        })?;
        Ok(Outcome::Fine)
    }
}

fn write_trace(out: &mut Stream, heading: &str, trace: &Trace) -> io::Result<()> {
    let bold = out.style(BOLD);
    writeln!(out, "{bold}{}{bold:#}", printable(heading))?;
    let beaten = trace.beaten.iter().take(MOST_BEATEN).map(|step| ("over", step));
    let roles = std::iter::once("from").chain(std::iter::repeat("then"));
    for (role, step) in roles.zip(&trace.from).chain(beaten) {
        write!(out, "  {role} {}", printable(&step.words))?;
        match &step.at {
            Some(at) => writeln!(out, ", at {}", printable(at))?,
            None => writeln!(out)?,
        }
    }
    match trace.beaten.len().saturating_sub(MOST_BEATEN) {
        0 => Ok(()),
        more => writeln!(out, "  over {more} more"),
    }
}
