//! Reads the names of a GAF's entries, and none of its pictures.
//!
//! Invariant: a damaged file gives the names that can be read, and says that it is damaged.

use crate::input::sources::{LayerEntry, ReadError};

const HEADER_LEN: usize = 12;
/// Where an entry has its name, and how long that is at most.
const NAME: (u64, usize) = (8, 32);

/// The directory of one GAF.
#[derive(Default)]
pub(crate) struct GafDirectory {
    /// In lower case, and sorted.
    names: Vec<Vec<u8>>,
    /// What is wrong with the file, if anything is.
    pub(crate) damage: Option<String>,
}

impl GafDirectory {
    pub(crate) fn read(file: &LayerEntry) -> Self {
        let mut directory = Self::default();
        directory.damage = match directory.read_names(file) {
            Ok(true) => None,
            Ok(false) => Some("it ends before its list of entries does".to_owned()),
            Err(error) => Some(error.to_string()),
        };
        directory.names.sort_unstable();
        directory
    }

    /// Says whether every entry lies within the file.
    fn read_names(&mut self, file: &LayerEntry) -> Result<bool, ReadError> {
        let mut reader = file.open()?;
        let [_, _, _, _, low, high, _, _, _, _, _, _] = reader.read_range(0, HEADER_LEN)?[..]
        else {
            return Ok(false);
        };
        let count = i16::from_le_bytes([low, high]).max(0) as usize;
        let table = reader.read_range(HEADER_LEN as u64, 4 * count)?;
        let mut offsets: Vec<_> =
            table.as_chunks().0.iter().map(|&it| u32::from_le_bytes(it)).collect();
        // A packed file is quickest to read from start to end.
        offsets.sort_unstable();
        for offset in offsets {
            let mut name = reader.read_range(u64::from(offset) + NAME.0, NAME.1)?;
            if name.len() == NAME.1 {
                name.truncate(memchr::memchr(0, &name).unwrap_or(NAME.1));
                name.make_ascii_lowercase();
                self.names.push(name);
            }
        }
        Ok(self.names.len() == count)
    }

    /// Whether an entry has this name, in any case.
    pub(crate) fn has(&self, name: &[u8]) -> bool {
        self.names.binary_search_by(|other| tadb_schema::fold::cmp(other, name)).is_ok()
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().filter_map(|name| str::from_utf8(name).ok())
    }
}
