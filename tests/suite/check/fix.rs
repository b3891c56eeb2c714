//! `check --fix` on real files. What counts as one right answer is tested in `check::fix`.

use tadb_tests::{Fixture, expand, read_tree};

use super::{SIDES, WEAPONS, game};

const MISTAKES: &str =
    "// \u{e4}\r\n[A]\r\n{\r\n\tID=1 /* slot */\r\n\tburst=2;;\r\n\tturret=2\r\n};\r\n";
const MENDED: &str =
    "// \u{e4}\r\n[A]\r\n{\r\n\tID=1; /* slot */\r\n\tburst=2;\r\n\tturret=2;\r\n}\r\n";

#[test]
fn it_prints_each_edit_reports_the_rest_and_then_does_nothing() {
    let game = game(&[(WEAPONS, MISTAKES)]);
    let run = game.tadb(["check", "--fix"]).exits(1).stdout_has("Made 4 edits in 1 file");
    run.stdout_has("w.tdf:4: add the missing `;`")
        .stdout_has("w.tdf:7: remove")
        .stdout_has("value-wraps");
    assert_eq!(game.read(WEAPONS), expand(MENDED));

    let modified = || std::fs::metadata(game.path(WEAPONS)).unwrap().modified().unwrap();
    let before = (read_tree(game.root()), modified());
    game.tadb(["check", "--fix"]).stdout_has("No edits to make");
    assert_eq!((read_tree(game.root()), modified()), before);
}

#[test]
fn a_dry_run_only_prints() {
    let game = game(&[(WEAPONS, MISTAKES)]);
    game.tadb(["check", "--fix", "--dry-run"])
        .exits(1)
        .stdout_has("w.tdf:5: remove")
        .stdout_has("Would make 4 edits");
    assert_eq!(game.read(WEAPONS), expand(MISTAKES));
}

#[test]
fn edits_stay_out_of_json() {
    let run = game(&[(WEAPONS, MISTAKES)])
        .tadb(["check", "--fix", "--format", "json"])
        .stderr_has("Made 4 edits");
    assert_eq!(Vec::from_iter(run.codes()), ["value-wraps"]);
}

#[test]
fn bases_archives_unread_files_and_allowed_codes_stay() {
    let game = game(&[
        ("base/weapons/b.tdf", MISTAKES),
        ("mod/m.ufo:weapons/a.tdf", MISTAKES),
        ("mod/gamedata/unitview.tdf", MISTAKES),
        ("mod/weapons/w.tdf", "[A]{ID=1;;range=1;}"),
    ]);
    let before = read_tree(game.root());
    game.tadb(["check", "mod", "--base", "base", "--fix", "--allow", "stray-text"])
        .stdout_has("No edits");
    game.tadb(["check", "mod/m.ufo", "--fix"]).exits(2).stderr_has("loose files");
    assert_eq!(read_tree(game.root()), before);
    assert!(!game.tadb(["check", "mod/m.ufo"]).stdout.contains("--fix"));
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_mod_is_not_followed() {
    let game = game(&[("other.tdf", MISTAKES), ("mod/weapons/a.tdf", "")]);
    std::os::unix::fs::symlink(game.path("other.tdf"), game.path("mod/weapons/w.tdf")).unwrap();
    game.tadb(["check", "mod", "--fix"]).stdout_has("w.tdf: left alone");
    assert_eq!(game.read("other.tdf"), expand(MISTAKES));
}

/// `text` as UTF-8, UTF-16LE and UTF-16BE, each with its mark.
fn with_marks(text: &str) -> [Vec<u8>; 3] {
    let text = format!("\u{feff}{text}");
    let wide = |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    [text.clone().into(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)]
}

#[test]
fn a_marked_file_is_saved_in_the_games_encoding_and_its_mistakes_mended() {
    for bytes in with_marks(MISTAKES) {
        let game = Fixture::new();
        game.file(WEAPONS, bytes).tadb(["check", "--fix"]).stdout_has("save as windows-1252");
        assert_eq!(game.read(WEAPONS), expand(MENDED));
    }
}

#[test]
fn text_that_the_encoding_lacks_is_never_replaced() {
    for bytes in with_marks("[A]{ID=1;;\nname=\u{416};}") {
        let game = Fixture::new();
        game.file(WEAPONS, &bytes)
            .tadb(["check", "--fix"])
            .exits(1)
            .stdout_has("w.tdf: left alone: line 2 has `\u{416}`");
        assert_eq!(game.read(WEAPONS), bytes);

        game.file("tadb.toml", "encoding = 'windows-1251'").tadb(["check", "--fix"]).success();
        assert_eq!(game.read(WEAPONS), b"[A]{ID=1;\nname=\xc6;}");
    }
}

#[test]
fn a_gap_is_closed_in_order() {
    let game = game(&[
        ("units/lab.fbi", "[UNITINFO]{<C>UnitName=LAB;Builder=1;}"),
        (SIDES, "[CANBUILD]{[LAB]{\nCanBuild1=LAB;\n//canbuild2=X;\nCanBuild10 = LAB;}}"),
    ]);
    game.tadb(["check", "--fix"]).success().stdout_has(":4: renumber `canbuild10` to `canbuild2`");
    assert_eq!(
        game.read(SIDES),
        b"[CANBUILD]{[LAB]{\nCanBuild1=LAB;\n//canbuild2=X;\nCanBuild2 = LAB;}}"
    );
}

#[test]
fn read_only_and_hard_linked_files_are_left_alone_and_named() {
    let game = game(&[
        (WEAPONS, MISTAKES),
        ("weapons/linked.tdf", MISTAKES),
        ("weapons/locked.tdf", MISTAKES),
    ]);
    std::fs::hard_link(game.path("weapons/linked.tdf"), game.path("twin.txt")).unwrap();
    let mut permissions = std::fs::metadata(game.path(WEAPONS)).unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(game.path("weapons/locked.tdf"), permissions).unwrap();
    game.tadb(["check", "--fix"])
        .stdout_has("linked.tdf: left alone: it has other hard links")
        .stdout_has("locked.tdf: left alone: it is read-only")
        .stdout_has("Made 4 edits in 1 file");
    let files = [WEAPONS, "weapons/linked.tdf", "weapons/locked.tdf"];
    assert_eq!(files.map(|path| game.read(path)), [MENDED, MISTAKES, MISTAKES].map(expand));
}

#[cfg(unix)]
#[test]
fn a_file_that_cannot_be_written_stops_every_edit() {
    let long = format!("{MISTAKES}// <1..9000:x>");
    let game = game(&[(WEAPONS, MISTAKES), ("weapons/z.tdf", &long)]);
    let before = read_tree(game.root());
    // The shell limits files to a size between those of the two.
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", "trap '' XFSZ; ulimit -f 2; exec \"$0\" check --fix"]);
    limited.arg(tadb_tests::tadb_path()).current_dir(game.root());
    let run = tadb_tests::Run::of(&mut limited).exits(2).stderr_has("z.tdf");
    assert_eq!((read_tree(game.root()), run.stdout), (before, String::new()));
}
