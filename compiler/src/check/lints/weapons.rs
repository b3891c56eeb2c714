//! Weapons that do not load, or that cannot work.

use foldhash::HashMap;
use tadb_runtime::{Pack, WeaponFlag};
use tadb_schema::records::Weapon;
use tadb_schema::{Field, Table};

use super::slots::how_to_override;
use super::{OVERWRITES, Rules, headers};
use crate::base::listed;
use crate::check::diagnostics::{Code, Fault, Level};
use crate::check::{Checker, run_on};
use crate::input::settings::Folder;
use crate::rules::{DAMAGE_SECTION, Outcome};
use crate::syntax::{KeyValue, Section, number};

/// A section with no `ID`, or one outside the table.
pub(super) fn skipped(cx: &mut Checker<'_>, section: Section<'_>, id: Option<KeyValue<'_>>) {
    cx.mark_lost(Table::Weapon, section.name(), None);
    if headers::is_unclosed(section) || id.is_none() && run_on::swallows(section, "id") {
        return;
    }
    let (name, last) = (cx.game.quote(section.name()), cx.game.settings().limits.weapons - 1);
    cx.warn(Code::WeaponSkipped, id.map_or(section.span(), KeyValue::value_span), || {
        let why = match id {
            Some(id) => format!("its ID {} is outside 0-{last}", number::int(id.value())),
            None => "it has no `ID`".to_owned(),
        };
        Fault::new(format!("[{name}] {OVERWRITES}: {why}"))
            .note("the pack leaves it out")
            .help("give it a free id; `tadb slots` lists them")
    });
}

fn reused_names(cx: &mut Checker<'_>, rules: Rules<'_>) {
    let game = rules.game;
    let reused = rules.decisions.iter().filter_map(|it| match it.outcome {
        Outcome::Shadowed { table: Table::Weapon, first } => Some([first, it.node.section]),
        _ => None,
    });
    let slots = rules.with_sections::<Weapon>().map(|(weapon, it)| (it.id(), weapon.id));
    let slots = std::cell::LazyCell::new(|| HashMap::from_iter(slots));
    for ids in reused {
        let [first, later] = ids.map(|id| game.section(id));
        cx.warn(Code::WeaponNameReused, later.span(), || {
            let (name, [first_slot, slot]) = (game.quote(later.name()), ids.map(|id| slots[&id]));
            let why = format!("that name finds slot {first_slot}");
            let help = how_to_override(game, later, first);
            Fault::new(format!("nothing can use [{name}] in slot {slot}: {why}"))
                .also(first.span(), "the lowest slot wins")
                .help(help.as_deref().unwrap_or("rename one of the two"))
        });
    }
}

pub(super) fn name_cut(cx: &mut Checker<'_>, section: Section<'_>, width: usize) {
    if headers::is_unclosed(section) {
        return;
    }
    cx.mark_lost(Table::Weapon, section.name(), None);
    let name = cx.game.quote(section.name());
    cx.warn(Code::TextCut, section.span().part(width..section.name().len()), || {
        Fault::new(format!("[{name}] {OVERWRITES}: a weapon's name has room for {width} bytes"))
            .note("the pack cuts it, so that no unit can name it in full")
            .help("shorten it")
    });
}

pub(super) fn unpaired_art(cx: &mut Checker<'_>, entry: KeyValue<'_>, field: &Field) {
    let (weapon, missing) = (entry.section(), field.only_with);
    if !run_on::is_swallowed_or_misspelt(weapon, missing) {
        let [name, key] = [weapon.name(), entry.key()].map(|text| cx.game.quote(text));
        cx.warn(Code::UnpairedArt, entry.key_span(), || {
            Fault::new(format!(
                "[{name}] draws no such explosion: the game reads `{key}` only beside `{missing}`"
            ))
        });
    }
}

/// Damage that fits 16 bits, but that engines disagree on the sign of.
fn check_damage_signs(cx: &mut Checker<'_>, weapon: Section<'_>) {
    for entry in weapon.section(DAMAGE_SECTION).into_iter().flat_map(Section::entries) {
        if let amount @ 32_768..=65_535 = number::wide_int(entry.value()).value {
            cx.warn(Code::ValueWraps, entry.value_span(), || {
                let signed = amount as i16;
                Fault::new(format!("damage of {amount} is {signed} in engines that keep it signed"))
                    .help("keep damage within 0-32767")
            });
        }
    }
}

/// `gamedata/weapons.tdf` is Cavedog's reference, and has copies of real weapons. Others are lost.
pub(super) fn check_reference_file(cx: &mut Checker<'_>, pack: &Pack<'_>) {
    let game = cx.game;
    let sections = game.gamedata("weapons").into_iter().flat_map(Section::sections);
    let lost: Vec<_> =
        sections.filter(|section| pack.weapon(&game.decode(section.name())).is_none()).collect();
    let Some(first) = lost.first() else { return };
    lost.iter().for_each(|section| cx.mark_lost(Table::Weapon, section.name(), None));
    cx.warn(Code::WeaponNotLoaded, first.span(), || {
        let names =
            listed(lost.iter().map(|section| format!("[{}]", game.quote(section.name()))), 4);
        Fault::new(format!("the game does not load {names}: it never opens this file"))
            .help(format!("put weapons in {}/", game.settings().folders.name(Folder::Weapons)))
    });
}

/// For each slot, whether some unit has it as one of its three weapons.
pub(super) fn fired_slots(rules: Rules<'_>) -> Vec<bool> {
    let mut is_fired = vec![false; rules.game.settings().limits.weapons as usize];
    let weapons = rules.pack.units().flat_map(|unit| [unit.weapon1, unit.weapon2, unit.weapon3]);
    weapons.filter_map(|it| it.id()).for_each(|slot| is_fired[slot.0 as usize] = true);
    is_fired
}

pub(super) fn check(cx: &mut Checker<'_>, rules: Rules<'_>) {
    reused_names(cx, rules);
    let is_fired = fired_slots(rules);
    for (weapon, section) in rules.with_sections::<Weapon>() {
        if weapon.list(weapon.damage).any(|line| i16::try_from(line.amount).is_err()) {
            check_damage_signs(cx, section);
        }
        let has_archetype = [WeaponFlag::Ballistic, WeaponFlag::LineOfSight, WeaponFlag::Dropped]
            .iter()
            .any(|&flag| weapon.flags.has(flag));
        // One that is written but misread or swallowed has been reported as that.
        let was_meant = || {
            ["ballistic", "lineofsight", "dropped"].iter().any(|key| {
                run_on::is_swallowed_or_misspelt(section, key)
                    || section.get(key).is_some_and(|it| it.value() != b"0")
            })
        };
        let harmless = weapon.flags.has(WeaponFlag::VLaunch)
            || !is_fired[weapon.id.0 as usize]
            || weapon.id.0 == 0;
        if !has_archetype && (harmless || !was_meant()) {
            cx.report(Level::note_if(harmless), Code::NoArchetype, section.span(), || {
                Fault::new(format!("nothing says how a shot of [{}] moves", weapon.section()))
                    .help("set `ballistic`, `lineofsight` or `dropped` to 1")
            });
        }
        if weapon.rendertype == 4 && weapon.sprite().is_none() {
            cx.report(Level::Note, Code::NoSprite, section.get("color").map_or(section.span(), KeyValue::value_span), || {
                Fault::new(format!("a shot of [{}] is invisible: `rendertype=4` has sprites only for colours 0 to 4", weapon.section()))
            });
        }
    }
}
