//! `tadb sql`

mod update;

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use crate::cli::failure::{Failure, Outcome, Result};
use crate::cli::input::Layers;
use crate::cli::terminal;
use crate::inspect::sql::{self, Database};

#[derive(Args)]
#[command(after_help = sql::EXAMPLES)]
pub(crate) struct Sql {
    /// A folder, an archive or, for a SELECT, a pack
    #[arg(value_name = "SRC", default_value = ".")]
    source: PathBuf,
    /// A SELECT or an UPDATE, in SQLite's dialect [default: list the tables]
    statement: Option<String>,
    /// How to print the rows or, but for csv, the changes
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Make an UPDATE's edits in the files of SRC
    #[arg(long, requires = "statement")]
    write: bool,
    #[command(flatten)]
    layers: Layers,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Csv,
    Json,
    #[value(alias = "markdown")]
    Md,
}

impl Sql {
    pub(crate) fn run(self) -> Result {
        let Some(statement) = &self.statement else { return self.list_tables() };
        let database = Database::for_statement(statement)?;
        if database.is_update() {
            return self.update(&database, statement);
        } else if self.write {
            return Err(Failure::new("--write is for an UPDATE, and a SELECT changes nothing"));
        }
        let rules = self.layers.rules(&self.source)?;
        let answer = database.select(statement, &rules.pack)?;
        // Freeing thousands of buffers would only make the user wait.
        std::mem::forget((rules, database));
        terminal::print(|out| match (self.format, out.colour) {
            (Format::Text, colour) => answer.write_text(out, colour),
            (Format::Csv, _) => answer.write_csv(out),
            (Format::Json, _) => answer.write_json(out),
            (Format::Md, _) => answer.write_markdown(out),
        })?;
        Ok(Outcome::Fine)
    }

    fn list_tables(&self) -> Result {
        if !self.source.exists() {
            return Err(Failure::new(format_args!(
                "there is no file or folder `{}`; a statement comes after SRC, as in \
                 tadb sql . \"SELECT ...\"",
                self.source.display()
            )));
        }
        terminal::print(sql::write_overview)?;
        Ok(Outcome::Fine)
    }
}
