//! Units: the `[UNITINFO]` sections of `units/*.fbi`.

use tadb_derive::record;

use super::{BuildEntry, MenuButton, Movement, Pair, UnitFlag};
use crate::{
    Angle, ClassId, FeatureId, Fixed, Flags, List, Pairs, Ref, Shape, SoundCategoryId, Text,
    UnitId, WeaponId,
};

/// A type of unit, with its references resolved.
// `Copyright` and `Version` are read, but all that they decide is `loads_in_retail`.
#[record(inert_keys = &[
    "altfromsealevel", "badslope", "badtargetcategory", "badwaterslope", "canbuild", "canrepair",
    "copyright", "designation", "noautofire", "ovradjust", "resurrect", "scale", "steeringmode",
    "tedclass", "threed", "transmaxunits", "transportmaxunits", "unitnumber", "version",
])]
pub struct Unit {
    /// Its place among all units by folded name, from 1.
    #[key(positional)]
    pub id: UnitId,
    /// The name by which everything else refers to the unit.
    #[key(width = 31)]
    pub unitname: Text,
    /// The name shown to players.
    #[key(label = "Name", display_text, width = 31)]
    pub name: Text,
    /// The description shown to players.
    #[key(label = "Description", display_text, width = 63)]
    pub description: Text,
    /// The name of its side.
    #[key(label = "Side", width = 29)]
    #[accessor(side_name)]
    pub side: Text,
    /// Its 3D model.
    #[key(label = "Model", width = 31, default_from = "`unitname`", default_key = "unitname")]
    pub objectname: Text,
    /// The distinct words of `Category`, upper-cased and sorted. `ALL` is implied.
    #[key(label = "Categories", words, width = 99)]
    pub category: List<Token>,
    /// 0 for a building, 1 for a unit that moves.
    #[key(code)]
    pub bmcode: u8,

    /// The metal that it costs.
    #[key(label = "Metal", int)]
    pub buildcostmetal: f32,
    /// The energy that it costs.
    #[key(label = "Energy", int)]
    pub buildcostenergy: f32,
    /// The work that it takes to build.
    #[key(label = "Build time")]
    pub buildtime: i32,
    /// Its hit points.
    #[key(label = "Health")]
    pub maxdamage: i32,
    /// The share of damage that it takes while armoured.
    #[key(label = "Damage taken when armoured", default = "1")]
    pub damagemodifier: Fixed,
    /// How fast it mends itself.
    #[key(label = "Self-repair")]
    pub healtime: i16,

    /// Its first weapon.
    #[key(label = "First weapon", width = 127)]
    pub weapon1: Ref<WeaponId>,
    /// Its second weapon.
    #[key(label = "Second weapon", width = 127)]
    pub weapon2: Ref<WeaponId>,
    /// Its third weapon.
    #[key(label = "Third weapon", width = 127)]
    pub weapon3: Ref<WeaponId>,
    /// The blast when it is destroyed.
    #[key(label = "Death blast", width = 127)]
    pub explodeas: Ref<WeaponId>,
    /// The blast when it destroys itself.
    #[key(label = "Self-destruct blast", width = 127)]
    pub selfdestructas: Ref<WeaponId>,
    /// The count before it destroys itself.
    #[key(label = "Self-destruct countdown", width = 3, default = "5")]
    pub selfdestructcountdown: u8,
    /// The wreck that it leaves.
    #[key(label = "Wreck", width = 99)]
    pub corpse: Ref<FeatureId>,
    /// Its voice.
    #[key(label = "Voice", cosmetic, width = 99)]
    pub soundcategory: Ref<SoundCategoryId>,

    /// The class that supplies its footprint, depths and slopes.
    #[key(label = "Movement class", width = 99)]
    pub movementclass: Ref<ClassId>,
    /// Those of its class or, without one, its own.
    #[key(overridden_by = "movementclass")]
    pub movement: Movement,
    /// One letter for each cell of a building's footprint, row by row.
    ///
    /// A map of over 1,024 cells is cut there, and the rest repeat its last letter.
    #[key(label = "Yard map", width = 1023, case_sensitive)]
    pub yardmap: Text,
    /// Its top speed.
    #[key(label = "Speed", unit = "px/tick")]
    pub maxvelocity: Fixed,
    /// How fast it gains speed.
    #[key(label = "Acceleration")]
    pub acceleration: Fixed,
    /// How fast it loses speed.
    #[key(label = "Braking")]
    pub brakerate: Fixed,
    /// How far it turns in a tick; 65536 is a full circle.
    #[key(label = "Turn rate")]
    pub turnrate: Angle,
    /// The speed at which its script is told of the second pace.
    #[key(default_from = "twice `maxvelocity`", default_key = "maxvelocity", default_times = 2)]
    pub moverate1: Fixed,
    /// The speed at which its script is told of the third pace.
    #[key(default_from = "twice `maxvelocity`", default_key = "maxvelocity", default_times = 2)]
    pub moverate2: Fixed,
    /// How far an aircraft banks in a turn.
    #[key(default = "1")]
    pub bankscale: Fixed,
    /// How far an aircraft pitches.
    pub pitchscale: Fixed,
    /// The height at which an aircraft flies.
    #[key(label = "Flying height")]
    pub cruisealt: i16,
    /// How deep it sits in water.
    #[key(label = "Waterline")]
    pub waterline: u8,

    /// The energy that it makes each second.
    #[key(label = "Energy output")]
    pub energymake: f32,
    /// The energy that it uses each second.
    #[key(label = "Energy upkeep")]
    pub energyuse: f32,
    /// The metal that it makes each second.
    #[key(label = "Metal output")]
    pub metalmake: f32,
    /// The metal that it makes from energy while switched on.
    #[key(label = "Metal from energy")]
    pub makesmetal: u8,
    /// How much of the metal under it that it extracts.
    #[key(label = "Metal extraction")]
    pub extractsmetal: f32,
    /// How much energy it draws from wind.
    #[key(label = "Wind output")]
    pub windgenerator: f32,
    /// How much energy it draws from tides.
    #[key(label = "Tidal output")]
    pub tidalgenerator: f32,
    /// The energy that it stores.
    #[key(label = "Energy storage")]
    pub energystorage: f32,
    /// The metal that it stores.
    #[key(label = "Metal storage")]
    pub metalstorage: f32,

    /// The work that it does each second as a builder.
    #[key(label = "Build power")]
    pub workertime: i16,
    /// How far it reaches to build.
    #[key(label = "Build range", unit = "px")]
    pub builddistance: i16,
    /// How far a building may be turned when placed.
    pub buildangle: Angle,
    /// The largest footprint that it can carry.
    #[key(label = "Largest cargo")]
    pub transportsize: u8,
    /// How many units it can carry.
    #[key(label = "Cargo capacity")]
    pub transportcapacity: u8,

    /// How far it sees.
    #[key(label = "Sight range", unit = "px")]
    pub sightdistance: i16,
    /// How far its radar reaches.
    #[key(label = "Radar range", unit = "px")]
    pub radardistance: i16,
    /// How far its sonar reaches.
    #[key(label = "Sonar range", unit = "px")]
    pub sonardistance: i16,
    /// How far it jams radar.
    #[key(label = "Radar jamming range", unit = "px")]
    pub radardistancejam: i16,
    /// How far it jams sonar.
    #[key(label = "Sonar jamming range", unit = "px")]
    pub sonardistancejam: i16,
    /// The energy that cloaking uses while it stands still.
    #[key(label = "Cloak cost", int)]
    pub cloakcost: f32,
    /// The energy that cloaking uses while it moves.
    #[key(label = "Cloak cost when moving", int, default_from = "`cloakcost`")]
    #[key(default_key = "cloakcost")]
    pub cloakcostmoving: f32,
    /// How near an enemy breaks its cloak. For a unit that cloaks, 0 becomes 80.
    #[key(label = "Decloak range", unit = "px")]
    pub mincloakdistance: i16,

    /// The order that it starts with.
    #[key(label = "Starting order", width = 99)]
    pub defaultmissiontype: Text,
    /// Its first standing order on moving: 0 hold position, 1 manoeuvre, 2 roam.
    #[key(label = "Starting move order", width = 2, default = "2", code)]
    pub standingmoveorder: u8,
    /// Its first standing order on firing: 0 hold fire, 1 return fire, 2 fire at will.
    #[key(label = "Starting fire order", width = 2, default = "2", code)]
    pub standingfireorder: u8,
    /// How far it strays to fight when told to manoeuvre.
    #[key(label = "Chase distance", unit = "px")]
    pub maneuverleashlength: i16,
    /// How long a bomber's run is.
    #[key(label = "Attack run", unit = "px")]
    pub attackrunlength: i16,
    /// How near its target a kamikaze unit explodes.
    #[key(label = "Kamikaze range", unit = "px")]
    pub kamikazedistance: i16,
    /// The category that its first weapon would rather not shoot.
    #[key(label = "First weapon avoids", width = 99, default = "none")]
    pub wpri_badtargetcategory: Text,
    /// The category that its second weapon would rather not shoot.
    #[key(label = "Second weapon avoids", width = 99, default = "none")]
    pub wsec_badtargetcategory: Text,
    /// The category that its third weapon would rather not shoot.
    #[key(label = "Third weapon avoids", width = 99, default = "none")]
    pub wspe_badtargetcategory: Text,
    /// The category that it does not chase.
    #[key(label = "Does not chase", width = 99, default = "none")]
    pub nochasecategory: Text,
    /// A line for the computer player on how much to favour it.
    #[key(width = 63)]
    pub ai_weight: Text,
    /// A line for the computer player on how many to build.
    #[key(width = 63)]
    pub ai_limit: Text,
    /// Shifts it in the order of drawing.
    #[key(cosmetic)]
    pub sortbias: i16,

    /// The yes-or-no keys.
    pub flags: Flags<UnitFlag>,
    /// The buttons that a player sees, by page and button.
    #[key(label = "Build menu")]
    pub menu: List<MenuButton>,
    /// The computer player's list: `[CANBUILD]` entries, then download entries by page, button and unit.
    #[key(label = "Computer player's build list")]
    pub builds: List<BuildEntry>,
    /// Its name and description in other languages, by key, such as `frenchname`.
    #[key(cosmetic)]
    pub localised: List<Pair>,
    /// The keys that the game does not read, with `Copyright` and `Version`.
    #[key(pairs = Pairs::Unread)]
    pub extra: List<Pair>,
    /// Every key as it was written, if the pack was built with `keep_written`.
    #[key(pairs = Pairs::Written)]
    pub written: List<Pair>,
}

/// One word of a unit's `Category`.
#[record(shape = Shape::Single)]
pub struct Token {
    /// The word, upper-cased.
    #[key(derived, case_sensitive)]
    pub name: Text,
}

/// The units that share a word of `Category`. These are sorted by folded name, and include `ALL`.
#[record]
pub struct Category {
    /// The word, upper-cased.
    #[key(derived)]
    pub name: Text,
    /// Its units, in id order.
    pub units: List<Member>,
}

/// One unit of a category.
#[record(shape = Shape::Single)]
pub struct Member {
    /// The unit.
    pub id: UnitId,
}

/// The game's code for one cell of a building's footprint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct YardCell(pub u8);

impl YardCell {
    /// The cell that a letter of `YardMap` stands for. The game skips every other byte.
    pub const fn from_letter(letter: u8) -> Option<Self> {
        Some(Self(match letter {
            b'.' => 0x00,
            b'y' => 0x29,
            b'O' => 0x2B,
            b'c' => 0x2D,
            b'o' => 0x2F,
            b'Y' => 0x31,
            b'C' => 0x35,
            b'w' => 0x37,
            b'f' => 0x6F,
            b'G' => 0x8F,
            _ => return None,
        }))
    }
}
