//! Names as the game compares them, and the sections that they find.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::ops::Deref;

use tadb_schema::index::{self, Slot};
use tadb_schema::{Table, fold};

use super::value::cut;
use super::{Log, Outcome};
use crate::syntax::{KeyValue, NodeId, Section};

/// A name that is equal to, and sorts with, the same name in any case.
#[derive(Clone)]
pub(super) struct Name<'a> {
    /// The first eight bytes, folded: most comparisons need no more.
    prefix: u64,
    bytes: Cow<'a, [u8]>,
}

impl<'a> Name<'a> {
    /// The first `width` bytes of `text`.
    #[inline]
    pub(super) fn new(text: &'a [u8], width: usize) -> Self {
        let bytes = cut(text, width);
        Self { prefix: fold::prefix(&bytes), bytes }
    }

    /// A key that is not stray, and so has no carriage return to lose.
    #[inline]
    pub(super) fn key(key: &'a [u8]) -> Self {
        Self { prefix: fold::prefix(key), bytes: key.into() }
    }

    pub(super) fn owned(name: Vec<u8>) -> Self {
        Self { prefix: fold::prefix(&name), bytes: name.into() }
    }

    #[inline]
    pub(super) fn whole(text: &'a [u8]) -> Self {
        Self::new(text, usize::MAX)
    }
}

impl Deref for Name<'_> {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.bytes
    }
}

impl Ord for Name<'_> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.prefix.cmp(&other.prefix).then_with(|| fold::cmp(self, other))
    }
}

impl PartialOrd for Name<'_> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Name<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.prefix == other.prefix && fold::eq(self, other)
    }
}

impl Eq for Name<'_> {}

/// A section that will be a record.
pub(super) struct Definition<'a> {
    pub(super) id: u32,
    pub(super) name: Name<'a>,
    pub(super) section: Section<'a>,
}

impl<'a> Definition<'a> {
    /// Gives `sections` the ids from 0.
    pub(super) fn numbered(sections: Vec<(Name<'a>, Section<'a>)>) -> impl Iterator<Item = Self> {
        (0..).zip(sections).map(|(id, (name, section))| Self { id, name, section })
    }
}

/// A key that names a unit.
#[derive(Clone)]
pub(super) struct UnitName<'a> {
    /// The unit's own name or, if it is absent, the one that is written.
    pub(super) name: Name<'a>,
    /// The unit's position, unless it is absent.
    pub(super) position: Option<usize>,
    pub(super) at: NodeId,
}

/// The sections of one table in id order, with an index of their names.
pub(super) struct NameTable<'a> {
    pub(super) all: Vec<Definition<'a>>,
    slots: Vec<Slot>,
}

impl<'a> NameTable<'a> {
    /// The lowest id of this name, and its position. An empty name finds nothing.
    #[inline]
    pub(super) fn find(&self, name: &[u8]) -> Option<(usize, &Definition<'a>)> {
        index::find(&self.slots, &self.all, name, |definition| fold::eq(name, &definition.name))
            .filter(|_| !name.is_empty())
    }

    /// The unit that the value of `entry` names, in a table of units.
    pub(super) fn unit(&self, entry: KeyValue<'a>) -> UnitName<'a> {
        let written = Name::new(entry.value(), super::units::UNITNAME.width);
        let (position, name) =
            self.find(&written).map(|(at, unit)| (at, unit.name.clone())).unzip();
        UnitName { name: name.unwrap_or(written), position, at: entry.into() }
    }

    /// Notes each record that no name can reach, since a lower id has its name.
    pub(super) fn note_shadowed(&self, log: &mut Log<'_>, table: Table) {
        for later in &self.all {
            if let Some((_, first)) = self.find(&later.name).filter(|(_, it)| it.id != later.id) {
                log.note(later.section, Outcome::Shadowed { table, first: first.section.id() });
            }
        }
    }
}

impl<'a> FromIterator<Definition<'a>> for NameTable<'a> {
    fn from_iter<I: IntoIterator<Item = Definition<'a>>>(definitions: I) -> Self {
        let all = Vec::from_iter(definitions);
        let hashes = Vec::from_iter(all.iter().map(|definition| fold::hash(&definition.name)));
        Self { slots: index::build(&hashes), all }
    }
}

/// The sections of every table that a name can point into.
#[derive(Clone, Copy)]
pub(super) struct NameTables<'a> {
    pub(super) weapons: &'a NameTable<'a>,
    pub(super) classes: &'a NameTable<'a>,
    pub(super) units: &'a NameTable<'a>,
    pub(super) sound_categories: &'a NameTable<'a>,
    pub(super) features: &'a NameTable<'a>,
}

impl<'a> NameTables<'a> {
    #[inline]
    pub(super) fn find(self, table: Table, name: &[u8]) -> Option<&'a Definition<'a>> {
        let names = match table {
            Table::Weapon => self.weapons,
            Table::MovementClass => self.classes,
            Table::Unit => self.units,
            Table::SoundCategory => self.sound_categories,
            Table::Feature => self.features,
            _ => return None,
        };
        names.find(name).map(|(_, definition)| definition)
    }
}
