//! Loading with settings, and with the diagnostics to follow.

use std::ffi::{CStr, CString, c_char};
use std::path::Path;
use std::ptr;

use tadb::{LoadError, Loaded, Request};
use tadb_c::internals::{Argument, Out, bad_argument, check_layout, path_of, report};
use tadb_c::{Pack, Status, TADB_LAYOUT, TADB_OK, exports};

use crate::failure;

/// What the header calls a `tadb_game`.
pub struct Game {
    pub(crate) request: Request,
    loaded: Option<Result<Loaded, LoadError>>,
    /// Those of `loaded`, once C has asked.
    diagnostics: Option<CString>,
}

impl Argument for &mut Game {
    type Raw = *mut Game;

    unsafe fn check(raw: *mut Game) -> Option<Self> {
        // SAFETY: the caller promised a game, or null, that no other thread is using.
        unsafe { raw.as_mut() }
    }
}

exports! { "Loading with settings and diagnostics":
    /// Starts to describe the game in `folder`, which may also be a mod or an archive.
    fn tadb_game_new(folder: &CStr) -> *mut Game {
        let request = Request::new(path_of(Some(folder)).ok()?);
        Box::into_raw(Box::new(Game { request, loaded: None, diagnostics: None }))
    }

    /// Lays it over a folder or an archive, as `--base` does. The lowest comes first.
    fn tadb_game_add_base(game: &mut Game, path: &CStr) -> Status {
        game.request.bases.push(path_of(Some(path)).ok()?.into());
        TADB_OK
    }

    /// Names its profile, as `--profile` does.
    fn tadb_game_set_profile(game: &mut Game, name: &str) -> Status {
        game.request.profile = Some(name.to_owned());
        TADB_OK
    }

    /// Has its settings read from a file in place of its `tadb.toml`, as `--config` does.
    fn tadb_game_set_config(game: &mut Game, path: &CStr) -> Status {
        game.request.config = Some(path_of(Some(path)).ok()?.into());
        TADB_OK
    }

    /// Loads it as `tadb_load` does, which ends the pack and diagnostics of an earlier call.
    /// `cache` may be NULL if files were added, since those are never cached.
    fn tadb_game_load(game: *mut Game, cache: *const c_char, message: *mut *mut c_char) -> Status {
        // SAFETY: the caller makes the same promises.
        unsafe { tadb_game_load_with_layout(game, cache, message, TADB_LAYOUT) }
    }

    /// `tadb_game_load`, which fails unless `layout` is the library's `TADB_LAYOUT`.
    fn tadb_game_load_with_layout(
        game: Option<&mut Game>,
        cache: Option<&CStr>,
        message: Option<Out<*mut c_char>>,
        layout: u64,
    ) -> Status {
        report(message, || {
            let game = game.ok_or_else(|| bad_argument("the game is null"))?;
            (game.loaded, game.diagnostics) = (None, None);
            check_layout(layout)?;
            let cache = match (cache, &game.request.files) {
                (None, Some(_)) => Path::new(""),
                _ => path_of(cache)?,
            };
            game.loaded.insert(tadb::load(&game.request, cache)).as_ref().map_err(failure)?;
            Ok(())
        })
    }

    /// The rules that were loaded. They belong to the game, so they are not for `tadb_close`.
    fn tadb_game_pack(game: &Game) -> *const Pack {
        &game.loaded.as_ref()?.as_ref().ok()?.pack
    }

    /// 1 if the rules were compiled, and 0 if they came from the cache.
    fn tadb_game_was_rebuilt(game: &Game) -> i32 {
        game.loaded.as_ref()?.as_ref().ok()?.rebuilt.into()
    }

    /// The diagnostics of the last load, even of one that an error in the rules made fail, as the
    /// JSON of `tadb check`. For a game on disk, this compiles it again.
    fn tadb_game_diagnostics(game: &mut Game) -> *const c_char {
        if game.diagnostics.is_none() {
            let json = match game.loaded.as_ref()? {
                Ok(loaded) => loaded.diagnostics_json().ok(),
                Err(error) => error.diagnostics_json(),
            };
            game.diagnostics = CString::new(json?).ok();
        }
        game.diagnostics.as_ref()?.as_ptr()
    }

    /// Frees a game, with its pack and diagnostics. NULL is ignored.
    fn tadb_game_free(game: *mut Game) -> () {
        // SAFETY: `tadb_game_new` boxed it, and the caller frees it only once.
        drop(unsafe { Box::from_raw(ptr::NonNull::new(game)?.as_ptr()) });
    }
}
