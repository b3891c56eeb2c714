//! Every lookup of the Rust interface. Invariant: nothing here allocates.

use std::hint::black_box as see;

use tadb_runtime::records::{LosTable, Sound, Translation};
use tadb_runtime::{Pack, Row, SoundEvent, Table, Unit, Value};

pub(crate) fn walk(pack: &Pack) {
    see((
        pack.hashes(),
        pack.base_height(),
        pack.meteor(),
        pack.gamedata("weather/storm/wind/max"),
    ));
    for &table in Table::ALL {
        see(pack.table_hashes(table));
        pack.rows(table).for_each(fields);
    }
    pack.units().for_each(|it| unit(pack, it));
    for it in pack.weapons() {
        see((pack.weapon(it.id), pack.weapon(it.section()), it.hashes(), it.name(), it.sprite()));
        see((it.default_damage(), it.list(it.damage).map(|line| it.damage_to(line.unit)).max()));
    }
    for it in pack.movement_classes() {
        see((pack.movement_class(it.id), pack.movement_class(it.name()), it.hashes()));
    }
    for it in pack.sides() {
        see((pack.side(it.id), pack.side(it.name()), it.hashes(), it.nameprefix(), it.commander()));
        see(it.hud_rects().filter_map(|(name, _)| it.hud_rect(name)).count());
    }
    for it in pack.sound_categories() {
        see((pack.sound_category(it.id), pack.sound_category(it.name()), it.hashes()));
        see(it.variants(SoundEvent::Ok).map(|variant| (variant.sound(), variant.caption())).max());
    }
    for it in pack.features() {
        see((pack.feature(it.id), pack.feature(it.section()), it.hashes(), it.description()));
        see((it.follow(it.featuredead), it.follow(it.burnweapon)));
    }
    for it in pack.all::<LosTable>() {
        see((pack.los_table(it.id), it.rays().flatten().map(see).count()));
    }
    for it in pack.all::<Translation>() {
        see(pack.translate(it.text(it.text), "french"));
    }
    for it in pack.all::<Sound>() {
        see(pack.interface_sound(it.text(it.section)));
    }
}

fn unit(pack: &Pack, it: Unit) {
    see((pack.unit(it.id), pack.unit(it.unitname()), it.hashes(), it.objectname()));
    see((it.weapons().count(), it.explodes_as(), it.self_destructs_as(), it.corpse()));
    see((it.movement_class(), it.sound_category(), it.side(), it.row().get("MaxDamage")));
    see((it.name_in("french"), it.description_in("french"), it.value(it.extra, "tedclass")));
    see([(0, 0), (2, 1), (u16::MAX, u16::MAX)].map(|(x, z)| it.yard_cell(x, z)));
    see(it.menu_page(it.menu_pages()).filter_map(|entry| entry.unit()).count());
    for category in it.categories() {
        see((it.is_in(category), pack.units_in(category).count()));
    }
}

/// Every field, text and list beneath a record.
fn fields(row: Row) {
    for (_, value) in row.fields() {
        match see(value) {
            Value::Record(inner) => fields(inner),
            Value::List(rows) => rows.for_each(fields),
            _ => {}
        }
    }
}
