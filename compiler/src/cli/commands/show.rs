//! `tadb show`

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use tadb_runtime::Table;

use crate::cli::failure::{Outcome, Result};
use crate::cli::input::{Layers, Rules, find_record, parse_table};
use crate::cli::terminal;
use crate::inspect::show;
use crate::inspect::show::Page;

#[derive(Args)]
#[command(after_help = "\
Examples:
  tadb show mymod                        What it holds
  tadb show mymod weapons                One line for each weapon
  tadb show rules.tadb unit EMBCHIEF     One unit, its build menu, and who builds it")]
pub(crate) struct Show {
    /// A folder, an archive or a pack
    #[arg(value_name = "SRC", default_value = ".")]
    source: PathBuf,
    /// units, weapons, classes, features, sides, or any other table in the summary
    #[arg(value_parser = parse_table)]
    table: Option<Table>,
    /// A record's name, in any letter case, or its id
    name: Option<String>,
    #[command(flatten)]
    layers: Layers,
}

impl Show {
    pub(crate) fn run(self) -> Result {
        let Rules { pack, compiled } = &self.layers.rules(&self.source)?;
        let mut outcome = Outcome::Fine;
        terminal::print(|out| {
            let mut page = Page::new(out.colour);
            match (self.table, &self.name) {
                (None, _) => {
                    show::summary(&mut page, pack, compiled.as_ref().map(|it| it.game.sources()));
                }
                (Some(table), None) => show::table(&mut page, pack, table),
                (Some(table), Some(name)) => match find_record(pack, table, name) {
                    Some((_, row)) => show::record(&mut page, pack, table, row),
                    None => outcome = Outcome::Findings,
                },
            }
            out.write_all(page.text().as_bytes())
        })?;
        Ok(outcome)
    }
}
