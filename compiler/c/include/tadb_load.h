/* tadb_load.h: gets the current rules of Total Annihilation from a game's folder, through a cache.
 *
 * For C99 and C++11 or later. Link with the library tadb_c_load, which has all of tadb_c too.
 * Licence: MIT OR Apache-2.0.
 *
 * - Paths are UTF-8 on Windows too.
 * - A cache is a folder that only tadb writes in. It is made if need be, and may be deleted.
 * - A `message` may be NULL. Otherwise it is NULL after success, and after a failure it states the
 *   cause and is for `tadb_free_message`.
 *
 * Generated from compiler/c/src by `UPDATE=1 cargo test`. Do not edit.
 */

#ifndef TADB_LOAD_H
#define TADB_LOAD_H

#include "tadb.h"

#ifdef __cplusplus
extern "C" {
#endif

/** A game to load, and then its rules and diagnostics. One thread at a time may use it. */
typedef struct tadb_game tadb_game;

/** Writes all `length` bytes of a file to `buffer` and returns 0, or returns another number if it
 * cannot. It may be called more than once, and from several threads at a time. */
typedef int32_t (*tadb_read_file)(void *context, void *buffer, size_t length);

/* ---- Loading */

/** Gives the current rules of the game in `folder`: from `cache` if nothing has changed, and
 * otherwise compiled and stored there. On success, `*pack` is for `tadb_close`. */
tadb_status tadb_load(const char *folder, const char *cache, tadb_pack **pack, char **message);

/** `tadb_load`, which fails unless `layout` is the library's `TADB_LAYOUT`. */
tadb_status tadb_load_with_layout(
    const char *folder, const char *cache, tadb_pack **pack, char **message, uint64_t layout);

/* ---- Loading with settings and diagnostics */

/** Starts to describe the game in `folder`, which may also be a mod or an archive. */
tadb_game *tadb_game_new(const char *folder);

/** Lays it over a folder or an archive, as `--base` does. The lowest comes first. */
tadb_status tadb_game_add_base(tadb_game *game, const char *path);

/** Names its profile, as `--profile` does. */
tadb_status tadb_game_set_profile(tadb_game *game, const char *name);

/** Has its settings read from a file in place of its `tadb.toml`, as `--config` does. */
tadb_status tadb_game_set_config(tadb_game *game, const char *path);

/** Loads it as `tadb_load` does, which ends the pack and diagnostics of an earlier call.
 * `cache` may be NULL if files were added, since those are never cached. */
tadb_status tadb_game_load(tadb_game *game, const char *cache, char **message);

/** `tadb_game_load`, which fails unless `layout` is the library's `TADB_LAYOUT`. */
tadb_status tadb_game_load_with_layout(
    tadb_game *game, const char *cache, char **message, uint64_t layout);

/** The rules that were loaded. They belong to the game, so they are not for `tadb_close`. */
const tadb_pack *tadb_game_pack(const tadb_game *game);

/** 1 if the rules were compiled, and 0 if they came from the cache. */
int32_t tadb_game_was_rebuilt(const tadb_game *game);

/** The diagnostics of the last load, even of one that an error in the rules made fail, as the
 * JSON of `tadb check`. For a game on disk, this compiles it again. */
const char *tadb_game_diagnostics(tadb_game *game);

/** Frees a game, with its pack and diagnostics. NULL is ignored. */
void tadb_game_free(tadb_game *game);

/* ---- An engine's own files */

/** Adds a copy of a file, by its path in the game, such as `units/armcom.fbi`. A game with
 * files is made of those, and its folder only names it. They count in the order added, the
 * first of a path wins, and no archive among them is opened. */
tadb_status tadb_game_add_file(tadb_game *game, const char *path, const void *bytes, size_t length);

/** Adds a file that is read only if it is needed, as a map never is. `context` must stay valid
 * until the game is freed. */
tadb_status tadb_game_add_lazy_file(
    tadb_game *game, const char *path, size_t length, tadb_read_file read, void *context);

/* ---- Loading checks the program's structs, as `tadb_open` does */

#ifndef TADB_ANY_LAYOUT
#define tadb_load(...) tadb_load_with_layout(__VA_ARGS__, TADB_LAYOUT)
#define tadb_game_load(...) tadb_game_load_with_layout(__VA_ARGS__, TADB_LAYOUT)
#endif

#ifdef __cplusplus
}
#endif

#endif
