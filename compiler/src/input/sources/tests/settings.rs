//! Whose settings count, and how a profile is recognised.

use super::*;

#[test]
fn a_profile_is_recognised_inside_its_own_revision_archive() {
    let game = Scratch::with(&["ta/rev31.gp3: units/a.fbi", "ta/taesc.GP3: unitsE/b.fbi"]);
    let sources = game.open("ta", &[]);
    assert_eq!(sources.settings().profile, "escalation");
    assert_eq!(layers(&sources), ["ta", "taesc.GP3"]);
    assert_eq!(listing(&sources), ["taesc.GP3:unitsE/b.fbi"]);
}

#[test]
fn an_install_with_two_mods_needs_a_choice() {
    let game = Scratch::with(&[
        "ta/TAESC.gp3: unitsE/a.fbi",
        "ta/ProTA.gp3: weaponP/a.tdf",
        "m/downloadP/a.tdf",
    ]);
    assert!(game.error("ta", &[]).contains("escalation, prota"));
    assert_eq!(game.open("m", &["ta"]).settings().profile, "prota");
    game.write("ta/tadb.toml", "profile = 'prota'");
    assert_eq!(layers(&game.open("ta", &[])), ["ta", "ProTA.gp3"]);
    let flagged = Request { profile: Some("escalation".into()), ..game.request("ta", &[]) };
    assert_eq!(layers(&Sources::open(&flagged).unwrap()), ["ta", "TAESC.gp3"]);
}

#[test]
fn flags_replace_settings_and_a_bases_settings_are_ignored() {
    let game = Scratch::with(&["a/tadb.toml", "b/x", "m/guns/w.tdf"]);
    game.write("m/TADB.toml", "base = ['../a']\nfolders.weapons = 'Guns'");
    let sources = game.open("m", &[]);
    assert_eq!(sources.bases(), [game.path("m/../a")]);
    assert_eq!(listing(&sources), ["m:guns/w.tdf"]);
    assert_eq!(sources.inputs(), ["m/TADB.toml", "m", "m/../a"].map(|path| game.path(path)));
    assert_eq!(game.open("m", &["b"]).bases(), [game.path("b")]);

    game.write("other.toml", "base = ['b']");
    let request = Request { config: Some(game.path("other.toml")), ..game.request("m", &[]) };
    let sources = Sources::open(&request).unwrap();
    assert_eq!((sources.bases(), sources.files().len()), (&[game.path("b")][..], 0));
}

#[test]
fn an_archives_settings_count_but_for_bases_and_lints() {
    let toml = b"base = ['nowhere']\nlimits.weapons = 9\nlints.unknown-key = 'allow'";
    let members = [("tadb.toml", &toml[..]), ("OAMOD.YAML", b"oamod: 1\nlimits: { sides: 7 }")];
    let game = Scratch::with(&[]);
    let archive = hpi::tests::pack(&members, Method::Lz77).unwrap();
    let sources = game.write("m.ufo", archive).open("m.ufo", &[]);
    let settings = sources.settings();
    assert_eq!((settings.limits.weapons, settings.limits.sides), (9, 7));
    assert!(sources.bases().is_empty() && settings.lints.is_empty());
}

#[test]
fn installation_archives_mount_in_their_list_order_and_must_exist() {
    let game = Scratch::with(&["ta/a.hpi: x", "ta/y.hpi: x", "ta/z.dat: x", "ta/z.ufo: x"]);
    game.write("m/oamod.yaml", "oamod: 1\nlayout: { installation-archives: [Z.DAT, y.hpi] }");
    assert_eq!(layers(&game.open("m", &["ta"]))[2..], ["z.ufo", "z.dat", "y.hpi", "a.hpi"]);
    assert!(game.error("m", &[]).contains("needs the archive Z.DAT"));
    assert!(game.write("ta/y.hpi", "").error("m", &["ta"]).ends_with("y.hpi: the file is empty"));
}

#[test]
fn a_stray_archive_does_not_switch_a_whole_install() {
    let game = Scratch::with(&[
        "ta/totala1.hpi: units/a.fbi weapons/w.tdf gamedata/g.tdf",
        "ta/stray.ufo: unitsE/b.fbi weaponE/w.tdf gamedatE/g.tdf",
        "ta/stray2.ufo: ZUnits/b.fbi",
        "m/units/c.fbi",
    ]);
    assert_eq!(game.open("ta", &[]).settings().profile, "ta31c");
    assert_eq!(game.open("m", &["ta"]).settings().profile, "ta31c");
    fs::rename(game.path("ta/stray.ufo"), game.path("ta/TAESC.gp3")).unwrap();
    assert_eq!(game.open("ta", &[]).settings().profile, "escalation");
}

#[test]
fn mayhems_older_releases_keep_their_units_in_a_folder_of_their_own() {
    let game = Scratch::with(&[
        "ta/totala1.hpi: units/a.fbi weapons/w.tdf gamedata/g.tdf",
        "old/mayhem.gp3: weaponM/w.tdf UnitsM/b.fbi",
        "new/mayhem.gp3: weaponM/w.tdf units/b.fbi",
        "new/stray.ufo: unitsM/c.fbi",
    ]);
    let units =
        |source| game.open(source, &["ta"]).settings().folders.name(Folder::Units).to_owned();
    assert_eq!([units("old"), units("new")], ["unitsM", "units"]);
}

#[test]
fn a_mod_without_an_oamod_takes_its_bases_and_no_profile() {
    let game = Scratch::with(&["ta/unitsE/a.fbi", "ta/weapons/w.tdf", "m/weapons/x.tdf"]);
    game.write("ta/oamod.yaml", "oamod: 1\nlayout: {directories: {units: unitsE}}");
    let sources = game.open("m", &["ta"]);
    assert_eq!(listing(&sources), ["m:weapons/x.tdf", "ta:weapons/w.tdf", "ta:unitsE/a.fbi"]);
    assert_eq!(sources.settings().limits.weapons, 256);
    assert_eq!(game.write("m/oamod.yaml", "oamod: 1").open("m", &["ta"]).files().len(), 2);
}
