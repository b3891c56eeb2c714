//! Opens and closes packs.

use std::ffi::{CStr, CString, c_char, c_void};
use std::ptr;

use tadb_schema::LAYOUT_FINGERPRINT;

use crate::Pack;
use crate::boundary::{self, Out};
use crate::declare::{enumeration, exports};
use crate::failure::{bad_argument, deliver, path_of};

enumeration! {
    /// How a call ended. Every error is negative.
    Status as STATUS {
        /// It worked.
        TADB_OK = 0,
        /// An argument is null, out of range or not UTF-8.
        TADB_ERROR_ARGUMENT = -1,
        /// The file could not be read or mapped.
        TADB_ERROR_IO = -2,
        /// The bytes do not start as a pack does.
        TADB_ERROR_NOT_A_PACK = -3,
        /// The pack's format or fields are not those of this library.
        TADB_ERROR_FORMAT = -4,
        /// The pack has changed since it was written, or is cut short.
        TADB_ERROR_DAMAGED = -5,
        /// The pack is compressed, and the library was built without its `zstd` feature.
        TADB_ERROR_COMPRESSED = -6,
        /// The program was compiled with a `tadb.h` whose structs are not the library's.
        TADB_ERROR_HEADER = -7,
        /// The library has a bug.
        TADB_ERROR_INTERNAL = -8,
        /// A game's files or settings could not be opened, or have an error that leaves no rules.
        TADB_ERROR_GAME = -9,
    }
}

enumeration! {
    /// How a pack is opened.
    Mode as MODE {
        /// Reads the file or copies the bytes, and verifies them. They are then free to change.
        TADB_COPY = 0,
        /// Maps the file or borrows the bytes, and verifies them. Until the pack is closed, nothing
        /// may write to them, truncate the file or free the bytes.
        TADB_IN_PLACE = 1,
        /// The same, but a damaged pack may open and give wrong values, though never a crash.
        TADB_IN_PLACE_WITHOUT_CHECKSUM = 2,
    }
}

exports! { "Opening and closing":
    /// Opens the pack at `path`, which is UTF-8 on Windows too.
    ///
    /// On success, `*pack` is for `tadb_close`. On failure it is NULL, and `*message` states the
    /// cause and is for `tadb_free_message`. `message` may be NULL.
    fn tadb_open(path: *const c_char, mode: Mode, pack: *mut *mut Pack, message: *mut *mut c_char) -> Status {
        // SAFETY: the caller makes the same promises.
        unsafe { tadb_open_with_layout(path, mode, pack, message, LAYOUT_FINGERPRINT) }
    }

    /// Like `tadb_open`, for a pack in memory. Bytes that are not aligned to 8 are always copied.
    fn tadb_open_bytes(
        bytes: *const c_void,
        length: usize,
        mode: Mode,
        pack: *mut *mut Pack,
        message: *mut *mut c_char,
    ) -> Status {
        // SAFETY: the caller makes the same promises.
        unsafe { tadb_open_bytes_with_layout(bytes, length, mode, pack, message, LAYOUT_FINGERPRINT) }
    }

    /// `tadb_open`, which fails unless `layout` is the library's `TADB_LAYOUT`.
    fn tadb_open_with_layout(
        path: Option<&CStr>,
        mode: Mode,
        pack: Option<Out<*mut Pack>>,
        message: Option<Out<*mut c_char>>,
        layout: u64,
    ) -> Status {
        deliver(layout, pack, message, || {
            let path = path_of(path)?;
            Ok(match mode {
                TADB_COPY => Pack::read(path)?,
                // SAFETY: by choosing this mode, the caller promised that the file stays unchanged.
                TADB_IN_PLACE => unsafe { Pack::map(path) }?,
                // SAFETY: as above.
                TADB_IN_PLACE_WITHOUT_CHECKSUM => unsafe { Pack::map_without_checksum(path) }?,
                _ => return Err(bad_argument(NO_SUCH_MODE)),
            })
        })
    }

    /// `tadb_open_bytes`, which fails unless `layout` is the library's `TADB_LAYOUT`.
    fn tadb_open_bytes_with_layout(
        bytes: *const c_void,
        length: usize,
        mode: Mode,
        pack: Option<Out<*mut Pack>>,
        message: Option<Out<*mut c_char>>,
        layout: u64,
    ) -> Status {
        deliver(layout, pack, message, || {
            // SAFETY: the caller promised this many bytes, for as long as the mode needs them.
            let bytes = unsafe { boundary::bytes(bytes, length) }
                .ok_or_else(|| bad_argument("the bytes are null, or their length is impossible"))?;
            Ok(match mode {
                TADB_COPY => Pack::from_bytes(bytes.to_vec())?,
                TADB_IN_PLACE => Pack::from_bytes(bytes)?,
                TADB_IN_PLACE_WITHOUT_CHECKSUM => Pack::from_bytes_without_checksum(bytes)?,
                _ => return Err(bad_argument(NO_SUCH_MODE)),
            })
        })
    }

    /// Closes a pack, which ends every pointer into it. NULL is ignored.
    fn tadb_close(pack: *mut Pack) -> () {
        // SAFETY: `deliver` boxed it, and the caller closes it only once.
        drop(unsafe { Box::from_raw(ptr::NonNull::new(pack)?.as_ptr()) });
    }

    /// Frees the message of a failed call. NULL is ignored.
    fn tadb_free_message(message: *mut c_char) -> () {
        // SAFETY: `deliver` made it, and the caller frees it once and unchanged.
        drop(unsafe { CString::from_raw(ptr::NonNull::new(message)?.as_ptr()) });
    }

    /// The release of the library, such as `1.2.3`.
    fn tadb_library_version() -> *const c_char {
        concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
    }
}

const NO_SUCH_MODE: &str = "the mode is not one of those in tadb.h";
