//! Finds the edits of an `UPDATE` that had no effect, as a rule without applying the rules again.
//!
//! Invariant: it finds those that `diff` would list between the two versions.

use foldhash::HashSet;
use rayon::prelude::*;
use tadb_runtime::Pack;

use super::update::{CellId, Edit, Updated, keys_of};
use crate::compile::Compilation;
use crate::inspect::diff::fields::{self, same_content};
use crate::inspect::no_effect::{IneffectiveEdit, no_effect_in};
use crate::inspect::section_of;
use crate::rules::value::read_number;
use crate::rules::{Numeric, Outcome, Source, name_of, row_of};
use crate::syntax::NodeId;

impl Updated<'_> {
    /// The edits that left the rules as they were. `new` was compiled with the edited files.
    pub(crate) fn no_effect(
        &self,
        old: (&Compilation, &Pack<'_>),
        new: (&Compilation, &Pack<'_>),
    ) -> Vec<IneffectiveEdit> {
        let packs = [old.1, new.1];
        let in_doubt = |edit: &&Edit<'_>| !edit.has_plain_effect(packs);
        let files: HashSet<_> = self.edits.par_iter().filter(in_doubt).map(|it| it.file).collect();
        if files.is_empty() {
            return Vec::new();
        }

        let sources: [_; 2] = rayon::join(|| self.sources(old.0), || self.sources(new.0)).into();
        let is_read = sources[0].iter().zip(&sources[1]).map(|(old, new)| old.or(*new).is_some());
        let edits: Vec<_> = self.edits.iter().zip(is_read).collect();
        let records = edits.par_chunk_by(|a, b| a.0.cell.record == b.0.cell.record);
        let needs_trace = records.any(|edits| {
            let mut doubts = edits.iter().filter(|(edit, _)| in_doubt(edit));
            let is_read = doubts.clone().any(|&(_, is_read)| is_read);
            // A key that is read may have had its effect on another field than its own.
            doubts.any(|(edit, _)| !edit.is_comparable(packs))
                || is_read && changes_other_fields(packs, edits.iter().map(|it| it.0.cell))
        });
        let known = sources.map(|it| it.into_iter().flatten().collect());
        no_effect_in(old, new, &|it| files.contains(&it), (!needs_trace).then_some(known))
    }

    /// The source of each edited cell in one version, unless its key is absent or dropped.
    fn sources(&self, compiled: &Compilation) -> Vec<Option<Source>> {
        let dropped =
            compiled.decisions.iter().filter(|it| matches!(it.outcome, Outcome::Dropped(_)));
        let dropped: HashSet<_> = dropped.map(|it| it.node).collect();
        let records = self.edits.chunk_by(|a, b| a.cell.record == b.cell.record);
        let sources = records.flat_map(|edits| {
            let keys =
                keys_of(section_of(compiled, edits[0].cell.record), edits.iter().map(|it| it.cell));
            edits.iter().zip(keys).map(|(Edit { cell, .. }, key)| {
                let key = key.map(NodeId::from).filter(|key| !dropped.contains(key))?;
                Some(Source { key, record: cell.record, path: cell.path(), is_own: true })
            })
        });
        sources.collect()
    }
}

/// Whether the record of some `cells` differs between the packs in any field but theirs.
fn changes_other_fields<'a>(
    packs: [&Pack<'_>; 2],
    cells: impl Iterator<Item = CellId<'a>> + Clone,
) -> bool {
    let Some(CellId { record, .. }) = cells.clone().next() else { return false };
    let [Some(old), Some(new)] = packs.map(|it| row_of(it, record)) else { return true };
    let changes = fields::compare(record.table, old, new);
    changes.iter().any(|change| cells.clone().all(|it| it.field().key != change.field.key))
}

impl Edit<'_> {
    /// Whether it changed one line, of a record that has kept its name and its position.
    fn is_comparable(&self, [old, new]: [&Pack<'_>; 2]) -> bool {
        !self.removes_repeats && name_of(old, self.cell.record) == name_of(new, self.cell.record)
    }

    /// Whether the new pack holds what it wrote, and the old one does not.
    fn has_plain_effect(&self, packs: [&Pack<'_>; 2]) -> bool {
        let values = packs.map(|it| self.cell.path().follow(row_of(it, self.cell.record)?));
        let [Some((field, old)), Some((_, new))] = values else {
            return false;
        };
        // A movement class can supply another number than the one that was written.
        self.is_comparable(packs)
            && !same_content(field, &old, &new)
            && new.number().is_none_or(|it| it == read_number(field, &self.text).number)
    }
}
