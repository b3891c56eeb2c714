//! The faults that a mod is known to have, so that only new ones fail a check.
//!
//! Invariant: an entry excuses as many diagnostics as it counts and no more, and never an error.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::identity::{Identifier, Identity};
use super::{Diagnostic, Diagnostics, Level};
use crate::input::game::Game;

/// The version of the file, which covers what makes an [`Identity`] too.
const FORMAT: u32 = 1;

/// Some known faults, each with how often it occurs.
#[derive(Clone, Debug, Default)]
pub(crate) struct Baseline(BTreeMap<Identity, usize>);

/// Why some bytes are not a baseline.
#[derive(Debug, thiserror::Error)]
pub(crate) enum BaselineError {
    /// They are something else, or damaged.
    #[error("it is not a tadb baseline: {0}")]
    Malformed(#[from] serde_json::Error),
    /// Another release wrote them.
    #[error("it is a baseline of format {0}, and this tadb reads format {FORMAT}; update tadb")]
    Format(u32),
}

#[derive(Serialize, Deserialize)]
struct File<T> {
    tadb_baseline: u32,
    known: T,
}

#[derive(Serialize, Deserialize)]
struct Known {
    #[serde(flatten)]
    identity: Identity,
    count: usize,
}

impl Baseline {
    /// The most bytes in its file: room for over a million faults.
    pub(crate) const MAX_LEN: u64 = 256 << 20;

    /// The warnings and denied diagnostics of the source.
    pub(crate) fn of(diagnostics: &Diagnostics, game: &Game) -> Self {
        let (mut identifier, mut baseline) = (Identifier::new(game), Self::default());
        for diagnostic in diagnostics.listed().iter().filter(|it| can_be_excused(it)) {
            baseline.add(identifier.identify(diagnostic), 1);
        }
        baseline
    }

    /// Reads what [`Baseline::write`] wrote.
    pub(crate) fn parse(bytes: &[u8]) -> Result<Self, BaselineError> {
        // An editor on Windows may have put a byte order mark before it.
        let text = encoding_rs::UTF_8.decode(bytes).0;
        let format = serde_json::from_str::<File<IgnoredAny>>(&text)?.tadb_baseline;
        if format != FORMAT {
            return Err(BaselineError::Format(format));
        }
        let mut baseline = Self::default();
        for Known { identity, count } in serde_json::from_str::<File<Vec<_>>>(&text)?.known {
            baseline.add(identity, count);
        }
        Ok(baseline)
    }

    /// Writes it as JSON, sorted so that it changes little from one update to the next.
    pub(crate) fn write(&self, mut out: impl Write) -> io::Result<()> {
        let known = self.0.iter().map(|(it, &count)| Known { identity: it.clone(), count });
        let file = File { tadb_baseline: FORMAT, known: Vec::from_iter(known) };
        serde_json::to_writer_pretty(&mut out, &file)?;
        writeln!(out)
    }

    /// How many diagnostics it can still excuse.
    pub(crate) fn count(&self) -> usize {
        self.0.values().fold(0, |sum, &count| sum.saturating_add(count))
    }

    /// Drops the known faults from `diagnostics`, and says how many. Those that stay in the
    /// baseline no longer occur.
    pub(crate) fn excuse(&mut self, diagnostics: &mut Diagnostics, game: &Game) -> usize {
        let (mut identifier, before) = (Identifier::new(game), diagnostics.listed().len());
        diagnostics.retain(|diagnostic| {
            let known = can_be_excused(diagnostic)
                .then(|| self.0.get_mut(&identifier.identify(diagnostic)));
            known.flatten().filter(|count| **count > 0).map(|count| *count -= 1).is_none()
        });
        before - diagnostics.listed().len()
    }

    fn add(&mut self, identity: Identity, count: usize) {
        let total = self.0.entry(identity).or_default();
        *total = total.saturating_add(count);
    }
}

fn can_be_excused(diagnostic: &Diagnostic) -> bool {
    !diagnostic.in_base && matches!(diagnostic.level, Level::Warning | Level::Denied)
}
