//! What can go wrong with an archive.
//! Invariant: a reading error names neither archive nor member; the caller knows both.

use std::io;

use thiserror::Error;

use super::format::{MAX_DEPTH, MAX_ENTRIES, MAX_NAME, MAX_PATH};

/// Why an archive did not open.
#[derive(Debug, Error)]
pub enum OpenError {
    /// The file could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The game would pass over this file.
    #[error(transparent)]
    Unmountable(#[from] Unmountable),
    /// The game would mount this file, and might crash.
    #[error(transparent)]
    Directory(#[from] DirectoryFault),
}

/// Why the game passes over a file without a word.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum Unmountable {
    /// It has no bytes.
    #[error("the file is empty")]
    Empty,
    /// It lacks the header.
    #[error("it is not an HPI archive")]
    NotAnArchive,
    /// It is version 2.
    #[error("it is an archive for Total Annihilation: Kingdoms")]
    Kingdoms,
    /// It is marked `BANK`.
    #[error("it is a saved game")]
    SavedGame,
    /// It is of some other version.
    #[error("its HPI version is {0:#x}, and the game reads only 0x10000")]
    Version(u32),
    /// Its last bytes are not the trailer.
    #[error(
        "it does not end with the Cavedog copyright line that the game demands; \
         it may be cut short, or have bytes added"
    )]
    Trailer,
}

/// What is wrong with an archive's directory.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum DirectoryFault {
    /// The header gives a length that cannot be right.
    #[error("its directory is damaged: it cannot be {0} bytes long")]
    Length(u32),
    /// A record or a name lies outside the directory.
    #[error("its directory is damaged: offset {0} lies outside it")]
    Offset(usize),
    /// A cycle, or two folders with the same entries.
    #[error("its directory is damaged: a cycle or an overlap reaches the entry at {0} twice")]
    ReachedTwice(usize),
    /// A name has no end within the limit.
    #[error("its directory is damaged: the name at {0} does not end within {MAX_NAME} bytes")]
    Name(usize),
    /// A safety limit.
    #[error("it passes the limit of {MAX_ENTRIES} entries")]
    TooManyEntries,
    /// A safety limit.
    #[error("its folders pass the depth limit of {MAX_DEPTH}")]
    TooDeep,
    /// A safety limit.
    #[error("a path in it passes the limit of {MAX_PATH} bytes")]
    PathTooLong,
}

/// Why a member could not be read.
#[derive(Debug, Error)]
pub enum MemberError {
    /// The archive could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The member's bytes are wrong.
    #[error("the member is damaged: {0}")]
    Damaged(#[from] Damage),
    /// The entry has no contents.
    #[error("it is a folder")]
    Folder,
    /// A safety limit: many tiny members that each take long to read.
    #[error("the archive's chunks hold far more data than its members use")]
    Padded,
}

/// What is wrong with a member's bytes.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum Damage {
    /// An offset or a length leads out of the archive or the chunk.
    #[error("its data is cut short")]
    CutShort,
    /// No `SQSH`.
    #[error("a chunk lacks its marker")]
    Marker,
    /// Neither LZ77 nor zlib.
    #[error("a chunk has the unknown compression method {0}")]
    Method(u8),
    /// A chunk is larger, packed or unpacked, than any can be.
    #[error("a chunk claims to be {0} bytes long")]
    Oversized(usize),
    /// The payload changed after it was packed.
    #[error("a chunk's checksum is {found:#x}, not {expected:#x}")]
    Checksum {
        /// The stored sum.
        expected: u32,
        /// The payload's sum.
        found: u32,
    },
    /// The stream is longer or shorter than its header says.
    #[error("a chunk does not unpack to the {0} bytes that it declares")]
    Length(usize),
    /// An LZ77 stream just stops.
    #[error("a chunk's LZ77 stream has no end mark")]
    Unterminated,
    /// A zlib stream is malformed, or fails its Adler-32.
    #[error("a chunk is not a valid zlib stream")]
    Zlib,
}

/// Why an archive could not be written.
#[derive(Debug, Error)]
pub enum WriteError {
    /// The output failed.
    #[error("cannot write the archive: {0}")]
    Output(#[from] io::Error),
    /// A member's contents could not be had.
    #[error("cannot read {path}: {cause}")]
    Unreadable {
        /// The member.
        path: String,
        /// What the system said.
        cause: io::Error,
    },
    /// A path that no archive can hold.
    #[error(
        "cannot store `{0}`: each name takes 1 to {MAX_NAME} bytes, has no `\\`, and is not `.` \
         or `..`; a path takes up to {MAX_PATH} bytes and {MAX_DEPTH} folders"
    )]
    BadName(String),
    /// Two members have one path, or a file has a folder's.
    #[error("`{0}` and `{1}` have one name to the game, which ignores letter case; rename one")]
    SameName(String, String),
    /// There are no members.
    #[error("there are no files to pack")]
    Empty,
    /// The reader's limit.
    #[error("an archive holds at most {MAX_ENTRIES} files and folders")]
    TooManyEntries,
    /// Offsets and sizes have 32 bits.
    #[error("an archive, and each file in it, must be under 4 GiB; split the mod")]
    TooLarge,
}
