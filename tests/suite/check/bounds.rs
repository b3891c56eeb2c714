//! A mod full of faults is counted in full, and listed in part.

use tadb::Levels;

use super::{WEAPONS, game};

#[test]
fn check_says_what_it_leaves_out() {
    let count = Levels::MOST_OF_A_CODE + 5;
    let game =
        game(&[(WEAPONS, &format!("[A]{{ID=1;ballistic=1;turret=2;{}}}", "=;".repeat(count)))]);
    let report = game.tadb(["check", "--format", "json"]).exits(1).json();
    let listed = report["diagnostics"].as_array().unwrap();
    assert_eq!((listed.len(), &report["left_out"]), (Levels::MOST_OF_A_CODE + 1, &5.into()));
    assert_eq!(listed[0]["code"], "value-wraps");
    game.tadb(["check", "--baseline", "b.json", "--update-baseline"])
        .exits(2)
        .stderr_has("too many");
}

#[test]
fn build_prints_a_few_and_counts_all_on_any_number_of_threads() {
    let game = game(&[(WEAPONS, "<1..200:[W#]{ID=#;ballistic=1;turret=2;}\n>")]);
    let [one, many] = ["1", "4"].map(|jobs| game.tadb(["build", "--jobs", jobs]).success());
    assert_eq!(one.stderr, many.stderr);
    assert_eq!(one.stderr.matches("warning[").count(), 8);
    one.stderr_has("192 more diagnostics; `tadb check`").stdout_has("200 warnings");
}

#[test]
fn too_many_sections_are_refused_whichever_files_they_lie_in() {
    let game = tadb_tests::Fixture::new();
    game.file("1..2:features/f#.tdf", "[a]{}".repeat(500_001).into_bytes());
    game.tadb(["build"]).exits(2).stderr_has("limit of 1 million sections");
    assert!(!game.exists("rules.tadb"));
}

#[test]
fn sections_that_would_take_many_times_their_text_are_refused_at_once() {
    let game = tadb_tests::Fixture::new();
    game.file("gamedata/x.tdf", "[a]{}".repeat(250_001));
    game.tadb(["build"]).exits(2).stderr_has("250000 sections that average under 16 bytes");
    game.file("gamedata/x.tdf", "[a]{}           ".repeat(250_001));
    game.tadb(["build"]).success();
}
