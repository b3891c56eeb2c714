//! Units: the `[UNITINFO]` sections of `units/*.fbi`.

use tadb_derive::record;

use super::{BuildEntry, Movement, Pair, UnitFlag};
use crate::{
    Angle, ClassId, FeatureId, Fixed, Flags, List, Ref, Shape, SoundCategoryId, Text, UnitId,
    WeaponId,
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
    #[key(display_text, width = 31)]
    pub name: Text,
    /// The description shown to players.
    #[key(display_text, width = 63)]
    pub description: Text,
    /// The name of its side.
    #[key(width = 29)]
    pub side: Text,
    /// Its 3D model.
    #[key(width = 31, default_from = "`unitname`")]
    pub objectname: Text,
    /// The distinct words of `Category`, upper-cased and sorted. `ALL` is implied.
    #[key(words, width = 99)]
    pub category: List<Token>,
    /// 0 for a building, 1 for a unit that moves.
    pub bmcode: u8,

    /// The metal that it costs.
    #[key(int)]
    pub buildcostmetal: f32,
    /// The energy that it costs.
    #[key(int)]
    pub buildcostenergy: f32,
    /// The work that it takes to build.
    pub buildtime: i32,
    /// Its hit points.
    pub maxdamage: i32,
    /// The share of damage that it takes while armoured.
    #[key(default = "1")]
    pub damagemodifier: Fixed,
    /// How fast it mends itself.
    pub healtime: i16,

    /// Its first weapon.
    #[key(width = 127)]
    pub weapon1: Ref<WeaponId>,
    /// Its second weapon.
    #[key(width = 127)]
    pub weapon2: Ref<WeaponId>,
    /// Its third weapon.
    #[key(width = 127)]
    pub weapon3: Ref<WeaponId>,
    /// The blast when it is destroyed.
    #[key(width = 127)]
    pub explodeas: Ref<WeaponId>,
    /// The blast when it destroys itself.
    #[key(width = 127)]
    pub selfdestructas: Ref<WeaponId>,
    /// The count before it destroys itself.
    #[key(width = 3, default = "5")]
    pub selfdestructcountdown: u8,
    /// The wreck that it leaves.
    #[key(width = 99)]
    pub corpse: Ref<FeatureId>,
    /// Its voice.
    #[key(cosmetic, width = 99)]
    pub soundcategory: Ref<SoundCategoryId>,

    /// The class that supplies its footprint, depths and slopes.
    #[key(width = 99)]
    pub movementclass: Ref<ClassId>,
    /// Those of its class or, without one, its own.
    pub movement: Movement,
    /// One letter for each cell of a building's footprint, row by row.
    ///
    /// A map of over 1,024 cells is cut there, and the rest repeat its last letter.
    #[key(width = 1023, case_sensitive)]
    pub yardmap: Text,
    /// Its top speed.
    #[key(unit = "px/tick")]
    pub maxvelocity: Fixed,
    /// How fast it gains speed.
    pub acceleration: Fixed,
    /// How fast it loses speed.
    pub brakerate: Fixed,
    /// How far it turns in a tick; 65536 is a full circle.
    pub turnrate: Angle,
    /// The speed at which its script is told of the second pace.
    #[key(default_from = "twice `maxvelocity`")]
    pub moverate1: Fixed,
    /// The speed at which its script is told of the third pace.
    #[key(default_from = "twice `maxvelocity`")]
    pub moverate2: Fixed,
    /// How far an aircraft banks in a turn.
    #[key(default = "1")]
    pub bankscale: Fixed,
    /// How far an aircraft pitches.
    pub pitchscale: Fixed,
    /// The height at which an aircraft flies.
    pub cruisealt: i16,
    /// How deep it sits in water.
    pub waterline: u8,

    /// The energy that it makes each second.
    pub energymake: f32,
    /// The energy that it uses each second.
    pub energyuse: f32,
    /// The metal that it makes each second.
    pub metalmake: f32,
    /// The metal that it makes from energy while switched on.
    pub makesmetal: u8,
    /// How much of the metal under it that it extracts.
    pub extractsmetal: f32,
    /// How much energy it draws from wind.
    pub windgenerator: f32,
    /// How much energy it draws from tides.
    pub tidalgenerator: f32,
    /// The energy that it stores.
    pub energystorage: f32,
    /// The metal that it stores.
    pub metalstorage: f32,

    /// The work that it does each second as a builder.
    pub workertime: i16,
    /// How far it reaches to build.
    #[key(unit = "px")]
    pub builddistance: i16,
    /// How far a building may be turned when placed.
    pub buildangle: Angle,
    /// The largest footprint that it can carry.
    pub transportsize: u8,
    /// How many units it can carry.
    pub transportcapacity: u8,

    /// How far it sees.
    #[key(unit = "px")]
    pub sightdistance: i16,
    /// How far its radar reaches.
    #[key(unit = "px")]
    pub radardistance: i16,
    /// How far its sonar reaches.
    #[key(unit = "px")]
    pub sonardistance: i16,
    /// How far it jams radar.
    #[key(unit = "px")]
    pub radardistancejam: i16,
    /// How far it jams sonar.
    #[key(unit = "px")]
    pub sonardistancejam: i16,
    /// The energy that cloaking uses while it stands still.
    #[key(int)]
    pub cloakcost: f32,
    /// The energy that cloaking uses while it moves.
    #[key(int, default_from = "`cloakcost`")]
    pub cloakcostmoving: f32,
    /// How near an enemy breaks its cloak. For a unit that cloaks, 0 becomes 80.
    #[key(unit = "px")]
    pub mincloakdistance: i16,

    /// The order that it starts with.
    #[key(width = 99)]
    pub defaultmissiontype: Text,
    /// Its first standing order on moving: 0 hold position, 1 manoeuvre, 2 roam.
    #[key(width = 2, default = "2")]
    pub standingmoveorder: u8,
    /// Its first standing order on firing: 0 hold fire, 1 return fire, 2 fire at will.
    #[key(width = 2, default = "2")]
    pub standingfireorder: u8,
    /// How far it strays to fight when told to manoeuvre.
    #[key(unit = "px")]
    pub maneuverleashlength: i16,
    /// How long a bomber's run is.
    #[key(unit = "px")]
    pub attackrunlength: i16,
    /// How near its target a kamikaze unit explodes.
    #[key(unit = "px")]
    pub kamikazedistance: i16,
    /// The category that its first weapon would rather not shoot.
    #[key(width = 99, default = "none")]
    pub wpri_badtargetcategory: Text,
    /// The category that its second weapon would rather not shoot.
    #[key(width = 99, default = "none")]
    pub wsec_badtargetcategory: Text,
    /// The category that its third weapon would rather not shoot.
    #[key(width = 99, default = "none")]
    pub wspe_badtargetcategory: Text,
    /// The category that it does not chase.
    #[key(width = 99, default = "none")]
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
    /// Its build menu: `[CANBUILD]` entries, then download entries by page, button and unit.
    pub builds: List<BuildEntry>,
    /// Its name and description in other languages, by key, such as `frenchname`.
    #[key(cosmetic)]
    pub localised: List<Pair>,
    /// The keys that the game does not read, with `Copyright` and `Version`.
    pub extra: List<Pair>,
}

/// One word of a unit's `Category`.
#[record(shape = Shape::Single)]
pub struct Token {
    /// The word, upper-cased.
    #[key(derived)]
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
