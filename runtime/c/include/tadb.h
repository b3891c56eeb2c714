/* tadb.h: looks up the rules of Total Annihilation in a pack that `tadb build` wrote.
 *
 * For C99 and C++11 or later. Link with the library tadb_c, or with tadb_c_load for tadb_load.h too.
 * Licence: MIT OR Apache-2.0.
 *
 * - Records and strings are `const` pointers into the pack, valid until it is closed.
 * - Strings are UTF-8 and end in a NUL, even in a damaged pack.
 * - Any number of threads may use one pack at once. No lookup allocates, apart from the first by key
 *   and the first `tadb_record_hashes` of each table.
 * - A null or out-of-range argument is an error, which the result shows:
 *     a pointer is NULL, as it also is when there is no such thing;
 *     a slice has NULL `items` and a `count` of 0;
 *     a row is 0;
 *     a number is TADB_ERROR_ARGUMENT, which is negative.
 *
 * Generated from the field tables and runtime/c/src by `UPDATE=1 cargo test`. Do not edit.
 */

#ifndef TADB_H
#define TADB_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Stands for the layout of every struct below. Opening checks it against the library's. */
#define TADB_LAYOUT UINT64_C(0x0ea57e607d012b4f)

/** An open pack. */
typedef struct tadb_pack tadb_pack;

/** A record of any kind in one pack, for reading by key. 0 is none. */
typedef uint64_t tadb_row;

/** A text field. `tadb_string` gives its string. `start` is 0 if that is empty. */
typedef struct tadb_text {
    uint32_t start;
} tadb_text;

/** The id of a reference that is empty or names nothing. */
#define TADB_NONE UINT32_MAX

/** A reference to another record, resolved when the pack was built. */
typedef struct tadb_ref {
    /** The id of the record, or TADB_NONE. */
    uint32_t id;
    /** The record's own name or, where none was found, the name as written. */
    tadb_text name;
} tadb_ref;

/** A record's yes-or-no keys: `unit->flags & TADB_UNIT_CANFLY`. */
#ifdef __GNUC__
/* On 32-bit x86 a plain uint64_t is aligned only to 4. */
typedef uint64_t tadb_flags __attribute__((aligned(8)));
#else
typedef uint64_t tadb_flags;
#endif

/** A BLAKE3 hash. */
typedef struct tadb_digest {
    uint8_t bytes[32];
} tadb_digest;

/** A digest as 64 hex digits and a NUL. */
typedef struct tadb_hex {
    char text[65];
} tadb_hex;

/** The two hashes of a record, a table or a whole pack. A record's have 16 bytes, then zeros. */
typedef struct tadb_hashes {
    /** Covers every value. Packs with equal content hashes are equal byte for byte. */
    tadb_digest content;
    /** Covers what can affect play. Zero for a record or table that holds nothing of the kind. */
    tadb_digest gameplay;
} tadb_hashes;

/** A table of rules. */
typedef int32_t tadb_table;
enum {
    TADB_TABLE_WEAPONS = 0,
    TADB_TABLE_MOVEMENT_CLASSES = 1,
    TADB_TABLE_UNITS = 2,
    TADB_TABLE_SIDES = 3,
    TADB_TABLE_SOUND_CATEGORIES = 4,
    TADB_TABLE_FEATURES = 5,
    TADB_TABLE_UNRESOLVED_MENUS = 6,
    TADB_TABLE_SOUNDS = 7,
    TADB_TABLE_CATEGORY_DESCRIPTIONS = 8,
    TADB_TABLE_LOS = 9,
    TADB_TABLE_METEOR = 10,
    TADB_TABLE_TRANSLATIONS = 11,
    TADB_TABLE_HELP = 12,
    TADB_TABLE_GENERAL = 13,
    TADB_TABLE_VERSION = 14,
    TADB_TABLE_GAMEDATA = 15,
};

/** Something that a unit can say. */
typedef int32_t tadb_event;
enum {
    /** The unit is selected. */
    TADB_EVENT_SELECT = 0,
    /** It is hit. */
    TADB_EVENT_UNDERATTACK = 1,
    /** It is switched on. */
    TADB_EVENT_ACTIVATE = 2,
    /** It is switched off. */
    TADB_EVENT_DEACTIVATE = 3,
    /** It takes an order. */
    TADB_EVENT_OK = 4,
    /** It arrives. */
    TADB_EVENT_ARRIVED = 5,
    /** It cannot obey. */
    TADB_EVENT_CANT = 6,
    /** It finishes a unit. */
    TADB_EVENT_UNITCOMPLETE = 7,
    /** It starts to build. */
    TADB_EVENT_BUILD = 8,
    /** It starts to repair. */
    TADB_EVENT_REPAIR = 9,
    /** It starts to reclaim. */
    TADB_EVENT_WORKING = 10,
    /** It picks a unit up. */
    TADB_EVENT_LOAD = 11,
    /** It sets a unit down. */
    TADB_EVENT_UNLOAD = 12,
    /** It cloaks. */
    TADB_EVENT_CLOAK = 13,
    /** It uncloaks. */
    TADB_EVENT_UNCLOAK = 14,
    /** It captures. */
    TADB_EVENT_CAPTURE = 15,
    /** Its countdown is at five. */
    TADB_EVENT_COUNT5 = 16,
    /** Its countdown is at four. */
    TADB_EVENT_COUNT4 = 17,
    /** Its countdown is at three. */
    TADB_EVENT_COUNT3 = 18,
    /** Its countdown is at two. */
    TADB_EVENT_COUNT2 = 19,
    /** Its countdown is at one. */
    TADB_EVENT_COUNT1 = 20,
    /** Its countdown is at zero. */
    TADB_EVENT_COUNT0 = 21,
    /** Its countdown is stopped. */
    TADB_EVENT_CANCELDESTRUCT = 22,
};

/** A way that the game turns a line of sight. */
typedef int32_t tadb_direction;
enum {
    TADB_UP = 0,
    TADB_RIGHT = 1,
    TADB_DOWN = 2,
    TADB_LEFT = 3,
};

/* ---- Records */

/** Flies straight, unaffected by gravity. */
#define TADB_WEAPON_LINEOFSIGHT (UINT64_C(1) << 0)
/** Flies in an arc. */
#define TADB_WEAPON_BALLISTIC (UINT64_C(1) << 1)
/** Is a shell. */
#define TADB_WEAPON_SHELLWEAPON (UINT64_C(1) << 2)
/** Is a beam. */
#define TADB_WEAPON_BEAMWEAPON (UINT64_C(1) << 3)
/** Launches straight up. */
#define TADB_WEAPON_VLAUNCH (UINT64_C(1) << 4)
/** Is a meteor. */
#define TADB_WEAPON_METEOR (UINT64_C(1) << 5)
/** Does not show on radar. */
#define TADB_WEAPON_NORADAR (UINT64_C(1) << 6)
/** Stuns instead of harming. */
#define TADB_WEAPON_PARALYZER (UINT64_C(1) << 7)
/** Falls as a bomb. */
#define TADB_WEAPON_DROPPED (UINT64_C(1) << 8)
/** Puffs smoke when fired. */
#define TADB_WEAPON_STARTSMOKE (UINT64_C(1) << 9)
/** Puffs smoke when it ends. */
#define TADB_WEAPON_ENDSMOKE (UINT64_C(1) << 10)
/** Sounds for each shot of a burst. */
#define TADB_WEAPON_SOUNDTRIGGER (UINT64_C(1) << 11)
/** Steers towards its aim. */
#define TADB_WEAPON_GUIDANCE (UINT64_C(1) << 12)
/** Follows a moving target. */
#define TADB_WEAPON_TRACKS (UINT64_C(1) << 13)
/** Harms units but not features. */
#define TADB_WEAPON_UNITSONLY (UINT64_C(1) << 14)
/** Bounces off the ground. */
#define TADB_WEAPON_GROUNDBOUNCE (UINT64_C(1) << 15)
/** Travels under water. */
#define TADB_WEAPON_WATERWEAPON (UINT64_C(1) << 16)
/** Shoots only at aircraft. */
#define TADB_WEAPON_TOAIRWEAPON (UINT64_C(1) << 17)
/** Leaves a trail of smoke. */
#define TADB_WEAPON_SMOKETRAIL (UINT64_C(1) << 18)
/** Aims from a turret. */
#define TADB_WEAPON_TURRET (UINT64_C(1) << 19)
/** Flies under its own power. */
#define TADB_WEAPON_SELFPROP (UINT64_C(1) << 20)
/** Has a spinning propeller. */
#define TADB_WEAPON_PROPELLER (UINT64_C(1) << 21)
/** Goes on after a hit. */
#define TADB_WEAPON_NOEXPLODE (UINT64_C(1) << 22)
/** Explodes at the end of its range. */
#define TADB_WEAPON_BURNBLOW (UINT64_C(1) << 23)
/** Flies in two phases. */
#define TADB_WEAPON_TWOPHASE (UINT64_C(1) << 24)
/** Cruises at a height until near its target. */
#define TADB_WEAPON_CRUISE (UINT64_C(1) << 25)
/** Fires only when ordered to. */
#define TADB_WEAPON_COMMANDFIRE (UINT64_C(1) << 26)
/** Does not work out its lifetime from its range. */
#define TADB_WEAPON_NOAUTORANGE (UINT64_C(1) << 27)
/** Is built and stored before it is fired. */
#define TADB_WEAPON_STOCKPILE (UINT64_C(1) << 28)
/** Can be intercepted. */
#define TADB_WEAPON_TARGETABLE (UINT64_C(1) << 29)
/** Shoots down targetable weapons. */
#define TADB_WEAPON_INTERCEPTOR (UINT64_C(1) << 30)

/** A list field. `tadb_damage_items` gives its items. */
typedef struct tadb_damage_list { uint32_t start; uint32_t count; } tadb_damage_list;

/** A list field. `tadb_pair_items` gives its items. */
typedef struct tadb_pair_list { uint32_t start; uint32_t count; } tadb_pair_list;

/** A weapon or a death blast, in the slot that its `ID` names. */
typedef struct tadb_weapon {
    /** The slot. */
    uint32_t id;
    /** The name of the section, by which units refer to the weapon. */
    tadb_text section;
    /** The label shown to players. */
    tadb_text name;
    /** How far the weapon shoots. Unit: px. */
    int32_t range;
    /** The time between shots. Unit: ticks. */
    uint16_t reloadtime;
    /** The size of the blast. Unit: px. */
    int16_t areaofeffect;
    /** The share of the damage that is left at the edge of the blast. */
    float edgeeffectiveness;
    /** The energy that a shot costs. */
    float energypershot;
    /** The metal that a shot costs. */
    float metalpershot;
    /** The number of shots in a burst. */
    uint16_t burst;
    /** The time between the shots of a burst. Unit: ticks. */
    uint16_t burstrate;
    /** The area that an interceptor protects. Unit: px. */
    int32_t coverage;
    /** The chance that a hit starts a fire. Unit: %. */
    uint8_t firestarter;
    uint8_t padding_41[3];
    /** The top speed of a shot. Unit: 16.16 per tick. */
    int32_t weaponvelocity;
    /** The speed at launch. Unit: 16.16 per tick. */
    int32_t startvelocity;
    /** How fast a shot gains speed. Unit: 16.16 per tick squared. */
    int32_t weaponacceleration;
    /** How fast a guided shot turns; 65536 is a full circle. Unit: per tick. */
    uint16_t turnrate;
    /** How long a shot stays active. Unit: ticks. */
    uint16_t weapontimer;
    /** How long the second phase of a two-phase shot lasts. Unit: ticks. */
    uint16_t flighttime;
    /** How long a beam is, as the time that it takes to leave the barrel. Unit: ticks. */
    uint16_t duration;
    /** How much the lifetime of a shot varies. Unit: ticks. */
    uint16_t randomdecay;
    /** How long the view that follows a shot holds after it lands. Unit: ticks. */
    uint16_t holdtime;
    /** The lowest that the barrel can aim. Unit: radians. */
    float minbarrelangle;
    /** How widely the shots of a burst spread. */
    uint16_t sprayangle;
    /** How far a shot can stray; 0 is perfect. */
    uint16_t accuracy;
    /** How far off its heading the weapon may be and still fire. */
    uint16_t tolerance;
    /** How far off in pitch the weapon may be and still fire. */
    uint16_t pitchtolerance;
    /** How a shot is drawn. */
    uint8_t rendertype;
    /** The palette colour of a beam or, with `rendertype=4`, the choice of sprite. */
    uint8_t color;
    /** The second palette colour of a beam. */
    uint8_t color2;
    uint8_t padding_83[1];
    /** The sequence of `anims/fx.gaf` that a `rendertype=4` shot flies, if any. */
    tadb_text sprite;
    /** The 3D model of a shot. */
    tadb_text model;
    /** The time between puffs of the smoke trail. Unit: ticks. */
    uint16_t smokedelay;
    uint8_t padding_94[2];
    /** How hard a hit shakes the screen. */
    int32_t shakemagnitude;
    /** How long a hit shakes the screen. Unit: ticks. */
    int32_t shakeduration;
    /** The sound of firing. */
    tadb_text soundstart;
    /** The sound of a hit. */
    tadb_text soundhit;
    /** The sound of hitting water. */
    tadb_text soundwater;
    /** The animation file of the explosion; read only beside `explosionart`. */
    tadb_text explosiongaf;
    /** The explosion's sequence in that file. */
    tadb_text explosionart;
    /** The animation file of a splash; read only beside `waterexplosionart`. */
    tadb_text waterexplosiongaf;
    /** The splash's sequence in that file. */
    tadb_text waterexplosionart;
    /** The animation file of a splash on lava maps; read only beside `lavaexplosionart`. */
    tadb_text lavaexplosiongaf;
    /** That splash's sequence in that file. */
    tadb_text lavaexplosionart;
    uint8_t padding_140[4];
    /** The yes-or-no keys. */
    tadb_flags flags;
    /** The `[DAMAGE]` section: `default` first, then each unit by folded name. */
    tadb_damage_list damage;
    /** The keys that the game does not read. */
    tadb_pair_list extra;
    /** Every key as it was written, if the pack was built with `keep_written`. */
    tadb_pair_list written;
} tadb_weapon;

/** The ground that something covers, and the terrain that it can cross. */
typedef struct tadb_movement {
    /** The width, in cells of 16 pixels. */
    int16_t footprintx;
    /** The depth, in cells of 16 pixels. */
    int16_t footprintz;
    /** The deepest water that it can enter. */
    int16_t maxwaterdepth;
    /** The shallowest water that it can enter. */
    int16_t minwaterdepth;
    /** The steepest slope on land; never above `maxwaterslope`. */
    uint8_t maxslope;
    /** The steepest slope under water. */
    uint8_t maxwaterslope;
} tadb_movement;

/** A way of moving that units share. */
typedef struct tadb_movement_class {
    /** The number in `[CLASSn]`. */
    uint32_t id;
    /** The name by which units refer to the class. */
    tadb_text name;
    /** What its units take in place of their own keys. */
    tadb_movement movement;
    /** The slope on land that paths avoid; never above `maxslope`. */
    uint8_t badslope;
    /** The slope under water that paths avoid; never above `maxwaterslope`. */
    uint8_t badwaterslope;
    /** The keys that the game does not read. */
    tadb_pair_list extra;
    /** Every key as it was written, if the pack was built with `keep_written`. */
    tadb_pair_list written;
} tadb_movement_class;

/** A list field. `tadb_token_items` gives its items. */
typedef struct tadb_token_list { uint32_t start; uint32_t count; } tadb_token_list;

/** Starts cloaked. */
#define TADB_UNIT_INIT_CLOAKED (UINT64_C(1) << 4)
/** Comes from an add-on. A download file's first entry sets this too. */
#define TADB_UNIT_DOWNLOADABLE (UINT64_C(1) << 5)
/** Builds, and so has a build menu. */
#define TADB_UNIT_BUILDER (UINT64_C(1) << 6)
/** Is drawn with a depth buffer. */
#define TADB_UNIT_ZBUFFER (UINT64_C(1) << 7)
/** Does not show on radar or sonar. */
#define TADB_UNIT_STEALTH (UINT64_C(1) << 8)
/** Repairs aircraft that land on it. */
#define TADB_UNIT_ISAIRBASE (UINT64_C(1) << 9)
/** Lets its owner's units fire at radar contacts. */
#define TADB_UNIT_ISTARGETINGUPGRADE (UINT64_C(1) << 10)
/** Flies. */
#define TADB_UNIT_CANFLY (UINT64_C(1) << 11)
/** Hovers. */
#define TADB_UNIT_CANHOVER (UINT64_C(1) << 12)
/** Is a teleporter. */
#define TADB_UNIT_TELEPORTER (UINT64_C(1) << 13)
/** Hides its health from other players. */
#define TADB_UNIT_HIDEDAMAGE (UINT64_C(1) << 14)
/** Is attacked without an order. */
#define TADB_UNIT_SHOOTME (UINT64_C(1) << 15)
/** Has a weapon other than slot 0 as `weapon1`, `weapon2` or `weapon3`. */
#define TADB_UNIT_ARMED (UINT64_C(1) << 16)
/** Starts armoured. */
#define TADB_UNIT_ARMOREDSTATE (UINT64_C(1) << 17)
/** Starts switched on. */
#define TADB_UNIT_ACTIVATEWHENBUILT (UINT64_C(1) << 18)
/** Floats. */
#define TADB_UNIT_FLOATER (UINT64_C(1) << 19)
/** Stays upright on slopes. */
#define TADB_UNIT_UPRIGHT (UINT64_C(1) << 20)
/** Moves on land and under water. */
#define TADB_UNIT_AMPHIBIOUS (UINT64_C(1) << 21)
/** The original executable loads it whole. */
#define TADB_UNIT_LOADS_IN_RETAIL (UINT64_C(1) << 23)
/** Becomes its corpse once built. */
#define TADB_UNIT_ISFEATURE (UINT64_C(1) << 24)
/** Casts no shadow. */
#define TADB_UNIT_NOSHADOW (UINT64_C(1) << 25)
/** Cannot be stunned. */
#define TADB_UNIT_IMMUNETOPARALYZER (UINT64_C(1) << 26)
/** Attacks from a hover. */
#define TADB_UNIT_HOVERATTACK (UINT64_C(1) << 27)
/** Attacks by destroying itself. */
#define TADB_UNIT_KAMIKAZE (UINT64_C(1) << 28)
/** Shoots down other weapons. */
#define TADB_UNIT_ANTIWEAPONS (UINT64_C(1) << 29)
/** Is not drawn below the ground. */
#define TADB_UNIT_DIGGER (UINT64_C(1) << 30)
/** Takes standing orders on moving. */
#define TADB_UNIT_MOBILESTANDORDERS (UINT64_C(1) << 32)
/** Takes standing orders on firing. */
#define TADB_UNIT_FIRESTANDORDERS (UINT64_C(1) << 33)
/** Can be switched on and off. */
#define TADB_UNIT_ONOFFABLE (UINT64_C(1) << 34)
/** Can be told to stop. */
#define TADB_UNIT_CANSTOP (UINT64_C(1) << 35)
/** Can be told to attack. */
#define TADB_UNIT_CANATTACK (UINT64_C(1) << 36)
/** Can be told to guard. */
#define TADB_UNIT_CANGUARD (UINT64_C(1) << 37)
/** Can be told to patrol. */
#define TADB_UNIT_CANPATROL (UINT64_C(1) << 38)
/** Can be told to move. */
#define TADB_UNIT_CANMOVE (UINT64_C(1) << 39)
/** Can carry other units. */
#define TADB_UNIT_CANLOAD (UINT64_C(1) << 40)
/** Can reclaim, and therefore repair. */
#define TADB_UNIT_CANRECLAMATE (UINT64_C(1) << 42)
/** Can raise wrecks. */
#define TADB_UNIT_CANRESURRECT (UINT64_C(1) << 43)
/** Can capture. */
#define TADB_UNIT_CANCAPTURE (UINT64_C(1) << 44)
/** Has a `cloakcost` above 0. */
#define TADB_UNIT_CAN_CLOAK (UINT64_C(1) << 45)
/** Has a D-gun. */
#define TADB_UNIT_CANDGUN (UINT64_C(1) << 46)
/** Cannot be limited in a game's unit restrictions. */
#define TADB_UNIT_NORESTRICT (UINT64_C(1) << 47)
/** Is left out of a game unless chosen. */
#define TADB_UNIT_WACKY (UINT64_C(1) << 48)
/** Shows its owner's name in place of its own. */
#define TADB_UNIT_SHOWPLAYERNAME (UINT64_C(1) << 49)
/** Is a commander. */
#define TADB_UNIT_COMMANDER (UINT64_C(1) << 50)
/** Cannot be carried. */
#define TADB_UNIT_CANTBETRANSPORTED (UINT64_C(1) << 51)

/** A list field. `tadb_menu_button_items` gives its items. */
typedef struct tadb_menu_button_list { uint32_t start; uint32_t count; } tadb_menu_button_list;

/** A list field. `tadb_build_entry_items` gives its items. */
typedef struct tadb_build_entry_list { uint32_t start; uint32_t count; } tadb_build_entry_list;

/** A type of unit, with its references resolved. */
typedef struct tadb_unit {
    /** Its place among all units by folded name, from 1. */
    uint32_t id;
    /** The name by which everything else refers to the unit. */
    tadb_text unitname;
    /** The name shown to players. */
    tadb_text name;
    /** The description shown to players. */
    tadb_text description;
    /** The name of its side. */
    tadb_text side;
    /** Its 3D model. */
    tadb_text objectname;
    /** The distinct words of `Category`, upper-cased and sorted. `ALL` is implied. */
    tadb_token_list category;
    /** 0 for a building, 1 for a unit that moves. */
    uint8_t bmcode;
    uint8_t padding_33[3];
    /** The metal that it costs. */
    float buildcostmetal;
    /** The energy that it costs. */
    float buildcostenergy;
    /** The work that it takes to build. */
    int32_t buildtime;
    /** Its hit points. */
    int32_t maxdamage;
    /** The share of damage that it takes while armoured. Unit: 16.16. */
    int32_t damagemodifier;
    /** How fast it mends itself. */
    int16_t healtime;
    uint8_t padding_58[2];
    /** Its first weapon. See `tadb_weapon_by_id`. */
    tadb_ref weapon1;
    /** Its second weapon. See `tadb_weapon_by_id`. */
    tadb_ref weapon2;
    /** Its third weapon. See `tadb_weapon_by_id`. */
    tadb_ref weapon3;
    /** The blast when it is destroyed. See `tadb_weapon_by_id`. */
    tadb_ref explodeas;
    /** The blast when it destroys itself. See `tadb_weapon_by_id`. */
    tadb_ref selfdestructas;
    /** The count before it destroys itself. */
    uint8_t selfdestructcountdown;
    uint8_t padding_101[3];
    /** The wreck that it leaves. See `tadb_feature_by_id`. */
    tadb_ref corpse;
    /** Its voice. See `tadb_sound_category_by_id`. */
    tadb_ref soundcategory;
    /** The class that supplies its footprint, depths and slopes. See `tadb_movement_class_by_id`. */
    tadb_ref movementclass;
    /** Those of its class or, without one, its own. */
    tadb_movement movement;
    uint8_t padding_138[2];
    /** One letter for each cell of a building's footprint, row by row. */
    tadb_text yardmap;
    /** Its top speed. Unit: 16.16. */
    int32_t maxvelocity;
    /** How fast it gains speed. Unit: 16.16. */
    int32_t acceleration;
    /** How fast it loses speed. Unit: 16.16. */
    int32_t brakerate;
    /** How far it turns in a tick; 65536 is a full circle. */
    uint16_t turnrate;
    uint8_t padding_158[2];
    /** The speed at which its script is told of the second pace. Unit: 16.16. */
    int32_t moverate1;
    /** The speed at which its script is told of the third pace. Unit: 16.16. */
    int32_t moverate2;
    /** How far an aircraft banks in a turn. Unit: 16.16. */
    int32_t bankscale;
    /** How far an aircraft pitches. Unit: 16.16. */
    int32_t pitchscale;
    /** The height at which an aircraft flies. */
    int16_t cruisealt;
    /** How deep it sits in water. */
    uint8_t waterline;
    uint8_t padding_179[1];
    /** The energy that it makes each second. */
    float energymake;
    /** The energy that it uses each second. */
    float energyuse;
    /** The metal that it makes each second. */
    float metalmake;
    /** The metal that it makes from energy while switched on. */
    uint8_t makesmetal;
    uint8_t padding_193[3];
    /** How much of the metal under it that it extracts. */
    float extractsmetal;
    /** How much energy it draws from wind. */
    float windgenerator;
    /** How much energy it draws from tides. */
    float tidalgenerator;
    /** The energy that it stores. */
    float energystorage;
    /** The metal that it stores. */
    float metalstorage;
    /** The work that it does each second as a builder. */
    int16_t workertime;
    /** How far it reaches to build. Unit: px. */
    int16_t builddistance;
    /** How far a building may be turned when placed. */
    uint16_t buildangle;
    /** The largest footprint that it can carry. */
    uint8_t transportsize;
    /** How many units it can carry. */
    uint8_t transportcapacity;
    /** How far it sees. Unit: px. */
    int16_t sightdistance;
    /** How far its radar reaches. Unit: px. */
    int16_t radardistance;
    /** How far its sonar reaches. Unit: px. */
    int16_t sonardistance;
    /** How far it jams radar. Unit: px. */
    int16_t radardistancejam;
    /** How far it jams sonar. Unit: px. */
    int16_t sonardistancejam;
    uint8_t padding_234[2];
    /** The energy that cloaking uses while it stands still. */
    float cloakcost;
    /** The energy that cloaking uses while it moves. */
    float cloakcostmoving;
    /** How near an enemy breaks its cloak. For a unit that cloaks, 0 becomes 80. Unit: px. */
    int16_t mincloakdistance;
    uint8_t padding_246[2];
    /** The order that it starts with. */
    tadb_text defaultmissiontype;
    /** Its first standing order on moving: 0 hold position, 1 manoeuvre, 2 roam. */
    uint8_t standingmoveorder;
    /** Its first standing order on firing: 0 hold fire, 1 return fire, 2 fire at will. */
    uint8_t standingfireorder;
    /** How far it strays to fight when told to manoeuvre. Unit: px. */
    int16_t maneuverleashlength;
    /** How long a bomber's run is. Unit: px. */
    int16_t attackrunlength;
    /** How near its target a kamikaze unit explodes. Unit: px. */
    int16_t kamikazedistance;
    /** The category that its first weapon would rather not shoot. */
    tadb_text wpri_badtargetcategory;
    /** The category that its second weapon would rather not shoot. */
    tadb_text wsec_badtargetcategory;
    /** The category that its third weapon would rather not shoot. */
    tadb_text wspe_badtargetcategory;
    /** The category that it does not chase. */
    tadb_text nochasecategory;
    /** A line for the computer player on how much to favour it. */
    tadb_text ai_weight;
    /** A line for the computer player on how many to build. */
    tadb_text ai_limit;
    /** Shifts it in the order of drawing. */
    int16_t sortbias;
    uint8_t padding_286[2];
    /** The yes-or-no keys. */
    tadb_flags flags;
    /** The buttons that a player sees, by page and button. */
    tadb_menu_button_list menu;
    /** The computer player's list: `[CANBUILD]` entries, then download entries by page, button and unit. */
    tadb_build_entry_list builds;
    /** Its name and description in other languages, by key, such as `frenchname`. */
    tadb_pair_list localised;
    /** The keys that the game does not read, with `Copyright` and `Version`. */
    tadb_pair_list extra;
    /** Every key as it was written, if the pack was built with `keep_written`. */
    tadb_pair_list written;
} tadb_unit;

/** A rectangle on a screen of 640 by 480 pixels. */
typedef struct tadb_rect {
    /** The left edge. */
    int32_t x1;
    /** The top edge. */
    int32_t y1;
    /** The right edge. */
    int32_t x2;
    /** The bottom edge. */
    int32_t y2;
} tadb_rect;

/** The 30 rectangles that every side needs, in the order that the game checks them. */
typedef struct tadb_hud {
    /** The side's logo in the top bar. */
    tadb_rect logo;
    /** The bar of stored energy. */
    tadb_rect energybar;
    /** The amount of stored energy. */
    tadb_rect energynum;
    /** The bar of stored metal. */
    tadb_rect metalbar;
    /** The amount of stored metal. */
    tadb_rect metalnum;
    /** The count of units. */
    tadb_rect totalunits;
    /** The game clock. */
    tadb_rect totaltime;
    /** The zero at the start of the energy bar. */
    tadb_rect energy0;
    /** The zero at the start of the metal bar. */
    tadb_rect metal0;
    /** The energy capacity. */
    tadb_rect energymax;
    /** The metal capacity. */
    tadb_rect metalmax;
    /** The energy income. */
    tadb_rect energyproduced;
    /** The energy use. */
    tadb_rect energyconsumed;
    /** The metal income. */
    tadb_rect metalproduced;
    /** The metal use. */
    tadb_rect metalconsumed;
    /** The side's logo in the bottom bar. */
    tadb_rect logo2;
    /** The name of the unit pointed at. */
    tadb_rect unitname;
    /** That unit's health. */
    tadb_rect damagebar;
    /** That unit's metal income. */
    tadb_rect unitmetalmake;
    /** That unit's metal use. */
    tadb_rect unitmetaluse;
    /** That unit's energy income. */
    tadb_rect unitenergymake;
    /** That unit's energy use. */
    tadb_rect unitenergyuse;
    /** That unit's order. */
    tadb_rect missiontext;
    /** The name of that unit's target. */
    tadb_rect unitname2;
    /** The health of that unit's target. */
    tadb_rect damagebar2;
    /** The name of the button or feature pointed at. */
    tadb_rect name;
    /** The description of that button. */
    tadb_rect description;
    /** The reload bar of the first weapon. */
    tadb_rect reload1;
    /** The reload bar of the second weapon. */
    tadb_rect reload2;
    /** The reload bar of the third weapon. */
    tadb_rect reload3;
} tadb_hud;

/** A side that a player can choose. */
typedef struct tadb_side {
    /** The number in `[SIDEn]`. */
    uint32_t id;
    /** The name, which units give as their `Side`. */
    tadb_text name;
    /** The prefix of the side's file names. */
    tadb_text nameprefix;
    /** The `UnitName` of the unit that a player starts with. */
    tadb_text commander;
    /** The interface art, in `anims/`. */
    tadb_text intgaf;
    /** The font, in `fonts/`. */
    tadb_text font;
    /** The palette colour of the energy bar. */
    int32_t energycolor;
    /** The palette colour of the metal bar. */
    int32_t metalcolor;
    /** Where each part of the HUD is drawn. */
    tadb_hud hud;
    /** The keys that the game does not read. */
    tadb_pair_list extra;
    /** Every key as it was written, if the pack was built with `keep_written`. */
    tadb_pair_list written;
} tadb_side;

/** A list field. `tadb_event_sounds_items` gives its items. */
typedef struct tadb_event_sounds_list { uint32_t start; uint32_t count; } tadb_event_sounds_list;

/** The voice of some units: a section of `sound.tdf`. */
typedef struct tadb_sound_category {
    /** Its place in the file, from 0. */
    uint32_t id;
    /** The name of the section, by which units refer to the category. */
    tadb_text name;
    /** The events that have a sound, in the game's order. */
    tadb_event_sounds_list events;
    /** The keys that the game does not read. */
    tadb_pair_list extra;
    /** Every key as it was written, if the pack was built with `keep_written`. */
    tadb_pair_list written;
} tadb_sound_category;

/** Has no `object` key, and so has sequences and can seed others. */
#define TADB_FEATURE_SPRITE (UINT64_C(1) << 0)
/** Plays its sequence. */
#define TADB_FEATURE_ANIMATING (UINT64_C(1) << 1)
/** Is drawn translucent. */
#define TADB_FEATURE_ANIMTRANS (UINT64_C(1) << 2)
/** Has a translucent shadow. */
#define TADB_FEATURE_SHADTRANS (UINT64_C(1) << 3)
/** Burns. */
#define TADB_FEATURE_FLAMABLE (UINT64_C(1) << 4)
/** Can carry a geothermal plant. */
#define TADB_FEATURE_GEOTHERMAL (UINT64_C(1) << 5)
/** Stands in the way of units. */
#define TADB_FEATURE_BLOCKING (UINT64_C(1) << 6)
/** Can be reclaimed. */
#define TADB_FEATURE_RECLAIMABLE (UINT64_C(1) << 7)
/** Is reclaimed by patrolling builders. */
#define TADB_FEATURE_AUTORECLAIMABLE (UINT64_C(1) << 8)
/** Cannot be destroyed. */
#define TADB_FEATURE_INDESTRUCTIBLE (UINT64_C(1) << 9)
/** Shows no text when pointed at. */
#define TADB_FEATURE_NODISPLAYINFO (UINT64_C(1) << 10)
/** Is hidden out of sight. Always set for the dragon's teeth and fortifications. */
#define TADB_FEATURE_NODRAWUNDERGRAY (UINT64_C(1) << 11)

/** A wreck, a tree, a rock or anything else that lies on a map. */
typedef struct tadb_feature {
    /** Its place among all features by folded name, from 0. */
    uint32_t id;
    /** The name of the section, by which units and maps refer to the feature. */
    tadb_text section;
    /** The name shown to players. */
    tadb_text description;
    /** The width, in cells of 16 pixels. */
    int16_t footprintx;
    /** The depth, in cells of 16 pixels. */
    int16_t footprintz;
    /** Its hit points. */
    int16_t damage;
    /** The metal that reclaiming it yields. */
    uint16_t metal;
    /** The energy that reclaiming it yields. */
    uint16_t energy;
    /** How long it burns before it can spread fire. Unit: ticks. */
    uint16_t sparktime;
    /** How high it stands in the way of shots. */
    uint8_t height;
    /** The chance that it catches fire from a neighbour. Unit: %. */
    uint8_t spreadchance;
    /** The chance that it seeds another. */
    uint8_t reproduce;
    /** How far away it seeds. */
    uint8_t reproducearea;
    /** The blast when it burns. See `tadb_weapon_by_id`. */
    tadb_ref burnweapon;
    /** What is left when it is destroyed. See `tadb_feature_by_id`. */
    tadb_ref featuredead;
    /** What is left when it is reclaimed. See `tadb_feature_by_id`. */
    tadb_ref featurereclamate;
    /** What is left when it has burnt. See `tadb_feature_by_id`. */
    tadb_ref featureburnt;
    /** Its 3D model. If the key is present, `filename` and the sequences are not read. */
    tadb_text object;
    /** The animation file of its sprites, which decides how long its sequences last. */
    tadb_text filename;
    /** Its sequence in that file. */
    tadb_text seqname;
    /** The shadow of that sequence. */
    tadb_text seqnameshad;
    /** Its sequence while it burns, which lasts as long. Without one it never burns. */
    tadb_text seqnameburn;
    /** Its shadow while it burns. */
    tadb_text seqnameburnshad;
    /** Its sequence as it is destroyed, which lasts as long. */
    tadb_text seqnamedie;
    /** Its shadow as it is destroyed. */
    tadb_text seqnamedieshad;
    /** Its sequence as it is reclaimed, which lasts as long. */
    tadb_text seqnamereclamate;
    /** Its shadow as it is reclaimed. */
    tadb_text seqnamereclamateshad;
    /** The keys that the game does not read. */
    tadb_pair_list extra;
    /** Every key as it was written, if the pack was built with `keep_written`. */
    tadb_pair_list written;
    /** The yes-or-no keys. */
    uint32_t flags;
} tadb_feature;

/** Menu entries whose builder or unit is not in the pack. Another base may supply it. */
typedef struct tadb_unresolved_menu {
    /** The builder's name, upper-cased. */
    tadb_text builder;
    /** The buttons, in the order of a unit's `menu`. */
    tadb_menu_button_list menu;
    /** The computer player's entries, in the order of a unit's `builds`. */
    tadb_build_entry_list builds;
} tadb_unresolved_menu;

/** A sound of the interface: a section of `allsound.tdf`. */
typedef struct tadb_sound {
    /** The name by which the game asks for it. */
    tadb_text section;
    /** The sound file. */
    tadb_text sound;
    /** The keys that the game does not read. */
    tadb_pair_list extra;
    /** Every key as it was written, if the pack was built with `keep_written`. */
    tadb_pair_list written;
} tadb_sound;

/** A section of `category.tdf`. */
typedef struct tadb_category_description {
    /** The name of the category. */
    tadb_text section;
    /** What its units are. */
    tadb_text description;
    /** Any other keys. */
    tadb_pair_list extra;
    /** Every key as it was written, if the pack was built with `keep_written`. */
    tadb_pair_list written;
} tadb_category_description;

/** A list field. `tadb_los_line_items` gives its items. */
typedef struct tadb_los_line_list { uint32_t start; uint32_t count; } tadb_los_line_list;

/** The lines that sight follows for one radius. */
typedef struct tadb_los_table {
    /** The number in `[TABLEn]`, from 1. */
    uint32_t id;
    /** `TABLE` and that number. */
    tadb_text section;
    /** How many lines the game reads, empty ones included. */
    int16_t numlines;
    uint8_t padding_10[2];
    /** Those of them that have points. */
    tadb_los_line_list lines;
    /** The keys that the game does not read. */
    tadb_pair_list extra;
    /** Every key as it was written, if the pack was built with `keep_written`. */
    tadb_pair_list written;
} tadb_los_table;

/** The meteor shower that stands in for a map's incomplete one: `[Default]` in `meteor.tdf`. */
typedef struct tadb_meteor {
    /** Always `Default`. */
    tadb_text section;
    /** The weapon that falls. See `tadb_weapon_by_id`. */
    tadb_ref meteorweapon;
    /** The size of the area that is struck. Unit: px. */
    int32_t meteorradius;
    /** How often a meteor strikes. Unit: per s. */
    float meteordensity;
    /** How long a shower lasts. Unit: s. */
    float meteorduration;
    /** The time between showers. Unit: s. */
    float meteorinterval;
    /** The keys that the game does not read. */
    tadb_pair_list extra;
    /** Every key as it was written, if the pack was built with `keep_written`. */
    tadb_pair_list written;
} tadb_meteor;

/** One English text in other languages: the sections of `translate.tdf` with its name. */
typedef struct tadb_translation {
    /** The English, which is matched with its case. */
    tadb_text text;
    /** The text in each language that has one, cut to 254 bytes. */
    tadb_pair_list languages;
} tadb_translation;

/** One line of the help screen. */
typedef struct tadb_help_line {
    /** The number in its key, from 0. */
    uint32_t id;
    /** `line` and that number. */
    tadb_text line;
    /** What stands before the first `|`: the keys to press. */
    tadb_text key;
    /** What stands after it. */
    tadb_text description;
} tadb_help_line;

/** The `[GENERAL]` section of `sidedata.tdf`. */
typedef struct tadb_general {
    /** Always `GENERAL`. */
    tadb_text section;
    /** The height of the screen that the HUD was laid out for. Unit: px. */
    int32_t baseheight;
    /** The keys that the game does not read. */
    tadb_pair_list extra;
    /** Every key as it was written, if the pack was built with `keep_written`. */
    tadb_pair_list written;
} tadb_general;

/** `[Version]` in `version.tdf`. */
typedef struct tadb_version {
    /** Always `Version`. */
    tadb_text section;
    /** The version of the data. The game only warns if it is not `v3.0`. */
    tadb_text gpfversion;
    /** The keys that the game does not read. */
    tadb_pair_list extra;
    /** Every key as it was written, if the pack was built with `keep_written`. */
    tadb_pair_list written;
} tadb_version;

/** A list field. `tadb_gamedata_section_items` gives its items. */
typedef struct tadb_gamedata_section_list { uint32_t start; uint32_t count; } tadb_gamedata_section_list;

/** A file of `gamedata/` with no table of its own, as a tree of sections. */
typedef struct tadb_gamedata_file {
    /** The file's name, folded and without `.tdf`. */
    tadb_text file;
    /** The keys outside any section. */
    tadb_pair_list keys;
    /** Every section in file order, each followed by those within it. */
    tadb_gamedata_section_list sections;
} tadb_gamedata_file;

/** A key and its text. Lists of these are sorted by key. */
typedef struct tadb_pair {
    /** The key, folded. */
    tadb_text key;
    /** The value. */
    tadb_text value;
} tadb_pair;

/** One word of a unit's `Category`. */
typedef struct tadb_token {
    /** The word, upper-cased. */
    tadb_text name;
} tadb_token;

/** One line of a weapon's `[DAMAGE]` section. */
typedef struct tadb_damage {
    /** `default`, or the folded name of a unit. */
    tadb_text name;
    /** That unit, or 0 if the pack has none of the name. */
    uint32_t unit;
    /** The damage of one hit. */
    uint16_t amount;
    uint8_t padding_10[2];
} tadb_damage;

/** One button of the build menu that a player sees. */
typedef struct tadb_menu_button {
    /** The unit that it builds; 0 in an unresolved menu. */
    uint32_t id;
    /** That unit's `UnitName`. */
    tadb_text name;
    /** The page, from 1. */
    uint32_t page;
    /** Its gadget's position on the page, less 4. The first of a usual page is 0. */
    int16_t button;
    /** Whether it comes from `download/`. 0 or 1. */
    uint8_t download;
    uint8_t padding_15[1];
    /** Its left edge in the panel. All four measures are 0 where the game's pages are absent. Unit: px. */
    int16_t x;
    /** Its top edge in the panel. Unit: px. */
    int16_t y;
    /** How wide it is. Unit: px. */
    int16_t width;
    /** How high it is. Unit: px. */
    int16_t height;
} tadb_menu_button;

/** One entry of the list that the computer player builds from. */
typedef struct tadb_build_entry {
    /** The unit that it builds; 0 in an unresolved menu. */
    uint32_t id;
    /** That unit's `UnitName`. */
    tadb_text name;
    /** The page, from 1; 0 for a download entry on no page. */
    uint32_t page;
    /** The button on the page, from 0. */
    uint8_t button;
    uint8_t padding_13[1];
    /** Whether it comes from `download/` and not from `[CANBUILD]`. 0 or 1. */
    uint8_t download;
    uint8_t padding_15[1];
} tadb_build_entry;

/** A list field. `tadb_sound_variant_items` gives its items. */
typedef struct tadb_sound_variant_list { uint32_t start; uint32_t count; } tadb_sound_variant_list;

/** What a category plays for one event. */
typedef struct tadb_event_sounds {
    /** The key of the event. */
    tadb_text event;
    /** `KEY`, then `KEY1`, `KEY2` and so on up to the first missing number. */
    tadb_sound_variant_list variants;
} tadb_event_sounds;

/** One of the sounds that an event picks from. */
typedef struct tadb_sound_variant {
    /** The sound file; empty for silence. */
    tadb_text sound;
    /** The caption, from the same key followed by `text`. */
    tadb_text text;
} tadb_sound_variant;

/** A list field. `tadb_point_items` gives its items. */
typedef struct tadb_point_list { uint32_t start; uint32_t count; } tadb_point_list;

/** One line of sight, which the game turns four ways. */
typedef struct tadb_los_line {
    /** The number in its key, from 1. */
    uint32_t line;
    /** The cells that it passes, outwards. */
    tadb_point_list points;
} tadb_los_line;

/** A cell, relative to the one that sight starts from. */
typedef struct tadb_point {
    /** Cells to the right. */
    int16_t x;
    /** Cells down. */
    int16_t y;
} tadb_point;

/** One section of such a file. */
typedef struct tadb_gamedata_section {
    /** The name. */
    tadb_text section;
    /** How many sections it lies within. */
    uint32_t depth;
    /** Its own keys. */
    tadb_pair_list keys;
} tadb_gamedata_section;

/** A list field. `tadb_member_items` gives its items. */
typedef struct tadb_member_list { uint32_t start; uint32_t count; } tadb_member_list;

/** The units that share a word of `Category`. These are sorted by folded name, and include `ALL`. */
typedef struct tadb_category {
    /** The word, upper-cased. */
    tadb_text name;
    /** Its units, in id order. */
    tadb_member_list units;
} tadb_category;

/** One unit of a category. */
typedef struct tadb_member {
    /** The unit. */
    uint32_t id;
} tadb_member;

/* ---- Slices: consecutive records, where they lie in the pack */

typedef struct tadb_weapon_slice { const tadb_weapon *items; size_t count; } tadb_weapon_slice;
typedef struct tadb_movement_class_slice { const tadb_movement_class *items; size_t count; } tadb_movement_class_slice;
typedef struct tadb_unit_slice { const tadb_unit *items; size_t count; } tadb_unit_slice;
typedef struct tadb_side_slice { const tadb_side *items; size_t count; } tadb_side_slice;
typedef struct tadb_sound_category_slice { const tadb_sound_category *items; size_t count; } tadb_sound_category_slice;
typedef struct tadb_feature_slice { const tadb_feature *items; size_t count; } tadb_feature_slice;
typedef struct tadb_unresolved_menu_slice { const tadb_unresolved_menu *items; size_t count; } tadb_unresolved_menu_slice;
typedef struct tadb_sound_slice { const tadb_sound *items; size_t count; } tadb_sound_slice;
typedef struct tadb_category_description_slice { const tadb_category_description *items; size_t count; } tadb_category_description_slice;
typedef struct tadb_los_table_slice { const tadb_los_table *items; size_t count; } tadb_los_table_slice;
typedef struct tadb_meteor_slice { const tadb_meteor *items; size_t count; } tadb_meteor_slice;
typedef struct tadb_translation_slice { const tadb_translation *items; size_t count; } tadb_translation_slice;
typedef struct tadb_help_line_slice { const tadb_help_line *items; size_t count; } tadb_help_line_slice;
typedef struct tadb_general_slice { const tadb_general *items; size_t count; } tadb_general_slice;
typedef struct tadb_version_slice { const tadb_version *items; size_t count; } tadb_version_slice;
typedef struct tadb_gamedata_file_slice { const tadb_gamedata_file *items; size_t count; } tadb_gamedata_file_slice;
typedef struct tadb_pair_slice { const tadb_pair *items; size_t count; } tadb_pair_slice;
typedef struct tadb_token_slice { const tadb_token *items; size_t count; } tadb_token_slice;
typedef struct tadb_damage_slice { const tadb_damage *items; size_t count; } tadb_damage_slice;
typedef struct tadb_menu_button_slice { const tadb_menu_button *items; size_t count; } tadb_menu_button_slice;
typedef struct tadb_build_entry_slice { const tadb_build_entry *items; size_t count; } tadb_build_entry_slice;
typedef struct tadb_event_sounds_slice { const tadb_event_sounds *items; size_t count; } tadb_event_sounds_slice;
typedef struct tadb_sound_variant_slice { const tadb_sound_variant *items; size_t count; } tadb_sound_variant_slice;
typedef struct tadb_los_line_slice { const tadb_los_line *items; size_t count; } tadb_los_line_slice;
typedef struct tadb_point_slice { const tadb_point *items; size_t count; } tadb_point_slice;
typedef struct tadb_gamedata_section_slice { const tadb_gamedata_section *items; size_t count; } tadb_gamedata_section_slice;
typedef struct tadb_category_slice { const tadb_category *items; size_t count; } tadb_category_slice;
typedef struct tadb_member_slice { const tadb_member *items; size_t count; } tadb_member_slice;
typedef struct tadb_hashes_slice { const tadb_hashes *items; size_t count; } tadb_hashes_slice;

/** How a call ended. Every error is negative. */
typedef int32_t tadb_status;
enum {
    /** It worked. */
    TADB_OK = 0,
    /** An argument is null, out of range or not UTF-8. */
    TADB_ERROR_ARGUMENT = -1,
    /** The file could not be read or mapped. */
    TADB_ERROR_IO = -2,
    /** The bytes do not start as a pack does. */
    TADB_ERROR_NOT_A_PACK = -3,
    /** The pack's format or fields are not those of this library. */
    TADB_ERROR_FORMAT = -4,
    /** The pack has changed since it was written, or is cut short. */
    TADB_ERROR_DAMAGED = -5,
    /** The pack is compressed, and the library was built without its `zstd` feature. */
    TADB_ERROR_COMPRESSED = -6,
    /** The program was compiled with a `tadb.h` whose structs are not the library's. */
    TADB_ERROR_HEADER = -7,
    /** The library has a bug. */
    TADB_ERROR_INTERNAL = -8,
    /** A game's files or settings could not be opened, or have an error that leaves no rules. */
    TADB_ERROR_GAME = -9,
};

/** How a pack is opened. */
typedef int32_t tadb_mode;
enum {
    /** Reads the file or copies the bytes, and verifies them. They are then free to change. */
    TADB_COPY = 0,
    /** Maps the file or borrows the bytes, and verifies them. Until the pack is closed, nothing
     * may write to them, truncate the file or free the bytes. */
    TADB_IN_PLACE = 1,
    /** The same, but a damaged pack may open and give wrong values, though never a crash. */
    TADB_IN_PLACE_WITHOUT_CHECKSUM = 2,
};

/* ---- Opening and closing */

/** Opens the pack at `path`, which is UTF-8 on Windows too.
 *
 * On success, `*pack` is for `tadb_close`. On failure it is NULL, and `*message` states the
 * cause and is for `tadb_free_message`. `message` may be NULL. */
tadb_status tadb_open(const char *path, tadb_mode mode, tadb_pack **pack, char **message);

/** Like `tadb_open`, for a pack in memory. Bytes that are not aligned to 8 are always copied. */
tadb_status tadb_open_bytes(
    const void *bytes, size_t length, tadb_mode mode, tadb_pack **pack, char **message);

/** `tadb_open`, which fails unless `layout` is the library's `TADB_LAYOUT`. */
tadb_status tadb_open_with_layout(
    const char *path, tadb_mode mode, tadb_pack **pack, char **message, uint64_t layout);

/** `tadb_open_bytes`, which fails unless `layout` is the library's `TADB_LAYOUT`. */
tadb_status tadb_open_bytes_with_layout(
    const void *bytes, size_t length, tadb_mode mode, tadb_pack **pack, char **message, uint64_t layout);

/** Closes a pack, which ends every pointer into it. NULL is ignored. */
void tadb_close(tadb_pack *pack);

/** Frees the message of a failed call. NULL is ignored. */
void tadb_free_message(char *message);

/** The release of the library, such as `1.2.3`. */
const char *tadb_library_version(void);

/* ---- Hashes */

/** Writes the hashes of the whole pack. */
tadb_status tadb_root_hashes(const tadb_pack *pack, tadb_hashes *hashes);

/** Writes the hashes of a table. Both are zero if it is empty. */
tadb_status tadb_table_hashes(const tadb_pack *pack, tadb_table table, tadb_hashes *hashes);

/** The hashes of a table's records, in their order. */
tadb_hashes_slice tadb_record_hashes(const tadb_pack *pack, tadb_table table);

/** Writes a digest as `tadb hash` prints it. */
tadb_status tadb_digest_hex(const tadb_digest *digest, tadb_hex *hex);

/* ---- Tables. Names match in any case; where one repeats, the lowest id is found */

/** Every record of the table, in id order. */
tadb_weapon_slice tadb_weapons(const tadb_pack *pack);

/** The record with this name. */
const tadb_weapon *tadb_weapon_by_name(const tadb_pack *pack, const char *name);

/** The same for a name of `length` bytes, which need not end in a NUL. This is quicker. */
const tadb_weapon *tadb_weapon_by_name_n(const tadb_pack *pack, const char *name, size_t length);

/** The record with this id, which may be that of a `tadb_ref`. */
const tadb_weapon *tadb_weapon_by_id(const tadb_pack *pack, uint32_t id);

/** Writes the record's own hashes. It must lie in the pack, and not be a copy. */
tadb_status tadb_weapon_hashes(
    const tadb_pack *pack, const tadb_weapon *record, tadb_hashes *hashes);

/** Every record of the table, in id order. */
tadb_movement_class_slice tadb_movement_classes(const tadb_pack *pack);

/** The record with this name. */
const tadb_movement_class *tadb_movement_class_by_name(const tadb_pack *pack, const char *name);

/** The same for a name of `length` bytes, which need not end in a NUL. This is quicker. */
const tadb_movement_class *tadb_movement_class_by_name_n(
    const tadb_pack *pack, const char *name, size_t length);

/** The record with this id, which may be that of a `tadb_ref`. */
const tadb_movement_class *tadb_movement_class_by_id(const tadb_pack *pack, uint32_t id);

/** Writes the record's own hashes. It must lie in the pack, and not be a copy. */
tadb_status tadb_movement_class_hashes(
    const tadb_pack *pack, const tadb_movement_class *record, tadb_hashes *hashes);

/** Every record of the table, in id order. */
tadb_unit_slice tadb_units(const tadb_pack *pack);

/** The record with this name. */
const tadb_unit *tadb_unit_by_name(const tadb_pack *pack, const char *name);

/** The same for a name of `length` bytes, which need not end in a NUL. This is quicker. */
const tadb_unit *tadb_unit_by_name_n(const tadb_pack *pack, const char *name, size_t length);

/** The record with this id, which may be that of a `tadb_ref`. */
const tadb_unit *tadb_unit_by_id(const tadb_pack *pack, uint32_t id);

/** Writes the record's own hashes. It must lie in the pack, and not be a copy. */
tadb_status tadb_unit_hashes(const tadb_pack *pack, const tadb_unit *record, tadb_hashes *hashes);

/** Every record of the table, in id order. */
tadb_side_slice tadb_sides(const tadb_pack *pack);

/** The record with this name. */
const tadb_side *tadb_side_by_name(const tadb_pack *pack, const char *name);

/** The same for a name of `length` bytes, which need not end in a NUL. This is quicker. */
const tadb_side *tadb_side_by_name_n(const tadb_pack *pack, const char *name, size_t length);

/** The record with this id, which may be that of a `tadb_ref`. */
const tadb_side *tadb_side_by_id(const tadb_pack *pack, uint32_t id);

/** Writes the record's own hashes. It must lie in the pack, and not be a copy. */
tadb_status tadb_side_hashes(const tadb_pack *pack, const tadb_side *record, tadb_hashes *hashes);

/** Every record of the table, in id order. */
tadb_sound_category_slice tadb_sound_categories(const tadb_pack *pack);

/** The record with this name. */
const tadb_sound_category *tadb_sound_category_by_name(const tadb_pack *pack, const char *name);

/** The same for a name of `length` bytes, which need not end in a NUL. This is quicker. */
const tadb_sound_category *tadb_sound_category_by_name_n(
    const tadb_pack *pack, const char *name, size_t length);

/** The record with this id, which may be that of a `tadb_ref`. */
const tadb_sound_category *tadb_sound_category_by_id(const tadb_pack *pack, uint32_t id);

/** Writes the record's own hashes. It must lie in the pack, and not be a copy. */
tadb_status tadb_sound_category_hashes(
    const tadb_pack *pack, const tadb_sound_category *record, tadb_hashes *hashes);

/** Every record of the table, in id order. */
tadb_feature_slice tadb_features(const tadb_pack *pack);

/** The record with this name. */
const tadb_feature *tadb_feature_by_name(const tadb_pack *pack, const char *name);

/** The same for a name of `length` bytes, which need not end in a NUL. This is quicker. */
const tadb_feature *tadb_feature_by_name_n(const tadb_pack *pack, const char *name, size_t length);

/** The record with this id, which may be that of a `tadb_ref`. */
const tadb_feature *tadb_feature_by_id(const tadb_pack *pack, uint32_t id);

/** Writes the record's own hashes. It must lie in the pack, and not be a copy. */
tadb_status tadb_feature_hashes(
    const tadb_pack *pack, const tadb_feature *record, tadb_hashes *hashes);

/** Every record of the table, in id order. */
tadb_unresolved_menu_slice tadb_unresolved_menus(const tadb_pack *pack);

/** The record with this name. */
const tadb_unresolved_menu *tadb_unresolved_menu_by_name(const tadb_pack *pack, const char *name);

/** The same for a name of `length` bytes, which need not end in a NUL. This is quicker. */
const tadb_unresolved_menu *tadb_unresolved_menu_by_name_n(
    const tadb_pack *pack, const char *name, size_t length);

/** Every record of the table, in id order. */
tadb_sound_slice tadb_sounds(const tadb_pack *pack);

/** The record with this name. */
const tadb_sound *tadb_sound_by_name(const tadb_pack *pack, const char *name);

/** The same for a name of `length` bytes, which need not end in a NUL. This is quicker. */
const tadb_sound *tadb_sound_by_name_n(const tadb_pack *pack, const char *name, size_t length);

/** Every record of the table, in id order. */
tadb_category_description_slice tadb_category_descriptions(const tadb_pack *pack);

/** The record with this name. */
const tadb_category_description *tadb_category_description_by_name(
    const tadb_pack *pack, const char *name);

/** The same for a name of `length` bytes, which need not end in a NUL. This is quicker. */
const tadb_category_description *tadb_category_description_by_name_n(
    const tadb_pack *pack, const char *name, size_t length);

/** Every record of the table, in id order. */
tadb_los_table_slice tadb_los_tables(const tadb_pack *pack);

/** The record with this name. */
const tadb_los_table *tadb_los_table_by_name(const tadb_pack *pack, const char *name);

/** The same for a name of `length` bytes, which need not end in a NUL. This is quicker. */
const tadb_los_table *tadb_los_table_by_name_n(
    const tadb_pack *pack, const char *name, size_t length);

/** Every record of the table, in id order. */
tadb_meteor_slice tadb_meteors(const tadb_pack *pack);

/** The record with this name. */
const tadb_meteor *tadb_meteor_by_name(const tadb_pack *pack, const char *name);

/** The same for a name of `length` bytes, which need not end in a NUL. This is quicker. */
const tadb_meteor *tadb_meteor_by_name_n(const tadb_pack *pack, const char *name, size_t length);

/** Every record of the table, in id order. */
tadb_translation_slice tadb_translations(const tadb_pack *pack);

/** The record with this name. */
const tadb_translation *tadb_translation_by_name(const tadb_pack *pack, const char *name);

/** The same for a name of `length` bytes, which need not end in a NUL. This is quicker. */
const tadb_translation *tadb_translation_by_name_n(
    const tadb_pack *pack, const char *name, size_t length);

/** Every record of the table, in id order. */
tadb_help_line_slice tadb_help_lines(const tadb_pack *pack);

/** The record with this name. */
const tadb_help_line *tadb_help_line_by_name(const tadb_pack *pack, const char *name);

/** The same for a name of `length` bytes, which need not end in a NUL. This is quicker. */
const tadb_help_line *tadb_help_line_by_name_n(
    const tadb_pack *pack, const char *name, size_t length);

/** Every record of the table, in id order. */
tadb_general_slice tadb_generals(const tadb_pack *pack);

/** The record with this name. */
const tadb_general *tadb_general_by_name(const tadb_pack *pack, const char *name);

/** The same for a name of `length` bytes, which need not end in a NUL. This is quicker. */
const tadb_general *tadb_general_by_name_n(const tadb_pack *pack, const char *name, size_t length);

/** Every record of the table, in id order. */
tadb_version_slice tadb_versions(const tadb_pack *pack);

/** The record with this name. */
const tadb_version *tadb_version_by_name(const tadb_pack *pack, const char *name);

/** The same for a name of `length` bytes, which need not end in a NUL. This is quicker. */
const tadb_version *tadb_version_by_name_n(const tadb_pack *pack, const char *name, size_t length);

/** Every record of the table, in id order. */
tadb_gamedata_file_slice tadb_gamedata_files(const tadb_pack *pack);

/** The record with this name. */
const tadb_gamedata_file *tadb_gamedata_file_by_name(const tadb_pack *pack, const char *name);

/** The same for a name of `length` bytes, which need not end in a NUL. This is quicker. */
const tadb_gamedata_file *tadb_gamedata_file_by_name_n(
    const tadb_pack *pack, const char *name, size_t length);

/* ---- The texts and lists of any record */

/** The string of a text field: `tadb_string(pack, unit->name)`. */
const char *tadb_string(const tadb_pack *pack, tadb_text text);

/** The length of that string in bytes. */
int32_t tadb_string_length(const tadb_pack *pack, tadb_text text);

/** The value of a key, in any case, in a list of pairs:
 * `tadb_value(pack, unit->extra, "TEDClass")`. */
const char *tadb_value(const tadb_pack *pack, tadb_pair_list pairs, const char *key);

/** The items of a list field. */
tadb_pair_slice tadb_pair_items(const tadb_pack *pack, tadb_pair_list list);

/** The items of a list field. */
tadb_token_slice tadb_token_items(const tadb_pack *pack, tadb_token_list list);

/** The items of a list field. */
tadb_damage_slice tadb_damage_items(const tadb_pack *pack, tadb_damage_list list);

/** The items of a list field. */
tadb_menu_button_slice tadb_menu_button_items(const tadb_pack *pack, tadb_menu_button_list list);

/** The items of a list field. */
tadb_build_entry_slice tadb_build_entry_items(const tadb_pack *pack, tadb_build_entry_list list);

/** The items of a list field. */
tadb_member_slice tadb_member_items(const tadb_pack *pack, tadb_member_list list);

/** The items of a list field. */
tadb_event_sounds_slice tadb_event_sounds_items(const tadb_pack *pack, tadb_event_sounds_list list);

/** The items of a list field. */
tadb_sound_variant_slice tadb_sound_variant_items(
    const tadb_pack *pack, tadb_sound_variant_list list);

/** The items of a list field. */
tadb_los_line_slice tadb_los_line_items(const tadb_pack *pack, tadb_los_line_list list);

/** The items of a list field. */
tadb_point_slice tadb_point_items(const tadb_pack *pack, tadb_point_list list);

/** The items of a list field. */
tadb_gamedata_section_slice tadb_gamedata_section_items(
    const tadb_pack *pack, tadb_gamedata_section_list list);

/* ---- Units */

/** Its `Weapon1`, `Weapon2` or `Weapon3`, for a `place` of 0, 1 or 2. */
const tadb_weapon *tadb_unit_weapon(const tadb_pack *pack, const tadb_unit *unit, size_t place);

/** The blast when it is destroyed. */
const tadb_weapon *tadb_unit_explodes_as(const tadb_pack *pack, const tadb_unit *unit);

/** The blast when it destroys itself. */
const tadb_weapon *tadb_unit_self_destructs_as(const tadb_pack *pack, const tadb_unit *unit);

/** Its movement class. The field `movement` is right with or without one. */
const tadb_movement_class *tadb_unit_movement_class(const tadb_pack *pack, const tadb_unit *unit);

/** Its voice. */
const tadb_sound_category *tadb_unit_sound_category(const tadb_pack *pack, const tadb_unit *unit);

/** The wreck that it leaves. */
const tadb_feature *tadb_unit_corpse(const tadb_pack *pack, const tadb_unit *unit);

/** The side that its `Side` key names. */
const tadb_side *tadb_unit_side(const tadb_pack *pack, const tadb_unit *unit);

/** Its name as the game shows it in `language`. */
const char *tadb_unit_name_in(const tadb_pack *pack, const tadb_unit *unit, const char *language);

/** Its description as the game shows it in `language`. */
const char *tadb_unit_description_in(
    const tadb_pack *pack, const tadb_unit *unit, const char *language);

/** The game's code for the cell of its yard map at `x`, `z`. It is an error if the unit has no
 * yard map, or if the cell lies outside its footprint. */
int32_t tadb_unit_yard_cell(const tadb_pack *pack, const tadb_unit *unit, int32_t x, int32_t z);

/** The number of its last menu page, or 0. */
int32_t tadb_unit_menu_pages(const tadb_pack *pack, const tadb_unit *unit);

/** Button `index`, from 0, of a page of the menu that a player sees, or NULL after the last.
 * Pages count from 1. The field `menu` is all of it, and `builds` is the computer player's list. */
const tadb_menu_button *tadb_unit_menu_button(
    const tadb_pack *pack, const tadb_unit *unit, uint32_t page, size_t index);

/** The same button without its place on the screen, and with the low byte of its number. */
const tadb_build_entry *tadb_unit_menu_entry(
    const tadb_pack *pack, const tadb_unit *unit, uint32_t page, size_t index);

/** 1 if it is in a category, named in any case, and 0 if not. Every unit is in `ALL`. */
int32_t tadb_unit_is_in(const tadb_pack *pack, const tadb_unit *unit, const char *category);

/** The ids of the units of a category, named in any case, in id order. */
tadb_member_slice tadb_members(const tadb_pack *pack, const char *category);

/** Every category that has a unit, by name. */
tadb_category_slice tadb_categories(const tadb_pack *pack);

/* ---- Weapons, sides, sounds and the rest of gamedata */

/** The damage of one hit to the unit with this id: its own line of `[DAMAGE]`, or else the
 * default. Id 0 gives the default, and an id that no unit has is an error. */
int32_t tadb_weapon_damage_to(const tadb_pack *pack, const tadb_weapon *weapon, uint32_t unit);

/** The damage of one hit to a unit that `[DAMAGE]` does not list. */
int32_t tadb_weapon_default_damage(const tadb_pack *pack, const tadb_weapon *weapon);

/** The sequence of `anims/fx.gaf` that a `rendertype=4` shot flies, one frame to the tick. */
const char *tadb_weapon_sprite(const tadb_pack *pack, const tadb_weapon *weapon);

/** The unit that a player of this side starts with. */
const tadb_unit *tadb_side_commander(const tadb_pack *pack, const tadb_side *side);

/** The HUD rectangle of this name, in any case. Each is also a field of `hud`. */
const tadb_rect *tadb_side_hud_rect(const tadb_pack *pack, const tadb_side *side, const char *name);

/** Writes the height of the screen that the HUD was laid out for. */
tadb_status tadb_base_height(const tadb_pack *pack, int32_t *height);

/** The sounds that an event picks from. */
tadb_sound_variant_slice tadb_variants(
    const tadb_pack *pack, const tadb_sound_category *category, tadb_event event);

/** The same for the event with this key, in any case. */
tadb_sound_variant_slice tadb_variants_of(
    const tadb_pack *pack, const tadb_sound_category *category, const char *key);

/** The sound file for a section of `allsound.tdf`, named in any case. */
const char *tadb_interface_sound(const tadb_pack *pack, const char *name);

/** `english` in `language`, or the same pointer if there is no translation. As in the game,
 * the English is matched with its case and the language without. */
const char *tadb_translate(const tadb_pack *pack, const char *english, const char *language);

/** A value of a `gamedata` file with no table of its own, by the path `file/section/key`, with
 * any number of sections. The path matches in any case, with or without `.tdf`. */
const char *tadb_gamedata(const tadb_pack *pack, const char *path);

/** The meteor shower for maps whose own is incomplete. */
const tadb_meteor *tadb_default_meteor(const tadb_pack *pack);

/** `[TABLEn]` of `los.tdf`, from 1. Its rays are each of its `lines` in each direction. */
const tadb_los_table *tadb_los_table_by_id(const tadb_pack *pack, uint32_t id);

/** Writes up to `capacity` cells of a line that is turned one way, and returns how many the
 * line has. `cells` may be NULL if `capacity` is 0. */
int32_t tadb_los_ray(
    const tadb_pack *pack, const tadb_los_line *line, tadb_direction direction, tadb_point *cells, size_t capacity);

/* ---- The game's units */

/** A time in ticks, of which a second has 30, as seconds. */
double tadb_ticks_to_seconds(int32_t ticks);

/** The exact value of a 16.16 number. */
double tadb_fixed_to_double(int32_t fixed);

/** An angle, of which a full circle is 65536, as degrees from 0 up to 360. */
double tadb_angle_to_degrees(int32_t angle);

/** What a key holds, and so which functions read it. */
typedef int32_t tadb_kind;
enum {
    /** `tadb_get_number`. */
    TADB_KIND_INTEGER = 1,
    /** `tadb_get_number`. */
    TADB_KIND_FLOAT = 2,
    /** `tadb_get_number`, which gives 0 or 1. */
    TADB_KIND_FLAG = 3,
    /** `tadb_get_text`. */
    TADB_KIND_TEXT = 4,
    /** `tadb_get_row` for the record, `tadb_get_number` for its id, `tadb_get_text` for the name. */
    TADB_KIND_REFERENCE = 5,
    /** `tadb_get_row`. */
    TADB_KIND_RECORD = 6,
    /** `tadb_get_count` and `tadb_get_item`. */
    TADB_KIND_LIST = 7,
};

/* ---- By key. Keys and names match in any case. None of this changes when a key is added */

/** The name of table `index`, from 0, or NULL after the last. */
const char *tadb_table_name(size_t index);

/** How many records the table of this name has. */
int32_t tadb_row_count(const tadb_pack *pack, const char *table);

/** Record `index`, from 0, of a table. */
tadb_row tadb_row_at(const tadb_pack *pack, const char *table, size_t index);

/** The record of a table that has this name. */
tadb_row tadb_row_by_name(const tadb_pack *pack, const char *table, const char *name);

/** The row of a record or a list's item that lies in the pack, such as a `const tadb_unit *`. */
tadb_row tadb_row_of(const tadb_pack *pack, const void *record);

/** Key `index`, from 0, of a record, or NULL after the last. Its fields come first, and then
 * the keys in its `extra`. */
const char *tadb_key_at(const tadb_pack *pack, tadb_row row, size_t index);

/** What a key holds. It is an error if the record has no such key. One in `extra` holds text. */
tadb_kind tadb_get_kind(const tadb_pack *pack, tadb_row row, const char *key);

/** Writes a key's number as it is stored, which a double holds exactly. A text, such as one in
 * `extra`, gives a number if all of it is one in decimal. */
tadb_status tadb_get_number(const tadb_pack *pack, tadb_row row, const char *key, double *number);

/** A key's text, or the name in a reference. */
const char *tadb_get_text(const tadb_pack *pack, tadb_row row, const char *key);

/** A key's text as its author wrote it. It is NULL for an absent key, and for every key unless
 * the pack was built with `keep_written`. */
const char *tadb_get_written(const tadb_pack *pack, tadb_row row, const char *key);

/** The record that a reference found, or one that lies within this one. */
tadb_row tadb_get_row(const tadb_pack *pack, tadb_row row, const char *key);

/** How many items a list has. */
int32_t tadb_get_count(const tadb_pack *pack, tadb_row row, const char *key);

/** Item `index`, from 0, of a list. */
tadb_row tadb_get_item(const tadb_pack *pack, tadb_row row, const char *key, size_t index);

/* ---- Opening checks that the structs above are those of the library. A program that reads only by
 * key can define TADB_ANY_LAYOUT, and then runs with a later library that has more keys. */

#ifndef TADB_ANY_LAYOUT
#define tadb_open(...) tadb_open_with_layout(__VA_ARGS__, TADB_LAYOUT)
#define tadb_open_bytes(...) tadb_open_bytes_with_layout(__VA_ARGS__, TADB_LAYOUT)
#endif

/* ---- The build stops here if the compiler lays a struct out otherwise than a pack does */

#ifdef __cplusplus
#define TADB_ASSERT(type, holds) static_assert(holds, #type " is not laid out as in a pack")
#else
#define TADB_ASSERT(type, holds) typedef char type##_is_laid_out_as_in_a_pack[(holds) ? 1 : -1]
#endif

TADB_ASSERT(tadb_text, sizeof(tadb_text) == 4);

TADB_ASSERT(tadb_ref, sizeof(tadb_ref) == 8
    && offsetof(tadb_ref, name) == 4);

TADB_ASSERT(tadb_hashes, sizeof(tadb_hashes) == 64
    && offsetof(tadb_hashes, gameplay) == 32);

TADB_ASSERT(tadb_hex, sizeof(tadb_hex) == 65);

TADB_ASSERT(tadb_weapon, sizeof(tadb_weapon) == 176
    && offsetof(tadb_weapon, id) == 0
    && offsetof(tadb_weapon, section) == 4
    && offsetof(tadb_weapon, name) == 8
    && offsetof(tadb_weapon, range) == 12
    && offsetof(tadb_weapon, reloadtime) == 16
    && offsetof(tadb_weapon, areaofeffect) == 18
    && offsetof(tadb_weapon, edgeeffectiveness) == 20
    && offsetof(tadb_weapon, energypershot) == 24
    && offsetof(tadb_weapon, metalpershot) == 28
    && offsetof(tadb_weapon, burst) == 32
    && offsetof(tadb_weapon, burstrate) == 34
    && offsetof(tadb_weapon, coverage) == 36
    && offsetof(tadb_weapon, firestarter) == 40
    && offsetof(tadb_weapon, weaponvelocity) == 44
    && offsetof(tadb_weapon, startvelocity) == 48
    && offsetof(tadb_weapon, weaponacceleration) == 52
    && offsetof(tadb_weapon, turnrate) == 56
    && offsetof(tadb_weapon, weapontimer) == 58
    && offsetof(tadb_weapon, flighttime) == 60
    && offsetof(tadb_weapon, duration) == 62
    && offsetof(tadb_weapon, randomdecay) == 64
    && offsetof(tadb_weapon, holdtime) == 66
    && offsetof(tadb_weapon, minbarrelangle) == 68
    && offsetof(tadb_weapon, sprayangle) == 72
    && offsetof(tadb_weapon, accuracy) == 74
    && offsetof(tadb_weapon, tolerance) == 76
    && offsetof(tadb_weapon, pitchtolerance) == 78
    && offsetof(tadb_weapon, rendertype) == 80
    && offsetof(tadb_weapon, color) == 81
    && offsetof(tadb_weapon, color2) == 82
    && offsetof(tadb_weapon, sprite) == 84
    && offsetof(tadb_weapon, model) == 88
    && offsetof(tadb_weapon, smokedelay) == 92
    && offsetof(tadb_weapon, shakemagnitude) == 96
    && offsetof(tadb_weapon, shakeduration) == 100
    && offsetof(tadb_weapon, soundstart) == 104
    && offsetof(tadb_weapon, soundhit) == 108
    && offsetof(tadb_weapon, soundwater) == 112
    && offsetof(tadb_weapon, explosiongaf) == 116
    && offsetof(tadb_weapon, explosionart) == 120
    && offsetof(tadb_weapon, waterexplosiongaf) == 124
    && offsetof(tadb_weapon, waterexplosionart) == 128
    && offsetof(tadb_weapon, lavaexplosiongaf) == 132
    && offsetof(tadb_weapon, lavaexplosionart) == 136
    && offsetof(tadb_weapon, flags) == 144
    && offsetof(tadb_weapon, damage) == 152
    && offsetof(tadb_weapon, extra) == 160
    && offsetof(tadb_weapon, written) == 168);

TADB_ASSERT(tadb_movement, sizeof(tadb_movement) == 10
    && offsetof(tadb_movement, footprintx) == 0
    && offsetof(tadb_movement, footprintz) == 2
    && offsetof(tadb_movement, maxwaterdepth) == 4
    && offsetof(tadb_movement, minwaterdepth) == 6
    && offsetof(tadb_movement, maxslope) == 8
    && offsetof(tadb_movement, maxwaterslope) == 9);

TADB_ASSERT(tadb_movement_class, sizeof(tadb_movement_class) == 36
    && offsetof(tadb_movement_class, id) == 0
    && offsetof(tadb_movement_class, name) == 4
    && offsetof(tadb_movement_class, movement) == 8
    && offsetof(tadb_movement_class, badslope) == 18
    && offsetof(tadb_movement_class, badwaterslope) == 19
    && offsetof(tadb_movement_class, extra) == 20
    && offsetof(tadb_movement_class, written) == 28);

TADB_ASSERT(tadb_unit, sizeof(tadb_unit) == 336
    && offsetof(tadb_unit, id) == 0
    && offsetof(tadb_unit, unitname) == 4
    && offsetof(tadb_unit, name) == 8
    && offsetof(tadb_unit, description) == 12
    && offsetof(tadb_unit, side) == 16
    && offsetof(tadb_unit, objectname) == 20
    && offsetof(tadb_unit, category) == 24
    && offsetof(tadb_unit, bmcode) == 32
    && offsetof(tadb_unit, buildcostmetal) == 36
    && offsetof(tadb_unit, buildcostenergy) == 40
    && offsetof(tadb_unit, buildtime) == 44
    && offsetof(tadb_unit, maxdamage) == 48
    && offsetof(tadb_unit, damagemodifier) == 52
    && offsetof(tadb_unit, healtime) == 56
    && offsetof(tadb_unit, weapon1) == 60
    && offsetof(tadb_unit, weapon2) == 68
    && offsetof(tadb_unit, weapon3) == 76
    && offsetof(tadb_unit, explodeas) == 84
    && offsetof(tadb_unit, selfdestructas) == 92
    && offsetof(tadb_unit, selfdestructcountdown) == 100
    && offsetof(tadb_unit, corpse) == 104
    && offsetof(tadb_unit, soundcategory) == 112
    && offsetof(tadb_unit, movementclass) == 120
    && offsetof(tadb_unit, movement) == 128
    && offsetof(tadb_unit, yardmap) == 140
    && offsetof(tadb_unit, maxvelocity) == 144
    && offsetof(tadb_unit, acceleration) == 148
    && offsetof(tadb_unit, brakerate) == 152
    && offsetof(tadb_unit, turnrate) == 156
    && offsetof(tadb_unit, moverate1) == 160
    && offsetof(tadb_unit, moverate2) == 164
    && offsetof(tadb_unit, bankscale) == 168
    && offsetof(tadb_unit, pitchscale) == 172
    && offsetof(tadb_unit, cruisealt) == 176
    && offsetof(tadb_unit, waterline) == 178
    && offsetof(tadb_unit, energymake) == 180
    && offsetof(tadb_unit, energyuse) == 184
    && offsetof(tadb_unit, metalmake) == 188
    && offsetof(tadb_unit, makesmetal) == 192
    && offsetof(tadb_unit, extractsmetal) == 196
    && offsetof(tadb_unit, windgenerator) == 200
    && offsetof(tadb_unit, tidalgenerator) == 204
    && offsetof(tadb_unit, energystorage) == 208
    && offsetof(tadb_unit, metalstorage) == 212
    && offsetof(tadb_unit, workertime) == 216
    && offsetof(tadb_unit, builddistance) == 218
    && offsetof(tadb_unit, buildangle) == 220
    && offsetof(tadb_unit, transportsize) == 222
    && offsetof(tadb_unit, transportcapacity) == 223
    && offsetof(tadb_unit, sightdistance) == 224
    && offsetof(tadb_unit, radardistance) == 226
    && offsetof(tadb_unit, sonardistance) == 228
    && offsetof(tadb_unit, radardistancejam) == 230
    && offsetof(tadb_unit, sonardistancejam) == 232
    && offsetof(tadb_unit, cloakcost) == 236
    && offsetof(tadb_unit, cloakcostmoving) == 240
    && offsetof(tadb_unit, mincloakdistance) == 244
    && offsetof(tadb_unit, defaultmissiontype) == 248
    && offsetof(tadb_unit, standingmoveorder) == 252
    && offsetof(tadb_unit, standingfireorder) == 253
    && offsetof(tadb_unit, maneuverleashlength) == 254
    && offsetof(tadb_unit, attackrunlength) == 256
    && offsetof(tadb_unit, kamikazedistance) == 258
    && offsetof(tadb_unit, wpri_badtargetcategory) == 260
    && offsetof(tadb_unit, wsec_badtargetcategory) == 264
    && offsetof(tadb_unit, wspe_badtargetcategory) == 268
    && offsetof(tadb_unit, nochasecategory) == 272
    && offsetof(tadb_unit, ai_weight) == 276
    && offsetof(tadb_unit, ai_limit) == 280
    && offsetof(tadb_unit, sortbias) == 284
    && offsetof(tadb_unit, flags) == 288
    && offsetof(tadb_unit, menu) == 296
    && offsetof(tadb_unit, builds) == 304
    && offsetof(tadb_unit, localised) == 312
    && offsetof(tadb_unit, extra) == 320
    && offsetof(tadb_unit, written) == 328);

TADB_ASSERT(tadb_rect, sizeof(tadb_rect) == 16
    && offsetof(tadb_rect, x1) == 0
    && offsetof(tadb_rect, y1) == 4
    && offsetof(tadb_rect, x2) == 8
    && offsetof(tadb_rect, y2) == 12);

TADB_ASSERT(tadb_hud, sizeof(tadb_hud) == 480
    && offsetof(tadb_hud, logo) == 0
    && offsetof(tadb_hud, energybar) == 16
    && offsetof(tadb_hud, energynum) == 32
    && offsetof(tadb_hud, metalbar) == 48
    && offsetof(tadb_hud, metalnum) == 64
    && offsetof(tadb_hud, totalunits) == 80
    && offsetof(tadb_hud, totaltime) == 96
    && offsetof(tadb_hud, energy0) == 112
    && offsetof(tadb_hud, metal0) == 128
    && offsetof(tadb_hud, energymax) == 144
    && offsetof(tadb_hud, metalmax) == 160
    && offsetof(tadb_hud, energyproduced) == 176
    && offsetof(tadb_hud, energyconsumed) == 192
    && offsetof(tadb_hud, metalproduced) == 208
    && offsetof(tadb_hud, metalconsumed) == 224
    && offsetof(tadb_hud, logo2) == 240
    && offsetof(tadb_hud, unitname) == 256
    && offsetof(tadb_hud, damagebar) == 272
    && offsetof(tadb_hud, unitmetalmake) == 288
    && offsetof(tadb_hud, unitmetaluse) == 304
    && offsetof(tadb_hud, unitenergymake) == 320
    && offsetof(tadb_hud, unitenergyuse) == 336
    && offsetof(tadb_hud, missiontext) == 352
    && offsetof(tadb_hud, unitname2) == 368
    && offsetof(tadb_hud, damagebar2) == 384
    && offsetof(tadb_hud, name) == 400
    && offsetof(tadb_hud, description) == 416
    && offsetof(tadb_hud, reload1) == 432
    && offsetof(tadb_hud, reload2) == 448
    && offsetof(tadb_hud, reload3) == 464);

TADB_ASSERT(tadb_side, sizeof(tadb_side) == 528
    && offsetof(tadb_side, id) == 0
    && offsetof(tadb_side, name) == 4
    && offsetof(tadb_side, nameprefix) == 8
    && offsetof(tadb_side, commander) == 12
    && offsetof(tadb_side, intgaf) == 16
    && offsetof(tadb_side, font) == 20
    && offsetof(tadb_side, energycolor) == 24
    && offsetof(tadb_side, metalcolor) == 28
    && offsetof(tadb_side, hud) == 32
    && offsetof(tadb_side, extra) == 512
    && offsetof(tadb_side, written) == 520);

TADB_ASSERT(tadb_sound_category, sizeof(tadb_sound_category) == 32
    && offsetof(tadb_sound_category, id) == 0
    && offsetof(tadb_sound_category, name) == 4
    && offsetof(tadb_sound_category, events) == 8
    && offsetof(tadb_sound_category, extra) == 16
    && offsetof(tadb_sound_category, written) == 24);

TADB_ASSERT(tadb_feature, sizeof(tadb_feature) == 120
    && offsetof(tadb_feature, id) == 0
    && offsetof(tadb_feature, section) == 4
    && offsetof(tadb_feature, description) == 8
    && offsetof(tadb_feature, footprintx) == 12
    && offsetof(tadb_feature, footprintz) == 14
    && offsetof(tadb_feature, damage) == 16
    && offsetof(tadb_feature, metal) == 18
    && offsetof(tadb_feature, energy) == 20
    && offsetof(tadb_feature, sparktime) == 22
    && offsetof(tadb_feature, height) == 24
    && offsetof(tadb_feature, spreadchance) == 25
    && offsetof(tadb_feature, reproduce) == 26
    && offsetof(tadb_feature, reproducearea) == 27
    && offsetof(tadb_feature, burnweapon) == 28
    && offsetof(tadb_feature, featuredead) == 36
    && offsetof(tadb_feature, featurereclamate) == 44
    && offsetof(tadb_feature, featureburnt) == 52
    && offsetof(tadb_feature, object) == 60
    && offsetof(tadb_feature, filename) == 64
    && offsetof(tadb_feature, seqname) == 68
    && offsetof(tadb_feature, seqnameshad) == 72
    && offsetof(tadb_feature, seqnameburn) == 76
    && offsetof(tadb_feature, seqnameburnshad) == 80
    && offsetof(tadb_feature, seqnamedie) == 84
    && offsetof(tadb_feature, seqnamedieshad) == 88
    && offsetof(tadb_feature, seqnamereclamate) == 92
    && offsetof(tadb_feature, seqnamereclamateshad) == 96
    && offsetof(tadb_feature, extra) == 100
    && offsetof(tadb_feature, written) == 108
    && offsetof(tadb_feature, flags) == 116);

TADB_ASSERT(tadb_unresolved_menu, sizeof(tadb_unresolved_menu) == 20
    && offsetof(tadb_unresolved_menu, builder) == 0
    && offsetof(tadb_unresolved_menu, menu) == 4
    && offsetof(tadb_unresolved_menu, builds) == 12);

TADB_ASSERT(tadb_sound, sizeof(tadb_sound) == 24
    && offsetof(tadb_sound, section) == 0
    && offsetof(tadb_sound, sound) == 4
    && offsetof(tadb_sound, extra) == 8
    && offsetof(tadb_sound, written) == 16);

TADB_ASSERT(tadb_category_description, sizeof(tadb_category_description) == 24
    && offsetof(tadb_category_description, section) == 0
    && offsetof(tadb_category_description, description) == 4
    && offsetof(tadb_category_description, extra) == 8
    && offsetof(tadb_category_description, written) == 16);

TADB_ASSERT(tadb_los_table, sizeof(tadb_los_table) == 36
    && offsetof(tadb_los_table, id) == 0
    && offsetof(tadb_los_table, section) == 4
    && offsetof(tadb_los_table, numlines) == 8
    && offsetof(tadb_los_table, lines) == 12
    && offsetof(tadb_los_table, extra) == 20
    && offsetof(tadb_los_table, written) == 28);

TADB_ASSERT(tadb_meteor, sizeof(tadb_meteor) == 44
    && offsetof(tadb_meteor, section) == 0
    && offsetof(tadb_meteor, meteorweapon) == 4
    && offsetof(tadb_meteor, meteorradius) == 12
    && offsetof(tadb_meteor, meteordensity) == 16
    && offsetof(tadb_meteor, meteorduration) == 20
    && offsetof(tadb_meteor, meteorinterval) == 24
    && offsetof(tadb_meteor, extra) == 28
    && offsetof(tadb_meteor, written) == 36);

TADB_ASSERT(tadb_translation, sizeof(tadb_translation) == 12
    && offsetof(tadb_translation, text) == 0
    && offsetof(tadb_translation, languages) == 4);

TADB_ASSERT(tadb_help_line, sizeof(tadb_help_line) == 16
    && offsetof(tadb_help_line, id) == 0
    && offsetof(tadb_help_line, line) == 4
    && offsetof(tadb_help_line, key) == 8
    && offsetof(tadb_help_line, description) == 12);

TADB_ASSERT(tadb_general, sizeof(tadb_general) == 24
    && offsetof(tadb_general, section) == 0
    && offsetof(tadb_general, baseheight) == 4
    && offsetof(tadb_general, extra) == 8
    && offsetof(tadb_general, written) == 16);

TADB_ASSERT(tadb_version, sizeof(tadb_version) == 24
    && offsetof(tadb_version, section) == 0
    && offsetof(tadb_version, gpfversion) == 4
    && offsetof(tadb_version, extra) == 8
    && offsetof(tadb_version, written) == 16);

TADB_ASSERT(tadb_gamedata_file, sizeof(tadb_gamedata_file) == 20
    && offsetof(tadb_gamedata_file, file) == 0
    && offsetof(tadb_gamedata_file, keys) == 4
    && offsetof(tadb_gamedata_file, sections) == 12);

TADB_ASSERT(tadb_pair, sizeof(tadb_pair) == 8
    && offsetof(tadb_pair, key) == 0
    && offsetof(tadb_pair, value) == 4);

TADB_ASSERT(tadb_token, sizeof(tadb_token) == 4
    && offsetof(tadb_token, name) == 0);

TADB_ASSERT(tadb_damage, sizeof(tadb_damage) == 12
    && offsetof(tadb_damage, name) == 0
    && offsetof(tadb_damage, unit) == 4
    && offsetof(tadb_damage, amount) == 8);

TADB_ASSERT(tadb_menu_button, sizeof(tadb_menu_button) == 24
    && offsetof(tadb_menu_button, id) == 0
    && offsetof(tadb_menu_button, name) == 4
    && offsetof(tadb_menu_button, page) == 8
    && offsetof(tadb_menu_button, button) == 12
    && offsetof(tadb_menu_button, download) == 14
    && offsetof(tadb_menu_button, x) == 16
    && offsetof(tadb_menu_button, y) == 18
    && offsetof(tadb_menu_button, width) == 20
    && offsetof(tadb_menu_button, height) == 22);

TADB_ASSERT(tadb_build_entry, sizeof(tadb_build_entry) == 16
    && offsetof(tadb_build_entry, id) == 0
    && offsetof(tadb_build_entry, name) == 4
    && offsetof(tadb_build_entry, page) == 8
    && offsetof(tadb_build_entry, button) == 12
    && offsetof(tadb_build_entry, download) == 14);

TADB_ASSERT(tadb_event_sounds, sizeof(tadb_event_sounds) == 12
    && offsetof(tadb_event_sounds, event) == 0
    && offsetof(tadb_event_sounds, variants) == 4);

TADB_ASSERT(tadb_sound_variant, sizeof(tadb_sound_variant) == 8
    && offsetof(tadb_sound_variant, sound) == 0
    && offsetof(tadb_sound_variant, text) == 4);

TADB_ASSERT(tadb_los_line, sizeof(tadb_los_line) == 12
    && offsetof(tadb_los_line, line) == 0
    && offsetof(tadb_los_line, points) == 4);

TADB_ASSERT(tadb_point, sizeof(tadb_point) == 4
    && offsetof(tadb_point, x) == 0
    && offsetof(tadb_point, y) == 2);

TADB_ASSERT(tadb_gamedata_section, sizeof(tadb_gamedata_section) == 16
    && offsetof(tadb_gamedata_section, section) == 0
    && offsetof(tadb_gamedata_section, depth) == 4
    && offsetof(tadb_gamedata_section, keys) == 8);

TADB_ASSERT(tadb_category, sizeof(tadb_category) == 12
    && offsetof(tadb_category, name) == 0
    && offsetof(tadb_category, units) == 4);

TADB_ASSERT(tadb_member, sizeof(tadb_member) == 4
    && offsetof(tadb_member, id) == 0);

#undef TADB_ASSERT

#ifdef __cplusplus
}
#endif

#endif
