//! The TDF reader against a plain one that follows the rules byte by byte.

#![no_main]

use tadb::diagnostics::FileId;
use tadb::internals::{Document, Ending, Refusal, Section, number};

/// A section's fields, then its sections.
#[derive(Debug, Default, PartialEq)]
struct Tree<'a>(Vec<[&'a [u8]; 2]>, Vec<(&'a [u8], Tree<'a>)>);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let document = Document::parse(FileId::new(0), bytes.to_vec());
    if !matches!(document.ending(), Ending::Refused(Refusal::TooDeep | Refusal::Empty, _)) {
        let read = (!document.is_refused()).then(|| tree(document.root()));
        assert_eq!(read, plain(&mut document.text(), false));
    }
    assert!(!number::float(bytes).value.is_nan());
    assert!(bytes.ends_with(number::wide_int(bytes).rest));
});

fn tree(section: Section<'_>) -> Tree<'_> {
    let sections = section.sections().map(|inner| (inner.name(), tree(inner)));
    Tree(section.entries().map(|entry| [entry.key(), entry.value()]).collect(), sections.collect())
}

fn plain<'a>(text: &mut &'a [u8], is_nested: bool) -> Option<Tree<'a>> {
    let mut tree = Tree::default();
    loop {
        *text = trim(text);
        match text.first() {
            None => return (!is_nested).then_some(tree),
            Some(b'}') => return until(text, b'}').and(Some(tree)),
            Some(b'[') => {
                let name = until(text, b'[').and(until(text, b']'))?;
                until(text, b'{').filter(|between| between.is_empty())?;
                tree.1.push((name, plain(text, true)?));
            }
            Some(_) => tree.0.push([until(text, b'=')?, until(text, b';')?]),
        }
    }
}

fn until<'a>(text: &mut &'a [u8], mark: u8) -> Option<&'a [u8]> {
    let (before, rest) = text.split_at(text.iter().position(|&byte| byte == mark)?);
    *text = &rest[1..];
    Some(trim(before))
}

fn trim(mut text: &[u8]) -> &[u8] {
    while let [b' ' | b'\t' | b'\r' | b'\n', rest @ ..]
    | [rest @ .., b' ' | b'\t' | b'\r' | b'\n'] = text
    {
        text = rest;
    }
    text
}
