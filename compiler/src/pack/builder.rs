//! Puts a pack together from batches of records, as any thread finishes them.
//!
//! Invariant: batches are merged in the order of their numbers, and no thread waits for another.

use std::collections::BTreeMap;
use std::sync::Mutex;

use rayon::prelude::*;
use tadb_runtime::Pack;
use tadb_schema::{Arrays, Digest, Hashes, LAYOUTS, Rows, Store, Table, TableInfo, index};

use super::hash::{self, RecordHashes, TableHashes};
use super::indexes::{self, Indexes};
use super::merge::Merger;
use super::{Missing, TooLarge, next_span};
use crate::rules::RecordBatch;

const NO_PANIC: &str = "a panic on another thread ends the build";

/// Whether a pack gets its hashes. One without is for looking at, never for writing.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Hashing {
    Compute,
    Skip,
}

/// A pack in the making.
pub(crate) struct PackBuilder {
    hashing: Hashing,
    waiting: Mutex<BTreeMap<usize, (RecordBatch, RecordKeys)>>,
    merged: Mutex<Merged>,
}

impl PackBuilder {
    /// A builder for the rules in about `text_len` bytes of text.
    pub(crate) fn new(hashing: Hashing, text_len: usize) -> Self {
        Self { hashing, waiting: Mutex::default(), merged: Merged::new(text_len).into() }
    }

    /// Adds a batch. They must be numbered from 0, in the order of their tables and records.
    pub(crate) fn add(&self, number: usize, batch: RecordBatch) {
        let keys = RecordKeys::of(batch.table, batch.rows(), self.hashing);
        self.waiting.lock().expect(NO_PANIC).insert(number, (batch, keys));
        self.merge_waiting();
    }

    /// Merges the batches whose turn it is, unless another thread is doing so.
    fn merge_waiting(&self) {
        let Ok(mut merged) = self.merged.try_lock() else { return };
        let take = |number| self.waiting.lock().expect(NO_PANIC).remove(&number);
        while let Some((batch, keys)) = take(merged.batches) {
            merged.append(batch.table, batch.rows(), keys);
        }
    }

    /// The pack of all batches.
    pub(crate) fn finish(self) -> Result<Pack<'static>, TooLarge> {
        self.merge_waiting();
        self.merged.into_inner().expect(NO_PANIC).finish(&Missing::default(), self.hashing)
    }
}

/// Makes a pack of every table in `arrays`.
pub(super) fn assemble(arrays: &Arrays, missing: &Missing) -> Result<Pack<'static>, TooLarge> {
    let mut merged = Merged::new(2 * arrays.pool.len());
    for &table in Table::ALL {
        let rows = arrays.rows(table.array());
        merged.append(table, rows.clone(), RecordKeys::of(table, rows, Hashing::Compute));
    }
    merged.finish(missing, Hashing::Compute)
}

/// What records are found and compared by.
#[derive(Clone, Default)]
struct RecordKeys {
    name_hashes: Vec<u32>,
    hashes: RecordHashes,
}

impl RecordKeys {
    fn of(table: Table, rows: Rows<'_>, hashing: Hashing) -> Self {
        let name_hashes = indexes::name_hashes(table, rows.clone());
        let hashes = (hashing == Hashing::Compute).then(|| RecordHashes::of(table, rows));
        Self { name_hashes, hashes: hashes.unwrap_or_default() }
    }
}

/// The batches so far.
struct Merged {
    batches: usize,
    merger: Merger,
    indexes: Indexes,
    /// For each table.
    keys: Vec<RecordKeys>,
}

impl Merged {
    fn new(text_len: usize) -> Self {
        let keys = vec![RecordKeys::default(); Table::ALL.len()];
        Self { batches: 0, merger: Merger::new(text_len), indexes: Indexes::default(), keys }
    }

    fn append(&mut self, table: Table, rows: Rows<'_>, keys: RecordKeys) {
        self.batches += 1;
        self.merger.append_records(table, &rows);
        self.indexes.add(table, &rows, &mut self.merger.pool);
        let all = &mut self.keys[table as usize];
        all.name_hashes.extend(keys.name_hashes);
        all.hashes.append(keys.hashes);
    }

    fn finish(self, missing: &Missing, hashing: Hashing) -> Result<Pack<'static>, TooLarge> {
        let Self { merger, indexes: Indexes { weapon_rows, categories }, keys, .. } = self;
        let of_table =
            |it: RecordKeys| (TableHashes::new(it.hashes), index::build(&it.name_hashes));
        let (writer, (mut tables, names)) = rayon::join(
            || merger.finish(categories),
            || keys.into_par_iter().map(of_table).collect::<(Vec<_>, Vec<_>)>(),
        );
        let mut writer = writer?;
        writer.body.weapon_rows = writer.append([&weapon_rows[..]]);
        writer.body.name_slots = writer.append(names.iter().map(Vec::as_slice));
        let cosmetic = tables.iter_mut().filter(|it| it.own.gameplay == Digest::ZERO);
        cosmetic.for_each(|it| it.records.gameplay.clear());
        let hashes = tables.iter().flat_map(|it| [&it.records.content[..], &it.records.gameplay]);
        writer.body.record_hashes = writer.append(hashes);
        let (mut slots, mut records) = (0, 0);
        let infos = tables.iter().zip(&names).map(|(table, names)| TableInfo {
            hashes: table.own,
            content: next_span(&mut records, table.records.content.len()),
            gameplay: next_span(&mut records, table.records.gameplay.len()),
            name_slots: next_span(&mut slots, names.len()),
        });
        writer.body.tables = writer.append([&infos.collect::<Vec<_>>()[..]]);
        writer.body.missing = writer.append([missing.to_lines().as_bytes()]);
        writer.body.layouts = writer.append([LAYOUTS.as_bytes()]);
        writer.seal(match hashing {
            Hashing::Compute => hash::root(&tables, missing),
            Hashing::Skip => Hashes::default(),
        })
    }
}

#[cfg(test)]
mod tests {
    use tadb_schema::records::Sound;

    use super::*;

    fn pack(batches: &[(usize, &[&str])]) -> Vec<u8> {
        let builder = PackBuilder::new(Hashing::Compute, 0);
        for &(number, names) in batches {
            let mut arrays = Arrays::default();
            for name in names {
                let [section, sound] = [name, "beep"].map(|text| arrays.push_text(text));
                arrays.sounds.push(Sound { section, sound, ..Sound::default() });
            }
            builder.add(number, RecordBatch { table: Table::Sound, arrays });
        }
        builder.finish().unwrap().as_bytes().to_vec()
    }

    #[test]
    fn neither_the_cuts_between_batches_nor_their_order_of_arrival_reach_the_pack() {
        let long = "a name that is too long for one vector of bytes";
        let whole = pack(&[(0, &["a", long, "beep", long, "a"])]);
        assert!(whole == pack(&[(2, &[long, "a"]), (0, &["a"]), (1, &[long, "beep"])]));
        assert!(whole != pack(&[(1, &[long, "a"]), (0, &["a"]), (2, &[long, "beep"])]));
    }
}
