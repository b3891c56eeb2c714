//! What `build` and `pack` say: a few diagnostics, and what was written.

use std::io::{self, Write};
use std::path::PathBuf;

use tadb_runtime::{Pack, Table};

use crate::base::{counted, file_size, printable, singular};
use crate::check::diagnostics::Levels;
use crate::cli::failure::{Failure, Result};
use crate::cli::input::{self, LintFlags, MOST_DIAGNOSTICS};
use crate::cli::terminal::{self, GOOD, Stream};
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

/// Prints the first diagnostics and takes the pack, unless one of them was denied. If none
/// was, `meanwhile` runs beside the printing.
pub(crate) fn accept<T: Send>(
    compiled: &mut Compilation,
    meanwhile: impl FnOnce(&Pack<'_>, &Compilation) -> Result<T> + Send,
) -> Result<Option<(Pack<'static>, T)>> {
    let pack = input::take_pack(compiled)?;
    let denied = compiled.diagnostics.tally().denied;
    let (done, ()) = rayon::join(
        || (denied == 0).then(|| meanwhile(&pack, compiled)),
        || terminal::tell(|out| terminal::write_diagnostics(out, compiled, MOST_DIAGNOSTICS)),
    );
    if denied > 0 {
        let denied = counted(denied, "denied diagnostic");
        Failure::new(format_args!("nothing was written, because of {denied}")).print();
    }
    Ok(done.transpose()?.map(|done| (pack, done)))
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
