//! An archive's tree of names, checked once and then held as a flat list.
//! Invariant: time and memory are linear in the number of entries, since no entry is visited twice
//! and no name or path is copied.

use std::iter;

use super::error::DirectoryFault as Fault;
use super::format::{
    ENTRY_LEN, HEADER_LEN, MAX_DEPTH, MAX_ENTRIES, MAX_NAME, MAX_PATH, NODE_LEN, RECORD_LEN,
    read_u32,
};

/// A file or folder of one archive. Ids ascend in stored order, depth first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntryId(u32);

impl EntryId {
    /// The nameless top folder.
    pub const ROOT: Self = Self(0);

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// Where a file's data lies.
#[derive(Clone, Copy, Debug)]
pub(super) struct Record {
    pub(super) offset: u32,
    pub(super) size: u32,
    pub(super) chunked: bool,
}

#[derive(Debug)]
struct Entry {
    name_start: u32,
    name_len: u8,
    parent: EntryId,
    /// The first id that is neither this entry nor inside it.
    end: u32,
    record: Option<Record>,
}

/// The files and folders of an archive. Its methods panic on an id from another archive.
#[derive(Debug)]
pub struct Directory {
    /// The archive up to the directory's end, deciphered.
    bytes: Vec<u8>,
    entries: Vec<Entry>,
}

impl Directory {
    pub(super) fn parse(bytes: Vec<u8>, root: u32) -> Result<Self, Fault> {
        let top = Entry { name_start: 0, name_len: 0, parent: EntryId::ROOT, end: 0, record: None };
        let seen = vec![0; bytes.len().div_ceil(8)];
        let mut parser = Parser { bytes: &bytes, entries: vec![top], seen };
        parser.folder(EntryId::ROOT, root as usize, 0, 0)?;
        let entries = parser.entries;
        Ok(Self { bytes, entries })
    }

    /// What lies directly in `folder`, in stored order, repeated names included.
    pub fn children(&self, folder: EntryId) -> impl Iterator<Item = EntryId> {
        let end = self.entry(folder).end;
        let inside = move |id| (id < end).then_some(EntryId(id));
        iter::successors(inside(folder.0 + 1), move |&id| inside(self.entry(id).end))
    }

    /// The entry that the game opens for `name`: the last, in any letter case.
    pub fn find(&self, folder: EntryId, name: &[u8]) -> Option<EntryId> {
        self.children(folder).filter(|&id| self.name(id).eq_ignore_ascii_case(name)).last()
    }

    /// The name as stored.
    pub fn name(&self, id: EntryId) -> &[u8] {
        let entry = self.entry(id);
        &self.bytes[entry.name_start as usize..][..entry.name_len.into()]
    }

    /// The names from the top folder down, joined by `/`.
    pub fn path(&self, id: EntryId) -> Vec<u8> {
        let upward = iter::successors(Some(id), |&id| Some(self.entry(id).parent));
        let mut names: Vec<_> =
            upward.take_while(|&id| id != EntryId::ROOT).map(|id| self.name(id)).collect();
        names.reverse();
        names.join(&b'/')
    }

    /// The size that a file claims to unpack to; `None` for a folder.
    pub fn size(&self, id: EntryId) -> Option<u32> {
        self.record(id).map(|record| record.size)
    }

    pub(super) fn record(&self, id: EntryId) -> Option<Record> {
        self.entry(id).record
    }

    fn entry(&self, id: EntryId) -> &Entry {
        &self.entries[id.0 as usize]
    }
}

struct Parser<'a> {
    bytes: &'a [u8],
    entries: Vec<Entry>,
    /// One bit for each offset at which an entry was read.
    seen: Vec<u8>,
}

impl Parser<'_> {
    fn folder(
        &mut self,
        id: EntryId,
        node: usize,
        depth: usize,
        path_len: usize,
    ) -> Result<(), Fault> {
        if depth > MAX_DEPTH {
            return Err(Fault::TooDeep);
        }
        let (count, list, _) = self.fields(node, NODE_LEN)?;
        // The game takes a negative count for none.
        let count = usize::try_from(count.cast_signed()).unwrap_or(0);
        if count > MAX_ENTRIES {
            return Err(Fault::TooManyEntries);
        }
        for index in 0..count {
            self.entry(id, (list as usize).saturating_add(index * ENTRY_LEN), depth, path_len)?;
        }
        self.entries[id.0 as usize].end = self.entries.len() as u32;
        Ok(())
    }

    fn entry(
        &mut self,
        parent: EntryId,
        at: usize,
        depth: usize,
        path_len: usize,
    ) -> Result<(), Fault> {
        let (name_start, target, flags) = self.fields(at, ENTRY_LEN)?;
        let (seen, bit) = (&mut self.seen[at / 8], 1 << (at % 8));
        if *seen & bit != 0 {
            return Err(Fault::ReachedTwice(at));
        }
        *seen |= bit;
        if self.entries.len() > MAX_ENTRIES {
            return Err(Fault::TooManyEntries);
        }
        let name_len = self.name_len(name_start as usize)?;
        let path_len = path_len + usize::from(name_len);
        if path_len > MAX_PATH {
            return Err(Fault::PathTooLong);
        }

        let id = EntryId(self.entries.len() as u32);
        let entry = Entry { name_start, name_len, parent, end: id.0 + 1, record: None };
        if flags & 1 != 0 {
            self.entries.push(entry);
            return self.folder(id, target as usize, depth + 1, path_len + 1);
        }
        let (offset, size, method) = self.fields(target as usize, RECORD_LEN)?;
        // Whatever the method, each chunk's own header decides how it is read.
        let record = Some(Record { offset, size, chunked: method != 0 });
        self.entries.push(Entry { record, ..entry });
        Ok(())
    }

    /// Every record is two numbers and, but for a node, one byte.
    fn fields(&self, at: usize, len: usize) -> Result<(u32, u32, u8), Fault> {
        let record = self.rest(at)?.get(..len);
        let fields = record.and_then(|r| Some((read_u32(r, 0)?, read_u32(r, 4)?, *r.last()?)));
        fields.ok_or(Fault::Offset(at))
    }

    fn name_len(&self, at: usize) -> Result<u8, Fault> {
        let rest = self.rest(at)?;
        let len = memchr::memchr(0, rest.get(..=MAX_NAME).unwrap_or(rest));
        len.and_then(|len| u8::try_from(len).ok()).ok_or(Fault::Name(at))
    }

    fn rest(&self, at: usize) -> Result<&[u8], Fault> {
        self.bytes.get(at..).filter(|_| at >= HEADER_LEN).ok_or(Fault::Offset(at))
    }
}
