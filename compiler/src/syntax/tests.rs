use proptest::prelude::*;
use tadb_schema::Scale;

use super::number::{float, int, trunc};
use super::*;
use crate::base::FileId;

fn parse(text: impl AsRef<[u8]>) -> Document {
    Document::parse(FileId::new(0), text.as_ref().to_vec())
}

/// Each field as `<key|value>`, then each section as `[name]{..}`.
fn outline(section: Section<'_>) -> String {
    let text = String::from_utf8_lossy;
    let fields = section.entries().map(|it| format!("<{}|{}>", text(it.key()), text(it.value())));
    let sections = section.sections().map(|it| format!("[{}]{{{}}}", text(it.name()), outline(it)));
    fields.chain(sections).collect()
}

#[test]
fn accepts_what_the_game_accepts() {
    for (text, expected) in [
        ("[ a b ] { K = p  q ; }", "[a b]{<K|p  q>}"),
        ("[A]{x=1\ny=2;}", "[A]{<x|1\ny=2>}"),
        ("[A]{x=1;;y=2;}", "[A]{<x|1><;y|2>}"),
        ("[A]{oops\ny=2;}", "[A]{<oops\ny|2>}"),
        ("[A]{x=1}[B]{y=2;}", "[A]{<x|1}[B]{y=2>}"),
        ("[A]{};[B]{y=2;}[C]{}", "<;[B]{y|2>[A]{}"),
        ("[A]{}}[B]{", "[A]{}"),
        ("[A]{x=a=b;=c;y=;}", "[A]{<x|a=b><|c><y|>}"),
        ("[A]{x=1/**/2;}", "[A]{<x|1    2>}"),
        ("[A]{u=a://b;\ny=2;}", "[A]{<u|a:    \ny=2>}"),
        ("[A]{}/* z\n", "[A]{}"),
        ("[A]{}/*", "[A]{}"),
        ("[A]{x=1;/* z}", "[A]{<x|1>}"),
        ("[A]{/*/x=1;*/}", "[A]{}"),
        ("[A]{//x=1;\ry=2;\nz=3;}", "[A]{<z|3>}"),
        ("[A]{}\0junk", "[A]{}"),
        ("\u{FEFF}[A]{x=1;}[B]{y=2;}", "<\u{FEFF}[A]{x|1>"),
        ("v=1;[A]{}", "<v|1>[A]{}"),
        ("[A]{a=1;[B]{[]{c=3;}}d=4;}", "[A]{<a|1><d|4>[B]{[]{<c|3>}}}"),
        (" // only a comment", ""),
    ] {
        let document = parse(text);
        assert!(!document.is_refused(), "{text:?}");
        assert_eq!(outline(document.root()), expected, "{text:?}");
    }
}

#[test]
fn refuses_what_the_game_refuses_and_keeps_none_of_it() {
    for (text, why, at) in [
        ("", Refusal::Empty, 0),
        ("[A]{x=1}", Refusal::NoSemicolon, 4),
        ("[A]{x=1;};", Refusal::NoEquals, 9),
        ("[A]{}/* z", Refusal::NoEquals, 8),
        ("[A]{}\x1A", Refusal::NoEquals, 5),
        ("[A] x=1;", Refusal::NoOpeningBrace, 0),
        ("[A{x=1;}", Refusal::NoClosingBracket, 0),
        ("[B]{}[A]{x=1;", Refusal::Unclosed, 5),
    ] {
        let document = parse(text);
        assert_eq!(document.ending(), Ending::Refused(why, at), "{text:?}");
        assert_eq!(outline(document.root()), "", "{text:?}");
    }
}

#[test]
fn the_last_key_and_the_first_section_are_found_in_any_case() {
    let document = parse("[A]{x=1;X=2;x=3;}[a]{x=4;y=5;}");
    let found = document.root().section("a").unwrap();
    assert_eq!(found.get("X").unwrap().value(), b"3");
    assert!(found.get("y").is_none());
    assert_eq!(document.root().sections().count(), 2);
}

#[test]
fn sections_nest_up_to_the_limit() {
    let nested = |depth: usize| parse("[a]{".repeat(depth) + &"}".repeat(depth)).ending();
    assert_eq!(nested(MAX_DEPTH), Ending::Complete);
    assert_eq!(nested(MAX_DEPTH + 1), Ending::Refused(Refusal::TooDeep, 256));
}

#[test]
fn numbers_are_prefixes() {
    for (text, as_int, as_float, as_fixed) in [
        ("13O", 13, 13.0, 851_968),
        ("2", 2, 2.0, 131_072),
        ("-1", -1, -1.0, -65_536),
        ("1.2", 1, 1.2, 78_643),
        ("-2.9", -2, -2.9, -190_054),
        (".5", 0, 0.5, 32_768),
        ("+5.", 5, 5.0, 327_680),
        ("3.6.", 3, 3.6, 235_929),
        ("1e3", 1, 1000.0, 65_536_000),
        ("1.5d2", 1, 150.0, 9_830_400),
        ("7e+", 7, 7.0, 458_752),
        ("7,5", 7, 7.0, 458_752),
        ("\x0B\x0C7", 7, 7.0, 458_752),
        ("true", 0, 0.0, 0),
        ("0x10", 0, 0.0, 0),
        ("inf", 0, 0.0, 0),
        ("- 5", 0, 0.0, 0),
        (".", 0, 0.0, 0),
        ("", 0, 0.0, 0),
        ("32768", 32_768, 32_768.0, i32::MIN),
        ("2147483648", i32::MIN, 2_147_483_648.0, 0),
        ("4294967297", 1, 4_294_967_297.0, 65_536),
        ("18446744073709551617", 1, 18_446_744_073_709_551_617.0, 0),
        ("1e999", 1, f64::INFINITY, 0),
    ] {
        let read = float(text.as_bytes()).value;
        let fixed = trunc(read * Scale::Fixed.factor()) as i32;
        assert_eq!((int(text.as_bytes()), read, fixed), (as_int, as_float, as_fixed), "{text:?}");
    }
}

#[test]
fn only_numbers_as_the_game_prints_them_count() {
    let numbers = ["class0", "CLASS31", "CLASS01", "CLASS", "CLASS+1", "KLASS1", "CLASS4294967296"]
        .map(|name| numbered(name.as_bytes(), "class"));
    assert_eq!(numbers, [Some(0), Some(31), None, None, None, None, None]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_text_parses_to_trimmed_ranges(text in "[\\[\\]{}=;/* \r\n\0ab]{0,40}") {
        let document = parse(&text);
        // A key that ends in this much space takes the parser's slow way.
        let slow = parse(text.replace('=', &format!("{}=", " ".repeat(32))));
        let squeezed = |document: &Document| outline(document.root()).replace(' ', "");
        if !text.contains('*') {
            prop_assert_eq!(squeezed(&document), squeezed(&slow));
            prop_assert_eq!(document.odd_entries().count(), slow.odd_entries().count());
        }
        prop_assert_eq!(document.saved(), text.as_bytes());
        let mut pending = vec![document.root()];
        while let Some(section) = pending.pop() {
            for entry in section.entries() {
                prop_assert_eq!(entry.key(), trim(entry.key()));
                prop_assert_eq!(entry.value(), trim(entry.value()));
                prop_assert!(!entry.key().contains(&b'=') && !entry.value().contains(&b';'));
            }
            pending.extend(section.sections());
        }
    }
}
