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

#[cfg(target_os = "linux")]
#[test]
fn sarif_needs_about_the_memory_that_json_does() {
    use std::io::Read;
    use std::process::Stdio;

    let game = game(&[(WEAPONS, "[W]{ID=1;<1..20000:range=#;\n>}")]);
    let [json, sarif] = ["json", "sarif"].map(|format| {
        let mut command = tadb_tests::command();
        command.current_dir(game.root()).args(["check", "--format", format]);
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        // The program waits for the rest to be read, with all that it has built up so far.
        child.stdout.as_mut().unwrap().read_exact(&mut vec![0; 1 << 20]).unwrap();
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        assert_eq!(child.wait_with_output().unwrap().status.code(), Some(1));
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
        peak.trim_end_matches("kB").trim().parse::<u64>().unwrap()
    });
    assert!(sarif < 2 * json, "{sarif} kB against {json} kB");
}
