//! The least that an engine does: it opens a pack and looks up a unit.

use std::env;
use std::error::Error;

use tadb_runtime::Pack;

#[expect(unsafe_code, reason = "mapping a file")]
fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().collect();
    let [_, path, name] = &arguments[..] else { return Err("usage: hit_points PACK UNIT".into()) };
    // SAFETY: only `tadb build` writes packs, and it never changes a file in place.
    let pack = unsafe { Pack::map(path) }.map_err(|error| error.to_string())?;
    let unit = pack.unit(name).ok_or("no such unit")?;
    println!("{}: {} hit points", unit.name().escape_debug(), unit.maxdamage);
    Ok(())
}
