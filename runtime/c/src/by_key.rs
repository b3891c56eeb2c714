//! Lists and reads the fields of any record by key, for programs that know no struct.
//!
//! Invariant: no signature here depends on a record's layout, so a new key changes none.

use std::ffi::{CStr, CString, c_char, c_void};
use std::sync::LazyLock;

use tadb_runtime::records::Pair;
use tadb_runtime::{Rows, Table, Value};
use tadb_schema::{Array, Layout, Pairs, Store, Type};

use crate::boundary::{Out, terminated};
use crate::declare::{enumeration, exports};
use crate::{Pack, Status, TADB_OK};

/// A record of any kind, as C holds it: the number of its layout from 1, above its offset in the
/// pack. 0 is none.
pub type Row = u64;

enumeration! {
    /// What a key holds, and so which functions read it.
    Kind as KIND {
        /// `tadb_get_number`.
        TADB_KIND_INTEGER = 1,
        /// `tadb_get_number`.
        TADB_KIND_FLOAT = 2,
        /// `tadb_get_number`, which gives 0 or 1.
        TADB_KIND_FLAG = 3,
        /// `tadb_get_text`.
        TADB_KIND_TEXT = 4,
        /// `tadb_get_row` for the record, `tadb_get_number` for its id, `tadb_get_text` for the name.
        TADB_KIND_REFERENCE = 5,
        /// `tadb_get_row`.
        TADB_KIND_RECORD = 6,
        /// `tadb_get_count` and `tadb_get_item`.
        TADB_KIND_LIST = 7,
    }
}

exports! { "By key. Keys and names match in any case. None of this changes when a key is added":
    /// The name of table `index`, from 0, or NULL after the last.
    fn tadb_table_name(index: usize) -> *const c_char {
        LAYOUTS.get(Table::ALL.get(index)?.array() as usize)?.array.as_ptr()
    }

    /// How many records the table of this name has.
    fn tadb_row_count(pack: &Pack, table: &str) -> i32 {
        pack.rows(table_named(table)?).len().try_into().ok()?
    }

    /// Record `index`, from 0, of a table.
    fn tadb_row_at(pack: &Pack, table: &str, index: usize) -> Row {
        handle(pack, pack.rows(table_named(table)?).get(index)?)?
    }

    /// The record of a table that has this name.
    fn tadb_row_by_name(pack: &Pack, table: &str, name: &CStr) -> Row {
        handle(pack, pack.slices().row_named(table_named(table)?, name.to_bytes())?)?
    }

    /// The row of a record or a list's item that lies in the pack, such as a `const tadb_unit *`.
    fn tadb_row_of(pack: &Pack, record: *const c_void) -> Row {
        let found = Array::ALL.iter().find_map(|&array| {
            let offset = record.addr().checked_sub(pack.slices().bytes(array).as_ptr().addr())?;
            let size = array.layout().size;
            pack.slices().rows(array).get(offset / size).filter(|_| offset % size == 0)
        });
        handle(pack, found?)?
    }

    /// Key `index`, from 0, of a record, or NULL after the last. Its fields come first, and then
    /// the keys in its `extra`.
    fn tadb_key_at(pack: &Pack, row: Row, index: usize) -> *const c_char {
        let (row, names) = resolve(pack, row)?;
        match names.keys.get(index) {
            Some(key) => key.as_ptr(),
            None => {
                let extra = row.list_at(row.layout().pairs(Pairs::Unread)?.offset, Array::Pair);
                let pair = extra.as_records::<Pair>().get(index - names.keys.len())?;
                terminated(pack, pack.text(pair.key))
            }
        }
    }

    /// What a key holds. It is an error if the record has no such key. One in `extra` holds text.
    fn tadb_get_kind(pack: &Pack, row: Row, key: &str) -> Kind {
        match get(pack, row, key)? {
            Value::Int(_) => TADB_KIND_INTEGER,
            Value::Float(_) => TADB_KIND_FLOAT,
            Value::Flag(_) => TADB_KIND_FLAG,
            Value::Text(_) => TADB_KIND_TEXT,
            Value::Ref { .. } => TADB_KIND_REFERENCE,
            Value::Record(_) => TADB_KIND_RECORD,
            Value::List(_) => TADB_KIND_LIST,
        }
    }

    /// Writes a key's number as it is stored, which a double holds exactly. A text, such as one in
    /// `extra`, gives a number if all of it is one in decimal.
    fn tadb_get_number(pack: &Pack, row: Row, key: &str, number: Out<f64>) -> Status {
        number.write(match get(pack, row, key)? {
            Value::Int(number) => number as f64,
            Value::Float(number) => number.into(),
            Value::Flag(on) => on.into(),
            Value::Ref { id, .. } => id?.into(),
            Value::Text(text) => text.parse().ok().filter(|it: &f64| it.is_finite())?,
            Value::Record(_) | Value::List(_) => None?,
        });
        TADB_OK
    }

    /// A key's text, or the name in a reference.
    fn tadb_get_text(pack: &Pack, row: Row, key: &str) -> *const c_char {
        let (Value::Text(text) | Value::Ref { name: text, .. }) = get(pack, row, key)? else { None? };
        terminated(pack, text)
    }

    /// A key's text as its author wrote it. It is NULL for an absent key, and for every key unless
    /// the pack was built with `keep_written`.
    fn tadb_get_written(pack: &Pack, row: Row, key: &str) -> *const c_char {
        terminated(pack, resolve(pack, row)?.0.pair(Pairs::Written, key)?)
    }

    /// The record that a reference found, or one that lies within this one.
    fn tadb_get_row(pack: &Pack, row: Row, key: &str) -> Row {
        match get(pack, row, key)? {
            Value::Ref { table, id: Some(_), name } => {
                handle(pack, pack.slices().row_named(table, name.as_bytes())?)?
            }
            Value::Record(inner) => handle(pack, inner)?,
            _ => None?,
        }
    }

    /// How many items a list has.
    fn tadb_get_count(pack: &Pack, row: Row, key: &str) -> i32 {
        let Value::List(items) = get(pack, row, key)? else { None? };
        items.len().try_into().ok()?
    }

    /// Item `index`, from 0, of a list.
    fn tadb_get_item(pack: &Pack, row: Row, key: &str, index: usize) -> Row {
        let Value::List(items) = get(pack, row, key)? else { None? };
        handle(pack, items.get(index)?)?
    }
}

/// A layout, with its names as C strings.
struct Names {
    layout: &'static Layout,
    /// Empty for a record that lies only within others.
    array: CString,
    keys: Vec<CString>,
}

/// The layout of each array in their order, and then those of inner records.
static LAYOUTS: LazyLock<Vec<Names>> = LazyLock::new(|| {
    let c_string = |name: &str| CString::new(name).unwrap_or_default();
    let names = |layout: &'static Layout, array| Names {
        layout,
        array: c_string(array),
        keys: layout.fields.iter().map(|field| c_string(field.key)).collect(),
    };
    let mut all: Vec<_> = Array::ALL.iter().map(|it| names(it.layout(), it.name())).collect();
    let mut next = 0;
    while let Some(&Names { layout, .. }) = all.get(next) {
        for field in layout.fields {
            if let Type::Record(inner) = field.ty
                && all.iter().all(|known| known.layout.name != inner.name)
            {
                all.push(names(inner, ""));
            }
        }
        next += 1;
    }
    all
});

fn table_named(name: &str) -> Option<Table> {
    Table::ALL.iter().copied().find(|table| table.name().eq_ignore_ascii_case(name))
}

fn handle(pack: &Pack, row: tadb_runtime::Row<'_>) -> Option<Row> {
    let layout = LAYOUTS.iter().position(|it| it.layout.name == row.layout().name)?;
    let offset = pack.as_bytes().element_offset(row.as_bytes().first()?)?;
    Some((layout as u64 + 1) << 32 | offset as u64)
}

/// A handle that was made up, or is of another pack, gives wrong values but reads nothing outside.
fn resolve(pack: &Pack, handle: Row) -> Option<(tadb_runtime::Row<'_>, &'static Names)> {
    let names = LAYOUTS.get(((handle >> 32) as usize).checked_sub(1)?)?;
    let bytes = pack.as_bytes().get(handle as u32 as usize..)?;
    Some((Rows::new(pack.slices(), names.layout, bytes).next()?, names))
}

fn get<'a>(pack: &'a Pack, row: Row, key: &str) -> Option<Value<'a>> {
    resolve(pack, row)?.0.get(key)
}
