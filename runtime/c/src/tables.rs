//! Finds records: all of a table, by name or by id.

use std::ffi::{CStr, c_char};

use tadb_runtime::records::*;
use tadb_runtime::{ClassId, FeatureId, Hashes, SideId, SoundCategoryId, UnitId, View, WeaponId};

use crate::boundary::{Out, bytes};
use crate::declare::exports;
use crate::{Pack, Slice, Status, TADB_OK};

macro_rules! tables {
    ($($record:ident: $all:ident, $by_name:ident, $by_name_n:ident $(, $by_id:ident($id:ident), $hashes:ident)?;)*) => {
        exports! { "Tables. Names match in any case; where one repeats, the lowest id is found": $(
            /// Every record of the table, in id order.
            fn $all(pack: &Pack) -> Slice<$record> {
                pack.records().into()
            }

            /// The record with this name.
            fn $by_name(pack: &Pack, name: &CStr) -> *const $record {
                pack.named::<$record>(name.to_bytes())?.record()
            }

            /// The same for a name of `length` bytes, which need not end in a NUL. This is quicker.
            fn $by_name_n(pack: &Pack, name: *const c_char, length: usize) -> *const $record {
                // SAFETY: the caller promised this many bytes.
                pack.named::<$record>(unsafe { bytes(name.cast(), length) }?)?.record()
            }

            $(
                /// The record with this id, which may be that of a `tadb_ref`.
                fn $by_id(pack: &Pack, id: u32) -> *const $record {
                    pack.find::<$record>($id(id))?.record()
                }

                /// Writes the record's own hashes. It must lie in the pack, and not be a copy.
                fn $hashes(pack: &Pack, record: &$record, hashes: Out<Hashes>) -> Status {
                    pack.records().element_offset(record)?;
                    hashes.write(View::new(pack, record).hashes());
                    TADB_OK
                }
            )?
        )*}
    };
}

tables! {
    Weapon: tadb_weapons, tadb_weapon_by_name, tadb_weapon_by_name_n,
        tadb_weapon_by_id(WeaponId), tadb_weapon_hashes;
    MovementClass: tadb_movement_classes, tadb_movement_class_by_name, tadb_movement_class_by_name_n,
        tadb_movement_class_by_id(ClassId), tadb_movement_class_hashes;
    Unit: tadb_units, tadb_unit_by_name, tadb_unit_by_name_n,
        tadb_unit_by_id(UnitId), tadb_unit_hashes;
    Side: tadb_sides, tadb_side_by_name, tadb_side_by_name_n,
        tadb_side_by_id(SideId), tadb_side_hashes;
    SoundCategory: tadb_sound_categories, tadb_sound_category_by_name, tadb_sound_category_by_name_n,
        tadb_sound_category_by_id(SoundCategoryId), tadb_sound_category_hashes;
    Feature: tadb_features, tadb_feature_by_name, tadb_feature_by_name_n,
        tadb_feature_by_id(FeatureId), tadb_feature_hashes;
    UnresolvedMenu: tadb_unresolved_menus, tadb_unresolved_menu_by_name,
        tadb_unresolved_menu_by_name_n;
    Sound: tadb_sounds, tadb_sound_by_name, tadb_sound_by_name_n;
    CategoryDescription: tadb_category_descriptions, tadb_category_description_by_name,
        tadb_category_description_by_name_n;
    LosTable: tadb_los_tables, tadb_los_table_by_name, tadb_los_table_by_name_n;
    Meteor: tadb_meteors, tadb_meteor_by_name, tadb_meteor_by_name_n;
    Translation: tadb_translations, tadb_translation_by_name, tadb_translation_by_name_n;
    HelpLine: tadb_help_lines, tadb_help_line_by_name, tadb_help_line_by_name_n;
    General: tadb_generals, tadb_general_by_name, tadb_general_by_name_n;
    Version: tadb_versions, tadb_version_by_name, tadb_version_by_name_n;
    GamedataFile: tadb_gamedata_files, tadb_gamedata_file_by_name, tadb_gamedata_file_by_name_n;
}
