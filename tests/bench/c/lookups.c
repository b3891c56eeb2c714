/* The loops that the benchmark times as a C engine would run them. Each returns the sum of the hit
 * points that it found. */

#include <tadb.h>

static int64_t hit_points(const tadb_unit *unit) { return unit != NULL ? unit->maxdamage : 0; }

/* Returns -1 if the pack does not open. */
int64_t bench_open(const char *path, const char *name) {
    tadb_pack *pack = NULL;
    if (tadb_open(path, TADB_IN_PLACE, &pack, NULL) != TADB_OK) {
        return -1;
    }
    const int64_t found = hit_points(tadb_unit_by_name(pack, name));
    tadb_close(pack);
    return found;
}

/* As `HashMap` does, it gets each name with its length. */
typedef struct {
    const char *text;
    size_t length;
} bench_name;

int64_t bench_by_name(const tadb_pack *pack, const bench_name *names, size_t count) {
    int64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += hit_points(tadb_unit_by_name_n(pack, names[i].text, names[i].length));
    }
    return sum;
}

int64_t bench_by_id(const tadb_pack *pack, const uint32_t *ids, size_t count) {
    int64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += hit_points(tadb_unit_by_id(pack, ids[i]));
    }
    return sum;
}

int64_t bench_by_index(const tadb_pack *pack, const uint32_t *ids, size_t count) {
    const tadb_unit_slice units = tadb_units(pack);
    int64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t index = ids[i] - 1;
        sum += index < units.count ? units.items[index].maxdamage : 0;
    }
    return sum;
}
