//! Files handed over in memory, and the index of all paths.

use super::*;

fn files(mut files: Files, paths: &[&str]) -> Files {
    for path in paths {
        files.add(path, format!("new {path}").into_bytes());
    }
    files
}

fn open(files: Files) -> Sources {
    Sources::open(&Request { files: Some(files), ..Request::new("m") }).unwrap()
}

#[test]
fn files_in_memory_count_as_a_folder_and_a_map_is_never_read() {
    let mut files = files(Files::new(), &["Units\\b.fbi", "units/a.fbi", "units/../c.fbi"]);
    let archive = hpi::tests::pack(&[("units/z.fbi", b"z"), ("units/A.fbi", b"a")], Method::Zlib);
    files.add("totala1.hpi", archive.unwrap()).add("tadb.toml", &b"limits.sides = 7"[..]);
    files.add_lazy("maps/big.tnt", 1 << 30, || panic!("the map was read"));
    let sources = open(files);
    assert_eq!(listing(&sources), ["m:units/a.fbi", "m:Units/b.fbi", "totala1.hpi:units/z.fbi"]);
    assert_eq!(sources.settings().limits.sides, 7);
    assert_eq!(sources.read(FileId::new(2)).unwrap().bytes, b"z");
    assert_eq!(sources.files()[0].disk_path(), None);
    assert_eq!(sources.find(b"MAPS/BIG.TNT").unwrap().len(), 1 << 30);
}

#[test]
fn an_engines_files_keep_its_order_and_the_first_of_a_path() {
    let paths = ["weapons/z.tdf", "weapons/a.tdf", "WEAPONS/Z.TDF", "totala1.hpi"];
    let sources = open(files(Files::in_listing_order(), &paths));
    assert_eq!(listing(&sources), ["m:weapons/z.tdf", "m:weapons/a.tdf"]);
    assert_eq!(sources.read(FileId::new(0)).unwrap().bytes, b"new weapons/z.tdf");
    assert_eq!(findings(&sources), NONE);
}

#[test]
fn an_edit_replaces_a_file_or_adds_one() {
    let game = Scratch::with(&["m/units/a.fbi", "m/units/c.fbi", "m/totala1.hpi: weapons/w.tdf"]);
    let mut edits = files(Files::new(), &["units/A.fbi", "units/b.fbi"]);
    edits.add("fix.ccx", hpi::tests::pack(&[("weapons/w.tdf", b"w")], Method::None).unwrap());
    let sources = Sources::open(&Request { edits, ..game.request("m", &[]) }).unwrap();
    assert_eq!(
        listing(&sources),
        ["fix.ccx:weapons/w.tdf", "m:units/A.fbi", "m:units/b.fbi", "m:units/c.fbi"]
    );
    assert_eq!(sources.read(FileId::new(1)).unwrap().bytes, b"new units/A.fbi");
    assert!(sources.hidden(FileId::new(1)).is_empty());
    assert!(sources.find(b"units/a.fbi").unwrap().hidden().is_empty());
}

#[test]
fn an_empty_file_hides_the_rest_and_counts_as_missing() {
    let game = Scratch::with(&["a.hpi: scripts/a.cob scripts/b.cob"]);
    let sources = game.write("m/SCRIPTS/A.COB", "").open("m", &["a.hpi"]);
    assert!(sources.find(b"scripts/a.cob").is_none());
    assert_eq!(place(sources.find(b"Scripts\\B.cob").unwrap().winner()), "a.hpi:scripts/b.cob");
    assert_eq!(sources.top_folder().folder(b"scripts").unwrap().files().len(), 2);
}

#[test]
fn only_possible_build_pages_are_rule_files_and_maps_are_no_other_files() {
    let game = Scratch::with(&[
        "m/guis/ARMDL.GUI",
        "m/guis/armcom1.gui",
        "m/guis/main.gui",
        "m/guis/old/a1.gui",
        "m/maps/a.tnt",
        "m/notes/a.txt",
        "m/scripts/a.cob",
    ]);
    let sources = game.open("m", &[]);
    assert_eq!(listing(&sources), ["m:guis/armcom1.gui", "m:guis/ARMDL.GUI"]);
    let others: Vec<_> = sources.other_files().unwrap().iter().map(place).collect();
    assert_eq!(others[..2], listing(&sources));
    assert_eq!(others[2..], ["m:guis/main.gui", "m:guis/old/a1.gui", "m:scripts/a.cob"]);
}

#[test]
fn a_range_reads_alike_from_disk_memory_and_archives() {
    let bytes: Vec<u8> = (0..200_000u32).map(|n| (n % 251) as u8).collect();
    let game = Scratch::with(&[]);
    for (name, method) in [("a.ufo", Method::Lz77), ("b.ufo", Method::None)] {
        game.write(name, hpi::tests::pack(&[("anims/x.gaf", &bytes)], method).unwrap());
    }
    let mut files = Files::new();
    files.add("anims/x.gaf", bytes.clone());
    let request = game.write("b/anims/x.gaf", &bytes).request("m", &["b", "a.ufo", "b.ufo"]);
    let sources = Sources::open(&Request { files: Some(files), ..request }).unwrap();
    let file = sources.find(b"anims/x.gaf").unwrap();
    assert_eq!(file.hidden().len(), 3);
    for copy in file.hidden().iter().chain([file.winner()]) {
        let mut reader = copy.open().unwrap();
        assert_eq!(reader.read_range(65_530, 70_000).unwrap(), bytes[65_530..135_530]);
        assert_eq!(reader.read_range(199_990, 32).unwrap(), bytes[199_990..]);
        assert_eq!(reader.read_range(u64::MAX, 1).unwrap(), b"");
    }
}
