//! The whole job: sources, sections, rules, pack and diagnostics.
//!
//! Invariant: a fault in a mod is a diagnostic and not an `Err`, and nothing is written.

use tadb_runtime::Pack;
use tadb_schema::Table;

use crate::base::FileId;
use crate::check::diagnostics::{Diagnostics, Levels, Locator, Policy, UnknownCode};
use crate::check::{self, Checked, LostNames, Scope};
use crate::input::game::Game;
use crate::input::sources::{self, Request, Sources};
use crate::rules::{Decisions, patched};

/// What compiling made of a game.
pub struct Compilation {
    /// The rules, unless an error means that no truthful pack can be made.
    pub pack: Option<Pack<'static>>,
    /// What the game will do that the author may not expect.
    pub diagnostics: Diagnostics,
    /// The files, which the diagnostics and decisions point into.
    pub(crate) game: Game,
    /// The section that each record came from, and what was not read as it is written.
    pub(crate) decisions: Decisions,
    lost: LostNames,
}

/// Why compiling could not start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The sources or their settings could not be opened.
    #[error(transparent)]
    Sources(#[from] sources::Error),
    /// The settings name a diagnostic that does not exist.
    #[error("in [lints]: {0}")]
    Lints(#[from] UnknownCode),
}

/// Compiles a folder or an archive over its bases, on rayon's current thread pool.
///
/// ```
/// use tadb::{Levels, Request};
///
/// let request = Request::new(concat!(env!("CARGO_MANIFEST_DIR"), "/example"));
/// let compiled = tadb::compile(&request, &Levels::default())?;
/// assert!(compiled.diagnostics.listed().is_empty());
///
/// let pack = compiled.pack.ok_or("an error stopped the build")?;
/// assert_eq!(pack.sides().len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn compile(request: &Request, levels: &Levels) -> Result<Compilation, Error> {
    open_and_run(request, levels, Scope::Everything)
}

/// The same for a command that only looks at the rules. The pack's hashes are zero.
pub(crate) fn compile_unhashed(request: &Request, levels: &Levels) -> Result<Compilation, Error> {
    open_and_run(request, levels, Scope::Faults)
}

fn open_and_run(request: &Request, levels: &Levels, scope: Scope) -> Result<Compilation, Error> {
    // Inside the pool, no parallel step has to wake another thread just to begin.
    rayon::scope(|_| run(Sources::open(request)?, levels, scope))
}

/// Compiles for a command that shows no diagnostics but errors, and need not look for the others.
pub(crate) fn compile_quietly(sources: Sources) -> Result<Compilation, Error> {
    run(sources, &Levels { most_of_a_code: Some(8), ..Levels::default() }, Scope::Rules)
}

fn run(sources: Sources, levels: &Levels, scope: Scope) -> Result<Compilation, Error> {
    let policy = Policy::new(levels, &sources.settings().lints)?;
    let game = Game::load(sources);
    let Checked { pack, decisions, diagnostics, lost } = check::run(&game, &policy, scope);
    Ok(Compilation { pack, diagnostics, game, decisions, lost })
}

impl Compilation {
    /// Finds the file, line and column of the places that diagnostics point at.
    pub fn locator(&self) -> Locator<'_> {
        Locator::new(&self.game)
    }

    /// The file that would define this record, if the game did not refuse it or stop reading it.
    pub(crate) fn losing_file(&self, table: Table, name: &str) -> Option<FileId> {
        *self.lost.get(&(table, name.to_ascii_lowercase()))?
    }

    /// Whether the profile's patched engine reads this key of a record's `extra`.
    pub(crate) fn engine_reads(&self, table: Table, key: &str) -> bool {
        patched::key(self.game.settings(), table, key.as_bytes()).is_some()
    }

    #[cfg(feature = "internals")]
    #[doc(hidden)]
    pub fn game(&self) -> &Game {
        &self.game
    }
}
