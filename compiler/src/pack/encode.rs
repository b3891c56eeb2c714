//! Spells a record out as the bytes that are hashed: all of it, and the part that affects play.
//!
//! Invariant: the bytes follow from keys and values, never from the layout of a record.

use tadb_schema::records::{GamedataFile, Pair};
use tadb_schema::{Array, Effect, RawRef, Row, Rows, Shape, Span, Table, Text};

use super::lanes::PADDING;
use super::plan::{Kind, Plan, Step};
use crate::rules::keys::KeyTable;

/// Whether an unread key of a record of `table` counts for play. It does unless tadb knows it,
/// since some engine may read it.
pub(crate) fn extra_affects_play(table: Table, key: &[u8]) -> bool {
    KeyTable::of(table.array()).find(key).is_none()
}

/// Whether anything in this record of `table` can affect play.
pub(crate) fn record_affects_play(table: Table, row: Row<'_>) -> bool {
    match table {
        Table::GamedataFile => !GamedataFile::NEVER_OPENED.contains(&table.name_of(row)),
        _ => table.layout().effect == Effect::Play,
    }
}

/// How many bytes are encoded before they are hashed.
const BATCH: usize = 56 * 1024;

/// Short texts are copied as this many bytes, which is one move.
const STRIDE: usize = 32;

#[derive(Default)]
pub(super) struct Encoder {
    content: Output,
    gameplay: Output,
}

impl Encoder {
    /// Takes some of `rows`, and gives two nodes for each: all of it, and what affects play.
    /// A node is `tag`, the fields, and zeros up to a multiple of [`PADDING`]; one without fields
    /// is empty.
    pub(super) fn encode_some(&mut self, tag: u8, table: Table, rows: &mut Rows<'_>) -> Vec<&[u8]> {
        let plan = Plan::of(table.array());
        let mut spans = Vec::with_capacity(256);
        (self.content.len, self.gameplay.len) = (0, 0);
        while self.content.len < BATCH
            && let Some(row) = rows.next()
        {
            let starts = [self.content.len, self.gameplay.len];
            self.put(&[tag], true);
            self.record(plan, row, row.pool(), record_affects_play(table, row));
            spans.push([self.content.end_node(starts[0]), self.gameplay.end_node(starts[1])]);
        }
        let nodes = spans
            .into_iter()
            .flat_map(|[all, play]| [&self.content.bytes[all], &self.gameplay.bytes[play]]);
        nodes.collect()
    }

    fn record(&mut self, plan: &Plan, row: Row<'_>, pool: &[u8], counts: bool) {
        for step in &plan.steps {
            let counts = counts & step.affects_play;
            match step.kind {
                Kind::Number(bits) => {
                    let word = row.read_at(step.offset);
                    if bits.are_set(word) || !plan.is_keyed {
                        self.counted(step, bits.extract(word), bits.len, counts);
                    }
                }
                Kind::Text => {
                    let text: Text = row.read_at(step.offset);
                    if text.0.len > 0 || !plan.is_keyed {
                        self.text(step, text, pool, counts);
                    }
                }
                Kind::Ref => {
                    let target: RawRef = row.read_at(step.offset);
                    if target.name.0.len > 0 {
                        self.text(step, target.name, pool, counts);
                        self.put(&[target.id().is_some().into()], counts);
                    }
                }
                Kind::Record(layout, ref inner) => {
                    self.inline(step, inner, row.record_at(step.offset, layout), pool, counts);
                }
                _ if plan.is_keyed && row.read_at::<Span>(step.offset).len == 0 => {}
                Kind::List(Array::Pair) => {
                    self.pairs(step, row.list_at(step.offset, Array::Pair), pool, |_| counts);
                }
                Kind::List(array) => {
                    self.list(step, Plan::of(array), row.list_at(step.offset, array), pool, counts);
                }
                Kind::Extra(owner) => {
                    let keys = KeyTable::of(owner);
                    let plays = |key: Text| counts && keys.find(key.0.of(pool)).is_none();
                    self.pairs(step, row.list_at(step.offset, Array::Pair), pool, plays);
                }
            }
        }
    }

    /// A record within another, which is left out if all of its fields are.
    fn inline(&mut self, step: &Step, plan: &Plan, row: Row<'_>, pool: &[u8], counts: bool) {
        let before = (self.content.len, self.gameplay.len);
        self.counted(step, 0, 0, counts);
        self.record(plan, row, pool, counts);
        if self.content.len == before.0 + step.key_len {
            (self.content.len, self.gameplay.len) = before;
        } else {
            self.put(&[0], counts);
        }
    }

    fn list(&mut self, step: &Step, plan: &Plan, rows: Rows<'_>, pool: &[u8], counts: bool) {
        self.counted(step, rows.len() as u32, 4, counts);
        if rows.layout().shape == Shape::Tuple {
            return self.put(rows.as_bytes(), counts);
        }
        for row in rows {
            self.record(plan, row, pool, counts);
            if plan.is_keyed {
                self.put(&[0], counts);
            }
        }
    }

    /// A list like any other, but that play sees only the pairs that `plays` takes. Most of a
    /// game's texts are in such lists.
    fn pairs(&mut self, step: &Step, rows: Rows<'_>, pool: &[u8], plays: impl Fn(Text) -> bool) {
        let (pairs, start, mut playing) = (rows.as_records::<Pair>(), self.gameplay.len, 0);
        self.counted(step, pairs.len() as u32, 4, true);
        for pair in pairs {
            self.content.text(pair.key, pool, false);
            self.content.text(pair.value, pool, false);
            if plays(pair.key) {
                self.gameplay.text(pair.key, pool, false);
                self.gameplay.text(pair.value, pool, false);
                playing += 1_u32;
            }
        }
        match playing {
            0 => self.gameplay.len = start,
            _ => self.gameplay.bytes[start + step.key_len..][..4]
                .copy_from_slice(&playing.to_le_bytes()),
        }
    }

    #[inline(always)]
    fn text(&mut self, step: &Step, text: Text, pool: &[u8], counts: bool) {
        self.counted(step, 0, 0, counts);
        self.content.text(text, pool, false);
        if counts {
            self.gameplay.text(text, pool, step.folds);
        }
    }

    /// The key of `step`, then `len` bytes of `number`.
    #[inline(always)]
    fn counted(&mut self, step: &Step, number: u32, len: usize, counts: bool) {
        self.content.number(step, number, step.key_len + len);
        if counts {
            self.gameplay.number(step, number, step.key_len + len);
        }
    }

    #[inline(always)]
    fn put(&mut self, bytes: &[u8], counts: bool) {
        self.content.copy(bytes);
        if counts {
            self.gameplay.copy(bytes);
        }
    }
}

/// A buffer that may be written past its end, so that writes have fixed sizes.
#[derive(Default)]
struct Output {
    bytes: Vec<u8>,
    len: usize,
}

impl Output {
    #[inline(always)]
    fn room(&mut self, len: usize) -> &mut [u8] {
        let end = self.len + len;
        if end > self.bytes.len() {
            self.grow(end);
        }
        &mut self.bytes[self.len..end]
    }

    #[cold]
    fn grow(&mut self, end: usize) {
        self.bytes.resize(end.next_power_of_two().max(64 * 1024), 0);
    }

    /// Writes the key of `step` and `number`, and keeps `len` bytes of that.
    #[inline(always)]
    fn number(&mut self, step: &Step, number: u32, len: usize) {
        let room = self.room(step.key.len() + 4);
        room[..step.key.len()].copy_from_slice(&step.key);
        room[step.key_len % step.key.len()..][..4].copy_from_slice(&number.to_le_bytes());
        self.len += len;
    }

    /// Writes the length of `text` and its bytes.
    #[inline(always)]
    fn text(&mut self, Text(text): Text, pool: &[u8], folds: bool) {
        let stride = pool.get(text.start as usize..).and_then(<[u8]>::first_chunk::<STRIDE>);
        match stride.filter(|_| text.len as usize <= STRIDE) {
            Some(stride) => self.prefixed(stride, text.len as usize, folds),
            None => self.prefixed(text.of(pool), text.of(pool).len(), folds),
        }
    }

    /// Writes `len` and `bytes`, and keeps `len` of those.
    #[inline(always)]
    fn prefixed(&mut self, bytes: &[u8], len: usize, folds: bool) {
        let (head, room) = self.room(4 + bytes.len()).split_at_mut(4);
        head.copy_from_slice(&(len as u32).to_le_bytes());
        room.copy_from_slice(bytes);
        if folds {
            room.make_ascii_lowercase();
        }
        self.len += 4 + len;
    }

    #[inline(always)]
    fn copy(&mut self, bytes: &[u8]) {
        self.room(bytes.len()).copy_from_slice(bytes);
        self.len += bytes.len();
    }

    /// Pads the node that began at `start`, or drops it if it is only its tag.
    fn end_node(&mut self, start: usize) -> std::ops::Range<usize> {
        self.room(PADDING).fill(0);
        self.len = if self.len == start + 1 { start } else { self.len.next_multiple_of(PADDING) };
        start..self.len
    }
}
