//! A pack opened without its checksum: every accessor, the C interface, and the commands.

#![no_main]

#[path = "../../walk/mod.rs"]
mod walk;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    walk::everything(bytes);
});
