//! `tadb sql` with an `UPDATE`: compiles the edited files, shows what changes, and may write them.
//!
//! Invariant: only loose files of the source are written, and only those bytes that were compiled.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::{Format, Sql};
use crate::base::{FileId, counted, listed, printable, write_json};
use crate::check::diagnostics::{Baseline, Levels};
use crate::cli::commands::say;
use crate::cli::commands::unpack::is_safe_name;
use crate::cli::failure::{Failure, Outcome, Result};
use crate::cli::{input, terminal};
use crate::compile::Unchecked;
use crate::input::game::Game;
use crate::input::sources::{LayerEntry, Sources};
use crate::inspect::diff::{self, Diff, JsonDiff, Kind, Notes, Scope};
use crate::inspect::no_effect::IneffectiveEdit;
use crate::inspect::sql::{Database, EditedFile};
use crate::pack::Hashing;
use crate::ship::output::{self, FileEdit};

/// An edited file, and where in the mod it goes.
struct Target<'a> {
    edited: &'a EditedFile,
    path: PathBuf,
    /// Whether the mod has no such file yet.
    is_copy: bool,
}

impl Sql {
    pub(super) fn update(&self, database: &Database, statement: &str) -> Result {
        if self.format == Format::Csv {
            return Err(Failure::new("an UPDATE's changes are printed as text, md or json"));
        }
        if self.source.is_file() {
            return Err(Failure::new(format_args!(
                "an UPDATE edits the files of a folder, and {} is not one; `tadb unpack` an \
                 archive first, or give it as the `--base` of a folder",
                self.source.display()
            )));
        }
        let (mut request, levels) = (self.layers.request(&self.source), Levels::default());
        let mut old = input::compile(&request, &levels)?;
        let old_pack = input::take_pack(&mut old)?;
        let updated = database.update(statement, &old, &old_pack)?;
        let (targets, mut ineffective) = self.targets(&old.game, &updated.files);

        for Target { edited, .. } in &targets {
            request.edits.add(old.game.file(edited.file).path_bytes(), &edited.bytes[..]);
        }
        let edited = old.game.load_version(Sources::open(&request)?);
        let mut new = Unchecked::of_game(edited, &levels, Hashing::Compute)?.check();
        let new_pack = input::take_pack(&mut new)?;
        Baseline::of(&old.diagnostics, &old.game).excuse(&mut new.diagnostics, &new.game);
        terminal::show_first(&new.diagnostics, &new.game);

        let is_denied = new.diagnostics.tally().denied > 0;
        let is_written = self.write && !is_denied;
        if is_written {
            self.write_files(&old.game, &targets)?;
        }
        let trace = || updated.no_effect((&old, &old_pack), (&new, &new_pack));
        let compare = || {
            let changes = Diff::new(&old_pack, &new_pack);
            let notes =
                (self.format != Format::Json).then(|| Notes::new(&changes, Scope::Everything));
            (changes, notes)
        };
        let ((changes, mut notes), traced) = rayon::join(compare, trace);
        ineffective.extend(traced);
        terminal::print(|out| {
            let Some(notes) = &mut notes else {
                return write_json(out, &JsonDiff::new(&changes, Scope::Everything, &ineffective));
            };
            notes.no_effect = ineffective;
            match (self.format, out.colour) {
                (Format::Md, _) => diff::write_markdown(out, notes),
                (_, colour) => diff::write_text(out, notes, colour),
            }
        })?;
        self.summarise(&old.game, &targets, updated.rows, is_written)?;
        if is_denied {
            Failure::new("nothing is written, because the result has a denied diagnostic").print();
        }
        // Freeing thousands of buffers would only make the user wait.
        std::mem::forget((changes, notes, targets));
        std::mem::forget((old, new, old_pack, new_pack, request, updated));
        Ok(Outcome::findings_if(is_denied))
    }

    /// Where each file goes, less those whose place in the mod holds a copy that the game ignores.
    fn targets<'a>(
        &self,
        game: &Game,
        files: &'a [EditedFile],
    ) -> (Vec<Target<'a>>, Vec<IneffectiveEdit>) {
        let own_path =
            |copy: &LayerEntry| Some(copy.disk_path().filter(|_| !copy.in_base())?.into());
        let (mut targets, mut hidden) = (Vec::new(), Vec::new());
        let mut folders = foldhash::HashMap::default();
        for edited in files {
            let (file, copies) = (game.file(edited.file), game.sources().hidden(edited.file));
            if let Some(path) = own_path(file) {
                targets.push(Target { edited, path, is_copy: false });
            } else if copies.iter().any(|copy| own_path(copy).is_some()) {
                let reason = format!("{file} hides the mod's own file, which is left as it is");
                hidden.push(IneffectiveEdit::of_file(file, Kind::Changed, reason));
            } else {
                let path = file.path();
                let (folder, name) = path.rsplit_once('/').unwrap_or(("", &path));
                let folder = folders
                    .entry(folder.to_ascii_lowercase())
                    .or_insert_with(|| folder.split('/').fold(self.source.clone(), in_any_case));
                targets.push(Target { edited, path: folder.join(name), is_copy: true });
            }
        }
        (targets, hidden)
    }

    fn write_files(&self, game: &Game, targets: &[Target<'_>]) -> Result<()> {
        let mut edits = Vec::new();
        for Target { edited, path, is_copy } in targets {
            let refuse = |why: &dyn std::fmt::Display| {
                Failure::new(format_args!(
                    "no file is edited, because of {}: {why}",
                    path.display()
                ))
            };
            if *is_copy && !has_plain_names(game, edited.file) {
                return Err(refuse(&"its name in the base is not safe for a file"));
            }
            output::why_left_alone(path, &self.source).map_or(Ok(()), |why| Err(refuse(&why)))?;
            let old = (!is_copy).then(|| game.document(edited.file).saved());
            edits.push(FileEdit { path, old, new: &edited.bytes });
        }
        Ok(output::edit_files(&edits)?)
    }

    fn summarise(
        &self,
        game: &Game,
        targets: &[Target<'_>],
        rows: usize,
        is_written: bool,
    ) -> Result<()> {
        let values = counted(targets.iter().map(|it| it.edited.values).sum(), "value");
        let edits = format!("{values} in {}", counted(targets.len(), "file"));
        let copies =
            targets.iter().filter(|it| it.is_copy).map(|it| game.file(it.edited.file).path());
        let copies = listed(copies, 8);
        say(self.format == Format::Text, |out| {
            if !copies.is_empty() {
                let verb = if is_written { "Copied" } else { "Would copy" };
                writeln!(out, "{verb} into the mod: {}", printable(&copies))?;
            }
            write!(out, "{} matched. ", counted(rows, "row"))?;
            match (targets.is_empty(), is_written) {
                (true, _) => writeln!(out, "There is nothing to write."),
                (_, true) => writeln!(out, "Wrote {edits}."),
                (_, false) => writeln!(out, "`--write` would change {edits}."),
            }
        })
    }
}

/// The path of `name` in `folder`, spelled as the folder has it already.
fn in_any_case(folder: PathBuf, name: &str) -> PathBuf {
    let entries = fs::read_dir(&folder).into_iter().flatten().flatten();
    let spellings = entries.map(|it| it.file_name()).filter(|it| it.eq_ignore_ascii_case(name));
    folder.join(spellings.max().as_deref().map_or(Path::new(name), Path::new))
}

/// Whether a copy of the file can have the same path. An archive's names may be anything.
fn has_plain_names(game: &Game, file: FileId) -> bool {
    let path = game.file(file).path_bytes();
    let is_plain = |name: &[u8]| is_safe_name(name) && !name.starts_with(b".");
    str::from_utf8(&path).is_ok() && path.split(|&byte| byte == b'/').all(is_plain)
}
