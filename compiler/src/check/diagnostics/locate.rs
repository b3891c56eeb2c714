//! Turns places into files, lines and columns.

use std::fmt;
use std::path::Path;
use std::sync::OnceLock;

use super::Place;
use crate::base::{FileId, Span};
use crate::input::game::Game;

/// Finds lines and columns in a game's files. Each file is indexed once, when first needed.
pub struct Locator<'a> {
    game: &'a Game,
    line_starts: Vec<OnceLock<Vec<u32>>>,
}

/// A place as people and editors name it. It displays as `file:line:column`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location<'a> {
    /// The archive that holds the file, if one does.
    pub archive: Option<&'a Path>,
    /// The file's path on disk or, in an archive, its path there.
    pub file: String,
    /// The line and the column, both from 1, unless the whole file is meant.
    pub position: Option<(usize, usize)>,
}

impl<'a> Locator<'a> {
    /// A locator for this game's files.
    pub(crate) fn new(game: &'a Game) -> Self {
        Self { game, line_starts: vec![OnceLock::new(); game.documents().len()] }
    }

    /// The game.
    pub(crate) fn game(&self) -> &'a Game {
        self.game
    }

    /// Where `place` is, if it is anywhere.
    pub fn locate(&self, place: &Place) -> Option<Location<'a>> {
        let (id, position) = match *place {
            Place::Nowhere => return None,
            Place::Path { ref path, .. } => {
                return Some(Location { archive: None, file: path.clone(), position: None });
            }
            Place::File(id) => (id, None),
            Place::Span(span) => (span.file, Some(self.position(span.file, span.start as usize))),
        };
        let entry = self.game.file(id);
        let file = entry
            .loose_path()
            .map_or_else(|| entry.path().into_owned(), |path| path.display().to_string());
        Some(Location { archive: entry.archive(), file, position })
    }

    /// The line and the column of an offset, both from 1. Columns count characters, but far along
    /// a line they count bytes, so that a file of one line is not decoded again for each place.
    pub(crate) fn position(&self, file: FileId, offset: usize) -> (usize, usize) {
        let (line, start) = self.line_at(file, offset);
        let before = &self.game.document(file).saved()[start..offset];
        let width = match before.len() {
            ..4096 => self.game.decode(before).chars().count(),
            bytes => bytes,
        };
        (line, width + 1)
    }

    /// The number of the line on which `span` starts.
    pub(crate) fn line(&self, span: Span) -> usize {
        self.line_at(span.file, span.start as usize).0
    }

    /// The number of the line that holds an offset, and the offset at which that line starts.
    pub(crate) fn line_at(&self, file: FileId, offset: usize) -> (usize, usize) {
        let starts = self.line_starts[file.index()].get_or_init(|| {
            let ends = memchr::memchr_iter(b'\n', self.game.document(file).saved());
            std::iter::once(0).chain(ends.map(|end| end as u32 + 1)).collect()
        });
        let line = starts.partition_point(|&start| start as usize <= offset);
        (line, starts[line - 1] as usize)
    }
}

impl Location<'_> {
    /// The file, after its archive if it has one.
    pub fn path(&self) -> String {
        match self.archive {
            Some(archive) => format!("{}/{}", archive.display(), self.file),
            None => self.file.clone(),
        }
    }
}

impl fmt::Display for Location<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.path())?;
        self.position.map_or(Ok(()), |(line, column)| write!(f, ":{line}:{column}"))
    }
}
