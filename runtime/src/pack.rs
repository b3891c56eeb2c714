//! Opens a pack and keeps its bytes alive.
//!
//! Invariant: a `Pack` exists only for bytes whose header and structure were validated, and
//! those bytes neither move nor change while it does. All of this crate's `unsafe` is here.

#![expect(unsafe_code, reason = "memory mapping, and borrowing from the bytes that it owns")]

use std::borrow::Cow;
use std::fmt;
use std::fs::File;
use std::mem::{self, MaybeUninit};
use std::path::Path;
use std::sync::OnceLock;

use memmap2::{Mmap, MmapOptions};
use rkyv::rancor::Failure;
use rkyv::util::AlignedVec;
use tadb_schema::{
    ArchivedBody, FORMAT_VERSION, Hashes, Header, LAYOUT_FINGERPRINT, Slices, Table,
};

use crate::{Error, raw};

/// The alignment of the most aligned record.
const ALIGN: usize = 8;

/// The rules of one game, ready to look up. Any number of threads may share it.
///
/// The lifetime is that of borrowed bytes; a pack that was mapped, read or given a `Vec` is a
/// `Pack<'static>`.
pub struct Pack<'a> {
    /// Borrows from `storage`. The wrapper keeps the compiler from relying on those references
    /// while the pack is moved or dropped.
    slices: MaybeUninit<Slices<'static>>,
    header: Header,
    /// The stored record hashes of each table at their full width, once someone has asked.
    record_hashes: [OnceLock<Box<[Hashes]>>; Table::ALL.len()],
    storage: Storage<'a>,
}

enum Storage<'a> {
    Mapped(Mmap),
    Given(Cow<'a, [u8]>),
    Realigned(AlignedVec<ALIGN>),
}

impl Storage<'_> {
    fn bytes(&self) -> &[u8] {
        match self {
            Self::Mapped(bytes) => bytes,
            Self::Given(bytes) => bytes,
            Self::Realigned(bytes) => bytes,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Checksum {
    Verify,
    Skip,
}

impl Pack<'static> {
    /// Maps the file at `path` into memory and verifies it. This is the fastest verified way.
    ///
    /// # Safety
    ///
    /// Nothing may write to the file or truncate it while the pack is alive. `tadb` never does:
    /// it writes a new file and renames it. Where you cannot be sure, use [`Pack::read`].
    ///
    /// ```
    /// # use tadb_runtime::Pack;
    /// # let path = concat!(env!("CARGO_MANIFEST_DIR"), "/testdata/current.tadb");
    /// // SAFETY: only `tadb build` writes this file.
    /// let pack = unsafe { Pack::map(path) }?;
    /// assert!(pack.unit("TANK").is_some());
    /// # Ok::<(), tadb_runtime::Error>(())
    /// ```
    pub unsafe fn map(path: impl AsRef<Path>) -> Result<Self, Error> {
        // SAFETY: the caller makes the same promise.
        unsafe { Self::map_path(path.as_ref(), Checksum::Verify) }
    }

    /// Like [`Pack::map`], but touches only the header and the list of tables. A damaged pack may
    /// then give wrong values, though never a crash.
    ///
    /// # Safety
    ///
    /// As for [`Pack::map`].
    pub unsafe fn map_without_checksum(path: impl AsRef<Path>) -> Result<Self, Error> {
        // SAFETY: the caller makes the same promise.
        unsafe { Self::map_path(path.as_ref(), Checksum::Skip) }
    }

    unsafe fn map_path(path: &Path, checksum: Checksum) -> Result<Self, Error> {
        let mut options = MmapOptions::new();
        if checksum == Checksum::Verify {
            // Every page is about to be read, and one call maps them faster than faults do.
            options.populate();
        }
        // SAFETY: the caller promised that the file stays unchanged while it is mapped.
        let mapped = File::open(path).and_then(|file| unsafe { options.map(&file) });
        let mapped = mapped.map_err(|source| Error::Io { path: path.to_owned(), source })?;
        Self::new(Storage::Mapped(mapped), checksum)
    }

    /// Reads the file at `path` into memory and verifies it. The file is then free to change.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::from_bytes(raw::read(path.as_ref())?)
    }
}

impl<'a> Pack<'a> {
    /// Verifies a pack that is in memory already, as a `&[u8]` or a `Vec<u8>`. Bytes that are not
    /// aligned to 8 are copied once; others are read where they are.
    ///
    /// ```
    /// # use tadb_runtime::{Error, Pack};
    /// let bytes = &include_bytes!("../testdata/current.tadb")[..];
    /// assert_eq!(Pack::from_bytes(bytes)?.units().len(), 2);
    /// assert!(matches!(Pack::from_bytes(&bytes[..999]), Err(Error::Length { found: 999, .. })));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn from_bytes(bytes: impl Into<Cow<'a, [u8]>>) -> Result<Self, Error> {
        Self::new(Storage::Given(bytes.into()), Checksum::Verify)
    }

    /// Like [`Pack::from_bytes`], for bytes that something else has verified. A damaged pack may
    /// give wrong values, though never a crash.
    pub fn from_bytes_without_checksum(bytes: impl Into<Cow<'a, [u8]>>) -> Result<Self, Error> {
        Self::new(Storage::Given(bytes.into()), Checksum::Skip)
    }

    fn new(mut storage: Storage<'a>, checksum: Checksum) -> Result<Self, Error> {
        if let Cow::Owned(unpacked) = raw::uncompressed(storage.bytes())? {
            storage = Storage::Given(unpacked.into());
        }
        let header = raw::header(storage.bytes())?;
        if header.format != FORMAT_VERSION {
            return Err(Error::FormatVersion { found: header.format, supported: FORMAT_VERSION });
        }
        // Before the structure, so that damage anywhere gets the one plain message.
        if checksum == Checksum::Verify {
            let found = raw::checksum(storage.bytes());
            if found != header.checksum {
                return Err(Error::Checksum { expected: header.checksum, found });
            }
        }
        if header.layouts != LAYOUT_FINGERPRINT {
            return Err(Error::Layout);
        }
        if !storage.bytes().as_ptr().addr().is_multiple_of(ALIGN) {
            let mut aligned = AlignedVec::with_capacity(storage.bytes().len());
            aligned.extend_from_slice(storage.bytes());
            storage = Storage::Realigned(aligned);
        }
        let archive = storage.bytes().get(size_of::<Header>()..).ok_or(Error::Structure)?;
        let body = rkyv::access::<ArchivedBody, Failure>(archive).map_err(|_| Error::Structure)?;
        // SAFETY: the slices lie in memory that `storage` keeps alive and unchanged, and that stays
        // in place when it moves. `Pack::slices` lends them for no longer than the pack is borrowed.
        let slices = unsafe { mem::transmute::<Slices<'_>, Slices<'static>>(body.slices()) };
        Ok(Self {
            slices: MaybeUninit::new(slices),
            header,
            record_hashes: Default::default(),
            storage,
        })
    }

    /// The pack's arrays, strings and indexes, for code that works from the field tables.
    #[inline]
    pub fn slices(&self) -> &Slices<'_> {
        // SAFETY: `new` initialised them.
        unsafe { self.slices.assume_init_ref() }
    }

    /// The root hashes, as stored. `tadb verify` recomputes them.
    pub fn hashes(&self) -> Hashes {
        self.header.hashes
    }

    /// The hashes of a table's records, in their order. The first call for a table allocates them,
    /// which [`View::hashes`](crate::View::hashes) never does.
    pub fn record_hashes(&self, table: Table) -> &[Hashes] {
        let stored = self.slices().table(table);
        self.record_hashes[table as usize]
            .get_or_init(|| (0..).map_while(|at| stored.record_hashes(at)).collect())
    }

    /// The file's header.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The whole pack, uncompressed.
    pub fn as_bytes(&self) -> &[u8] {
        self.storage.bytes()
    }
}

impl fmt::Debug for Pack<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pack").field("header", &self.header).finish_non_exhaustive()
    }
}
