//! Spells a record out as the bytes that are hashed: what affects play, and apart from it the rest.
//!
//! Invariant: the bytes follow from keys and values, never from the layout of a record, and the
//! two parts together give every value back.

use tadb_schema::records::Pair;
use tadb_schema::{Array, Pairs, RawRef, Span, Text};

use super::Source;
use super::plan::{Kind, Nested, Number, Plan, PlayingKeys, TextStep};
use crate::base::ShortText;

/// Stands where a tag would, after the fields of a list's item or of an inner record.
pub(super) const END: [u8; 2] = [0; 2];

/// A record, as the aligned words that hold its fields.
pub(super) type Words = [u32];

#[derive(Default)]
pub(super) struct Encoder {
    pub(super) play: Output,
    pub(super) rest: Output,
}

impl Encoder {
    /// Appends the fields of `record`.
    #[inline(always)]
    pub(super) fn fields(&mut self, plan: &Plan, record: &Words, source: &Source<'_>) {
        self.play.numbers(&plan.playing_numbers, record);
        self.rest.numbers(&plan.other_numbers, record);
        for step in &plan.texts {
            let text: Text = bytemuck::must_cast(record[step.word]);
            if !text.is_empty() {
                self.text(step, text, record, source.pool);
            }
        }
        for step in &plan.nested {
            let words = &record[step.words.clone()];
            if words.iter().rev().any(|&word| word != 0) {
                self.nested(step, words, source);
            }
        }
    }

    /// A list or an inner record that is not empty.
    #[inline(never)]
    fn nested(&mut self, step: &Nested, words: &Words, source: &Source<'_>) {
        let items = |array| source.items(array, Span { start: words[0], len: words[1] });
        let (plan, records) = match step.kind {
            Kind::Pairs(ref keys) => {
                return self.pairs(step, keys, cast(items(Array::Pair)), source.pool);
            }
            Kind::Tuples(array) => {
                let out = self.output(step.plays);
                out.push(&step.tag);
                out.push(&words[1].to_le_bytes());
                return out.push(items(array));
            }
            Kind::Items(array, ref plan) => (plan, cast(items(array))),
            Kind::Record(ref plan) => (plan, words),
        };
        let mark = |encoder: &mut Self, mark: [u8; 2]| {
            encoder.rest.push(&mark);
            if step.plays {
                encoder.play.push(&mark);
            }
        };
        for record in records.chunks_exact(plan.words) {
            mark(self, step.tag);
            self.fields(plan, record, source);
            mark(self, END);
        }
    }

    #[inline(always)]
    fn output(&mut self, plays: bool) -> &mut Output {
        if plays { &mut self.play } else { &mut self.rest }
    }

    #[inline(always)]
    fn text(&mut self, step: &TextStep, text: Text, record: &Words, pool: &[u8]) {
        let plays = step.plays || step.plays_with.iter().any(|&word| record[word] != 0);
        let lost_case = match plays && step.folds {
            true => self.play.text(step.tag, text, pool, true),
            false => self.output(plays).text(step.tag, text, pool, false),
        };
        if let Some(id) = step.id_word {
            self.output(plays).push(&[(record[id] != RawRef::NONE.id).into()]);
        }
        if lost_case {
            self.rest.text(step.tag, text, pool, false);
        }
    }

    fn pairs(&mut self, step: &Nested, keys: &PlayingKeys, pairs: &[Pair], pool: &[u8]) {
        let folds = step.field.pairs == Pairs::Written;
        for pair in pairs {
            let plays = step.plays && keys.play(pair.key.bytes(pool));
            if plays {
                self.play.pair(step.tag, pair, pool, folds);
            }
            if !plays || folds {
                self.rest.pair(step.tag, pair, pool, false);
            }
        }
    }
}

/// The bytes of an array as its own items. Those of a damaged list are none, and not aligned.
fn cast<T: bytemuck::Pod>(items: &[u8]) -> &[T] {
    bytemuck::try_cast_slice(items).unwrap_or_default()
}

/// A buffer that may be written past its end, so that most writes have a fixed size.
#[derive(Default)]
pub(super) struct Output {
    buffer: Vec<u8>,
    len: usize,
}

impl Output {
    /// What has been written. The next write starts anew.
    pub(super) fn take(&mut self) -> &[u8] {
        &self.buffer[..std::mem::take(&mut self.len)]
    }

    /// The next `len` bytes, which do not count as written yet.
    #[inline(always)]
    fn room(&mut self, len: usize) -> &mut [u8] {
        let end = self.len + len;
        if end > self.buffer.len() {
            self.grow(end);
        }
        &mut self.buffer[self.len..end]
    }

    #[cold]
    fn grow(&mut self, end: usize) {
        self.buffer.resize(end.next_power_of_two().max(2048), 0);
    }

    #[inline(always)]
    pub(super) fn push(&mut self, bytes: &[u8]) {
        self.room(bytes.len()).copy_from_slice(bytes);
        self.len += bytes.len();
    }

    #[inline(always)]
    fn numbers(&mut self, numbers: &[Number], record: &Words) {
        let (room, mut len) = (self.room(6 * numbers.len()), 0);
        for number in numbers {
            // Which are zero cannot be predicted, so each is written, and the next may overwrite it.
            let word = record[number.word];
            let (tag, value) = room[len..len + 6].split_at_mut(2);
            tag.copy_from_slice(&number.tag);
            value.copy_from_slice(&number.extract(word).to_le_bytes());
            len += usize::from(word & number.bits != 0) * usize::from(number.len);
        }
        self.len += len;
    }

    #[inline(always)]
    fn pair(&mut self, tag: [u8; 2], pair: &Pair, pool: &[u8], folds: bool) {
        self.text(tag, pair.key, pool, false);
        self.text([], pair.value, pool, folds);
    }

    /// Writes `tag`, the length of `text` and its bytes. Returns whether folding changed them.
    #[inline(always)]
    fn text<const N: usize>(&mut self, tag: [u8; N], text: Text, pool: &[u8], folds: bool) -> bool {
        let Some(short) = ShortText::in_pool(text, pool) else {
            return self.any_text(&tag, text.bytes(pool), folds);
        };
        let (short, lost_case) = if folds { short.lower() } else { (short, false) };
        let (padded, len) = short.padded();
        let (head, room) = self.room(N + padded.len()).split_at_mut(N);
        head.copy_from_slice(&tag);
        room.copy_from_slice(&padded);
        self.len += N + len;
        lost_case
    }

    #[inline(never)]
    fn any_text(&mut self, tag: &[u8], text: &[u8], folds: bool) -> bool {
        self.push(tag);
        self.push(&[text.len().min(Text::LONG.into()) as u8]);
        if text.len() >= Text::LONG.into() {
            self.push(&(text.len() as u32).to_le_bytes());
        }
        self.push(text);
        let written = &mut self.buffer[self.len - text.len()..self.len];
        if folds {
            written.make_ascii_lowercase();
        }
        folds && written != text
    }
}
