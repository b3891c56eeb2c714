//! Mount order, precedence and listing order.

use super::*;

#[test]
fn loose_files_list_first_then_each_archive_in_stored_order() {
    let game = Scratch::with(&[
        "ta/weapons/m.tdf",
        "ta/rev31.gp3: weapons/w.tdf weapons/c.tdf",
        "ta/ab.ufo: weapons/n.tdf weapons/C.TDF",
        "ta/a_b.ufo: weapons/o.tdf",
        "ta/totala1.hpi: weapons/c.tdf weapons/m.tdf weapons/d.tdf",
    ]);
    let sources = game.open("ta", &[]);
    assert_eq!(
        listing(&sources),
        [
            "ta:weapons/m.tdf",
            "rev31.gp3:weapons/w.tdf",
            "rev31.gp3:weapons/c.tdf",
            "ab.ufo:weapons/n.tdf",
            "a_b.ufo:weapons/o.tdf",
            "totala1.hpi:weapons/d.tdf"
        ]
    );
    let hidden = sources.hidden(FileId::new(2));
    let places: Vec<_> = hidden.iter().map(|file| place(file)).collect();
    assert_eq!(places, ["ab.ufo:weapons/C.TDF", "totala1.hpi:weapons/c.tdf"]);
    assert_eq!(sources.read_copy(&hidden[0]).unwrap().bytes, b"weapons/C.TDF");
    assert_eq!(hidden[0].archive(), Some(&*game.path("ta/ab.ufo")));
}

#[test]
fn files_are_grouped_by_folder_and_features_go_depth_first() {
    let game = Scratch::with(&[
        "m/features/a.tdf",
        "m/features/B/_.tdf",
        "m/features/B/z/y.tdf",
        "m/features/c.tdf",
        "m/Units/u.FBI",
        "m/Units/u.tdf",
        "m/gamedata/old/g.tdf",
        "m/weapons/w.tdf.bak",
        "m/weapons/w.tdf",
        "m/rules.tadb",
        "m/x.hpi: features/z.tdf features/b/k.tdf features/b/_.tdf features/a/a.tdf",
    ]);
    let sources = game.open("m", &[]);
    let paths: Vec<_> = sources.files().iter().map(|file| file.path()).collect();
    assert_eq!(
        paths.join(" "),
        "weapons/w.tdf Units/u.FBI features/a.tdf features/B/z/y.tdf features/B/_.tdf \
         features/c.tdf features/z.tdf features/b/k.tdf features/a/a.tdf"
    );
    assert_eq!(sources.file(FileId::new(1)).folder(), Folder::Units);
}

#[test]
fn folders_merge_before_they_mount() {
    let game = Scratch::with(&[
        "ta/rev31.gp3: x",
        "ta/z.ccx: x",
        "ta/old.ufo: weapons/old.tdf",
        "ta/gone.hpi: weapons/gone.tdf",
        "ta/weapons/a.tdf",
        "ta/weapons/c.tdf",
        "m/OLD.UFO: x",
        "m/a.hpi: x",
        "m/weapons/b.tdf",
        "m/weapons/C.tdf",
    ]);
    let sources = game.write("m/gone.hpi", "").open("m", &["ta"]);
    assert_eq!(layers(&sources), ["m", "ta", "rev31.gp3", "z.ccx", "OLD.UFO", "a.hpi"]);
    assert_eq!(listing(&sources), ["ta:weapons/a.tdf", "m:weapons/b.tdf", "m:weapons/C.tdf"]);
    assert_eq!(findings(&sources), ["loose ta:weapons/a.tdf (base)"]);
}

#[test]
fn only_the_lowest_base_is_an_unpacked_game() {
    let game = Scratch::with(&["stock/units/a.fbi", "patch/units/b.fbi", "z.hpi: units/c.fbi"]);
    let sources = game.open("z.hpi", &["stock", "patch"]);
    assert_eq!(layers(&sources), ["patch", "z.hpi", "stock"]);
    assert!(sources.layers()[2].to_string().ends_with("stock (unpacked game)"));
}

#[test]
fn a_named_archive_always_mounts() {
    let game =
        Scratch::with(&["ta/a.ufo: x", "ta/z.ufo: x", "m.th3: x", "p.gp3: x", "v2/z.ufo: x"]);
    assert_eq!(
        layers(&game.open("m.th3", &["ta", "p.gp3"])),
        ["ta", "a.ufo", "m.th3", "p.gp3", "z.ufo"]
    );
    let in_base =
        |sources: Sources| sources.layers().iter().map(|l| l.in_base()).collect::<Vec<_>>();
    assert_eq!(in_base(game.open("v2/z.ufo", &["ta"])), [true, true, false]);
    assert_eq!(in_base(game.open("v2/z.ufo", &["ta/z.ufo"])), [false, true]);
    assert!(game.write("b.ufo", "HAPIBANK").error("b.ufo", &[]).ends_with("it is a saved game"));
}

#[test]
fn a_folder_that_ships_as_an_archive_mounts_in_its_place() {
    let game = Scratch::with(&[
        "ta/rev31.gp3: units/a.fbi",
        "ta/MY.ufo: units/old.fbi",
        "ta/z.ufo: units/b.fbi",
        "m/my.ufo: unitsE/older.fbi",
        "m/units/a.fbi",
        "m/units/b.fbi",
    ]);
    let sources = game.write("m/tadb.toml", "archive = 'my.ufo'").open("m", &["ta"]);
    assert_eq!(listing(&sources), ["rev31.gp3:units/a.fbi", "m:units/b.fbi"]);
    assert_eq!(findings(&sources), ["HigherLayer m:units/a.fbi < rev31.gp3:units/a.fbi"]);
    assert!(!sources.inputs().contains(&game.path("m/my.ufo")));

    game.write("m/other.ufo", "");
    let packing = Request { archive: Some("out/v2.ccx".into()), ..game.request("m", &[]) };
    let sources = Sources::open(&packing).unwrap();
    assert_eq!(layers(&sources), ["m"]);
    assert_eq!(findings(&sources), ["my.ufo InMod", "other.ufo InMod"]);
}

#[test]
fn an_archive_takes_the_name_in_its_settings_and_replaces_the_installed_copy() {
    let game = Scratch::with(&["ta/rev31.gp3: units/a.fbi", "ta/a.ccx: units/b.fbi"]);
    let members = [("tadb.toml", &b"archive = '../ta/REV31.gp3'"[..]), ("units/b.fbi", b"")];
    let sources = game
        .write("m.zzz", hpi::tests::pack(&members, Method::None).unwrap())
        .open("m.zzz", &["ta"]);
    assert_eq!(listing(&sources), ["m.zzz:units/b.fbi"]);
    assert_eq!(sources.replaced(), [game.path("ta/rev31.gp3")]);
}

#[test]
fn a_folder_and_its_archive_list_alike() {
    let game = Scratch::with(&[
        "m/weapons/Z.tdf",
        "m/weapons/a_b.tdf",
        "m/weapons/ab.tdf",
        "m/weapons/.old.tdf",
        "m/features/a/z.tdf",
        "m/features/a.tdf",
        "m/features/a b/c.tdf",
        "m/features/CVS/c.tdf",
        "m/sounds/s.wav",
        "m/.git/config",
    ]);
    let members = game.members("m").unwrap();
    assert_eq!(members.len(), 7);
    let out = fs::File::create(game.path("m.ufo")).unwrap();
    hpi::write(out, &members, Method::Zlib, |_| {}).unwrap();
    let contents = |sources: Sources| {
        let file = |id| (sources.file(id).path().into_owned(), sources.read(id).unwrap());
        sources.ids().map(file).collect::<Vec<_>>()
    };
    let loose = contents(game.open("m", &[]));
    assert_eq!(loose.len(), 6);
    assert_eq!(loose, contents(game.open("m.ufo", &[])));
}

#[test]
fn which_finds_the_copies_of_any_path() {
    let game = Scratch::with(&["ta/a.hpi: Anims/x.gaf", "ta/b.ufo: anims/X.GAF", "m/anims/x.gaf"]);
    let sources = game.open("m", &["ta"]);
    let which = |path| {
        let file = sources.top_folder().file(str::as_bytes(path)).into_iter();
        file.flat_map(|it| [it.winner()].into_iter().chain(it.hidden()))
            .map(place)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        which("./ANIMS\\x.gaf"),
        ["m:anims/x.gaf", "b.ufo:anims/X.GAF", "a.hpi:Anims/x.gaf"]
    );
    for path in ["", "anims", "anims/y.gaf", "anims/x.gaf/x", "../m/anims/x.gaf"] {
        assert_eq!(which(path), NONE);
    }
}

#[test]
fn a_packer_that_minds_case_swaps_only_loose_files_of_the_source() {
    let game = Scratch::with(&["m/weapons/a.tdf", "m/weapons/b.tdf", "m/weapons/Z.tdf", "n/x"]);
    let [a, b, z] = [0, 1, 2].map(FileId::new);
    let sources = game.open("m", &[]);
    assert!(sources.packer_swaps(a, z) && sources.packer_swaps(z, b));
    assert!(!sources.packer_swaps(a, b) && !sources.packer_swaps(a, a));
    assert!(!game.open("n", &["m"]).packer_swaps(a, z));
}
