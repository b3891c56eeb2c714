/* Tests every function of tadb_load.h. It runs in a folder that holds a copy of tests/data/golden
 * as `game`, and no `cache`. */

#include "check.h"
#include <tadb_load.h>

static const char GUN[] = "[GUN]{ID=9;ballistic=1;duration=0.02;range=1O0;}";

static void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "wb");
    CHECK(file != NULL && fputs(text, file) >= 0 && fclose(file) == 0);
}

static void from_a_folder(void) {
    tadb_pack *first = NULL;
    tadb_pack *second = NULL;
    char *message = NULL;
    CHECK(tadb_load("game", "cache", &first, &message) == TADB_OK && message == NULL);
    CHECK(tadb_unit_by_name(first, "tank")->maxdamage == 900 && !tadb_weapon_by_name(first, "gun"));

    /* The first pack stays open, as that of a running engine would. */
    write_file("game/weapons/new.tdf", GUN);
    CHECK((tadb_load)("game", "cache", &second, NULL) == TADB_OK);
    CHECK(tadb_weapon_by_name(second, "gun") && tadb_weapons(first).count == 2);
    tadb_close(first);
    tadb_close(second);

    CHECK(tadb_load("absent", "cache", &first, &message) == TADB_ERROR_GAME);
    CHECK(first == NULL && strstr(message, "absent") != NULL);
    tadb_free_message(message);
    CHECK(tadb_load("game", NULL, &first, NULL) == TADB_ERROR_ARGUMENT);
    CHECK(tadb_load_with_layout("game", "cache", &first, NULL, 0) == TADB_ERROR_HEADER);
}

static void with_settings(void) {
    tadb_game *game = tadb_game_new("game");
    CHECK(!tadb_game_pack(game) && !tadb_game_diagnostics(game) && tadb_game_was_rebuilt(game) < 0);
    write_file("engine.toml", "keep_written = true");
    CHECK(tadb_game_set_config(game, "engine.toml") == TADB_OK);
    CHECK(tadb_game_load(game, "cache", NULL) == TADB_OK && tadb_game_was_rebuilt(game) == 1);

    const tadb_pack *pack = tadb_game_pack(game);
    const tadb_row gun = tadb_row_by_name(pack, "weapons", "gun");
    CHECK(same(tadb_get_written(pack, gun, "Duration"), "0.02"));
    CHECK(!tadb_get_written(pack, gun, "tolerance"));
    CHECK(strstr(tadb_game_diagnostics(game), "number-prefix") != NULL);

    CHECK(tadb_game_set_profile(game, "no such profile") == TADB_OK);
    CHECK((tadb_game_load)(game, "cache", NULL) == TADB_ERROR_GAME && !tadb_game_pack(game));
    CHECK(tadb_game_load_with_layout(game, "cache", NULL, 0) == TADB_ERROR_HEADER);
    tadb_game_free(game);

    CHECK(!tadb_game_new(NULL) && tadb_game_load(NULL, "cache", NULL) == TADB_ERROR_ARGUMENT);
    tadb_game_free(NULL);
}

static int32_t read_text(void *text, void *buffer, size_t length) {
    if (text == NULL) {
        return 5;
    }
    memcpy(buffer, text, length);
    return 0;
}

static void from_own_files(void) {
    static char axe[] = "[AXE]{ID=9;ballistic=1;}";
    tadb_game *game = tadb_game_new("memory");
    /* Of two weapons with one id the later is kept, so the order shows. */
    CHECK(tadb_game_add_file(game, "Weapons/z.tdf", GUN, strlen(GUN)) == TADB_OK);
    CHECK(tadb_game_add_lazy_file(game, "weapons/a.tdf", strlen(axe), read_text, axe) == TADB_OK);
    CHECK(tadb_game_add_lazy_file(game, "maps/never read.tnt", 1000, read_text, NULL) == TADB_OK);
    CHECK(tadb_game_add_base(game, "game") == TADB_OK);
    CHECK(tadb_game_load(game, NULL, NULL) == TADB_OK);
    const tadb_pack *pack = tadb_game_pack(game);
    CHECK(tadb_unit_by_name(pack, "tank") && !tadb_weapon_by_name(pack, "absent"));
    tadb_game_free(game);

    game = tadb_game_new("memory");
    CHECK(tadb_game_add_file(game, "Weapons/z.tdf", GUN, strlen(GUN)) == TADB_OK);
    CHECK(tadb_game_add_lazy_file(game, "weapons/a.tdf", strlen(axe), read_text, axe) == TADB_OK);
    CHECK(tadb_game_load(game, NULL, NULL) == TADB_OK);
    pack = tadb_game_pack(game);
    CHECK(SAYS(tadb_weapon_by_id(pack, 9)->section, "AXE"));

    CHECK(tadb_game_add_lazy_file(game, "weapons/b.tdf", 1, read_text, NULL) == TADB_OK);
    CHECK(tadb_game_load(game, NULL, NULL) == TADB_ERROR_GAME);
    CHECK(strstr(tadb_game_diagnostics(game), "reader returned 5") != NULL);
    CHECK(tadb_game_add_file(game, "x", NULL, 1) < 0);
    CHECK(tadb_game_add_lazy_file(game, "x", 1, NULL, NULL) < 0);
    tadb_game_free(game);
}

int main(void) {
    from_a_folder();
    with_settings();
    from_own_files();
    puts("all checks passed");
    return 0;
}
