//! Each finding, and the near misses that stay silent.

use super::*;

#[test]
fn hiding_tells_the_stock_game_from_a_mod() {
    let game = Scratch::with(&[
        "ta/totala1.hpi: units/a.fbi",
        "ta/ccdata.ccx: units/a.fbi units/b.fbi",
        "ta/my.ufo: units/b.fbi",
        "empty/x",
    ]);
    assert_eq!(
        findings(&game.open("ta", &[])),
        [
            "StockFile totala1.hpi:units/a.fbi < ccdata.ccx:units/a.fbi",
            "HigherLayer my.ufo:units/b.fbi < ccdata.ccx:units/b.fbi"
        ]
    );
    assert_eq!(findings(&game.open("empty", &["ta"])), NONE);
}

#[test]
fn a_mod_beside_its_own_archive_is_no_install() {
    let game = Scratch::with(&["m/units/a.fbi", "m/gamedata/g.tdf", "m/my.ufo: units/a.fbi"]);
    assert_eq!(findings(&game.open("m", &[])), ["my.ufo InMod"]);
    fs::rename(game.path("m/my.ufo"), game.path("m/TOTALA2.HPI")).unwrap();
    assert_eq!(findings(&game.open("m", &[]))[1..], ["loose m:units/a.fbi"]);
}

#[test]
fn what_packing_would_hide_is_told_once() {
    let game = Scratch::with(&[
        "ta/rev31.gp3: units/a.fbi",
        "ta/x.ccx: units/a.fbi units/b.fbi",
        "ta/x.hpi: units/c.fbi",
        "m/units/a.fbi",
        "m/units/b.fbi",
        "m/units/c.fbi",
    ]);
    assert_eq!(
        findings(&game.open("m", &["ta"])),
        ["when packed m:units/a.fbi < rev31.gp3:units/a.fbi m:units/b.fbi < x.ccx:units/b.fbi"]
    );
}

#[test]
fn archives_that_do_not_mount_are_named() {
    let game = Scratch::with(&["ta/text.ccx", "m/other.gp3: units/a.fbi", "m/dir.ufo/x"]);
    assert_eq!(
        findings(&game.write("m/empty.ufo", "").open("m", &["ta"])),
        [
            "empty.ufo Unmountable(Empty)",
            r#"other.gp3 OtherRevision("rev31.gp3")"#,
            "text.ccx Unmountable(NotAnArchive) (base)"
        ]
    );
}

#[test]
fn an_archive_sees_only_the_last_folder_of_a_name() {
    let game = Scratch::with(&["m.ufo: unitx/a.fbi units/b.fbi"]);
    let mut bytes = fs::read(game.path("m.ufo")).unwrap();
    let name = memchr::memmem::find(&bytes, b"unitx\0").unwrap();
    bytes[name + 4] = b'S';
    let sources = game.write("m.ufo", bytes).open("m.ufo", &[]);
    assert_eq!(listing(&sources), ["m.ufo:units/b.fbi"]);
    assert_eq!(findings(&sources), ["SameLayer m.ufo:unitS < m.ufo:units"]);
}

#[test]
fn game_data_in_unread_folders_is_found_in_every_layer() {
    let game = Scratch::with(&[
        "ta/x.ufo: ReIm_Features/corpses/a.tdf camps/a.tdf guiE/a.tdf unitpics/a.tdf ai/a.tdf",
        "m/unitsZ/bot.fbi",
        "m/guns/a.tdf",
        "m/notes/a.txt",
        "m/notes/old/a.fbi",
        "m/.backup/a.fbi",
    ]);
    assert_eq!(
        findings(&game.open("m", &["ta"])),
        [
            "not read m:guns/a.tdf None",
            "not read x.ufo:ReIm_Features/corpses/a.tdf Some(Features) (base)",
            "not read m:unitsZ/bot.fbi Some(Units)"
        ]
    );
}

#[test]
fn files_where_the_game_does_not_look_are_told_where_to_go() {
    let told = |paths: &[&str], source, bases: &[&str]| {
        findings(&Scratch::with(paths).open(source, bases))
    };
    assert_eq!(told(&["m/a.3do", "m/tank.FBI"], "m", &[]), ["m:tank.FBI belongs in units/"]);
    assert_eq!(told(&["m/readme.txt", "m/art/a.gaf"], "m", &[]), ["m:art/a.gaf belongs in anims/"]);
    assert_eq!(told(&["m/weapons/w.tdf", "m/a.fbi", "m/b.fbi"], "m", &[]), ["2 at the top"]);
    assert_eq!(told(&["m/a/v1/UNITS/a.fbi", "m/a/a.fbi"], "m", &[])[1..], ["inside m:a/v1"]);
    assert_eq!(told(&["m.ufo: mod/scripts/a.cob"], "m.ufo", &[]), ["inside m.ufo:mod"]);
    assert_eq!(told(&["m/maps/a.tnt", "m/old/units/a.fbi"], "m", &[]), NONE);
    assert_eq!(told(&["m/stock/units/a.fbi", "m/readme.txt"], "m", &["m/stock"]), NONE);
}

#[test]
fn a_profile_leaves_the_stock_games_folders_in_silence() {
    let game = Scratch::with(&[
        "stock/weapons/a.tdf",
        "m/totala1.hpi: weapons/a.tdf",
        "m/rev31.gp3: weapons/a.tdf",
        "m/TAESC.gp3: weaponE/a.tdf",
        "m/my.ufo: weapons/b.tdf",
    ]);
    let expected = ["not read my.ufo:weapons/b.tdf Some(Weapons)"];
    assert_eq!(findings(&game.open("m", &["stock"])), expected);
}

#[test]
fn files_in_subfolders_and_dot_files_are_named_and_not_listed() {
    let game = Scratch::with(&[
        "m/weapons/old/er/a.tdf",
        "m/weapons/old/a.txt",
        "m/weapons/._a.tdf",
        "m/weapons/.DS_Store",
        "m/features/.old/a.tdf",
        "m/features/.svn/a.tdf",
        "m/x.hpi: units/._a.fbi units/.b.fbi",
    ]);
    let sources = game.open("m", &[]);
    assert_eq!(listing(&sources), ["x.hpi:units/.b.fbi"]);
    assert_eq!(
        findings(&sources),
        [
            "subfolder m:weapons/old/er/a.tdf",
            "dot m:weapons/._a.tdf mac=true",
            "dot x.hpi:units/._a.fbi mac=true",
            "dot m:features/.old mac=false"
        ]
    );
}

#[cfg(target_os = "linux")]
#[test]
fn of_names_that_differ_only_in_case_one_is_picked_and_told() {
    let game = Scratch::with(&[
        "m/units/A.fbi",
        "m/units/a.fbi",
        "m/UNITS/b.fbi",
        "m/X.hpi: units/c.fbi",
        "m/x.hpi: units/d.fbi",
    ]);
    let sources = game.open("m", &[]);
    assert_eq!(listing(&sources), ["m:units/a.fbi", "m:UNITS/b.fbi", "x.hpi:units/d.fbi"]);
    let findings = findings(&sources);
    assert!(findings[0].starts_with("X.hpi SameName("));
    assert_eq!(findings[1..], ["SameLayer m:units/A.fbi < m:units/a.fbi"]);

    let members = game.members("m").unwrap();
    let written = hpi::write(std::io::empty(), &members, Method::None, |_| {});
    assert!(matches!(written, Err(hpi::WriteError::SameName(..))));
}
