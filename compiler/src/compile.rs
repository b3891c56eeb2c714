//! The whole job, stage by stage: sources, sections, tables, pack, lints.
//!
//! Invariant: a fault in a mod is a diagnostic and not an `Err`, and nothing is written.

use tadb_runtime::Pack;

use crate::check::diagnostics::{Diagnostics, Levels, Locator, Policy, Sink, UnknownCode};
use crate::check::lints;
use crate::input::game::Game;
use crate::input::sources;
use crate::input::sources::{Request, Sources};
use crate::rules::Origins;
use crate::{pack, rules};

/// What compiling made of a game.
pub struct Compilation {
    /// The rules, unless an error means that no truthful pack can be made.
    pub pack: Option<Pack<'static>>,
    /// What the game will do that the author may not expect.
    pub diagnostics: Diagnostics,
    /// The files, which the diagnostics and origins point into.
    pub(crate) game: Game,
    /// The section that each record came from.
    pub(crate) origins: Origins,
}

/// Why compiling could not start.
#[derive(Debug, thiserror::Error)]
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
    rayon::scope(|_| {
        let sources = Sources::open(request)?;
        let policy = Policy::new(levels, &sources.settings().lints)?;
        let game = Game::load(sources);

        let muted = lints::aftermath(&game);
        let mut sink = Sink::new(&game, &policy, &muted);
        lints::layers(&mut sink);
        let (pack, origins) = if sink.has_errors() { Default::default() } else { build(&mut sink) };
        let (pack, diagnostics) = (pack.filter(|_| !sink.has_errors()), sink.finish());
        Ok(Compilation { pack, diagnostics, game, origins })
    })
}

fn build(sink: &mut Sink<'_>) -> (Option<Pack<'static>>, Origins) {
    let ((), mut filled) = sink.join(lints::syntax, rules::fill);
    let pack = match pack::assemble(std::mem::take(&mut filled.batches)) {
        Ok(pack) => pack,
        Err(too_large) => {
            lints::pack_too_large(sink, too_large);
            return Default::default();
        }
    };
    lints::linked(sink, &pack, &filled);
    (Some(pack), filled.origins)
}

impl Compilation {
    /// Finds the file, line and column of the places that diagnostics point at.
    pub fn locator(&self) -> Locator<'_> {
        Locator::new(&self.game)
    }
}

#[cfg(feature = "internals")]
#[doc(hidden)]
impl Compilation {
    pub fn game(&self) -> &Game {
        &self.game
    }
}
