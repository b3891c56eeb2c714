//! Who uses what: every reference of a pack, followed backwards.

use rayon::prelude::*;
use tadb_runtime::Pack;
use tadb_schema::{RawRef, Table, Type, UnitId};

/// One record's reference to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Use<'a> {
    /// The table of the record that refers.
    pub table: Table,
    /// That record's position in its table.
    pub position: usize,
    /// That record's name.
    pub name: &'a str,
    /// The field that refers, such as `weapon1`; `menu` or `builds` for an entry of those.
    pub key: &'static str,
}

impl Use<'_> {
    /// Whether the user is a unit that fires the record, and does not only explode as it.
    pub(crate) fn fires(&self) -> bool {
        matches!(self.key, "weapon1" | "weapon2" | "weapon3")
    }

    /// What the record is to its user, in words that go before the user's name.
    pub(crate) fn relation(&self) -> &'static str {
        match self.key {
            _ if self.fires() => "fired by",
            "explodeas" => "death blast of",
            "selfdestructas" => "self-destruct blast of",
            "burnweapon" => "fire blast of",
            "meteorweapon" => "meteor of",
            "corpse" => "wreck of",
            _ if self.table == Table::Feature => "remains of",
            _ => "used by",
        }
    }
}

/// The users of each record of a pack.
pub(crate) struct Usage<'a> {
    /// The table and id of the record that each use is of, sorted.
    used: Vec<(Table, u32)>,
    uses: Vec<Use<'a>>,
}

impl<'a> Usage<'a> {
    /// Follows every reference and menu entry of `pack`.
    pub(crate) fn new(pack: &'a Pack<'_>) -> Self {
        let mut all = Vec::new();
        for &table in Table::ALL {
            let fields = table.layout().fields.iter();
            let references: Vec<_> = fields.filter(|it| matches!(it.ty, Type::Ref(_))).collect();
            for (position, row) in pack.rows(table).enumerate() {
                for field in &references {
                    if let (Type::Ref(target), Some(id)) =
                        (field.ty, row.read_at::<RawRef>(field.offset).id())
                    {
                        let (name, key) = (table.name_of(row), field.key);
                        all.push(((target, id), Use { table, position, name, key }));
                    }
                }
            }
        }
        for (position, builder) in pack.units().enumerate() {
            let (table, name) = (Table::Unit, builder.unitname());
            let on_menu = builder.list(builder.menu).map(|button| (button.id, "menu"));
            let entries = on_menu.chain(builder.builds().map(|entry| (entry.id, "builds")));
            all.extend(
                entries.map(|(id, key)| ((table, id.0), Use { table, position, name, key })),
            );
        }
        all.par_sort_by_key(|&(used, _)| used);
        all.dedup();
        let (used, uses) = all.into_iter().unzip();
        Self { used, uses }
    }

    /// The uses of the record with this id, in table and then id order.
    pub(crate) fn of(&self, table: Table, id: u32) -> &[Use<'a>] {
        let start = self.used.partition_point(|&it| it < (table, id));
        &self.uses[start..self.used.partition_point(|&it| it <= (table, id))]
    }

    /// The units that have a unit on the menu that a player sees.
    pub(crate) fn builders(&self, unit: UnitId) -> impl Iterator<Item = &Use<'a>> {
        self.of(Table::Unit, unit.0).iter().filter(|it| it.key == "menu")
    }

    /// A record's uses by [`Use::relation`], with each user once under each. Those that fire come first.
    pub(crate) fn by_relation(&self, table: Table, id: u32) -> Vec<(&'static str, Vec<Use<'a>>)> {
        let mut uses = self.of(table, id).to_vec();
        uses.sort_by_key(|it| (!it.fires(), it.table, it.relation()));
        uses.dedup_by_key(|it| (it.relation(), it.position));
        let sets = uses.chunk_by(|a, b| a.relation() == b.relation());
        sets.map(|uses| (uses[0].relation(), uses.to_vec())).collect()
    }
}
