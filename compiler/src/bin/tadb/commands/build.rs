//! `tadb build`

use std::borrow::Cow;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf, is_separator};

use clap::Args;
use tadb::output::{counted, file_size, printable, singular, write_atomically};
use tadb::pack::FILE_NAME;
use tadb::{Compilation, Levels};
use tadb_runtime::{Pack, Table};

use crate::failure::{Failure, Outcome, Result};
use crate::input::{self, Layers, LintFlags, MOST_DIAGNOSTICS};
use crate::terminal::{self, GOOD, Stream};

/// Compile a mod or a game into a pack
#[derive(Args)]
#[command(after_help = "\
Examples:
  tadb build mymod                       Write mymod/rules.tadb
  tadb build mymod --base ~/totala       Resolve its names against an installed game
  tadb build ~/totala -o packs/ --zstd   Write packs/<hash>.tadb.zst")]
pub(crate) struct Build {
    /// A folder or an archive
    #[arg(value_name = "SRC", default_value = ".")]
    source: PathBuf,
    /// The file to write, or a folder in which the pack is named by its hash
    /// [default: rules.tadb in SRC, or here if SRC is an archive]
    #[arg(long, short, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Compress the pack for transport. An output that ends in .zst implies this
    #[arg(long)]
    zstd: bool,
    #[command(flatten)]
    lints: LintFlags,
    #[command(flatten)]
    layers: Layers,
}

impl Build {
    pub(crate) fn run(self) -> Result {
        // Only a few diagnostics are printed, so the others need no words.
        let levels = Levels { most_of_a_code: Some(64), ..self.lints.levels() };
        let mut compiled = self.layers.compile(&self.source, &levels)?;
        let Some(pack) = accept(&mut compiled)? else { return Ok(Outcome::Findings) };
        let (path, size) = self.write(&pack, &compiled)?;
        terminal::print(|out| summarise(out, &pack, &compiled, &path, size))?;
        // Freeing thousands of buffers would only make the user wait.
        std::mem::forget((pack, compiled));
        Ok(Outcome::Fine)
    }

    /// Writes the pack, and returns where and how many bytes.
    fn write(&self, pack: &Pack<'_>, compiled: &Compilation) -> Result<(PathBuf, u64)> {
        let path = self.destination(pack)?;
        input::refuse_to_overwrite(&path, compiled.game.sources())?;
        let bytes =
            match self.zstd || path.extension().is_some_and(|it| it.eq_ignore_ascii_case("zst")) {
                true => Cow::Owned(tadb::pack::compress(pack)?),
                false => Cow::Borrowed(pack.as_bytes()),
            };
        write_atomically(&path, &bytes)?;
        Ok((path, bytes.len() as u64))
    }

    fn destination(&self, pack: &Pack<'_>) -> Result<PathBuf> {
        let suffix = if self.zstd { ".zst" } else { "" };
        match &self.output {
            Some(folder) if folder.to_string_lossy().ends_with(is_separator) || folder.is_dir() => {
                fs::create_dir_all(folder).map_err(|error| {
                    Failure::new(format_args!("cannot create {}: {error}", folder.display()))
                })?;
                Ok(folder.join(format!("{}.tadb{suffix}", pack.hashes().content)))
            }
            Some(file) => Ok(file.clone()),
            None if self.source.is_dir() => Ok(self.source.join(format!("{FILE_NAME}{suffix}"))),
            None => Ok(format!("{FILE_NAME}{suffix}").into()),
        }
    }
}

/// Prints the first diagnostics and takes the pack, unless one of them was denied.
pub(crate) fn accept(compiled: &mut Compilation) -> Result<Option<Pack<'static>>> {
    let pack = input::take_pack(compiled)?;
    terminal::tell(|out| terminal::write_diagnostics(out, compiled, MOST_DIAGNOSTICS));
    let denied = compiled.diagnostics.tally().denied;
    if denied > 0 {
        Failure::new(format_args!(
            "nothing was written, because of {}",
            counted(denied, "denied diagnostic")
        ))
        .print();
    }
    Ok((denied == 0).then_some(pack))
}

/// What was written, what is in it, its hashes, and how many diagnostics there were.
pub(crate) fn summarise(
    out: &mut Stream,
    pack: &Pack<'_>,
    compiled: &Compilation,
    path: &Path,
    size: u64,
) -> io::Result<()> {
    let (game, style) = (&compiled.game, out.style(GOOD));
    let (files, profile) = (counted(game.documents().len(), "file"), game.settings().profile);
    let path = path.to_string_lossy();
    writeln!(
        out,
        "{style}Wrote{style:#} {} ({}) from {files}, profile {profile}",
        printable(&path),
        file_size(size)
    )?;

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

    let tally = compiled.diagnostics.tally();
    let hint = if tally.has_findings() { "; `tadb check` explains them" } else { "" };
    writeln!(out, "  {tally}{hint}")
}
