//! Archives that other packers make, and that the game reads.

use proptest::prelude::*;

use super::*;

#[test]
fn enciphered_and_scrambled_test_vector() {
    let hex = "484150490000010030000000bf00000014000000ebebe8e9fae7e4e5c7e3e0e1f9dfdcdddabad8\
               e9d6d7d4ddd2d3d0d0d4cfcccd999a9b81c4c6c5c2c2c3c0c9bebfbc7ababbb8b5f7f5aebdb8bf";
    let byte = |at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
    let bytes: Vec<_> = (0..hex.len()).step_by(2).map(byte).chain(*TRAILER).collect();
    assert_eq!(unpack(&bytes).unwrap(), [("a".into(), b"ABABABAB".into())]);
}

#[test]
fn cipher_covers_stored_files_and_every_chunk() {
    let text = b"[UNITINFO]{}".repeat(12_000);
    for method in METHODS {
        let mut bytes = pack(&[("a", &text)], method).unwrap();
        bytes[12] = 0x7D;
        for at in 20..bytes.len() - TRAILER.len() {
            bytes[at] ^= 0xF5 ^ at as u8;
        }
        assert_eq!(read_a(&bytes).unwrap().bytes, text);
    }
}

#[test]
fn key_0xff_is_no_key_and_any_year_will_do() {
    let mut bytes = pack(&[("a", b"text")], Method::None).unwrap();
    bytes[12..16].fill(0xFF);
    let year = bytes.len() - 26;
    bytes[year..year + 4].copy_from_slice(b"\0?? ");
    assert_eq!(read_a(&bytes).unwrap().bytes, b"text");
}

#[test]
fn negative_count_is_an_empty_folder() {
    assert_eq!(unpack(&raw(&words(&[u32::MAX, 9999]), b"")).unwrap(), []);
}

#[test]
fn last_of_one_name_wins_and_other_flag_bits_mean_nothing() {
    let entries = [entry(46, 50, 0xFE), entry(48, 59, 2)].concat();
    let records = [entry(68, 1, 0), entry(69, 1, 0)].concat();
    let directory = [words(&[2, 28]), entries, b"A\0a\0".into(), records].concat();
    assert_eq!(read_a(&raw(&directory, b"12")).unwrap().bytes, b"2");
}

#[test]
fn each_chunk_has_its_own_method_and_a_short_one_ends_in_zeros() {
    let mut bytes = chunked(65_538, &[chunk(2, 2, &zlib(b"ab")), chunk(1, 3, b"\x08cde\0\0junk")]);
    bytes[47] = 9;
    let expected = [&b"ab"[..], &[0; 65_534], b"cd"].concat();
    assert_eq!(read_a(&bytes).unwrap(), Contents { bytes: expected, lacks_adler: false });
}

#[test]
fn zlib_may_lack_its_adler_but_nothing_more() {
    let stream = zlib(b"some text");
    let read = |cut| read_a(&chunked(9, &[chunk(2, 9, &stream[..stream.len() - cut])]));
    assert_eq!(read(4).unwrap(), Contents { bytes: b"some text".into(), lacks_adler: true });
    assert!(!read(0).unwrap().lacks_adler);
    assert!(read(5).is_err());
}

/// The decoder as the game has it, with a ring.
fn decode_with_ring(items: &[Result<u8, (u16, u16)>]) -> Vec<u8> {
    let (mut ring, mut out) = ([0; 4096], Vec::new());
    for &item in items {
        for step in 0..item.err().map_or(1, |(_, len)| len) {
            let byte = item.unwrap_or_else(|(from, _)| ring[usize::from(from + step) % 4096]);
            out.push(byte);
            ring[out.len() % 4096] = byte;
        }
    }
    out
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn lz77_matches_may_overlap_wrap_and_precede_the_output(
        items in prop::collection::vec(prop::result::maybe_ok(any::<u8>(), (1..4096u16, 2..18u16)), 1..2000),
    ) {
        let mut stream = Vec::new();
        for group in [&items[..], &[Err((0, 2))]].concat().chunks(8) {
            stream.push(group.iter().rev().fold(0, |tag, item| tag << 1 | u8::from(item.is_err())));
            for &item in group {
                match item {
                    Ok(byte) => stream.push(byte),
                    Err((from, len)) => stream.extend((from << 4 | (len - 2)).to_le_bytes()),
                }
            }
        }
        let expected = decode_with_ring(&items);
        let len = expected.len() as u32;
        prop_assert_eq!(read_a(&chunked(len, &[chunk(1, len, &stream)])).unwrap().bytes, expected);
    }
}
