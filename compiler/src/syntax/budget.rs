//! Limits how many sections and fields are read, since each takes many times its bytes in memory.

use std::sync::atomic::{AtomicUsize, Ordering};

/// The most sections in all files together. The stock game has about 4,000.
pub(crate) const MAX_SECTIONS: usize = 1_000_000;
/// The most fields in all files together. The stock game has about 60,000.
pub(crate) const MAX_FIELDS: usize = 16_000_000;

/// Past this many sections, they must take [`BYTES_TO_A_SECTION`] of text each, on average. A record
/// needs up to 480 bytes of memory, which is thirty times that.
pub(crate) const MAX_TINY_SECTIONS: usize = 250_000;
pub(crate) const BYTES_TO_A_SECTION: usize = 16;

/// Counts what has been parsed so far, from any thread.
#[derive(Default)]
pub(crate) struct Budget {
    sections: AtomicUsize,
    fields: AtomicUsize,
}

impl Budget {
    /// Adds the counts of one file, and says whether the totals are still within the limits.
    pub(super) fn spend(&self, sections: usize, fields: usize) -> bool {
        let add = |total: &AtomicUsize, more| total.fetch_add(more, Ordering::Relaxed) + more;
        (add(&self.sections, sections) <= MAX_SECTIONS) & (add(&self.fields, fields) <= MAX_FIELDS)
    }

    /// Whether all that was parsed, from `bytes` of text, has too many sections for its size.
    pub(crate) fn has_too_many_tiny_sections(&self, bytes: usize) -> bool {
        self.sections.load(Ordering::Relaxed) > MAX_TINY_SECTIONS.max(bytes / BYTES_TO_A_SECTION)
    }
}
