//! The sizes, markers and limits that the reader and the writer share.
//! Invariant: the writer refuses whatever passes a limit, so all that it writes can be read.

/// The most files and folders in one archive.
pub(crate) const MAX_ENTRIES: usize = 1_000_000;
/// The most folders that may lie one inside another.
pub(crate) const MAX_DEPTH: usize = 128;
pub(super) const MAX_NAME: usize = 255;
/// Four times what the game can open. Entries may share a name, so without this limit a small
/// archive could spell out gigabytes of paths.
pub(super) const MAX_PATH: usize = 1024;
/// Room for [`MAX_ENTRIES`] files, each with the longest name.
pub(super) const MAX_DIRECTORY: usize =
    HEADER_LEN + NODE_LEN + MAX_ENTRIES * (ENTRY_LEN + RECORD_LEN + MAX_NAME + 1);

/// The first bytes of every archive.
pub(crate) const MARKER: &[u8; 4] = b"HAPI";
pub(crate) const VERSION: u32 = 0x0001_0000;
pub(super) const TRAILER: &[u8; 36] = b"Copyright 1997 Cavedog Entertainment";

/// What `tadb pack` puts between the last member and the trailer, where no reader looks.
pub(crate) const SIGNATURE: &[u8] = b"Packed by tadb\n";

pub(super) const HEADER_LEN: usize = 20;
pub(super) const NODE_LEN: usize = 8;
pub(super) const ENTRY_LEN: usize = 9;
pub(super) const RECORD_LEN: usize = 9;
/// How much of a file one chunk holds.
pub(super) const BLOCK_LEN: usize = 65_536;

/// How members are compressed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Method {
    /// The game's own compression: the quicker to write
    #[default]
    Lz77 = 1,
    /// Smaller than lz77
    Zlib = 2,
    /// No compression
    None = 0,
}

/// The XOR cipher over everything between the header and the trailer.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cipher(Option<u8>);

impl Cipher {
    pub(super) fn new(key: u8) -> Self {
        // The game complements the key before it tests for zero, so 0xFF means "off" too.
        Self((key != 0 && key != 0xFF).then(|| key.rotate_left(2)))
    }

    pub(super) fn is_on(self) -> bool {
        self.0.is_some()
    }

    /// Deciphers `bytes`, which were read at `offset`.
    pub(super) fn apply(self, bytes: &mut [u8], offset: u64) {
        let Some(key) = self.0 else { return };
        let mut position = offset as u8;
        for byte in bytes {
            *byte ^= key ^ position;
            position = position.wrapping_add(1);
        }
    }
}

pub(super) fn read_u32(bytes: &[u8], at: usize) -> Option<u32> {
    bytes.get(at..)?.first_chunk().copied().map(u32::from_le_bytes)
}

pub(super) fn write_u32(bytes: &mut [u8], at: usize, value: u32) {
    bytes[at..at + 4].copy_from_slice(&value.to_le_bytes());
}
