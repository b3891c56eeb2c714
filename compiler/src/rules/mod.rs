//! The game's rules, each written once: they turn sections into records, and note what they decide.
//!
//! It goes in two steps. Each table first picks the sections that count and gives them ids. With
//! every name then known, the records are read and linked in parallel batches.
//!
//! Invariant: no I/O and no words. The records follow from the sections in listing order, never
//! from how the batches were cut.

mod batch;
mod builds;
mod classes;
mod decisions;
mod downloads;
mod features;
mod fields;
pub(crate) mod files;
mod gamedata;
pub(crate) mod keys;
mod los;
mod menus;
mod names;
mod numbers;
mod pages;
pub(crate) mod patched;
mod repeats;
mod shown;
mod sides;
mod sounds;
pub(crate) mod sync;
mod text;
mod trace;
mod units;
pub(crate) mod value;
mod weapons;
mod writer;

use rayon::prelude::*;
use tadb_schema::Table;

pub(crate) use self::batch::RecordBatch;
pub(crate) use self::builds::is_retail_list;
pub(crate) use self::classes::CLASS_SLOTS;
use self::decisions::Log;
pub(crate) use self::decisions::{Decision, Formality, Outcome, Reason, Role};
pub(crate) use self::downloads::ENTRIES_TO_A_FILE;
pub(crate) use self::gamedata::{table_of, table_of_folder};
pub(crate) use self::menus::{ButtonOrigin, Menus};
use self::names::NameTables;
pub(crate) use self::numbers::{Numeric, stored, written};
pub(crate) use self::shown::{shown, shown_with_stored};
pub(crate) use self::trace::{Detail, RecordId, Source, ValuePath};
pub(crate) use self::units::{COPYRIGHT, LANGUAGES};
use crate::input::game::Game;
use crate::syntax::SectionId;

/// All that the rules decided, apart from the records themselves.
#[derive(Default)]
pub(crate) struct Decisions {
    origins: [Vec<Option<SectionId>>; Table::ALL.len()],
    /// In the order that one thread would have made them.
    lists: Vec<Vec<Decision>>,
    /// Empty for [`Detail::Faults`].
    pub(crate) sources: Vec<Source>,
    /// The pages and buttons of each unit's menu.
    pub(crate) menus: Menus,
}

impl Decisions {
    /// The section of the record at `position` in its table. A record that several sections make
    /// up, such as a translation, has its first; one that none does has none.
    pub(crate) fn of(&self, table: Table, position: usize) -> Option<SectionId> {
        *self.origins[table as usize].get(position)?
    }

    /// Each record that came from a section, with that section.
    pub(crate) fn records(&self) -> impl Iterator<Item = (RecordId, SectionId)> {
        Table::ALL.iter().zip(&self.origins).flat_map(|(&table, sections)| {
            let sections = sections.iter().enumerate();
            sections.filter_map(move |(at, section)| Some((RecordId::new(table, at), (*section)?)))
        })
    }

    /// Every decision.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Decision> {
        self.lists.iter().flatten()
    }

    /// Every decision, in runs of which each neighbouring pair `belongs` together.
    pub(crate) fn runs(
        &self,
        belongs: impl Fn(&Decision, &Decision) -> bool + Copy,
    ) -> impl Iterator<Item = &[Decision]> {
        self.lists.iter().flat_map(move |list| list.chunk_by(belongs))
    }

    /// Each weapon that lost its slot, in slot order.
    pub(crate) fn replaced(&self) -> impl Iterator<Item = ReplacedWeapon> {
        self.iter().filter_map(|it| match it.outcome {
            Outcome::Dropped(Reason::SlotTaken { slot, by }) => {
                Some(ReplacedWeapon { slot, loser: it.node.section, winner: by })
            }
            _ => None,
        })
    }
}

/// A weapon that lost its slot to a later one.
#[derive(Clone, Copy)]
pub(crate) struct ReplacedWeapon {
    pub(crate) slot: u32,
    pub(crate) loser: SectionId,
    pub(crate) winner: SectionId,
}

/// Reads `game` as the game does.
pub(crate) fn apply<'a>(game: &'a Game, detail: Detail<'a>) -> (Vec<RecordBatch>, Decisions) {
    let new = || Context { game, log: Log::new(detail), batches: Vec::new(), logs: Vec::new() };
    let unlinked: [&Job<'a, '_>; _] = [
        &los::fill,
        &text::translations,
        &sounds::interface,
        &text::help,
        &text::categories,
        &gamedata::version,
        &gamedata::trees,
    ];
    let ((mut contexts, menus), unlinked) =
        rayon::join(|| linked_tables(new), || run_jobs(&unlinked, new));
    contexts.extend(unlinked);

    let (mut batches, mut decisions) = (Vec::new(), Decisions { menus, ..Decisions::default() });
    for context in contexts {
        for mut log in std::iter::once(context.log).chain(context.logs) {
            decisions.lists.push(log.decisions);
            decisions.sources.append(&mut log.sources);
        }
        batches.extend(context.batches);
    }
    for batch in &mut batches {
        decisions.origins[batch.table as usize].append(&mut batch.origins);
    }
    (batches, decisions)
}

/// What one job reads, and what it has made so far.
struct Context<'a> {
    game: &'a Game,
    log: Log<'a>,
    batches: Vec<RecordBatch>,
    /// The log of each batch.
    logs: Vec<Log<'a>>,
}

type Job<'a, 'b> = dyn Fn(&mut Context<'a>) + Sync + 'b;

fn run_jobs<'a>(jobs: &[&Job<'a, '_>], new: impl Fn() -> Context<'a> + Sync) -> Vec<Context<'a>> {
    let run = |job: &&Job<'a, '_>| {
        let mut context = new();
        job(&mut context);
        context
    };
    jobs.par_iter().with_max_len(1).map(run).collect()
}

/// The tables that refer to others, or that others refer to.
fn linked_tables<'a>(new: impl Fn() -> Context<'a> + Sync) -> (Vec<Context<'a>>, Menus) {
    let (mut first, mut second) = (new(), new());
    let (features, (units, weapons, classes, voices, sides)) = rayon::join(
        || features::pick(&mut first),
        || {
            let cx = &mut second;
            (
                units::pick(cx),
                weapons::pick(cx),
                classes::fill(cx),
                sounds::pick(cx),
                sides::pick(cx),
            )
        },
    );
    let names = NameTables {
        weapons: &weapons,
        classes: &classes.names,
        units: &units,
        sound_categories: &voices,
        features: &features,
    };
    let mut third = new();
    let (menus, others) = rayon::join(
        || {
            let cx = &mut third;
            let downloads = downloads::read(cx, &units);
            let builds = builds::make(cx, &units, &downloads);
            let menus = menus::make(cx, &units, &sides, &builds, &downloads);
            units::fill(cx, names, &classes.movements, &builds, &menus);
            builds::fill_unresolved(cx, &units, &builds, &menus);
            menus
        },
        || {
            let jobs: [&Job<'a, '_>; _] = [
                &|cx| features::fill(cx, names),
                &|cx| weapons::fill(cx, names),
                &|cx| sounds::fill(cx, names),
                &|cx| sides::fill(cx, names, &sides),
                &|cx| gamedata::meteor(cx, names),
            ];
            run_jobs(&jobs, &new)
        },
    );
    ([first, second, third].into_iter().chain(others).collect(), menus)
}
