//! Limits, and things on disk that are not plain files.

use super::*;

const FIRST: FileId = FileId::new(0);

#[test]
fn a_file_and_all_files_have_a_limit() {
    let game = Scratch::with(&["m/units/a.fbi", "m/units/b.fbi"]);
    fs::File::create(game.path("m/units/b.fbi")).unwrap().set_len(MAX_FILE_LEN + 1).unwrap();
    let sources = game.open("m", &[]);
    assert!(matches!(sources.read(FileId::new(1)), Err(ReadError::FileTooLarge(_))));
    assert_eq!(sources.read(FIRST).unwrap().bytes, b"m/units/a.fbi");
    for _ in 1..MAX_TOTAL_LEN / MAX_FILE_LEN {
        sources.budget.spend(MAX_FILE_LEN).unwrap();
    }
    sources.budget.spend(MAX_FILE_LEN - 20).unwrap();
    assert!(matches!(sources.read(FIRST), Err(ReadError::TotalTooLarge)));
}

#[test]
fn a_damaged_member_fails_alone_and_a_damaged_directory_at_once() {
    let game = Scratch::with(&[]);
    let members = [("units/a.fbi", &[b'a'; 99][..]), ("units/b.fbi", b"b")];
    let mut bytes = hpi::tests::pack(&members, Method::Lz77).unwrap();
    let chunk = memchr::memmem::find(&bytes, b"SQSH").unwrap();
    bytes[chunk + 20] ^= 1;
    let sources = game.write("m/x.ufo", &bytes).open("m", &[]);
    assert!(sources.read(FIRST).unwrap_err().to_string().contains("checksum"));
    assert_eq!(sources.read(FileId::new(1)).unwrap().bytes, b"b");
    bytes[27] = 0x7F;
    assert!(
        game.write("m/x.ufo", &bytes).error("m", &[]).contains("x.ufo: its directory is damaged")
    );
}

#[test]
fn archives_beyond_those_kept_open_are_read_too() {
    let archives: Vec<_> = (0..100).map(|n| format!("ta/{n}.ufo: units/{n}.fbi")).collect();
    let game = Scratch::with(&archives.iter().map(String::as_str).collect::<Vec<_>>());
    let sources = game.open("ta", &[]);
    assert_eq!(sources.files().len(), 100);
    for id in sources.ids() {
        assert_eq!(sources.read(id).unwrap().bytes, sources.file(id).path().as_bytes());
    }
}

#[test]
fn a_missing_base_is_named() {
    let game = Scratch::with(&["m/x"]);
    assert!(game.error("m", &["nowhere"]).contains("nowhere: "));
}

#[cfg(target_os = "linux")]
#[test]
fn names_need_not_be_utf8() {
    use std::os::unix::ffi::OsStrExt;

    let game = Scratch::with(&["m/units/x"]);
    fs::write(game.path("m/units").join(std::ffi::OsStr::from_bytes(b"\xE9.fbi")), "text").unwrap();
    let sources = game.open("m", &[]);
    assert_eq!(sources.file(FIRST).name(), b"\xE9.fbi");
    assert_eq!(sources.file(FIRST).path(), "units/\u{FFFD}.fbi");
    assert_eq!(sources.read(FIRST).unwrap().bytes, b"text");
    assert_eq!(game.members("m").unwrap()[1].path, b"units/\xE9.fbi");
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::symlink;
    use std::process::Command;

    use super::*;

    fn linked(links: &[(&str, &str)]) -> Scratch {
        let game = Scratch::with(&["m/features/a/a.tdf", "m/features/b/b.tdf", "shared/s.fbi"]);
        for (link, target) in links {
            symlink(target, game.path(link)).unwrap();
        }
        game
    }

    #[test]
    fn links_are_followed() {
        let game = linked(&[("m/units", "../shared"), ("m/features/c.tdf", "a/a.tdf")]);
        let sources = game.open("m", &[]);
        assert_eq!(listing(&sources)[0], "m:units/s.fbi");
        assert_eq!(sources.read(FileId::new(3)).unwrap().bytes, b"m/features/a/a.tdf");
    }

    #[test]
    fn loops_are_errors() {
        for links in [
            &[("m/features/a/up", "..")][..],
            &[("m/features/a/up", "../../..")],
            &[("m/features/a/to_b", "../b"), ("m/features/b/to_a", "../a")],
        ] {
            let game = linked(links);
            assert!(game.error("m", &[]).contains("symbolic link loop"));
            assert!(matches!(game.members("m"), Err(Error::LinkLoop(_))));
        }
        assert!(linked(&[("m/units", "units")]).error("m", &[]).contains("symbolic links"));
        assert!(linked(&[("m/units", "nowhere")]).error("m", &[]).contains("units: "));
    }

    #[test]
    fn links_cannot_multiply_a_folder_without_end() {
        let game = linked(&[("m/features/c", "../../0")]);
        fs::create_dir(game.path("8")).unwrap();
        for level in 0..8 {
            fs::create_dir(game.path(&level.to_string())).unwrap();
            for link in 0..10 {
                symlink(format!("../{}", level + 1), game.path(&format!("{level}/{link}")))
                    .unwrap();
            }
        }
        assert!(game.error("m", &[]).contains("1000 symbolic links"));
    }

    #[test]
    fn a_pipe_is_never_opened() {
        let game = Scratch::with(&["m/units/x", "n/x", "o/x"]);
        let pipes = ["m/units/a.fbi", "n/a.ufo", "o/tadb.toml"].map(|path| game.path(path));
        assert!(Command::new("mkfifo").args(pipes).status().unwrap().success());
        assert!(matches!(game.open("m", &[]).read(FIRST), Err(ReadError::NotAFile)));
        assert!(game.members("m").is_err());
        for source in ["n", "n/a.ufo", "o"] {
            assert!(game.error(source, &[]).ends_with("not a regular file"));
        }
    }
}
