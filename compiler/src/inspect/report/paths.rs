//! Paths for a page that will be published.
//!
//! Invariant: the folders above an absolute source or base do not reach the page.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::path::Path;

use crate::input::sources::Sources;

/// What to call the folder, archive or pack at `path`: its own name, even if it was given as `.`.
pub fn title_of(path: &Path) -> String {
    let resolved = path.file_name().is_none().then(|| path.canonicalize().ok()).flatten();
    let name = resolved.as_deref().unwrap_or(path).file_name();
    name.map_or(Cow::Borrowed("Rules"), |name| name.to_string_lossy()).into_owned()
}

/// Each absolute path of a game's layers, longest first, with the name that stands for it.
pub(super) struct Shortener(Vec<(String, String)>);

impl Shortener {
    pub(super) fn new(sources: &Sources) -> Self {
        // An archive in a folder that was itself given keeps that folder's name.
        let all = || sources.inputs().iter().chain(sources.bases());
        let is_inner = |path: &Path| all().any(|outer| path.parent() == Some(outer));
        let roots = all().filter(|path| path.is_absolute() && !is_inner(path));
        let mut names: Vec<_> = roots.filter_map(|path| Self::name(path)).collect();
        names.sort_by_key(|(path, _)| Reverse(path.len()));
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
