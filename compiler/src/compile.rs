//! The whole job: sources, sections, rules, pack and diagnostics.
//!
//! Invariant: a fault in a mod is a diagnostic and not an `Err`, and nothing is written.

use tadb_runtime::Pack;
use tadb_schema::Table;

use crate::base::FileId;
use crate::check::diagnostics::{Diagnostics, Levels, Locator, Policy, UnknownCode};
use crate::check::{self, FileFaults, LostNames, Rules};
use crate::input::game::Game;
use crate::input::sources::{self, Request, Sources};
use crate::pack::Hashing;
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
    // Inside the pool, no parallel step has to wake another thread just to begin.
    rayon::scope(|_| Ok(Unchecked::new(Sources::open(request)?, levels, Hashing::Compute)?.check()))
}

/// The same for a command that only looks at the rules. The pack's hashes are zero.
pub(crate) fn compile_unhashed(request: &Request, levels: &Levels) -> Result<Compilation, Error> {
    Ok(Unchecked::new(Sources::open(request)?, levels, Hashing::Skip)?.check())
}

/// Compiles for a command that shows no diagnostics but errors, and need not look for the others.
pub(crate) fn compile_quietly(sources: Sources) -> Result<Compilation, Error> {
    let levels = Levels { most_of_a_code: Some(8), ..Levels::default() };
    let Unchecked { game, rules, faults } = Unchecked::new(sources, &levels, Hashing::Compute)?;
    Ok(Compilation::new(game, rules, faults.finish()))
}

/// A compilation that has its pack and its errors, but not yet the faults of its rules.
pub(crate) struct Unchecked {
    game: Game,
    rules: Rules,
    faults: FileFaults,
}

impl Unchecked {
    pub(crate) fn new(sources: Sources, levels: &Levels, hashing: Hashing) -> Result<Self, Error> {
        Self::of_game(Game::load(sources), levels, hashing)
    }

    pub(crate) fn of_game(game: Game, levels: &Levels, hashing: Hashing) -> Result<Self, Error> {
        let policy = Policy::new(levels, &game.settings().lints)?;
        let (rules, faults) = check::build(&game, policy, hashing);
        Ok(Self { game, rules, faults })
    }

    pub(crate) fn check(self) -> Compilation {
        self.check_beside(|_, _| {}, |_, _| {}).0
    }

    /// Checks the rules. If there is a pack, it goes to `save` meanwhile, and the diagnostics go to
    /// `show` as soon as they are known.
    pub(crate) fn check_beside<T: Send>(
        self,
        save: impl FnOnce(&Pack<'_>, &Sources) -> T + Send,
        show: impl FnOnce(&Diagnostics, &Game) + Send,
    ) -> (Compilation, Option<T>) {
        let Self { game, rules, faults } = self;
        let pack = rules.pack.as_ref().filter(|_| !faults.has_errors());
        let check = || {
            let checked = faults.check_rules(&game, &rules);
            pack.inspect(|_| show(&checked.0, &game));
            checked
        };
        let (checked, saved) = rayon::join(check, || pack.map(|pack| save(pack, game.sources())));
        (Compilation::new(game, rules, checked), saved)
    }
}

impl Compilation {
    fn new(game: Game, rules: Rules, (diagnostics, lost): (Diagnostics, LostNames)) -> Self {
        let pack = rules.pack.filter(|_| diagnostics.tally().errors == 0);
        Self { pack, diagnostics, game, decisions: rules.decisions, lost }
    }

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
