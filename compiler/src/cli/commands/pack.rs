//! `tadb pack`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use crate::base::{counted, listed, printable};
use crate::check::diagnostics::{Code, Levels};
use crate::cli::failure::{Failure, Outcome, Result};
use crate::cli::input::{Force, Layers, LintFlags};
use crate::cli::summary::{Written, accept, levels, write_headline, write_summary};
use crate::cli::terminal::{self, Stream, write_line};
use crate::compile::{Compilation, Error};
use crate::input::hpi::{Member, Method};
use crate::input::settings::LintLevel;
use crate::pack::FILE_NAME;
use crate::ship::output::{Kind, Output};
use crate::ship::shipment::{Shipment, write_archive};

/// The faults that end the game. They stop `pack` unless the settings or a flag say otherwise.
const FATAL: [Code; 3] = [Code::MissingModel, Code::MissingScript, Code::MissingArt];

#[derive(Args)]
#[command(after_help = "\
Examples:
  tadb pack mymod --target mymod.ufo
  tadb pack mymod --target mymod.ufo --base ~/totala --method zlib
  tadb pack mymod --dry-run

Dot files, backups, archives, bases, tadb's own outputs, and what git ignores outside the game's \
folders are left out. `include` and `exclude` in tadb.toml adjust that.")]
pub(crate) struct Pack {
    /// The mod's folder
    #[arg(value_name = "SRC", default_value = ".")]
    source: PathBuf,
    /// The archive to write [default: `archive` in tadb.toml]
    #[arg(long, short, value_name = "FILE")]
    target: Option<PathBuf>,
    /// How to compress its files
    #[arg(long, value_enum, default_value_t)]
    method: Method,
    /// Check the rules, but leave rules.tadb out of the archive
    #[arg(long)]
    no_rules: bool,
    /// List every file that would ship or be left out, and write nothing
    #[arg(long)]
    dry_run: bool,
    /// Ship what links lead to, even where that is no part of the mod
    #[arg(long)]
    follow_links: bool,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    lints: LintFlags,
    #[command(flatten)]
    layers: Layers,
}

impl Pack {
    pub(crate) fn run(self) -> Result {
        let request = self.layers.request(&self.source);
        let shipment = Shipment::list(&request, self.target.as_deref(), self.follow_links)?;
        let output = self.output(&shipment)?;
        let levels = self.levels(&shipment)?;
        let method = if self.dry_run { Method::None } else { self.method };
        let (compiled, ready) = rayon::join(
            || crate::compile(shipment.request(), &levels),
            || shipment.precompress(method),
        );
        let mut compiled = compiled?;
        // The progress bar waits for the diagnostics, which would break it up.
        if compiled.pack.is_some() {
            terminal::show_first(&compiled.diagnostics, &compiled.game);
        }
        let accepted = match has_only_other_files(&compiled) {
            true => Some(None),
            false => accept(&mut compiled)?.map(Some),
        };
        let pack = accepted.as_ref().and_then(Option::as_ref);
        let members = shipment.members(pack.filter(|_| !self.no_rules));
        if self.dry_run {
            terminal::print(|out| write_listing(out, &members, &shipment))?;
        }
        let Some(output) = output.filter(|_| accepted.is_some() && !self.dry_run) else {
            return Ok(Outcome::findings_if(accepted.is_none()));
        };

        let output = output.with_inputs(compiled.game.sources());
        let progress = terminal::progress_bar("Packing", members.len());
        let size = write_archive(&output, &members, &ready, progress)?;
        let written = Written { path: output.path().to_owned(), size, was_current: false };
        terminal::print(|out| {
            let with_rules = pack.map(|_| &compiled);
            write_headline(out, "Wrote", &written, with_rules)?;
            write_summary(out, pack, with_rules)?;
            let has_pack = pack.is_some() && !self.no_rules;
            let files = counted(members.len() - usize::from(has_pack), "file");
            let and = if has_pack { " and" } else { ", and no" };
            writeln!(out, "  It holds {files}{and} {FILE_NAME}.")?;
            write_left_out(out, &shipment)?;
            name_advice(&written.path, &compiled).map_or(Ok(()), |it| write_line(out, &it))
        })?;
        // Freeing thousands of buffers would only make the user wait.
        std::mem::forget((accepted, compiled, shipment, ready));
        Ok(Outcome::Fine)
    }

    /// The archive to write. A dry run needs none.
    fn output<'a>(&'a self, shipment: &'a Shipment) -> Result<Option<Output<'a>>> {
        let output = match (&shipment.target, &self.target) {
            _ if self.dry_run => return Ok(None),
            (Some(path), Some(_)) => {
                Output::named(path, Kind::ARCHIVE, self.force.force).made_from(&self.source)
            }
            (Some(path), None) => {
                Output::implied(path, Kind::ARCHIVE, self.force.force, &self.source)
            }
            (None, _) => {
                return Err(Failure::new(
                    "name the archive with `--target mymod.ufo`, or with `archive` in tadb.toml",
                ));
            }
        };
        let named_bases = shipment.request().bases.iter().filter(|base| base.is_file());
        let output = named_bases.fold(output, |output, base| output.made_from(base));
        output.check()?;
        Ok(Some(output))
    }

    /// Each of these overrides the one before: [`FATAL`], the settings, the flags.
    fn levels(&self, shipment: &Shipment) -> Result<Levels> {
        let mut codes = FATAL.map(|code| (code, LintLevel::Deny)).to_vec();
        for (name, &level) in &shipment.lints {
            codes.push((name.parse().map_err(Error::Lints)?, level));
        }
        let mut levels = levels(&self.lints);
        levels.codes.splice(..0, codes);
        Ok(levels)
    }
}

/// Whether this is a mod of maps or art alone, whose one fault is that it has no rules.
fn has_only_other_files(compiled: &Compilation) -> bool {
    let sources = compiled.game.sources();
    let mut folders = sources.top_folder().folders().iter();
    !sources.has_rules()
        && compiled.diagnostics.listed().iter().all(|it| it.code == Code::NoGameData)
        && folders.any(|folder| sources.settings().is_game_folder(folder.name()))
}

fn write_listing(out: &mut Stream, members: &[Member], shipment: &Shipment) -> io::Result<()> {
    for member in members {
        writeln!(out, "ships     {}", printable(&String::from_utf8_lossy(&member.path)))?;
    }
    for (reason, path) in &shipment.left_out {
        writeln!(out, "left out  {} ({reason})", printable(path))?;
    }
    writeln!(out, "Would pack {}; nothing was written", counted(members.len(), "file"))
}

fn write_left_out(out: &mut Stream, shipment: &Shipment) -> io::Result<()> {
    const MOST: usize = 8;
    let groups = shipment.left_out.chunk_by(|a, b| a.0 == b.0);
    for group in groups.clone() {
        let paths = listed(group.iter().map(|(_, path)| path), MOST);
        writeln!(out, "  Left out ({}): {}", group[0].0, printable(&paths))?;
    }
    match groups.map(<[_]>::len).max() {
        Some(len) if len > MOST => writeln!(out, "  `--dry-run` lists them all."),
        _ => Ok(()),
    }
}

/// A line that says so if, under its file's name, the archive would not mount as it was compiled.
fn name_advice(archive: &Path, compiled: &Compilation) -> Option<String> {
    let settings = compiled.game.settings();
    let name = archive.file_name().unwrap_or_default().to_string_lossy();
    let mounts_as = settings.archive.as_deref().unwrap_or(&name);
    let [tier, compiled_tier] = [&*name, mounts_as].map(|it| settings.archives.tier(it.as_bytes()));
    if tier != compiled_tier {
        Some(format!(
            "  Its rules are those that the game reads once it is installed as {mounts_as}."
        ))
    } else {
        let pattern = &settings.archives.ufo;
        tier.is_none().then(|| {
            format!("  The game mounts nothing called {name}; rename it to fit {pattern}.")
        })
    }
}
