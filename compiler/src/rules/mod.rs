//! Fills the tables from TDF sections, as the game does.
//!
//! It goes in two steps. Each table first chooses the sections that count and gives them ids.
//! With every name then known, the records are read and linked in parallel, a chunk to a batch.
//!
//! Invariant: no I/O. The records follow from the sections in listing order, never from the chunks.

mod batch;
mod choose;
mod classes;
mod features;
mod fields;
mod gamedata;
pub(crate) mod keys;
mod los;
mod menus;
mod names;
mod numbers;
mod shown;
mod sides;
mod sounds;
mod text;
mod units;
pub(crate) mod value;
mod weapons;
mod writer;

use tadb_schema::Table;

pub(crate) use self::batch::RecordBatch;
pub(crate) use self::classes::CLASS_SLOTS;
pub(crate) use self::menus::{ENTRIES_TO_A_FILE, MenuMiss, canbuild_place};
use self::names::Directories;
pub(crate) use self::numbers::{Numeric, stored, written};
pub(crate) use self::shown::{shown, shown_with_stored};
pub(crate) use self::weapons::Replaced;
use crate::check::diagnostics::Sink;

use crate::syntax::{Section, SectionId};

/// The files of `gamedata/` that have a table of their own.
const GAMEDATA_WITH_TABLES: &[&str] = &[
    "allsound",
    "category",
    "help",
    "los",
    "meteor",
    "moveinfo",
    "sidedata",
    "sound",
    "translate",
    "version",
];

/// The tables, and what the lints need to know of how they were filled.
pub(crate) struct Filled<'a> {
    /// For each table, its records in order.
    pub(crate) batches: Vec<RecordBatch>,
    pub(crate) origins: Origins,
    pub(crate) replaced: Vec<Replaced<'a>>,
    pub(crate) menu_misses: Vec<MenuMiss>,
}

/// The section that each record of a pack was read from.
#[derive(Default)]
pub(crate) struct Origins {
    sections: [Vec<Option<SectionId>>; Table::ALL.len()],
    replaced_weapons: Vec<(u32, SectionId)>,
}

impl Origins {
    /// The section of the record at `position` in its table. A record that several sections make
    /// up, such as a translation, has its first; one that none does has none.
    pub(crate) fn of(&self, table: Table, position: usize) -> Option<SectionId> {
        *self.sections[table as usize].get(position)?
    }

    /// Each weapon section that lost its slot to a later one, with that slot, in slot order.
    pub(crate) fn replaced_weapons(&self) -> &[(u32, SectionId)] {
        &self.replaced_weapons
    }
}

pub(crate) fn fill<'a>(sink: &mut Sink<'a>) -> Filled<'a> {
    let (mut filled, unlinked) = sink.join(linked_tables, unlinked_tables);
    filled.batches.extend(unlinked);
    for batch in &mut filled.batches {
        filled.origins.sections[batch.table as usize].append(&mut batch.origins);
    }
    filled.origins.replaced_weapons =
        filled.replaced.iter().map(|it| (it.slot, it.loser.id())).collect();
    filled
}

/// The tables that refer to nothing and that nothing refers to.
fn unlinked_tables(sink: &mut Sink<'_>) -> Vec<RecordBatch> {
    let jobs: [&Job<'_, '_>; _] = [
        &los::fill,
        &text::translations,
        &sides::fill,
        &sounds::interface,
        &text::help,
        &text::categories,
        &gamedata::version,
        &gamedata::trees,
    ];
    run(sink, &jobs)
}

fn linked_tables<'a>(sink: &mut Sink<'a>) -> Filled<'a> {
    let (features, (units, menus, weapons, classes, voices)) =
        sink.join(features::choose, |sink| {
            let units = units::choose(sink);
            let menus = menus::choose(sink, &units);
            (units, menus, weapons::choose(sink), classes::fill(sink), sounds::choose(sink))
        });
    let names = Directories {
        weapons: &weapons.chosen,
        classes: &classes.chosen,
        units: &units,
        sound_categories: &voices,
        features: &features,
    };
    let jobs: [&Job<'a, '_>; _] = [
        &|sink| features::fill(sink, names),
        &|sink| units::fill(sink, names, &classes.movements, &menus),
        &|sink| weapons::fill(sink, names),
        &|sink| sounds::fill(sink, names),
        &|sink| menus::unresolved(sink, &menus),
        &|sink| gamedata::meteor(sink, names),
    ];
    let mut batches = run(sink, &jobs);
    batches.extend(classes.batches);
    Filled {
        batches,
        origins: Origins::default(),
        replaced: weapons.replaced,
        menu_misses: menus.misses,
    }
}

type Job<'a, 'b> = dyn Fn(&mut Sink<'a>) -> Vec<RecordBatch> + Sync + 'b;

fn run<'a>(sink: &mut Sink<'a>, jobs: &[&Job<'a, '_>]) -> Vec<RecordBatch> {
    use rayon::prelude::*;
    sink.each(jobs.par_iter(), |sink, job| job(sink)).into_iter().flatten().collect()
}

/// The top-level sections of `gamedata/<stem>.tdf`.
fn gamedata_sections<'a>(
    sink: &Sink<'a>,
    stem: &str,
) -> impl Iterator<Item = Section<'a>> + use<'a> {
    sink.game.gamedata(stem).into_iter().flat_map(Section::sections)
}
