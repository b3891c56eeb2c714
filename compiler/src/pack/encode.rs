//! Spells a record out as the bytes that are hashed: all of it, and the part that affects play.
//!
//! Invariant: the bytes follow from keys and values, never from the layout of a record.

use std::sync::OnceLock;

use tadb_schema::records::{GamedataFile, Pair};
use tadb_schema::{
    Array, Effect, Field, Layout, RawRef, Row, Rows, Shape, Table, Text, Type, Value,
};

use crate::keys::KeyTable;

/// Whether an unread key of a record of `table` counts for play. It does unless tadb knows it,
/// since some engine may read it.
pub fn extra_affects_play(table: Table, key: &[u8]) -> bool {
    KeyTable::of(table.array()).find(key).is_none()
}

/// Whether anything in this record of `table` can affect play.
pub fn record_affects_play(table: Table, row: Row<'_>) -> bool {
    match table {
        Table::GamedataFile => !GamedataFile::NEVER_OPENED.contains(&row.text(table.name_of(row))),
        _ => table.layout().effect == Effect::Play,
    }
}

/// The fields of one kind of record, in the order that they are hashed.
struct Plan {
    /// Whether each value follows its key, and empty ones are left out.
    is_keyed: bool,
    steps: Vec<Step>,
}

struct Step {
    field: &'static Field,
    /// The key after its length, padded so that copying it is one move.
    key: [u8; 32],
    /// The plan of a record in line.
    inner: Option<Plan>,
}

impl Plan {
    fn of(array: Array) -> &'static Self {
        static PLANS: [OnceLock<Plan>; Array::ALL.len()] = [const { OnceLock::new() }; _];
        PLANS[array as usize].get_or_init(|| Self::new(array.layout()))
    }

    fn new(layout: &'static Layout) -> Self {
        let fields = layout.fields.iter().filter(|field| field.effect != Effect::Positional);
        let mut steps: Vec<_> = fields.map(Step::new).collect();
        let is_keyed = layout.shape == Shape::Object;
        if is_keyed {
            steps.sort_unstable_by_key(|step| step.field.key);
        }
        Self { is_keyed, steps }
    }
}

impl Step {
    fn new(field: &'static Field) -> Self {
        let mut key = [0; 32];
        key[0] = field.key.len() as u8;
        key[1..=field.key.len()].copy_from_slice(field.key.as_bytes());
        Self {
            field,
            key,
            inner: if let Type::Record(layout) = field.ty { Some(Plan::new(layout)) } else { None },
        }
    }
}

pub(super) struct Encoder {
    table: Table,
    content: Vec<u8>,
    gameplay: Vec<u8>,
}

impl Encoder {
    pub(super) fn new(table: Table) -> Self {
        Self { table, content: Vec::with_capacity(4096), gameplay: Vec::with_capacity(4096) }
    }

    /// `tag` and the whole record; then `tag` and what affects play.
    pub(super) fn encode(&mut self, tag: u8, row: Row<'_>) -> [&[u8]; 2] {
        self.content.clear();
        self.gameplay.clear();
        self.put(&[tag], true);
        self.record(Plan::of(self.table.array()), row, record_affects_play(self.table, row));
        [&self.content, &self.gameplay]
    }

    fn record(&mut self, plan: &Plan, row: Row<'_>, counts: bool) {
        for step in &plan.steps {
            let (field, at) = (step.field, step.field.offset);
            if plan.is_keyed && is_empty(row, field) {
                continue;
            }
            let counts = counts && field.effect == Effect::Play;
            if let (Type::List(Array::Pair), "extra") = (field.ty, field.key) {
                self.extra(step, row.list_at(at, Array::Pair), counts);
                continue;
            }
            if plan.is_keyed {
                self.key(step, counts);
            }
            match (field.ty, &step.inner) {
                (Type::Text, _) => self.text(row, row.read_at(at), field, counts),
                (Type::Ref(_), _) => {
                    let target: RawRef = row.read_at(at);
                    self.text(row, target.name, field, counts);
                    self.put(&[target.id().is_some().into()], counts);
                }
                (Type::List(array), _) => self.list(array, row.list_at(at, array), counts),
                (Type::Record(layout), Some(inner)) => {
                    self.record(inner, row.record_at(at, layout), counts);
                    self.put(&[0], counts);
                }
                _ => match row.value(field) {
                    Value::Int(number) => self.put(&(number as u32).to_le_bytes(), counts),
                    Value::Float(number) => self.put(&number.to_le_bytes(), counts),
                    // A flag that is set is its key alone.
                    _ => {}
                },
            }
        }
    }

    fn list(&mut self, array: Array, rows: Rows<'_>, counts: bool) {
        self.put(&(rows.len() as u32).to_le_bytes(), counts);
        if rows.layout().shape == Shape::Tuple {
            return self.put(rows.as_bytes(), counts);
        }
        let plan = Plan::of(array);
        for row in rows {
            self.record(plan, row, counts);
            if plan.is_keyed {
                self.put(&[0], counts);
            }
        }
    }

    /// A list like any other, but that play sees only some of its keys.
    fn extra(&mut self, step: &Step, pairs: Rows<'_>, counts: bool) {
        let table = self.table;
        let plays = |row: &Row<'_>| {
            counts && extra_affects_play(table, row.read_at::<Pair>(0).key.0.of(row.pool()))
        };
        let playing = pairs.clone().filter(plays).count();

        self.key(step, playing > 0);
        self.content.extend((pairs.len() as u32).to_le_bytes());
        if playing > 0 {
            self.gameplay.extend((playing as u32).to_le_bytes());
        }
        let plan = Plan::of(Array::Pair);
        for row in pairs {
            self.record(plan, row, playing > 0 && plays(&row));
        }
    }

    #[inline]
    fn key(&mut self, step: &Step, counts: bool) {
        for out in [&mut self.content, &mut self.gameplay].into_iter().take(1 + usize::from(counts))
        {
            let end = out.len() + 1 + step.field.key.len();
            out.extend_from_slice(&step.key);
            out.truncate(end);
        }
    }

    #[inline]
    fn text(&mut self, row: Row<'_>, text: Text, field: &Field, counts: bool) {
        let bytes = text.0.of(row.pool());
        self.put(&(bytes.len() as u32).to_le_bytes(), counts);
        let start = self.gameplay.len();
        self.put(bytes, counts);
        if !field.case_sensitive {
            self.gameplay[start..].make_ascii_lowercase();
        }
    }

    #[inline(always)]
    fn put(&mut self, bytes: &[u8], counts: bool) {
        self.content.extend_from_slice(bytes);
        if counts {
            self.gameplay.extend_from_slice(bytes);
        }
    }
}

/// Whether a field is zero, clear or empty.
#[inline]
fn is_empty(row: Row<'_>, field: &Field) -> bool {
    let at = field.offset;
    match field.ty {
        Type::U8 => row.read_at::<u8>(at) == 0,
        Type::I16 | Type::U16 => row.read_at::<u16>(at) == 0,
        Type::I32 | Type::U32 | Type::F32 => row.read_at::<u32>(at) == 0,
        Type::Flag(bit) => !row.flag_at(at, bit),
        Type::Text | Type::List(_) | Type::Flags(_) => row.read_at::<u64>(at) == 0,
        Type::Ref(_) => row.read_at::<RawRef>(at).name.0.len == 0,
        Type::Record(layout) => {
            layout.fields.iter().all(|inner| is_empty(row.record_at(at, layout), inner))
        }
    }
}
