//! Reads parts of one file, whether it is loose, packed or in memory.
//! Invariant: only the blocks that hold what is asked for are read and unpacked.

use std::fs::File;
use std::io;
use std::sync::Arc;

use positioned_io::ReadAt;

use super::ReadError;
use crate::input::hpi::{Archive, MemberReader, OnDisk};

/// An archive of a layer.
pub(super) type LayerArchive = Archive<ArchiveData>;

/// Where the bytes of an archive are.
#[derive(Debug)]
pub(super) enum ArchiveData {
    Disk(OnDisk),
    Memory(Arc<[u8]>),
}

impl ReadAt for ArchiveData {
    fn read_at(&self, offset: u64, bytes: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Disk(file) => file.read_at(offset, bytes),
            Self::Memory(all) => (&all[..]).read_at(offset, bytes),
        }
    }
}

/// An open file of the game.
pub struct FileReader<'a> {
    pub(super) len: u64,
    pub(super) data: OpenData<'a>,
}

pub(super) enum OpenData<'a> {
    Disk(File),
    Memory(Arc<[u8]>),
    Packed(MemberReader<'a, ArchiveData>),
}

impl FileReader<'_> {
    /// The file's length.
    pub fn size(&self) -> u64 {
        self.len
    }

    /// The `len` bytes at `offset`, or fewer where the file ends. Ask for ascending offsets: of a
    /// packed file only the block that was last read is kept.
    pub fn read_range(&mut self, offset: u64, len: usize) -> Result<Vec<u8>, ReadError> {
        let mut bytes = vec![0; self.len.saturating_sub(offset).min(len as u64) as usize];
        match &mut self.data {
            _ if bytes.is_empty() => {}
            OpenData::Disk(file) => file.read_exact_at(offset, &mut bytes)?,
            OpenData::Memory(all) => (&all[..]).read_exact_at(offset, &mut bytes)?,
            OpenData::Packed(member) => member.read_exact_at(offset, &mut bytes)?,
        }
        Ok(bytes)
    }
}
