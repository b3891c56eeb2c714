//! What the game makes of a section: a record, a part of one, a menu, or nothing.
//!
//! Invariant: whether a section counts is read off the pack and its origins, not worked out anew.

use foldhash::HashMap;
use tadb_runtime::{Pack, WeaponId};
use tadb_schema::records::{Hud, Translation};
use tadb_schema::{Record, Row, Table};

use super::edits::{Step, Trail};
use super::menus;
use crate::base::Span;
use crate::compile::Compilation;
use crate::input::game::Game;
use crate::input::settings::Folder;
use crate::rules::value::cut;
use crate::rules::{CLASS_SLOTS, Origins};
use crate::syntax::{Section, number, numbered};

const REPEATED: &str = "the game takes an earlier section of this name";
const NOT_READ: &str = "the game does not read this section";

pub(super) enum Role<'a> {
    /// The game reads nothing in it, for this reason.
    Unread(String),
    /// It is a record or, with a `prefix` such as `damage.`, a part of one.
    Record { table: Table, row: Row<'a>, prefix: String },
    /// `[CANBUILD]` itself.
    Menus,
    /// The list of this builder in `[CANBUILD]`.
    Menu(String),
    /// One of the entries that a download file may have.
    Download,
    /// `[Help]`, in which each key is a record.
    Help,
    /// `[TABLEINFO]` of `los.tdf`.
    SightTables,
    /// It is kept whole, as text.
    Kept,
}

/// One version of the sources, and what came of it.
pub(super) struct Version<'a> {
    pub(super) game: &'a Game,
    pub(super) pack: &'a Pack<'a>,
    origins: &'a Origins,
    /// The record that each section made, by where the section's name is.
    records: HashMap<Span, (Table, Row<'a>)>,
    /// Several sections can make up one translation.
    translations: HashMap<&'a str, Row<'a>>,
}

impl<'a> Version<'a> {
    pub(super) fn new(compiled: &'a Compilation, pack: &'a Pack<'_>) -> Self {
        let Compilation { game, origins, .. } = compiled;
        let records = Table::ALL.iter().flat_map(|&table| {
            pack.rows(table).enumerate().filter_map(move |(position, row)| {
                Some((game.section(origins.of(table, position)?).span(), (table, row)))
            })
        });
        let translations = pack.all::<Translation>().map(|it| (it.text(it.text), it.row()));
        Self {
            game,
            pack,
            origins,
            records: records.collect(),
            translations: translations.collect(),
        }
    }

    pub(super) fn role(&self, trail: &Trail<'a>) -> Role<'a> {
        if matches!(self.records.get(&trail.root.span()), Some((Table::GamedataFile, _))) {
            return Role::Kept;
        }
        match trail.steps.split_first() {
            Some((&top, inner)) => {
                inner.iter().fold(self.top(trail.root, top), |role, &step| self.inner(role, step))
            }
            None => Role::Unread("the game reads no key outside a section".into()),
        }
    }

    fn top(&self, root: Section<'a>, step: Step<'a>) -> Role<'a> {
        let (section, file) = (step.section, root.id().file);
        let is = |stem, name: &str| {
            self.game.is_gamedata(file, stem)
                && section.name().eq_ignore_ascii_case(name.as_bytes())
        };
        let record = |(table, row)| Role::Record { table, row, prefix: String::new() };
        match self.records.get(&section.span()) {
            _ if self.game.file(file).folder() == Folder::Download => {
                menus::why_unread(self, root, step).map_or(Role::Download, Role::Unread)
            }
            _ if self.game.is_gamedata(file, "translate") => {
                match self.translations.get(&*self.game.decode(&cut(section.name(), usize::MAX))) {
                    Some(&row) => record((Table::Translation, row)),
                    None => Role::Unread("no language has any text here".into()),
                }
            }
            _ if !step.is_repeat && is("help", "Help") => Role::Help,
            _ if !step.is_repeat && is("sidedata", "CANBUILD") => Role::Menus,
            _ if !step.is_repeat && is("los", "TABLEINFO") => Role::SightTables,
            Some(&made) => record(made),
            None => Role::Unread(self.why_lost(step)),
        }
    }

    fn inner(&self, outer: Role<'a>, step: Step<'a>) -> Role<'a> {
        let name = self.game.decode(step.section.name());
        match outer {
            Role::Unread(_) => outer,
            _ if step.is_repeat => Role::Unread(REPEATED.into()),
            Role::Menus => match menus::not_a_builder(self.pack, &name) {
                Some(reason) => Role::Unread(reason),
                None => Role::Menu(name.into_owned()),
            },
            Role::Record { table, row, prefix } if prefix.is_empty() => match table {
                Table::Weapon if name.eq_ignore_ascii_case("damage") => {
                    Role::Record { table, row, prefix: "damage.".into() }
                }
                Table::Side if let Some(rect) = Hud::LAYOUT.field(&name) => {
                    Role::Record { table, row, prefix: format!("hud.{}.", rect.key) }
                }
                _ => Role::Unread(NOT_READ.into()),
            },
            _ => Role::Unread(NOT_READ.into()),
        }
    }

    /// Why a top-level section made no record.
    fn why_lost(&self, Step { section, is_repeat, .. }: Step<'a>) -> String {
        let (game, pack, file) = (self.game, self.pack, section.id().file);
        let value = |key| section.get(key).map(|entry| entry.value());
        let numbered_in = |stem, prefix| {
            numbered(section.name(), prefix).filter(|_| game.is_gamedata(file, stem))
        };
        let rival = |table, row: Option<usize>| {
            let origin = row.and_then(|position| self.origins.of(table, position));
            origin.map_or("another file".into(), |origin| game.file(origin.file).path())
        };
        match game.file(file).folder() {
            Folder::Weapons => self.why_no_slot(value("id").map(number::int)),
            Folder::Features => {
                let winner = pack.feature(&game.decode(section.name())).map(|it| it.id.0 as usize);
                format!(
                    "the game takes the feature of this name in {}",
                    rival(Table::Feature, winner)
                )
            }
            _ if is_repeat => REPEATED.into(),
            Folder::Units if section.name().eq_ignore_ascii_case(b"UNITINFO") => {
                let Some(name) = value("unitname").filter(|name| !name.is_empty()) else {
                    return "without a `UnitName` there is no unit".into();
                };
                let winner = pack.unit(&game.decode(name)).map(|unit| unit.id.0 as usize - 1);
                format!("the unit of this name comes from {}", rival(Table::Unit, winner))
            }
            _ if game.is_gamedata(file, "moveinfo") => {
                format!("the game reads only [CLASS0] to [CLASS{}]", CLASS_SLOTS - 1)
            }
            _ if numbered_in("sidedata", "SIDE").is_some() => match pack.sides().len() {
                0 => "no side loads; `tadb check` says why".into(),
                sides => format!("the game stops after [SIDE{}]", sides - 1),
            },
            _ if numbered_in("los", "TABLE").is_some() => "the table lies past `numtables`".into(),
            _ => NOT_READ.into(),
        }
    }

    fn why_no_slot(&self, id: Option<i32>) -> String {
        let Some(id) = id else { return "the weapon is skipped: it has no `ID`".into() };
        match u32::try_from(id).ok().and_then(|slot| self.pack.weapon(WeaponId(slot))) {
            Some(winner) => {
                let origin = self.pack.records().element_offset(winner.record());
                let origin = origin.and_then(|position| self.origins.of(Table::Weapon, position));
                let file =
                    origin.map(|origin| self.game.file(origin.file).path()).unwrap_or_default();
                format!("the weapon is replaced: [{}] in {file} takes slot {id}", winner.section())
            }
            None => {
                let last = self.game.settings().limits.weapons - 1;
                format!("the weapon is skipped: its ID {id} is outside 0-{last}")
            }
        }
    }
}
