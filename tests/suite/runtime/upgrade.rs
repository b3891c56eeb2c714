//! Packs of earlier releases: the released one, and ones whose layouts lack something of today's.

use std::mem::offset_of;

use fastrand::Rng;
use serde_json::Value;
use tadb_runtime::{Error, Pack};
use tadb_schema::{Header, LAYOUTS};
use tadb_tests::{Fixture, read_tree, repository};

/// The pack of `tests/data/golden`, as the first release wrote it.
const FORMAT_1: &[u8] = include_bytes!("../../../runtime/testdata/format-1.tadb");

fn golden() -> Fixture {
    Fixture::copy_of(repository().join("tests/data/golden"))
}

fn upgraded(old: &[u8]) -> Pack<'static> {
    let pack = tadb::internals::open_pack(old.to_vec()).unwrap();
    assert_eq!(tadb::internals::audit(&pack), Ok(()));
    pack
}

fn tables(folder: &Fixture, source: &str) -> Value {
    let mut dump = folder.tadb(["dump", source]).success().json();
    dump["hash"].take();
    dump
}

#[test]
fn released_pack_is_unchanged() {
    assert_eq!(
        blake3::hash(FORMAT_1).to_hex().as_str(),
        "0d29fcda9222642fd1ced4f513db964fd159b5869372b5b3ba497d63d3808a1e",
        "users have packs of format 1: restore this one"
    );
}

#[test]
fn runtime_refuses_format_1_and_names_the_command_that_upgrades() {
    for bytes in [FORMAT_1.to_vec(), zstd::encode_all(FORMAT_1, 0).unwrap()] {
        let error = Pack::from_bytes(bytes).unwrap_err();
        assert!(matches!(error, Error::FormatVersion { found: 1, .. }));
        assert!(error.to_string().contains("`tadb build old.tadb -o new.tadb`"), "{error}");
    }
}

#[test]
fn commands_open_format_1_whole_loose_compressed_or_in_an_archive() {
    let (game, folder) = (golden(), Fixture::new());
    let mut members = read_tree(game.root());
    members.insert("rules.tadb".into(), FORMAT_1.into());
    folder.file("old.tadb", FORMAT_1).archive("old.ufo", members);
    folder.file("old.tadb.zst", zstd::encode_all(FORMAT_1, 0).unwrap());
    for name in ["old.tadb", "old.tadb.zst"] {
        assert_eq!(tables(&folder, name), tables(&game, "."));
        folder.tadb(["show", name, "unit", "tank"]).success().stdout_has("900");
        folder.tadb(["diff", name, &game.path("")]).success();
    }
    folder.tadb(["verify", "old.tadb"]).success();
    folder.tadb(["verify", "old.ufo"]).success();
}

#[test]
fn build_writes_an_upgraded_pack_that_still_matches_its_sources() {
    let (game, folder) = (golden(), Fixture::new());
    folder.file("old.tadb", FORMAT_1).tadb(["build", "old.tadb", "-o", "new.tadb"]).success();
    assert!(folder.read("new.tadb") == upgraded(FORMAT_1).as_bytes());
    game.file("tadb.toml", "keep_written = true");
    for pack in ["old.tadb", "new.tadb"] {
        folder.tadb(["diff", pack, &game.path("")]).success();
        folder.tadb(["verify", pack, "--against", &game.path("")]).success();
    }
    game.edit("units/tank.fbi", "900", "901");
    folder.tadb(["diff", "new.tadb", &game.path("")]).exits(1).stdout_has("901");
}

#[test]
fn upgraded_pack_has_a_menu_says_what_it_is_missing_and_is_stable() {
    let pack = upgraded(FORMAT_1);
    let works = pack.unit("works").unwrap();
    let menu: Vec<_> = works.list(works.menu).map(|it| (it.page, it.button, it.name())).collect();
    assert_eq!(menu, [(1, 0, "TANK"), (2, works.builds().nth(1).unwrap().button.into(), "TANK")]);
    let missing = tadb::internals::Missing::of(&pack);
    assert_eq!(missing, tadb::internals::Missing::format_1());
    assert!(missing.iter().any(|word| word == "units.menu"));
    assert!(upgraded(pack.as_bytes()).as_bytes() == pack.as_bytes());
}

/// `pack` as a release would have written it whose layouts were `edit` of today's. The records keep
/// their sizes, so a field that is gone has become padding.
fn with_layouts(pack: &[u8], edit: impl Fn(&str) -> String) -> Vec<u8> {
    let names = |layouts: &str| -> Vec<String> {
        let parts = layouts.lines().filter(|line| !line.starts_with(' '));
        parts.map(|line| line.split(' ').next().unwrap().to_owned()).collect()
    };
    let (all, layouts) = (names(LAYOUTS), edit(LAYOUTS));
    let root = pack.len() - 8 * all.len();
    let mut bytes = [&pack[..root], layouts.as_bytes()].concat();
    for name in names(&layouts) {
        let at = root + 8 * all.iter().position(|it| *it == name).unwrap();
        let word = |at: usize| i32::from_le_bytes(pack[at..at + 4].try_into().unwrap());
        let (start, count) = match &*name {
            "layouts" => (root as i32, layouts.len() as i32),
            _ => (at as i32 + word(at), word(at + 4)),
        };
        bytes.extend([start - bytes.len() as i32, count].map(i32::to_le_bytes).concat());
    }
    let length = bytes.len() as u64;
    bytes[offset_of!(Header, length)..][..8].copy_from_slice(&length.to_le_bytes());
    bytes[offset_of!(Header, layouts)] ^= 1;
    reseal(bytes)
}

fn reseal(mut bytes: Vec<u8>) -> Vec<u8> {
    let checksum = tadb_runtime::checksum(&bytes).to_le_bytes();
    bytes[offset_of!(Header, checksum)..][..8].copy_from_slice(&checksum);
    bytes
}

/// `layouts` without the lines that start with one of `starts`, and without the fields below those.
fn without(layouts: &str, starts: &[&str]) -> String {
    let mut is_part_gone = false;
    let kept = layouts.split_inclusive('\n').filter(|line| {
        let is_named = starts.iter().any(|start| line.starts_with(start));
        is_part_gone = if line.starts_with(' ') { is_part_gone } else { is_named };
        !is_named && !is_part_gone
    });
    kept.collect()
}

fn built(weapons: &str, meteor: &str) -> Fixture {
    let game = Fixture::new();
    game.file("weapons/w.tdf", weapons)
        .file("gamedata/meteor.tdf", meteor)
        .tadb(["build"])
        .success();
    game
}

#[test]
fn keys_and_flags_that_a_release_did_not_know_are_read_from_extra() {
    let weapons = "[A]{id=1;range=70;duration=0.5;turret=1;model=Shell;other=1;}[B]{id=2;}";
    // The older release saw unknown keys where these are known today.
    let unknown =
        [("range", "rangd"), ("duration", "duratiom"), ("turret", "turres"), ("model", "modek")];
    let misspelt = unknown.iter().fold(weapons.to_owned(), |text, (a, b)| text.replace(a, b));
    let mut old = built(&misspelt, "[None]{}").read("rules.tadb");
    for (known, unknown) in unknown {
        let at = old.windows(known.len()).position(|it| it == unknown.as_bytes()).unwrap();
        old[at..][..known.len()].copy_from_slice(known.as_bytes());
    }
    let old =
        with_layouts(&old, |it| without(it, &[" range ", " duration ", " turret ", " model "]));

    assert!(Pack::from_bytes(&old[..]).unwrap_err().to_string().contains("tadb build old.tadb"));
    assert!(upgraded(&old).as_bytes() == built(weapons, "[None]{}").read("rules.tadb"));
}

#[test]
fn a_table_or_a_derived_field_that_a_release_lacked_is_missing_and_no_change() {
    let game = built("[A]{id=1;rendertype=4;color=1;}", "[Default]{MeteorWeapon=A;}");
    let old =
        with_layouts(&game.read("rules.tadb"), |it| without(it, &["meteor ", " sprite text "]));
    let pack = upgraded(&old);
    assert!(tadb::internals::Missing::of(&pack).iter().eq(["meteor", "weapons.sprite"]));
    assert!(pack.meteor().is_none() && pack.weapon("a").unwrap().color == 1);
    let folder = Fixture::new();
    folder.file("old.tadb", old).tadb(["diff", "old.tadb", &game.path("")]).success();
}

#[test]
fn a_key_of_a_later_release_is_not_dropped() {
    let later = with_layouts(super::GOLDEN, |it| it.replace(" range i32", " reach i32"));
    Fixture::new()
        .file("p.tadb", later)
        .tadb(["dump", "p.tadb"])
        .exits(2)
        .stderr_has("update tadb");
}

#[test]
fn damaged_format_1_is_refused() {
    let folder = Fixture::new();
    let mut bytes = FORMAT_1.to_vec();
    bytes[200] ^= 1;
    folder.file("p.tadb", bytes).tadb(["dump", "p.tadb"]).exits(2).stderr_has("checksum");
}

#[test]
fn damage_with_a_right_checksum_never_makes_the_upgrader_panic() {
    let older = with_layouts(super::GOLDEN, |it| without(it, &[" range ", " menu "]));
    let opened = (0..400).filter(|&seed| {
        let (mut rng, mut bytes) = (Rng::with_seed(seed), older.clone());
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(size_of::<Header>()..bytes.len());
            bytes[at] = [rng.u8(..), rng.u8(b'0'..=b'9'), rng.u8(..4), b' '][rng.usize(..4)];
        }
        tadb::internals::open_pack(reseal(bytes)).is_ok()
    });
    assert!((50..400).contains(&opened.count()));
}
