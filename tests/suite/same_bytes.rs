//! Same rules, same bytes: however the text is spelled, and however the work is shared out.

use tadb::diagnostics::FileId;
use tadb::internals::{Document, Section};
use tadb_tests::{Fixture, mod_v1, read_tree, repository};

fn build(game: &Fixture, jobs: &str) -> Vec<u8> {
    game.tadb(["build", "--jobs", jobs]).success();
    game.read("rules.tadb")
}

/// `section` with its keys in reverse order and in upper case, with comments, tabs and CRLF.
fn respell(section: Section<'_>, out: &mut Vec<u8>) {
    for child in section.sections() {
        out.extend([b"/* [no] */[ ", child.name(), b" ] // {\r\n{\r\n"].concat());
        respell(child, out);
        out.extend(b"}");
    }
    for entry in section.entries().collect::<Vec<_>>().into_iter().rev() {
        out.extend(
            [b"\t", &entry.key().to_ascii_uppercase()[..], b"\t= ", entry.value(), b" ;\r\n"]
                .concat(),
        );
    }
}

#[test]
fn spelling_does_not_reach_the_pack() {
    for source in [mod_v1().into(), repository().join("tests/data/golden")] {
        let respelled = Fixture::new();
        for (path, bytes) in read_tree(&source) {
            if ![".tdf", ".fbi", ".gui"].iter().any(|end| path.ends_with(end)) {
                continue;
            }
            let mut text = Vec::new();
            respell(Document::parse(FileId::new(0), bytes).root(), &mut text);
            respelled.file(&path.to_uppercase(), text);
        }
        assert!(
            build(&respelled, "1") == build(&Fixture::copy_of(&source), "1"),
            "{}",
            source.display()
        );
    }
}

#[test]
fn neither_threads_nor_the_files_that_records_lie_in_reach_the_pack() {
    let feature = "[f#]{description=Rock;world=w#;featuredead=f1;metal=#;}";
    let weapon = "[W#]{ID=#;model=m#;[DAMAGE]{default=#;u#=1;}}";
    let (together, apart) = (Fixture::new(), Fixture::new());
    together
        .file("features/all.tdf", format!("<1..400:{feature}>"))
        .file("weapons/all.tdf", format!("<1..200:{weapon}>"));
    apart.file("1..400:features/f#.tdf", feature).file("1..200:weapons/w#.tdf", weapon);
    for game in [&together, &apart] {
        game.file(
            "1..100:units/u#.fbi",
            "[UNITINFO]{<C>UnitName=U#;Weapon1=w#;Corpse=F#;Category=c# any;}",
        );
    }
    let expected = build(&together, "1");
    assert!(["1", "2", "8"].iter().all(|jobs| build(&apart, jobs) == expected));
}
