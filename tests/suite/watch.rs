//! `build --watch`. Each step waits for the program's own word that a build has ended.

use std::io::{self, BufRead, BufReader};
use std::process::Child;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{fs, thread};

use tadb_tests::{Fixture, command};

const GUN: &str = "[GUN]{ID=7;ballistic=1;range=100;}";

struct Watching {
    child: Child,
    /// Both streams.
    lines: Receiver<String>,
}

impl Watching {
    fn start(game: &Fixture, args: &[&str]) -> Self {
        let (reader, writer) = io::pipe().unwrap();
        let mut command = command();
        command.current_dir(game.root()).args(["build", "--watch"]).args(args);
        let child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|it| sender.send(it))
        });
        Self { child, lines }
    }

    /// All that is printed until a build that says `text` has ended.
    #[track_caller]
    fn until(&self, text: &str) -> String {
        let mut seen = String::new();
        while let Ok(line) = self.lines.recv_timeout(Duration::from_secs(60)) {
            seen += &(line.clone() + "\n");
            if line.starts_with("Watching") && seen.contains(text) {
                return seen;
            }
        }
        panic!("expected {text:?} in\n{seen}");
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[test]
fn follows_edits_and_survives_broken_ones() {
    let game = Fixture::new();
    game.file("m/weapons/w.tdf", GUN)
        .file("base/weapons/b.tdf", "[RAY]{ID=8;ballistic=1;range=5;}");
    let watching = Watching::start(&game, &["m"]);
    watching.until("Wrote");

    // As an editor saves: a new file takes the old one's place.
    game.file("saved", GUN.replace("100", "251 px"));
    fs::rename(game.path("saved"), game.path("m/weapons/w.tdf")).unwrap();
    let said = watching.until("Wrote");
    assert!(["number-prefix", "GUN", "range"].iter().all(|it| said.contains(it)), "{said}");

    let good = game.read("m/rules.tadb");
    game.file("m/weapons/w.tdf", b"\xEF\xBB\xBF[GUN]{}");
    watching.until("byte-order-mark");
    game.file("m/tadb.toml", "base = [");
    watching.until("tadb.toml:1");
    assert!(game.read("m/rules.tadb") == good);

    game.file("m/weapons/w.tdf", GUN).file("m/tadb.toml", "base = ['../base']");
    watching.until("RAY");
    game.edit("base/weapons/b.tdf", "range=5", "range=777");
    watching.until("777 px");
    game.file("m/units/bot.fbi", "[UNITINFO]{<C>UnitName=BOT;}");
    watching.until("BOT");
    game.tadb(["verify", "m/rules.tadb", "--against", "m"]).success();
}

#[test]
fn leaves_the_file_alone_when_no_rule_changed() {
    let game = Fixture::new();
    game.file("weapons/w.tdf", GUN);
    let watching = Watching::start(&game, &[]);
    watching.until("Wrote");
    let modified = || fs::metadata(game.path("rules.tadb")).unwrap().modified().unwrap();
    let before = modified();
    game.file(".saved", format!("// A comment.\n{GUN}"));
    fs::rename(game.path(".saved"), game.path("weapons/w.tdf")).unwrap();
    watching.until("No rule changed");
    assert_eq!(modified(), before);
}

#[test]
fn sees_a_config_file_and_a_base_that_appears() {
    let game = Fixture::new();
    game.file("m/weapons/w.tdf", GUN).file("elsewhere/c.toml", "");
    let watching = Watching::start(&game, &["m", "--config", "elsewhere/c.toml"]);
    watching.until("Wrote");
    game.file("elsewhere/c.toml", "base = ['../later/b.hpi']");
    watching.until("cannot read");
    game.archive("later/b.hpi", [("weapons/b.tdf", "[RAY]{ID=8;ballistic=1;}")]);
    watching.until("RAY");
}

#[cfg(unix)]
#[test]
fn follows_links_to_files_archives_and_bases() {
    let game = Fixture::new();
    let link = |target, link| std::os::unix::fs::symlink(target, game.path(link)).unwrap();
    let ray = |range| [("weapons/b.tdf", format!("[RAY]{{ID=8;ballistic=1;range={range};}}"))];
    game.file("shared/w.tdf", GUN).file("m/weapons/x", "").file("v1/x", "");
    game.archive("real.ufo", ray(1)).archive("v2/x.ufo", ray(333));
    link("../../shared/w.tdf", "m/weapons/w.tdf");
    link("../real.ufo", "v1/x.ufo");
    link("v1", "base");
    let watching = Watching::start(&game, &["m", "--base", "base"]);
    watching.until("Wrote");
    game.edit("shared/w.tdf", "100", "111");
    watching.until("111 px");
    game.archive("real.ufo", ray(222));
    watching.until("222 px");
    link("v2", "next");
    fs::rename(game.path("next"), game.path("base")).unwrap();
    watching.until("333 px");
}

#[test]
fn builds_again_when_a_page_or_a_named_file_comes_or_goes() {
    let game = Fixture::new();
    game.file("weapons/w.tdf", GUN);
    let watching = Watching::start(&game, &[]);
    watching.until("Wrote");
    for path in ["guis/tank1.gui", "scripts/tank.cob", "anims/tank.gaf", "unitpics/tank.pcx"] {
        game.file(path, "[GADGET0]{}");
        watching.until("No rule changed");
        fs::remove_file(game.path(path)).unwrap();
        watching.until("No rule changed");
    }
}

#[test]
fn is_not_set_off_by_reads_its_own_writes_or_a_link_loop() {
    for output in ["rules.tadb", "packs/new/", "weapons/out.bin"] {
        let game = Fixture::new();
        game.file("weapons/w.tdf", GUN);
        #[cfg(unix)]
        std::os::unix::fs::symlink("loop", game.file("art/a.gaf", "").path("art/loop")).unwrap();
        let watching = Watching::start(&game, &["-o", output]);
        watching.until("Wrote");
        game.file("log.txt", "no rules").tadb(["check"]).success();
        // Silence is the one thing that cannot be waited for. A slow machine only weakens this.
        let next = || watching.lines.recv_timeout(Duration::from_millis(500)).ok();
        assert_eq!([next().as_deref(), next().as_deref()], [Some(""), None], "{output}");
    }
}
