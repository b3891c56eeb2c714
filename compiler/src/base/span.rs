//! Ids of files, and places in them.

/// A rule file that the game reads. Ids are dense, and ascend by folder, then in listing order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(u32);

impl FileId {
    /// The id of the file at `index` in the listing.
    pub const fn new(index: usize) -> Self {
        Self(index as u32)
    }

    /// Its place in the listing.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A range of bytes in a source file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// The file.
    pub file: FileId,
    /// The offset of the first byte.
    pub start: u32,
    /// The offset after the last byte.
    pub end: u32,
}

impl Span {
    /// The offsets, to index the file's bytes with.
    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }

    /// A part of this span, counted from its start.
    pub(crate) fn part(self, part: std::ops::Range<usize>) -> Self {
        Self { start: self.start + part.start as u32, end: self.start + part.end as u32, ..self }
    }
}
