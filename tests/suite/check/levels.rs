//! Levels by flag and by settings, and faults of a base.

use super::{BOT, WEAPONS, found, game};

const WRAPS: (&str, &str) = (WEAPONS, "[A]{ID=1;ballistic=1;turret=2;author=me;}");

#[test]
fn flags_set_levels_and_exit_codes() {
    let game = game(&[WRAPS]);
    assert_eq!(found(&game, &[]), ["warning value-wraps"]);
    assert_eq!(found(&game, &["--all"]), ["warning value-wraps", "note unknown-key"]);
    assert_eq!(found(&game, &["--deny", "value-wraps"]), ["error value-wraps"]);
    assert_eq!(
        found(&game, &["--allow", "value-wraps", "--warn", "unknown-key"]),
        ["warning unknown-key"]
    );
    game.tadb(["check"]).exits(1);
    game.tadb(["check", "--all", "--allow", "value-wraps"]).success();
    game.tadb(["check", "--allow", "value-wrap"])
        .exits(2)
        .stderr_has("did you mean `value-wraps`?");
}

#[test]
fn a_denied_build_leaves_no_file_and_no_folder() {
    let game = game(&[WRAPS]);
    let before = tadb_tests::read_tree(game.root());
    game.tadb(["build", "--deny-warnings"]).exits(1);
    game.tadb(["build", "--deny-warnings", "-o", "packs/"]).exits(1);
    assert!(tadb_tests::read_tree(game.root()) == before && !game.exists("packs"));
    game.tadb(["build"]).success().stderr_has("value-wraps");
}

#[test]
fn flags_replace_settings() {
    let game =
        game(&[WRAPS, ("tadb.toml", "[lints]\nvalue-wraps = 'allow'\nunknown-key = 'deny'")]);
    assert_eq!(found(&game, &[]), ["error unknown-key"]);
    assert_eq!(
        found(&game, &["--allow", "unknown-key", "--warn", "value-wraps"]),
        ["warning value-wraps"]
    );
    game.edit("tadb.toml", "unknown-key", "unknown-kye")
        .tadb(["check"])
        .exits(2)
        .stderr_has("`unknown-key`");
}

#[test]
fn an_error_cannot_be_allowed() {
    let game = game(&[(WEAPONS, "\u{ef}\u{bb}\u{bf}[A]{ID=1;}")]);
    assert_eq!(found(&game, &["--allow", "byte-order-mark"]), ["error byte-order-mark"]);
}

#[test]
fn faults_of_a_base_are_counted_and_never_fail() {
    let game = game(&[("base/weapons/w.tdf", WRAPS.1), ("mod/features/f.tdf", "[a]{}")]);
    let args = ["mod", "--base", "base", "--deny", "value-wraps", "--all"];
    assert_eq!(found(&game, &args[..5]), [""; 0]);
    assert_eq!(found(&game, &args), ["warning value-wraps", "note unknown-key"]);
    game.tadb(["check"].iter().chain(&args)).success().stdout_has("0 warnings, 2 in the base");
}

#[test]
fn a_mod_answers_for_what_it_breaks_in_its_base() {
    let user = format!("base/{BOT}");
    let base = [
        ("base/weapons/w.tdf", "[GUN]{ID=1;ballistic=1;}"),
        (&*user, "[UNITINFO]{<C>UnitName=BOT;Weapon1=GUN;}"),
    ];
    for (file, text, code) in [
        ("mod/weapons/w.tdf", "[B]{ID=2;}", "unknown-weapon"),
        ("mod/weapons/x.tdf", "[B]{ID=1;}", "weapon-replaced"),
    ] {
        assert_eq!(
            found(game(&base).file(file, text), &["mod", "--base", "base"]),
            [format!("warning {code}")]
        );
    }
}
