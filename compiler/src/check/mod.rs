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
use self::diagnostics::{Diagnostics, Policy};
use crate::input::game::Game;
use crate::pack;
use crate::rules::{self, Decisions, Detail};

/// How much of the work a caller needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    /// The pack, and the faults of files and their syntax, which include every error.
    Rules,
    /// Every fault, and a pack without hashes, which must not be written.
    Faults,
    Everything,
}

/// A game's rules, and what there is to say about them.
pub(crate) struct Checked {
    /// Absent if there is an error.
    pub(crate) pack: Option<Pack<'static>>,
    pub(crate) decisions: Decisions,
    pub(crate) diagnostics: Diagnostics,
    pub(crate) lost: LostNames,
}

/// Applies the rules to `game`, makes its pack, and looks for faults beside each step.
pub(crate) fn run(game: &Game, policy: &Policy, scope: Scope) -> Checked {
    let misplaced = lints::misplaced_text(game);
    let mut checker = Checker::new(game, policy, &misplaced);
    let cx = &mut checker;
    lints::layers(cx);
    lints::size_limits(cx);
    let (pack, decisions) = if cx.has_errors() { Default::default() } else { build(cx, scope) };
    let pack = pack.filter(|_| !cx.has_errors());
    let (diagnostics, lost) = checker.finish();
    Checked { pack, decisions, diagnostics, lost }
}

fn build(cx: &mut Checker<'_>, scope: Scope) -> (Option<Pack<'static>>, Decisions) {
    let (game, is_thorough) = (cx.game, scope != Scope::Rules);
    let ((batches, decisions), ()) =
        rayon::join(|| rules::apply(game, Detail::Faults), || lints::syntax(cx));
    let check_text = || {
        lints::syntax_of_pages(cx, &decisions);
        if is_thorough {
            lints::decisions(cx, &decisions);
        }
    };
    let assemble = if scope == Scope::Faults { pack::assemble_unhashed } else { pack::assemble };
    let (pack, ()) = rayon::join(|| assemble(batches), check_text);
    match &pack {
        Ok(pack) if is_thorough => lints::linked(cx, pack, &decisions),
        Ok(_) => {}
        Err(too_large) => lints::pack_too_large(cx, too_large),
    }
    (pack.ok(), decisions)
}

#[cfg(feature = "internals")]
pub(crate) mod internals {
    pub use super::diagnostics::{groups, render, write_json as write_diagnostics};
    pub use super::fix::plan as plan_fixes;
}
