//! Fills the weapon slots from `weapons/*.tdf`, in listing order.

use tadb_schema::records::{Damage, Weapon};
use tadb_schema::{Field, List, Table, UnitId};

use super::keys::{field_of, number_of};
use super::names::{Definition, Name, NameTable, NameTables};
use super::value::is_cut;
use super::writer::RecordWriter;
use super::{Context, Detail, Log, Outcome, Reason, Role, Unfilled, ValuePath};
use crate::input::settings::Folder;
use crate::syntax::{KeyValue, Section, number};

const NAME: &Field = field_of::<Weapon>("section");
const TARGET: &Field = field_of::<Damage>("name");
const AMOUNT: &Field = field_of::<Damage>("amount");

/// The section of a weapon that holds its damage.
pub(crate) const DAMAGE_SECTION: &str = "DAMAGE";
/// The key there for every unit that has no key of its own.
pub(crate) const DEFAULT_DAMAGE: &str = "default";

/// What `rendertype=4` draws for each `color`.
const SPRITES: [&str; 5] = ["cannonshell", "plasmasm", "plasmamd", "ultrashell", "plasmasm"];

pub(super) fn pick<'a>(cx: &mut Context<'a>) -> NameTable<'a> {
    let mut claims = Vec::new();
    for section in cx.game.sections(Folder::Weapons) {
        let id = section.get("id");
        let slot = id.and_then(|id| u32::try_from(number::int(id.value())).ok());
        match slot.filter(|&slot| slot < cx.game.settings().limits.weapons) {
            Some(slot) => claims.push((slot, section)),
            None => cx.log.dropped(section, Reason::NoSlot { id: id.map(Into::into) }),
        }
    }

    claims.sort_by_key(|&(slot, _)| slot);
    let winners = claims.chunk_by(|a, b| a.0 == b.0).filter_map(|rivals| {
        let (&(slot, winner), losers) = rivals.split_last()?;
        for &(_, loser) in losers {
            cx.log.dropped(loser, Reason::SlotTaken { slot, by: winner.id() });
        }
        Some(Definition { id: slot, name: Name::new(winner.name(), NAME.width), section: winner })
    });
    let names: NameTable<'a> = winners.collect();
    names.note_shadowed(&mut cx.log, Table::Weapon);
    names
}

pub(super) fn fill<'a>(cx: &Context<'a>, names: NameTables<'a>) -> Unfilled<'a> {
    cx.table_of_definitions(Some(names), &names.weapons.all, 64, read)
}

fn read<'a>(
    writer: &mut RecordWriter<'a>,
    &Definition { ref name, section, .. }: &Definition<'a>,
) -> Weapon {
    if is_cut(section.name(), NAME.width) {
        writer.log.note(section, Outcome::Cut { width: NAME.width as u32, is_display_text: false });
    }
    let mut keys = writer.keys::<Weapon>(section);
    let mut weapon = writer.read(&keys);
    weapon.section = writer.text(name);
    if let (4, Some(sprite)) = (weapon.rendertype, SPRITES.get(usize::from(weapon.color))) {
        weapon.sprite = writer.text(sprite.as_bytes());
    }
    weapon.damage = damage(writer, section);
    writer.finish(weapon, &mut keys)
}

fn damage<'a>(writer: &mut RecordWriter<'a>, weapon: Section<'a>) -> List<Damage> {
    const PATH: ValuePath = ValuePath::of::<Weapon>("damage");

    writer.log.only_sections(weapon, &[DAMAGE_SECTION]);
    let section = writer.log.first_named(weapon.sections(), DAMAGE_SECTION);
    section.into_iter().for_each(|section| writer.affects(section, PATH));
    let lines = damage_lines(&mut writer.log, section);

    writer.list(lines.enumerate(), |writer, (at, (target, entry))| {
        let name = writer.lower(target.as_deref().unwrap_or(DEFAULT_DAMAGE.as_bytes()));
        let Some(entry) = entry else { return Damage { name, ..Damage::default() } };
        writer.took(entry, || PATH.then(at).then(const { number_of::<Damage>("amount") }));
        let unit =
            target.and_then(|it| writer.resolve(entry, Table::Unit, &it, Role::DamageTarget));
        let amount = writer.log.number(AMOUNT, entry).whole() as u16;
        Damage { name, unit: UnitId(unit.map_or(0, |unit| unit.id)), amount, ..Damage::default() }
    })
}

/// The unit and the key of each stored line. The first is the default, which may have no key.
fn damage_lines<'a>(
    log: &mut Log<'_>,
    section: Option<Section<'a>>,
) -> impl Iterator<Item = (Option<Name<'a>>, Option<KeyValue<'a>>)> + use<'a> {
    let mut lines = Vec::new();
    if let Some(section) = section {
        let entries = section.entries().filter(|entry| !entry.is_stray());
        // `None` is the default, and sorts first.
        let target = |key: &'a [u8]| {
            (!key.eq_ignore_ascii_case(DEFAULT_DAMAGE.as_bytes()))
                .then(|| Name::new(key, TARGET.width))
        };
        lines.extend(entries.map(|entry| (target(entry.key()), entry)));
        log.last_of_each(&mut lines, false);
    }
    let lacks_default = lines.first().is_none_or(|(target, _)| target.is_some());
    let lines = lines.into_iter().map(|(target, entry)| (target, Some(entry)));
    lacks_default.then_some((None, None)).into_iter().chain(lines)
}

/// The key that gives each line of a weapon's `damage`, where one does.
pub(crate) fn damage_keys(weapon: Section<'_>) -> Vec<Option<KeyValue<'_>>> {
    let lines = damage_lines(&mut Log::new(Detail::Faults), weapon.section(DAMAGE_SECTION));
    lines.map(|(_, key)| key).collect()
}
