//! What the rules decided about a game, looked up by key and section, for `why` and `no_effect`.

mod reasons;

use rayon::prelude::*;
use tadb_runtime::Pack;

pub(super) use self::reasons::{UNREAD_KEY, UNREAD_SECTION};
use crate::input::game::Game;
use crate::rules::{self, Decision, Decisions, Detail, Outcome, Reason, Source};
use crate::syntax::{NodeId, SectionId};

/// A section that was dropped or that holds a key which was, and why.
pub(super) type Dropped = (SectionId, Reason);

/// A game and its pack, with the lines that gave some of the pack's values.
pub(super) struct Traced<'a> {
    pub(super) game: &'a Game,
    pub(super) pack: &'a Pack<'a>,
    /// Sorted by their nodes.
    pub(super) decisions: Vec<Decision>,
    /// Sorted by their keys.
    pub(super) sources: Vec<Source>,
}

impl<'a> Traced<'a> {
    /// Applies the rules again, to record more `detail` than a build does.
    pub(super) fn new(game: &'a Game, pack: &'a Pack<'a>, detail: Detail<'_>) -> Self {
        let mut decisions = rules::decide(game, detail);
        let sources = std::mem::take(&mut decisions.sources);
        Self::from_parts(game, pack, &decisions, sources)
    }

    pub(super) fn from_parts(
        game: &'a Game,
        pack: &'a Pack<'a>,
        decisions: &Decisions,
        mut sources: Vec<Source>,
    ) -> Self {
        let mut decisions: Vec<_> = decisions.iter().copied().collect();
        decisions.par_sort_by_key(|it| it.node);
        sources.par_sort_by_key(|it| it.key);
        Self { game, pack, decisions, sources }
    }

    pub(super) fn outcomes(&self, node: impl Into<NodeId>) -> impl Iterator<Item = Outcome> {
        run_of(&self.decisions, node.into(), |it| it.node).iter().map(|it| it.outcome)
    }

    /// The values of the pack that a key or a section has a part in.
    pub(super) fn sources(&self, node: impl Into<NodeId>) -> &[Source] {
        run_of(&self.sources, node.into(), |it| it.key)
    }

    pub(super) fn dropped(&self, node: impl Into<NodeId>) -> Option<Dropped> {
        let node = node.into();
        self.outcomes(node).find_map(|outcome| match outcome {
            Outcome::Dropped(reason) => Some((node.section, reason)),
            _ => None,
        })
    }
}

/// The items of `sorted` that are about `node`.
fn run_of<T>(sorted: &[T], node: NodeId, node_of: impl Fn(&T) -> NodeId) -> &[T] {
    let rest = &sorted[sorted.partition_point(|it| node_of(it) < node)..];
    &rest[..rest.iter().take_while(|it| node_of(it) == node).count()]
}
