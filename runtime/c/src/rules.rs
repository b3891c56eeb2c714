//! What an engine asks of weapons, sides, sounds and the small tables.

use std::ffi::c_char;
use std::ptr;

use tadb_runtime::records::*;
use tadb_runtime::{Direction, UnitId, View};
use tadb_schema::Keys;

use crate::boundary::{Out, terminated};
use crate::declare::exports;
use crate::{Pack, Slice, Status, TADB_OK};

/// A [`SoundEvent`](tadb_runtime::SoundEvent), by its number.
pub type Event = i32;

exports! { "Weapons, sides, sounds and the rest of gamedata":
    /// The damage of one hit to the unit with this id: its own line of `[DAMAGE]`, or else the
    /// default. Id 0 gives the default, and an id that no unit has is an error.
    fn tadb_weapon_damage_to(pack: &Pack, weapon: &Weapon, unit: u32) -> i32 {
        (unit == 0 || pack.unit(UnitId(unit)).is_some()).then_some(())?;
        View::new(pack, weapon).damage_to(UnitId(unit)).into()
    }

    /// The damage of one hit to a unit that `[DAMAGE]` does not list.
    fn tadb_weapon_default_damage(pack: &Pack, weapon: &Weapon) -> i32 {
        View::new(pack, weapon).default_damage().into()
    }

    /// The sequence of `anims/fx.gaf` that a `rendertype=4` shot flies, one frame to the tick.
    fn tadb_weapon_sprite(pack: &Pack, weapon: &Weapon) -> *const c_char {
        terminated(pack, View::new(pack, weapon).sprite()?)
    }

    /// The unit that a player of this side starts with.
    fn tadb_side_commander(pack: &Pack, side: &Side) -> *const Unit {
        View::new(pack, side).commander()?.record()
    }

    /// The HUD rectangle of this name, in any case. Each is also a field of `hud`.
    fn tadb_side_hud_rect(pack: &Pack, side: &Side, name: &str) -> *const Rect {
        View::new(pack, side).hud_rect(name)?
    }

    /// Writes the height of the screen that the HUD was laid out for.
    fn tadb_base_height(pack: &Pack, height: Out<i32>) -> Status {
        height.write(pack.base_height());
        TADB_OK
    }

    /// The sounds that an event picks from.
    fn tadb_variants(pack: &Pack, category: &SoundCategory, event: Event) -> Slice<SoundVariant> {
        let event = SoundEvent::FIELDS.get(usize::try_from(event).ok()?)?;
        View::new(pack, category).variants_of(event.key).into()
    }

    /// The same for the event with this key, in any case.
    fn tadb_variants_of(pack: &Pack, category: &SoundCategory, key: &str) -> Slice<SoundVariant> {
        View::new(pack, category).variants_of(key).into()
    }

    /// The sound file for a section of `allsound.tdf`, named in any case.
    fn tadb_interface_sound(pack: &Pack, name: &str) -> *const c_char {
        terminated(pack, pack.interface_sound(name)?)
    }

    /// `english` in `language`, or the same pointer if there is no translation. As in the game,
    /// the English is matched with its case and the language without.
    fn tadb_translate(pack: &Pack, english: &str, language: &str) -> *const c_char {
        match pack.translate(english, language) {
            same if ptr::eq(same, english) => english.as_ptr().cast(),
            translated => terminated(pack, translated),
        }
    }

    /// A value of a `gamedata` file with no table of its own, by the path `file/section/key`, with
    /// any number of sections. The path matches in any case, with or without `.tdf`.
    fn tadb_gamedata(pack: &Pack, path: &str) -> *const c_char {
        terminated(pack, pack.gamedata(path)?)
    }

    /// The meteor shower for maps whose own is incomplete.
    fn tadb_default_meteor(pack: &Pack) -> *const Meteor {
        pack.meteor()?.record()
    }

    /// `[TABLEn]` of `los.tdf`, from 1. Its rays are each of its `lines` in each direction.
    fn tadb_los_table_by_id(pack: &Pack, id: u32) -> *const LosTable {
        pack.los_table(id)?.record()
    }

    /// Writes up to `capacity` cells of a line that is turned one way, and returns how many the
    /// line has. `cells` may be NULL if `capacity` is 0.
    fn tadb_los_ray(
        pack: &Pack,
        line: &LosLine,
        direction: Direction,
        cells: *mut Point,
        capacity: usize,
    ) -> i32 {
        (capacity == 0 || !cells.is_null()).then_some(())?;
        let ray = View::new(pack, line).ray(direction);
        let length = ray.len();
        for (index, cell) in ray.take(capacity).enumerate() {
            // SAFETY: the caller promised room for `capacity` cells.
            unsafe { cells.add(index).write_unaligned(cell) };
        }
        length.try_into().ok()?
    }
}
