//! Two weapons that claim one slot, and the slots that are free.

use std::ops::{Range, RangeInclusive};

use foldhash::HashMap;
use tadb_runtime::Pack;
use tadb_schema::Table;

use super::Rules;
use super::references::Miss;
use super::repeats::packer_order;
use crate::base::{Span, listed, ranges};
use crate::check::Checker;
use crate::check::diagnostics::{Code, Fault};
use crate::input::game::Game;
use crate::rules::{CLASS_SLOTS, damage_keys};
use crate::syntax::{KeyValue, Section};

/// The runs of free slots in a table of `slots`. Slot 0 means no weapon, and is never offered.
pub(crate) fn free_weapon_slots(pack: &Pack<'_>, slots: u32) -> Vec<RangeInclusive<u32>> {
    free_runs(pack.weapons().map(|weapon| weapon.id.0), 1..slots)
}

/// The runs of free movement classes.
pub(crate) fn free_classes(pack: &Pack<'_>) -> Vec<RangeInclusive<u32>> {
    free_runs(pack.movement_classes().map(|class| class.id.0), 0..CLASS_SLOTS)
}

fn free_runs(taken: impl Iterator<Item = u32>, slots: Range<u32>) -> Vec<RangeInclusive<u32>> {
    let mut next = slots.start;
    let taken = taken.chain([slots.end]);
    let gaps = taken.filter_map(|slot| {
        let start = std::mem::replace(&mut next, slot.saturating_add(1));
        (start < slot).then(|| start..=slot - 1)
    });
    gaps.collect()
}

/// Where a weapon asks for its slot.
fn id_of(weapon: Section<'_>) -> Span {
    weapon.get("id").map_or(weapon.span(), KeyValue::value_span)
}

/// A replaced weapon is reported once, with its users, who then stay silent.
pub(super) fn check_replaced(cx: &mut Checker<'_>, rules: Rules<'_>, misses: &[Miss<'_>]) {
    let (game, all) = (rules.game, Vec::from_iter(rules.decisions.replaced()));
    if all.is_empty() {
        return;
    }
    let mut users: HashMap<String, Vec<&Miss<'_>>> = HashMap::default();
    for miss in misses.iter().filter(|miss| miss.table == Table::Weapon) {
        users.entry(miss.name.to_ascii_lowercase()).or_default().push(miss);
    }
    let free = free_weapon_slots(rules.pack, game.settings().limits.weapons);
    for rivals in all.chunk_by(|a, b| a.slot == b.slot) {
        let winners_id = id_of(game.section(rivals[0].winner));
        for it in rivals {
            let name = game.section(it.loser).name();
            let users = users.remove(&game.decode(name).to_ascii_lowercase()).unwrap_or_default();
            replaced(cx, rules.pack, &free, it, winners_id, &users);
            cx.mark_lost(Table::Weapon, name, None);
        }
    }
}

/// How a mod makes units use its own weapon, where a base has one of the same name.
pub(super) fn how_to_override(game: &Game, own: Section<'_>, other: Section<'_>) -> Option<String> {
    let [own, other] = [own, other].map(|section| game.file(section.id().file));
    let rank = |layer| game.sources().layers().iter().position(|it| std::ptr::eq(&**it, layer));
    let path = other.path();
    (!own.in_base() && other.in_base()).then(|| match rank(own.layer()) < rank(other.layer()) {
        true => format!("hide {path} with a file of that name, which has this weapon and the others of that file"),
        false => format!(
            "give it a name and an `ID` of its own, and name it in the units; to hide {path}, the mod would have to mount before {}",
            other.layer()
        ),
    })
}

/// `users` are the references that find nothing because the loser is gone.
fn replaced(
    cx: &mut Checker<'_>,
    pack: &Pack<'_>,
    free: &[RangeInclusive<u32>],
    it: &crate::rules::ReplacedWeapon,
    winners_id: Span,
    users: &[&Miss<'_>],
) {
    let (game, slot) = (cx.game, it.slot);
    let [loser, winner] = [it.loser, it.winner].map(|id| game.section(id));
    let [lost, kept] = [loser, winner].map(|section| game.quote(section.name()));
    let file = game.file(winner.id().file);
    let archive = file.archive().and_then(|path| path.file_name());
    let holder = archive.map_or_else(|| file.path(), |name| name.to_string_lossy());

    // The fault is shown where the author can mend it.
    let loser_is_own = !game.file(loser.id().file).in_base() && file.in_base();
    let mut places = [
        (winners_id, "this takes the slot, being listed later"),
        (id_of(loser), "this is replaced"),
    ];
    if loser_is_own {
        places.reverse();
    }
    cx.warn(Code::WeaponReplaced, places[0].0, || {
        let is_namesake = lost.eq_ignore_ascii_case(&kept);
        let (what, the) = match is_namesake {
            true => (format!("one [{lost}] has no effect"), "the "),
            false => (consequence(pack, &lost, users), ""),
        };
        let mut fault = Fault::new(format!(
            "{what}: slot {slot} is taken by {the}[{kept}] in {holder}"
        ))
        .label(places[0].1)
        .also(places[1].0, places[1].1)
        .note_if(is_namesake, "nobody is disarmed, since the two sections share a name")
        .note_if(
            damage_keys(loser).len() > 1,
            "in the original executable the replaced weapon's damage to named units survives",
        );
        // A mod's unit is disarmed even where both weapons are its base's.
        if let Some(user) = users.iter().find(|user| !game.file(user.span.file).in_base()) {
            fault = fault.also(user.span, "this finds nothing");
        }

        let after = free.partition_point(|run| *run.end() < slot);
        let nearest =
            ranges(free[after..].iter().chain(free[..after].iter().rev()).take(3).cloned());
        // A name finds one weapon, so another `ID` would leave the units with whichever is lower.
        let [own, other] = if loser_is_own { [loser, winner] } else { [winner, loser] };
        fault.help(match &*nearest {
            _ if is_namesake => how_to_override(game, own, other)
                .unwrap_or_else(|| "delete the one that is not wanted".to_owned()),
            "" => "no id is free: remove a weapon".to_owned(),
            _ => format!("give one of the two another `ID`. Free ids: {nearest}"),
        })
    });
    packer_order(cx, winner.span(), loser.span(), &format!("weapon for slot {slot}"));
}

fn consequence(pack: &Pack<'_>, lost: &str, users: &[&Miss<'_>]) -> String {
    let mut names: Vec<_> = users.iter().map(|user| user.user).collect();
    names.sort_unstable();
    names.dedup();
    let is_disarmed = |user: &&Miss<'_>| {
        user.key.starts_with("weapon")
            && pack.unit(user.user).is_some_and(|unit| unit.weapons().next().is_none())
    };
    match names[..] {
        [] => format!("[{lost}] is not loaded"),
        [name] if users.iter().all(is_disarmed) => {
            format!("{name} loses its only weapon, [{lost}]")
        }
        [name] => format!("{name} loses [{lost}]"),
        _ => format!("{} lose [{lost}]", listed(names, 6)),
    }
}
