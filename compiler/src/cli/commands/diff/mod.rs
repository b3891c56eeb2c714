//! `tadb diff`

mod version;

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

pub(super) use self::version::Version;
use crate::base::{printable, write_json};
use crate::cli::failure::{Failure, Outcome, Result};
use crate::cli::input::{Force, Layers};
use crate::cli::terminal::{self, GOOD};
use crate::input::git::{self, Changes, History};
use crate::input::sources::versions::{InstalledCopies, replaced_copies};
use crate::inspect::diff::{self, JsonDiff, NotCompared, Notes, Scope};
use crate::inspect::no_effect::{IneffectiveEdit, no_effect};
use crate::inspect::report;
use crate::ship::output::{self, Kind, Output};

#[derive(Args)]
#[command(
    override_usage = "\
tadb diff [OPTIONS] <OLD> <NEW>
       tadb diff [OPTIONS] --git <REV[..REV]> [SRC]",
    after_help = "\
Examples:
  tadb diff mymod-1.0.ufo mymod --base ~/totala      What changed since a release
  tadb diff --git HEAD mymod                         What changed since the last commit
  tadb diff --git v1.0..v1.1 mymod -o notes.md       Release notes
  tadb diff host.json ~/totala --gameplay            Where your game differs from a host's manifest

The two sides are versions of one mod over one game: a side without settings or a base takes the
other's. Exit code 1 means a difference."
)]
pub(crate) struct Diff {
    /// The version before: a folder, an archive, a pack or a manifest. With --git, the mod's folder
    #[arg(required_unless_present = "git")]
    old: Option<PathBuf>,
    /// The version after
    #[arg(required_unless_present = "git", conflicts_with = "git")]
    new: Option<PathBuf>,
    /// Compare two commits, or one commit with the folder as it is now
    #[arg(long, value_name = "REV[..REV]")]
    git: Option<String>,
    /// How to print the changes [default: by the extension of --output, or else text]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Show only what affects play, and exit with 0 if nothing does
    #[arg(long)]
    gameplay: bool,
    /// Write to this file instead of standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The heading of a page or of Markdown [default: for a page, the two versions' names]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Leave the units' pictures out of a page
    #[arg(long)]
    no_pictures: bool,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    layers: Layers,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    #[value(alias = "markdown")]
    Md,
    Json,
    #[value(alias = "htm")]
    Html,
}

/// The two sides, and what is known of them besides their contents.
struct Sides {
    versions: [Version; 2],
    names: [String; 2],
    borrowed: Vec<String>,
    git: Option<Changes>,
}

impl Diff {
    pub(crate) fn run(self) -> Result {
        let mut sides = self.open()?;
        let borrowed = std::mem::take(&mut sides.borrowed);
        let [old, new] = &sides.versions;
        let mut diff = diff::Diff::new(old.snapshot(), new.snapshot());
        refuse_unlike(&diff)?;
        diff.borrowed = borrowed;
        // JSON says whether everything is equal, whatever it lists.
        let scope = if self.format() == Format::Json { Scope::Everything } else { self.scope() };
        match &sides.git {
            Some(git) => diff.compare_files_in(scope, Some(&|path| git.status(path)))?,
            None => diff.compare_files(scope)?,
        }
        let edits = match (old, new) {
            (Version::Sources(old, old_pack), Version::Sources(new, new_pack))
                if !self.gameplay =>
            {
                no_effect((old, old_pack), (new, new_pack))
            }
            _ => Vec::new(),
        };

        match &self.output {
            None => terminal::print(|out| {
                let colour = out.colour;
                self.write(out, colour, &sides, &diff, edits)
            })?,
            Some(path) => self.write_file(path, &sides, &diff, edits)?,
        }
        let is_same = if self.gameplay { diff.is_gameplay_equal() } else { diff.is_equal() };
        // Freeing thousands of buffers would only make the user wait.
        std::mem::forget(diff);
        std::mem::forget(sides);
        Ok(Outcome::findings_if(!is_same))
    }

    /// `OLD` and `NEW` or, with `--git`, the folder twice.
    fn paths(&self) -> [&Path; 2] {
        let old = self.old.as_deref().unwrap_or(Path::new("."));
        [old, self.new.as_deref().unwrap_or(old)]
    }

    fn scope(&self) -> Scope {
        if self.gameplay { Scope::Gameplay } else { Scope::Everything }
    }

    fn format(&self) -> Format {
        let by_extension =
            || Format::from_str(self.output.as_ref()?.extension()?.to_str()?, true).ok();
        self.format.or_else(by_extension).unwrap_or(Format::Text)
    }

    fn open(&self) -> Result<Sides> {
        let paths = self.paths();
        let Some(range) = &self.git else {
            let (versions, borrowed) =
                Version::open_pair(&self.layers, paths, InstalledCopies::AnyVersion)?;
            return Ok(Sides { versions, names: paths.map(report::title_of), borrowed, git: None });
        };
        let (old, new) = git::split_range(range)?;
        let (sources, changes) =
            History::open(self.layers.request(paths[0]))?.mount_pair(old, new)?;
        Ok(Sides {
            borrowed: Vec::from_iter(replaced_copies(&sources)),
            versions: Version::compile_pair(sources)?,
            names: [old.into(), new.map_or_else(|| report::title_of(paths[0]), str::to_owned)],
            git: Some(changes),
        })
    }

    fn write(
        &self,
        out: &mut impl Write,
        colour: bool,
        sides: &Sides,
        diff: &diff::Diff<'_>,
        no_effect: Vec<IneffectiveEdit>,
    ) -> io::Result<()> {
        let scope = self.scope();
        let notes = |no_effect| Notes { no_effect, ..Notes::new(diff, scope) };
        let games: Vec<_> = sides.versions.iter().rev().filter_map(Version::compilation).collect();
        let public = |no_effect| report::for_publishing(notes(no_effect), &games);
        match self.format() {
            Format::Text => diff::write_text(out, &notes(no_effect), colour),
            Format::Json => write_json(out, &JsonDiff::new(diff, scope, &no_effect)),
            Format::Md => {
                self.title.iter().try_for_each(|it| writeln!(out, "# {}\n", diff::escaped(it)))?;
                diff::write_markdown(out, &public(no_effect))
            }
            Format::Html => {
                let title = self.title.clone().unwrap_or_else(|| sides.names.join(" → "));
                let pictured = if self.no_pictures { &[] } else { &games[..] };
                out.write_all(report::diff_page(&title, &public(no_effect), pictured).as_bytes())
            }
        }
    }

    fn write_file(
        &self,
        path: &Path,
        sides: &Sides,
        diff: &diff::Diff<'_>,
        no_effect: Vec<IneffectiveEdit>,
    ) -> Result<()> {
        const JSON: Kind = Kind {
            name: "a diff",
            is_earlier: |path| Kind::start_has(path, b"{\"equal\":", b"\"gameplay_equal\":"),
        };
        let kind = match self.format() {
            Format::Html => Kind::PAGE,
            Format::Json => JSON,
            Format::Text | Format::Md => Kind::UNMARKED,
        };
        let mut output = Output::named(path, kind, self.force.force);
        for (source, version) in self.paths().into_iter().zip(&sides.versions) {
            output = output.made_from(source).with_inputs(version.sources());
        }
        output.write_with(|file| {
            let mut file = BufWriter::new(file);
            let written = self.write(&mut file, false, sides, diff, no_effect);
            written.and_then(|()| file.flush()).map_err(output::Error::io(path))
        })?;
        terminal::print(|out| {
            let style = out.style(GOOD);
            writeln!(out, "{style}Wrote{style:#} {}", printable(&path.to_string_lossy()))
        })
    }
}

/// Fails if nothing true can be said of the rules of `diff`.
pub(super) fn refuse_unlike(diff: &diff::Diff<'_>) -> Result<()> {
    match diff.not_compared.contains(&NotCompared::Rules) {
        true => Err(Failure::new(NotCompared::Rules)),
        false => Ok(()),
    }
}
