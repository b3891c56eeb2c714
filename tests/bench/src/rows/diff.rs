//! `tadb diff` of two packs and of two folders, against `git diff` of the folders.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use walkdir::WalkDir;

use crate::bench::Bench;
use crate::generate::Spec;
use crate::peer::label;
use crate::process::Process;
use crate::race::race;
use crate::table::{Goal, Row};

pub(super) fn rows(bench: &Bench) -> Result<Vec<Row>> {
    let (name, old, new) = match (&bench.options.base, &bench.options.changed) {
        (Some(base), Some(changed)) => {
            let name = format!("{} over {}", label(changed), label(base));
            (name, merge(bench, &[base])?, merge(bench, &[base, changed])?)
        }
        _ => {
            let old = bench.generate("generated", &Spec::STOCK)?;
            let new = bench.generate("revised", &Spec { revised: true, ..Spec::STOCK })?;
            (old.name, old.path, new.path)
        }
    };
    // Both programs exit with 1 on a difference. With 0 they would have had nothing to describe.
    let diff = |old: &Path, new: &Path| bench.tadb("diff", old).arg(new).exits(1..=1).timed();
    let git = Process::new("git").args(["diff", "--no-index"]).args([&old, &new]).exits(1..=1);

    let packs = diff(&bench.compile(&old)?, &bench.compile(&new)?);
    let [packs, folders, git] = race(bench.duration, [packs, diff(&old, &new), git.timed()]);
    let row = |work, ours| Row::new(work, &name, ours).against("`git diff --no-index`", &git);
    Ok(vec![
        row("`diff` of two packs", &packs).goal(Goal::Faster(8.0)),
        row("`diff` of two folders", &folders).goal(Goal::Within(1.0)),
    ])
}

/// Copies `layers` into one new folder, later over earlier. Names match in any letter case and
/// keep their first spelling, or git would report a changed file as one removed and one added.
pub(super) fn merge(bench: &Bench, layers: &[&PathBuf]) -> Result<PathBuf> {
    let merged = bench.scratch("merged");
    let mut spellings = HashMap::new();
    for layer in layers {
        for entry in WalkDir::new(layer) {
            let entry = entry?;
            let mut target = merged.clone();
            for part in entry.path().strip_prefix(layer)? {
                target.push(part);
                let folded = target.as_os_str().to_ascii_lowercase();
                target = spellings.entry(folded).or_insert(target).clone();
            }
            if entry.file_type().is_dir() {
                fs::create_dir_all(target)?;
            } else {
                // `fs::copy` would carry over a read-only flag, and a later layer could not write.
                fs::write(target, fs::read(entry.path())?)?;
            }
        }
    }
    Ok(merged)
}
