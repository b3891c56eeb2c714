// A small engine that starts from a game's folder: it describes one unit, and has it attack
// another.
//
//   engine examples/mod-v1 target/cache embchief tidcrab

#include <algorithm>
#include <cstdint>
#include <iostream>
#include <memory>
#include <stdexcept>
#include <string>
#include <tadb_load.h>
#include <vector>

namespace {

constexpr std::size_t weapon_places = 3;
constexpr int last_tick = 30 * 60 * 10;

// Every record and string of a pack is valid for as long as this lives.
using Pack = std::unique_ptr<tadb_pack, decltype(&tadb_close)>;

// Whatever the player has added to the folder since the last launch is in these rules.
Pack load_rules(const char *folder, const char *cache) {
    tadb_pack *pack = nullptr;
    char *message = nullptr;
    const tadb_status status = tadb_load(folder, cache, &pack, &message);
    const std::unique_ptr<char, decltype(&tadb_free_message)> owned(message, tadb_free_message);
    if (status != TADB_OK) {
        throw std::runtime_error(message);
    }
    return {pack, tadb_close};
}

const tadb_unit &find_unit(const tadb_pack *pack, const char *name) {
    const tadb_unit *unit = tadb_unit_by_name(pack, name);
    if (unit == nullptr) {
        throw std::runtime_error(std::string("the game has no unit called ") + name);
    }
    return *unit;
}

std::vector<const tadb_weapon *> weapons_of(const tadb_pack *pack, const tadb_unit &unit) {
    std::vector<const tadb_weapon *> weapons;
    for (std::size_t place = 0; place < weapon_places; ++place) {
        if (const tadb_weapon *weapon = tadb_unit_weapon(pack, &unit, place)) {
            weapons.push_back(weapon);
        }
    }
    return weapons;
}

void describe(const tadb_pack *pack, const tadb_unit &unit) {
    std::cout << tadb_string(pack, unit.name) << ", " << unit.maxdamage << " hit points\n";

    for (const tadb_weapon *weapon : weapons_of(pack, unit)) {
        std::cout << "  fires " << tadb_string(pack, weapon->name) << " every "
                  << weapon->reloadtime << " ticks, up to " << weapon->range << " px\n";
    }

    // `movement` already holds the values of the unit's class, if it has one.
    if ((unit.flags & TADB_UNIT_CANMOVE) != 0) {
        const tadb_movement_class *kind = tadb_unit_movement_class(pack, &unit);
        std::cout << "  moves " << tadb_fixed_to_double(unit.maxvelocity) << " px a tick as "
                  << (kind != nullptr ? tadb_string(pack, kind->name) : "itself")
                  << ", on slopes up to " << int{unit.movement.maxslope} << '\n';
    }

    const tadb_menu_button_slice menu = tadb_menu_button_items(pack, unit.menu);
    for (std::size_t i = 0; i < menu.count; ++i) {
        const tadb_menu_button &entry = menu.items[i];
        if (const tadb_unit *built = tadb_unit_by_id(pack, entry.id)) {
            std::cout << "  page " << entry.page << ", button " << entry.button << ": "
                      << tadb_string(pack, built->name) << '\n';
        }
    }
}

// Every weapon fires as soon as it has reloaded, and every shot hits.
void attack(const tadb_pack *pack, const tadb_unit &attacker, const tadb_unit &target) {
    const std::vector<const tadb_weapon *> weapons = weapons_of(pack, attacker);
    const char *name = tadb_string(pack, target.name);
    std::int64_t health = target.maxdamage;
    int hits = 0;
    for (int tick = 0; tick <= last_tick; ++tick) {
        for (const tadb_weapon *weapon : weapons) {
            if (tick % std::max<int>(weapon->reloadtime, 1) == 0) {
                health -= tadb_weapon_damage_to(pack, weapon, target.id);
                ++hits;
            }
        }
        if (health <= 0) {
            std::cout << name << " falls at tick " << tick << ", after " << hits << " hits\n";
            return;
        }
    }
    std::cout << name << " survives\n";
}

} // namespace

int main(int argc, char **argv) try {
    if (argc != 5) {
        throw std::runtime_error("usage: engine GAME CACHE ATTACKER TARGET");
    }
    const Pack pack = load_rules(argv[1], argv[2]);
    const tadb_unit &attacker = find_unit(pack.get(), argv[3]);
    const tadb_unit &target = find_unit(pack.get(), argv[4]);
    describe(pack.get(), attacker);
    attack(pack.get(), attacker, target);
    return 0;
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
