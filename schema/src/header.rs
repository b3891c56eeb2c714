//! The fixed start of a pack, and the hashes that it carries.

use core::fmt;

use bytemuck::{Pod, Zeroable};

/// The first bytes of every pack. A transfer in text mode changes them.
pub const MAGIC: [u8; 8] = *b"TADB\r\n\x1a\n";

/// The version of the file format that this release writes.
pub const FORMAT_VERSION: u32 = 2;

/// The version of the way that rules are hashed. Hashes compare only within one scheme.
pub const HASH_SCHEME: u32 = 2;

/// The size of the largest pack that is written or unpacked: 1 GiB.
pub const MAX_PACK_BYTES: u64 = 1 << 30;

/// The start of a pack. An rkyv archive of a [`Body`](crate::Body) follows it.
///
/// `magic` and `format` keep their places in every format, and so far the rest has too.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Header {
    /// [`MAGIC`].
    pub magic: [u8; 8],
    /// The [`FORMAT_VERSION`] of the writer.
    pub format: u32,
    /// The [`HASH_SCHEME`] of every hash in the pack.
    pub hash_scheme: u32,
    /// The CRC-32 of every other byte of the file.
    pub checksum: u64,
    /// The length of the file, this header included.
    pub length: u64,
    /// The [`LAYOUT_FINGERPRINT`](crate::LAYOUT_FINGERPRINT) of the writer.
    pub layouts: u64,
    /// The root hashes.
    pub hashes: Hashes,
}

const _: () = assert!(size_of::<Header>() == 104);

/// The two hashes of a record, a table or a whole pack. A record's have 16 bytes, then zeros.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Hashes {
    /// Covers every value. Packs with equal content hashes are equal byte for byte.
    pub content: Digest,
    /// Covers what can affect play. Zero for a record or table that holds nothing of the kind.
    pub gameplay: Digest,
}

/// One of a record's hashes as a pack stores it: the first half of a [`Digest`].
pub type HalfDigest = [u8; 16];

impl From<HalfDigest> for Digest {
    #[inline]
    fn from(half: HalfDigest) -> Self {
        Self(bytemuck::must_cast([half, [0; _]]))
    }
}

/// A BLAKE3 hash. It displays as 64 hex digits, or as few as a precision asks for.
///
/// ```
/// assert_eq!(format!("{:.6}", tadb_schema::Digest([0xAB; 32])), "ababab");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Digest(pub [u8; 32]);

impl Digest {
    /// Stands where there is nothing to hash.
    pub const ZERO: Self = Self([0; 32]);

    /// Its first half.
    #[inline]
    pub fn half(self) -> HalfDigest {
        bytemuck::must_cast::<_, [HalfDigest; 2]>(self)[0]
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digit = |nibble: u8| b"0123456789abcdef"[usize::from(nibble)];
        let hex = self.0.map(|byte| [digit(byte >> 4), digit(byte & 15)]);
        f.pad(str::from_utf8(hex.as_flattened()).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
