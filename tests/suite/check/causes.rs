//! One cause gives one diagnostic, however much follows from it.

use super::{BOT, Files, SIDES, WEAPONS, diagnostics, found, game};

/// A whole small game, in which every kind of name is used.
const GAME: Files<'_> = &[
    (
        WEAPONS,
        "[AXE]\n{\nID=1;\nburst=1;\n[DAMAGE]{default=1;}\n}\n[GUN]\n{\nID=2;\nballistic=1;\nexplosiongaf=fx;\nexplosionart=a;\n[DAMAGE]{default=2;}\n}\n",
    ),
    (
        BOT,
        "[UNITINFO]\n{\nSide=A;\nUnitName=BOT;\nName=Bot;\n<C>\nWeapon1=GUN;\nExplodeAs=AXE;\nMovementClass=LEGS;\nSoundCategory=VOICE;\nCorpse=wreck;\nBMcode=1;\nBuilder=1;\n}\n",
    ),
    ("gamedata/moveinfo.tdf", "[CLASS0]{Name=HULL;}\n[CLASS1]\n{\nMaxSlope=1;\nName=LEGS;\n}\n"),
    ("gamedata/sound.tdf", "[VOICE]\n{\nok1=a;\nok2=b;\nok3=c;\n}\n"),
    ("features/f.tdf", "[rock]{metal=1;}\n[wreck]{metal=2;}\n"),
    (
        SIDES,
        "[SIDE0]\n{\ncommander=BOT;\nname=A;\n<HUD-1>[RELOAD3]{x1=1;}}\n[CANBUILD]{[BOT]\n{\n<1..8:canbuild#=BOT;\n>}}\n",
    ),
];

const BOM: &str = "\u{ef}\u{bb}\u{bf}";

#[test]
fn each_slip_is_reported_once() {
    assert_eq!(found(&game(GAME), &[]), [""; 0]);
    let [classes, sounds, features] = [2, 3, 4].map(|n| GAME[n].0);
    let cases = [
        (WEAPONS, "[GUN]", "[GUN", "unclosed-header", false),
        (features, "[rock]", "[rock", "unclosed-header", false),
        (classes, "[CLASS0]", "[CLASS0", "unclosed-header", false),
        (SIDES, "[SIDE0]", "[SIDE0", "unclosed-header", false),
        (WEAPONS, "default=2;}\n}", "default=2;}\n};", "refused-file", true),
        (WEAPONS, "default=2;}", "default=2}", "refused-file", true),
        (WEAPONS, "default=1;}", "default=1}", "refused-file", true),
        (WEAPONS, "}\n[GUN]", "}}\n[GUN]", "stray-brace", false),
        (WEAPONS, "}\n[GUN]", "};\n[GUN]", "stray-text", true),
        (WEAPONS, "burst=1;", "burst=1", "missing-semicolon", true),
        (WEAPONS, "[AXE]", &format!("{BOM}[AXE]"), "byte-order-mark", true),
        (WEAPONS, "ID=2;", "ID=2", "missing-semicolon", true),
        (WEAPONS, "ID=2;", "oops\nID=2;", "stray-text", false),
        (WEAPONS, "ID=2;", "ID=256;", "weapon-skipped", false),
        (WEAPONS, "ID=2;", "ID=1;", "weapon-replaced", false),
        (WEAPONS, "ballistic=1;", "ballistic=1;;", "stray-text", true),
        (WEAPONS, "ballistic=1;", "ballistic=true;", "number-prefix", false),
        (WEAPONS, "ballistic", "balistic", "unknown-key", false),
        (WEAPONS, "explosionart", "explosionarrt", "unknown-key", false),
        (BOT, "[UNITINFO]", &format!("{BOM}[UNITINFO]"), "byte-order-mark", true),
        (BOT, "\n}", "\n", "refused-file", false),
        (BOT, "[UNITINFO]", "/*[UNITINFO]", "unclosed-comment", false),
        (BOT, "Side=A;", "/*", "unclosed-comment", false),
        (WEAPONS, "[GUN]", "/*[GUN]", "unclosed-comment", false),
        (BOT, "Side=A;", "Side=A", "missing-semicolon", true),
        (BOT, "UnitName=BOT;", "UnitName=BOT", "missing-semicolon", true),
        (BOT, "=Bot;", "=Bot", "missing-semicolon", true),
        (BOT, "=Bot;", "=a://b;", "missing-semicolon", false),
        (BOT, "GUN;", "GUN", "missing-semicolon", true),
        (BOT, "BMcode=1;", "BMcode=1", "missing-semicolon", true),
        (BOT, "Builder=1", "Builder=2", "value-wraps", false),
        (BOT, "Builder", "Buidler", "unknown-key", false),
        (classes, "CLASS1", "CLASS01", "class-not-read", false),
        (classes, "MaxSlope=1;", "MaxSlope=1", "missing-semicolon", true),
        (classes, "HULL;", "HULL", "missing-semicolon", true),
        (sounds, "ok1=a;", "ok1=a", "missing-semicolon", true),
        (features, "metal=1;", "metal=1", "missing-semicolon", true),
        (SIDES, "[SIDE0]", &format!("{BOM}[SIDE0]"), "byte-order-mark", true),
        (SIDES, "[LOGO]{}", "[LOGO]{};", "stray-text", true),
        (SIDES, "canbuild6", "conbuild6", "unknown-key", false),
        (SIDES, "canbuild6", "canbuild06", "unknown-key", false),
        (SIDES, "canbuild5=BOT;", "canbuild5=BOT", "missing-semicolon", true),
        (SIDES, "canbuild5", "//canbuild5", "numbering-gap", true),
    ];
    let failures = cases.into_iter().filter_map(|(file, old, new, code, is_mendable)| {
        let game = game(GAME);
        let found = diagnostics(game.edit(file, old, new), &[]);
        let offers_fix =
            found.iter().any(|it| it["help"].as_str().is_some_and(|help| help.contains("--fix")));
        let is_mended = game.tadb(["check", "--fix"]).code == 0;
        let codes = Vec::from_iter(found.iter().map(|it| it["code"].as_str().unwrap()));
        (codes != [code] || [offers_fix, is_mended] != [is_mendable; 2])
            .then(|| format!("{new:?}: {codes:?}, offered {offers_fix}, mended {is_mended}"))
    });
    let failures: Vec<_> = failures.collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_misspelt_menu_key_names_all_that_it_cuts_off() {
    let game = game(&[
        ("units/lab.fbi", "[UNITINFO]{<C>UnitName=LAB;Builder=1;}"),
        (SIDES, "[CANBUILD]{[LAB]{conbuild1=A;canbuild2=B;}}"),
    ]);
    game.tadb(["check"])
        .exits(1)
        .stdout_has("the computer player's LAB loses A and B")
        .stdout_has("did you mean `canbuild1`?");
}

#[test]
fn a_second_fault_is_not_hidden_by_the_first() {
    let game = game(&[(WEAPONS, "[A]{ID=1;x=1}[B]{ID=2;}[C]{ID=3;turret=2;}")]);
    assert_eq!(found(&game, &[]), ["warning missing-semicolon", "warning value-wraps"]);
}

#[test]
fn the_hint_that_a_base_is_missing_comes_first() {
    let game = game(&[
        ("units/a.fbi", "[UNITINFO]{UnitName=A;}"),
        (BOT, "[UNITINFO]{<C>UnitName=BOT;Weapon1=A;Weapon2=B;Corpse=c;}"),
    ]);
    assert_eq!(found(&game, &[]), ["warning missing-table", "warning retail-drops-unit"]);
}
