//! Holds an interrupt back until temporary files are gone.
//! Invariant: only the program handles signals. In an engine, nothing here has any effect.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

/// How many [`Deferral`]s there are.
static DEFERRALS: Mutex<usize> = Mutex::new(0);
/// Whether there is none, in a form that a signal handler may read.
static MAY_STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));
/// The signal that is being held back, or 0.
static PENDING: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// While one exists, an interrupt only makes [`check`] fail. It ends the process when the last is
/// dropped, so declare one before whatever must be dropped first.
pub(crate) struct Deferral(());

impl Deferral {
    pub(crate) fn new() -> Self {
        let mut count = DEFERRALS.lock().unwrap_or_else(PoisonError::into_inner);
        *count += 1;
        MAY_STOP.store(false, Ordering::SeqCst);
        Self(())
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        let mut count = DEFERRALS.lock().unwrap_or_else(PoisonError::into_inner);
        *count -= 1;
        MAY_STOP.store(*count == 0, Ordering::SeqCst);
        #[cfg(feature = "cli")]
        if let (0, signal @ 1..) = (*count, PENDING.load(Ordering::SeqCst)) {
            let _ = signal_hook::low_level::emulate_default_handler(signal as i32);
        }
    }
}

/// Fails if an interrupt is being held back.
pub(crate) fn check() -> io::Result<()> {
    match PENDING.load(Ordering::SeqCst) {
        0 => Ok(()),
        _ => Err(io::Error::other("interrupted")),
    }
}

/// Makes the signals that end a process wait for every [`Deferral`].
#[cfg(feature = "cli")]
pub(crate) fn handle_signals() {
    use signal_hook::consts::signal;
    use signal_hook::flag;

    #[cfg(unix)]
    let signals = [signal::SIGINT, signal::SIGTERM, signal::SIGHUP, signal::SIGQUIT]
        .into_iter()
        .filter(|&signal| !is_ignored(signal));
    #[cfg(not(unix))]
    let signals = [signal::SIGINT, signal::SIGTERM, signal::SIGBREAK];
    for signal in signals {
        // A signal that cannot be handled ends the process as it did before.
        let _ = flag::register_conditional_default(signal, Arc::clone(&MAY_STOP))
            .and_then(|_| flag::register_usize(signal, Arc::clone(&PENDING), signal as usize));
    }
}

/// `nohup`, and a shell's `&`, start a program with signals that must stay ignored.
#[cfg(all(unix, feature = "cli"))]
#[allow(unsafe_code)]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills in the old.
    unsafe {
        let mut old: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut old) == 0
            && old.sa_sigaction == libc::SIG_IGN
    }
}
