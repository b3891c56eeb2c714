//! Every lookup of the C interface, read as C would read its result.
//! Invariant: each string and slice is shown to lie within the pack before it is read.

#![expect(unsafe_code, reason = "this is a caller of the C interface")]

use std::ffi::c_char;
use std::hint::black_box as see;
use std::{ptr, slice};

use tadb_c::*;
use tadb_runtime::records::Point;
use tadb_runtime::{Hashes, Table};

/// Returns whether `bytes` opened.
pub(super) fn open_and_walk(bytes: &[u8]) -> bool {
    let (mut pack, mut message) = (ptr::null_mut(), ptr::null_mut());
    let (start, mode) = (bytes.as_ptr().cast(), TADB_IN_PLACE_WITHOUT_CHECKSUM);
    // SAFETY: `bytes` outlive the pack, and each result is used before it is freed.
    unsafe {
        let status = tadb_open_bytes_with_layout(
            start,
            bytes.len(),
            mode,
            &raw mut pack,
            &raw mut message,
            TADB_LAYOUT,
        );
        assert_eq!([status == TADB_OK; 2], [!pack.is_null(), message.is_null()]);
        if let Some(pack) = pack.as_ref() {
            walk(pack);
        }
        tadb_close(pack);
        tadb_free_message(message);
        status == TADB_OK
    }
}

fn items<T>(pack: &Pack, Slice { items, count }: Slice<T>) -> &[T] {
    let (within, end) = (pack.as_bytes().as_ptr_range(), items.wrapping_add(count));
    assert!(!items.is_null() && items.is_aligned());
    assert!(count == 0 || within.contains(&items.cast()) && end.cast() <= within.end);
    // SAFETY: they lie within the pack, and a record is valid for any bits.
    unsafe { slice::from_raw_parts(items, count) }
}

fn string(pack: &Pack, string: *const c_char) -> *const c_char {
    match pack.pool().get(string.addr().wrapping_sub(pack.pool().as_ptr().addr())..) {
        Some(rest) => assert!(rest.contains(&0), "a string runs past the pool"),
        // SAFETY: the library promises at least a NUL.
        None => assert!(string.is_null() || unsafe { *string } == 0, "a string is not in the pool"),
    }
    string
}

/// Reads some keys of a record in every way: its first few, its last fields, and its `extra`.
fn by_key(p: &Pack, row: Row) {
    // SAFETY: every pointer is a reference or a result of the library.
    unsafe {
        let keys = (0..).map(|n| tadb_key_at(p, row, n)).take_while(|key| !key.is_null());
        let keys: Vec<_> = keys.collect();
        for &key in keys.iter().take(2).chain(keys.iter().rev().take(6)) {
            let numbers = [
                tadb_get_kind(p, row, key),
                tadb_get_number(p, row, key, &mut 0.0),
                tadb_get_count(p, row, key),
            ];
            assert!(!numbers.contains(&TADB_ERROR_INTERNAL));
            string(p, tadb_get_text(p, row, key));
            string(p, tadb_get_written(p, row, key));
            see((tadb_get_row(p, row, key), tadb_get_item(p, row, key, 0)));
        }
    }
}

fn walk(p: &Pack) {
    let (french, mut hashes, mut cells) =
        (c"french".as_ptr(), Hashes::default(), [Point::default(); 2]);
    let out = &raw mut hashes;
    // A panic is caught at the boundary, and shows only as this number.
    let number = |number: i32| assert_ne!(number, TADB_ERROR_INTERNAL);

    // SAFETY: every pointer is a reference, a literal, or a result of the library.
    unsafe {
        let text = |text| string(p, tadb_string(p, text));
        macro_rules! tables {
            ($($all:ident $by_name:ident $name:ident $(| $by_id:ident $($hashes:ident)?)?;)*) => {$(
                for it in items(p, $all(p)) {
                    see($by_name(p, text(it.$name)).as_ref().copied());
                    $(see($by_id(p, it.id.into()).as_ref().copied());
                    $(assert_eq!($hashes(p, it, out), TADB_OK);)?)?
                }
            )*};
        }
        tables! {
            tadb_weapons tadb_weapon_by_name section | tadb_weapon_by_id tadb_weapon_hashes;
            tadb_movement_classes tadb_movement_class_by_name name
                | tadb_movement_class_by_id tadb_movement_class_hashes;
            tadb_units tadb_unit_by_name unitname | tadb_unit_by_id tadb_unit_hashes;
            tadb_sides tadb_side_by_name name | tadb_side_by_id tadb_side_hashes;
            tadb_sound_categories tadb_sound_category_by_name name
                | tadb_sound_category_by_id tadb_sound_category_hashes;
            tadb_features tadb_feature_by_name section | tadb_feature_by_id tadb_feature_hashes;
            tadb_unresolved_menus tadb_unresolved_menu_by_name builder;
            tadb_sounds tadb_sound_by_name section;
            tadb_category_descriptions tadb_category_description_by_name section;
            tadb_los_tables tadb_los_table_by_name section | tadb_los_table_by_id;
            tadb_meteors tadb_meteor_by_name section;
            tadb_translations tadb_translation_by_name text;
            tadb_help_lines tadb_help_line_by_name line;
            tadb_generals tadb_general_by_name section;
            tadb_versions tadb_version_by_name section;
            tadb_gamedata_files tadb_gamedata_file_by_name file;
        }
        for &table in Table::ALL {
            number(tadb_table_hashes(p, table as i32, out));
            assert_eq!(tadb_record_hashes(p, table as i32).items, p.record_hashes(table).as_ptr());
        }
        for table in (0..Table::ALL.len()).map(|n| tadb_table_name(n)) {
            number(tadb_row_count(p, table));
            see(tadb_row_by_name(p, table, french));
            by_key(p, tadb_row_at(p, table, 0));
        }
        [tadb_root_hashes(p, out), tadb_base_height(p, &mut 0)].into_iter().for_each(number);
        see(tadb_default_meteor(p).as_ref().copied());
        string(p, tadb_gamedata(p, c"weather/storm/wind/max".as_ptr()));
        string(p, tadb_interface_sound(p, c"bigbutton".as_ptr()));

        for it in items(p, tadb_units(p)) {
            see((tadb_unit_weapon(p, it, 0), tadb_unit_explodes_as(p, it), tadb_unit_side(p, it)));
            see((tadb_unit_self_destructs_as(p, it), tadb_unit_movement_class(p, it)));
            see((
                tadb_row_of(p, std::ptr::from_ref(it).cast()),
                tadb_unit_menu_button(p, it, 1, 0),
            ));
            number(tadb_string_length(p, it.name));
            see((tadb_unit_sound_category(p, it), tadb_unit_corpse(p, it)));
            see((
                tadb_unit_menu_entry(p, it, 1, 0),
                items(p, tadb_build_entry_items(p, it.builds)),
                items(p, tadb_menu_button_items(p, it.menu)),
            ));
            [tadb_unit_yard_cell(p, it, 2, 1), tadb_unit_menu_pages(p, it)]
                .into_iter()
                .for_each(number);
            string(p, tadb_unit_name_in(p, it, french));
            string(p, tadb_unit_description_in(p, it, french));
            for pair in items(p, tadb_pair_items(p, it.extra)) {
                string(p, tadb_value(p, it.extra, text(pair.key)));
            }
            for token in items(p, tadb_token_items(p, it.category)) {
                number(tadb_unit_is_in(p, it, text(token.name)));
            }
        }
        for it in items(p, tadb_categories(p)) {
            items(p, tadb_member_items(p, it.units));
            items(p, tadb_members(p, text(it.name)));
        }
        for it in items(p, tadb_weapons(p)) {
            string(p, tadb_weapon_sprite(p, it));
            number(tadb_weapon_default_damage(p, it));
            for line in items(p, tadb_damage_items(p, it.damage)) {
                number(tadb_weapon_damage_to(p, it, line.unit.0));
            }
        }
        for it in items(p, tadb_sides(p)) {
            see((tadb_side_commander(p, it), tadb_side_hud_rect(p, it, c"logo".as_ptr())));
        }
        for it in items(p, tadb_sound_categories(p)) {
            items(p, tadb_variants(p, it, 0));
            for sounds in items(p, tadb_event_sounds_items(p, it.events)) {
                items(p, tadb_variants_of(p, it, text(sounds.event)));
                items(p, tadb_sound_variant_items(p, sounds.variants));
            }
        }
        for it in items(p, tadb_los_tables(p)) {
            for line in items(p, tadb_los_line_items(p, it.lines)) {
                let length = tadb_los_ray(p, line, 3, cells.as_mut_ptr(), cells.len());
                assert_eq!(length as usize, items(p, tadb_point_items(p, line.points)).len());
            }
        }
        for it in items(p, tadb_translations(p)) {
            string(p, tadb_translate(p, text(it.text), french));
        }
        for it in items(p, tadb_gamedata_files(p)) {
            items(p, tadb_gamedata_section_items(p, it.sections));
        }
    }
}
