/* Tests every function of tadb.h. `cargo test` builds it, and runs it beside the golden pack with
 * that pack's content hash and the library's version as its arguments. */

/* These come first, so that their macros would break any field of the same name. */
#ifdef _WIN32
#include <windows.h>
#else
#include <pthread.h>
#endif

#include "by_key.h"
#include "lookups.h"
#include "opening.h"

enum { THREADS = 8, ROUNDS = 20 };

static void hashes(const tadb_pack *pack, const char *content) {
    const tadb_digest zero = {{0}};
    tadb_hashes found;
    tadb_hex hex;
    CHECK(tadb_root_hashes(pack, &found) == TADB_OK);
    CHECK(tadb_digest_hex(&found.content, &hex) == TADB_OK && same(hex.text, content));
    CHECK(tadb_table_hashes(pack, TADB_TABLE_SOUNDS, &found) == TADB_OK);
    CHECK(memcmp(&found.content, &zero, sizeof zero) != 0);
    CHECK(memcmp(&found.gameplay, &zero, sizeof zero) == 0);
    CHECK(tadb_record_hashes(pack, TADB_TABLE_UNITS).count == 2);

    CHECK(tadb_root_hashes(NULL, &found) < 0 && tadb_root_hashes(pack, NULL) < 0);
    CHECK(tadb_table_hashes(pack, -1, &found) < 0 && !tadb_record_hashes(pack, 999).items);
    CHECK(tadb_digest_hex(NULL, &hex) < 0 && tadb_digest_hex(&zero, NULL) < 0);
}

#ifdef _WIN32
static DWORD WINAPI work(void *pack) {
#else
static void *work(void *pack) {
#endif
    for (int round = 0; round < ROUNDS; round++) {
        lookups(pack);
        by_key(pack);
        opening_paths();
    }
    return 0;
}

static void threads(tadb_pack *pack) {
#ifdef _WIN32
    HANDLE all[THREADS];
    for (int i = 0; i < THREADS; i++) {
        all[i] = CreateThread(NULL, 0, work, pack, 0, NULL);
    }
    CHECK(WaitForMultipleObjects(THREADS, all, TRUE, INFINITE) == WAIT_OBJECT_0);
#else
    pthread_t all[THREADS];
    for (int i = 0; i < THREADS; i++) {
        CHECK(pthread_create(&all[i], NULL, work, pack) == 0);
    }
    for (int i = 0; i < THREADS; i++) {
        CHECK(pthread_join(all[i], NULL) == 0);
    }
#endif
}

int main(int argc, char **argv) {
    tadb_pack *pack = NULL;
    CHECK(argc == 3 && same(tadb_library_version(), argv[2]));
    CHECK(tadb_open("golden.tadb", TADB_IN_PLACE, &pack, NULL) == TADB_OK);
    opening_bytes();
    hashes(pack, argv[1]);
    CHECK(tadb_ticks_to_seconds(45) == 1.5 && tadb_fixed_to_double(-0x18000) == -1.5);
    CHECK(tadb_angle_to_degrees(16384) == 90);
    threads(pack);
    tadb_close(pack);
    puts("all checks passed");
    return 0;
}
