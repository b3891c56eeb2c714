//! Waits for anything that a build may read to change.
//!
//! It compares fingerprints, as the cache does. Unlike the system's notifications, that sees through
//! any link, and works on network shares and in containers.
//!
//! Invariant: a [`Watch`] starts before the build that it follows, so no edit falls between the two.

use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::input::sources::{CLOCK_TICK, Coverage, Fingerprint, Request};

/// The shortest and the longest pause between two looks.
const PAUSE: (Duration, Duration) = (Duration::from_millis(80), Duration::from_secs(1));
/// A pause is this many times as long as a look, so that watching takes 2% of one core.
const PAUSE_PER_LOOK: u32 = 50;
/// A save is several changes, and a checkout is thousands. They are over after this much quiet.
const QUIET: Duration = Duration::from_millis(40);

/// The files of one request, as they were before a build.
pub(crate) struct Watch<'a> {
    request: &'a Request,
    start: Fingerprint,
}

impl<'a> Watch<'a> {
    pub(crate) fn start(request: &'a Request) -> Self {
        let start = Fingerprint::of(request, Coverage::Diagnostics);
        Self { request, start: start.settled(request, Coverage::Diagnostics, 2 * CLOCK_TICK) }
    }

    /// Returns once something may have changed, and the changes have ended.
    pub(crate) fn wait(self) {
        let look = || Fingerprint::of(self.request, Coverage::Diagnostics);
        let mut last = loop {
            let began = Instant::now();
            let now = look();
            // An edit may be hiding behind the times of the one before it.
            if now.hash != self.start.hash || now.is_certain() && !self.start.is_certain() {
                break now.hash;
            }
            sleep((began.elapsed() * PAUSE_PER_LOOK).clamp(PAUSE.0, PAUSE.1));
        };
        loop {
            sleep(QUIET);
            let now = look().hash;
            if std::mem::replace(&mut last, now) == now {
                return;
            }
        }
    }
}
