//! From a game folder to its current rules, through a cache.
//!
//! Invariant: the pack is the one that [`compile()`] would give now. In doubt, it is compiled.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use tadb_runtime::Pack;

use super::cache::Cache;
use crate::base::threads;
use crate::check::diagnostics::{self, Level, Levels};
use crate::compile::{Compilation, Error, compile, compile_quietly};
use crate::input::sources::{CLOCK_TICK, Coverage, Fingerprint, Request, Sources};

/// The current rules of a game.
#[non_exhaustive]
pub struct Loaded {
    /// The rules.
    pub pack: Pack<'static>,
    /// The pack's file in the cache, unless it could not be stored.
    pub path: Option<PathBuf>,
    /// Whether it had to be compiled.
    pub rebuilt: bool,
    request: Request,
    compiled: OnceLock<Box<Compilation>>,
}

/// Why a game gives no rules.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// Compiling could not start.
    #[error(transparent)]
    Open(#[from] Error),
    /// The diagnostics hold an error.
    #[error("no pack can be made: {}", first_error(.0))]
    NoPack(Box<Compilation>),
}

/// The rules of `request`: from the folder `cache` if none of its files has changed, and otherwise
/// compiled and stored there for the next call. Unless it is called in a rayon pool, compiling starts
/// a thread for each core, and ends them again.
///
/// The folder is made if need be, and must be tadb's alone to change, since its packs are mapped. It
/// may be deleted at any time, and one that cannot be written only costs time. A request with files
/// in memory is compiled every time.
///
/// ```
/// # let (game, cache) = (concat!(env!("CARGO_MANIFEST_DIR"), "/example"), tempfile::tempdir()?);
/// let loaded = tadb::load(&tadb::Request::new(game), &cache)?;
/// assert_eq!(loaded.pack.sides().len(), 2);
/// assert!(loaded.compilation()?.diagnostics.listed().is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn load(request: &Request, cache: impl AsRef<Path>) -> Result<Loaded, LoadError> {
    let cache = cache.as_ref();
    // Few launches ask for the diagnostics, so looking for them waits until one does.
    if request.files.is_none() {
        let quietly = || threads::run(|| compile_quietly(Sources::open(request)?));
        match load_with(request, cache, quietly) {
            Err(LoadError::NoPack(_)) => {}
            done => return done.map(|loaded| Loaded { compiled: OnceLock::new(), ..loaded }),
        }
    }
    load_with(request, cache, || threads::run(|| compile(request, &Levels::default())))
}

/// As [`load`], with the caller's own way to `compile` the request.
pub(crate) fn load_with(
    request: &Request,
    cache: &Path,
    compile: impl FnOnce() -> Result<Compilation, Error>,
) -> Result<Loaded, LoadError> {
    let cache = Cache::new(cache, request);
    let is_on_disk = request.files.is_none() && request.edits.is_empty();
    let path_for = |state: Fingerprint| cache.path(&state.hash.to_le_bytes());
    let state = is_on_disk.then(|| Fingerprint::of(request, Coverage::Pack));
    // Only a state that was certain is ever stored, so one that is found is certain too.
    if let Some(path) = state.map(path_for)
        && let Some(pack) = Cache::open(&path)
    {
        let (request, compiled) = (request.clone(), OnceLock::new());
        return Ok(Loaded { pack, path: Some(path), rebuilt: false, request, compiled });
    }

    let before = state.map(|state| state.settled(request, Coverage::Pack, 2 * CLOCK_TICK));
    let mut compiled = Box::new(compile()?);
    let Some(pack) = compiled.pack.take() else { return Err(LoadError::NoPack(compiled)) };
    let path = before.map(|before| {
        match before.is_certain() && before.hash == Fingerprint::of(request, Coverage::Pack).hash {
            true => path_for(before),
            // The caller may need a file, but no later call will look for this one.
            false => cache.path(&pack.hashes().content.0),
        }
    });
    let path = path.filter(|path| cache.store(path, &pack).is_ok());
    Ok(Loaded { pack, path, rebuilt: true, request: request.clone(), compiled: compiled.into() })
}

impl Loaded {
    /// The diagnostics, and the files that they point into. The pack has been taken out of it.
    ///
    /// The first call compiles the files on disk as they are then. A launch thus need not
    /// check the thousands of models, scripts and sounds, which change nothing but diagnostics.
    pub fn compilation(&self) -> Result<&Compilation, Error> {
        if let Some(compiled) = self.compiled.get() {
            return Ok(compiled);
        }
        let mut compiled = Box::new(threads::run(|| compile(&self.request, &Levels::default()))?);
        compiled.pack = None;
        Ok(self.compiled.get_or_init(|| compiled))
    }

    /// The diagnostics, as `tadb check --format json` prints them.
    pub fn diagnostics_json(&self) -> Result<String, Error> {
        self.compilation().map(json)
    }
}

impl LoadError {
    /// The diagnostics, if compiling could start, as `tadb check --format json` prints them.
    pub fn diagnostics_json(&self) -> Option<String> {
        match self {
            Self::Open(_) => None,
            Self::NoPack(compiled) => Some(json(compiled)),
        }
    }
}

impl std::fmt::Debug for LoadError {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_tuple("LoadError").field(&self.to_string()).finish()
    }
}

fn first_error(compiled: &Compilation) -> String {
    let error = compiled.diagnostics.listed().iter().find(|it| it.level == Level::Error);
    error.map_or_else(String::new, |error| match compiled.locator().locate(&error.at.place) {
        Some(location) => format!("{}: {}", location.file, error.message),
        None => error.message.clone(),
    })
}

fn json(compiled: &Compilation) -> String {
    let mut json = Vec::new();
    diagnostics::write_json(&mut json, &compiled.diagnostics, &compiled.locator())
        .expect("a vector takes any bytes");
    String::from_utf8(json).expect("JSON is UTF-8")
}
