//! The runtime on sound, damaged and compressed packs, and what it costs an engine.

mod upgrade;

use std::io::Write;
use std::mem::offset_of;
use std::process::Command;

use fastrand::Rng;
use tadb_runtime::{Error, Pack, UnitId};
use tadb_schema::{FORMAT_VERSION, Header, MAX_PACK_BYTES};
use tadb_tests::{Fixture, Run, assert_current, repository};

use crate::walk;

/// The pack of `tests/data/golden`.
pub(crate) const GOLDEN: &[u8] = include_bytes!("../../../runtime/testdata/current.tadb");

fn patched(offset: usize, patch: &[u8]) -> Vec<u8> {
    let mut bytes = GOLDEN.to_vec();
    bytes[offset..][..patch.len()].copy_from_slice(patch);
    bytes
}

#[test]
fn golden_pack_is_what_a_fresh_build_writes() {
    let game = Fixture::copy_of(repository().join("tests/data/golden"));
    game.tadb(["build"]).success();
    assert_current("runtime/testdata/current.tadb", game.read("rules.tadb"));
}

#[test]
fn views_show_their_text_and_compare_by_value() {
    let [pack, copy] = [(); 2].map(|()| Pack::from_bytes(GOLDEN.to_vec()).unwrap());
    let tank = pack.unit("tank").unwrap();
    let shown = format!("{tank:?}");
    for part in [r#"name: "Tank""#, r#"weapon1: "CANNON" (id 7)"#, r#""tedclass": "TANK""#] {
        assert!(shown.contains(part), "{part} in {shown}");
    }
    assert_eq!(Some(tank), copy.unit("TANK"));
    assert_ne!(Some(tank), pack.unit("works"));
    assert_eq!((tank.wpri_badtargetcategory(), tank.side_name()), ("none", tank.text(tank.side)));
    assert_eq!((tank.get("nothing"), tank.written("maxdamage")), (None, None));
}

#[test]
fn equal_lists_and_texts_are_stored_once() {
    let game = Fixture::new();
    game.file(
        "features/f.tdf",
        "<1..50:[F#]{world=green;note=<;}>".replace("<;", &format!("{};", "x".repeat(300))),
    );
    game.tadb(["build"]).success();
    let pack = Pack::from_bytes(game.read("rules.tadb")).unwrap();
    assert_eq!(pack.records::<tadb_runtime::records::Pair>().len(), 2);
    assert!(pack.pool().len() < 600);
    assert!(pack.features().all(|it| it.value(it.extra, "note").map(str::len) == Some(300)));
}

#[test]
fn golden_pack_opens_whole() {
    let pack = Pack::from_bytes(GOLDEN).unwrap();
    for &table in tadb_runtime::Table::ALL {
        assert!(pack.rows(table).len() > 0, "it should have some {}", table.name());
    }
    assert!(walk::everything(GOLDEN));
}

#[test]
fn bytes_open_at_every_alignment_and_are_borrowed_when_aligned() {
    for shift in 0..16 {
        let buffer = [&[0; 16][..shift], GOLDEN].concat();
        let bytes = &buffer[shift..];
        let pack = Pack::from_bytes(bytes).unwrap();
        assert_eq!(pack.unit("tank").unwrap().maxdamage, 900);
        assert_eq!(pack.as_bytes().as_ptr() == bytes.as_ptr(), bytes.as_ptr().addr() % 8 == 0);
        assert!(walk::everything(bytes));
    }
}

#[test]
fn every_truncation_and_an_extra_byte_are_refused() {
    for length in 0..GOLDEN.len() {
        assert!(Pack::from_bytes(&GOLDEN[..length]).is_err(), "cut at {length}");
        assert!(!walk::everything(&GOLDEN[..length]), "cut at {length}, without the checksum");
    }
    assert!(matches!(Pack::from_bytes([GOLDEN, &[0]].concat()), Err(Error::Length { .. })));
}

#[test]
fn every_flipped_bit_is_refused() {
    let mut bytes = GOLDEN.to_vec();
    for bit in 0..8 * bytes.len() {
        bytes[bit / 8] ^= 1 << (bit % 8);
        assert!(Pack::from_bytes(&bytes[..]).is_err(), "bit {bit}");
        bytes[bit / 8] ^= 1 << (bit % 8);
    }
}

#[test]
fn newer_format_says_to_update() {
    let bytes = patched(offset_of!(Header, format), &(FORMAT_VERSION + 1).to_le_bytes());
    // Its header may be of another size.
    for bytes in [&bytes[..], &bytes[..12]] {
        let message = Pack::from_bytes(bytes).unwrap_err().to_string();
        assert!(message.contains("update tadb or the engine"), "{message}");
    }
}

#[test]
fn no_accessor_panics_on_damage_that_skips_the_checksum() {
    const ROUNDS: u64 = 1000;
    let opened = (0..ROUNDS).filter(|&seed| {
        let (mut rng, mut bytes) = (Rng::with_seed(seed), GOLDEN.to_vec());
        for _ in 0..rng.usize(1..40) {
            let at = rng.usize(size_of::<Header>() / 4..bytes.len() / 4) * 4;
            // Small numbers are ranges and ids that nearly fit, and large ones overflow.
            let words = [rng.u32(..8), rng.u32(..600), u32::MAX - rng.u32(..3), rng.u32(..)];
            bytes[at..at + 4].copy_from_slice(&words[rng.usize(..4)].to_le_bytes());
        }
        walk::everything(&bytes)
    });
    assert!(opened.count() as u64 > ROUNDS / 2, "too few opened for the walk to prove anything");
}

#[test]
fn c_strings_end_within_a_pool_that_has_lost_every_nul() {
    let mut bytes = GOLDEN.to_vec();
    let pack = Pack::from_bytes(GOLDEN).unwrap();
    let start = pack.as_bytes().element_offset(&pack.pool()[0]).unwrap();
    bytes[start..][..pack.pool().len()].iter_mut().for_each(|byte| *byte = (*byte).max(1));
    assert!(walk::everything(&bytes));
}

#[test]
fn lookups_do_not_allocate() {
    let pack = Pack::from_bytes(GOLDEN).unwrap();
    let counted = allocation_counter::measure(|| {
        walk::rust::walk(&pack);
        assert!(pack.unit("a name that is too long to be that of any unit").is_none());
        assert!(pack.unit(UnitId(u32::MAX)).is_none());
    });
    assert_eq!(counted.count_total, 0);
}

#[test]
fn compressed_pack_opens_unless_it_is_cut() {
    let compressed = zstd::encode_all(GOLDEN, 0).unwrap();
    assert_eq!(Pack::from_bytes(&compressed[..]).unwrap().as_bytes(), GOLDEN);
    for length in (0..compressed.len()).rev().step_by(37) {
        assert!(Pack::from_bytes(&compressed[..length]).is_err(), "cut at {length}");
    }
}

#[test]
fn compressed_bomb_is_refused_without_being_unpacked() {
    let claiming = |length: u64| patched(offset_of!(Header, length), &length.to_le_bytes());
    for (start, megabytes, cause) in [
        (vec![], 64, "not a tadb pack"),
        (GOLDEN.to_vec(), 64, "bytes long but is"),
        (claiming(MAX_PACK_BYTES + 1), 64, "over the limit"),
        (claiming(MAX_PACK_BYTES), 0, "bytes long but is"),
    ] {
        let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
        encoder.write_all(&start).unwrap();
        encoder.write_all(&vec![0; megabytes << 20]).unwrap();
        let bomb = encoder.finish().unwrap();
        let counted = allocation_counter::measure(|| {
            let message = Pack::from_bytes(&bomb[..]).unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        });
        assert!(counted.bytes_max < 1 << 20, "{cause}: {} bytes", counted.bytes_max);
    }
}

#[test]
fn engines_do_not_depend_on_the_compiler_or_its_libraries() {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(repository());
    cargo.args("tree --offline --package tadb-c --edges normal --prefix none".split(' '));
    let tree = Run::of(&mut cargo).success().stdout_has("tadb-runtime").stdout;
    for name in tree.lines().filter_map(|line| line.split(' ').next()) {
        let is_heavy = ["blake3", "serde", "zstd"].iter().any(|heavy| name.starts_with(heavy));
        assert!(name != "tadb" && !is_heavy, "the runtime depends on {name}");
    }
}
