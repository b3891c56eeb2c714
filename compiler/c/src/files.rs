//! Takes a game's files from an engine's own file system.

use std::ffi::{CStr, c_void};
use std::io;

use tadb::Files;
use tadb_c::internals::{self, Argument};
use tadb_c::{Status, TADB_OK, exports};

use crate::game::Game;

type Callback = unsafe extern "C" fn(*mut c_void, *mut c_void, usize) -> i32;

/// What the header calls a `tadb_read_file`.
pub(crate) struct ReadFile(Callback);

impl Argument for ReadFile {
    type Raw = Option<Callback>;

    unsafe fn check(raw: Self::Raw) -> Option<Self> {
        raw.map(Self)
    }
}

/// One file that C reads on request.
struct LazyFile {
    read: ReadFile,
    context: *mut c_void,
    length: usize,
}

// SAFETY: the header says that the callback is called, with its context, from several threads.
unsafe impl Send for LazyFile {}
// SAFETY: as above.
unsafe impl Sync for LazyFile {}

impl LazyFile {
    fn read(&self) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; self.length];
        // SAFETY: there is room for so many bytes, and C keeps the context valid while the game is.
        match unsafe { self.read.0(self.context, bytes.as_mut_ptr().cast(), self.length) } {
            0 => Ok(bytes),
            status => Err(io::Error::other(format!("the engine's reader returned {status}"))),
        }
    }
}

fn files(game: &mut Game) -> &mut Files {
    game.request.files.get_or_insert_with(Files::in_listing_order)
}

exports! { "An engine's own files":
    /// Adds a copy of a file, by its path in the game, such as `units/armcom.fbi`. A game with
    /// files is made of those, and its folder only names it. They count in the order added, the
    /// first of a path wins, and no archive among them is opened.
    fn tadb_game_add_file(game: &mut Game, path: &CStr, bytes: *const c_void, length: usize) -> Status {
        // SAFETY: the caller promised this many bytes.
        let bytes = if length == 0 { &[] } else { unsafe { internals::bytes(bytes, length) }? };
        files(game).add(path.to_bytes(), bytes);
        TADB_OK
    }

    /// Adds a file that is read only if it is needed, as a map never is. `context` must stay valid
    /// until the game is freed.
    fn tadb_game_add_lazy_file(
        game: &mut Game,
        path: &CStr,
        length: usize,
        read: ReadFile,
        context: *mut c_void,
    ) -> Status {
        let file = LazyFile { read, context, length };
        files(game).add_lazy(path.to_bytes(), length as u64, move || file.read());
        TADB_OK
    }
}
