//! Files made to do harm: each is refused with its cause, in bounded memory and time.

use std::ffi::OsStr;
use std::fs::File;
use std::process::Command;

use tadb::archive::{self as hpi, Data, Member, Method};
use tadb_tests::{Fixture, Run, stored_archive, tadb_path};

const GUN: &str = "[GUN]{ID=7;ballistic=1;}";
const MIB: u32 = 1 << 20;

/// Runs `tadb` after the shell commands in `limits`, on systems that have such a shell.
pub(crate) fn limited(game: &Fixture, limits: &str, args: &[&str]) -> Command {
    let script = format!("{limits}; exec \"$0\" \"$@\"");
    let shell = ["sh", "-c", &script].map(OsStr::new).into_iter().filter(|_| cfg!(unix));
    let words: Vec<_> = shell.chain([tadb_path().as_os_str()]).collect();
    let mut command = Command::new(words[0]);
    command.args(&words[1..]).args(args).current_dir(game.root());
    command
}

#[track_caller]
fn assert_refused(game: &Fixture, command: &str, source: &str, cause: &str) {
    // Half of the 1 GiB that the files below would take, and a minute of processor time. macOS
    // does not let a process cap its memory.
    let memory = if cfg!(target_os = "linux") { "ulimit -v 524288" } else { ":" };
    let limits = format!("{memory} && ulimit -t 60 || exit 99");
    let run = Run::of(&mut limited(game, &limits, &[command, source, "--jobs", "2"]));
    run.exits(2).stderr_has(cause);
    assert!(!game.exists("rules.tadb") && !game.exists("m/rules.tadb"));
}

fn get(bytes: &[u8], at: u32) -> u32 {
    u32::from_le_bytes(*bytes[at as usize..].first_chunk().unwrap())
}

fn set(bytes: &mut [u8], at: u32, value: u32) {
    bytes[at as usize..][..4].copy_from_slice(&value.to_le_bytes());
}

/// Where entry `n` of the folder at `node` says what it points to.
fn pointer(archive: &[u8], node: u32, n: u32) -> u32 {
    get(archive, node + 4) + 9 * n + 4
}

/// Where the record of file `n` of the archive's first folder lies.
fn record(archive: &[u8], n: u32) -> u32 {
    let folder = get(archive, pointer(archive, 20, 0));
    get(archive, pointer(archive, folder, n))
}

fn zlib_archive(path: &str, bytes: &[u8]) -> Vec<u8> {
    let mut out = std::io::Cursor::new(Vec::new());
    let member = Member { path: path.into(), data: Data::Bytes(bytes) };
    hpi::write(&mut out, &[member], Method::Zlib, drop).unwrap();
    out.into_inner()
}

/// Makes a file of zeros, which takes no room on most disks.
fn lengthen(game: &Fixture, path: &str, mib: u32) {
    let file = File::options().write(true).open(game.file(path, "").path(path)).unwrap();
    file.set_len(u64::from(mib) * u64::from(MIB)).unwrap();
}

#[test]
fn a_file_over_64_mib() {
    let game = Fixture::new();
    lengthen(&game, "m/weapons/w.tdf", 65);
    assert_refused(&game, "build", "m", "limit of 64 MiB");
}

#[cfg(unix)]
#[test]
fn loose_files_or_a_pack_over_1_gib() {
    let game = Fixture::new();
    (0..20).for_each(|n| lengthen(&game, &format!("m/weapons/{n}.tdf"), 60));
    assert_refused(&game, "build", "m", "limit of 1 GiB");
    lengthen(&game, "huge.tadb", 1025);
    assert_refused(&game, "dump", "huge.tadb", "limit of 1 GiB");
}

#[test]
fn sections_nested_too_deep() {
    let game = Fixture::new();
    game.file("m/weapons/w.tdf", "[A]{".repeat(200_000));
    assert_refused(&game, "build", "m", "64");
}

#[test]
fn a_zstd_bomb() {
    let game = Fixture::new();
    game.file("weapons/w.tdf", GUN).tadb(["build", "-o", "p.tadb"]).success();
    let zeros = zstd::bulk::compress(&vec![0; 16 * MIB as usize], 1).unwrap().repeat(256);
    let mut pack = game.read("p.tadb");
    let bomb = |start: &[u8]| [&zstd::bulk::compress(start, 1).unwrap()[..], &zeros].concat();

    assert_refused(game.file("b.zst", bomb(&[])), "dump", "b.zst", "not a tadb pack");
    assert_refused(game.file("b.zst", bomb(&pack)), "verify", "b.zst", "bytes long");
    set(&mut pack, std::mem::offset_of!(tadb_schema::Header, length) as u32, u32::MAX);
    assert_refused(game.file("b.zst", bomb(&pack)), "show", "b.zst", "limit of 1 GiB");
}

#[test]
fn a_zlib_bomb() {
    let game = Fixture::new();
    let mut archive = zlib_archive("weapons/w.tdf", &[b' '; 65_536]);
    let record = record(&archive, 0);
    set(&mut archive, record + 4, u32::MAX);
    assert_refused(game.file("b.ufo", &archive), "build", "b.ufo", "limit of 64 MiB");

    // A stream that runs on past the length that its chunk declares.
    let chunk = get(&archive, record) + 4;
    set(&mut archive, record + 4, 100);
    set(&mut archive, chunk + 11, 100);
    assert_refused(game.file("b.ufo", &archive), "build", "b.ufo", "member is damaged");

    let mut archive = zlib_archive("rules.tadb", &[0; 65_536]);
    let record = get(&archive, pointer(&archive, 20, 0));
    set(&mut archive, record + 4, u32::MAX);
    assert_refused(game.file("b.ufo", &archive), "verify", "b.ufo", "limit of 1 GiB");
}

#[test]
fn members_that_overlap_to_more_than_1_gib() {
    let content = |n| vec![0; if n == 0 { 4 * MIB as usize } else { 0 }];
    let mut archive = stored_archive((0..1000).map(|n| (format!("weapons/{n}.tdf"), content(n))));
    let first = record(&archive, 0) as usize;
    for n in 1..1000 {
        let other = record(&archive, n) as usize;
        archive.copy_within(first..first + 9, other);
    }
    assert_refused(Fixture::new().file("b.ufo", archive), "build", "b.ufo", "limit of 1 GiB");
}

#[test]
fn a_directory_that_loops_overlaps_or_is_too_large() {
    let (game, whole) =
        (Fixture::new(), stored_archive([("weapons/w.tdf", GUN), ("units/u.fbi", "")]));
    let [first, second] = [0, 1].map(|n| pointer(&whole, 20, n));
    for (at, value, cause) in [
        (first, 20, "a cycle or an overlap"),
        (second, get(&whole, first), "a cycle or an overlap"),
        (20, i32::MAX as u32, "b.ufo"),
        (8, u32::MAX, "directory is damaged"),
    ] {
        let mut archive = whole.clone();
        set(&mut archive, at, value);
        assert_refused(game.file("b.ufo", archive), "build", "b.ufo", cause);
    }
    game.archive("b.ufo", [("a/".repeat(129) + "w.tdf", GUN)]);
    assert_refused(&game, "build", "b.ufo", "depth limit of 128");
    game.archive("b.ufo", std::iter::repeat_n(("a", [0_u8; 0]), 1_000_001));
    assert_refused(&game, "build", "b.ufo", "limit of 1000000 entries");
}

#[cfg(unix)]
#[test]
fn a_symbolic_link_loop_or_a_link_to_a_device() {
    use std::os::unix::fs::symlink;

    let game = Fixture::new();
    game.file("m/features/a/f.tdf", "[ROCK]{}").file("m/tadb.toml", "archive = 'm.ufo'");
    symlink("..", game.path("m/features/a/up")).unwrap();
    assert_refused(&game, "build", "m", "symbolic link loop");
    assert_refused(&game, "pack", "m", "symbolic link loop");

    symlink("/dev/zero", game.file("n/weapons/w.tdf", GUN).path("n/weapons/z.tdf")).unwrap();
    assert_refused(&game, "build", "n", "not a regular file");
}

#[cfg(unix)]
#[test]
fn settings_that_are_huge_or_no_regular_file_are_refused_at_once() {
    let game = Fixture::new();
    let huge = vec![b'#'; (1 << 20) + 1];
    game.file("m/weapons/w.tdf", "")
        .file("huge/tadb.toml", &huge[..])
        .file("big/oamod.yaml", &huge[..]);
    game.archive("m.ufo", [("tadb.toml", &huge[..])]);
    Run::of(std::process::Command::new("mkfifo").arg(game.path("pipe"))).success();
    for (arguments, message) in [
        ("m --config pipe", "not a regular file"),
        ("m --config huge/tadb.toml", "limit of 1 MiB"),
        ("huge", "limit of 1 MiB"),
        ("m --base big", "limit of 1 MiB"),
        ("m.ufo", "limit of 1 MiB"),
    ] {
        game.tadb(["build"].into_iter().chain(arguments.split(' '))).exits(2).stderr_has(message);
    }
}
