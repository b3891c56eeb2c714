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

use std::sync::OnceLock;

use rayon::prelude::*;
use tadb_schema::Table;

pub(crate) use self::batch::RecordBatch;
use self::batch::Unfilled;
pub(crate) use self::builds::is_retail_list;
pub(crate) use self::classes::CLASS_SLOTS;
use self::decisions::Log;
pub(crate) use self::decisions::{Decision, Formality, Outcome, Reason, Role};
pub(crate) use self::downloads::{ENTRIES_TO_A_FILE, keys_for_button};
pub(crate) use self::gamedata::{table_of, table_of_folder};
pub(crate) use self::menus::{ButtonOrigin, Menus};
use self::names::NameTables;
pub(crate) use self::numbers::{Numeric, stored, written};
pub(crate) use self::shown::{shown, shown_with_stored};
pub(crate) use self::trace::{Detail, RecordId, Source, ValuePath, Wanted, name_of, row_of};
pub(crate) use self::units::{COPYRIGHT, LANGUAGES};
pub(crate) use self::weapons::{DAMAGE_SECTION, DEFAULT_DAMAGE, damage_keys};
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
    fn add(&mut self, decisions: Vec<Decision>, sources: Vec<Source>) {
        self.lists.push(decisions);
        self.sources.extend(sources);
    }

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

/// What the game decides about `game`, for a caller that has its records already.
pub(crate) fn decide<'a>(game: &'a Game, detail: Detail<'a>) -> Decisions {
    apply(game, detail, &|_, _| {})
}

/// Reads `game` as the game does, and hands each batch of records to `store` on the thread that
/// filled it. The batches are numbered from 0 in the order of the tables, and begun in that order.
pub(crate) fn apply<'a>(
    game: &'a Game,
    detail: Detail<'a>,
    store: &(dyn Fn(usize, RecordBatch) + Sync),
) -> Decisions {
    let new = || Context { game, log: Log::new(detail) };
    let mut contexts = [new(), new(), new()];
    let [first, second, third] = &mut contexts;
    let pick_for_units = || {
        let cx = &mut *first;
        let (units, sides) = (units::pick(cx), sides::pick(cx));
        let downloads = downloads::read(cx, &units);
        let builds = builds::make(cx, &units, &downloads);
        let menus = menus::make(cx, &units, &sides, &builds, &downloads);
        (units, sides, builds, menus)
    };
    let pick_others =
        || [features::pick, weapons::pick, classes::pick, sounds::pick].map(|pick| pick(second));
    let pick_unlinked = || {
        let picks = [
            los::fill,
            text::translations,
            sounds::interface,
            text::help,
            text::categories,
            sides::general,
            gamedata::version,
            gamedata::trees,
        ];
        picks.map(|pick| pick(third))
    };
    let ((units, sides, builds, menus), ([features, weapons, classes, voices], unlinked)) =
        rayon::join(pick_for_units, || rayon::join(pick_others, pick_unlinked));

    let names = NameTables {
        weapons: &weapons,
        classes: &classes,
        units: &units,
        sound_categories: &voices,
        features: &features,
    };
    let mut cx = Context { game, log: Log::new(detail) };
    let classes = classes::fill(&cx, names);
    let linked = [
        weapons::fill(&cx, names),
        units::fill(&cx, names, classes::movements(&classes), &builds, &menus),
        classes,
        sides::fill(&cx, names, &sides),
        sounds::fill(&cx, names),
        features::fill(&cx, names),
        builds::fill_unresolved(&cx, &units, &builds, &menus),
        gamedata::meteor(&mut cx, names),
    ];
    let mut decisions = Decisions::default();
    for Context { log, .. } in contexts.into_iter().chain([cx]) {
        decisions.add(log.decisions, log.sources);
    }
    fill(linked.into_iter().chain(unlinked).collect(), store, &mut decisions);
    Decisions { menus, ..decisions }
}

fn fill(
    mut tables: Vec<Unfilled<'_>>,
    store: &(dyn Fn(usize, RecordBatch) + Sync),
    decisions: &mut Decisions,
) {
    tables.sort_by_key(|it| it.table);
    let batches = tables.iter().flat_map(|table| (0..table.batches).map(move |at| (table, at)));
    let logs: Vec<_> = batches.clone().map(|_| OnceLock::new()).collect();
    // Taken in order, few batches have to wait for an earlier one, and their memory is used again.
    batches.enumerate().par_bridge().for_each(|(number, (table, at))| {
        let (batch, log) = (table.fill)(at);
        logs[number].get_or_init(|| log);
        store(number, batch);
    });
    for log in logs.into_iter().filter_map(OnceLock::into_inner) {
        decisions.origins[log.table as usize].extend(log.origins);
        decisions.add(log.decisions, log.sources);
    }
}

/// What one thread picks sections from, and what it has decided so far.
struct Context<'a> {
    game: &'a Game,
    log: Log<'a>,
}
