//! What a caller asks to have read.

use std::path::PathBuf;

use super::Files;

/// What to read: the source, and the flags that replace its settings.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// A folder or an archive.
    pub source: PathBuf,
    /// The layers beneath it, lowest first.
    pub bases: Vec<PathBuf>,
    /// A kbot context, whose folders lie beneath `bases`.
    pub context: Option<String>,
    /// The name of a profile.
    pub profile: Option<String>,
    /// A settings file to read in place of the source's own.
    pub config: Option<PathBuf>,
    /// The name of the archive that the source mounts as, in place of `archive` in its settings.
    pub archive: Option<String>,
    /// The source's files, to read in place of the disk: a git commit, or an engine's own file
    /// system. `source` then only names them, and is where the paths in their settings start.
    pub files: Option<Files>,
    /// Files that are added to the source's folder, or replace one of its own, for this request.
    pub edits: Files,
    /// The file names of archives that are to count as not installed.
    pub without: Vec<String>,
}

impl Request {
    /// A request for `source` under its own settings.
    pub fn new(source: impl Into<PathBuf>) -> Self {
        Self { source: source.into(), ..Self::default() }
    }
}
