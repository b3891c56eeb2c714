//! What the rules decided about each key and section, as data.
//!
//! The code that applies a rule notes its decision here. Diagnostics, `why`, `slots`, edits with no
//! effect and fixes only put these into words.
//!
//! Invariant: a key that has neither a [`Source`] nor a [`Decision`], itself or through a section
//! around it, was never looked at by the game.

use tadb_schema::{Field, Table};

use super::keys::KeyTable;
use super::trace::{Detail, RecordId, Source};
use crate::syntax::{NodeId, SectionId};

/// One thing that a rule did with a key or a section.
#[derive(Clone, Copy)]
pub(crate) struct Decision {
    pub(crate) node: NodeId,
    pub(crate) outcome: Outcome,
}

/// What became of a key or a section, where that is not simply what it says.
#[derive(Clone, Copy)]
pub(crate) enum Outcome {
    /// Nothing of it is stored.
    Dropped(Reason),
    /// The key is none of these. It is kept as text, where its record keeps such keys.
    UnknownKey(&'static KeyTable),
    /// The key is kept as text and not read, for lack of the field's `only_with`.
    Unpaired(&'static Field),
    /// The value is not just a number, or does not fit the field.
    Misread(&'static Field),
    /// The value, or the section's name, is longer than the game keeps.
    Cut { width: u32, is_display_text: bool },
    /// The key of this text field is written with no value.
    EmptyText(&'static Field),
    /// The name finds no record of `table`.
    Unresolved { table: Table, user: Option<RecordId>, role: Role },
    /// The section is a record, but its name finds the earlier record `first`.
    Shadowed { table: Table, first: SectionId },
    /// The original executable does not load the unit whole.
    FailsInRetail(Formality),
    /// A yard map has another number of letters than the footprint has cells.
    YardMapSize { letters: u32, cells: u32, is_filled: bool },
    /// A line of sight has fewer points than its count.
    ShortLine,
    /// The entry is stored, but lies past the end of the executable's list for this unit.
    OverrunsList { builder: u32 },
    /// The download entry takes over a gadget that is not there, or that is not meant for a unit.
    NoSuchButton { builder: u32, page: u8, button: u8 },
    /// The key says how many records a table has.
    CountsRecords(Table),
    /// Only when traced: a rule changed the field of the section's record after it was read.
    Adjusted(&'static Field),
    /// Only when traced: the field of the section's record is that of the class at this position.
    Inherited { field: &'static Field, class: u32 },
}

/// Why a key or a section is not stored. Units are named by their position.
#[derive(Clone, Copy)]
pub(crate) enum Reason {
    /// The key is set again. That is `harmless` where the game does not read it.
    Overwritten { by: NodeId, harmless: bool },
    /// The game finds an earlier section of the name.
    Repeated { first: SectionId },
    /// The game looks for no such section within `parent`, only for those `expected`.
    NotRead { parent: SectionId, expected: &'static [&'static str] },
    /// The key comes after a missing number.
    PastGap { prefix: &'static str, missing: u32 },
    /// The key of a builder's list is not `canbuild` and a number from 1. The list ends at `missing`.
    NotNumbered { missing: u32 },
    /// Its number is above the value of this key.
    PastCount(&'static str),
    /// The game skips an empty value here.
    Empty,

    /// The weapon's `ID` is absent, or outside the table.
    NoSlot { id: Option<NodeId> },
    /// A weapon that is listed later has the slot.
    SlotTaken { slot: u32, by: SectionId },
    /// The section of `moveinfo.tdf` is none of the 32 that the game asks for.
    NotAClass,
    /// The unit's movement class, at this position, supplies the value.
    ByClass { class: u32 },
    /// The file has no `[UNITINFO]`.
    NoUnitInfo,
    /// The `[UNITINFO]` has no `UnitName`.
    NoUnitName,
    /// Another file has the `UnitName`, and is named after it or else listed first.
    UnitNameTaken { by: SectionId, is_named_after: bool },

    /// The section's name starts as a side's does, but is not `SIDE` and a number.
    NotASide,
    /// The game stops after this many sides.
    PastLastSide { read: u32 },
    /// The side lacks these HUD rectangles, one bit for each.
    LacksRectangles { missing: u32 },
    /// Another side lacks a rectangle, so none loads.
    NoSideLoads,

    /// The unit has no `Builder` flag, so the computer player has no list for it.
    NotABuilder { unit: u32, is_download: bool },
    /// The computer player's list is full. `last_download` is the last download entry in it.
    ListFull { builder: u32, last_download: Option<SectionId>, is_download: bool },
    /// A download file has only five entries.
    SixthEntry,
    /// The download entry lacks this key.
    VoidEntry(&'static str),
    /// A later download entry has the button.
    ButtonTaken { builder: u32, by: NodeId, page: u8, button: u8, is_other_unit: bool },
    /// The download entry is on no page.
    NoPage { builder: u32 },
}

/// What a name that finds nothing was meant for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// It is the value of the key that it stands at.
    Value,
    /// It is a key of `[DAMAGE]`.
    DamageTarget,
    /// It names the builder of a list in `[CANBUILD]`.
    ListBuilder,
    /// It is an entry of such a list.
    ListEntry,
    /// It names the builder of a download entry.
    DownloadBuilder,
    /// It names the unit of a download entry or of a page's button.
    Button,
}

/// What the original executable demands of a unit.
#[derive(Clone, Copy)]
pub(crate) enum Formality {
    Copyright,
    Version,
    FileName,
}

/// Where one thread notes decisions.
pub(crate) struct Log<'a> {
    pub(super) detail: Detail<'a>,
    pub(super) decisions: Vec<Decision>,
    pub(super) sources: Vec<Source>,
}

impl<'a> Log<'a> {
    pub(super) fn new(detail: Detail<'a>) -> Self {
        Self { detail, decisions: Vec::new(), sources: Vec::new() }
    }

    #[cold]
    pub(super) fn note(&mut self, node: impl Into<NodeId>, outcome: Outcome) {
        self.decisions.push(Decision { node: node.into(), outcome });
    }

    pub(super) fn dropped(&mut self, node: impl Into<NodeId>, reason: Reason) {
        self.note(node, Outcome::Dropped(reason));
    }

    #[inline(always)]
    pub(super) fn is_tracing(&self) -> bool {
        !matches!(self.detail, Detail::Faults)
    }
}
