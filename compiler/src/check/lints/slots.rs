//! Two weapons that claim one slot, and the slots that are free.

use std::ops::{Range, RangeInclusive};

use tadb_runtime::Pack;

use super::references::Miss;
use super::repeats::packer_order;
use crate::base::Span;
use crate::base::{listed, ranges};
use crate::check::diagnostics::{Code, Fault, Sink};
use crate::rules::{CLASS_SLOTS, Replaced};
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
pub(super) fn id_of(weapon: Section<'_>) -> Span {
    weapon.get("id").map_or(weapon.span(), KeyValue::value_span)
}

/// `users` are the references that find nothing because the loser is gone.
pub(super) fn replaced(
    sink: &mut Sink<'_>,
    pack: &Pack<'_>,
    free: &[RangeInclusive<u32>],
    it: &Replaced<'_>,
    winners_id: Span,
    users: &[&Miss<'_>],
) {
    let (game, Replaced { slot, loser, winner }) = (sink.game, *it);
    let [lost, kept] = [loser, winner].map(|section| game.quote(section.name()));
    let file = game.file(winner.id().file);
    let holder = file
        .archive()
        .and_then(|path| path.file_name())
        .map_or_else(|| file.path(), |name| name.to_string_lossy());

    // The fault is shown where the author can mend it.
    let loser_is_own = !game.file(loser.id().file).in_base() && file.in_base();
    let mut places = [
        (winners_id, "this takes the slot, being listed later"),
        (id_of(loser), "this is replaced"),
    ];
    if loser_is_own {
        places.reverse();
    }
    sink.warn(Code::WeaponReplaced, places[0].0, || {
        let fault = if lost.eq_ignore_ascii_case(&kept) {
            Fault::new(format!(
                "one [{lost}] has no effect: slot {slot} is taken by the [{kept}] in {holder}"
            ))
            .note("nobody is disarmed, since the two sections share a name")
        } else {
            Fault::new(format!(
                "{}: slot {slot} is taken by [{kept}] in {holder}",
                consequence(pack, &lost, users)
            ))
        };
        let had_targets = loser.section("DAMAGE").is_some_and(|damage| {
            damage.entries().any(|line| !line.key().eq_ignore_ascii_case(b"default"))
        });
        let fault = fault.label(places[0].1).also(places[1].0, places[1].1);
        let fault = fault.note_if(
            had_targets,
            "in the original executable the replaced weapon's damage to named units survives",
        );
        // A mod's unit is disarmed even where both weapons are its base's.
        let own_user = users.iter().find(|user| !game.file(user.span.file).in_base());
        let fault = own_user
            .into_iter()
            .fold(fault, |fault, user| fault.also(user.span, "this finds nothing"));

        let after = free.partition_point(|run| *run.end() < slot);
        let nearest = free[after..].iter().chain(free[..after].iter().rev()).take(3).cloned();
        fault.help(match ranges(nearest) {
            none if none.is_empty() => "no id is free: remove a weapon".to_owned(),
            some => format!("give one of the two another `ID`. Free ids: {some}"),
        })
    });
    packer_order(sink, winner.span(), loser.span(), &format!("weapon for slot {slot}"));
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
