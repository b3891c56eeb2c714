//! `tadb build`

use std::borrow::Cow;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf, is_separator};

use crate::base::{counted, file_size, printable, singular};
use crate::check::diagnostics::Levels;
use crate::compile::Compilation;
use crate::pack::FILE_NAME;
use crate::ship::output::{self, Kind, Output};
use crate::ship::watch::Watch;
use clap::Args;
use tadb_runtime::{Pack, Table};

use crate::cli::failure::{Failure, Outcome, Result};
use crate::cli::input;
use crate::cli::input::{Force, Layers, LintFlags, MOST_DIAGNOSTICS};
use crate::cli::terminal;
use crate::cli::terminal::{GOOD, Stream};

#[derive(Args)]
#[command(after_help = "\
Examples:
  tadb build mymod                       Write mymod/rules.tadb
  tadb build mymod --base ~/totala       Resolve its names against an installed game
  tadb build mymod --watch               Build again whenever a file is saved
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
    /// Build again at every change, and print what changed in the rules
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    lints: LintFlags,
    #[command(flatten)]
    layers: Layers,
}

/// A pack that is on disk.
struct Built {
    pack: Pack<'static>,
    compiled: Compilation,
    written: Written,
}

struct Written {
    path: PathBuf,
    size: u64,
    /// Whether the file held this pack already, and was left alone.
    was_current: bool,
}

impl Build {
    pub(crate) fn run(self) -> Result {
        if self.watch {
            return self.watch();
        }
        let Some(built) = self.build()? else { return Ok(Outcome::Findings) };
        terminal::print(|out| built.summarise(out))?;
        // Freeing thousands of buffers would only make the user wait.
        std::mem::forget(built);
        Ok(Outcome::Fine)
    }

    /// Builds at every change, for as long as anyone reads the output.
    fn watch(&self) -> Result {
        input::refuse_pack(&self.source)?;
        // Later on the source may be gone for a moment, but at the start that is a slip.
        self.source.metadata().map_err(|error| {
            Failure::new(format_args!("cannot read {}: {error}", self.source.display()))
        })?;
        // Making it later would look like a change.
        self.output_folder()?;

        let (request, mut last) = (self.layers.request(&self.source), None::<Pack<'_>>);
        loop {
            let watch = Watch::start(&request)?;
            let built = self.build().unwrap_or_else(|failure| {
                failure.print();
                None
            });
            let is_read = terminal::print_if_read(|out| {
                match (&built, &last) {
                    (None, _) => {}
                    (Some(built), None) => built.summarise(out)?,
                    (Some(built), Some(last)) => built.compare(out, last)?,
                }
                writeln!(out, "Watching for changes; Ctrl-C stops\n")
            })?;
            if !is_read {
                return Ok(Outcome::Fine);
            }
            last = built.map(|built| built.pack).or(last);
            watch.wait()?;
        }
    }

    /// Compiles and writes the pack, unless a diagnostic was denied.
    fn build(&self) -> Result<Option<Built>> {
        let mut compiled = self.layers.compile(&self.source, &levels(&self.lints))?;
        let accepted = accept(&mut compiled, |pack, compiled| self.write(pack, compiled))?;
        Ok(accepted.map(|(pack, written)| Built { pack, compiled, written }))
    }

    fn write(&self, pack: &Pack<'_>, compiled: &Compilation) -> Result<Written> {
        let (folder, suffix) = (self.output_folder()?, if self.zstd { ".zst" } else { "" });
        let path = match (folder, &self.output) {
            (Some(folder), _) => folder.join(format!("{}.tadb{suffix}", pack.hashes().content)),
            (None, Some(file)) => file.clone(),
            (None, None) if self.source.is_dir() => {
                self.source.join(format!("{FILE_NAME}{suffix}"))
            }
            (None, None) => format!("{FILE_NAME}{suffix}").into(),
        };
        let output = match self.output.is_none() && self.source.is_dir() {
            true => Output::implied(&path, Kind::PACK, self.force.force, &self.source),
            false => Output::named(&path, Kind::PACK, self.force.force).made_from(&self.source),
        };
        let output = output.with_inputs(compiled.game.sources());
        let bytes =
            match self.zstd || path.extension().is_some_and(|it| it.eq_ignore_ascii_case("zst")) {
                true => Cow::Owned(crate::pack::compress(pack)?),
                false => Cow::Borrowed(pack.as_bytes()),
            };
        // These are the files that a running engine has mapped, or reloads when they change.
        let was_current = (self.watch || folder.is_some()) && holds(&path, &bytes);
        if !was_current {
            output.write(&bytes)?;
        }
        Ok(Written { path, size: bytes.len() as u64, was_current })
    }

    /// The output, if it names a folder, which then exists.
    fn output_folder(&self) -> Result<Option<&Path>> {
        let is_folder = |it: &&Path| it.to_string_lossy().ends_with(is_separator) || it.is_dir();
        let Some(folder) = self.output.as_deref().filter(is_folder) else { return Ok(None) };
        Output::named(folder, Kind::PACK, true).made_from(&self.source).check()?;
        fs::create_dir_all(folder).map_err(output::Error::io(folder))?;
        Ok(Some(folder))
    }
}

fn holds(path: &Path, bytes: &[u8]) -> bool {
    path.metadata().is_ok_and(|file| file.len() == bytes.len() as u64)
        && fs::read(path).is_ok_and(|old| old == bytes)
}

impl Built {
    fn summarise(&self, out: &mut Stream) -> io::Result<()> {
        let Written { ref path, size, was_current } = self.written;
        let verb = if was_current { "Kept" } else { "Wrote" };
        summarise(out, verb, &self.pack, &self.compiled, path, size)
    }

    /// What has changed since the `last` build.
    fn compare(&self, out: &mut Stream, last: &Pack<'_>) -> io::Result<()> {
        let is_same = last.hashes() == self.pack.hashes();
        if is_same && self.written.was_current {
            return writeln!(out, "No rule changed; {}", self.compiled.diagnostics.tally());
        }
        if !is_same {
            terminal::write_changes(out, last, &self.pack)?;
        }
        self.summarise(out)
    }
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

/// What was written, what is in it, its hashes, and how many diagnostics there were.
pub(crate) fn summarise(
    out: &mut Stream,
    verb: &str,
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
        "{style}{verb}{style:#} {} ({}) from {files}, profile {profile}",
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
