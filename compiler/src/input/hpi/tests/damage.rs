//! Damaged and hostile archives: each is a quick error that names the cause.

use proptest::prelude::*;

use super::*;
use crate::input::hpi::format::MAX_ENTRIES;
use crate::input::hpi::{Damage, DirectoryFault, MAX_DEPTH, OpenError, Unmountable};

fn sample(method: Method) -> Vec<u8> {
    let text = b"[GUN]{ID=1;range=100;}".repeat(9);
    pack(&[("weapons/a.tdf", &text), ("b", b"")], method).unwrap()
}

fn fault(directory: &[u8]) -> Option<DirectoryFault> {
    match Archive::from_bytes(&raw(directory, b"")) {
        Ok(_) => None,
        Err(OpenError::Directory(fault)) => Some(fault),
        Err(other) => panic!("{other}"),
    }
}

fn damage(bytes: &[u8]) -> Damage {
    match read_a(bytes) {
        Err(MemberError::Damaged(damage)) => damage,
        other => panic!("{other:?}"),
    }
}

/// Folders one inside another, all with one name.
fn nested(depth: usize, name: &[u8]) -> Vec<u8> {
    let name_at = 20 + 17 * depth as u32 + 8;
    let level = |node: u32| [words(&[1, node + 8]), entry(name_at, node + 17, 1)].concat();
    let levels = (20..).step_by(17).take(depth).flat_map(level);
    levels.chain([0; 8]).chain(name.iter().copied()).chain([0]).collect()
}

#[test]
fn look_alikes_are_told_apart() {
    let appended = [sample(Method::None), vec![0x1A]].concat();
    for (bytes, expected) in [
        (&b""[..], Unmountable::Empty),
        (b"PK\x03\x04", Unmountable::NotAnArchive),
        (b"HAPI\0\0\x02\0", Unmountable::Kingdoms),
        (b"HAPIBANK", Unmountable::SavedGame),
        (b"BANK", Unmountable::SavedGame),
        (b"HAPI\x07\0\0\0", Unmountable::Version(7)),
        (b"HAPI\0\0\x01\0", Unmountable::Trailer),
        (&appended, Unmountable::Trailer),
    ] {
        let error = Archive::from_bytes(bytes).unwrap_err();
        assert!(matches!(error, OpenError::Unmountable(why) if why == expected), "{error}");
    }
}

#[test]
fn every_cut_is_an_error_even_behind_a_trailer() {
    for bytes in METHODS.map(sample) {
        for len in 0..bytes.len() {
            assert!(unpack(&bytes[..len]).is_err(), "cut at {len}");
        }
        for len in 0..bytes.len() - 2 * TRAILER.len() {
            assert!(unpack(&[&bytes[..len], TRAILER].concat()).is_err(), "cut at {len}");
        }
    }
}

#[test]
fn no_flipped_bit_panics_and_none_in_a_chunk_changes_the_contents() {
    for bytes in [Method::Lz77, Method::Zlib].map(sample) {
        let whole = unpack(&bytes).unwrap();
        let chunks = memchr::memmem::find(&bytes, b"SQSH").unwrap();
        for bit in 0..bytes.len() * 8 {
            let mut flipped = bytes.clone();
            flipped[bit / 8] ^= 1 << (bit % 8);
            if let Ok(files) = unpack(&flipped) {
                assert!(bit / 8 < chunks || files == whole, "bit {bit}");
            }
        }
    }
}

#[test]
fn offsets_must_lie_in_the_directory() {
    let mut rootless = sample(Method::None);
    rootless[16] = 0;
    let error = Archive::from_bytes(&rootless).unwrap_err();
    assert!(matches!(error, OpenError::Directory(DirectoryFault::Offset(0))));
    assert_eq!(fault(&words(&[1, u32::MAX])), Some(DirectoryFault::Offset(u32::MAX as usize)));
    let unended = [words(&[1, 28]), entry(37, 20, 0), b"name".into()].concat();
    assert_eq!(fault(&unended), Some(DirectoryFault::Name(37)));
}

#[test]
fn cycles_and_shared_entry_lists_are_refused() {
    let cycle = [words(&[1, 28]), entry(37, 20, 1), b"a\0".into()].concat();
    assert_eq!(fault(&cycle), Some(DirectoryFault::ReachedTwice(28)));
    // Two nodes, at 46 and 54, with one list at 62.
    let folders = [entry(71, 46, 1), entry(71, 54, 1)].concat();
    let shared =
        [words(&[2, 28]), folders, words(&[1, 62, 1, 62]), entry(71, 20, 0), b"a\0".into()];
    assert_eq!(fault(&shared.concat()), Some(DirectoryFault::ReachedTwice(62)));
}

#[test]
fn depth_names_and_paths_have_limits() {
    assert_eq!(fault(&nested(MAX_DEPTH, b"a")), None);
    assert_eq!(fault(&nested(MAX_DEPTH + 1, b"a")), Some(DirectoryFault::TooDeep));
    assert_eq!(fault(&nested(4, &[b'a'; 255])), None);
    assert_eq!(fault(&nested(5, &[b'a'; 255])), Some(DirectoryFault::PathTooLong));
    assert_eq!(fault(&nested(1, &[b'a'; 256])), Some(DirectoryFault::Name(45)));
}

#[test]
fn entries_have_a_limit_across_folders() {
    let directory = |inner: usize| {
        let files = entry(20, 20, 0).repeat(inner);
        [words(&[1, 28]), entry(20, 37, 1), words(&[inner as u32, 45]), files].concat()
    };
    assert_eq!(fault(&directory(MAX_ENTRIES - 1)), None);
    assert_eq!(fault(&directory(MAX_ENTRIES)), Some(DirectoryFault::TooManyEntries));
    assert_eq!(fault(&words(&[i32::MAX as u32, 20])), Some(DirectoryFault::TooManyEntries));
}

#[test]
fn each_fault_of_a_chunk_is_named() {
    let of = |chunk| damage(&chunked(2, &[chunk]));
    let changed = |at: usize, mut chunk: Vec<u8>| {
        chunk[at] ^= 1;
        of(chunk)
    };
    assert_eq!(changed(0, chunk(1, 2, b"\x04ab\0\0")), Damage::Marker);
    assert_eq!(changed(19, chunk(1, 0, b"\x01\0\0")), Damage::Checksum { expected: 1, found: 0 });
    assert_eq!(of(chunk(0, 2, b"ab")), Damage::Method(0));
    assert_eq!(of(chunk(1, 2, b"\0ab")), Damage::Unterminated);
    assert_eq!(of(chunk(1, 2, b"\x02a\0\0")), Damage::Length(2));
    assert_eq!(of(chunk(1, 2, b"\x08abc\0\0")), Damage::Length(2));
    assert_eq!(of(chunk(1, 65_537, b"")), Damage::Oversized(65_537));
    assert_eq!(of(chunk(2, 2, b"no zlib")), Damage::Zlib);
    let mut wrong_adler = zlib(b"ab");
    *wrong_adler.last_mut().unwrap() ^= 1;
    assert_eq!(of(chunk(2, 2, &wrong_adler)), Damage::Zlib);
}

#[test]
fn a_bomb_stops_at_its_declared_length() {
    let bomb = chunk(2, 100, &zlib(&vec![0; 1 << 20]));
    assert_eq!(damage(&chunked(100, &[bomb])), Damage::Length(100));
}

#[test]
fn a_huge_size_is_not_believed() {
    let mut bytes = chunked(u32::MAX, &[]);
    assert_eq!(damage(&bytes), Damage::CutShort);
    bytes[47] = 0;
    assert_eq!(damage(&bytes), Damage::CutShort);
}

#[test]
fn tiny_members_cannot_name_full_chunks_without_end() {
    // The unknown method fails each read early, after its work was counted.
    let bytes = chunked(1, &[chunk(3, 65_536, b"")]);
    let archive = Archive::from_bytes(&bytes).unwrap();
    let id = archive.directory().find(EntryId::ROOT, b"a").unwrap();
    let reads = (0..5000).position(|_| matches!(archive.read(id), Err(MemberError::Padded)));
    assert!(reads.is_some_and(|reads| reads > 4000));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_stream_gives_its_declared_length_or_an_error(
        method in 1..3u8,
        len in 1..200u32,
        stream in prop::collection::vec(prop_oneof![Just(0), any::<u8>()], 0..60),
    ) {
        let contents = read_a(&chunked(len, &[chunk(method, len, &stream)]));
        prop_assert!(contents.ok().is_none_or(|contents| contents.bytes.len() == len as usize));
    }
}
