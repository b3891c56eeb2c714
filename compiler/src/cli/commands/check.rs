//! `tadb check`

use std::env;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use super::say;
use crate::base::counted;
use crate::check::diagnostics::{Baseline, Extent, Levels, Locator};
use crate::check::{diagnostics, fix};
use crate::cli::failure::{Failure, Outcome, Result};
use crate::cli::input::{Layers, LintFlags};
use crate::cli::terminal::Stream;
use crate::cli::{input, terminal};
use crate::compile::{Compilation, compile_unhashed};
use crate::input::bounded::read_bounded;
use crate::input::settings;
use crate::ship::output::{self, FileEdit, Kind, Output};

const BASELINE: Kind = Kind { name: "a baseline", is_earlier: |path| read_baseline(path).is_ok() };

#[derive(Args)]
#[command(after_help = "\
Examples:
  tadb check mymod --base ~/totala                           Check it over an installed game
  tadb check mymod --fix --dry-run                           See what can be mended for you
  tadb check mymod --baseline known.json --update-baseline   Accept today's faults
  tadb check mymod --baseline known.json --format sarif      Report only new ones, in CI")]
pub(crate) struct Check {
    /// A folder or an archive
    #[arg(value_name = "SRC", default_value = ".")]
    source: PathBuf,
    /// How to print the diagnostics
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// List notes too, faults that lie wholly in a base, and every place of a repeated fault
    #[arg(long)]
    all: bool,
    /// Pass over the faults that this file lists
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Write the present faults to the baseline
    #[arg(long, requires = "baseline", conflicts_with = "fix")]
    update_baseline: bool,
    /// Let --update-baseline replace a file that is not a baseline
    #[arg(long, requires = "update_baseline")]
    force: bool,
    /// Mend the mistakes that have one right answer, in the loose files of SRC
    #[arg(long)]
    fix: bool,
    /// Print the edits of --fix, and make none
    #[arg(long, requires = "fix")]
    dry_run: bool,
    #[command(flatten)]
    lints: LintFlags,
    #[command(flatten)]
    layers: Layers,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Json,
    Sarif,
}

impl Check {
    pub(crate) fn run(self) -> Result {
        // A baseline that cannot be read stops the job before any file has been mended.
        let baseline = self.baseline.as_deref().filter(|_| !self.update_baseline);
        let mut baseline = baseline.map(read_baseline).transpose()?;

        let levels = Levels { list_all: self.all, ..self.lints.levels() };
        input::refuse_pack(&self.source)?;
        let compile = || compile_unhashed(&self.layers.request(&self.source), &levels);
        let mut compiled = compile()?;
        if self.fix && self.mend(&compiled, &levels)? {
            compiled = compile()?;
        }
        if let Some(path) = self.baseline.as_deref().filter(|_| self.update_baseline) {
            baseline = Some(self.write_baseline(path, &compiled)?);
        }
        let known = baseline.map(|mut baseline| {
            (baseline.excuse(&mut compiled.diagnostics, &compiled.game), baseline.count())
        });

        let (diagnostics, locator) = (&compiled.diagnostics, Locator::new(&compiled.game));
        terminal::print(|out| match self.format {
            Format::Json => diagnostics::write_json(out, diagnostics, &locator),
            Format::Sarif => {
                let settings = self.source.join(settings::FILE_NAME);
                let fallback = if settings.is_file() { &settings } else { &self.source };
                diagnostics::write_sarif(out, diagnostics, &locator, &env::current_dir()?, fallback)
            }
            Format::Text if self.dry_run => Ok(()),
            Format::Text => self.write_text(out, &compiled, known),
        })?;
        Ok(Outcome::findings_if(diagnostics.tally().has_findings()))
    }

    /// `known` is how many faults the baseline excused, and how many of its own no longer occur.
    fn write_text(
        &self,
        out: &mut Stream,
        compiled: &Compilation,
        known: Option<(usize, usize)>,
    ) -> io::Result<()> {
        let extent = if self.all { Extent::Everything } else { Extent::First(usize::MAX) };
        let colour = out.colour;
        diagnostics::write_text(out, &compiled.diagnostics, &compiled.locator(), extent, colour)?;
        let tally = compiled.diagnostics.tally();
        write!(out, "Checked {}: {tally}", counted(compiled.game.documents().len(), "file"))?;
        if let Some((excused, _)) = known {
            write!(out, ", {excused} in the baseline")?;
        }
        let has_more = !self.all && tally.notes + tally.in_base > 0;
        writeln!(out, "{}", if has_more { "; `--all` lists the rest" } else { "" })?;
        if !compiled.diagnostics.files_checked() {
            let why = "no layer has the game's anims/fx.gaf";
            writeln!(out, "Models, scripts and art were not checked: {why}")?;
        }
        if let Some((_, gone @ 1..)) = known {
            let gone = counted(gone, "fault");
            writeln!(
                out,
                "The baseline lists {gone} no longer found; `--update-baseline` renews it"
            )?;
        }
        Ok(())
    }

    /// Makes and prints the edits, and says whether any file changed.
    fn mend(&self, compiled: &Compilation, levels: &Levels) -> Result<bool> {
        if !self.source.is_dir() {
            let source = self.source.display();
            return Err(Failure::new(format_args!(
                "{source} is an archive, and --fix mends only the loose files of a folder"
            )));
        }
        let (game, plan) = (&compiled.game, fix::plan(&compiled.game, levels)?);
        let paths =
            game.documents().iter().filter_map(|it| Some((game.file(it.file()).disk_path()?, it)));
        let documents: foldhash::HashMap<_, _> = paths.collect();
        let (mut lines, mut files, mut edits) = (Vec::new(), Vec::new(), 0);
        for fix::FileFix { path, outcome } in &plan {
            let name = path.display();
            match (outcome, output::why_left_alone(path, &self.source)) {
                (Err(why), _) => lines.push(format!("{name}: left alone: {why}")),
                (_, Some(why)) => lines.push(format!("{name}: left alone: {why}")),
                (Ok(mended), None) => {
                    let changes = mended.changes.iter();
                    lines.extend(changes.map(|(line, change)| format!("{name}:{line}: {change}")));
                    let old = Some(documents[path].saved());
                    files.push(FileEdit { path, old, new: &mended.bytes });
                    edits += mended.changes.len();
                }
            }
        }
        if !self.dry_run {
            output::edit_files(&files)?;
        }
        let done = format!("{} in {}", counted(edits, "edit"), counted(files.len(), "file"));
        say(self.format == Format::Text, |out| {
            lines.iter().try_for_each(|line| terminal::write_line(out, line))?;
            match (edits, self.dry_run) {
                (0, _) => writeln!(out, "No edits to make"),
                (_, true) => writeln!(out, "Would make {done}"),
                (_, false) => writeln!(out, "Made {done}\n"),
            }
        })?;
        Ok(!files.is_empty() && !self.dry_run)
    }

    fn write_baseline(&self, path: &Path, compiled: &Compilation) -> Result<Baseline> {
        let refuse =
            |why: &str| Err(Failure::new(format_args!("{} is not written: {why}", path.display())));
        let output = Output::named(path, BASELINE, self.force).made_from(&self.source);
        let output = output.with_inputs(compiled.game.sources());
        output.check()?;
        if compiled.diagnostics.tally().errors > 0 {
            terminal::show_first(&compiled.diagnostics, &compiled.game);
            return refuse("an error cannot be excused, and may hide other faults");
        }
        if compiled.diagnostics.left_out() > 0 {
            return refuse("there are too many faults of one code to list; `--allow` that code");
        }
        let (baseline, mut bytes) =
            (Baseline::of(&compiled.diagnostics, &compiled.game), Vec::new());
        baseline.write(&mut bytes)?;
        if bytes.len() as u64 > Baseline::MAX_LEN {
            return refuse(
                "it would pass the size limit for a baseline; `--allow` the commonest code",
            );
        }
        output.write(&bytes)?;
        Ok(baseline)
    }
}

fn read_baseline(path: &Path) -> Result<Baseline> {
    let why = match read_bounded(path, Baseline::MAX_LEN).map(|bytes| Baseline::parse(&bytes)) {
        Ok(Ok(baseline)) => return Ok(baseline),
        Ok(Err(error)) => error.to_string(),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            "there is no such file; `--update-baseline` writes it".to_owned()
        }
        Err(error) => error.to_string(),
    };
    Err(Failure::new(format_args!("cannot read the baseline {}: {why}", path.display())))
}
