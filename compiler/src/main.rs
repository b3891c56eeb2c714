//! The `tadb` program.

/// A build lasts milliseconds, and the system's allocator would spend much of them on page faults.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    tadb::cli::main()
}
