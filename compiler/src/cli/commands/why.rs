//! `tadb why`

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};
use tadb_runtime::Table;

use crate::base::{printable, singular, write_json};
use crate::check::diagnostics::Levels;
use crate::cli::failure::{Failure, Outcome, Result};
use crate::cli::format::Format;
use crate::cli::input::Layers;
use crate::cli::terminal::{BOLD, Stream};
use crate::cli::{input, terminal};
use crate::compile::compile_unhashed;
use crate::inspect::why::{Step, Subject, Trace};

/// The most losers that are shown for one value.
const MOST_LOSERS: usize = 40;

#[derive(Args)]
#[command(after_help = "\
Examples:
  tadb why mymod unit EMBCHIEF             Every value that its files set
  tadb why mymod unit EMBCHIEF maxslope    One value
  tadb why mymod unit EMBCHIEF menu        Its build menu; `builds` is the computer player's list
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
    /// A key, or a list such as damage, menu, builds or extra [default: all that are set]
    key: Option<String>,
    /// How to print the answer
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    #[command(flatten)]
    layers: Layers,
}

impl Why {
    pub(crate) fn run(self) -> Result {
        input::refuse_pack(&self.source)?;
        let request = self.layers.request(&self.source);
        let mut compiled = compile_unhashed(&request, &Levels::default())?;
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
        let record = subject.trace_record();
        terminal::print(|out| match self.format {
            Format::Text => {
                write_trace(out, &title, &record)?;
                traces.iter().try_for_each(|it| {
                    let value = if it.value.is_empty() { "(empty)" } else { &it.value };
                    write_trace(out, &format!("{} = {value}", it.name), &it.trace)
                })
            }
            Format::Json => {
                let values = traces.iter().map(|it| {
                    let [from, over] = json_steps(&it.trace);
                    json!({ "key": it.name, "value": it.value, "from": from, "over": over })
                });
                let ([from, over], values) = (json_steps(&record), Value::from_iter(values));
                let answer = json!({
                    "table": self.table.name(), "record": self.table.name_of(row),
                    "from": from, "over": over, "values": values,
                });
                write_json(out, &answer)
            }
        })?;
        Ok(Outcome::Fine)
    }
}

fn json_steps(trace: &Trace) -> [Value; 2] {
    let step = |it: &Step| {
        let (file, line) = it.at.clone().unzip();
        json!({ "what": it.words, "file": file, "line": line.flatten() })
    };
    [&trace.from, &trace.over].map(|steps| steps.iter().map(step).collect())
}

fn write_trace(out: &mut Stream, heading: &str, trace: &Trace) -> io::Result<()> {
    let bold = out.style(BOLD);
    writeln!(out, "{bold}{}{bold:#}", printable(heading))?;
    let beaten = trace.over.iter().take(MOST_LOSERS).map(|step| ("over", step));
    let roles = std::iter::once("from").chain(std::iter::repeat("then"));
    for (role, step) in roles.zip(&trace.from).chain(beaten) {
        write!(out, "  {role} {}", printable(&step.words))?;
        match &step.at {
            Some((file, Some(line))) => writeln!(out, ", at {}:{line}", printable(file))?,
            Some((file, None)) => writeln!(out, ", at {}", printable(file))?,
            None => writeln!(out)?,
        }
    }
    match trace.over.len().saturating_sub(MOST_LOSERS) {
        0 => Ok(()),
        more => writeln!(out, "  over {more} more"),
    }
}
