/* Reading by key, on the pack of tests/data/golden. */

#ifndef BY_KEY_H
#define BY_KEY_H

#include "check.h"

static int holds(const tadb_pack *pack, tadb_row row, const char *key, double wanted) {
    double found = 0;
    return tadb_get_number(pack, row, key, &found) == TADB_OK && found == wanted;
}

static int lists(const tadb_pack *pack, tadb_row row, const char *wanted) {
    int found = 0;
    for (size_t i = 0; tadb_key_at(pack, row, i) != NULL; i++) {
        CHECK(tadb_get_kind(pack, row, tadb_key_at(pack, row, i)) > 0);
        found |= same(tadb_key_at(pack, row, i), wanted);
    }
    return found;
}

static void by_key(const tadb_pack *pack) {
    double number = 0;
    CHECK(same(tadb_table_name(TADB_TABLE_UNITS), "units") && !tadb_table_name(999));
    CHECK(tadb_row_count(pack, "Units") == 2 && tadb_row_count(pack, "absent") < 0);

    const tadb_row tank = tadb_row_by_name(pack, "units", "tank");
    CHECK(tank != 0 && tank == tadb_row_at(pack, "units", 0) && !tadb_row_at(pack, "units", 2));
    CHECK(tank == tadb_row_of(pack, tadb_unit_by_name(pack, "tank")) &&
          !tadb_row_of(pack, &number));
    CHECK(lists(pack, tank, "maxdamage") && lists(pack, tank, "shields") && !lists(pack, 0, "id"));

    CHECK(holds(pack, tank, "MaxDamage", 900) && holds(pack, tank, "armed", 1));
    CHECK(tadb_get_kind(pack, tank, "buildcostmetal") == TADB_KIND_FLOAT);
    CHECK(same(tadb_get_text(pack, tank, "name"), "Tank") && !tadb_get_text(pack, tank, "id"));
    CHECK(same(tadb_get_text(pack, tank, "TEDClass"), "TANK"));
    CHECK(tadb_get_number(pack, tank, "TEDClass", &number) < 0);
    CHECK(tadb_get_kind(pack, tank, "absent") < 0 && !tadb_get_written(pack, tank, "maxdamage"));

    const tadb_row cannon = tadb_get_row(pack, tank, "weapon1");
    CHECK(holds(pack, tank, "weapon1", 7) && holds(pack, cannon, "reloadtime", 45));
    CHECK(!tadb_get_row(pack, tank, "weapon3") && tadb_get_count(pack, tank, "name") < 0);
    const int32_t lines = tadb_get_count(pack, cannon, "damage");
    CHECK(same(tadb_get_text(pack, tadb_get_item(pack, cannon, "damage", 0), "name"), "default"));
    CHECK(lines > 1 && !tadb_get_item(pack, cannon, "damage", (size_t)lines));

    const tadb_row hud = tadb_get_row(pack, tadb_row_at(pack, "sides", 0), "hud");
    CHECK(holds(pack, tadb_get_row(pack, hud, "energybar"), "x2", 600));
    CHECK(tadb_get_kind(pack, UINT64_MAX, "id") < 0 &&
          tadb_get_kind(pack, tank | UINT32_MAX, "id") < 0);
}

#endif
