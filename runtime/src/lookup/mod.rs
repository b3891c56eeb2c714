//! Finds records: by id, by name through the stored index, or all of a table.
//!
//! Invariant: every stored id and range is checked as it is followed, so a bad one finds nothing.

mod gamedata;
mod side;
mod sound;
mod unit;
mod weapon;

pub use gamedata::Direction;
use tadb_schema::{Named, Store, Stored, index, records};

use crate::{
    ClassId, FeatureId, Hashes, List, Pack, Rows, SideId, SoundCategoryId, Table, Text, UnitId,
    View, Views, WeaponId,
};

/// Finds a `T` in a pack: its id, or its name in any case.
///
/// Where a name repeats, the lowest id is found, as in the game.
pub trait Key<T> {
    /// The record with this key.
    fn find<'a>(self, pack: &'a Pack<'a>) -> Option<View<'a, T>>;
}

impl<T: Named, S: AsRef<str> + ?Sized> Key<T> for &S {
    #[inline]
    fn find<'a>(self, pack: &'a Pack<'a>) -> Option<View<'a, T>> {
        pack.named(self.as_ref().as_bytes())
    }
}

/// Gives a table its view, its lookup, its iterator, and the way from an id to a record.
macro_rules! tables {
    ($($view:ident, $one:ident, $all:ident, |$pack:ident, $id:ident: $id_type:ty| $row:expr;)*) => {$(
        #[doc = concat!("A view of a [`records::", stringify!($view), "`].")]
        pub type $view<'a> = View<'a, records::$view>;

        impl Key<records::$view> for $id_type {
            #[inline]
            fn find<'a>(self, $pack: &'a Pack<'a>) -> Option<$view<'a>> {
                let $id = self;
                Some(View::new($pack, $pack.records().get($row)?))
            }
        }

        impl Pack<'_> {
            #[doc = concat!("The [`", stringify!($view), "`] with this [`", stringify!($id_type), "`], or this name in any case.")]
            #[inline]
            pub fn $one(&self, key: impl Key<records::$view>) -> Option<$view<'_>> {
                key.find(self)
            }

            #[doc = concat!("Every [`", stringify!($view), "`], in id order.")]
            #[inline]
            pub fn $all(&self) -> impl Views<'_, records::$view> {
                self.all()
            }
        }
    )*};
}

tables! {
    Weapon, weapon, weapons, |pack, id: WeaponId| *pack.slices().weapon_rows.get(id.0 as usize)? as usize;
    MovementClass, movement_class, movement_classes,
        |pack, id: ClassId| pack.movement_classes().position(|class| class.id == id)?;
    Unit, unit, units, |pack, id: UnitId| (id.0 as usize).wrapping_sub(1);
    Side, side, sides, |pack, id: SideId| id.0 as usize;
    SoundCategory, sound_category, sound_categories, |pack, id: SoundCategoryId| id.0 as usize;
    Feature, feature, features, |pack, id: FeatureId| id.0 as usize;
}

impl Pack<'_> {
    /// The record of any table with this id or name.
    #[inline]
    pub fn find<T: Named>(&self, key: impl Key<T>) -> Option<View<'_, T>> {
        key.find(self)
    }

    /// The same for a name that is not known to be UTF-8, such as one from C.
    #[inline(always)]
    pub fn named<T: Named>(&self, name: &[u8]) -> Option<View<'_, T>> {
        self.search(
            name,
            #[inline(always)]
            |record: &T| self.is(record.identity(), name),
        )
    }

    /// Every record of one kind.
    #[inline]
    pub fn all<T: Stored>(&self) -> impl Views<'_, T> {
        self.views(self.records())
    }

    /// Every record of one kind, where they lie in the pack.
    #[inline]
    pub fn records<T: Stored>(&self) -> &[T] {
        T::slice(self.slices())
    }

    /// The records of a table as rows of fields, for code that treats all tables alike.
    pub fn rows(&self, table: Table) -> Rows<'_> {
        self.slices().rows(table.array())
    }

    /// The string of a record's text field.
    #[inline]
    pub fn text(&self, text: Text) -> &str {
        text.of(self.pool())
    }

    /// The items of a record's list field.
    #[inline]
    pub fn list<T: Stored>(&self, list: List<T>) -> &[T] {
        list.0.of(self.records())
    }

    /// The string pool, which every [`Text`] points into.
    #[inline]
    pub fn pool(&self) -> &[u8] {
        self.slices().pool
    }

    /// The hashes of a table, as stored. Both are zero if it is empty.
    pub fn table_hashes(&self, table: Table) -> Hashes {
        self.slices().table(table).hashes.copied().unwrap_or_default()
    }

    #[inline(always)]
    fn search<T: Named>(&self, name: &[u8], accept: impl Fn(&T) -> bool) -> Option<View<'_, T>> {
        let slots = self.slices().table(T::TABLE).name_slots;
        let (_, record) = index::find(slots, self.records(), name, accept)?;
        Some(View::new(self, record))
    }
}

/// Gives a record's view a method for each of its text fields.
macro_rules! texts {
    ($record:ident: $(#[$doc:meta] $method:ident = $field:ident,)*) => {
        impl<'a> View<'a, records::$record> {$(
            #[$doc]
            #[inline]
            pub fn $method(self) -> &'a str {
                self.pack().text(self.$field)
            }
        )*}
    };
}

/// Calls `texts!` through the macro that `#[record]` made for each record.
macro_rules! with_texts {
    ($($list:ident)*) => { $(tadb_schema::$list!(texts);)* };
}

with_texts! {
    WEAPON_TEXTS MOVEMENTCLASS_TEXTS UNIT_TEXTS SIDE_TEXTS SOUNDCATEGORY_TEXTS FEATURE_TEXTS
    UNRESOLVEDMENU_TEXTS SOUND_TEXTS CATEGORYDESCRIPTION_TEXTS LOSTABLE_TEXTS METEOR_TEXTS
    TRANSLATION_TEXTS HELPLINE_TEXTS GENERAL_TEXTS VERSION_TEXTS GAMEDATAFILE_TEXTS PAIR_TEXTS
    TOKEN_TEXTS DAMAGE_TEXTS MENUBUTTON_TEXTS BUILDENTRY_TEXTS EVENTSOUNDS_TEXTS SOUNDVARIANT_TEXTS
    GAMEDATASECTION_TEXTS CATEGORY_TEXTS
}
