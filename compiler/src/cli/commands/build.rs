//! `tadb build`

use std::borrow::Cow;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf, is_separator};

use clap::Args;
use tadb_runtime::Pack;

use crate::base::{printable, write_json};
use crate::cli::failure::{Failure, Outcome, Result};
use crate::cli::format::Format;
use crate::cli::input::{self, Force, Layers, LintFlags};
use crate::cli::summary::{Written, accept, levels, write_headline, write_summary};
use crate::cli::terminal::{self, Stream};
use crate::compile::{Compilation, Unchecked};
use crate::input::sources::Sources;
use crate::pack::{FILE_NAME, Hashing};
use crate::ship::output::{self, Closed, Kind, Output};
use crate::ship::watch::Watch;
use crate::ship::{LoadError, load_with};

#[derive(Args)]
#[command(after_help = "\
Examples:
  tadb build mymod                       Write mymod/rules.tadb
  tadb build mymod --base ~/totala       Resolve its names against an installed game
  tadb build mymod --watch               Build again whenever a file is saved
  tadb build ~/totala -o packs/ --zstd   Write packs/<hash>.tadb.zst
  tadb build ~/totala --cache cache --format json
                                         Give an engine the path of the current pack
  tadb build old.tadb -o new.tadb        Write an earlier release's pack in today's format")]
pub(crate) struct Build {
    /// A folder, an archive, or a pack to upgrade
    #[arg(value_name = "SRC", default_value = ".")]
    source: PathBuf,
    /// The file to write, or a folder in which the pack is named by its hash
    /// [default: rules.tadb in SRC, or here if SRC is a file]
    #[arg(long, short, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Compress the pack for transport. An output that ends in .zst implies this
    #[arg(long)]
    zstd: bool,
    /// Build again at every change, and print what changed in the rules
    #[arg(long)]
    watch: bool,
    /// Keep the pack in this folder, and compile only if a file has changed
    #[arg(long, value_name = "DIR")]
    #[arg(conflicts_with_all = ["output", "zstd", "watch", "force", "deny", "deny_warnings"])]
    cache: Option<PathBuf>,
    /// How to print the result. With --watch, JSON is a line for each build
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    lints: LintFlags,
    #[command(flatten)]
    layers: Layers,
}

/// A pack that is on disk, but does not have its name yet.
struct Staged {
    /// Absent if the output holds this pack already.
    file: Option<Closed>,
    written: Written,
}

/// A pack that is on disk.
struct Built {
    pack: Pack<'static>,
    compiled: Option<Compilation>,
    written: Written,
}

impl Build {
    pub(crate) fn run(self) -> Result {
        if let Some(cache) = &self.cache {
            return self.load(cache);
        } else if self.watch {
            return self.watch();
        }
        let Some(built) = self.build()? else { return Ok(Outcome::Findings) };
        terminal::print(|out| {
            self.report(out, &built.pack, built.compiled.as_ref(), &built.written, true)
        })?;
        // Freeing thousands of buffers would only make the user wait.
        std::mem::forget(built);
        Ok(Outcome::Fine)
    }

    fn load(&self, cache: &Path) -> Result {
        input::refuse_pack(&self.source)?;
        Output::named(cache, Kind::PACK, true).made_from(&self.source).check()?;
        let request = self.layers.request_without_threads(&self.source);
        let compile = || crate::compile(&self.layers.request(&self.source), &levels(&self.lints));
        let loaded = load_with(&request, cache, compile).map_err(|error| match error {
            LoadError::NoPack(compiled) => input::no_pack(&compiled),
            other => other.into(),
        })?;
        let compiled = loaded.rebuilt.then(|| loaded.compilation()).transpose()?;
        if let Some(compiled) = compiled {
            terminal::show_first(&compiled.diagnostics, &compiled.game);
        }
        let bytes = loaded.pack.as_bytes();
        let path = loaded.path.clone().map_or_else(|| write_outside_cache(cache, bytes), Ok)?;
        let written = Written { path, size: bytes.len() as u64, was_current: !loaded.rebuilt };
        terminal::print(|out| self.report(out, &loaded.pack, compiled, &written, loaded.rebuilt))?;
        std::mem::forget(loaded);
        Ok(Outcome::Fine)
    }

    /// Builds at every change, for as long as anyone reads the output.
    fn watch(&self) -> Result {
        input::refuse_pack(&self.source)?;
        // Later on the source may be gone for a moment, but at the start that is a typing error.
        self.source.metadata().map_err(|error| {
            Failure::new(format_args!("cannot read {}: {error}", self.source.display()))
        })?;
        let (request, mut last) = (self.layers.request(&self.source), None::<Pack<'_>>);
        loop {
            let watch = Watch::start(&request);
            let built = self.build().unwrap_or_else(|failure| {
                failure.print();
                None
            });
            let is_read = terminal::print_if_read(|out| {
                built.iter().try_for_each(|built| self.report_change(out, built, last.as_ref()))?;
                match self.format {
                    Format::Text => writeln!(out, "Watching for changes; Ctrl-C stops\n"),
                    Format::Json => Ok(()),
                }
            })?;
            if !is_read {
                return Ok(Outcome::Fine);
            }
            last = built.map(|built| built.pack).or(last);
            watch.wait();
        }
    }

    /// Compiles or upgrades the pack and writes it, unless a diagnostic was denied.
    fn build(&self) -> Result<Option<Built>> {
        if input::is_pack(&self.source) {
            let pack = input::read_pack(&self.source)?;
            let written = self.commit(self.stage(&pack, None)?)?;
            return Ok(Some(Built { pack, compiled: None, written }));
        }
        let sources = Sources::open(&self.layers.request(&self.source))?;
        let unchecked = Unchecked::new(sources, &levels(&self.lints), Hashing::Compute)?;
        // A folder must not be made for a pack that a diagnostic may yet deny.
        let is_ready = self.folder().is_none_or(Path::is_dir);
        let stage =
            |pack: &Pack<'_>, sources: &_| is_ready.then(|| self.stage(pack, Some(sources)));
        let (mut compiled, staged) = unchecked.check_beside(stage, terminal::show_first);
        let Some(pack) = accept(&mut compiled)? else { return Ok(None) };
        let staged =
            staged.flatten().unwrap_or_else(|| self.stage(&pack, Some(compiled.game.sources())));
        Ok(Some(Built { written: self.commit(staged?)?, pack, compiled: Some(compiled) }))
    }

    /// The output, if it is a folder.
    fn folder(&self) -> Option<&Path> {
        let is_folder = |it: &&Path| it.to_string_lossy().ends_with(is_separator) || it.is_dir();
        self.output.as_deref().filter(is_folder)
    }

    fn stage(&self, pack: &Pack<'_>, sources: Option<&Sources>) -> Result<Staged> {
        let folder = self.folder();
        let suffix = if self.zstd { ".zst" } else { "" };
        let is_implied = self.output.is_none() && self.source.is_dir();
        let path = match (folder, &self.output) {
            (Some(folder), _) => folder.join(format!("{}.tadb{suffix}", pack.hashes().content)),
            (None, Some(file)) => file.clone(),
            (None, None) if is_implied => self.source.join(format!("{FILE_NAME}{suffix}")),
            (None, None) => format!("{FILE_NAME}{suffix}").into(),
        };
        let named = Output::named(&path, Kind::PACK, self.force.force);
        let output = match sources {
            _ if is_implied => Output::implied(&path, Kind::PACK, self.force.force, &self.source),
            // A pack is upgraded in its place if that is asked for.
            None if self.output.is_some() => named,
            _ => named.made_from(&self.source),
        };
        let output = output.with_inputs(sources);
        let bytes =
            match self.zstd || path.extension().is_some_and(|it| it.eq_ignore_ascii_case("zst")) {
                true => Cow::Owned(crate::pack::compress(pack)?),
                false => Cow::Borrowed(pack.as_bytes()),
            };
        if let Some(folder) = folder {
            output.check()?;
            fs::create_dir_all(folder).map_err(output::Error::io(folder))?;
        }
        // These are the files that a running engine has mapped, or reloads when they change.
        let was_current = (self.watch || folder.is_some()) && holds(&path, &bytes);
        let file = (!was_current).then(|| output.stage(&bytes)).transpose()?;
        Ok(Staged { file, written: Written { path, size: bytes.len() as u64, was_current } })
    }

    fn commit(&self, Staged { file, written }: Staged) -> Result<Written> {
        file.map(Closed::commit).transpose()?;
        if let Some(folder) = self.folder() {
            output::make_newest(&written.path, folder)?;
        }
        Ok(written)
    }

    fn report(
        &self,
        out: &mut Stream,
        pack: &Pack<'_>,
        compiled: Option<&Compilation>,
        written: &Written,
        rebuilt: bool,
    ) -> io::Result<()> {
        if self.format == Format::Text {
            let verb = if written.was_current { "Kept" } else { "Wrote" };
            write_headline(out, verb, written, compiled)?;
            return write_summary(out, Some(pack), compiled);
        }
        #[derive(serde::Serialize)]
        struct Json<'a> {
            path: Cow<'a, str>,
            content: String,
            gameplay: String,
            rebuilt: bool,
        }
        let [content, gameplay] =
            [pack.hashes().content, pack.hashes().gameplay].map(|it| it.to_string());
        write_json(out, &Json { path: written.path.to_string_lossy(), content, gameplay, rebuilt })
    }

    /// What has changed since the `last` build.
    fn report_change(
        &self,
        out: &mut Stream,
        built: &Built,
        last: Option<&Pack<'_>>,
    ) -> io::Result<()> {
        let Built { pack, compiled, written } = built;
        match (last.filter(|_| self.format == Format::Text), compiled) {
            (Some(last), _) if last.hashes() != pack.hashes() => {
                terminal::write_changes(out, last, pack)?
            }
            (Some(_), Some(compiled)) if written.was_current => {
                return writeln!(out, "No rule changed; {}", compiled.diagnostics.tally());
            }
            _ => {}
        }
        self.report(out, pack, compiled.as_ref(), written, true)
    }
}

fn holds(path: &Path, bytes: &[u8]) -> bool {
    path.metadata().is_ok_and(|file| file.len() == bytes.len() as u64)
        && fs::read(path).is_ok_and(|old| old == bytes)
}

/// An engine needs a file, even where the `cache` cannot take it.
fn write_outside_cache(cache: &Path, pack: &[u8]) -> Result<PathBuf> {
    let write = || {
        let mut file = tempfile::Builder::new().prefix("tadb-").suffix(".tadb").tempfile()?;
        file.write_all(pack)?;
        Ok(file.keep()?.1)
    };
    let path = write().map_err(output::Error::io(&std::env::temp_dir()))?;
    let cache = cache.to_string_lossy();
    terminal::tell(|out| {
        writeln!(
            out,
            "warning: cannot write to {}, so the pack is a temporary file",
            printable(&cache)
        )
    });
    Ok(path)
}
