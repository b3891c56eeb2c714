//! What `build` and `pack` say: a few diagnostics, and what was written.

use std::io::{self, Write};
use std::path::PathBuf;

use tadb_runtime::{Pack, Table};

use crate::base::{counted, file_size, printable, singular};
use crate::check::diagnostics::Levels;
use crate::cli::failure::{Failure, Result};
use crate::cli::input::{self, LintFlags};
use crate::cli::terminal::{GOOD, Stream};
use crate::compile::Compilation;

/// A file that holds a pack.
pub(crate) struct Written {
    pub(crate) path: PathBuf,
    pub(crate) size: u64,
    /// Whether the file held this pack already, and was left alone.
    pub(crate) was_current: bool,
}

/// The levels for a compilation that goes to [`accept`].
pub(crate) fn levels(flags: &LintFlags) -> Levels {
    // Only a few diagnostics are printed, so the others need no words.
    Levels { most_of_a_code: Some(64), ..flags.levels() }
}

/// Takes the pack, unless a diagnostic was denied.
pub(crate) fn accept(compiled: &mut Compilation) -> Result<Option<Pack<'static>>> {
    let (pack, denied) = (input::take_pack(compiled)?, compiled.diagnostics.tally().denied);
    if denied > 0 {
        let denied = counted(denied, "denied diagnostic");
        Failure::new(format_args!("nothing was written, because of {denied}")).print();
    }
    Ok((denied == 0).then_some(pack))
}

/// What was written, and from what.
pub(crate) fn write_headline(
    out: &mut Stream,
    verb: &str,
    written: &Written,
    compiled: Option<&Compilation>,
) -> io::Result<()> {
    let (style, path) = (out.style(GOOD), written.path.to_string_lossy());
    write!(out, "{style}{verb}{style:#} {} ({})", printable(&path), file_size(written.size))?;
    if let Some(Compilation { game, .. }) = compiled {
        let (files, profile) = (counted(game.documents().len(), "file"), game.settings().profile);
        write!(out, " from {files}, profile {profile}")?;
    }
    writeln!(out)
}

/// What is in the pack, its hashes, and how many diagnostics there were.
pub(crate) fn write_summary(
    out: &mut Stream,
    pack: Option<&Pack<'_>>,
    compiled: Option<&Compilation>,
) -> io::Result<()> {
    if let Some(pack) = pack {
        let tables = [
            Table::Unit,
            Table::Weapon,
            Table::MovementClass,
            Table::Side,
            Table::SoundCategory,
            Table::Feature,
        ];
        let counts = tables.map(|table| counted(pack.rows(table).len(), singular(table)));
        writeln!(out, "  {}", counts.join(", "))?;
        writeln!(out, "  content   {}", pack.hashes().content)?;
        writeln!(out, "  gameplay  {}", pack.hashes().gameplay)?;
    }
    let Some(Compilation { diagnostics, .. }) = compiled else { return Ok(()) };
    let tally = diagnostics.tally();
    let hint = if tally.has_findings() { "; `tadb check` explains them" } else { "" };
    writeln!(out, "  {tally}{hint}")?;
    if !diagnostics.files_checked() {
        writeln!(
            out,
            "  Models, scripts and art were not checked: that needs the game's own files, as a `--base`."
        )?;
    }
    Ok(())
}
