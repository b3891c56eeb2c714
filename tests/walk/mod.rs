//! Calls every accessor of a pack, from Rust, through the C interface and as the commands do.
//!
//! The tests and the fuzzer both include this folder with `#[path]`.
//!
//! Invariant: it panics only where the library breaks a promise, whatever bytes the pack holds.

mod c;
mod commands;
pub(crate) mod rust;

/// Opens `bytes` without their checksum and touches everything. Returns whether they opened.
pub(crate) fn everything(bytes: &[u8]) -> bool {
    let opened = tadb_runtime::Pack::from_bytes_without_checksum(bytes).map(|pack| {
        rust::walk(&pack);
        commands::run_all(&pack);
    });
    assert_eq!(c::open_and_walk(bytes), opened.is_ok(), "C and Rust open the same packs");
    opened.is_ok()
}
