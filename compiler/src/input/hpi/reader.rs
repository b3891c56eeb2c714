//! Opens an archive and reads single members from it.
//! Invariant: only positional reads, of the directory and of the members asked for, so any number
//! of threads may share an archive and its size costs nothing.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use positioned_io::ReadAt;

use super::chunk::{self, Chunk};
use super::directory::{Directory, EntryId, Record};
use super::error::{Damage, DirectoryFault, MemberError, OpenError, Unmountable};
use super::format::{
    BLOCK_LEN, Cipher, HEADER_LEN, MARKER, MAX_DIRECTORY, TRAILER, VERSION, read_u32,
};
use super::lz77;

const KINGDOMS_VERSION: u32 = 0x0002_0000;
const SAVED_GAME_MARKER: &[u8; 4] = b"BANK";
/// How many bytes an archive may make us read or unpack for nothing. A caller can bound the sizes
/// of the members that it reads, but a one-byte member may still name a full chunk.
const MAX_PADDING: u64 = 256 << 20;

/// The bytes of a file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Contents {
    /// The file, unpacked.
    pub bytes: Vec<u8>,
    /// Some packers leave the Adler-32 off a zlib stream. The bytes are whole nonetheless.
    pub lacks_adler: bool,
}

/// An archive's file on disk.
#[derive(Debug)]
pub struct OnDisk {
    path: PathBuf,
    file: Option<File>,
}

impl OnDisk {
    /// The file at `path`, and its length.
    pub(crate) fn open(path: &Path) -> io::Result<(Self, u64)> {
        let file = File::open(path)?;
        let len = file.metadata()?.len();
        Ok((Self { path: path.to_owned(), file: Some(file) }, len))
    }

    /// Closes the file, so that from now on each read opens it anew.
    pub(crate) fn release(&mut self) {
        self.file = None;
    }
}

impl ReadAt for OnDisk {
    fn read_at(&self, offset: u64, bytes: &mut [u8]) -> io::Result<usize> {
        match &self.file {
            Some(file) => file.read_at(offset, bytes),
            None => File::open(&self.path)?.read_at(offset, bytes),
        }
    }
}

/// An open archive.
#[derive(Debug)]
pub struct Archive<R = OnDisk> {
    source: R,
    len: u64,
    cipher: Cipher,
    directory: Directory,
    padding: AtomicU64,
}

impl Archive {
    /// Opens the archive at `path` and reads its directory.
    pub fn open(path: &Path) -> Result<Self, OpenError> {
        let (file, len) = OnDisk::open(path)?;
        Self::new(file, len)
    }

    /// Closes the file, so that from now on each read opens it anew.
    pub fn release_file(&mut self) {
        self.source.release();
    }
}

impl<'a> Archive<&'a [u8]> {
    /// Opens an archive that lies in memory.
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self, OpenError> {
        Self::new(bytes, bytes.len() as u64)
    }
}

impl<R: ReadAt> Archive<R> {
    pub(crate) fn new(source: R, len: u64) -> Result<Self, OpenError> {
        let mut header = [0; HEADER_LEN];
        source.read_exact_at(0, &mut header[..len.min(HEADER_LEN as u64) as usize])?;
        let [_, version, end, key, root] =
            [0, 4, 8, 12, 16].map(|at| read_u32(&header, at).unwrap_or_default());
        check_kind(&header, version, len)?;

        let mut trailer = [0; TRAILER.len()];
        let trailer_start = len.checked_sub((HEADER_LEN + TRAILER.len()) as u64);
        let trailer_start = trailer_start.ok_or(Unmountable::Trailer)? + HEADER_LEN as u64;
        source.read_exact_at(trailer_start, &mut trailer)?;
        // Any four bytes will do for the year.
        if trailer[..10] != TRAILER[..10] || trailer[14..] != TRAILER[14..] {
            return Err(Unmountable::Trailer.into());
        }

        if u64::from(end) > len || !(HEADER_LEN..=MAX_DIRECTORY).contains(&(end as usize)) {
            return Err(DirectoryFault::Length(end).into());
        }
        let cipher = Cipher::new(key as u8);
        let mut bytes = vec![0; end as usize];
        source.read_exact_at(0, &mut bytes)?;
        cipher.apply(&mut bytes[HEADER_LEN..], HEADER_LEN as u64);
        let directory = Directory::parse(bytes, root)?;
        Ok(Self { source, len, cipher, directory, padding: AtomicU64::new(0) })
    }

    /// The archive's files and folders.
    pub fn directory(&self) -> &Directory {
        &self.directory
    }

    pub(crate) fn has_cipher(&self) -> bool {
        self.cipher.is_on()
    }

    /// Whether `signature` stands just before the trailer.
    pub(crate) fn is_signed(&self, signature: &[u8]) -> bool {
        let start = self.len.checked_sub((signature.len() + TRAILER.len()) as u64);
        start.is_some_and(|at| self.fetch(at, signature.len()).is_ok_and(|it| it == signature))
    }

    pub(crate) fn source(&self) -> &R {
        &self.source
    }

    pub(crate) fn source_mut(&mut self) -> &mut R {
        &mut self.source
    }

    /// Unpacks one file. It can be as large as [`Directory::size`] says, so check that first.
    pub fn read(&self, id: EntryId) -> Result<Contents, MemberError> {
        match self.directory.record(id).ok_or(MemberError::Folder)? {
            Record { size: 0, .. } => Ok(Contents::default()),
            Record { offset, size, chunked: true } => self.unpack(offset.into(), size as usize),
            Record { offset, size, chunked: false } => {
                let bytes = self.fetch(offset.into(), size as usize)?;
                Ok(Contents { bytes, lacks_adler: false })
            }
        }
    }

    fn unpack(&self, offset: u64, size: usize) -> Result<Contents, MemberError> {
        let table_len = size.div_ceil(BLOCK_LEN) * 4;
        // Most members are one chunk. Reading past the table spares them a second system call.
        let likely = table_len + chunk::HEADER_LEN + lz77::max_packed_len(size.min(BLOCK_LEN));
        let available = self.len.saturating_sub(offset);
        let mut head = self.fetch(offset, available.min(likely as u64) as usize)?;
        let (table, ahead) = head.split_at_mut_checked(table_len).ok_or(Damage::CutShort)?;

        let mut contents = Contents::default();
        let mut at = offset + table_len as u64;
        for (index, &len) in table.as_chunks().0.iter().enumerate() {
            let len = chunk_len(u32::from_le_bytes(len).into())?;
            let bytes = match ahead.get_mut(..len) {
                Some(bytes) if index == 0 => bytes,
                _ => &mut self.fetch(at, len)?[..],
            };
            self.unpack_block(bytes, size - contents.bytes.len(), &mut contents)?;
            at += len as u64;
        }
        Ok(contents)
    }

    /// Appends the block in the chunk `bytes`, of a file that has `left` bytes to go.
    pub(super) fn unpack_block(
        &self,
        bytes: &mut [u8],
        left: usize,
        out: &mut Contents,
    ) -> Result<(), MemberError> {
        let block_len = left.min(BLOCK_LEN);
        let block_end = out.bytes.len() + block_len;
        self.count_padding(bytes.len(), block_len)?;
        let chunk = Chunk::parse(bytes)?;
        self.count_padding(chunk.unpacked_len(), block_len)?;
        chunk.unpack(out)?;
        // The game fills out a short chunk with zeros, and drops what passes the file's size.
        out.bytes.resize(block_end, 0);
        Ok(())
    }

    fn count_padding(&self, handled: usize, block_len: usize) -> Result<(), MemberError> {
        let padding = handled.saturating_sub(2 * block_len + 64) as u64;
        if padding > 0 && self.padding.fetch_add(padding, Ordering::Relaxed) > MAX_PADDING {
            return Err(MemberError::Padded);
        }
        Ok(())
    }

    pub(super) fn fetch(&self, offset: u64, len: usize) -> Result<Vec<u8>, MemberError> {
        if offset + len as u64 > self.len {
            return Err(Damage::CutShort.into());
        }
        let mut bytes = vec![0; len];
        self.source.read_exact_at(offset, &mut bytes)?;
        self.cipher.apply(&mut bytes, offset);
        Ok(bytes)
    }
}

pub(super) fn chunk_len(stated: u64) -> Result<usize, Damage> {
    let len = stated as usize;
    if len > chunk::MAX_LEN { Err(Damage::Oversized(len)) } else { Ok(len) }
}

/// Tells an archive from its look-alikes.
fn check_kind(header: &[u8; HEADER_LEN], version: u32, len: u64) -> Result<(), Unmountable> {
    match version {
        _ if len == 0 => Err(Unmountable::Empty),
        _ if header.starts_with(SAVED_GAME_MARKER) => Err(Unmountable::SavedGame),
        _ if !header.starts_with(MARKER) => Err(Unmountable::NotAnArchive),
        _ if &version.to_le_bytes() == SAVED_GAME_MARKER => Err(Unmountable::SavedGame),
        VERSION => Ok(()),
        KINGDOMS_VERSION => Err(Unmountable::Kingdoms),
        _ => Err(Unmountable::Version(version)),
    }
}
