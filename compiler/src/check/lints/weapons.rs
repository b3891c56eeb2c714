//! Weapons that do not load, or that cannot work.

use tadb_runtime::{Pack, WeaponFlag};
use tadb_schema::Table;
use tadb_schema::records::Weapon;

use super::{Rules, headers, slips};
use crate::base::listed;
use crate::check::diagnostics::{Code, Fault, Level, Sink};
use crate::syntax::{KeyValue, Section, number};

const OVERRUN: &str = "the original executable does not check, and overwrites other memory";

/// A section with no `ID`, or one outside the table.
pub(crate) fn skipped(sink: &mut Sink<'_>, section: Section<'_>, id: Option<KeyValue<'_>>) {
    sink.lose(Table::Weapon, section.name());
    if headers::is_unclosed(section) || id.is_none() && slips::swallows(section, "id") {
        return;
    }
    let (name, last) = (sink.game.quote(section.name()), sink.game.settings().limits.weapons - 1);
    sink.warn(Code::WeaponSkipped, id.map_or(section.span(), KeyValue::value_span), || {
        let why = match id {
            Some(id) => format!("its ID {} is outside 0-{last}", number::int(id.value())),
            None => "it has no `ID`".to_owned(),
        };
        Fault::new(format!("[{name}] is not loaded: {why}"))
            .note(OVERRUN)
            .help("give it a free id; `tadb slots` lists them")
    });
}

pub(crate) fn name_reused(
    sink: &mut Sink<'_>,
    (first_slot, first): (u32, Section<'_>),
    (slot, later): (u32, Section<'_>),
) {
    let name = sink.game.quote(later.name());
    sink.warn(Code::WeaponNameReused, later.span(), || {
        Fault::new(format!(
            "nothing can use [{name}] in slot {slot}: that name finds slot {first_slot}"
        ))
        .also(first.span(), "the lowest slot wins")
        .help("rename one of the two")
    });
}

pub(crate) fn name_cut(sink: &mut Sink<'_>, section: Section<'_>, width: usize) {
    if headers::is_unclosed(section) {
        return;
    }
    sink.lose(Table::Weapon, section.name());
    let name = sink.game.quote(section.name());
    sink.warn(Code::TextCut, section.span().part(width..section.name().len()), || {
        Fault::new(format!(
            "no unit can name [{name}] in full: a weapon's name is cut to {width} bytes"
        ))
        .note(OVERRUN)
        .help("shorten it")
    });
}

pub(crate) fn unpaired_art(
    sink: &mut Sink<'_>,
    weapon: Section<'_>,
    entry: KeyValue<'_>,
    missing: &str,
) {
    if !slips::loses(weapon, missing) {
        let [name, key] = [weapon.name(), entry.key()].map(|text| sink.game.quote(text));
        sink.warn(Code::UnpairedArt, entry.key_span(), || {
            Fault::new(format!(
                "[{name}] draws no such explosion: the game reads `{key}` only beside `{missing}`"
            ))
        });
    }
}

/// Damage that fits 16 bits, but that engines disagree on the sign of.
#[inline]
pub(crate) fn check_damage_sign(sink: &mut Sink<'_>, entry: KeyValue<'_>, amount: u16) {
    if i16::try_from(amount).is_err() && number::wide_int(entry.value()).value == i64::from(amount)
    {
        sink.warn(Code::ValueWraps, entry.value_span(), || {
            Fault::new(format!(
                "damage of {amount} is {} in engines that keep it signed",
                amount as i16
            ))
            .help("keep damage within 0-32767")
        });
    }
}

/// `gamedata/weapons.tdf` is Cavedog's reference, and has copies of real weapons. Others are lost.
pub(super) fn check_reference_file(sink: &mut Sink<'_>, pack: &Pack<'_>) {
    let game = sink.game;
    let sections = game.gamedata("weapons").into_iter().flat_map(Section::sections);
    let lost: Vec<_> =
        sections.filter(|section| pack.weapon(&game.decode(section.name())).is_none()).collect();
    let Some(first) = lost.first() else { return };
    lost.iter().for_each(|section| sink.lose(Table::Weapon, section.name()));
    sink.warn(Code::WeaponNotLoaded, first.span(), || {
        let names =
            listed(lost.iter().map(|section| format!("[{}]", game.quote(section.name()))), 4);
        Fault::new(format!("the game does not load {names}: it never opens this file")).help(
            format!(
                "put weapons in {}/",
                game.settings().folders.name(crate::input::settings::Folder::Weapons)
            ),
        )
    });
}

pub(super) fn check_linked(sink: &mut Sink<'_>, rules: Rules<'_>) {
    let mut is_fired = vec![false; sink.game.settings().limits.weapons as usize];
    for slot in rules
        .pack
        .units()
        .flat_map(|unit| [unit.weapon1, unit.weapon2, unit.weapon3])
        .filter_map(|it| it.id())
    {
        is_fired[slot.0 as usize] = true;
    }

    for (weapon, section) in rules.with_sections::<Weapon>() {
        let has_archetype = [WeaponFlag::Ballistic, WeaponFlag::LineOfSight, WeaponFlag::Dropped]
            .iter()
            .any(|&flag| weapon.flags.has(flag));
        // One that is written but misread or swallowed has been reported as that.
        let was_meant = || {
            ["ballistic", "lineofsight", "dropped"].iter().any(|key| {
                slips::loses(section, key) || section.get(key).is_some_and(|it| it.value() != b"0")
            })
        };
        let harmless = weapon.flags.has(WeaponFlag::VLaunch)
            || !is_fired[weapon.id.0 as usize]
            || weapon.id.0 == 0;
        if !has_archetype && (harmless || !was_meant()) {
            sink.report(Level::note_if(harmless), Code::NoArchetype, section.span(), || {
                Fault::new(format!("nothing says how a shot of [{}] moves", weapon.section()))
                    .help("set `ballistic`, `lineofsight` or `dropped` to 1")
            });
        }
        if weapon.rendertype == 4 && weapon.sprite().is_none() {
            sink.report(Level::Note, Code::NoSprite, section.get("color").map_or(section.span(), KeyValue::value_span), || {
                Fault::new(format!("a shot of [{}] is invisible: `rendertype=4` has sprites only for colours 0 to 4", weapon.section()))
            });
        }
    }
}
