//! A small engine that maps a pack, and reloads it when its hash changes.
//!
//! ```text
//! cargo run -- build examples/mod-v1 -o target/packs/
//! cargo run --example engine target/packs
//! ```
//!
//! Then build `examples/mod-v2` into the same folder, and press Enter.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use tadb_runtime::Pack;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const PROMPT: &str = "Press Enter to look for new rules.";

fn main() -> Result<()> {
    let path = PathBuf::from(env::args_os().nth(1).ok_or("usage: engine PACK-OR-FOLDER")?);
    let mut rules = open(&path)?;
    play(&rules);
    println!("{PROMPT}");

    for line in io::stdin().lines() {
        line?;
        match open(&path) {
            Err(error) => println!("Keeping the old rules: {error}"),
            Ok(new) if new.hashes().content == rules.hashes().content => {
                println!("The rules are unchanged.");
            }
            Ok(new) => {
                compare(&rules, &new);
                rules = new;
                play(&rules);
            }
        }
        println!("{PROMPT}");
    }
    Ok(())
}

#[expect(unsafe_code, reason = "mapping a file")]
fn open(path: &Path) -> Result<Pack<'static>> {
    let file = if path.is_dir() { newest_pack(path)? } else { path.to_owned() };
    // SAFETY: only `tadb build` writes packs, and it never changes a file in place.
    Ok(unsafe { Pack::map(file) }?)
}

/// Windows will not replace a mapped file, so `tadb build -o DIR/` gives each pack its own name.
fn newest_pack(folder: &Path) -> Result<PathBuf> {
    let mut packs = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "tadb") {
            packs.push((fs::metadata(&path)?.modified()?, path));
        }
    }
    Ok(packs.into_iter().max().ok_or("the folder holds no pack")?.1)
}

/// Ids may shift from one pack to the next, so units are matched by name.
fn compare(old: &Pack, new: &Pack) {
    let plays_alike = old.hashes().gameplay == new.hashes().gameplay;
    println!("The new rules play {}.", if plays_alike { "alike" } else { "differently" });
    for unit in new.units() {
        let name = unit.unitname().escape_debug();
        match old.unit(unit.unitname()) {
            None => println!("  {name} is new"),
            Some(before) if before.hashes() != unit.hashes() => println!("  {name} changed"),
            Some(_) => {}
        }
    }
}

fn play(rules: &Pack) {
    println!("Playing by {:.16}", rules.hashes().content);
    for commander in rules.sides().filter_map(|side| side.commander()) {
        for weapon in commander.weapons() {
            let (who, what) = (commander.name().escape_debug(), weapon.name().escape_debug());
            let (ticks, damage) = (weapon.reloadtime.0, weapon.default_damage());
            println!("  {who} fires {what} every {ticks} ticks, for {damage}");
        }
    }
}
