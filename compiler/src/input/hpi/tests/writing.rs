//! What the writer makes, read back.

use proptest::prelude::*;

use super::*;
use crate::input::hpi::{Progress, write};

/// Bytes from an alphabet of this size: the smaller, the better they compress.
fn noise(len: usize, alphabet: u16, seed: u8) -> Vec<u8> {
    let mut bytes = vec![0; len];
    blake3::Hasher::new().update(&[seed]).finalize_xof().fill(&mut bytes);
    bytes.iter().map(|&byte| (u16::from(byte) % alphabet) as u8).collect()
}

fn paths(files: &[&str]) -> Result<Vec<String>, WriteError> {
    let files: Vec<_> = files.iter().map(|&path| (path, &b""[..])).collect();
    Ok(unpack(&pack(&files, Method::Lz77)?).unwrap().into_iter().map(|file| file.0).collect())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::with_cases(24) })]

    #[test]
    fn members_come_back_as_they_went_in(
        len in prop_oneof![0..40usize, 4090..4110usize, 65_530..65_540usize, 131_068..131_078usize],
        alphabet in prop_oneof![Just(1), Just(2), 3..40u16, Just(256)],
        seed: u8,
    ) {
        let bytes = noise(len, alphabet, seed);
        let files = [("d/a", &bytes[..]), ("d/b", &bytes[..len / 9]), ("c", &[])];
        let expected = files.map(|(path, bytes)| (path.to_owned(), bytes.to_vec()));
        for method in METHODS {
            prop_assert!(unpack(&pack(&files, method).unwrap()).unwrap() == expected);
        }
    }
}

#[test]
fn sizes_at_the_edge_of_a_block_come_back() {
    for len in [0, 1, 2, 65_535, 65_536, 65_537, 131_072, 131_073] {
        for (method, alphabet) in METHODS.into_iter().flat_map(|m| [(m, 3), (m, 256)]) {
            let bytes = noise(len, alphabet, 0);
            let archive = pack(&[("a", &bytes)], method).unwrap();
            assert!(read_a(&archive).unwrap().bytes == bytes, "{len} bytes by {method:?}");
        }
    }
}

#[test]
fn a_member_larger_than_what_is_held_at_once_comes_back() {
    let mut bytes = vec![0; (16 << 20) + 70_000];
    bytes.iter_mut().step_by(60_001).zip(1..=u8::MAX).for_each(|(byte, mark)| *byte = mark);
    let archive = pack(&[("a", &bytes), ("b", b"next")], Method::Lz77).unwrap();
    assert!(archive.len() < bytes.len() / 7);
    assert!(unpack(&archive).unwrap() == [("a".into(), bytes), ("b".into(), b"next".into())]);
}

#[test]
fn bytes_do_not_depend_on_the_threads() {
    let files: Vec<_> =
        (0..600).map(|n| (format!("d{}/{n}", n / 50), noise(n, 5, n as u8))).collect();
    let borrowed: Vec<_> = files.iter().map(|(path, bytes)| (&path[..], &bytes[..])).collect();
    for method in METHODS {
        let [one, many] = [1, 5].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| pack(&borrowed, method).unwrap())
        });
        assert!(one == many && unpack(&one).unwrap() == files);
    }
}

#[test]
fn order_is_kept_and_folders_merge_in_any_case() {
    assert_eq!(paths(&["z", "D/b", "a", "d/A"]).unwrap(), ["z", "D/b", "D/A", "a"]);
}

#[test]
fn names_that_the_game_cannot_tell_apart_are_refused() {
    for files in [["d/a", "D/A"], ["a", "a/b"], ["a/b", "A"]] {
        let error = paths(&files).unwrap_err();
        assert!(matches!(&error, WriteError::SameName(a, b) if [a, b] == files), "{error}");
    }
}

#[test]
fn bad_names_are_refused() {
    let (long, deep) = ("a".repeat(256), "d/".repeat(129) + "a");
    for path in ["", "/a", "a/", "a/../b", "./a", "a\\b", "a\0", &long, &deep] {
        assert!(matches!(paths(&[path]), Err(WriteError::BadName(_))), "{path}");
    }
    assert_eq!(paths(&[&long[1..], &deep[2..]]).unwrap(), [&long[1..], &deep[2..]]);
    assert!(matches!(paths(&[]), Err(WriteError::Empty)));
}

#[test]
fn files_are_read_from_disk_with_progress() {
    let folder = tempfile::tempdir().unwrap();
    let members = ["a", "b"]
        .map(|name| Member { path: name.into(), data: Data::File(folder.path().join(name)) });
    std::fs::write(folder.path().join("a"), "four").unwrap();
    let error = write(Cursor::new(Vec::new()), &members, Method::Zlib, |_| {}).unwrap_err();
    assert!(
        matches!(&error, WriteError::Unreadable { path, .. } if path.ends_with('b')),
        "{error}"
    );

    std::fs::write(folder.path().join("b"), "more").unwrap();
    let (mut out, mut seen) = (Cursor::new(Vec::new()), Vec::new());
    write(&mut out, &members, Method::Zlib, |progress| seen.push(progress)).unwrap();
    assert_eq!(seen, [Progress { members: 1, bytes: 4 }, Progress { members: 2, bytes: 8 }]);
    assert_eq!(read_a(out.get_ref()).unwrap().bytes, b"four");
}

#[test]
fn a_full_disk_is_an_error() {
    let members = [Member { path: "a".into(), data: Data::Bytes(b"text") }];
    let error = write(Cursor::new([0; 60]), &members, Method::None, |_| {}).unwrap_err();
    assert!(matches!(error, WriteError::Output(_)));
}

#[test]
fn an_archive_stays_under_4_gib() {
    let part = vec![0; 1 << 24];
    let members: Vec<_> =
        (0..256).map(|n| Member { path: n.to_string().into(), data: Data::Bytes(&part) }).collect();
    let error = write(std::io::empty(), &members, Method::None, |_| {}).unwrap_err();
    assert!(matches!(error, WriteError::TooLarge));
}
