//! HPI version 1, the format of the game's `.hpi`, `.ufo`, `.ccx` and `.gp3` archives.
//!
//! An archive is a header, a directory, the members' data and a trailer. [`Archive`] reads one and
//! [`write()`] makes one.
//!
//! Invariant: this module knows nothing of rules or layers, and no stored offset or size is used
//! before it is checked.

mod chunk;
mod directory;
mod error;
mod format;
mod lz77;
mod member;
mod outline;
mod reader;
#[cfg(test)]
pub(crate) mod tests;
mod writer;

pub use directory::{Directory, EntryId};
pub use error::{Damage, DirectoryFault, MemberError, OpenError, Unmountable, WriteError};
pub use format::Method;
pub(crate) use format::{MARKER, MAX_DEPTH, SIGNATURE, VERSION};
pub(crate) use member::MemberReader;
pub use reader::{Archive, Contents, OnDisk};
pub use writer::{Data, Member, Progress, write};
pub(crate) use writer::{Precompressed, write_signed};

/// The library's `tadb::archive`.
pub(crate) mod exports {
    pub use super::{
        Archive, Contents, Damage, Data, Directory, DirectoryFault, EntryId, Member, MemberError,
        Method, OnDisk, OpenError, Progress, Unmountable, WriteError, write,
    };
}
