//! The arguments that commands share, and the way from them to rules.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Once;

use clap::Args;
use tadb_runtime::{Pack, Row, Table};

use crate::base::{Suggester, counted, printable, singular, threads};
use crate::check::diagnostics::{Code, Levels};
use crate::cli::failure::{Failure, Result};
use crate::cli::terminal;
use crate::compile::{Compilation, compile_quietly};
use crate::input::settings::LintLevel;
use crate::input::sources::{Request, Sources, starts_as_pack};

// How to read sources. A doc comment here would replace each command's own in its help.
#[derive(Args, Clone)]
#[command(next_help_heading = "Sources")]
pub(crate) struct Layers {
    /// A folder or archive to lay the source over; repeat it, lowest first
    #[arg(long, value_name = "PATH")]
    pub(crate) base: Vec<PathBuf>,
    /// Take the base, with its parents, from this kbot context
    #[arg(long, value_name = "ALIAS")]
    pub(crate) context: Option<String>,
    /// ta31c, escalation, tazero, prota or mayhem [default: recognised from the folder names]
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
    /// Read settings from this file instead of the source's tadb.toml
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    #[command(flatten)]
    jobs: Jobs,
}

// How many threads to use.
#[derive(Args, Clone, Copy)]
pub(crate) struct Jobs {
    /// Use this many threads [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl Jobs {
    /// Starts the threads, unless an earlier call has.
    pub(crate) fn start(&self) {
        static STARTED: Once = Once::new();
        STARTED.call_once(|| threads::start(self.jobs.map_or(0, |jobs| jobs.get().min(256))));
    }
}

impl Layers {
    /// A request for `source`. It also starts the threads, which serve every later request too.
    pub(crate) fn request(&self, source: &Path) -> Request {
        self.jobs.start();
        self.request_without_threads(source)
    }

    /// A request for `source`, for a job that may turn out to need no compiling.
    pub(crate) fn request_without_threads(&self, source: &Path) -> Request {
        let Self { base, context, profile, config, .. } = self.clone();
        Request { bases: base, context, profile, config, ..Request::new(source) }
    }

    /// Compiles `source`, which must not be a pack, and prints nothing.
    pub(crate) fn compile(&self, source: &Path, levels: &Levels) -> Result<Compilation> {
        compile(&self.request(source), levels)
    }

    /// The rules in `source`, which may be a pack. Errors are printed, and warnings are not.
    pub(crate) fn rules(&self, source: &Path) -> Result<Rules> {
        Rules::of(source, || Ok(compile_quietly(Sources::open(&self.request(source))?)?))
    }

    /// The same, for a command that goes on to show the diagnostics.
    pub(crate) fn rules_with(&self, source: &Path, levels: &Levels) -> Result<Rules> {
        Rules::of(source, || self.compile(source, levels))
    }
}

/// A pack, and the compilation that it was taken from if it came from sources.
pub(crate) struct Rules {
    pub(crate) pack: Pack<'static>,
    pub(crate) compiled: Option<Compilation>,
}

impl Rules {
    fn of(source: &Path, compile: impl FnOnce() -> Result<Compilation>) -> Result<Self> {
        if is_pack(source) {
            return Ok(Self { pack: read_pack(source)?, compiled: None });
        }
        let mut compiled = compile()?;
        Ok(Self { pack: take_pack(&mut compiled)?, compiled: Some(compiled) })
    }
}

/// Compiles what `request` names, which must not be a pack, and prints nothing.
pub(crate) fn compile(request: &Request, levels: &Levels) -> Result<Compilation> {
    refuse_pack(&request.source)?;
    Ok(crate::compile(request, levels)?)
}

/// Fails if `source` is a pack.
pub(crate) fn refuse_pack(source: &Path) -> Result<()> {
    match is_pack(source) {
        true => Err(Failure::new(format_args!(
            "{} is a pack, and this command needs sources: a folder or an archive",
            source.display()
        ))),
        false => Ok(()),
    }
}

/// Takes the pack out of a compilation. If there is none, prints the errors and fails.
pub(crate) fn take_pack(compiled: &mut Compilation) -> Result<Pack<'static>> {
    compiled.pack.take().ok_or_else(|| no_pack(compiled))
}

/// Prints the errors of a compilation that gave no pack.
pub(crate) fn no_pack(compiled: &Compilation) -> Failure {
    terminal::show_first(&compiled.diagnostics, &compiled.game);
    let errors = counted(compiled.diagnostics.tally().errors, "error");
    Failure::new(format_args!("no pack can be made, because of {errors}"))
}

/// Whether `path` is meant as a pack, going by its name or by how it starts.
pub(crate) fn is_pack(path: &Path) -> bool {
    let has_pack_name = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("tadb"));
    path.is_file() && (has_pack_name || starts_as_pack(path))
}

pub(crate) fn read_pack(path: &Path) -> Result<Pack<'static>> {
    Ok(crate::pack::read_pack(path)?)
}

// Whether an output may replace any file.
#[derive(Args, Clone, Copy)]
pub(crate) struct Force {
    /// Replace the output even if it is not an earlier output of the same kind
    #[arg(long)]
    pub(crate) force: bool,
}

// Which diagnostics to allow or deny.
#[derive(Args, Clone)]
#[command(next_help_heading = "Diagnostics")]
pub(crate) struct LintFlags {
    /// Say nothing of this code
    #[arg(long, value_name = "CODE", value_delimiter = ',')]
    allow: Vec<Code>,
    /// Make this code a warning, even where it would be a note
    #[arg(long, value_name = "CODE", value_delimiter = ',')]
    warn: Vec<Code>,
    /// Fail on this code
    #[arg(long, value_name = "CODE", value_delimiter = ',')]
    deny: Vec<Code>,
    /// Fail on any warning in the source
    #[arg(long)]
    deny_warnings: bool,
}

impl LintFlags {
    /// Where flags disagree on a code, the strictest wins.
    pub(crate) fn levels(&self) -> Levels {
        let lists = [
            (&self.allow, LintLevel::Allow),
            (&self.warn, LintLevel::Warn),
            (&self.deny, LintLevel::Deny),
        ];
        let codes = lists
            .into_iter()
            .flat_map(|(codes, level)| codes.iter().map(move |&code| (code, level)));
        Levels { codes: codes.collect(), deny_warnings: self.deny_warnings, ..Levels::default() }
    }
}

/// Reads a table's name as people type it: `units`, `unit`, `movement-class`, `class`.
pub(crate) fn parse_table(name: &str) -> std::result::Result<Table, String> {
    let typed = name.to_ascii_lowercase().replace(['-', '_'], " ");
    let mut tables = Table::ALL.iter().copied();
    let found =
        tables.find(|&table| typed == singular(table) || typed == table.name().replace('_', " "));
    found.or(matches!(&*typed, "class" | "classes").then_some(Table::MovementClass)).ok_or_else(
        || {
            format!(
                "the tables are {}",
                Table::ALL.iter().map(|table| table.name()).collect::<Vec<_>>().join(", ")
            )
        },
    )
}

/// The record of `table` with this name or, failing that, this id; and its position.
/// If there is none, says so on standard error.
pub(crate) fn find_record<'a>(
    pack: &'a Pack<'_>,
    table: Table,
    name: &str,
) -> Option<(usize, Row<'a>)> {
    let name_of = |row: Row<'a>| table.name_of(row);
    let find =
        |is_it: &dyn Fn(Row<'a>) -> bool| pack.rows(table).enumerate().find(|&(_, row)| is_it(row));
    let has_id = |row: Row<'a>| matches!(row.get("id"), Some(tadb_runtime::Value::Int(id)) if name.parse() == Ok(id));
    // Only translations tell names apart by their case.
    let exact = find(&|row| table == Table::Translation && name_of(row) == name);
    let found = exact
        .or_else(|| find(&|row| name_of(row).eq_ignore_ascii_case(name)))
        .or_else(|| find(&has_id));
    if found.is_none() {
        let nearest = Suggester::new(pack.rows(table).map(name_of)).nearest(name);
        let hint = nearest
            .map(|nearest| format!("; did you mean `{}`?", printable(nearest)))
            .unwrap_or_default();
        terminal::tell(|out| {
            terminal::write_error(out, &format!("there is no {} `{name}`{hint}", singular(table)))
        });
    }
    found
}
