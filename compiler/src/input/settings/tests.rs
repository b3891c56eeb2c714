//! Tests of settings, through their text.

use std::path::Path;

use super::*;

fn parse(toml: &str) -> Result<Config, Error> {
    Config::parse(toml.as_bytes(), Path::new("mod/tadb.toml"))
}

fn resolve(toml: &str, oamod: &str) -> Result<Settings, Error> {
    let mut config = parse(toml)?;
    if !oamod.is_empty() {
        config.add_oamod(oamod.as_bytes(), Path::new("oamod.yaml"))?;
    }
    config.resolve(config.profile.unwrap_or(Profile::STOCK))
}

#[track_caller]
fn assert_refused(result: Result<impl std::fmt::Debug, Error>, expected: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(expected), "{message}");
}

#[test]
fn settings_override_their_profile_key_by_key() {
    let toml = "\u{FEFF}profile = 'Escalation'\r\nencoding = 'windows-1251'\r\n\
                [folders]\nunits = 'U'\n[archives]\nrevision = 'x*.gp3'\n\
                [limits]\nsides = 32\n[lints]\nunknown-key = 'allow'";
    let settings = resolve(toml, "").unwrap();
    assert_eq!(settings.profile, "escalation");
    assert_eq!(settings.encoding, encoding_rs::WINDOWS_1251);
    assert_eq!(settings.folders.name(Folder::Units), "U");
    assert_eq!(settings.folders.find(b"WEAPONe"), Some(Folder::Weapons));
    assert_eq!(settings.archives.tier(b"X12.GP3"), Some(Tier::Revision));
    assert_eq!(settings.archives.tier(b"TAESC.gp3"), None);
    assert_eq!(
        settings.limits,
        Limits { weapons: 16_000, units: 16_000, sides: 32, build_list: 1024, downloads: 1025 }
    );
    assert_eq!(settings.lints["unknown-key"], LintLevel::Allow);
    assert!(settings.mobile_yard_maps && settings.max_unit_version.is_none());
    assert_eq!(resolve("", "").unwrap(), Settings::default());
}

#[test]
fn paths_start_at_the_file() {
    let config = parse("base = ['../ta']\narchive = 'out/my.ufo'").unwrap();
    assert_eq!(config.base, [Path::new("mod/../ta")]);
    let settings = config.over(Profile::STOCK);
    assert_eq!(settings.archive.unwrap(), "my.ufo");
    assert_eq!(config.archive.unwrap(), Path::new("mod/out/my.ufo"));
}

#[test]
fn faults_are_told_with_their_line() {
    for (toml, expected) in [
        ("\nprofil = 'x'", "tadb.toml:2: unknown field `profil`"),
        ("[limits]\n\nweapon = 1", "tadb.toml:3: unknown field `weapon`"),
        ("[folders]\nanims = 'x'", "tadb.toml:2: unknown field `anims`"),
        ("\nprofile = 'x'", "tadb.toml:2: there is no profile `x`; choose from ta31c, escalation"),
        ("[limits]\nweapons = 65537", "tadb.toml:2: this limit must be from 1 to 65536"),
        ("[limits]\nsides = 0", "from 1 to 32"),
        ("[lints]\nx = 'error'", "expected one of `allow`, `warn`, `deny`"),
        ("encoding = 'utf-16le'", "does not keep ASCII"),
        ("encoding = 'klingon'", "is unknown"),
        ("archive = ''", "must name a file"),
        ("[folders]\nunits = '../x'", "must be a plain name"),
        ("[archives]\nufo = '*.*'", "one `*`"),
        ("[folders]\nunits = 'WEAPONS'", "`WEAPONS` for two kinds of rule"),
    ] {
        assert_refused(resolve(toml, ""), expected);
    }
    assert_refused(Config::parse(b"\xFF\xFEp\0", Path::new("t")), "t:1: the text is not UTF-8");
}

#[test]
fn one_folder_of_its_own_tells_a_mod() {
    let recognise = |names: &[&[u8]]| {
        let set = recognise::FolderSet { names: names.to_vec(), found_as: None, in_base: false };
        recognise::profile(None, &[set]).map(|profile| profile.name)
    };
    assert_eq!(recognise(&[b"units", b"gamedata", b"unitsZ"]).unwrap(), "ta31c");
    for profile in &PROFILES[1..] {
        let names = profile.folders.map(str::as_bytes);
        assert_eq!(recognise(&names).unwrap(), profile.name);
    }
    for name in ["DOWNLOADSM", "unitsM", "guiM"] {
        assert_eq!(recognise(&[name.as_bytes()]).unwrap(), "mayhem");
    }
    assert_refused(recognise(&[b"weaponP", b"unitsE"]), "escalation, prota");
}

#[test]
fn oamod_gives_layout_and_limits_beneath_the_settings() {
    let oamod = "
oamod: 1
id: x
identity: { network-version: [4, 8] }
layout:
  revision-archive: x.gp3
  archive-patterns: { ufo: '*.mod' }
  installation-archives: [b.hpi, a.hpi]
  directories: { units: U, weapons: W, guis: G }
  file-extensions: { unit-definition: UNI }
limits:
  weapon-types: true
  unit-types: { bitset-bits: 1024 }
  sides: 7
  build-list-entries: { copy: 40, overflow: truncate }";
    let settings = resolve("folders.units = 'Mine'\nlimits.sides = 6", oamod).unwrap();
    assert_eq!(Folder::ALL.map(|f| settings.folders.name(f))[..3], ["W", "Mine", "gamedata"]);
    assert_eq!(
        settings.limits,
        Limits { weapons: 4096, units: 1023, sides: 6, build_list: 40, downloads: 31 }
    );
    assert_eq!(
        (settings.extension(Folder::Units), settings.max_unit_version),
        ("UNI", Some((4, 8)))
    );
    let tiers = [&b"x.gp3"[..], b"a.mod", b"a.ufo", b"A.HPI"].map(|n| settings.archives.tier(n));
    assert_eq!(tiers, [Some(Tier::Revision), Some(Tier::Ufo), None, Some(Tier::Installation(1))]);
}

#[test]
fn oamod_limits_take_several_forms() {
    let limits = |text| resolve("", &format!("oamod: 1\nlimits: {text}")).map(|s| s.limits);
    assert_eq!(limits("{ sides: false }").unwrap(), Settings::default().limits);
    assert_eq!(limits("{ sides: { count: 9 } }").unwrap().sides, 9);
    assert_eq!(limits("{ unit-types: true }").unwrap().units, 16_383);
    assert_eq!(limits("{ build-list-entries: true }").unwrap().build_list, 36);
    assert_eq!(limits("{ build-list-entries: { overflow: dynamic } }").unwrap().build_list, 1024);
    assert_eq!(limits("{ weapon-types: { preset: baseline } }").unwrap().weapons, 256);
    assert_eq!(limits("{ sides: { preset: baseline, count: 6 } }").unwrap().sides, 6);
    assert_eq!(limits("{ build-list-entries: true }").unwrap().downloads, 31);
    assert_eq!(limits("{ build-list-entries: { overflow: dynamic } }").unwrap().downloads, 1025);
    assert_refused(limits("{ sides: { preset: many } }"), "the only preset is `baseline`");
    assert_refused(limits("{ sides: 33 }"), "oamod.yaml: `limits.sides`: this limit must be");
    assert_refused(limits("["), "oamod.yaml: ");
    assert_refused(resolve("", "oamod: 2"), "`oamod: 1`");
}

#[test]
fn oamod_takes_plain_words_as_text_and_knows_the_yard_map_hack() {
    let oamod = "oamod: 1\nlayout: {directories: {download: no, ai: on}}\nhacks: {units.mobile-unit-yardmap: true}";
    let settings = resolve("", oamod).unwrap();
    assert_eq!(settings.folders.name(Folder::Download), "no");
    assert!(settings.is_game_folder(b"ON") && settings.mobile_yard_maps);
}

#[test]
fn a_context_brings_its_parents_lowest_first() {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join(".kbot");
    assert_refused(kbot::bases(&file, "m"), "no context `m`; it has none");
    let contexts = r#"{"current": "ta", "workspaces": [], "contexts": {
        "ta": {"path": "/g/ta", "game": "totala", "version": "3.1c"},
        "m": {"path": "/g/m", "game": "custom", "parent": "ta"},
        "k": {"path": "/g/k", "game": "takingdoms"},
        "o": {"path": "/g/o", "game": "custom", "parent": "o"}}}"#;
    std::fs::write(&file, contexts).unwrap();
    assert_eq!(kbot::bases(&file, "m").unwrap(), ["/g/ta", "/g/m"].map(Path::new));
    assert_refused(kbot::bases(&file, "x"), "it has k, m, o, ta");
    assert_refused(kbot::bases(&file, "k"), "Kingdoms");
    assert_refused(kbot::bases(&file, "o"), "cycle");
}
