//! How many bytes each member takes up in an archive.
//!
//! `tadb pack` adds a member of its own, so whole files are no fair measure of compression.
//! Invariant: this shares no code with either packer.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

const CHUNK: usize = 65536;
const DEEPEST: usize = 128;

/// Stored sizes, by lower-cased path.
pub(crate) type Sizes = BTreeMap<Vec<u8>, u64>;

pub(crate) fn stored_sizes(path: &Path) -> Result<Sizes> {
    let mut archive = Archive(fs::read(path)?);
    let (key, root) = (archive.word(12)? as u8, archive.word(16)?);
    if key != 0 {
        for (at, byte) in archive.0.iter_mut().enumerate() {
            *byte ^= key.rotate_left(2) ^ at as u8;
        }
    }
    let mut sizes = Sizes::new();
    archive.walk(root, &[], &mut sizes)?;
    Ok(sizes)
}

struct Archive(Vec<u8>);

impl Archive {
    fn walk(&self, node: usize, folders: &[&[u8]], sizes: &mut Sizes) -> Result<()> {
        ensure!(folders.len() < DEEPEST, "the archive's folders form a loop");
        for entry in (self.word(node + 4)?..).step_by(9).take(self.word(node)?) {
            let mut names = self.from(self.word(entry)?)?.split(|&byte| byte == 0);
            let path = [folders, &[names.next().unwrap_or_default()]].concat();
            let (item, flags) = (self.word(entry + 4)?, self.from(entry + 8)?[0]);
            if flags & 1 == 1 {
                self.walk(item, &path, sizes)?;
            } else {
                sizes.insert(path.join(&b'/').to_ascii_lowercase(), self.stored(item)? as u64);
            }
        }
        Ok(())
    }

    fn stored(&self, record: usize) -> Result<usize> {
        let (data, size) = (self.word(record)?, self.word(record + 4)?);
        match self.from(record + 8)?[0] {
            0 => Ok(size),
            _ => (0..size.div_ceil(CHUNK)).map(|n| Ok(4 + self.word(data + 4 * n)?)).sum(),
        }
    }

    /// The bytes from `at` on, of which there is at least one.
    fn from(&self, at: usize) -> Result<&[u8]> {
        self.0.get(at..).filter(|rest| !rest.is_empty()).context("the archive is cut short")
    }

    fn word(&self, at: usize) -> Result<usize> {
        let bytes = self.from(at)?.first_chunk().context("the archive is cut short")?;
        Ok(u32::from_le_bytes(*bytes) as usize)
    }
}
