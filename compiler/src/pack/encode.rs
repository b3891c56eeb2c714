//! Spells a record out as the bytes that are hashed: what affects play, and apart from it the rest.
//!
//! Invariant: the bytes follow from keys and values, never from the layout of a record, and the
//! two parts together give every value back.

use tadb_schema::records::Pair;
use tadb_schema::{Array, Pairs, RawRef, Row, Span, Text};

use super::plan::{Kind, Nested, Number, Plan, PlayingKeys, TextStep};

/// Stands where a tag would, after the fields of a list's item or of an inner record.
pub(super) const END: [u8; 2] = [0; 2];

#[derive(Default)]
pub(super) struct Encoder {
    pub(super) play: Output,
    pub(super) rest: Output,
}

impl Encoder {
    /// Appends the fields of `row`, whose texts are in `pool`.
    pub(super) fn fields(&mut self, plan: &Plan, row: Row<'_>, pool: &[u8]) {
        self.play.numbers(&plan.playing_numbers, row);
        self.rest.numbers(&plan.other_numbers, row);
        for step in &plan.texts {
            self.text(step, row, pool);
        }
        for step in &plan.nested {
            let at = step.field.offset;
            match step.kind {
                Kind::Record(layout, ref plan) => {
                    if (at..at + layout.size).any(|at| row.read_at::<u8>(at) != 0) {
                        self.inner(step, plan, row.record_at(at, layout), pool);
                    }
                }
                _ if row.read_at::<Span>(at).len == 0 => {}
                Kind::Pairs(ref keys) => {
                    self.pairs(step, keys, row.list_at(at, Array::Pair).as_records(), pool);
                }
                Kind::Tuples(array) => {
                    let (items, out) = (row.list_at(at, array), self.output(step.plays));
                    out.push(&step.tag);
                    out.push(&(items.len() as u32).to_le_bytes());
                    out.push(items.as_bytes());
                }
                Kind::Items(array, ref plan) => {
                    row.list_at(at, array).for_each(|item| self.inner(step, plan, item, pool));
                }
            }
        }
    }

    #[inline(always)]
    fn output(&mut self, plays: bool) -> &mut Output {
        if plays { &mut self.play } else { &mut self.rest }
    }

    #[inline(always)]
    fn text(&mut self, step: &TextStep, row: Row<'_>, pool: &[u8]) {
        let reference = step.is_reference.then(|| row.read_at::<RawRef>(step.offset));
        let text = reference.map_or_else(|| row.read_at(step.offset), |it| it.name);
        if text.is_empty() {
            return;
        }
        let plays =
            step.plays || step.plays_with.iter().any(|&at| !row.read_at::<Text>(at).is_empty());
        let out = self.output(plays);
        out.push(&step.tag);
        let lost_case = out.text(text, pool, plays && step.folds);
        if let Some(reference) = reference {
            out.push(&[reference.id().is_some().into()]);
        }
        if lost_case {
            self.rest.push(&step.tag);
            self.rest.text(text, pool, false);
        }
    }

    #[inline]
    fn inner(&mut self, step: &Nested, plan: &Plan, row: Row<'_>, pool: &[u8]) {
        let mark = |encoder: &mut Self, mark: [u8; 2]| {
            encoder.rest.push(&mark);
            if step.plays {
                encoder.play.push(&mark);
            }
        };
        mark(self, step.tag);
        self.fields(plan, row, pool);
        mark(self, END);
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

#[derive(Default)]
pub(super) struct Output(pub(super) Vec<u8>);

impl Output {
    #[inline(always)]
    pub(super) fn push(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    /// Keeps the first `len` of `bytes`. A copy of a fixed size is one move, and not a call.
    #[inline(always)]
    fn push_first<const N: usize>(&mut self, bytes: [u8; N], len: usize) {
        let end = self.0.len() + len;
        self.push(&bytes);
        self.0.truncate(end);
    }

    #[inline(always)]
    fn numbers(&mut self, numbers: &[Number], row: Row<'_>) {
        let words = row.as_bytes().as_chunks::<4>().0;
        for number in numbers {
            let word = words.get(number.word).map_or(0, |&word| u32::from_le_bytes(word));
            if word & number.bits != 0 {
                let tag = u64::from(u16::from_le_bytes(number.tag));
                let tagged = tag | u64::from(number.extract(word)) << 16;
                self.push_first(tagged.to_le_bytes(), number.len.into());
            }
        }
    }

    #[inline(always)]
    fn pair(&mut self, tag: [u8; 2], pair: &Pair, pool: &[u8], folds: bool) {
        self.push(&tag);
        self.text(pair.key, pool, false);
        self.text(pair.value, pool, folds);
    }

    /// Writes the length of `text` and its bytes. Returns whether folding changed them.
    #[inline(always)]
    fn text(&mut self, text: Text, pool: &[u8], folds: bool) -> bool {
        // Most texts are short, and the pool has those after their length already.
        match pool.get(text.start().wrapping_sub(1)..).and_then(<[u8]>::first_chunk::<32>) {
            Some(&(mut stored @ [len @ ..32, ..])) => {
                let len = usize::from(len) + 1;
                let capitals = if folds { fold(&mut stored) } else { 0 };
                self.push_first(stored, len);
                (capitals.trailing_zeros() as usize) < len && folds
            }
            _ => self.any_text(text.bytes(pool), folds),
        }
    }

    fn any_text(&mut self, text: &[u8], folds: bool) -> bool {
        match u8::try_from(text.len()) {
            Ok(len) if len < Text::LONG => self.push(&[len]),
            _ => {
                self.push(&[Text::LONG]);
                self.push(&(text.len() as u32).to_le_bytes());
            }
        }
        let start = self.0.len();
        self.push(text);
        if folds {
            self.0[start..].make_ascii_lowercase();
        }
        folds && self.0[start..] != *text
    }
}

/// Turns `A`-`Z` to lower case, and returns a bit for each byte that changed.
#[inline(always)]
fn fold(bytes: &mut [u8; 32]) -> u32 {
    let before = wide::u8x32::from_array(*bytes);
    bytes.make_ascii_lowercase();
    !before.simd_eq(wide::u8x32::from_array(*bytes)).to_bitmask()
}
