//! A folder of disposable packs, each named by the request and the state of the files that gave it.
//!
//! Invariant: a pack appears by a rename and is never changed after, so any number of engines may
//! map it, and a new one never has to replace one that is mapped.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fs, io};

use tadb_runtime::Pack;
use twox_hash::XxHash3_128;

use super::output::{self, TEMPORARY_PREFIX};
use crate::input::sources::{Request, request_hash};

/// The current pack of a request, and the one before, which another engine may be about to open.
const KEPT_OF_A_REQUEST: usize = 2;
/// How many packs are kept, of all requests together.
const KEPT: usize = 16;
/// A temporary file of this age was left by a process that was killed.
const ABANDONED_AFTER: Duration = Duration::from_secs(3600);

/// The packs of one request.
pub(super) struct Cache<'a> {
    folder: &'a Path,
    /// How their names begin.
    prefix: String,
}

impl<'a> Cache<'a> {
    pub(super) fn new(folder: &'a Path, request: &Request) -> Self {
        Self { folder, prefix: format!("{:016x}-", request_hash(request) as u64) }
    }

    /// Where this build of tadb keeps the pack for the state of the files that `key` stands for.
    pub(super) fn path(&self, key: &[u8]) -> PathBuf {
        let build = concat!(env!("CARGO_PKG_VERSION"), env!("TADB_BUILD_ID")).as_bytes();
        let hash = XxHash3_128::oneshot(&[build, key].concat());
        self.folder.join(format!("{}{hash:032x}.tadb", self.prefix))
    }

    /// The pack at a [`path`](Self::path), if there is one and it is whole.
    #[allow(unsafe_code)]
    pub(super) fn open(path: &Path) -> Option<Pack<'static>> {
        // SAFETY: the folder is private, and nothing here changes a pack once it has its name.
        path.is_file().then(|| unsafe { Pack::map(path) }.ok())?
    }

    /// Stores `pack` at a [`path`](Self::path), and removes old ones.
    pub(super) fn store(&self, path: &Path, pack: &Pack<'_>) -> Result<(), output::Error> {
        fs::create_dir_all(self.folder).map_err(output::Error::io(self.folder))?;
        let written = output::write_disposable(path, pack.as_bytes());
        // What cannot be removed now, as a mapped file on Windows, is removed by a later call.
        let _ = self.remove_old(path);
        // Another engine may have stored the same pack first, and have it mapped.
        written.or_else(|error| Self::open(path).map(drop).ok_or(error))
    }

    fn remove_old(&self, current: &Path) -> io::Result<()> {
        let mut packs = Vec::new();
        for entry in fs::read_dir(self.folder)?.flatten() {
            let (name, path) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
            let written =
                || entry.metadata().and_then(|it| it.modified()).unwrap_or(SystemTime::UNIX_EPOCH);
            if is_pack_name(&name) {
                packs.push((
                    path != current,
                    Reverse(written()),
                    name.starts_with(&self.prefix),
                    path,
                ));
            } else if name.starts_with(TEMPORARY_PREFIX)
                && written().elapsed().is_ok_and(|age| age > ABANDONED_AFTER)
            {
                let _ = fs::remove_file(path);
            }
        }
        packs.sort_unstable();
        let mut own_so_far = 0;
        for (rank, (_, _, is_own, path)) in packs.into_iter().enumerate() {
            own_so_far += usize::from(is_own);
            if rank >= KEPT || is_own && own_so_far > KEPT_OF_A_REQUEST {
                let _ = fs::remove_file(path);
            }
        }
        Ok(())
    }
}

/// Whether a [`Cache`] gives such names. Any other file in the folder is left alone.
fn is_pack_name(name: &str) -> bool {
    let is_hex =
        |text: &str, len| text.len() == len && text.bytes().all(|it| it.is_ascii_hexdigit());
    let parts = name.strip_suffix(".tadb").and_then(|stem| stem.split_once('-'));
    parts.is_some_and(|(request, state)| is_hex(request, 16) && is_hex(state, 32))
}
