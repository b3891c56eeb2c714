//! `tadb slots`

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;
use tadb_runtime::{Table, UnitFlag};

use crate::base::{listed, printable, ranges};
use crate::check::diagnostics::Locator;
use crate::check::lints::{free_classes, free_weapon_slots};
use crate::cli::failure::{Outcome, Result};
use crate::cli::input::{self, Layers, Rules};
use crate::cli::terminal;
use crate::cli::terminal::{BOLD, Stream};
use crate::inspect::usage::Usage;
use crate::rules::{CLASS_SLOTS, Outcome as Decided, Reason, keys_for_button};
use crate::syntax::SectionId;

/// The original game's table. A pack does not say what profile it was made under.
const STOCK_WEAPON_SLOTS: u32 = 256;

/// The columns that the free ids are wrapped to.
const WIDTH: usize = 90;

#[derive(Args)]
#[command(after_help = "\
Examples:
  tadb slots mymod --base ~/totala
  tadb slots mymod --base ~/totala --builder ARMLAB      Only its free buttons")]
pub(crate) struct Slots {
    /// A folder, an archive or a pack
    #[arg(value_name = "SRC", default_value = ".")]
    source: PathBuf,
    /// List only the free buttons of this unit
    #[arg(long, value_name = "UNIT")]
    builder: Option<String>,
    #[command(flatten)]
    layers: Layers,
}

/// A table whose records choose their own ids.
struct SlotTable {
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
        if let Some(name) = &self.builder {
            input::refuse_pack(&self.source)?;
            let Some((unit, _)) = input::find_record(pack, Table::Unit, name) else {
                return Ok(Outcome::Findings);
            };
            return terminal::print(|out| write_buttons(out, &rules, [unit]))
                .map(|()| Outcome::Fine);
        }
        let taken: Vec<_> = pack.weapons().map(|weapon| weapon.id.0).collect();
        let size = match &rules.compiled {
            Some(compiled) => compiled.game.settings().limits.weapons,
            None => taken.last().map_or(0, |last| last.saturating_add(1)).max(STOCK_WEAPON_SLOTS),
        };
        let weapons = SlotTable {
            table: Table::Weapon,
            title: "Weapon ids",
            size,
            taken,
            free: free_weapon_slots(pack, size),
        };
        let classes = SlotTable {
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
            classes.write(out, &rules, &usage)?;
            let builders: Vec<_> = (0..)
                .zip(pack.units())
                .filter(|(_, it)| !it.menu.is_empty() || it.flags.has(UnitFlag::Builder))
                .collect();
            if rules.compiled.is_some() && !builders.is_empty() {
                writeln!(out)?;
                write_buttons(out, &rules, builders.into_iter().map(|(position, _)| position))?;
            }
            Ok(())
        })?;
        Ok(Outcome::Fine)
    }
}

impl SlotTable {
    fn write(&self, out: &mut Stream, rules: &Rules, usage: &Usage<'_>) -> io::Result<()> {
        let (Self { table, title, size, taken, free }, bold) = (self, out.style(BOLD));
        writeln!(out, "{bold}{title}{bold:#}: {} of {size} taken", taken.len())?;

        let sources =
            rules.compiled.as_ref().map(|compiled| (compiled, Locator::new(&compiled.game)));
        let mut losers_to = BTreeMap::<SectionId, Vec<SectionId>>::new();
        for decision in rules.compiled.iter().flat_map(|compiled| compiled.decisions.iter()) {
            if let Decided::Dropped(
                Reason::SlotTaken { by: winner, .. } | Reason::Repeated { first: winner },
            ) = decision.outcome
            {
                losers_to.entry(winner).or_default().push(decision.node.section);
            }
        }
        let names: Vec<_> =
            rules.pack.rows(*table).map(|row| printable(table.name_of(row))).collect();
        let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);

        for (position, (id, name)) in taken.iter().zip(&names).enumerate() {
            let mut line = format!("{id:>6}  {name:width$}");
            let mut losers = Vec::new();
            if let Some((compiled, locator)) = &sources {
                let (game, owner) = (&compiled.game, compiled.decisions.of(*table, position));
                let at = |id: SectionId| {
                    let line = locator.line_at(id.file, game.section(id).span().range().start).0;
                    format!("{}:{line}", game.file(id.file))
                };
                line.extend(owner.map(|owner| format!("  {}", at(owner))));
                let rivals = owner.and_then(|owner| losers_to.get(&owner)).into_iter().flatten();
                losers.extend(rivals.map(|&it| {
                    format!("over [{}], at {}", game.quote(game.section(it).name()), at(it))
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

/// For the unit at each position: the free buttons of its pages, and of the first page after them.
fn write_buttons(
    out: &mut Stream,
    rules: &Rules,
    units: impl IntoIterator<Item = usize>,
) -> io::Result<()> {
    let Some(menus) = rules.compiled.as_ref().map(|compiled| &compiled.decisions.menus) else {
        return Ok(());
    };
    let bold = out.style(BOLD);
    writeln!(out, "{bold}Free buttons{bold:#}, as a download entry names them")?;
    if !menus.has_pages {
        writeln!(out, "  (a guess: the game's own pages are in no layer)")?;
    }
    let all = rules.pack.rows(Table::Unit);
    for unit in units {
        let free: Vec<_> =
            menus.free_buttons(unit).take_while(|it| it.0 <= menus.page_count(unit) + 1).collect();
        let pages = free.chunk_by(|a, b| a.0 == b.0).map(|page| {
            let runs = page
                .chunk_by(|a, b| a.1 + 1 == b.1)
                .map(|run| run[0].1.into()..=run[run.len() - 1].1.into());
            let [(menu, number), (button, _)] = keys_for_button(page[0].0, page[0].1);
            format!("{menu}={number} {button}={}", ranges(runs))
        });
        let (name, free) = (
            all.get(unit).map_or("", |row| Table::Unit.name_of(row)),
            Vec::from_iter(pages).join("; "),
        );
        writeln!(
            out,
            "  {:12}  {}",
            printable(name),
            if free.is_empty() { "none" } else { &free }
        )?;
    }
    Ok(())
}
