//! Files that a caller hands over in memory.
//! Invariant: nothing here touches the disk, and no path leads out of its folder.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::path::Path;
use std::sync::Arc;
use std::{fmt, io};

use super::loose::{Kind, LooseEntry};
use super::{Error, ReadOnce};
use crate::input::hpi::MAX_DEPTH;

/// The files of a game folder, handed over in memory. A clone shares their bytes.
///
/// A path starts at the top of the folder, and has `/` or `\` between its names.
///
/// ```
/// use tadb::{Files, Levels, Request};
///
/// let mut files = Files::new();
/// files.add("weapons/laser.tdf", "[LASER]{ID=1;lineofsight=1;}".as_bytes());
/// let request = Request { files: Some(files), ..Request::new("mymod") };
/// let pack = tadb::compile(&request, &Levels::default())?.pack.ok_or("no pack")?;
/// assert!(pack.weapons().len() == 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Files {
    files: Vec<(Box<[u8]>, Added)>,
    pub(super) is_mounted: bool,
}

#[derive(Clone, Debug)]
enum Added {
    Data(FileData),
    ReadOnce(Arc<ReadOnce>),
}

impl Files {
    /// Files that count as a folder on disk would: they are listed by name, and the archives among
    /// them mount. A path that is added again replaces the earlier file.
    pub fn new() -> Self {
        Self::default()
    }

    /// The files of an engine's own file system, which has mounted the archives already. They are
    /// listed in the order in which they are added, and the first of a path wins, in any case.
    pub fn in_listing_order() -> Self {
        Self { is_mounted: true, ..Self::default() }
    }

    /// Adds a file.
    pub fn add(&mut self, path: impl AsRef<[u8]>, bytes: impl Into<Arc<[u8]>>) -> &mut Self {
        self.files.push((path.as_ref().into(), Added::Data(FileData::Bytes(bytes.into()))));
        self
    }

    /// Adds a file of `len` bytes that is read only if it is needed, as a map never is. `read` may
    /// be called from any thread, and more than once.
    pub fn add_lazy(
        &mut self,
        path: impl AsRef<[u8]>,
        len: u64,
        read: impl Fn() -> io::Result<Vec<u8>> + Send + Sync + 'static,
    ) -> &mut Self {
        self.add_with_id(path.as_ref(), len, None, Arc::new(read))
    }

    /// As [`add_lazy`](Self::add_lazy). Two files with one `id`, such as git's, have the same bytes.
    pub(crate) fn add_with_id(
        &mut self,
        path: &[u8],
        len: u64,
        id: Option<Arc<[u8]>>,
        read: Arc<ReadFile>,
    ) -> &mut Self {
        self.files.push((path.into(), Added::Data(FileData::Lazy { len, id, read })));
        self
    }

    /// Adds a file that lies on disk, at the same `path` in the request's source.
    pub(crate) fn add_read_once(&mut self, path: &[u8], file: Arc<ReadOnce>) {
        self.files.push((path.into(), Added::ReadOnce(file)));
    }

    /// Whether no file has been added.
    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    /// These files with `edits` added, each in the place and under the name of one that it replaces.
    pub(super) fn with_edits(&self, edits: &Self) -> Self {
        let key = |path: &[u8]| names_in(path).collect::<Vec<_>>().join(&b'/').to_ascii_uppercase();
        let by_path: BTreeMap<_, _> =
            edits.files.iter().map(|(path, data)| (key(path), data)).collect();
        let mut all = self.clone();
        if !by_path.is_empty() {
            let mut replaced = BTreeSet::new();
            for (path, data) in &mut all.files {
                if let Some((key, &edit)) = by_path.get_key_value(&key(path)) {
                    *data = edit.clone();
                    replaced.insert(key);
                }
            }
            all.files
                .extend(edits.files.iter().filter(|it| !replaced.contains(&key(&it.0))).cloned());
        }
        all
    }

    /// What would lie directly in `folder`, if these were its files.
    pub(super) fn entries(&self, folder: &Path) -> Result<Vec<LooseEntry>, Error> {
        let mut top = Tree::default();
        for (position, (path, data)) in self.files.iter().enumerate() {
            let mut names: Vec<_> = names_in(path).collect();
            let Some(name) = names.pop() else { continue };
            if names.len() > MAX_DEPTH {
                return Err(Error::TooDeep(folder.join(&*os_name(path))));
            }
            let key = |name: &[u8]| match self.is_mounted {
                true => name.to_ascii_uppercase(),
                false => name.to_vec(),
            };
            let tree = names.into_iter().fold(&mut top, |tree, name| {
                &mut tree.folders.entry(key(name)).or_insert_with(|| (name, Tree::default())).1
            });
            let position = self.is_mounted.then_some(position);
            let file = match data.clone() {
                Added::Data(data) => (name, InMemory::File { data, position }),
                Added::ReadOnce(file) => (name, InMemory::ReadOnce(file)),
            };
            match self.is_mounted {
                true => drop(tree.files.entry(key(name)).or_insert(file)),
                false => drop(tree.files.insert(key(name), file)),
            }
        }
        Ok(top.into_entries(folder))
    }
}

/// The names in a game path.
pub(super) fn names_in(path: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    path.split(|byte| matches!(byte, b'/' | b'\\')).filter(|name| !matches!(*name, b"" | b"."))
}

#[derive(Default)]
struct Tree<'a> {
    files: BTreeMap<Vec<u8>, (&'a [u8], InMemory)>,
    folders: BTreeMap<Vec<u8>, (&'a [u8], Tree<'a>)>,
}

impl Tree<'_> {
    fn into_entries(self, folder: &Path) -> Vec<LooseEntry> {
        let files = self.files.into_values().map(|(name, file)| {
            LooseEntry::new(folder, &os_name(name), Kind::File).in_memory(file)
        });
        let folders = self.folders.into_values().map(|(name, tree)| {
            let entry = LooseEntry::new(folder, &os_name(name), Kind::Folder);
            let inside = tree.into_entries(&entry.path);
            entry.in_memory(InMemory::Folder(inside))
        });
        files.chain(folders).collect()
    }
}

fn os_name(name: &[u8]) -> Box<OsStr> {
    #[cfg(unix)]
    return <OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(name).into();
    #[cfg(not(unix))]
    return OsStr::new(&*String::from_utf8_lossy(name)).into();
}

/// What a [`LooseEntry`] stands for, if it was handed over rather than listed.
#[derive(Debug)]
pub(super) enum InMemory {
    File {
        data: FileData,
        /// Its place in the caller's own listing order.
        position: Option<usize>,
    },
    /// A file on disk, whose bytes are kept once they are read.
    ReadOnce(Arc<ReadOnce>),
    Folder(Vec<LooseEntry>),
}

type ReadFile = dyn Fn() -> io::Result<Vec<u8>> + Send + Sync;

/// The contents of a file that was handed over.
#[derive(Clone)]
pub(super) enum FileData {
    Bytes(Arc<[u8]>),
    Lazy { len: u64, id: Option<Arc<[u8]>>, read: Arc<ReadFile> },
}

impl FileData {
    pub(super) fn len(&self) -> u64 {
        match self {
            Self::Bytes(bytes) => bytes.len() as u64,
            Self::Lazy { len, .. } => *len,
        }
    }

    pub(super) fn id(&self) -> Option<&[u8]> {
        match self {
            Self::Bytes(_) => None,
            Self::Lazy { id, .. } => id.as_deref(),
        }
    }

    pub(super) fn read(&self) -> io::Result<Arc<[u8]>> {
        match self {
            Self::Bytes(bytes) => Ok(Arc::clone(bytes)),
            Self::Lazy { read, .. } => read().map(Arc::from),
        }
    }
}

impl fmt::Debug for FileData {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} bytes", self.len())
    }
}
