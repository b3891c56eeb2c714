//! Why a pack did not open.

use std::path::PathBuf;
use std::{fmt, io};

/// Why a pack did not open. Each message states the facts and the way out.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The file could not be read or mapped.
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// The bytes do not start as a pack does.
    NotAPack,
    /// The pack is of another format. `tadb build` upgrades an older one.
    FormatVersion {
        /// The pack's format.
        found: u32,
        /// The format that this release reads.
        supported: u32,
    },
    /// The pack was built by a tadb with other fields, under the same format number.
    Layout,
    /// There are more or fewer bytes than the header says.
    Length {
        /// What the header says.
        expected: u64,
        /// How many there are.
        found: u64,
    },
    /// The pack is larger than any that tadb writes.
    TooLarge {
        /// What the header says.
        length: u64,
    },
    /// Some byte has changed since the pack was written.
    Checksum {
        /// What the header says.
        expected: u64,
        /// What the bytes give.
        found: u64,
    },
    /// The pack's arrays do not lie within it.
    Structure,
    /// The pack is compressed, and the `zstd` feature is off.
    Compressed,
    /// The compressed pack could not be unpacked.
    Zstd(io::Error),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MEND: &str = "build or download it again";
        const UPGRADE: &str = "upgrade it with `tadb build old.tadb -o new.tadb`";
        match self {
            Self::Io { path, source } => write!(f, "cannot read {}: {source}", path.display()),
            Self::NotAPack => f.write_str("not a tadb pack; make one with `tadb build`"),
            Self::FormatVersion { found, supported } if found > supported => write!(
                f,
                "pack is format {found}, and this release reads up to {supported}; update tadb or the engine"
            ),
            Self::FormatVersion { found: 0, .. } => {
                write!(f, "pack is damaged: there is no format 0; {MEND}")
            }
            Self::FormatVersion { found, supported } => {
                write!(f, "pack is format {found}, and this release reads {supported}; {UPGRADE}")
            }
            Self::Layout => write!(
                f,
                "pack has other fields than this release; if it is newer, update tadb or the engine, and if it is older, {UPGRADE}"
            ),
            Self::Length { expected, found } => {
                write!(f, "pack is damaged: it should be {expected} bytes long but is {found}; {MEND}")
            }
            Self::TooLarge { length } => {
                write!(f, "pack claims to be {length} bytes long, which is over the limit of 1 GiB")
            }
            Self::Checksum { expected, found } => write!(
                f,
                "pack is damaged: its checksum should be {expected:016x} but is {found:016x}; {MEND}"
            ),
            Self::Structure => write!(f, "pack is damaged: its tables do not lie within it; {MEND}"),
            Self::Compressed => f.write_str(
                "pack is compressed; unpack it with `zstd -d`, or enable the `zstd` feature of tadb-runtime",
            ),
            Self::Zstd(source) => write!(f, "compressed pack is damaged: {source}; {MEND}"),
        }
    }
}

// The messages include their causes, so `source` would have them printed twice.
impl std::error::Error for Error {}
