//! Says what the game will do with a fault, and how to mend it: all the words of diagnostics.
//!
//! The tables call in here at the moment that they drop or change something. What can only be
//! judged afterwards, such as a name that finds nothing, is read from the finished pack.
//!
//! Invariant: a lint never changes the rules, and one cause gives one diagnostic. A fault that
//! loses a definition says so with `Sink::lose`, and the users of that name then stay silent.
//! Text that a slip has thrown into the wrong section is muted as a whole.

mod comments;
mod headers;
mod layers;
pub(crate) mod menus;
mod references;
mod refusals;
pub(crate) mod repeats;
pub(crate) mod sides;
pub(crate) mod slips;
mod slots;
pub(crate) mod structure;
mod syntax;
pub(crate) mod units;
pub(crate) mod values;
pub(crate) mod weapons;

use tadb_runtime::Pack;
use tadb_schema::{Named, Table};

pub(crate) use self::headers::aftermath;
pub(crate) use self::layers::layers;
pub(crate) use self::slots::{free_classes, free_weapon_slots};
pub(crate) use self::syntax::syntax;
use crate::check::diagnostics::{Code, Fault, Level, Place, Sink};
use crate::input::game::Game;
use crate::pack::TooLarge;
use crate::rules::{Filled, Origins};
use crate::syntax::Section;

/// The lints that need the linked rules.
pub(crate) fn linked(sink: &mut Sink<'_>, pack: &Pack<'_>, filled: &Filled<'_>) {
    let rules = Rules { pack, game: sink.game, origins: &filled.origins };
    weapons::check_reference_file(sink, pack);
    references::check(sink, rules, filled);
    weapons::check_linked(sink, rules);
    units::check_count(sink, pack);
    sides::check_huds(sink, rules);
}

pub(crate) fn pack_too_large(sink: &mut Sink<'_>, TooLarge(size): TooLarge) {
    sink.report(Level::Error, Code::LimitPassed, Place::Nowhere, || {
        Fault::new(format!("the pack would be {} MiB, which passes the limit of 1 GiB", size >> 20))
    });
}

/// A pack, with the way back from its records to their text.
#[derive(Clone, Copy)]
struct Rules<'a> {
    pack: &'a Pack<'a>,
    game: &'a Game,
    origins: &'a Origins,
}

impl<'a> Rules<'a> {
    fn section(self, table: Table, position: usize) -> Option<Section<'a>> {
        self.origins.of(table, position).map(|id| self.game.section(id))
    }

    /// Each record of a table, with its section.
    fn with_sections<T: Named>(
        self,
    ) -> impl Iterator<Item = (tadb_runtime::View<'a, T>, Section<'a>)> {
        let records = self.pack.all::<T>().enumerate();
        records
            .filter_map(move |(position, record)| Some((record, self.section(T::TABLE, position)?)))
    }
}
