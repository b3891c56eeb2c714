//! Says in a few words why the game dropped a key or a section.

use tadb_schema::Table;

use super::{Dropped, Traced};
use crate::rules::{CLASS_SLOTS, ENTRIES_TO_A_FILE, Reason, RecordId, name_of};
use crate::syntax::{SectionId, number};

pub(crate) const UNREAD_KEY: &str = "the game does not read this key";
pub(crate) const UNREAD_SECTION: &str = "the game does not read this section";

impl Traced<'_> {
    pub(crate) fn in_words(&self, (node, reason): Dropped) -> String {
        let game = self.game;
        let name = |table, position| name_of(self.pack, RecordId { table, position });
        let path = |section: SectionId| game.file(section.file).path();
        match reason {
            Reason::Overwritten { by, .. } if by.section != node => {
                "a later section sets it again".into()
            }
            Reason::Overwritten { .. } => {
                "the key is set again further down, and the last one wins".into()
            }
            Reason::Repeated { first } if first.file == node.file => {
                "the game takes an earlier section of this name".into()
            }
            Reason::Repeated { first } => {
                format!("the game takes the section of this name in {}", path(first))
            }
            Reason::NotRead { .. } | Reason::NotASide | Reason::NoUnitInfo => UNREAD_SECTION.into(),
            Reason::PastGap { prefix, missing } => {
                format!("it lies past a gap: the game stops at the missing `{prefix}{missing}`")
            }
            Reason::NotNumbered { .. } => UNREAD_KEY.into(),
            Reason::PastCount(key) => format!("it lies past `{key}`"),
            Reason::Empty => "an empty value is skipped".into(),
            Reason::NoSlot { id: None } => "the weapon is skipped: it has no `ID`".into(),
            Reason::NoSlot { id: Some(id) } => {
                let (id, last) =
                    (number::int(game.text_of(id).0), game.settings().limits.weapons - 1);
                format!("the weapon is skipped: its ID {id} is outside 0-{last}")
            }
            Reason::SlotTaken { slot, by } => {
                let winner = game.quote(game.section(by).name());
                format!("the weapon is replaced: [{winner}] in {} takes slot {slot}", path(by))
            }
            Reason::NotAClass => {
                format!("the game reads only [CLASS0] to [CLASS{}]", CLASS_SLOTS - 1)
            }
            Reason::ByClass { class } => {
                let class = name(Table::MovementClass, class);
                format!("it is overridden by the movement class {class}")
            }
            Reason::NoUnitName => "without a `UnitName` there is no unit".into(),
            Reason::UnitNameTaken { by, .. } => {
                format!("the unit of this name comes from {}", path(by))
            }
            Reason::PastLastSide { read: 0 } => "the game stops at the missing [SIDE0]".into(),
            Reason::PastLastSide { read } => format!("the game stops after [SIDE{}]", read - 1),
            Reason::LacksRectangles { .. } | Reason::NoSideLoads => {
                "no side loads; `tadb check` says why".into()
            }
            Reason::NotABuilder { unit, .. } => format!(
                "{} is not a builder, so the computer player has no list for it",
                name(Table::Unit, unit)
            ),
            Reason::ListFull { builder, .. } => {
                format!("the list of {} is full before this entry", name(Table::Unit, builder))
            }
            Reason::SixthEntry => {
                format!("the game reads only the first {ENTRIES_TO_A_FILE} entries of a file")
            }
            Reason::VoidEntry(_) => "an entry needs both `UNITMENU` and `UNITNAME`".into(),
            Reason::ButtonTaken { by, .. } => {
                format!(
                    "{} in {} takes the button",
                    game.quote(game.text_of(by).0),
                    path(by.section)
                )
            }
            Reason::NoPage { .. } => "the entry is on no page".into(),
        }
    }
}
