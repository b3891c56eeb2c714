/* Every lookup, on the pack of tests/data/golden. */

#ifndef LOOKUPS_H
#define LOOKUPS_H

#include "check.h"

/* A table has `size` records, and `name` finds the first. */
#define TABLE(all, size, by_name, name)                                                            \
    CHECK(all(pack).count == (size) && by_name(pack, name) == all(pack).items);                    \
    CHECK(!by_name(pack, "absent") && !by_name(pack, "\xff") && !by_name(pack, NULL));             \
    CHECK(by_name##_n(pack, name "x", sizeof(name) - 1) == all(pack).items);                       \
    CHECK(!by_name##_n(pack, name, 1) && !by_name##_n(pack, NULL, 0));                             \
    CHECK(!all(NULL).items && !all(NULL).count && !by_name(NULL, name))

/* `id` finds the first record, whose hashes are the first of its table's. */
#define IDS(all, by_id, id, hashes_of, table)                                                      \
    CHECK(by_id(pack, id) == all(pack).items && !by_id(pack, TADB_NONE) && !by_id(NULL, id));      \
    CHECK(hashes_of(pack, by_id(pack, id), &hashes) == TADB_OK);                                   \
    CHECK(memcmp(&hashes, tadb_record_hashes(pack, table).items, sizeof hashes) == 0);             \
    CHECK(hashes_of(pack, NULL, &hashes) < 0 && hashes_of(pack, by_id(pack, id), NULL) < 0)

static void tables(const tadb_pack *pack) {
    TABLE(tadb_weapons, 2, tadb_weapon_by_name, "cannon");
    TABLE(tadb_movement_classes, 1, tadb_movement_class_by_name, "Tracks");
    TABLE(tadb_units, 2, tadb_unit_by_name, "tAnK");
    TABLE(tadb_sides, 1, tadb_side_by_name, "north");
    TABLE(tadb_sound_categories, 1, tadb_sound_category_by_name, "crew");
    TABLE(tadb_features, 2, tadb_feature_by_name, "SCRAP");
    TABLE(tadb_unresolved_menus, 1, tadb_unresolved_menu_by_name, "works");
    TABLE(tadb_sounds, 1, tadb_sound_by_name, "bigbutton");
    TABLE(tadb_category_descriptions, 1, tadb_category_description_by_name, "ground");
    TABLE(tadb_los_tables, 1, tadb_los_table_by_name, "table1");
    TABLE(tadb_meteors, 1, tadb_meteor_by_name, "default");
    TABLE(tadb_translations, 1, tadb_translation_by_name, "Metal");
    TABLE(tadb_help_lines, 1, tadb_help_line_by_name, "line0");
    TABLE(tadb_generals, 1, tadb_general_by_name, "general");
    TABLE(tadb_versions, 1, tadb_version_by_name, "version");
    TABLE(tadb_gamedata_files, 2, tadb_gamedata_file_by_name, "buildinfo");
}

static void ids(const tadb_pack *pack) {
    tadb_hashes hashes;
    IDS(tadb_weapons, tadb_weapon_by_id, 7, tadb_weapon_hashes, TADB_TABLE_WEAPONS);
    IDS(tadb_movement_classes, tadb_movement_class_by_id, 3, tadb_movement_class_hashes,
        TADB_TABLE_MOVEMENT_CLASSES);
    IDS(tadb_units, tadb_unit_by_id, 1, tadb_unit_hashes, TADB_TABLE_UNITS);
    IDS(tadb_sides, tadb_side_by_id, 0, tadb_side_hashes, TADB_TABLE_SIDES);
    IDS(tadb_sound_categories, tadb_sound_category_by_id, 0, tadb_sound_category_hashes,
        TADB_TABLE_SOUND_CATEGORIES);
    IDS(tadb_features, tadb_feature_by_id, 0, tadb_feature_hashes, TADB_TABLE_FEATURES);
    CHECK(!tadb_unit_by_id(pack, 0) && !tadb_unit_by_id(pack, 3) && !tadb_weapon_by_id(pack, 8));

    const tadb_unit copy = *tadb_unit_by_id(pack, 1);
    CHECK(tadb_unit_hashes(pack, &copy, &hashes) == TADB_ERROR_ARGUMENT);
}

static void units(const tadb_pack *pack) {
    const tadb_unit *tank = tadb_unit_by_name(pack, "tank");
    CHECK(tank->maxdamage == 900 && tank->energyuse == 0.5F && tank->movement.maxslope == 15);
    CHECK((tank->flags & TADB_UNIT_CANMOVE) && !(tank->flags & TADB_UNIT_CANFLY));
    CHECK(tadb_unit_weapon(pack, tank, 0) == tadb_weapon_by_id(pack, tank->weapon1.id));
    CHECK(!tadb_unit_weapon(pack, tank, 1) && !tadb_unit_weapon(pack, tank, 3));
    CHECK(tank->explodeas.id == TADB_NONE && SAYS(tank->explodeas.name, "ABSENT_BLAST"));
    CHECK(!tadb_unit_explodes_as(pack, tank) && !tadb_unit_self_destructs_as(pack, tank));
    CHECK(tadb_unit_movement_class(pack, tank)->id == 3);
    CHECK(tadb_unit_corpse(pack, tank)->metal == 80 && !tadb_unit_corpse(pack, NULL));
    CHECK(SAYS(tadb_unit_sound_category(pack, tank)->name, "CREW"));
    CHECK(SAYS(tadb_unit_side(pack, tank)->name, "NORTH") && !tadb_unit_side(NULL, tank));
    CHECK(same(tadb_unit_name_in(pack, tank, "French"), "Blindé"));
    CHECK(same(tadb_unit_description_in(pack, tank, "French"), "Light armour"));
    CHECK(same(tadb_value(pack, tank->extra, "TEDClass"), "TANK"));
    CHECK(!tadb_value(pack, tank->extra, "absent") && !tadb_unit_name_in(pack, tank, NULL));
    CHECK(SAYS(tadb_pair_items(pack, tank->localised).items[0].key, "frenchname"));

    CHECK(SAYS(tadb_token_items(pack, tank->category).items[1].name, "WEAPON"));
    CHECK(tadb_unit_is_in(pack, tank, "ground") == 1 && tadb_unit_is_in(pack, tank, "plant") == 0);
    CHECK(tadb_unit_is_in(pack, tank, NULL) == TADB_ERROR_ARGUMENT);
    CHECK(tadb_members(pack, "plant").items[0].id == 2 && !tadb_members(pack, NULL).items);
    CHECK(tadb_members(pack, "absent").items && tadb_members(pack, "absent").count == 0);
    CHECK(tadb_member_items(pack, tadb_categories(pack).items[0].units).count == 2);

    const tadb_unit *works = tadb_unit_by_name(pack, "works");
    CHECK(tadb_unit_yard_cell(pack, works, 1, 1) == 0x2D && tadb_unit_menu_pages(pack, works) == 2);
    CHECK(tadb_unit_yard_cell(pack, works, 3, 0) < 0 &&
          tadb_unit_yard_cell(pack, works, 0, -1) < 0);
    CHECK(tadb_build_entry_items(pack, works->builds).count == 2);
    CHECK(tadb_menu_button_items(pack, works->menu).count == 2);
    CHECK(tadb_unit_menu_button(pack, works, 2, 0)->button == 4);
    const tadb_build_entry *entry = tadb_unit_menu_entry(pack, works, 2, 0);
    CHECK(entry->id == tank->id && entry->button == 4 && entry->download);
    CHECK(!tadb_unit_menu_button(pack, works, 3, 0));
    CHECK(!tadb_unit_menu_entry(pack, works, 2, 1) && tadb_unit_menu_pages(pack, NULL) < 0);

    const tadb_text far_text = {UINT32_MAX};
    const tadb_pair_list far_list = {1, UINT32_MAX};
    CHECK(SAYS(far_text, "") && tadb_pair_items(pack, far_list).count == 0);
    CHECK(!tadb_string(NULL, tank->name) && tadb_string_length(pack, tank->name) == 4);
}

static void weapons_sides_and_sounds(const tadb_pack *pack) {
    const tadb_weapon *gun = tadb_weapon_by_name(pack, "cannon");
    CHECK(gun->reloadtime == 45 && (gun->flags & TADB_WEAPON_BALLISTIC));
    CHECK(tadb_weapon_damage_to(pack, gun, 1) == 40 && tadb_weapon_damage_to(pack, gun, 2) == 60);
    CHECK(tadb_weapon_damage_to(pack, gun, 3) < 0 && tadb_weapon_damage_to(pack, NULL, 1) < 0);
    CHECK(tadb_weapon_default_damage(pack, gun) == 60);
    CHECK(tadb_damage_items(pack, gun->damage).items[1].amount == 5);
    CHECK(same(tadb_weapon_sprite(pack, gun), "plasmamd") && !tadb_weapon_sprite(pack, gun + 1));

    const tadb_side *side = tadb_side_by_id(pack, 0);
    int32_t height = 0;
    CHECK(tadb_side_commander(pack, side)->maxdamage == 2500 && side->hud.energybar.x2 == 600);
    CHECK(tadb_side_hud_rect(pack, side, "ENERGYBAR") == &side->hud.energybar);
    CHECK(!tadb_side_hud_rect(pack, side, "absent") && tadb_base_height(pack, NULL) < 0);
    CHECK(tadb_base_height(pack, &height) == TADB_OK && height == 480);

    const tadb_sound_category *crew = tadb_sound_category_by_id(pack, 0);
    const tadb_sound_variant_slice said = tadb_variants(pack, crew, TADB_EVENT_OK);
    CHECK(said.count == 2 && SAYS(said.items[0].text, "On my way"));
    CHECK(tadb_variants_of(pack, crew, "OK").items == said.items);
    CHECK(!tadb_variants(pack, crew, 23).items && !tadb_variants(pack, crew, -1).items);
    const tadb_event_sounds *events = tadb_event_sounds_items(pack, crew->events).items;
    CHECK(tadb_sound_variant_items(pack, events[1].variants).items == said.items);
    CHECK(same(tadb_interface_sound(pack, "BigButton"), "clunk"));
}

static void gamedata(const tadb_pack *pack) {
    const char *untranslated = "METAL";
    CHECK(same(tadb_translate(pack, "Metal", "german"), "Metall"));
    CHECK(tadb_translate(pack, untranslated, "german") == untranslated);
    CHECK(same(tadb_translate(pack, "", "german"), "") && !tadb_translate(pack, NULL, "german"));
    CHECK(same(tadb_gamedata(pack, "weather/Storm/wind/max"), "40") && !tadb_gamedata(pack, ""));
    const tadb_gamedata_file *weather = tadb_gamedata_file_by_name(pack, "weather");
    CHECK(tadb_gamedata_section_items(pack, weather->sections).items[1].depth == 1);
    CHECK(tadb_default_meteor(pack)->meteorweapon.id == 200 && !tadb_los_table_by_id(pack, 0));

    const tadb_los_line *line =
        tadb_los_line_items(pack, tadb_los_table_by_id(pack, 1)->lines).items;
    tadb_point cells[2] = {{9, 9}, {9, 9}};
    CHECK(tadb_point_items(pack, line->points).items[1].y == 2);
    CHECK(tadb_los_ray(pack, line, TADB_UP, NULL, 0) == 2);
    CHECK(tadb_los_ray(pack, line, TADB_UP, cells, 1) == 2 && cells[0].y == -1 && cells[1].y == 9);
    CHECK(tadb_los_ray(pack, line, TADB_LEFT, cells, 2) == 2 && cells[1].x == -2);
    CHECK(tadb_los_ray(pack, line, 4, cells, 2) < 0 && tadb_los_ray(pack, line, 0, NULL, 2) < 0);
}

static void lookups(const tadb_pack *pack) {
    tables(pack);
    ids(pack);
    units(pack);
    weapons_sides_and_sounds(pack);
    gamedata(pack);
}

#endif
