//! `tadb diff --format md`

use tadb_tests::Fixture;

/// Two sides, each with a factory, and units that share a gun. `@` stands for the version's number.
fn notes(gun: &str, bot: &str) -> String {
    let game = Fixture::new();
    for version in ["1", "2"] {
        let file = |path: &str, text: &str| {
            game.file(&format!("{version}/{path}"), text.replace('@', version).as_str());
        };
        for (id, keys) in [
            ("NLAB", "Name=Lab;Side=North;Builder=1;"),
            ("NYARD", "Name=Yard;Side=North;Builder=1;"),
            ("SLAB", "Name=Works;Side=South;Builder=1;"),
            ("ABOAT", "Name=Boat;Side=North;BMcode=1;Weapon1=GUN;Weapon2=GUN;"),
            ("BBOT", &format!("Name=Bot;Side=South;BMcode=1;Weapon1=GUN;{bot}")),
            ("CTANK", "Name=Tank;Side=North;BMcode=1;MaxDamage=@00;BuildCostMetal=@;"),
            ("MINE", "Name=Mine;Side=North;ExplodeAs=GUN;"),
        ] {
            file(&format!("units/{id}.fbi"), &format!("[UNITINFO]{{<C>UnitName={id};{keys}}}"));
        }
        file(
            "gamedata/sidedata.tdf",
            "[CANBUILD]{[NLAB]{canbuild1=CTANK;canbuild2=BBOT;}[NYARD]{canbuild1=ABOAT;}
             [SLAB]{canbuild1=BBOT;}}",
        );
        file("weapons/w.tdf", &format!("[GUN]{{ID=1;name=Gun;{gun}}}"));
    }
    game.tadb(["diff", "1", "2", "--format", "md"]).exits(1).stdout
}

#[test]
fn units_come_by_side_and_builder_a_line_each_with_their_weapons_changes() {
    let notes = notes("[DAMAGE]{default=@0;}", "");
    let lines: Vec<_> = notes.lines().filter(|line| !line.is_empty()).skip(1).take(11).collect();
    assert_eq!(
        lines,
        [
            "## Gameplay",
            "### Units: NORTH",
            "#### Built by Lab (NLAB)",
            "- **Tank** (CTANK): Metal 1 → 2 (+100%); Health 100 → 200 (+100%)",
            "#### Built by Yard (NYARD)",
            "- **Boat** (ABOAT): *Gun*: Damage 10 → 20 (+100%)",
            "### Units: SOUTH",
            "#### Built by Works (SLAB)",
            "- **Bot** (BBOT): *Gun*: Damage 10 → 20 (+100%)",
            "### Weapons",
            "- **Gun** (GUN): Damage 10 → 20 (+100%); fired by Boat and Bot; death blast of Mine",
        ]
    );
}

#[test]
fn a_weapon_with_many_changes_is_not_repeated_whole_under_each_unit() {
    let notes = notes("[DAMAGE]{<1..500:u#=@;>}", "");
    assert_eq!(notes.matches("Damage to").count(), 500 + 2 * 8);
    assert_eq!(notes.matches("492 more changes").count(), 2);
}

#[test]
fn a_value_that_follows_another_is_not_told_again() {
    let notes = notes("", "MaxVelocity=@;CloakCost=@;MoveRate2=@;");
    let line = notes.lines().find(|line| line.contains("BBOT")).unwrap();
    assert_eq!(
        line,
        "- **Bot** (BBOT): Speed 1 px/tick → 2 px/tick (+100%); moverate2 1 → 2 (+100%); \
         Cloak cost 1 → 2 (+100%)"
    );
}
