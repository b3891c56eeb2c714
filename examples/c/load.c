#include <stdio.h>
#include <tadb_load.h>

int main(int argc, char **argv) {
    tadb_pack *pack = NULL;
    char *message = NULL;
    if (argc != 4) {
        fputs("usage: load GAME CACHE UNIT\n", stderr);
        return 2;
    }
    if (tadb_load(argv[1], argv[2], &pack, &message) != TADB_OK) {
        fprintf(stderr, "%s\n", message);
        tadb_free_message(message);
        return 2;
    }
    const tadb_unit *unit = tadb_unit_by_name(pack, argv[3]);
    const int found = unit != NULL;
    if (found) {
        printf("%s: %d hit points\n", tadb_string(pack, unit->name), unit->maxdamage);
    }
    tadb_close(pack);
    return found ? 0 : 1;
}
