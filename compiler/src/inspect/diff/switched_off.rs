//! Names the units that the original game would take out of a match between two versions, and why.

use std::borrow::Cow;

use foldhash::HashSet;

use super::pairing::{Folded, pair_names};
use super::{FileChange, SwitchedOff};
use crate::base::listed;
use crate::rules::sync::{SyncInput, TextSums};

/// What one version has of a unit.
pub(super) struct UnitSums<'a> {
    pub(super) name: &'a str,
    pub(super) sums: TextSums,
    /// The path of its script, if it has one.
    pub(super) script: Option<Cow<'a, str>>,
}

/// `files` are those that differ between the versions.
pub(super) fn find(
    old: &[UnitSums<'_>],
    new: &[UnitSums<'_>],
    files: &[FileChange],
) -> Vec<SwitchedOff> {
    let changed: HashSet<_> = files.iter().map(|file| Folded(file.path.as_bytes())).collect();
    let has_changed_script = |unit: &UnitSums<'_>| {
        unit.script.as_ref().is_some_and(|path| changed.contains(&Folded(path.as_bytes())))
    };
    let [old_names, new_names] =
        [old, new].map(|units| units.iter().map(|unit| unit.name).collect::<Vec<_>>());
    let units = pair_names(&old_names, &new_names).into_iter().filter_map(|found| {
        let reason = match (found.old.map(|at| &old[at]), found.new.map(|at| &new[at])) {
            (Some(old), Some(new)) => {
                let script_differs = has_changed_script(old) || has_changed_script(new);
                reason(&old.sums.differing(new.sums, script_differs))?
            }
            (Some(_), None) => "only the old version has it".into(),
            (None, _) => "only the new version has it".into(),
        };
        Some(SwitchedOff { unit: found.latest(old, new).name.into(), reason })
    });
    units.collect()
}

fn reason(inputs: &[SyncInput]) -> Option<String> {
    let words = inputs.iter().map(|input| match input {
        SyncInput::Fbi => "its FBI file",
        SyncInput::Script => "its script",
        SyncInput::Pages => "a page of its menu",
        SyncInput::Download => "its download file",
        SyncInput::Weapons => "the text of one of its weapons",
    });
    let verb = if inputs.len() > 1 { "differ" } else { "differs" };
    (!inputs.is_empty()).then(|| format!("{} {verb}", listed(words, usize::MAX)))
}
