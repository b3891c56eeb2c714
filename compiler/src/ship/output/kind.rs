//! The kinds of file that tadb writes, and how an earlier one is recognised.
//! Invariant: the contents decide and never the name; in doubt, a file is someone else's.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use memchr::memmem;

use crate::input::bounded::read_start;
use crate::input::hpi::{self, Archive, EntryId};
use crate::input::sources::starts_as_pack;
use crate::pack::FILE_NAME;

/// A kind of output.
#[derive(Clone, Copy)]
pub(crate) struct Kind {
    /// What a message calls one, with its article.
    pub name: &'static str,
    /// Whether the regular file at this path is one.
    pub is_earlier: fn(&Path) -> bool,
}

impl Kind {
    /// How much of a file is searched for the mark of its kind.
    pub(crate) const START_LEN: u64 = 4096;

    /// A pack of any format, plain or compressed.
    pub(crate) const PACK: Self = Self { name: "a pack", is_earlier: is_pack };
    /// A report or a diff in HTML.
    pub(crate) const PAGE: Self = Self {
        name: "a page that tadb wrote",
        is_earlier: |path| {
            Self::start_has(path, b"<!doctype html>", b"<meta name=\"generator\" content=\"tadb ")
        },
    };
    /// What `pack` writes, with or without rules.
    pub(crate) const ARCHIVE: Self =
        Self { name: "an archive that tadb packed", is_earlier: is_packed_by_tadb };
    /// For a format that has no room to say who wrote it.
    pub(crate) const UNMARKED: Self =
        Self { name: "an earlier output of this command", is_earlier: |_| false };

    /// Whether the file begins with `prefix`, and has `mark` in its first kilobytes.
    pub(crate) fn start_has(path: &Path, prefix: &[u8], mark: &[u8]) -> bool {
        let start = read_start(path, Self::START_LEN);
        start.is_ok_and(|it| it.starts_with(prefix) && memmem::find(&it, mark).is_some())
    }
}

fn is_pack(path: &Path) -> bool {
    let mut magic = [0; tadb_schema::MAGIC.len()];
    let mut unpack = || zstd::Decoder::new(File::open(path)?)?.read_exact(&mut magic);
    starts_as_pack(path)
        && (Kind::start_has(path, &tadb_schema::MAGIC, b"")
            || unpack().is_ok() && magic == tadb_schema::MAGIC)
}

fn is_packed_by_tadb(path: &Path) -> bool {
    Archive::open(path).is_ok_and(|archive| {
        // The first release left no signature, but always its pack and, unlike kbot, no cipher.
        let has_pack = || archive.directory().find(EntryId::ROOT, FILE_NAME.as_bytes()).is_some();
        archive.is_signed(hpi::SIGNATURE) || !archive.has_cipher() && has_pack()
    })
}
