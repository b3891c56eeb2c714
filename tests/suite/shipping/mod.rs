//! `pack`, `verify` and `which`: a mod on its way to players.

mod selection;

use std::fs::File;

use tadb::archive::{self as hpi, Archive, Data, EntryId, Member, Method};
use tadb_tests::{Fixture, mod_v1, mod_v2, read_tree};

const GUN: &str = "[GUN]{ID=7;ballistic=1;range=100;}";
const BOT: &str = "[UNITINFO]{<C>UnitName=BOT;Weapon1=GUN;}";

/// The path and bytes of each file of an archive, in stored order.
fn members(bytes: &[u8]) -> Vec<(String, Vec<u8>)> {
    let archive = Archive::from_bytes(bytes).unwrap();
    let (directory, mut files, mut pending) =
        (archive.directory(), Vec::new(), vec![EntryId::ROOT]);
    while let Some(id) = pending.pop() {
        match archive.read(id) {
            Ok(file) => files.push((String::from_utf8(directory.path(id)).unwrap(), file.bytes)),
            Err(_) => pending.extend(Vec::from_iter(directory.children(id)).into_iter().rev()),
        }
    }
    files
}

fn paths(bytes: &[u8]) -> Vec<String> {
    members(bytes).into_iter().map(|(path, _)| path).collect()
}

/// Packs every file as `kbot hpi pack` does: sorted with regard to case.
fn pack_like_kbot(game: &Fixture, folder: &str, target: &str) {
    let files = read_tree(game.path(folder));
    let members: Vec<_> = files
        .iter()
        .map(|(path, bytes)| Member { path: path.as_bytes().to_vec(), data: Data::Bytes(bytes) })
        .collect();
    hpi::write(File::create(game.path(target)).unwrap(), &members, Method::Lz77, drop).unwrap();
}

#[test]
fn every_method_keeps_every_file_and_verifies() {
    let game = Fixture::copy_of(mod_v1());
    game.file("sounds/long.wav", "<1..40000:#>").file("empty.txt", "").tadb(["build"]).success();
    game.file("tadb.toml", "archive = \"embertide.ufo\"\n");
    let (want, out) = (read_tree(game.root()), Fixture::new());
    for method in ["lz77", "zlib", "none"] {
        let target = out.path("embertide.ufo");
        game.tadb(["pack", "--method", method, "--target", &target]).success();
        assert!(want == members(&out.read("embertide.ufo")).into_iter().collect(), "{method}");
        game.tadb(["verify", &target]).success().stdout_has("is whole and matches");
    }
}

#[test]
fn packing_again_gives_the_same_bytes_on_any_number_of_threads() {
    let game = Fixture::copy_of(mod_v1());
    let run = game.tadb(["pack", "--jobs", "1"]).success();
    assert_eq!(run.stderr, "");
    let first = game.read("embertide.ufo");
    game.tadb(["pack", "--jobs", "8"]).success();
    assert!(first == game.read("embertide.ufo"));
}

#[test]
fn only_the_mod_is_packed_in_listing_order() {
    let game = Fixture::new();
    game.file(
        "tadb.toml",
        "base = ['old/game', 'more.hpi']\narchive = 'm.ufo'\n[lints]\nhidden-file = 'deny'",
    )
    .file("old/game/weapons/w.tdf", GUN)
    .archive("more.hpi", [("weapons/x.tdf", "[RAY]{ID=8;ballistic=1;}")])
    .file("units/bot.fbi", BOT);
    for path in [
        "a.txt",
        "Z.txt",
        "_.txt",
        ".git/HEAD",
        "CVS/Root",
        ".hidden",
        "RULES.TADB",
        "rules.tadb.zst",
    ] {
        game.file(path, "x");
    }
    for target in ["m.ufo", "old/other.ufo", "old/../old/other.ufo"] {
        game.tadb(["pack", "--target", target, "--deny-warnings"]).success();
        let want = ["a.txt", "rules.tadb", "tadb.toml", "units/bot.fbi", "Z.txt", "_.txt"];
        assert_eq!(paths(&game.read(target)), want);
    }

    game.tadb(["verify", "m.ufo", "--base", "old/game", "--base", "more.hpi"]).success();
    game.tadb(["verify", "m.ufo", "--against", "."]).success();
    game.tadb(["verify", "m.ufo"]).exits(1).stdout_has("give the same `--base`");
}

#[test]
fn the_pack_inside_is_what_the_game_mounts() {
    let game = Fixture::new();
    game.archive("ta/rev31.gp3", [("weapons/w.tdf", GUN)])
        .file("m/weapons/w.tdf", GUN.replace("100", "200"))
        .file("m/units/bot.fbi", BOT);
    for _ in 0..2 {
        game.tadb(["pack", "m", "--base", "ta", "--target", "ta/m.ufo"])
            .success()
            .stderr_has("hidden-file");
        game.tadb(["verify", "ta/m.ufo", "--base", "ta"]).success();
    }
    let which = game.tadb(["which", "ta", "WEAPONS\\W.tdf"]).success().stdout.replace('\\', "/");
    assert_eq!(which, "wins    weapons/w.tdf in ta/rev31.gp3\nhidden  weapons/w.tdf in ta/m.ufo\n");
    game.tadb(["which", "ta", "weapons/none.tdf"]).exits(1).stderr_has("no file weapons/none.tdf");
}

#[test]
fn a_failed_pack_writes_nothing() {
    let game = Fixture::new();
    game.file("m/units/bot.fbi", BOT).archive("old.ufo", [("a/b", "c")]);
    game.tadb(["pack", "m"]).exits(2).stderr_has("--target");
    game.tadb(["pack", "old.ufo", "--target", "m.ufo"]).exits(2).stderr_has("not a folder");
    game.tadb(["pack", "m", "--target", "m.ufo", "--deny-warnings"]).exits(1);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("nowhere", game.path("m/art.gaf")).unwrap();
        game.tadb(["pack", "m", "--target", "m.ufo"]).exits(2).stderr_has("art.gaf");
    }
    assert_eq!(Vec::from_iter(read_tree(game.root()).into_keys()), ["m/units/bot.fbi", "old.ufo"]);
}

#[test]
fn the_kbot_flow_verifies_until_a_file_changes() {
    for flags in [&[][..], &["--zstd"]] {
        let game = Fixture::new();
        game.file("m/weapons/w.tdf", GUN).tadb(["build", "m"].iter().chain(flags)).success();
        pack_like_kbot(&game, "m", "m.ufo");
        game.tadb(["verify", "m.ufo"]).success();

        game.edit("m/weapons/w.tdf", "100", "250");
        game.tadb(["verify", "m.ufo", "--against", "m"]).exits(1).stdout_has("250");
        pack_like_kbot(&game, "m", "m.ufo");
        game.tadb(["verify", "m.ufo"])
            .exits(1)
            .stdout_has("stale")
            .stdout_has("GUN")
            .stdout_has("250");
    }
}

#[test]
fn kbot_order_that_changes_the_rules_is_foretold_and_caught() {
    let game = Fixture::new();
    game.file("m/weapons/a.tdf", GUN).file("m/weapons/Z.tdf", "[RAY]{ID=7;ballistic=1;}");
    game.tadb(["build", "m"]).success().stderr_has("packer-order");
    pack_like_kbot(&game, "m", "m.ufo");
    game.tadb(["verify", "m.ufo"]).exits(1).stdout_has("RAY");
    game.tadb(["pack", "m", "--target", "m.ufo"]).success();
    game.tadb(["verify", "m.ufo"]).success();
}

#[test]
fn a_stale_pack_is_a_finding_and_a_damaged_or_absent_one_an_error() {
    let game = Fixture::new();
    game.tadb(["build", &mod_v1(), "-o", "p.tadb"]).success();
    game.tadb(["verify", "p.tadb", "--against", &mod_v1()]).success();
    game.tadb(["verify", "p.tadb", "--against", &mod_v2()]).exits(1).stdout_has("TIDURCHIN");

    game.edit("p.tadb", "Light tank", "Heavy tank");
    game.tadb(["verify", "p.tadb"]).exits(2).stderr_has("checksum");
    game.archive("bare.ufo", [("weapons/w.tdf", GUN)]);
    game.tadb(["verify", "bare.ufo"]).exits(2).stderr_has("holds no rules.tadb");
    game.tadb(["verify", "."]).exits(2).stderr_has("--against");
}

#[test]
fn a_forged_checksum_hides_no_changed_value_hash_index_or_id() {
    let game = Fixture::new();
    game.tadb(["build", &mod_v1(), "-o", "p.tadb"]).success();
    let pack = tadb_runtime::Pack::from_bytes(game.read("p.tadb")).unwrap();
    let (unit, table) = (pack.unit("EMBCHIEF").unwrap().record(), tadb_runtime::Table::Unit);
    let at = |address: *const ()| address.addr() - pack.as_bytes().as_ptr().addr();
    let find = |hash: [u8; 32]| pack.as_bytes().windows(32).position(|it| it == hash).unwrap();
    let id_in_reference = std::mem::offset_of!(tadb_schema::RawRef, id);
    let name_hash = tadb_schema::fold::hash(b"EMBCHIEF").to_le_bytes();

    for (offset, message) in [
        (at((&raw const unit.maxdamage).cast()), "hash of the unit `EMBCHIEF`"),
        (find(pack.table_hashes(table).content.0), "hash of the table `units`"),
        (find(pack.hashes().gameplay.0), "hash of the whole"),
        (
            pack.as_bytes().windows(4).position(|it| it == name_hash).unwrap(),
            "id of the table `units`",
        ),
        (at((&raw const unit.weapon1).cast()) + id_in_reference, "id of the unit `EMBCHIEF`"),
        (at((&raw const unit.id).cast()), "id of a table"),
        (at(pack.list(unit.builds).as_ptr().cast()), "id of a build menu"),
        (at(pack.members("ALL").as_ptr().cast()), "id of the categories"),
    ] {
        let mut bytes = pack.as_bytes().to_vec();
        bytes[offset] ^= 1;
        let checksum = tadb_runtime::checksum(&bytes).to_le_bytes();
        bytes[std::mem::offset_of!(tadb_schema::Header, checksum)..][..8]
            .copy_from_slice(&checksum);
        game.file("forged.tadb", bytes).tadb(["hash", "forged.tadb"]).success();
        game.tadb(["verify", "forged.tadb"]).exits(2).stderr_has(message);
    }
}
