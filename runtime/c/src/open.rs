//! Opens and closes packs, and says why one did not open.
//!
//! Invariant: an open writes both of its results, whatever goes wrong.

use std::ffi::{CStr, CString, c_char, c_void};
use std::path::Path;
use std::{ptr, slice};

use tadb_runtime::Error;
use tadb_schema::LAYOUT_FINGERPRINT;

use crate::Pack;
use crate::boundary::Out;
use crate::declare::{enumeration, exports};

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
    /// What `tadb_open` calls, with the `TADB_LAYOUT` that the program was compiled with.
    fn tadb_open_with_layout(
        path: Option<&CStr>,
        mode: Mode,
        pack: Option<Out<*mut Pack>>,
        message: Option<Out<*mut c_char>>,
        layout: u64,
    ) -> Status {
        deliver(layout, pack, message, || {
            let path = path_of(path.ok_or_else(|| bad_argument("the path is null"))?)?;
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

    /// What `tadb_open_bytes` calls, with the `TADB_LAYOUT` that the program was compiled with.
    fn tadb_open_bytes_with_layout(
        bytes: *const c_void,
        length: usize,
        mode: Mode,
        pack: Option<Out<*mut Pack>>,
        message: Option<Out<*mut c_char>>,
        layout: u64,
    ) -> Status {
        deliver(layout, pack, message, || {
            if bytes.is_null() || isize::try_from(length).is_err() {
                return Err(bad_argument("the bytes are null, or their length is impossible"));
            }
            // SAFETY: the caller promised this many bytes, for as long as the mode needs them.
            let bytes = unsafe { slice::from_raw_parts(bytes.cast::<u8>(), length) };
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

    /// Frees the message of a failed open. NULL is ignored.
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
const OTHER_HEADER: &str = "the program was compiled with another tadb.h than this library's; \
    compile it again with the header that came with the library";

struct Failure(Status, String);

fn bad_argument(message: &str) -> Failure {
    Failure(TADB_ERROR_ARGUMENT, message.to_owned())
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::Io { .. } => TADB_ERROR_IO,
            Error::NotAPack => TADB_ERROR_NOT_A_PACK,
            Error::FormatVersion { .. } | Error::Layout => TADB_ERROR_FORMAT,
            Error::Compressed => TADB_ERROR_COMPRESSED,
            _ => TADB_ERROR_DAMAGED,
        };
        Self(status, error.to_string())
    }
}

#[cfg(unix)]
fn path_of(path: &CStr) -> Result<&Path, Failure> {
    use std::os::unix::ffi::OsStrExt;

    Ok(std::ffi::OsStr::from_bytes(path.to_bytes()).as_ref())
}

#[cfg(not(unix))]
fn path_of(path: &CStr) -> Result<&Path, Failure> {
    path.to_str().map(Path::new).map_err(|_| bad_argument("the path is not UTF-8"))
}

/// Hands C either what `open` opened, or the reason that it did not.
fn deliver(
    layout: u64,
    pack: Option<Out<*mut Pack>>,
    message: Option<Out<*mut c_char>>,
    open: impl FnOnce() -> Result<Pack, Failure>,
) -> Status {
    let message = message.map(|message| message.write(ptr::null_mut()));
    let opened = match pack.map(|pack| pack.write(ptr::null_mut())) {
        None => Err(bad_argument("the place for the pack is null")),
        Some(_) if layout != LAYOUT_FINGERPRINT => {
            Err(Failure(TADB_ERROR_HEADER, OTHER_HEADER.to_owned()))
        }
        Some(pack) => open().map(|opened| *pack = Box::into_raw(Box::new(opened))),
    };
    let Err(Failure(status, text)) = opened else { return TADB_OK };
    if let Some(message) = message {
        // Only the path could have held a NUL, and that came from C.
        *message = CString::new(text).unwrap_or_default().into_raw();
    }
    status
}
