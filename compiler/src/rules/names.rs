//! Names as the game compares them, and the sections that were chosen under them.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::ops::Deref;

use tadb_schema::index::{self, Slot};
use tadb_schema::{Table, fold};

use super::value::cut;
use crate::syntax::Section;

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
pub(super) struct Choice<'a> {
    pub(super) id: u32,
    pub(super) name: Name<'a>,
    pub(super) section: Section<'a>,
}

/// The sections of one table in id order, with an index of their names.
pub(super) struct Chosen<'a> {
    pub(super) all: Vec<Choice<'a>>,
    slots: Vec<Slot>,
}

impl<'a> Chosen<'a> {
    /// The lowest id of this name, and its position. An empty name finds nothing.
    #[inline]
    pub(super) fn find(&self, name: &[u8]) -> Option<(usize, &Choice<'a>)> {
        index::find(&self.slots, &self.all, name, |choice| fold::eq(name, &choice.name))
            .filter(|_| !name.is_empty())
    }

    /// Each choice that no name can reach, after the lower one that has its name.
    pub(super) fn shadowed(&self) -> impl Iterator<Item = (&Choice<'a>, &Choice<'a>)> {
        let pairs = self.all.iter().filter_map(|choice| Some((self.find(&choice.name)?.1, choice)));
        pairs.filter(|(first, choice)| first.id != choice.id)
    }
}

impl<'a> FromIterator<Choice<'a>> for Chosen<'a> {
    fn from_iter<I: IntoIterator<Item = Choice<'a>>>(choices: I) -> Self {
        let all = Vec::from_iter(choices);
        Self { slots: index::build(all.iter().map(|choice| &*choice.name)), all }
    }
}

/// The chosen sections of every table that a name can point into.
#[derive(Clone, Copy)]
pub(super) struct Directories<'a, 'b> {
    pub(super) weapons: &'b Chosen<'a>,
    pub(super) classes: &'b Chosen<'a>,
    pub(super) units: &'b Chosen<'a>,
    pub(super) sound_categories: &'b Chosen<'a>,
    pub(super) features: &'b Chosen<'a>,
}

impl<'a, 'b> Directories<'a, 'b> {
    #[inline]
    pub(super) fn find(self, table: Table, name: &[u8]) -> Option<&'b Choice<'a>> {
        let chosen = match table {
            Table::Weapon => self.weapons,
            Table::MovementClass => self.classes,
            Table::Unit => self.units,
            Table::SoundCategory => self.sound_categories,
            Table::Feature => self.features,
            _ => return None,
        };
        chosen.find(name).map(|(_, choice)| choice)
    }
}
