//! Who uses what: every reference of a pack, followed backwards.

use foldhash::HashMap;
use tadb_runtime::Pack;
use tadb_schema::{RawRef, Table, Type};

/// One record's reference to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Use<'a> {
    /// The table of the record that refers.
    pub table: Table,
    /// That record's position in its table.
    pub position: usize,
    /// That record's name.
    pub name: &'a str,
    /// The field that refers, such as `weapon1`; `builds` for a menu entry.
    pub key: &'static str,
}

/// The users of each record of a pack.
pub(crate) struct Usage<'a>(HashMap<(Table, u32), Vec<Use<'a>>>);

impl<'a> Usage<'a> {
    /// Follows every reference and menu entry of `pack`.
    pub(crate) fn new(pack: &'a Pack<'_>) -> Self {
        let mut users: HashMap<_, Vec<_>> = HashMap::default();
        for &table in Table::ALL {
            let references: Vec<_> = table
                .layout()
                .fields
                .iter()
                .filter_map(|field| match field.ty {
                    Type::Ref(target) => Some((field, target)),
                    _ => None,
                })
                .collect();
            for (position, row) in pack.rows(table).enumerate() {
                for &(field, target) in &references {
                    if let Some(id) = row.read_at::<RawRef>(field.offset).id() {
                        let name = table.name_of(row);
                        users.entry((target, id)).or_default().push(Use {
                            table,
                            position,
                            name,
                            key: field.key,
                        });
                    }
                }
            }
        }
        for (position, builder) in pack.units().enumerate() {
            let built =
                Use { table: Table::Unit, position, name: builder.unitname(), key: "builds" };
            for entry in builder.menu() {
                let builders = users.entry((Table::Unit, entry.id.0)).or_default();
                builders.extend((builders.last() != Some(&built)).then_some(built));
            }
        }
        Self(users)
    }

    /// The uses of the record with this id, in table and then id order.
    pub(crate) fn of(&self, table: Table, id: u32) -> &[Use<'a>] {
        self.0.get(&(table, id)).map_or(&[], Vec::as_slice)
    }
}
