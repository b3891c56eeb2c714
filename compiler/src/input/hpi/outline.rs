//! Lays out the header and directory of a new archive, before any data is known.
//! Invariant: each folder lists its entries in the order in which the paths first name them.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::error::WriteError;
use super::format::{
    ENTRY_LEN, HEADER_LEN, MARKER, MAX_DEPTH, MAX_ENTRIES, MAX_NAME, MAX_PATH, Method, NODE_LEN,
    RECORD_LEN, VERSION, write_u32,
};

/// The start of an archive, with a blank record for each member.
pub(super) struct Outline {
    bytes: Vec<u8>,
    /// Where each member's record lies.
    records: Vec<usize>,
}

#[derive(Clone, Copy)]
enum Target {
    Folder(usize),
    Member(usize),
}

type Folder<'a> = Vec<(&'a [u8], Target)>;

impl Outline {
    pub(super) fn new(paths: &[&[u8]]) -> Result<Self, WriteError> {
        if paths.is_empty() {
            return Err(WriteError::Empty);
        }
        let folders = group(paths)?;
        let mut outline = Self { bytes: vec![0; HEADER_LEN], records: vec![0; paths.len()] };
        outline.add_folder(&folders, 0);
        let end = outline.bytes.len() as u32;
        // The key stays 0, as in some of the game's own archives: the cipher protects nothing, and
        // without it an engine can use a stored member where it lies.
        outline.bytes[..4].copy_from_slice(MARKER);
        write_u32(&mut outline.bytes, 4, VERSION);
        write_u32(&mut outline.bytes, 8, end);
        write_u32(&mut outline.bytes, 16, HEADER_LEN as u32);
        Ok(outline)
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(super) fn set_record(&mut self, member: usize, offset: u32, size: u32, method: Method) {
        let at = self.records[member];
        write_u32(&mut self.bytes, at, offset);
        write_u32(&mut self.bytes, at + 4, size);
        self.bytes[at + 8] = method as u8;
    }

    fn add_folder(&mut self, folders: &[Folder], folder: usize) {
        let entries = &folders[folder];
        let node = self.add_blank(NODE_LEN);
        let list = self.add_blank(entries.len() * ENTRY_LEN);
        write_u32(&mut self.bytes, node, entries.len() as u32);
        write_u32(&mut self.bytes, node + 4, list as u32);
        for (&(name, target), entry) in entries.iter().zip((list..).step_by(ENTRY_LEN)) {
            let name_start = self.add_blank(name.len() + 1);
            self.bytes[name_start..][..name.len()].copy_from_slice(name);
            let target_start = self.bytes.len();
            write_u32(&mut self.bytes, entry, name_start as u32);
            write_u32(&mut self.bytes, entry + 4, target_start as u32);
            match target {
                Target::Member(member) => self.records[member] = self.add_blank(RECORD_LEN),
                Target::Folder(inner) => {
                    self.bytes[entry + 8] = 1;
                    self.add_folder(folders, inner);
                }
            }
        }
    }

    fn add_blank(&mut self, len: usize) -> usize {
        let start = self.bytes.len();
        self.bytes.resize(start + len, 0);
        start
    }
}

/// Sorts paths into folders, the top one first. Folders that differ only in case merge.
fn group<'a>(paths: &[&'a [u8]]) -> Result<Vec<Folder<'a>>, WriteError> {
    let text = |path| String::from_utf8_lossy(path).into_owned();
    let mut folders = vec![Folder::new()];
    let mut known =
        HashMap::with_capacity_and_hasher(paths.len(), foldhash::fast::RandomState::default());
    for (member, &path) in paths.iter().enumerate() {
        let names = || path.split(|&byte| byte == b'/');
        let depth = names().count() - 1;
        if path.len() > MAX_PATH || depth > MAX_DEPTH || !names().all(is_valid) {
            return Err(WriteError::BadName(text(path)));
        }
        let mut folder = 0;
        for (level, name) in names().enumerate() {
            let is_file = level == depth;
            match known.entry((folder, name.to_ascii_uppercase())) {
                Entry::Occupied(entry) => match *entry.get() {
                    (Target::Folder(inner), _) if !is_file => folder = inner,
                    (_, other) => return Err(WriteError::SameName(text(other), text(path))),
                },
                Entry::Vacant(entry) => {
                    let target = if is_file {
                        Target::Member(member)
                    } else {
                        Target::Folder(folders.len())
                    };
                    entry.insert((target, path));
                    folders[folder].push((name, target));
                    if !is_file {
                        folder = folders.len();
                        folders.push(Folder::new());
                    }
                }
            }
        }
        if known.len() > MAX_ENTRIES {
            return Err(WriteError::TooManyEntries);
        }
    }
    Ok(folders)
}

fn is_valid(name: &[u8]) -> bool {
    !matches!(name, b"" | b"." | b"..")
        && name.len() <= MAX_NAME
        && memchr::memchr2(0, b'\\', name).is_none()
}
