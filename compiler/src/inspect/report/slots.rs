//! The weapon table as a map: blocks of 16 by 16 slots.

use std::collections::BTreeSet;

use askama::Template;
use tadb_runtime::WeaponId;

use super::Input;
use super::cell::{Anchor, Cell};
use super::page::{Tab, html};
use super::paths::Shortener;
use crate::base::ranges;
use crate::check::lints::free_weapon_slots;
use crate::syntax::SectionId;

pub(super) const TAB: Tab = Tab { id: "slots", label: "Weapon slots" };

const BLOCK: u32 = 256;

#[derive(Template)]
#[template(path = "slots.html")]
struct SlotMap<'a> {
    slots: u32,
    taken: usize,
    free: usize,
    free_ranges: String,
    /// Only sources say how many slots there are, and which weapons lost theirs.
    has_sources: bool,
    /// The first block, and every other that holds a weapon.
    blocks: Vec<Vec<Slot<'a>>>,
    replaced: usize,
    replacements: Vec<LostSlot<'a>>,
}

struct Slot<'a> {
    number: u32,
    weapon: Option<(Anchor<'a>, Cell<'a>)>,
    is_replaced: bool,
}

/// A section that lost its slot, and the weapon that has it.
struct LostSlot<'a> {
    slot: u32,
    loser: String,
    winner: Cell<'a>,
    /// The file and the layer of the loser, and of the winner.
    places: [String; 2],
}

pub(super) fn views(rules: &Input<'_>) -> Vec<String> {
    let pack = rules.pack;
    let mut used: Vec<_> = pack.weapons().map(|weapon| weapon.id.0 / BLOCK).chain([0]).collect();
    used.sort_unstable();
    used.dedup();
    let slots = match rules.compiled {
        Some(compiled) => compiled.game.settings().limits.weapons,
        None => used.last().map_or(BLOCK, |block| (block + 1).saturating_mul(BLOCK)),
    };

    let replacements = replacements(rules);
    let replaced: BTreeSet<_> = replacements.iter().map(|it| it.slot).collect();
    let slot = |number| Slot {
        number,
        weapon: pack
            .weapon(WeaponId(number))
            .map(|it| (Anchor::Weapon(number), Cell::text(it.section()))),
        is_replaced: replaced.contains(&number),
    };
    let block = |block: &u32| (block * BLOCK..slots).take(BLOCK as usize).map(slot).collect();

    let free = free_weapon_slots(pack, slots);
    vec![html(&SlotMap {
        slots,
        taken: pack.weapons().len(),
        free: free.iter().map(|run| run.clone().count()).sum(),
        free_ranges: ranges(free),
        has_sources: rules.compiled.is_some(),
        blocks: used.iter().map(block).collect(),
        replaced: replaced.len(),
        replacements,
    })]
}

fn replacements<'a>(rules: &Input<'a>) -> Vec<LostSlot<'a>> {
    let Some(compiled) = rules.compiled else { return Vec::new() };
    let (game, paths) = (&compiled.game, Shortener::new(&[compiled]));
    let place = |section: SectionId| {
        let file = game.file(section.file);
        format!("{} in {}", file.path(), paths.shorten(file.layer().to_string()))
    };
    let replacements = compiled.decisions.replaced().map(|it| LostSlot {
        slot: it.slot,
        loser: game.quote(game.section(it.loser).name()),
        winner: rules.pack.weapon(WeaponId(it.slot)).map(Cell::weapon).unwrap_or_default(),
        places: [it.loser, it.winner].map(place),
    });
    replacements.collect()
}
