//! `tadb diff`

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use crate::base::write_json;
use crate::check::diagnostics::Levels;
use crate::compile::Compilation;
use crate::input::sources::Request;
use crate::inspect::diff;
use crate::inspect::diff::{JsonDiff, Notes, Scope, Snapshot};
use crate::inspect::report;
use crate::pack::manifest::Manifest;
use clap::{Args, ValueEnum};
use tadb_runtime::Pack;

use crate::cli::failure::{Failure, Outcome, Result};
use crate::cli::input;
use crate::cli::input::Layers;
use crate::cli::terminal;

#[derive(Args)]
#[command(after_help = "\
Examples:
  tadb diff mymod-1.0.ufo mymod --base ~/totala      What changed since a release
  tadb diff old.tadb new.tadb --format md            Release notes
  tadb diff host.json ~/totala --gameplay            Where your rules differ from a host's manifest

A source with no base takes that of the other side. Exit code 1 means a difference.")]
pub(crate) struct Diff {
    /// The version before: a folder, an archive, a pack or a manifest
    old: PathBuf,
    /// The version after
    new: PathBuf,
    /// How to print the changes
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Show only what affects play, and exit with 0 if nothing does
    #[arg(long)]
    gameplay: bool,
    #[command(flatten)]
    layers: Layers,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    #[value(alias = "markdown")]
    Md,
    Json,
    Html,
}

impl Diff {
    pub(crate) fn run(self) -> Result {
        let [old, new] = self.sides()?;
        let diff = diff::Diff::new(old.snapshot(), new.snapshot());
        let scope = if self.gameplay { Scope::Gameplay } else { Scope::Everything };
        let no_effect = match (scope, &old, &new) {
            (Scope::Everything, Side::Sources(old, old_pack), Side::Sources(new, new_pack)) => {
                crate::inspect::no_effect::no_effect((old, old_pack), (new, new_pack))
            }
            _ => Vec::new(),
        };

        let notes = || Notes { no_effect: no_effect.clone(), ..Notes::new(&diff, scope) };
        terminal::print(|out| {
            let colour = out.colour;
            match self.format {
                Format::Text => diff::write_text(out, &notes(), colour),
                Format::Md => diff::write_markdown(out, &notes()),
                Format::Html => {
                    let [old, new] = [&self.old, &self.new].map(|path| report::title_of(path));
                    out.write_all(report::of_diff(&format!("{old} → {new}"), &notes()).as_bytes())
                }
                Format::Json => write_json(out, &JsonDiff::new(&diff, scope, &no_effect)),
            }
        })?;
        let is_same = if self.gameplay { diff.is_gameplay_equal() } else { diff.is_equal() };
        // Freeing thousands of buffers would only make the user wait.
        std::mem::forget((old, new));
        Ok(Outcome::findings_if(!is_same))
    }

    fn sides(&self) -> Result<[Side; 2]> {
        Ok(match (Side::read(&self.old)?, Side::read(&self.new)?) {
            (Some(old), Some(new)) => [old, new],
            (Some(old), None) => [old, Side::new(compile(&self.layers.request(&self.new))?)?],
            (None, Some(new)) => [Side::new(compile(&self.layers.request(&self.old))?)?, new],
            (None, None) => {
                let [old, new] = self.compile_both()?;
                [Side::new(old)?, Side::new(new)?]
            }
        })
    }

    fn compile_both(&self) -> Result<[Compilation; 2]> {
        let requests = [&self.old, &self.new].map(|source| self.layers.request(source));
        let (old, new) = rayon::join(|| compile(&requests[0]), || compile(&requests[1]));
        let mut compiled = [old?, new?];
        // A side's settings can name its base, so only now is it known that one has none.
        let bases = compiled.each_ref().map(|it| it.game.sources().bases().to_vec());
        for (side, request) in requests.into_iter().enumerate() {
            if bases[side].is_empty() && !bases[1 - side].is_empty() {
                compiled[side] = compile(&Request { bases: bases[1 - side].clone(), ..request })?;
            }
        }
        Ok(compiled)
    }
}

fn compile(request: &Request) -> Result<Compilation> {
    Ok(crate::compile(request, &Levels::default())?)
}

/// One of the two versions.
enum Side {
    Sources(Box<Compilation>, Pack<'static>),
    Pack(Pack<'static>),
    Manifest(Manifest),
}

impl Side {
    fn new(mut compiled: Compilation) -> Result<Self> {
        let pack = input::take_pack(&mut compiled)?;
        Ok(Self::Sources(Box::new(compiled), pack))
    }

    /// The pack or manifest at `path`, unless that holds sources.
    fn read(path: &Path) -> Result<Option<Self>> {
        let about = |error: &dyn std::error::Error| {
            Failure::new(format_args!("{}: {error}", path.display()))
        };
        if input::is_pack(path) {
            Ok(Some(Self::Pack(input::read_pack(path)?)))
        } else if is_manifest(path) {
            let json = fs::read(path).map_err(|error| about(&error))?;
            Ok(Some(Self::Manifest(Manifest::from_json(&json).map_err(|error| about(&error))?)))
        } else {
            Ok(None)
        }
    }

    fn snapshot(&self) -> Snapshot<'_> {
        match self {
            Self::Sources(_, pack) | Self::Pack(pack) => pack.into(),
            Self::Manifest(manifest) => manifest.into(),
        }
    }
}

/// Whether `path` is meant as a manifest, going by its name or by how it starts.
fn is_manifest(path: &Path) -> bool {
    let mut start = Vec::new();
    path.is_file()
        && (path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json"))
            || File::open(path).and_then(|file| file.take(64).read_to_end(&mut start)).is_ok()
                && encoding_rs::UTF_8.decode(&start).0.trim_start().starts_with('{'))
}
