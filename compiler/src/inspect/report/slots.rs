//! The weapon table as a map: blocks of 16 by 16 slots.

use std::collections::BTreeMap;

use askama::Template;
use tadb_runtime::WeaponId;

use super::Rules;
use super::cell::{Anchor, Cell};
use super::listing::Column::{Numbers, Words};
use super::listing::Listing;
use super::page::{Tab, html};
use crate::base::ranges;
use crate::check::lints::free_weapon_slots;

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
    losers: Listing<'a>,
}

struct Slot<'a> {
    number: u32,
    weapon: Option<(Anchor<'a>, Cell<'a>)>,
    is_replaced: bool,
}

/// A section that lost its slot.
struct Loser {
    name: String,
    file: String,
}

pub(super) fn views(rules: &Rules<'_>) -> Vec<String> {
    let pack = rules.pack;
    let mut used: Vec<_> = pack.weapons().map(|weapon| weapon.id.0 / BLOCK).chain([0]).collect();
    used.sort_unstable();
    used.dedup();
    let slots = match rules.compiled {
        Some(compiled) => compiled.game.settings().limits.weapons,
        None => used.last().map_or(BLOCK, |block| (block + 1).saturating_mul(BLOCK)),
    };

    let losers = losers(rules);
    let slot = |number| Slot {
        number,
        weapon: pack
            .weapon(WeaponId(number))
            .map(|it| (Anchor::Weapon(number), Cell::text(it.section()))),
        is_replaced: losers.contains_key(&number),
    };
    let block = |block: &u32| (block * BLOCK..slots).take(BLOCK as usize).map(slot).collect();
    let rows = losers.iter().flat_map(|(&slot, losers)| {
        losers.iter().map(move |loser| {
            let winner = pack.weapon(WeaponId(slot)).map(Cell::weapon).unwrap_or_default();
            [Cell::text(&loser.name), Cell::text(&loser.file), winner, Cell::of(slot)]
        })
    });

    let free = free_weapon_slots(pack, slots);
    vec![html(&SlotMap {
        slots,
        taken: pack.weapons().len(),
        free: free.iter().map(|run| run.clone().count()).sum(),
        free_ranges: ranges(free),
        has_sources: rules.compiled.is_some(),
        blocks: used.iter().map(block).collect(),
        replaced: losers.len(),
        losers: Listing::new(
            [Words("Weapon"), Words("File"), Words("Replaced by"), Numbers("Slot", "")],
            rows,
        ),
    })]
}

fn losers(rules: &Rules<'_>) -> BTreeMap<u32, Vec<Loser>> {
    let mut losers = BTreeMap::<_, Vec<_>>::new();
    let Some(compiled) = rules.compiled else { return losers };
    let game = &compiled.game;
    for &(slot, section) in compiled.origins.replaced_weapons() {
        losers.entry(slot).or_default().push(Loser {
            name: game.quote(game.section(section).name()),
            file: game.file(section.file).path().into_owned(),
        });
    }
    losers
}
