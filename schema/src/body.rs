//! The root of the archive: one flat array for each kind of record, and what finds them.

use bytemuck::{Pod, Zeroable};

use crate::flat::{AsFlat, peel};
use crate::index::Slot;
use crate::records::*;
use crate::{Hashes, Layout, Record, Row, Rows, Span, Text};

/// A record with an array of its own in the [`Body`].
pub trait Stored: Record {
    /// That array.
    const ARRAY: Array;

    /// The array, in a pack.
    fn archived(body: &ArchivedBody) -> &[Self];

    /// The array, in a pack that is being built.
    fn rows_mut(body: &mut Body) -> &mut Vec<Self>;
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
    /// Its records' part of [`Body::record_hashes`].
    pub record_hashes: Span,
    /// Its part of [`Body::name_slots`].
    pub name_slots: Span,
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

            /// The name that identifies `row`, which is a record of this table.
            #[inline]
            pub fn name_of(self, row: Row<'_>) -> Text {
                row.read_at(match self { $(Self::$named => core::mem::offset_of!($named, $name),)* })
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
        /// Everything in a pack but its header.
        #[derive(Default, rkyv::Archive, rkyv::Serialize)]
        pub struct Body {
            /// What [`describe_layouts`](crate::describe_layouts) wrote.
            #[rkyv(with = AsFlat)]
            pub layouts: Vec<u8>,
            /// Every distinct string once, each followed by a NUL. The empty one comes first.
            #[rkyv(with = AsFlat)]
            pub pool: Vec<u8>,
            $(
                #[doc = concat!("Every [`", stringify!($record), "`].")]
                #[rkyv(with = AsFlat)]
                pub $array: Vec<$record>,
            )*
            /// For each weapon slot up to the last one taken, its place in `weapons`, or `u32::MAX`.
            #[rkyv(with = AsFlat)]
            pub weapon_rows: Vec<u32>,
            /// The name index of each table in turn.
            #[rkyv(with = AsFlat)]
            pub name_slots: Vec<Slot>,
            /// The hashes of each table's records in turn.
            #[rkyv(with = AsFlat)]
            pub record_hashes: Vec<Hashes>,
            /// One for each [`Table`].
            #[rkyv(with = AsFlat)]
            pub tables: Vec<TableInfo>,
        }

        /// One of the body's arrays of records.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

        impl Body {
            /// Makes room for `rows` more records in an array.
            pub fn reserve(&mut self, array: Array, rows: usize) {
                match array { $(Array::$record => self.$array.reserve(rows),)* }
            }

            /// Appends records, given as the bytes of an array of their kind, and says where.
            #[inline]
            pub fn append(&mut self, array: Array, bytes: &[u8]) -> Span {
                match array { $(Array::$record => append(&mut self.$array, bytemuck::cast_slice(bytes)),)* }
            }

            /// The bytes of an array, to edit.
            #[inline]
            pub fn bytes_mut(&mut self, array: Array) -> &mut [u8] {
                match array { $(Array::$record => bytemuck::cast_slice_mut(&mut self.$array),)* }
            }
        }

        impl Store for Body {
            #[inline]
            fn pool(&self) -> &[u8] {
                &self.pool
            }

            #[inline]
            fn bytes(&self, array: Array) -> &[u8] {
                match array { $(Array::$record => bytemuck::cast_slice(&self.$array),)* }
            }
        }

        impl Store for ArchivedBody {
            #[inline]
            fn pool(&self) -> &[u8] {
                peel(&self.pool)
            }

            #[inline]
            fn bytes(&self, array: Array) -> &[u8] {
                match array { $(Array::$record => bytemuck::cast_slice(peel(&self.$array)),)* }
            }
        }

        $(impl Stored for $record {
            const ARRAY: Array = Array::$record;

            #[inline]
            fn archived(body: &ArchivedBody) -> &[Self] {
                peel(&body.$array)
            }

            #[inline]
            fn rows_mut(body: &mut Body) -> &mut Vec<Self> {
                &mut body.$array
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
        builds: BuildEntry,
        categories: Category,
        members: Member,
        event_sounds: EventSounds,
        variants: SoundVariant,
        los_lines: LosLine,
        points: Point,
        sections: GamedataSection,
    }
}

#[inline]
fn append<T: Copy>(array: &mut Vec<T>, rows: &[T]) -> Span {
    array.extend_from_slice(rows);
    Span::between(array.len() - rows.len(), array.len())
}

impl Table {
    /// Its name in JSON and on the command line.
    pub const fn name(self) -> &'static str {
        self.array().name()
    }

    /// The field table of its records.
    pub const fn layout(self) -> &'static Layout {
        self.array().layout()
    }
}

impl ArchivedBody {
    /// What [`describe_layouts`](crate::describe_layouts) wrote when the pack was built.
    pub fn layouts(&self) -> &[u8] {
        peel(&self.layouts)
    }

    /// The place in `weapons` of the weapon in a slot. It is out of range where the slot is free.
    #[inline]
    pub fn weapon_row(&self, slot: u32) -> Option<usize> {
        peel(&self.weapon_rows).get(slot as usize).map(|&row| row as usize)
    }

    /// The index of a table's names.
    #[inline]
    pub fn name_slots(&self, table: Table) -> &[Slot] {
        self.info(table).map_or(&[], |info| info.name_slots.of(peel(&self.name_slots)))
    }

    /// The hashes of a table's records, in their order.
    pub fn record_hashes(&self, table: Table) -> &[Hashes] {
        self.info(table).map_or(&[], |info| info.record_hashes.of(peel(&self.record_hashes)))
    }

    /// The hashes of a table. Both are zero if it is empty.
    pub fn table_hashes(&self, table: Table) -> Hashes {
        self.info(table).map(|info| info.hashes).unwrap_or_default()
    }

    #[inline]
    fn info(&self, table: Table) -> Option<&TableInfo> {
        peel(&self.tables).get(table as usize)
    }
}
