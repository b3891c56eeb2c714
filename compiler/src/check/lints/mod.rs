//! Says what the game will do with a fault, and how to mend it: all the words of diagnostics.
//!
//! Invariant: one cause gives one diagnostic. A fault that loses a definition says so with
//! `Checker::mark_lost`, and the users of that name then stay silent. Text that a lost `;` or `]` has
//! put in the wrong section is muted as a whole. A headline says what the original executable does,
//! and a note what the pack holds where that differs.

mod builds;
mod comments;
mod companions;
mod features;
mod files;
mod headers;
mod layers;
mod menus;
mod references;
mod refusals;
mod repeats;
mod run_on;
mod sides;
mod slots;
mod syntax;
mod units;
mod values;
mod weapons;

use tadb_runtime::{Pack, View};
use tadb_schema::{Named, Row, Table};

pub(crate) use self::headers::misplaced_text;
pub(crate) use self::layers::layers;
pub(crate) use self::slots::{free_classes, free_weapon_slots};
pub(crate) use self::syntax::{size_limits, syntax, syntax_of_pages};
use super::Checker;
use super::diagnostics::{Code, Fault, Level, Place};
use crate::input::game::Game;
use crate::pack::TooLarge;
use crate::rules::{Decision, Decisions, Outcome, Reason, RecordId, name_of};
use crate::syntax::Section;

const OVERWRITES: &str = "makes the game overwrite other memory";

/// Words the decisions that can be told from the text alone.
pub(super) fn decisions(cx: &mut Checker<'_>, decisions: &Decisions) {
    let (game, mut unknown_keys) = (cx.game, values::UnknownKeys::default());
    let is_one_fault = |a: &Decision, b: &Decision| {
        a.node.section == b.node.section
            && matches!((a.outcome, b.outcome), (Outcome::ShortLine, Outcome::ShortLine))
    };
    for run in decisions.runs(is_one_fault) {
        let Decision { node, outcome } = run[0];
        let (section, entry) = (game.section(node.section), game.field(node));
        match (outcome, entry) {
            (Outcome::Dropped(reason), _) => dropped(cx, run[0], reason),
            (Outcome::UnknownKey(keys), Some(entry)) => unknown_keys.report(cx, entry, keys),
            (Outcome::Unpaired(field), Some(entry)) => weapons::unpaired_art(cx, entry, field),
            (Outcome::Misread(field), Some(entry)) => values::misread(cx, field, entry),
            (Outcome::Cut { width, is_display_text }, Some(entry)) => {
                values::text_cut(cx, entry, width as usize, is_display_text)
            }
            (Outcome::Cut { width, .. }, None) => weapons::name_cut(cx, section, width as usize),
            (Outcome::EmptyText(field), Some(entry)) => features::empty_object(cx, entry, field),
            (Outcome::Shadowed { table: Table::MovementClass, first }, _) => {
                repeats::class_name(cx, game.section(first), section)
            }
            (Outcome::Shadowed { table: Table::SoundCategory, first }, _) => {
                repeats::section(cx, game.section(first), section)
            }
            (Outcome::FailsInRetail(formality), _) => {
                units::fails_in_retail(cx, section, entry, formality)
            }
            (Outcome::YardMapSize { letters, cells, is_filled }, _) => {
                units::yard_map(cx, section, entry, [letters, cells], is_filled)
            }
            (Outcome::ShortLine, Some(first)) => values::short_los_lines(cx, first, run.len()),
            _ => {}
        }
    }
}

fn dropped(cx: &mut Checker<'_>, Decision { node, .. }: Decision, reason: Reason) {
    let game = cx.game;
    let section = game.section(node.section);
    match reason {
        Reason::Overwritten { by, harmless } => {
            if let Some((earlier, later)) = game.field(node).zip(game.field(by)) {
                repeats::key(cx, earlier, later, harmless);
            }
        }
        Reason::Repeated { first } => repeats::section(cx, game.section(first), section),
        Reason::NotRead { parent, expected } => {
            repeats::not_read(cx, game.section(parent), section, expected)
        }
        Reason::NoSlot { id } => weapons::skipped(cx, section, id.and_then(|id| game.field(id))),
        Reason::NotAClass => units::class_not_read(cx, section),
        Reason::NoUnitInfo => units::no_unit(cx, game.document(node.section.file), None),
        Reason::NoUnitName => units::no_unit(cx, game.document(node.section.file), Some(section)),
        Reason::UnitNameTaken { by, is_named_after } => {
            units::duplicate(cx, game.section(by), section, is_named_after)
        }
        Reason::NotASide => sides::misnamed(cx, section),
        Reason::PastLastSide { read } => sides::not_reached(cx, section, read),
        Reason::LacksRectangles { missing } => sides::missing_rectangles(cx, section, missing),
        Reason::SixthEntry => menus::sixth_entry(cx, section),
        Reason::VoidEntry(key) => menus::void_entry(cx, section, key),
        _ => {}
    }
}

/// The lints that need the linked rules.
pub(super) fn linked(cx: &mut Checker<'_>, pack: &Pack<'_>, decisions: &Decisions) {
    let rules = Rules { pack, game: cx.game, decisions };
    weapons::check_reference_file(cx, pack);
    references::check(cx, rules);
    builds::check(cx, rules);
    menus::check(cx, rules);
    weapons::check(cx, rules);
    units::check(cx, rules);
    features::check(cx, rules);
    sides::check_huds(cx, rules);
    values::check_meteor(cx, rules);
    companions::check(cx, rules);
    files::check(cx, rules);
}

pub(super) fn pack_too_large(cx: &mut Checker<'_>, TooLarge(size): &TooLarge) {
    cx.report(Level::Error, Code::LimitPassed, Place::Nowhere, || {
        Fault::new(format!("the pack would be {} MiB, which passes the limit of 1 GiB", size >> 20))
    });
}

/// A pack, with the way back from its records to their text.
#[derive(Clone, Copy)]
struct Rules<'a> {
    pack: &'a Pack<'a>,
    game: &'a Game,
    decisions: &'a Decisions,
}

impl<'a> Rules<'a> {
    fn section(self, table: Table, position: usize) -> Option<Section<'a>> {
        self.decisions.of(table, position).map(|id| self.game.section(id))
    }

    fn name(self, record: RecordId) -> &'a str {
        name_of(self.pack, record)
    }

    fn unit_name(self, position: u32) -> &'a str {
        self.name(RecordId { table: Table::Unit, position })
    }

    /// Each record of a table, with its section.
    fn with_sections<T: Named>(self) -> impl Iterator<Item = (View<'a, T>, Section<'a>)> {
        let records = self.pack.all::<T>().enumerate();
        records
            .filter_map(move |(position, record)| Some((record, self.section(T::TABLE, position)?)))
    }

    /// The same for code that treats all tables alike.
    fn rows_with_sections(self, table: Table) -> impl Iterator<Item = (Row<'a>, Section<'a>)> {
        let rows = self.pack.rows(table).enumerate();
        rows.filter_map(move |(position, row)| Some((row, self.section(table, position)?)))
    }
}
