//! Rules as JSON, straight from the field tables.

use serde::ser::{Serialize, SerializeMap, Serializer};
use tadb_runtime::Pack;
use tadb_schema::{Digest, Hashes, Row, Rows, Shape, Table, Value};

/// A pack's format, its hashes and some of its tables, as `tadb dump` prints them.
pub struct Dump<'a> {
    /// The pack.
    pub pack: &'a Pack<'a>,
    /// The tables to include.
    pub tables: &'a [Table],
}

impl Serialize for Dump<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut map = out.serialize_map(None)?;
        map.serialize_entry("format", &self.pack.header().format)?;
        map.serialize_entry("hash", &Json(self.pack.hashes()))?;
        for &table in self.tables {
            map.serialize_entry(table.name(), &Json(self.pack.rows(table)))?;
        }
        map.end()
    }
}

/// A [`Value`], a [`Row`], [`Rows`], [`Hashes`] or a [`Digest`], in the form that `tadb dump` gives it.
pub(crate) struct Json<T>(pub T);

impl Serialize for Json<Digest> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(&self.0)
    }
}

impl Serialize for Json<Hashes> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map([("content", Json(self.0.content)), ("gameplay", Json(self.0.gameplay))])
    }
}

impl Serialize for Json<Value<'_>> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::Int(number) => out.serialize_i64(number),
            Value::Float(number) => out.serialize_f32(number),
            Value::Flag(on) => out.serialize_bool(on),
            Value::Text(text) => out.serialize_str(text),
            Value::Ref { id: None, .. } => out.serialize_none(),
            Value::Ref { id: Some(id), name, .. } => out.collect_map([
                ("id", Json(Value::Int(id.into()))),
                ("name", Json(Value::Text(name))),
            ]),
            Value::Record(row) => Json(row).serialize(out),
            Value::List(ref rows) => Json(rows.clone()).serialize(out),
        }
    }
}

impl Serialize for Json<Rows<'_>> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let rows = self.0.clone();
        match (rows.layout().shape, rows.layout().fields) {
            (Shape::Entry, [key, .., value]) => {
                out.collect_map(rows.map(|row| (Json(row.value(key)), Json(row.value(value)))))
            }
            _ => out.collect_seq(rows.map(Json)),
        }
    }
}

impl Serialize for Json<Row<'_>> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let row = self.0;
        match (row.layout().shape, row.layout().fields) {
            (Shape::Single, [only]) => Json(row.value(only)).serialize(out),
            (Shape::Tuple, _) => out.collect_seq(row.fields().map(|(_, value)| Json(value))),
            _ => {
                let (mut map, mut unresolved) = (out.serialize_map(None)?, Unresolved(Vec::new()));
                for (field, value) in row.fields() {
                    if let Value::Ref { id: None, name, .. } = value
                        && !name.is_empty()
                    {
                        unresolved.0.push((field.key, name));
                    }
                    map.serialize_entry(field.key, &Json(value))?;
                }
                if !unresolved.0.is_empty() {
                    map.serialize_entry("unresolved", &unresolved)?;
                }
                map.end()
            }
        }
    }
}

/// The names behind a record's references that are `null` although they were written.
struct Unresolved<'a>(Vec<(&'static str, &'a str)>);

impl Serialize for Unresolved<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.0.iter().copied())
    }
}
