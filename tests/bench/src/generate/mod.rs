//! Invents mods of any size, with the stock game's mix of files, keys and text.
//! Invariant: the same [`Spec`] gives the same bytes, and a clean mod draws no warning.

mod features;
mod gamedata;
mod names;
mod units;
mod weapons;
mod writer;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use clap::{Args, value_parser};

use self::writer::Writer;

/// The mod to invent.
#[derive(Args, Clone, Copy)]
pub(crate) struct Spec {
    /// How many units; features, sounds, translations and menus grow with them
    #[arg(long, default_value_t = Spec::STOCK.units, value_parser = value_parser!(u32).range(2..=16_000))]
    pub(crate) units: u32,

    /// How many weapons [default: as many to a unit as in the stock game]
    #[arg(long, value_parser = value_parser!(u32).range(1..=16_000))]
    pub(crate) weapons: Option<u32>,

    /// Fill it with names that find nothing, slips of the pen and clashes
    #[arg(long)]
    pub(crate) faulty: bool,

    /// Write its next version: a balance release that changes a tenth of the units
    #[arg(long)]
    pub(crate) revised: bool,

    /// Another seed gives another mod
    #[arg(long, default_value_t = Spec::STOCK.seed)]
    pub(crate) seed: u64,
}

impl Spec {
    /// The size of Total Annihilation with its expansions.
    pub(crate) const STOCK: Self =
        Self { units: 278, weapons: None, faulty: false, revised: false, seed: 1 };

    /// How many this mod has of something that the stock game has `stock` of.
    fn scaled(&self, stock: u32) -> u32 {
        (stock * self.units).div_ceil(Self::STOCK.units)
    }

    fn weapons(&self) -> u32 {
        self.weapons.unwrap_or(self.scaled(198))
    }

    fn sound_categories(&self) -> u32 {
        self.scaled(120)
    }
}

/// Writes the mod into `folder`, which must be new: old files would mix with it or be lost.
pub(crate) fn write(spec: &Spec, folder: &Path) -> Result<()> {
    fs::create_dir(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    for (path, bytes) in files(spec) {
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, bytes)?;
    }
    Ok(())
}

fn files(spec: &Spec) -> Vec<(String, Vec<u8>)> {
    let mut out = Writer::new(*spec);
    units::write(&mut out);
    weapons::write(&mut out);
    features::write(&mut out);
    gamedata::write(&mut out);

    out.line("[limits]");
    out.line(format_args!("units = {}", spec.units.max(511)));
    out.line(format_args!("weapons = {}", spec.weapons().max(256)));
    out.save("tadb.toml");
    out.into_files()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_seed_alone_decides_the_bytes() {
        assert!(files(&Spec::STOCK) == files(&Spec::STOCK));
        assert!(files(&Spec::STOCK) != files(&Spec { seed: 2, ..Spec::STOCK }));
    }

    #[test]
    fn the_default_is_within_a_tenth_of_the_stock_game() {
        let files = files(&Spec::STOCK);
        let bytes: usize = files.iter().map(|(_, bytes)| bytes.len()).sum();
        assert!(files.len().abs_diff(615) < 61, "{} files", files.len());
        assert!(bytes.abs_diff(1_310_000) < 131_000, "{bytes} bytes");
    }

    #[test]
    fn a_revision_changes_a_tenth_of_the_units_and_nothing_else() {
        let (old, new) = (files(&Spec::STOCK), files(&Spec { revised: true, ..Spec::STOCK }));
        assert_eq!(old.iter().zip(&new).filter(|(old, new)| old != new).count(), 28);
    }
}
