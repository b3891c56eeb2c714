//! Tells C why a call failed.
//!
//! Invariant: a call that opens a pack writes both of its results, whatever goes wrong.

use std::ffi::{CStr, CString, c_char};
use std::path::Path;
use std::ptr;

use tadb_runtime::Error;
use tadb_schema::LAYOUT_FINGERPRINT;

use crate::boundary::Out;
use crate::*;

/// A status, and the message that goes with it.
pub struct Failure(pub Status, pub String);

/// The failure of a call with a bad argument.
pub fn bad_argument(message: &str) -> Failure {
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

/// A path from C, which on Windows must be UTF-8.
pub fn path_of(path: Option<&CStr>) -> Result<&Path, Failure> {
    let path = path.ok_or_else(|| bad_argument("the path is null"))?;
    #[cfg(unix)]
    return Ok(
        <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(path.to_bytes()).as_ref()
    );
    #[cfg(not(unix))]
    path.to_str().map(Path::new).map_err(|_| bad_argument("the path is not UTF-8"))
}

/// Fails unless the program's structs are those of this library.
pub fn check_layout(layout: u64) -> Result<(), Failure> {
    const OTHER_HEADER: &str = "the program was compiled with another tadb.h than this library's; \
        compile it again with the header that came with the library";
    match layout {
        LAYOUT_FINGERPRINT => Ok(()),
        _ => Err(Failure(TADB_ERROR_HEADER, OTHER_HEADER.to_owned())),
    }
}

/// Runs `call`, and hands C its status and any message.
pub fn report(
    message: Option<Out<*mut c_char>>,
    call: impl FnOnce() -> Result<(), Failure>,
) -> Status {
    let message = message.map(|message| message.write(ptr::null_mut()));
    let Err(Failure(status, text)) = call() else { return TADB_OK };
    if let Some(message) = message {
        *message = CString::new(text.replace('\0', "")).unwrap_or_default().into_raw();
    }
    status
}

/// Hands C either what `open` opened, or the reason that it did not.
pub fn deliver(
    layout: u64,
    pack: Option<Out<*mut Pack>>,
    message: Option<Out<*mut c_char>>,
    open: impl FnOnce() -> Result<Pack, Failure>,
) -> Status {
    report(message, || {
        let pack = pack.ok_or_else(|| bad_argument("the place for the pack is null"))?;
        let pack = pack.write(ptr::null_mut());
        check_layout(layout)?;
        *pack = Box::into_raw(Box::new(open()?));
        Ok(())
    })
}
