//! Paths for a page or for release notes, which will be published.
//!
//! Invariant: the folders above an absolute source or base do not reach either.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::path::Path;

use foldhash::HashSet;

use crate::compile::Compilation;
use crate::inspect::diff::Notes;

/// What to call the folder, archive or pack at `path`: its own name, even if it was given as `.`.
pub fn title_of(path: &Path) -> String {
    let resolved = path.file_name().is_none().then(|| path.canonicalize().ok()).flatten();
    let name = resolved.as_deref().unwrap_or(path).file_name();
    name.map_or(Cow::Borrowed("Rules"), |name| name.to_string_lossy()).into_owned()
}

/// `notes` without the folders above the sources and bases of `games`.
pub fn for_publishing(mut notes: Notes, games: &[&Compilation]) -> Notes {
    let paths = Shortener::new(games);
    let reasons = notes.no_effect.iter_mut().map(|edit| &mut edit.reason);
    for text in notes.remarks.iter_mut().chain(reasons) {
        *text = paths.shorten(std::mem::take(text));
    }
    notes
}

/// Each absolute path of a game's layers, longest first, with the name that stands for it.
pub(super) struct Shortener(Vec<(String, String)>);

impl Shortener {
    pub(super) fn new(games: &[&Compilation]) -> Self {
        let sources = games.iter().map(|compiled| compiled.game.sources());
        let all = sources.flat_map(|it| [it.inputs(), it.bases(), it.replaced()]).flatten();
        let all: HashSet<&Path> = all.map(AsRef::as_ref).collect();
        // An archive in a folder that was itself given keeps that folder's name.
        let is_inner = |path: &Path| path.parent().is_some_and(|outer| all.contains(outer));
        let roots = all.iter().filter(|path| path.is_absolute() && !is_inner(path));
        let mut names: Vec<_> = roots.filter_map(|path| Self::name(path)).collect();
        names.sort_by(|a, b| (Reverse(a.0.len()), a).cmp(&(Reverse(b.0.len()), b)));
        Self(names)
    }

    fn name(path: &Path) -> Option<(String, String)> {
        path.parent()?;
        let whole = path.to_string_lossy();
        Some((whole.trim_end_matches(std::path::is_separator).to_owned(), title_of(path)))
    }

    /// `text` with each of those paths cut to its last name.
    pub(super) fn shorten(&self, text: String) -> String {
        self.0.iter().fold(text, |text, (path, name)| text.replace(path, name))
    }
}
