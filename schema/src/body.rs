//! The root of the archive: one flat array for each kind of record, and what finds them.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::flat::{Placed, peel};
use crate::index::{self, Slot};
use crate::records::*;
use crate::{HalfDigest, Hashes, Layout, List, Record, Row, Rows, Span, Text};

/// A record with an array of its own in the [`Body`].
pub trait Stored: Record {
    /// That array.
    const ARRAY: Array;

    /// The array, in a pack.
    fn slice<'a>(slices: &Slices<'a>) -> &'a [Self];

    /// The array, while it is being filled.
    fn rows_mut(arrays: &mut Arrays) -> &mut Vec<Self>;
}

/// A record of a [`Table`]: hashed on its own, and found by name.
pub trait Named: Stored {
    /// That table.
    const TABLE: Table;

    /// The name that identifies the record.
    fn identity(&self) -> Text;
}

/// Arrays of records and their strings, built or archived, for code that works from field tables.
pub trait Store: Sync {
    /// The string pool.
    fn pool(&self) -> &[u8];

    /// The bytes of an array.
    fn bytes(&self, array: Array) -> &[u8];

    /// The records of an array.
    fn rows(&self, array: Array) -> Rows<'_>
    where
        Self: Sized,
    {
        Rows::new(self, array.layout(), self.bytes(array))
    }
}

/// What a pack knows of one table beside its records.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct TableInfo {
    /// The hashes of the whole table.
    pub hashes: Hashes,
    /// Its records' content hashes in [`Body::record_hashes`].
    pub content: Span,
    /// Their gameplay hashes there, or none if all are zero.
    pub gameplay: Span,
    /// Its part of [`Body::name_slots`].
    pub name_slots: Span,
}

/// What an open pack has for one table beside its records.
#[derive(Clone, Copy, Default)]
pub struct TableSlices<'a> {
    /// The hashes of the whole table, unless the pack is damaged.
    pub hashes: Option<&'a Hashes>,
    content: &'a [HalfDigest],
    gameplay: &'a [HalfDigest],
    /// The index of its names.
    pub name_slots: &'a [Slot],
}

impl TableSlices<'_> {
    /// The hashes of the record at a position, if there is one.
    #[inline]
    pub fn record_hashes(&self, position: usize) -> Option<Hashes> {
        let gameplay = self.gameplay.get(position).copied().unwrap_or_default().into();
        Some(Hashes { content: (*self.content.get(position)?).into(), gameplay })
    }
}

/// Spells out the body and the enums over its arrays from one line for each array.
macro_rules! body {
    (
        tables { $($table:ident: $named:ident by $name:ident,)* }
        lists { $($list:ident: $item:ident,)* }
    ) => {
        body!(arrays { $($table: $named,)* $($list: $item,)* });

        /// A table of rules. Hashes, dumps and diffs go by these, in this order.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Table {
            $(#[doc = concat!("The table of [`", stringify!($named), "`].")] $named,)*
        }

        impl Table {
            /// Every table.
            pub const ALL: &[Self] = &[$(Self::$named),*];

            /// The array of its records.
            pub const fn array(self) -> Array {
                match self { $(Self::$named => Array::$named,)* }
            }

            /// The key of the field that names a record.
            pub const fn name_key(self) -> &'static str {
                match self { $(Self::$named => stringify!($name),)* }
            }

            /// [`Named::identity`] of `row`, which is a record of this table.
            #[inline]
            pub fn identity(self, row: Row<'_>) -> Text {
                row.read_at(match self { $(Self::$named => core::mem::offset_of!($named, $name),)* })
            }
        }

        impl Slices<'_> {
            /// The first record of a table that has this name, in any case.
            pub fn row_named(&self, table: Table, name: &[u8]) -> Option<Row<'_>> {
                let slots = self.table(table).name_slots;
                let is_named = |text: Text| text.is(name, self.pool);
                Some(match table {$(
                    Table::$named => {
                        Row::new(self, index::find(slots, self.$table, name, |it| is_named(it.$name))?.1)
                    }
                )*})
            }
        }

        $(impl Named for $named {
            const TABLE: Table = Table::$named;

            #[inline]
            fn identity(&self) -> Text {
                self.$name
            }
        })*
    };

    (arrays { $($array:ident: $record:ident,)* }) => {
        /// The root of a pack's archive: where each of its parts lies, in the order that they do.
        #[derive(Default, rkyv::Archive, rkyv::Serialize)]
        pub struct Body {
            $(
                #[doc = concat!("Every [`", stringify!($record), "`].")]
                pub $array: Placed<$record>,
            )*
            /// A NUL, then every distinct string once, as [`Text::append`] writes it.
            pub pool: Placed<u8>,
            /// For each weapon slot up to the last one taken, its place in `weapons`, or `u32::MAX`.
            pub weapon_rows: Placed<u32>,
            /// The name index of each table in turn.
            pub name_slots: Placed<Slot>,
            /// The hashes of each table's records in turn.
            pub record_hashes: Placed<HalfDigest>,
            /// One for each [`Table`].
            pub tables: Placed<TableInfo>,
            /// What the pack that this one was upgraded from did not hold: a word to a line.
            pub missing: Placed<u8>,
            /// [`LAYOUTS`](crate::LAYOUTS). It is the last part in every format.
            pub layouts: Placed<u8>,
        }

        impl Body {
            /// Says which bytes of the buffer hold an array.
            pub fn place(&mut self, array: Array, bytes: Range<usize>) {
                match array { $(Array::$record => self.$array = bytes.into(),)* }
            }
        }

        /// The parts of an open pack. They are found once, so that a lookup follows no offset.
        pub struct Slices<'a> {
            $($array: &'a [$record],)*
            /// See [`Body::pool`].
            pub pool: &'a [u8],
            /// See [`Body::weapon_rows`].
            pub weapon_rows: &'a [u32],
            /// See [`Body::missing`].
            pub missing: &'a [u8],
            tables: [TableSlices<'a>; Table::ALL.len()],
        }

        impl ArchivedBody {
            /// Finds every part.
            pub fn slices(&self) -> Slices<'_> {
                Slices {
                    $($array: peel(&self.$array),)*
                    pool: peel(&self.pool),
                    weapon_rows: peel(&self.weapon_rows),
                    missing: peel(&self.missing),
                    tables: core::array::from_fn(|n| self.table(n).unwrap_or_default()),
                }
            }
        }

        /// Records that are not yet in a pack, with their strings.
        #[derive(Default)]
        pub struct Arrays {
            $(
                #[doc = concat!("Each [`", stringify!($record), "`].")]
                pub $array: Vec<$record>,
            )*
            /// What their texts point into.
            pub pool: Vec<u8>,
        }

        impl Arrays {
            /// Gives an array `len` records, of which new ones are zero.
            pub fn resize(&mut self, array: Array, len: usize) {
                match array { $(Array::$record => self.$array.resize(len, Zeroable::zeroed()),)* }
            }

            /// The bytes of an array, to change.
            pub fn bytes_mut(&mut self, array: Array) -> &mut [u8] {
                match array { $(Array::$record => bytemuck::cast_slice_mut(&mut self.$array),)* }
            }
        }

        /// One of the body's arrays of records. Those of the tables come first, in their order.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Array {
            $(#[doc = concat!("The array of [`", stringify!($record), "`].")] $record,)*
        }

        impl Array {
            /// Every array, in stored order.
            pub const ALL: &[Self] = &[$(Self::$record),*];

            /// Its name in the body, and in JSON.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$record => stringify!($array),)* }
            }

            /// The field table of its records.
            #[inline]
            pub const fn layout(self) -> &'static Layout {
                match self { $(Self::$record => $record::LAYOUT,)* }
            }
        }

        impl Store for Arrays {
            #[inline]
            fn pool(&self) -> &[u8] {
                &self.pool
            }

            #[inline]
            fn bytes(&self, array: Array) -> &[u8] {
                match array { $(Array::$record => bytemuck::cast_slice(&self.$array),)* }
            }
        }

        impl Store for Slices<'_> {
            #[inline]
            fn pool(&self) -> &[u8] {
                self.pool
            }

            #[inline]
            fn bytes(&self, array: Array) -> &[u8] {
                match array { $(Array::$record => bytemuck::cast_slice(self.$array),)* }
            }
        }

        $(impl Stored for $record {
            const ARRAY: Array = Array::$record;

            #[inline]
            fn slice<'a>(slices: &Slices<'a>) -> &'a [Self] {
                slices.$array
            }

            #[inline]
            fn rows_mut(arrays: &mut Arrays) -> &mut Vec<Self> {
                &mut arrays.$array
            }
        })*
    };
}

body! {
    tables {
        weapons: Weapon by section,
        movement_classes: MovementClass by name,
        units: Unit by unitname,
        sides: Side by name,
        sound_categories: SoundCategory by name,
        features: Feature by section,
        unresolved_menus: UnresolvedMenu by builder,
        sounds: Sound by section,
        category_descriptions: CategoryDescription by section,
        los: LosTable by section,
        meteor: Meteor by section,
        translations: Translation by text,
        help: HelpLine by line,
        general: General by section,
        version: Version by section,
        gamedata: GamedataFile by file,
    }
    lists {
        pairs: Pair,
        tokens: Token,
        damage: Damage,
        menu_buttons: MenuButton,
        builds: BuildEntry,
        event_sounds: EventSounds,
        variants: SoundVariant,
        los_lines: LosLine,
        points: Point,
        sections: GamedataSection,
        categories: Category,
        members: Member,
    }
}

impl Table {
    /// Its name in JSON and on the command line.
    pub const fn name(self) -> &'static str {
        self.array().name()
    }

    /// The name that identifies `row`, which is a record of this table.
    #[inline]
    pub fn name_of(self, row: Row<'_>) -> &str {
        row.text(self.identity(row))
    }

    /// The field table of its records.
    pub const fn layout(self) -> &'static Layout {
        self.array().layout()
    }
}

impl Arrays {
    /// Adds a text to the pool.
    #[inline]
    pub fn push_text(&mut self, text: &str) -> Text {
        Text::append(&mut self.pool, text.as_bytes())
    }

    /// The records that were added to their array since it had `start` of them.
    #[inline]
    pub fn list_from<T: Stored>(&mut self, start: usize) -> List<T> {
        Span::between(start, T::rows_mut(self).len()).into()
    }
}

impl ArchivedBody {
    fn table(&self, n: usize) -> Option<TableSlices<'_>> {
        let info = peel(&self.tables).get(n)?;
        Some(TableSlices {
            hashes: Some(&info.hashes),
            content: info.content.of(peel(&self.record_hashes)),
            gameplay: info.gameplay.of(peel(&self.record_hashes)),
            name_slots: info.name_slots.of(peel(&self.name_slots)),
        })
    }
}

impl<'a> Slices<'a> {
    /// The hashes and the index of a table.
    #[inline]
    pub fn table(&self, table: Table) -> TableSlices<'a> {
        self.tables[table as usize]
    }
}
