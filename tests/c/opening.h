/* Every way to open a pack, and every way for that to fail. */

#ifndef OPENING_H
#define OPENING_H

#include "check.h"

static void check_opened(tadb_status status, tadb_pack **pack) {
    CHECK(status == TADB_OK && tadb_unit_by_name(*pack, "tank")->maxdamage == 900);
    tadb_close(*pack);
}

/* An open must overwrite both of its results, so they start as rubbish. */
#define REFUSED(call, status, words)                                                               \
    do {                                                                                           \
        char rubbish = 0;                                                                          \
        char *message = &rubbish;                                                                  \
        pack = (tadb_pack *)&rubbish;                                                              \
        CHECK((call) == (status));                                                                 \
        CHECK(pack == NULL && strstr(message, words) != NULL);                                     \
        tadb_free_message(message);                                                                \
    } while (0)

static void opening_paths(void) {
    tadb_pack *pack = NULL;
    for (tadb_mode mode = TADB_COPY; mode <= TADB_IN_PLACE_WITHOUT_CHECKSUM; mode++) {
        check_opened(tadb_open("règles du jeu/ルール.tadb", mode, &pack, NULL), &pack);
        REFUSED(tadb_open("absent.tadb", mode, &pack, &message), TADB_ERROR_IO, "absent.tadb");
    }
    REFUSED(tadb_open(NULL, TADB_COPY, &pack, &message), TADB_ERROR_ARGUMENT, "path");
    REFUSED(tadb_open("golden.tadb", 3, &pack, &message), TADB_ERROR_ARGUMENT, "mode");
    REFUSED(tadb_open_with_layout("golden.tadb", TADB_COPY, &pack, &message, TADB_LAYOUT + 1),
            TADB_ERROR_HEADER, "another tadb.h");
    CHECK(tadb_open("golden.tadb", TADB_COPY, NULL, NULL) == TADB_ERROR_ARGUMENT);
    /* The brackets reach the symbol, as a binding would, and not the macro. */
    check_opened((tadb_open)("golden.tadb", TADB_COPY, &pack, NULL), &pack);
    tadb_close(NULL);
    tadb_free_message(NULL);
}

static void opening_bytes(void) {
    static tadb_flags aligned[8192];
    unsigned char *bytes = (unsigned char *)aligned;
    tadb_pack *pack = NULL;
    FILE *file = fopen("golden.tadb", "rb");
    CHECK(file != NULL);
    const size_t length = fread(bytes, 1, sizeof aligned, file);
    CHECK(feof(file) && fclose(file) == 0);

    for (tadb_mode mode = TADB_COPY; mode <= TADB_IN_PLACE_WITHOUT_CHECKSUM; mode++) {
        const tadb_status status = tadb_open_bytes(bytes, length, mode, &pack, NULL);
        const uintptr_t offset = (uintptr_t)tadb_units(pack).items - (uintptr_t)bytes;
        CHECK((offset < length) == (mode != TADB_COPY));
        check_opened(status, &pack);
        REFUSED(tadb_open_bytes(bytes, 200, mode, &pack, &message), TADB_ERROR_DAMAGED, "is 200");
    }
    REFUSED(tadb_open_bytes(bytes, 0, 0, &pack, &message), TADB_ERROR_NOT_A_PACK, "tadb build");
    REFUSED(tadb_open_bytes(NULL, 9, 0, &pack, &message), TADB_ERROR_ARGUMENT, "null");
    REFUSED(tadb_open_bytes(bytes, SIZE_MAX, 0, &pack, &message), TADB_ERROR_ARGUMENT, "length");
    REFUSED(tadb_open_bytes(bytes, length, -1, &pack, &message), TADB_ERROR_ARGUMENT, "mode");
    REFUSED(tadb_open_bytes_with_layout(bytes, length, 0, &pack, &message, 0), TADB_ERROR_HEADER,
            "another tadb.h");

    check_opened((tadb_open_bytes)(bytes, length, TADB_COPY, &pack, NULL), &pack);

    bytes[50] ^= 1U; /* In the stored hash, which only the checksum guards. */
    REFUSED(tadb_open_bytes(bytes, length, TADB_IN_PLACE, &pack, &message), TADB_ERROR_DAMAGED,
            "checksum");
    check_opened(tadb_open_bytes(bytes, length, TADB_IN_PLACE_WITHOUT_CHECKSUM, &pack, NULL),
                 &pack);
    bytes[8] = 99; /* The format. */
    REFUSED(tadb_open_bytes(bytes, length, 0, &pack, &message), TADB_ERROR_FORMAT, "update");
}

#endif
