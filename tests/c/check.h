/* The assertions of the C test. The first that fails ends the program. */

#ifndef CHECK_H
#define CHECK_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tadb.h>

static inline void check(int holds, const char *text, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: failed: %s\n", file, line, text);
        exit(1);
    }
}

static inline int same(const char *found, const char *wanted) {
    return found != NULL && strcmp(found, wanted) == 0;
}

#define CHECK(condition) check((condition), #condition, __FILE__, __LINE__)

/* Whether a text field of a record in `pack` holds `wanted`. */
#define SAYS(text, wanted) same(tadb_string(pack, text), wanted)

#endif
