//! What an engine asks of a unit, its build menu and its categories.

use std::ffi::c_char;
use std::mem::offset_of;
use std::ptr;

use tadb_runtime::View;
use tadb_runtime::records::*;

use crate::boundary::terminated;
use crate::declare::exports;
use crate::{Pack, Slice};

// A button starts as a build entry does, so that C can take one for the other.
const _: () = assert!(
    size_of::<BuildEntry>() <= size_of::<MenuButton>()
        && offset_of!(BuildEntry, name) == offset_of!(MenuButton, name)
        && offset_of!(BuildEntry, page) == offset_of!(MenuButton, page)
        && offset_of!(BuildEntry, button) == offset_of!(MenuButton, button)
        && offset_of!(BuildEntry, download) == offset_of!(MenuButton, download)
);

exports! { "Units":
    /// Its `Weapon1`, `Weapon2` or `Weapon3`, for a `place` of 0, 1 or 2.
    fn tadb_unit_weapon(pack: &Pack, unit: &Unit, place: usize) -> *const Weapon {
        (*View::new(pack, unit).weapon_slots().get(place)?)?.record()
    }

    /// The blast when it is destroyed.
    fn tadb_unit_explodes_as(pack: &Pack, unit: &Unit) -> *const Weapon {
        View::new(pack, unit).explodes_as()?.record()
    }

    /// The blast when it destroys itself.
    fn tadb_unit_self_destructs_as(pack: &Pack, unit: &Unit) -> *const Weapon {
        View::new(pack, unit).self_destructs_as()?.record()
    }

    /// Its movement class. The field `movement` is right with or without one.
    fn tadb_unit_movement_class(pack: &Pack, unit: &Unit) -> *const MovementClass {
        View::new(pack, unit).movement_class()?.record()
    }

    /// Its voice.
    fn tadb_unit_sound_category(pack: &Pack, unit: &Unit) -> *const SoundCategory {
        View::new(pack, unit).sound_category()?.record()
    }

    /// The wreck that it leaves.
    fn tadb_unit_corpse(pack: &Pack, unit: &Unit) -> *const Feature {
        View::new(pack, unit).corpse()?.record()
    }

    /// The side that its `Side` key names.
    fn tadb_unit_side(pack: &Pack, unit: &Unit) -> *const Side {
        View::new(pack, unit).side()?.record()
    }

    /// Its name as the game shows it in `language`.
    fn tadb_unit_name_in(pack: &Pack, unit: &Unit, language: &str) -> *const c_char {
        terminated(pack, View::new(pack, unit).name_in(language))
    }

    /// Its description as the game shows it in `language`.
    fn tadb_unit_description_in(pack: &Pack, unit: &Unit, language: &str) -> *const c_char {
        terminated(pack, View::new(pack, unit).description_in(language))
    }

    /// The game's code for the cell of its yard map at `x`, `z`. It is an error if the unit has no
    /// yard map, or if the cell lies outside its footprint.
    fn tadb_unit_yard_cell(pack: &Pack, unit: &Unit, x: i32, z: i32) -> i32 {
        View::new(pack, unit).yard_cell(x.try_into().ok()?, z.try_into().ok()?)?.0.into()
    }

    /// The number of its last menu page, or 0.
    fn tadb_unit_menu_pages(pack: &Pack, unit: &Unit) -> i32 {
        View::new(pack, unit).menu_pages().try_into().ok()?
    }

    /// Button `index`, from 0, of a page of the menu that a player sees, or NULL after the last.
    /// Pages count from 1. The field `menu` is all of it, and `builds` is the computer player's list.
    fn tadb_unit_menu_button(pack: &Pack, unit: &Unit, page: u32, index: usize) -> *const MenuButton {
        View::new(pack, unit).menu_page(page).nth(index)?.record()
    }

    /// The same button without its place on the screen, and with the low byte of its number.
    fn tadb_unit_menu_entry(pack: &Pack, unit: &Unit, page: u32, index: usize) -> *const BuildEntry {
        ptr::from_ref(View::new(pack, unit).menu_page(page).nth(index)?.record()).cast()
    }

    /// 1 if it is in a category, named in any case, and 0 if not. Every unit is in `ALL`.
    fn tadb_unit_is_in(pack: &Pack, unit: &Unit, category: &str) -> i32 {
        View::new(pack, unit).is_in(category).into()
    }

    /// The ids of the units of a category, named in any case, in id order.
    fn tadb_members(pack: &Pack, category: &str) -> Slice<Member> {
        pack.members(category).into()
    }

    /// Every category that has a unit, by name.
    fn tadb_categories(pack: &Pack) -> Slice<Category> {
        pack.records().into()
    }
}
