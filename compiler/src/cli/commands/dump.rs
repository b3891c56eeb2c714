//! `tadb dump`

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use tadb_runtime::Table;

use crate::base::write_json;
use crate::cli::failure::{Failure, Outcome, Result};
use crate::cli::input::{Force, Layers, Rules, parse_table};
use crate::cli::terminal;
use crate::input::bounded::read_start;
use crate::inspect::dump::{self, write_csv};
use crate::inspect::sql;
use crate::ship::output::{self, Kind, Output};

#[derive(Args)]
#[command(after_help = "\
Examples:
  tadb dump mymod -o rules.json
  tadb dump rules.tadb --format csv --table weapons > weapons.csv
  tadb dump mymod --format sqlite -o rules.sqlite

JSON and CSV hold the values as stored. SQLite has the tables of `tadb sql`.")]
pub(crate) struct Dump {
    /// A folder, an archive or a pack
    #[arg(value_name = "SRC", default_value = ".")]
    source: PathBuf,
    /// How to write them
    #[arg(long, value_enum, default_value_t = Format::Json)]
    format: Format,
    /// Write only this table [default: all, or units as CSV]
    #[arg(long, value_parser = parse_table)]
    table: Option<Table>,
    /// The file to write [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    layers: Layers,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Json,
    Csv,
    Sqlite,
}

impl Dump {
    pub(crate) fn run(self) -> Result {
        let is_database = self.format == Format::Sqlite;
        if is_database && self.output.is_none() && io::stdout().is_terminal() {
            return Err(Failure::new("a database is not text; name a file for it with `-o FILE`"));
        }
        let Rules { pack, compiled } = &self.layers.rules(&self.source)?;
        let tables = if self.table.is_some() { self.table.as_slice() } else { Table::ALL };
        let database = if is_database { sql::database_file(pack, self.table)? } else { Vec::new() };
        let Some(path) = &self.output else {
            terminal::print(|out| self.write(out, pack, tables, &database))?;
            return Ok(Outcome::Fine);
        };
        let output =
            Output::named(path, self.format.kind(), self.force.force).made_from(&self.source);
        output.with_inputs(compiled.as_ref().map(|it| it.game.sources())).write_with(|file| {
            let mut out = BufWriter::with_capacity(64 << 10, file);
            let written = self.write(&mut out, pack, tables, &database).and_then(|()| out.flush());
            written.map_err(output::Error::io(path))
        })?;
        Ok(Outcome::Fine)
    }

    fn write(
        &self,
        out: &mut impl Write,
        pack: &tadb_runtime::Pack<'_>,
        tables: &[Table],
        database: &[u8],
    ) -> io::Result<()> {
        match self.format {
            Format::Json => write_json(out, &dump::Dump { pack, tables }),
            Format::Csv => write_csv(out, pack.rows(self.table.unwrap_or(Table::Unit))),
            Format::Sqlite => out.write_all(database),
        }
    }
}

impl Format {
    fn kind(self) -> Kind {
        fn start(path: &Path) -> Vec<u8> {
            read_start(path, 16 << 10).unwrap_or_default()
        }
        match self {
            Self::Json => Kind {
                name: "a dump in JSON",
                is_earlier: |path| {
                    Kind::start_has(path, b"{\"format\":", b",\"hash\":{\"content\":")
                },
            },
            Self::Csv => Kind {
                name: "a dump in CSV",
                is_earlier: |path| dump::csv::has_header(&start(path)),
            },
            Self::Sqlite => Kind {
                name: "a database that tadb wrote",
                is_earlier: |path| sql::is_database_file(&start(path)),
            },
        }
    }
}
