//! A small engine that starts from a game's folder, and reloads the rules when they change.
//!
//! ```text
//! cargo run -- init target/game
//! cargo run --example engine target/game target/cache
//! ```
//!
//! Then edit a unit in that folder or drop an archive into it, and press Enter.

use std::error::Error;
use std::{env, io};

use tadb::Request;
use tadb::runtime::Pack;

const PROMPT: &str = "Press Enter to look for new rules.";

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = env::args_os().collect();
    let [_, game, cache] = &arguments[..] else { return Err("usage: engine GAME CACHE".into()) };
    let request = Request::new(game);

    let loaded = tadb::load(&request, cache).map_err(|error| error.to_string())?;
    println!("The rules {}.", if loaded.rebuilt { "were compiled" } else { "came from the cache" });
    let mut rules = loaded.pack;
    play(&rules);
    println!("{PROMPT}");

    for line in io::stdin().lines() {
        line?;
        match tadb::load(&request, cache).map(|loaded| loaded.pack) {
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
    println!("Playing with {} units, by {:.16}", rules.units().len(), rules.hashes().content);
    for commander in rules.sides().filter_map(|side| side.commander()) {
        for weapon in commander.weapons() {
            let (who, what) = (commander.name().escape_debug(), weapon.name().escape_debug());
            let (ticks, damage) = (weapon.reloadtime.0, weapon.default_damage());
            println!("  {who} fires {what} every {ticks} ticks, for {damage}");
        }
    }
}
