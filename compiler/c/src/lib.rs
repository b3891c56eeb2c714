//! The C interface to [`tadb::load`]. C and C++ programs include `include/tadb_load.h`.
//!
//! The library also exports all of [`tadb_c`], which never depends on the compiler.
//!
//! # Safety
//!
//! The [rules of `tadb_c`](tadb_c#safety) hold, and a game is one that was made and is not yet freed.

#![expect(unsafe_code, reason = "this crate is the boundary with C")]

mod files;
mod game;

use std::ffi::{CStr, c_char};

use tadb::{LoadError, Request};
use tadb_c::internals::{Failure, Out, deliver, path_of};
use tadb_c::{Pack, Status, TADB_ERROR_GAME, TADB_LAYOUT, exports};

exports! { "Loading":
    /// Gives the current rules of the game in `folder`: from `cache` if nothing has changed, and
    /// otherwise compiled and stored there. On success, `*pack` is for `tadb_close`.
    fn tadb_load(
        folder: *const c_char,
        cache: *const c_char,
        pack: *mut *mut Pack,
        message: *mut *mut c_char,
    ) -> Status {
        // SAFETY: the caller makes the same promises.
        unsafe { tadb_load_with_layout(folder, cache, pack, message, TADB_LAYOUT) }
    }

    /// `tadb_load`, which fails unless `layout` is the library's `TADB_LAYOUT`.
    fn tadb_load_with_layout(
        folder: Option<&CStr>,
        cache: Option<&CStr>,
        pack: Option<Out<*mut Pack>>,
        message: Option<Out<*mut c_char>>,
        layout: u64,
    ) -> Status {
        deliver(layout, pack, message, || {
            let loaded = tadb::load(&Request::new(path_of(folder)?), path_of(cache)?);
            Ok(loaded.map_err(|error| failure(&error))?.pack)
        })
    }
}

fn failure(error: &LoadError) -> Failure {
    Failure(TADB_ERROR_GAME, error.to_string())
}

#[test]
fn header_is_current() {
    let declarations = tadb_c::header::declare(&[FUNCTIONS, game::FUNCTIONS, files::FUNCTIONS]);
    let header = include_str!("tadb_load.h.in").replace("@DECLARATIONS@", &declarations);
    tadb_tests::assert_current("compiler/c/include/tadb_load.h", header);
}
