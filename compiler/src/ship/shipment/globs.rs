//! The `include` and `exclude` patterns of the settings.
//!
//! They follow git's: one without a slash matches a name at any depth, and one that matches a folder
//! matches all in it. As in the game, case is ignored and `\` is a slash.

use std::path::Path;

use globset::{GlobBuilder, GlobSet};

/// The patterns of one setting.
pub(super) struct Globs {
    set: GlobSet,
    /// Each in lower case, starting at the mod's folder.
    patterns: Vec<String>,
}

impl Globs {
    pub(super) fn new(written: &[String]) -> Result<Self, globset::Error> {
        let patterns: Vec<_> = written.iter().map(|pattern| from_top(pattern)).collect();
        let glob = |pattern| {
            GlobBuilder::new(pattern).case_insensitive(true).literal_separator(true).build()
        };
        // To match a folder is to match all in it, and spares listing it.
        let shortened = patterns.iter().map(|it| it.strip_suffix("/**").unwrap_or(it));
        let globs: Result<Vec<_>, _> = shortened.map(glob).collect();
        Ok(Self { set: GlobSet::new(globs?)?, patterns })
    }

    /// Whether a pattern matches `path`, or a folder that holds it.
    pub(super) fn covers(&self, path: &Path) -> bool {
        !self.set.is_empty()
            && path.ancestors().any(|it| it.file_name().is_some() && self.set.is_match(it))
    }

    /// Whether a pattern is `path` itself, with no wildcard.
    pub(super) fn names(&self, path: &Path) -> bool {
        self.patterns.iter().any(|it| it.strip_prefix("**/").unwrap_or(it) == with_slashes(path))
    }

    /// Whether a pattern could match anything in `folder`.
    pub(super) fn reaches_into(&self, folder: &Path) -> bool {
        let folder = with_slashes(folder) + "/";
        let mut starts =
            self.patterns.iter().filter_map(|it| it.split(['*', '?', '[', '{']).next());
        starts.any(|start| start.starts_with(&folder) || folder.starts_with(start))
    }
}

fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/").to_ascii_lowercase()
}

fn from_top(pattern: &str) -> String {
    let pattern = with_slashes(Path::new(pattern));
    let pattern = pattern.trim_end_matches('/');
    match pattern.contains('/') {
        true => pattern.trim_start_matches("./").trim_start_matches('/').to_owned(),
        false => format!("**/{pattern}"),
    }
}
