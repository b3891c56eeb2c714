//! Puts what the rules decided into words: diagnostics, and the edits that mend them.
//!
//! Invariant: nothing here changes the rules.

mod checker;
pub(crate) mod diagnostics;
pub(crate) mod fix;
pub(crate) mod lints;
pub(crate) mod run_on;

use tadb_runtime::Pack;

pub(crate) use self::checker::{Checker, LostNames};
use self::diagnostics::{Diagnostics, Policy, Reporter};
use crate::input::game::Game;
use crate::pack::{Hashing, PackBuilder};
use crate::rules::{self, Decisions, Detail};

/// A game's rules.
#[derive(Default)]
pub(crate) struct Rules {
    /// Absent if the files are too many or cannot be read.
    pub(crate) pack: Option<Pack<'static>>,
    pub(crate) decisions: Decisions,
}

/// The faults of a game's files and of their syntax, which include every error.
pub(crate) struct FileFaults {
    reporter: Reporter,
    lost: LostNames,
}

/// Applies the rules to `game` and makes its pack, and beside that checks its files.
pub(crate) fn build(game: &Game, policy: Policy, hashing: Hashing) -> (Rules, FileFaults) {
    let mut checker = Checker::new(game, policy, lints::misplaced_text(game));
    let (cx, mut made) = (&mut checker, Rules::default());
    lints::layers(cx);
    lints::size_limits(cx);
    if !cx.has_errors() {
        let builder = PackBuilder::new(hashing, game.text_len());
        let apply = || rules::apply(game, Detail::Faults, &|at, batch| builder.add(at, batch));
        (made.decisions, ()) = rayon::join(apply, || lints::syntax(cx));
        lints::syntax_of_pages(cx, &made.decisions);
        made.pack = builder.finish().map_err(|error| lints::pack_too_large(cx, &error)).ok();
    }
    (made, FileFaults { reporter: checker.reporter, lost: checker.lost })
}

impl FileFaults {
    pub(crate) fn has_errors(&self) -> bool {
        self.reporter.has_errors()
    }

    /// These faults alone.
    pub(crate) fn finish(self) -> (Diagnostics, LostNames) {
        (self.reporter.finish(), self.lost)
    }

    /// These faults, and those of the `rules` that were built with them.
    pub(crate) fn check_rules(self, game: &Game, rules: &Rules) -> (Diagnostics, LostNames) {
        let mut cx = Checker { game, reporter: self.reporter, lost: self.lost };
        lints::decisions(&mut cx, &rules.decisions);
        if let Some(pack) = &rules.pack {
            lints::linked(&mut cx, pack, &rules.decisions);
        }
        (cx.reporter.finish(), cx.lost)
    }
}

#[cfg(feature = "internals")]
pub(crate) mod internals {
    pub use super::diagnostics::{groups, render, write_json as write_diagnostics};
    pub use super::fix::plan as plan_fixes;
}
