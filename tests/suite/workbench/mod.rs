//! `sql`, `conflicts` and `unpack`.

mod conflicts;
mod select;
mod unpack;
mod update;

use serde_json::Value;
use tadb_tests::Fixture;

const GUNS: &str = "mod/weapons/guns.tdf";
const TANK: &str = "mod/units/tank.fbi";

/// The folder `mod`: a factory, an armed tank in a class, and three weapons.
fn small_mod() -> Fixture {
    let game = Fixture::new();
    game.file(
        GUNS,
        "// K\u{e4}fer\r\n[RAY]\r\n{\r\n\tID=1;\r\n\tname=Ray;\r\n\tlineofsight=1;\r\n\tbeamweapon=1;\r\n\
         \tReloadTime = 0.35 ; // quick\r\n\tweaponvelocity=188;\r\n\t[DAMAGE]\r\n\t{\r\n\
         \t\tdefault=30;\r\n\t\tLAB=5;\r\n\t}\r\n}\r\n[GUN] { ID=2; ballistic=1; reloadtime=2; }\r\n\
         [BLAST] { ID=3; }",
    )
    .file(
        TANK,
        "[UNITINFO]\n{\n  <C>\n  UnitName=TANK;\n  Name=Tank;\n  MaxDamage=335;\n  BuildCostMetal=100;\n  \
         Weapon1=ray;\n  MovementClass=TRACKS;\n  Category=tank Ground;\n}\n",
    )
    .file("mod/units/lab.fbi", "[UNITINFO]{<C>UnitName=LAB;Builder=1;SightDistance=90;}")
    .file("mod/features/f.tdf", "[rock]{metal=7;}")
    .file("mod/gamedata/moveinfo.tdf", "[CLASS0]{Name=TRACKS;MaxSlope=12;}")
    .file("mod/gamedata/sidedata.tdf", "[CANBUILD]{[LAB]{canbuild1=TANK;}}");
    game
}

/// The rows of a `SELECT` over `source`.
fn rows(game: &Fixture, source: &str, statement: &str) -> Value {
    game.tadb(["sql", source, statement, "--format", "json"]).success().json()
}
