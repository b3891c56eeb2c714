//! `tadb slots`

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;
use tadb_runtime::{Table, Unit, UnitFlag, Value};

use crate::base::{listed, printable, ranges};
use crate::check::lints::{free_classes, free_weapon_slots};
use crate::cli::failure::{Outcome, Result};
use crate::cli::input::{self, Layers, Rules};
use crate::cli::terminal;
use crate::cli::terminal::{BOLD, Stream};
use crate::compile::Compilation;
use crate::inspect::usage::Usage;
use crate::rules::Outcome::Dropped;
use crate::rules::{CLASS_SLOTS, Reason, RecordId, keys_for_button, name_of};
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
        let size = match (&rules.compiled, pack.weapons().last()) {
            (Some(compiled), _) => compiled.game.settings().limits.weapons,
            (None, last) => last.map_or(0, |it| it.id.0.saturating_add(1)).max(STOCK_WEAPON_SLOTS),
        };
        let (usage, is_pack) = (Usage::new(pack), rules.compiled.is_none());
        let is_builder = |it: Unit<'_>| !it.menu.is_empty() || it.flags.has(UnitFlag::Builder);
        let builders = pack.units().enumerate().filter(|&(_, unit)| is_builder(unit));
        let builders: Vec<_> = builders.map(|(position, _)| position).collect();
        terminal::print(|out| {
            write_taken(out, &rules, &usage, Table::Weapon, ("Weapon ids", size))?;
            write_free(out, free_weapon_slots(pack, size))?;
            if is_pack {
                writeln!(
                    out,
                    "  (a pack does not say whether its engine has ids past {})",
                    size - 1
                )?;
            }
            writeln!(out)?;
            write_taken(
                out,
                &rules,
                &usage,
                Table::MovementClass,
                ("Movement classes", CLASS_SLOTS),
            )?;
            write_free(out, free_classes(pack))?;
            if !is_pack && !builders.is_empty() {
                writeln!(out)?;
                write_buttons(out, &rules, builders)?;
            }
            Ok(())
        })?;
        Ok(Outcome::Fine)
    }
}

/// Lists the records of a table of `size` slots, each with its users and those that lost to it.
fn write_taken(
    out: &mut Stream,
    Rules { pack, compiled }: &Rules,
    usage: &Usage<'_>,
    table: Table,
    (title, size): (&str, u32),
) -> io::Result<()> {
    let (rows, bold) = (pack.rows(table), out.style(BOLD));
    writeln!(out, "{bold}{title}{bold:#}: {} of {size} taken", rows.len())?;

    let mut losers_to = BTreeMap::<SectionId, Vec<SectionId>>::new();
    for decision in compiled.iter().flat_map(|compiled| compiled.decisions.iter()) {
        if let Dropped(Reason::SlotTaken { by, .. } | Reason::Repeated { first: by }) =
            decision.outcome
        {
            losers_to.entry(by).or_default().push(decision.node.section);
        }
    }
    let sources = compiled.as_ref().map(|it| (it, it.locator()));
    let width = rows.clone().map(|row| table.name_of(row).chars().count()).max().unwrap_or(0);
    for (position, row) in rows.enumerate() {
        let Some(Value::Int(id)) = row.field("id") else { continue };
        let (mut line, mut losers) =
            (format!("{id:>6}  {:width$}", table.name_of(row)), Vec::new());
        if let Some((Compilation { game, decisions, .. }, locator)) = &sources
            && let Some(owner) = decisions.of(table, position)
        {
            let at = |id: SectionId| {
                format!("{}:{}", game.file(id.file), locator.line(game.section(id).span()))
            };
            line += &format!("  {}", at(owner));
            for &loser in losers_to.get(&owner).into_iter().flatten() {
                let name = game.quote(game.section(loser).name());
                losers.push(format!("{:10}over [{name}], at {}", "", at(loser)));
            }
        }
        let users = BTreeSet::from_iter(usage.of(table, id as u32).iter().map(|user| user.name));
        if !users.is_empty() {
            line += &format!("  used by {}", listed(users, 2));
        }
        writeln!(out, "{}", printable(&line).trim_end())?;
        losers.iter().try_for_each(|loser| terminal::write_line(out, loser))?;
    }
    Ok(())
}

fn write_free(out: &mut Stream, free: Vec<RangeInclusive<u32>>) -> io::Result<()> {
    let options =
        textwrap::Options::new(WIDTH).word_splitter(textwrap::WordSplitter::NoHyphenation);
    let (free, bold) = (textwrap::wrap(&ranges(free), options).join("\n        "), out.style(BOLD));
    writeln!(out, "  {bold}free{bold:#}  {}", if free.is_empty() { "none" } else { &free })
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

    for unit in units {
        let free: Vec<_> =
            menus.free_buttons(unit).take_while(|it| it.0 <= menus.page_count(unit) + 1).collect();
        let pages = free.chunk_by(|a, b| a.0 == b.0).map(|page| {
            let runs = page.chunk_by(|a, b| a.1 + 1 == b.1);
            let runs = runs.map(|run| run[0].1.into()..=run[run.len() - 1].1.into());
            let [(menu, number), (button, _)] = keys_for_button(page[0].0, page[0].1);
            format!("{menu}={number} {button}={}", ranges(runs))
        });
        let name = printable(name_of(&rules.pack, RecordId::new(Table::Unit, unit)));
        let free = Vec::from_iter(pages).join("; ");
        writeln!(out, "  {name:12}  {}", if free.is_empty() { "none" } else { &free })?;
    }
    Ok(())
}
