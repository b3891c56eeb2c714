//! The game's other files, `match`, and the units that a match would lose.

use serde_json::{Value, json};
use tadb_tests::{Fixture, select};

const TANK: &str = "[UNITINFO]{<C>UnitName=TANK;ObjectName=hull;Weapon1=GUN;Corpse=WRECK;}";

/// Two equal games, in the folders `1` and `2`.
pub(super) fn two_games() -> Fixture {
    let game = Fixture::new();
    game.file("1..2:#/units/tank.fbi", TANK)
        .file("1..2:#/units/bot.fbi", "[UNITINFO]{<C>UnitName=BOT;ExplodeAs=BOOM;}")
        .file(
            "1..2:#/weapons/a.tdf",
            "[GUN]{ID=1;range=1;/*a*/}[BOOM]{ID=2;}[FIRE]{ID=3;}[ROCK]{ID=4;}",
        )
        .file("1..2:#/features/f.tdf", "[WRECK]{featuredead=HEAP;}[HEAP]{burnweapon=FIRE;}[TREE]{}")
        .file("1..2:#/gamedata/meteor.tdf", "[Default]{MeteorWeapon=ROCK;}")
        .file("1..2:#/gamedata/sidedata.tdf", "[SIDE0]{name=S;<HUD>}")
        .file("1..2:#/scripts/TANK.cob", "script")
        .file("1..2:#/scripts/unused.cob", "script")
        .file("1..2:#/objects3d/Hull.3do", "model")
        .file("1..2:#/sounds/boom.wav", "sound");
    game
}

fn diff(game: &Fixture) -> Value {
    let run = game.tadb(["diff", "1", "2", "--format", "json"]);
    assert_eq!(run.json()["equal"], run.code == 0, "{run}");
    run.json()
}

fn match_hash(game: &Fixture, source: &str) -> Value {
    game.tadb(["hash", source, "--format", "json"]).success().json()["match"].clone()
}

#[test]
fn a_changed_file_is_a_difference_and_a_units_script_or_model_is_gameplay() {
    for (path, bytes, kind, gameplay) in [
        ("scripts/TANK.cob", "scrapt", "changed", true),
        ("scripts/TANK.cob", "", "removed", true),
        ("scripts/bot.COB", "script", "added", true),
        ("objects3d/Hull.3do", "another model", "changed", true),
        ("scripts/unused.cob", "scrapt", "changed", false),
        ("objects3d/tank.3do", "model", "added", false),
        ("sounds/boom.wav", "noise", "changed", false),
        ("guis/tank1.gui", "[P]{}", "added", false),
    ] {
        let game = two_games();
        game.file(&format!("2/{path}"), bytes);
        let diff = diff(&game);
        let file = ["path", "kind", "gameplay"].map(|key| diff["files"][0][key].clone());
        assert_eq!(file, [json!(path), json!(kind), json!(gameplay)]);
        assert_eq!(select(&diff, "files.#"), Some(json!(1)), "{diff}");
        assert_eq!([&diff["equal"], &diff["gameplay_equal"]], [false, !gameplay], "{path}");
        assert_eq!(match_hash(&game, "1") != match_hash(&game, "2"), gameplay, "{path}");
        assert_eq!(diff["match_equal"], !gameplay);
        game.tadb(["diff", "1", "2"]).stdout_has(path);
        game.tadb(["diff", "1", "2", "--gameplay"]).exits(gameplay.into());
    }
}

#[test]
fn maps_litter_letter_case_and_files_outside_the_games_folders_are_no_difference() {
    let game = two_games();
    for path in
        ["maps/a.tnt", "scripts/TANK.cob.bak", "sounds/Thumbs.db", "README.txt", "art/a.pcx"]
    {
        game.file(&format!("2/{path}"), "bytes");
    }
    std::fs::rename(game.path("2/scripts/TANK.cob"), game.path("2/scripts/tank.COB")).unwrap();
    let diff = diff(&game);
    assert_eq!(
        [&diff["equal"], &diff["files"], &diff["switched_off"]],
        [&json!(true), &json!([]), &json!([])]
    );
}

#[test]
fn a_file_longer_than_one_block_is_compared_to_its_end() {
    let (game, mut bytes) = (two_games(), vec![7; (1 << 20) + 2]);
    game.file("1..2:#/scripts/TANK.cob", &bytes);
    assert_eq!(diff(&game)["equal"], true);
    bytes[(1 << 20) + 1] = 8;
    game.file("2/scripts/TANK.cob", &bytes);
    assert_eq!(diff(&game)["gameplay_equal"], false);
    assert_ne!(match_hash(&game, "1"), match_hash(&game, "2"));
}

#[test]
fn a_script_of_no_known_unit_asks_for_the_base() {
    let game = Fixture::new();
    game.file("1..2:#/weapons/a.tdf", "[GUN]{ID=1;}").file("1..2:#/scripts/tank.cob", "script #");
    game.tadb(["diff", "1", "2", "--gameplay"]).success().stdout_has("`--base`");
    game.file("game/units/tank.fbi", TANK);
    game.tadb(["diff", "1", "2", "--gameplay", "--base", "game"]).exits(1);
}

#[test]
fn match_covers_what_a_unit_or_the_default_meteor_reaches_and_nothing_else() {
    for (path, old, new, is_reached) in [
        ("weapons/a.tdf", "range=1;", "range=2;", true),
        ("weapons/a.tdf", "ID=3;", "ID=3;range=2;", true),
        ("weapons/a.tdf", "ID=4;", "ID=4;range=2;", true),
        ("features/f.tdf", "[HEAP]{", "[HEAP]{metal=1;", true),
        ("units/bot.fbi", "BOOM;", "BOOM;MaxDamage=1;", true),
        ("features/f.tdf", "[TREE]{", "[AAA]{burnweapon=GUN;}[TREE]{metal=1;", false),
        ("weapons/a.tdf", "[GUN]", "[HAIL]{ID=0;}[GUN]", false),
    ] {
        let game = two_games();
        game.edit(&format!("2/{path}"), old, new);
        assert_eq!(match_hash(&game, "1") != match_hash(&game, "2"), is_reached, "{new}");
        let diff = diff(&game);
        assert_eq!([&diff["gameplay_equal"], &diff["match_equal"]], [false, !is_reached], "{new}");
        assert_eq!(game.tadb(["diff", "1", "2"]).stdout.contains("one `match`"), !is_reached);
    }
}

#[test]
fn match_is_made_as_the_manual_says() {
    let game = two_games();
    game.edit("2/features/f.tdf", "[TREE]{}", "");
    let reachable = game.tadb(["hash", "2", "--format", "json"]).json()["gameplay"].clone();
    let mut bytes = vec![3];
    bytes.extend(blake3::Hash::from_hex(reachable.as_str().unwrap()).unwrap().as_bytes());
    // BOT has neither file.
    bytes.extend([0; 64]);
    bytes.extend(["script", "model"].iter().flat_map(|it| *blake3::hash(it.as_bytes()).as_bytes()));
    assert_eq!(match_hash(&game, "1"), blake3::hash(&bytes).to_string());
}

#[test]
fn match_is_the_same_packed_and_a_pack_has_none() {
    let game = two_games();
    game.tadb(["pack", "1", "--target", "m.ufo"]).success();
    game.tadb(["build", "1", "-o", "m.tadb"]).success();
    assert_eq!(match_hash(&game, "m.ufo").as_str().map(str::len), Some(64));
    assert_eq!(
        [match_hash(&game, "1"), Value::Null],
        ["m.ufo", "m.tadb"].map(|it| match_hash(&game, it))
    );

    let [sources, pack] = ["1", "m.tadb"].map(|source| game.tadb(["hash", source]));
    assert_eq!(sources.stdout, pack.stdout);
    sources.stderr_has(match_hash(&game, "1").as_str().unwrap());

    game.file("2/scripts/TANK.cob", "other");
    let run = game.tadb(["diff", "m.tadb", "2", "--format", "json"]).success().json();
    assert_eq!((&run["not_compared"], run.get("files")), (&json!(["files"]), None));
    game.tadb(["diff", "m.tadb", "2"]).stdout_has("were not compared");
}

#[test]
fn a_unit_is_switched_off_for_exactly_what_the_game_sums() {
    let crlf = format!("{TANK}\r\n");
    let commented = format!("{TANK}// note");
    let weapons =
        |gun: &str| format!("[GUN]{{{gun}}}[BOOM]{{ID=2;}}[FIRE]{{ID=3;}}[ROCK]{{ID=4;}}");
    for (path, text, expected, is_equal) in [
        ("units/tank.fbi", &*commented, Some(("TANK", "its FBI file differs")), true),
        ("units/tank.fbi", &crlf, Some(("TANK", "its FBI file differs")), true),
        ("scripts/TANK.cob", "other", Some(("TANK", "its script differs")), false),
        ("guis/TANKgen.GUI", "[P]{}", Some(("TANK", "a page of its menu differs")), false),
        ("guis/bot1.gui", "[P]{}", Some(("BOT", "a page of its menu differs")), false),
        ("download/Bot.tdf", "// later", Some(("BOT", "its download file differs")), true),
        (
            "weapons/a.tdf",
            &weapons("ID=1; range=1;/*a*/"),
            Some(("TANK", "its weapons differs")),
            true,
        ),
        // The first section of the name counts, although the game has no slot for it.
        ("weapons/0.tdf", "[boom]{}", Some(("BOT", "its weapons differs")), true),
        (
            "units/new.fbi",
            "[UNITINFO]{<C>UnitName=NEW;}",
            Some(("NEW", "only the new version has it")),
            false,
        ),
        ("weapons/a.tdf", &weapons("ID=1;range=1;/*b*/"), None, true),
        ("weapons/z.tdf", "[BOOM]{}", None, true),
        ("objects3d/Hull.3do", "other", None, false),
        ("features/f.tdf", "[WRECK]{}", None, false),
        ("guis/tan1.gui", "[P]{}", None, false),
    ] {
        let game = two_games();
        game.file(&format!("2/{path}"), text);
        game.file("1.json", game.tadb(["hash", "1", "--manifest"]).success().stdout.into_bytes());
        let diff = diff(&game);
        assert_eq!(diff["equal"], is_equal, "{path}: {text}");
        assert_eq!(
            diff["switched_off"],
            json!(Vec::from_iter(expected.map(|it| it.0))),
            "{path}: {text}"
        );
        let by_manifest = game.tadb(["diff", "1.json", "2", "--format", "json"]).json();
        assert_eq!(by_manifest["switched_off_because"], diff["switched_off_because"]);
        if let Some((unit, reason)) = expected {
            assert!(
                diff["switched_off_because"][unit].as_str().unwrap().ends_with(reason),
                "{diff}"
            );
            game.tadb(["diff", "1", "2", "--gameplay"]).stdout_has(reason);
        }
    }
}

#[test]
fn verify_compares_an_archives_other_members_with_the_sources() {
    let game = two_games();
    game.tadb(["pack", "1", "--target", "m.ufo", "--method", "none"]).success();
    let verify = |file| game.tadb(["verify", file, "--against", "2"]);
    verify("m.ufo").success().stdout_has("matches");

    game.file("2/scripts/unused.cob", "SCRIPT").file("2/sounds/new.wav", "sound");
    verify("m.ufo").exits(1).stdout_has("~ scripts/unused.cob").stdout_has("+ sounds/new.wav");
    game.tadb(["build", "1", "-o", "m.tadb"]).success();
    verify("m.tadb").success().stdout_has("were not compared");
}

#[test]
fn a_damaged_script_is_an_error_that_names_it() {
    let game = Fixture::new();
    game.file("m/units/tank.fbi", TANK).file("m/scripts/tank.cob", "<1..400:step #;>");
    game.tadb(["pack", "m", "--target", "m.ufo", "--method", "zlib"]).success();
    let whole = game.read("m.ufo");
    let chunks = (0..whole.len()).filter(|&at| whole[at..].starts_with(b"SQSH"));
    let is_the_script = |&at: &usize| {
        let mut damaged = whole.clone();
        damaged[at + 24] ^= 1;
        let run = game.file("m.ufo", damaged).tadb(["hash", "m.ufo"]);
        run.code == 2 && run.stderr.contains("tank.cob")
    };
    assert!(chunks.into_iter().any(|at| is_the_script(&at)));
    game.tadb(["verify", "m.ufo", "--against", "m"]).exits(2).stderr_has("tank.cob");
    game.tadb(["diff", "m.ufo", "m"]).exits(2).stderr_has("tank.cob");
}
