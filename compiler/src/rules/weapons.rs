//! Fills the weapon slots from `weapons/*.tdf`, in listing order.

use tadb_schema::records::{Damage, Weapon};
use tadb_schema::{Field, List, Table, UnitId};

use super::choose::{first_named, last_of_each};
use super::fields;
use super::names::{Choice, Chosen, Directories, Name};
use super::value::is_cut;
use super::writer::{RecordWriter, batches};
use crate::check::diagnostics::Sink;
use crate::check::lints;
use crate::check::lints::weapons as faults;
use crate::input::settings::Folder;
use crate::rules::RecordBatch;
use crate::rules::keys::{field_of, number_of};
use crate::syntax::{Section, number};

const NAME: &Field = field_of::<Weapon>("section");
const TARGET: &Field = field_of::<Damage>("name");
const AMOUNT: &Field = field_of::<Damage>("amount");

/// The keys that count only together: each animation file with its sequence.
const ART_PAIRS: [[usize; 2]; 3] = [
    [number_of::<Weapon>("explosiongaf"), number_of::<Weapon>("explosionart")],
    [number_of::<Weapon>("waterexplosiongaf"), number_of::<Weapon>("waterexplosionart")],
    [number_of::<Weapon>("lavaexplosiongaf"), number_of::<Weapon>("lavaexplosionart")],
];

/// What `rendertype=4` draws for each `color`.
const SPRITES: [&str; 5] = ["cannonshell", "plasmasm", "plasmamd", "ultrashell", "plasmasm"];

pub(super) struct Slots<'a> {
    pub(super) chosen: Chosen<'a>,
    pub(super) replaced: Vec<Replaced<'a>>,
}

/// A section that lost its slot to a later one.
#[derive(Clone, Copy)]
pub(crate) struct Replaced<'a> {
    pub(crate) slot: u32,
    pub(crate) loser: Section<'a>,
    pub(crate) winner: Section<'a>,
}

pub(super) fn choose<'a>(sink: &mut Sink<'a>) -> Slots<'a> {
    let game = sink.game;
    let mut claims = Vec::new();
    for section in game.sections(Folder::Weapons) {
        let id = section.get("id");
        let slot = id.and_then(|id| u32::try_from(number::int(id.value())).ok());
        match slot.filter(|&slot| slot < game.settings().limits.weapons) {
            Some(slot) => claims.push((slot, section)),
            None => faults::skipped(sink, section, id),
        }
    }

    claims.sort_by_key(|&(slot, _)| slot);
    let mut replaced = Vec::new();
    let winners = claims.chunk_by(|a, b| a.0 == b.0).filter_map(|rivals| {
        let (&(slot, winner), losers) = rivals.split_last()?;
        replaced.extend(losers.iter().map(|&(_, loser)| Replaced { slot, loser, winner }));
        Some(Choice { id: slot, name: Name::new(winner.name(), NAME.width), section: winner })
    });
    let chosen: Chosen<'a> = winners.collect();
    for (first, later) in chosen.shadowed() {
        faults::name_reused(sink, (first.id, first.section), (later.id, later.section));
    }
    Slots { chosen, replaced }
}

pub(super) fn fill<'a>(sink: &mut Sink<'a>, names: Directories<'a, '_>) -> Vec<RecordBatch> {
    batches(sink, Some(names), &names.weapons.all, 64, |writer, choice| {
        (read(writer, choice), Some(choice.section.id()))
    })
}

fn read<'a>(
    writer: &mut RecordWriter<'a, '_>,
    &Choice { ref name, section, .. }: &Choice<'a>,
) -> Weapon {
    if is_cut(section.name(), NAME.width) {
        faults::name_cut(writer.sink, section, NAME.width);
    }
    let mut given = writer.given::<Weapon>(section);
    for [key, other] in ART_PAIRS.into_iter().flat_map(|[file, art]| [[file, art], [art, file]]) {
        if let (Some(entry), None) = (given.get(key), given.get(other)) {
            faults::unpaired_art(
                writer.sink,
                section,
                entry,
                Table::Weapon.layout().fields[other].key,
            );
            given.set_aside(key);
        }
    }

    let mut weapon = writer.read(&given);
    weapon.section = writer.text(name);
    if let (4, Some(sprite)) = (weapon.rendertype, SPRITES.get(usize::from(weapon.color))) {
        weapon.sprite = writer.text(sprite.as_bytes());
    }
    weapon.damage = damage(writer, section);
    weapon.extra = writer.extra(given);
    weapon
}

fn damage<'a>(writer: &mut RecordWriter<'a, '_>, weapon: Section<'a>) -> List<Damage> {
    lints::structure::only_sections(writer.sink, weapon, &["DAMAGE"]);
    let mut lines = Vec::new();
    if let Some(section) = first_named(writer.sink, weapon.sections(), "DAMAGE") {
        let entries = section.entries().filter(|entry| !entry.is_stray());
        // `None` is the default, and sorts first.
        let target = |key: &'a [u8]| {
            (!key.eq_ignore_ascii_case(b"default")).then(|| Name::new(key, TARGET.width))
        };
        lines.extend(entries.map(|entry| (target(entry.key()), entry)));
        last_of_each(writer.sink, section, false, &mut lines);
    }
    let lacks_default = lines.first().is_none_or(|(target, _)| target.is_some());
    let lines = lines.into_iter().map(|(target, entry)| (target, Some(entry)));

    writer.list(
        lacks_default.then_some((None, None)).into_iter().chain(lines),
        |writer, (target, entry)| {
            let unit = target.as_ref().and_then(|name| writer.names?.find(Table::Unit, name));
            let mut line = Damage {
                name: match entry {
                    Some(entry) if entry.key().len() <= TARGET.width => writer.key(entry),
                    _ => writer.lower(target.as_deref().unwrap_or(b"default")),
                },
                unit: UnitId(unit.map_or(0, |unit| unit.id)),
                ..Damage::default()
            };
            if let Some(entry) = entry {
                line.amount = fields::number(writer.sink, AMOUNT, entry).whole() as u16;
                faults::check_damage_sign(writer.sink, entry, line.amount);
            }
            line
        },
    )
}
