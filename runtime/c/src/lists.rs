//! Follows the text and list fields of any record.

use std::ffi::c_char;

use tadb_runtime::records::*;
use tadb_runtime::{List, Text, View};

use crate::boundary::terminated;
use crate::declare::exports;
use crate::{Pack, Slice};

macro_rules! lists {
    ($($item:ident: $items:ident,)*) => {
        exports! { "The texts and lists of any record":
            /// The string of a text field: `tadb_string(pack, unit->name)`.
            fn tadb_string(pack: &Pack, text: Text) -> *const c_char {
                terminated(pack, pack.text(text))
            }

            /// The length of that string in bytes.
            fn tadb_string_length(pack: &Pack, text: Text) -> i32 {
                pack.text(text).len().try_into().ok()?
            }

            /// The value of a key, in any case, in a list of pairs:
            /// `tadb_value(pack, unit->extra, "TEDClass")`.
            fn tadb_value(pack: &Pack, pairs: List<Pair>, key: &str) -> *const c_char {
                // Any record will do, since only its pack is used.
                terminated(pack, View::new(pack, &Pair::default()).value(pairs, key)?)
            }

            $(
                /// The items of a list field.
                fn $items(pack: &Pack, list: List<$item>) -> Slice<$item> {
                    pack.list(list).into()
                }
            )*
        }
    };
}

lists! {
    Pair: tadb_pair_items,
    Token: tadb_token_items,
    Damage: tadb_damage_items,
    MenuButton: tadb_menu_button_items,
    BuildEntry: tadb_build_entry_items,
    Member: tadb_member_items,
    EventSounds: tadb_event_sounds_items,
    SoundVariant: tadb_sound_variant_items,
    LosLine: tadb_los_line_items,
    Point: tadb_point_items,
    GamedataSection: tadb_gamedata_section_items,
}
