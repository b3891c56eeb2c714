//! `unpack` writes every member, and nothing else anywhere.

use tadb_tests::{Fixture, mod_v1, read_tree, stored_archive};

fn names(game: &Fixture) -> Vec<String> {
    read_tree(game.root()).into_keys().collect()
}

#[test]
fn it_gives_back_what_was_packed() {
    let (source, game) = (Fixture::copy_of(mod_v1()), Fixture::new());
    let large: Vec<u8> = (0..200_000_u32).map(|n| (n / 7 % 251) as u8).collect();
    source.file("maps/large.tnt", large).file("maps/empty.ota", "");
    for method in ["lz77", "zlib", "none"] {
        let (archive, folder) = (game.path(&format!("{method}.ufo")), format!("new/{method}"));
        source.tadb(["pack", "--method", method, "--target", &archive]).success();
        game.tadb(["unpack", &archive, &folder]).success().stdout_has("Unpacked");
        let (mut packed, mut unpacked) = (read_tree(source.root()), read_tree(game.path(&folder)));
        packed.retain(|path, _| path.contains('/'));
        unpacked.retain(|path, _| path.contains('/'));
        assert!(unpacked == packed, "{method}");
    }
}

#[test]
fn no_name_leads_out_of_the_folder_or_to_a_device() {
    let game = Fixture::new();
    let members = [
        "../up.txt",
        "/root.txt",
        "..\\back.txt",
        "C:\\drive.txt",
        "CON",
        "sounds/aux.wav",
        "Com1 .x",
        "dots..",
        "a\x1b[2J",
        ".git/config",
        "same.txt",
        "SAME.TXT",
        "_CON",
    ];
    game.archive("m.ufo", members.map(|name| (name, name)));
    let run = game.tadb(["unpack", "m.ufo", "out"]).exits(1).stderr_has("`CON` is written as");
    assert!(!run.stderr.contains('\x1b'));
    let expected = [
        ".._back.txt",
        "C__drive.txt",
        "SAME.TXT",
        "_.git/config",
        "_/root.txt",
        "_CON",
        "_CON~2",
        "_Com1 .x",
        "__/up.txt",
        "a_[2J",
        "dots__",
        "same.txt~3",
        "sounds/_aux.wav",
    ];
    assert_eq!(names(&game)[1..], expected.map(|name| format!("out/{name}")));
    assert_eq!(game.read("out/_CON"), b"_CON");
}

#[test]
fn it_adds_to_a_folder_but_never_overwrites() {
    let game = Fixture::new();
    game.archive("m.ufo", [("units/a.fbi", "new"), ("units/b.fbi", "new"), ("maps/c.ota", "new")]);
    game.file("out/units/b.fbi", "mine").file("other/units/z.fbi", "mine");
    let before = read_tree(game.root());
    game.tadb(["unpack", "m.ufo", "out"])
        .exits(2)
        .stderr_has("b.fbi")
        .stderr_has("never overwrites");
    assert_eq!(read_tree(game.root()), before);

    game.tadb(["unpack", "m.ufo", "other"]).success();
    let files = ["maps/c.ota", "units/a.fbi", "units/b.fbi", "units/z.fbi"];
    assert_eq!(Vec::from_iter(read_tree(game.path("other")).into_keys()), files);
}

#[cfg(unix)]
#[test]
fn it_follows_no_link_in_the_folder() {
    let game = Fixture::new();
    game.archive("m.ufo", [("units/a.fbi", "new")]).file("elsewhere/keep", "").file("out/keep", "");
    std::os::unix::fs::symlink("../elsewhere", game.path("out/units")).unwrap();
    game.tadb(["unpack", "m.ufo", "out"]).exits(2);
    assert_eq!(names(&game), ["elsewhere/keep", "m.ufo", "out/keep"]);
}

#[test]
fn a_damaged_archive_leaves_nothing() {
    let whole = stored_archive([("a.txt", "whole"), ("b.txt", "SIZE")]);
    let record = whole.windows(6).position(|it| it == b"b.txt\0").unwrap() + 6;
    for (size, error) in [(5000_u32, "b.txt"), (u32::MAX, "more than it can hold")] {
        let (game, mut bytes) = (Fixture::new(), whole.clone());
        bytes[record + 4..record + 8].copy_from_slice(&size.to_le_bytes());
        game.file("m.ufo", bytes).tadb(["unpack", "m.ufo", "a/b"]).exits(2).stderr_has(error);
        assert_eq!(game.root().read_dir().unwrap().count(), 1);
    }
}
