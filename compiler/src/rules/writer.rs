//! Writes records, with their texts and lists, into a batch.

use std::borrow::Cow;

use rayon::prelude::*;
use tadb_schema::records::Pair;
use tadb_schema::{Arrays, List, Named, Stored, Text};

use super::choose::last_of_each;
use super::names::{Directories, Name};
use super::value::{cut, is_cut};
use crate::check::diagnostics::Sink;
use crate::check::lints::values;
use crate::input::game::Game;
use crate::rules::RecordBatch;
use crate::syntax::{KeyValue, Section, SectionId, Window, is_space};

const RECENT_BITS: u32 = 8;

/// Fills one batch on one thread.
///
/// Every list that it writes must end up in a record: the pack takes its arrays as they are.
pub(super) struct RecordWriter<'a, 'b> {
    pub(super) sink: &'b mut Sink<'a>,
    pub(super) game: &'a Game,
    /// Absent while the tables that others refer to are still being chosen.
    pub(super) names: Option<Directories<'a, 'b>>,
    arrays: Arrays,
    /// Short texts that were stored lately, each in the place that its hash picks.
    recent: [Window; 1 << RECENT_BITS],
    recent_texts: [Text; 1 << RECENT_BITS],
}

/// Makes a record of each item, `chunk` of them to a batch, in parallel. `read` also says which
/// section the record came from.
pub(super) fn batches<'a, I: Sync, T: Named>(
    sink: &mut Sink<'a>,
    names: Option<Directories<'a, '_>>,
    items: &[I],
    chunk: usize,
    read: impl Fn(&mut RecordWriter<'a, '_>, &I) -> (T, Option<SectionId>) + Sync,
) -> Vec<RecordBatch> {
    sink.each(items.par_chunks(chunk), |sink, items| {
        let mut writer = RecordWriter {
            game: sink.game,
            sink,
            names,
            arrays: Arrays::default(),
            recent: [Window::default(); _],
            recent_texts: [Text::default(); _],
        };
        writer.arrays.pool.reserve(8 * 1024);
        let (records, origins) = items.iter().map(|item| read(&mut writer, item)).unzip();
        *T::rows_mut(&mut writer.arrays) = records;
        RecordBatch { table: T::TABLE, arrays: writer.arrays, origins }
    })
}

/// The batch of a table that has one section at most.
pub(super) fn single<'a, T: Named>(
    sink: &mut Sink<'a>,
    names: Option<Directories<'a, '_>>,
    section: Option<Section<'a>>,
    read: impl Fn(&mut RecordWriter<'a, '_>, Section<'a>) -> T + Sync,
) -> Vec<RecordBatch> {
    batches(sink, names, section.as_slice(), 1, |writer, &section| {
        (read(writer, section), Some(section.id()))
    })
}

impl<'a> RecordWriter<'a, '_> {
    /// Stores the game's bytes, without their carriage returns.
    pub(super) fn text(&mut self, bytes: &[u8]) -> Text {
        self.store(bytes, true, false)
    }

    /// Stores a name in lower case.
    pub(super) fn lower(&mut self, bytes: &[u8]) -> Text {
        self.store(bytes, true, true)
    }

    /// Stores a name whose case would otherwise depend on where it was first met.
    pub(super) fn upper(&mut self, bytes: &[u8]) -> Text {
        self.text(&bytes.to_ascii_uppercase())
    }

    /// Stores a field's key, in lower case.
    #[inline(always)]
    pub(super) fn key(&mut self, entry: KeyValue<'a>) -> Text {
        // In some encodings folding the bytes is not the same as folding their text.
        let window = entry.key_window().filter(|key| key.is_ascii());
        self.remembered(window.map(Window::folded), || entry.key(), true)
    }

    /// Stores all of a field's value.
    #[inline(always)]
    pub(super) fn whole_value(&mut self, entry: KeyValue<'a>) -> Text {
        self.remembered(entry.value_window(), || entry.value(), false)
    }

    /// Most texts are short and repeat often, and a repeat is neither decoded nor stored again.
    #[inline(always)]
    fn remembered(
        &mut self,
        window: Option<Window>,
        bytes: impl FnOnce() -> &'a [u8],
        folds: bool,
    ) -> Text {
        let Some(window) = window else { return self.store(bytes(), true, folds) };
        let place = window.place(RECENT_BITS);
        if self.recent[place] != window {
            self.recent[place] = window;
            self.recent_texts[place] = self.store(bytes(), window.find([b'\r']) != 0, folds);
        }
        self.recent_texts[place]
    }

    fn store(&mut self, bytes: &[u8], may_have_returns: bool, folds: bool) -> Text {
        let bytes = if may_have_returns { cut(bytes, usize::MAX) } else { bytes.into() };
        let text = self.game.decode(&bytes);
        match folds {
            true => self.arrays.push_text(&text.to_ascii_lowercase()),
            false => self.arrays.push_text(&text),
        }
    }

    /// What the game keeps of a field's value. Losing any of it is reported.
    #[inline]
    pub(super) fn kept(
        &mut self,
        entry: KeyValue<'a>,
        width: usize,
        is_display_text: bool,
    ) -> Cow<'a, [u8]> {
        if is_cut(entry.value(), width) {
            values::text_cut(self.sink, entry, width, is_display_text);
        }
        cut(entry.value(), width)
    }

    /// Stores what the game keeps of a field's value.
    #[inline(always)]
    pub(super) fn value(
        &mut self,
        entry: KeyValue<'a>,
        width: usize,
        is_display_text: bool,
    ) -> Text {
        if entry.value().len() <= width {
            return self.whole_value(entry);
        }
        let kept = self.kept(entry, width, is_display_text);
        self.text(&kept)
    }

    /// Stores one record for each item. `make` must not store other records of that kind.
    #[inline]
    pub(super) fn list<I, T: Stored>(
        &mut self,
        items: impl IntoIterator<Item = I>,
        mut make: impl FnMut(&mut Self, I) -> T,
    ) -> List<T> {
        let start = T::rows_mut(&mut self.arrays).len();
        for item in items {
            let record = make(self, item);
            T::rows_mut(&mut self.arrays).push(record);
        }
        self.arrays.list_from(start)
    }

    /// Stores records that are ready.
    pub(super) fn copy<T: Stored>(&mut self, records: &[T]) -> List<T> {
        let rows = T::rows_mut(&mut self.arrays);
        let start = rows.len();
        rows.extend_from_slice(records);
        self.arrays.list_from(start)
    }

    /// The fields of `section` that are not stray text: sorted by key, and the last of each.
    pub(super) fn sorted(
        &mut self,
        section: Section<'a>,
        entries: impl Iterator<Item = KeyValue<'a>>,
        repeats_are_harmless: bool,
    ) -> Vec<(Name<'a>, KeyValue<'a>)> {
        let keys = entries.filter(|entry| !entry.is_stray());
        let mut sorted = keys.map(|entry| (Name::key(entry.key()), entry)).collect();
        last_of_each(self.sink, section, repeats_are_harmless, &mut sorted);
        sorted
    }

    /// Stores fields that the game does not read, in this order, with runs of whitespace collapsed.
    pub(super) fn unread(&mut self, entries: impl Iterator<Item = KeyValue<'a>>) -> List<Pair> {
        self.list(entries, |writer, entry| {
            let key = writer.key(entry);
            let value = if is_tidy(entry) {
                writer.whole_value(entry)
            } else {
                writer.text(&collapsed(entry.value()))
            };
            Pair { key, value, ..Pair::default() }
        })
    }

    /// The same for what [`RecordWriter::sorted`] gave.
    pub(super) fn unread_sorted(&mut self, sorted: &[(Name<'a>, KeyValue<'a>)]) -> List<Pair> {
        self.unread(sorted.iter().map(|&(_, entry)| entry))
    }
}

/// Whether the only whitespace in a value is single spaces.
#[inline(always)]
fn is_tidy(entry: KeyValue<'_>) -> bool {
    let is_tidy = |window: Window| {
        let spaces = window.find([b' ']);
        window.find(*b"\t\r\n") | spaces & spaces >> 1 == 0
    };
    match entry.value_window() {
        Some(window) => is_tidy(window),
        // The windows overlap, so that a pair of spaces lies within one.
        None => (0..entry.value().len())
            .step_by(Window::LEN - 1)
            .all(|at| is_tidy(Window::at(&entry.value()[at..]))),
    }
}

fn collapsed(value: &[u8]) -> Vec<u8> {
    let words = value.split(|&byte| is_space(byte)).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(&b' ')
}
