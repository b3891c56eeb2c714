//! `tadb slots`

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use crate::base::{listed, printable, ranges};
use crate::check::diagnostics::Locator;
use crate::check::lints::{free_classes, free_weapon_slots};
use crate::inspect::usage::Usage;
use crate::inspect::why;
use crate::rules::CLASS_SLOTS;
use crate::syntax::Section;
use clap::Args;
use tadb_runtime::Table;

use crate::cli::failure::{Outcome, Result};
use crate::cli::input::{Layers, Rules};
use crate::cli::terminal;
use crate::cli::terminal::{BOLD, Stream};

/// The original game's table. A pack does not say what profile it was made under.
const STOCK_WEAPON_SLOTS: u32 = 256;

/// The columns that the free ids are wrapped to.
const WIDTH: usize = 90;

#[derive(Args)]
#[command(after_help = "Example:\n  tadb slots mymod --base ~/totala")]
pub(crate) struct Slots {
    /// A folder, an archive or a pack
    #[arg(value_name = "SRC", default_value = ".")]
    source: PathBuf,
    #[command(flatten)]
    layers: Layers,
}

/// A table whose records choose their own ids.
struct Shelf {
    table: Table,
    title: &'static str,
    size: u32,
    taken: Vec<u32>,
    free: Vec<RangeInclusive<u32>>,
}

impl Slots {
    pub(crate) fn run(self) -> Result {
        let rules = self.layers.rules(&self.source)?;
        let pack = &rules.pack;
        let taken: Vec<_> = pack.weapons().map(|weapon| weapon.id.0).collect();
        let size = match &rules.compiled {
            Some(compiled) => compiled.game.settings().limits.weapons,
            None => taken.last().map_or(0, |last| last.saturating_add(1)).max(STOCK_WEAPON_SLOTS),
        };
        let weapons = Shelf {
            table: Table::Weapon,
            title: "Weapon ids",
            size,
            taken,
            free: free_weapon_slots(pack, size),
        };
        let classes = Shelf {
            table: Table::MovementClass,
            title: "Movement classes",
            size: CLASS_SLOTS,
            taken: pack.movement_classes().map(|class| class.id.0).collect(),
            free: free_classes(pack),
        };
        let usage = Usage::new(pack);
        terminal::print(|out| {
            weapons.write(out, &rules, &usage)?;
            if rules.compiled.is_none() {
                writeln!(
                    out,
                    "  (a pack does not say whether its engine has ids past {})",
                    size - 1
                )?;
            }
            writeln!(out)?;
            classes.write(out, &rules, &usage)
        })?;
        Ok(Outcome::Fine)
    }
}

impl Shelf {
    fn write(&self, out: &mut Stream, rules: &Rules, usage: &Usage<'_>) -> io::Result<()> {
        let (Self { table, title, size, taken, free }, bold) = (self, out.style(BOLD));
        writeln!(out, "{bold}{title}{bold:#}: {} of {size} taken", taken.len())?;

        let sources =
            rules.compiled.as_ref().map(|compiled| (compiled, Locator::new(&compiled.game)));
        let claims = sources
            .as_ref()
            .map_or_else(BTreeMap::new, |(compiled, _)| why::claims(&compiled.game, *table));
        let names: Vec<_> =
            rules.pack.rows(*table).map(|row| printable(table.name_of(row))).collect();
        let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);

        for (position, (id, name)) in taken.iter().zip(&names).enumerate() {
            let mut line = format!("{id:>6}  {name:width$}");
            let mut losers = Vec::new();
            if let Some((compiled, locator)) = &sources {
                let at = |section: Section<'_>| why::place(locator, section.span());
                let owner = compiled.origins.of(*table, position);
                line.extend(owner.map(|owner| format!("  {}", at(compiled.game.section(owner)))));
                let rivals =
                    claims.get(id).into_iter().flatten().filter(|rival| Some(rival.id()) != owner);
                losers.extend(rivals.map(|&loser| {
                    format!("over [{}], at {}", compiled.game.quote(loser.name()), at(loser))
                }));
            }
            let mut users: Vec<_> = usage.of(*table, *id).iter().map(|user| user.name).collect();
            users.sort_unstable();
            users.dedup();
            if !users.is_empty() {
                line += &format!("  used by {}", listed(users, 2));
            }
            writeln!(out, "{}", printable(line.trim_end()))?;
            losers.iter().try_for_each(|loser| writeln!(out, "{:10}{}", "", printable(loser)))?;
        }
        let options =
            textwrap::Options::new(WIDTH).word_splitter(textwrap::WordSplitter::NoHyphenation);
        let free = textwrap::wrap(&ranges(free.iter().cloned()), options).join("\n        ");
        writeln!(out, "  {bold}free{bold:#}  {}", if free.is_empty() { "none" } else { &free })
    }
}
