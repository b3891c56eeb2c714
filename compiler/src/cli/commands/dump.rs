//! `tadb dump`

use std::path::PathBuf;

use crate::base::write_json;
use crate::inspect::dump;
use crate::inspect::dump::write_csv;
use clap::{Args, ValueEnum};
use tadb_runtime::Table;

use crate::cli::failure::{Outcome, Result};
use crate::cli::input::{Layers, parse_table};
use crate::cli::terminal;

#[derive(Args)]
#[command(after_help = "\
Examples:
  tadb dump mymod > rules.json
  tadb dump rules.tadb --format csv --table weapons > weapons.csv")]
pub(crate) struct Dump {
    /// A folder, an archive or a pack
    #[arg(value_name = "SRC", default_value = ".")]
    source: PathBuf,
    /// How to print them
    #[arg(long, value_enum, default_value_t = Format::Json)]
    format: Format,
    /// Print only this table [default: all as JSON, units as CSV]
    #[arg(long, value_parser = parse_table)]
    table: Option<Table>,
    #[command(flatten)]
    layers: Layers,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Json,
    Csv,
}

impl Dump {
    pub(crate) fn run(self) -> Result {
        let pack = &self.layers.rules(&self.source)?.pack;
        let tables = if self.table.is_some() { self.table.as_slice() } else { Table::ALL };
        terminal::print(|out| match self.format {
            Format::Json => write_json(out, &dump::Dump { pack, tables }),
            Format::Csv => write_csv(out, pack.rows(self.table.unwrap_or(Table::Unit))),
        })?;
        Ok(Outcome::Fine)
    }
}
