//! Who uses a record.

use tadb_runtime::{Pack, Row, Table, UnitId, Value};

use super::Page;
use super::page::LabelledList;
use crate::base::singular;
use crate::inspect::usage::Usage;

/// The tables that other records refer to.
const USED: [Table; 5] =
    [Table::Weapon, Table::MovementClass, Table::Unit, Table::SoundCategory, Table::Feature];

/// Writes the records that refer to `row`, grouped by the key that they do it with.
pub(super) fn write(page: &mut Page, pack: &Pack<'_>, table: Table, row: Row<'_>) {
    let Some(Value::Int(id)) = row.get("id") else { return };
    let mut users = Users::default();
    for user in Usage::new(pack).of(table, id as u32) {
        let label = match user.key {
            "menu" => "in the menu of",
            "builds" => "on the computer's list of",
            key => &format!("{key} of"),
        };
        users.add(label, user.name);
    }

    if table == Table::Unit {
        let id = UnitId(id as u32);
        for side in pack.sides().filter(|side| side.commander().is_some_and(|it| it.id == id)) {
            users.add("commander of", side.name());
        }
        for weapon in pack.weapons().filter(|it| it.list(it.damage).any(|line| line.unit == id)) {
            let (name, amount) = (weapon.section(), weapon.damage_to(id));
            users.add("own damage from", &format!("{name} ({amount})"));
        }
    } else if table == Table::Side {
        let units = pack.units().filter(|it| it.side().is_some_and(|it| id == i64::from(it.id.0)));
        units.for_each(|unit| users.add("side of", unit.unitname()));
    }

    page.section("Used", &users.0);
    if users.0.is_empty() && USED.contains(&table) {
        page.aside(&format!("No other record uses this {}.", singular(table)));
    }
}

/// Names under labels, both in the order that they were added.
#[derive(Default)]
struct Users(Vec<LabelledList>);

impl Users {
    fn add(&mut self, label: &str, name: &str) {
        match self.0.iter_mut().find(|(known, _)| known == label) {
            Some((_, names)) => names.push(name.to_owned()),
            None => self.0.push((label.to_owned(), vec![name.to_owned()])),
        }
    }
}
