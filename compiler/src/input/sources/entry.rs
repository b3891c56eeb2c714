//! A file or folder of one layer, the same to its users whether loose or packed.
//! Invariant: names are bytes, compared after upper-casing ASCII; only `path` makes text of them.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::loose::{Kind, LooseEntry};
use super::read::Budget;
use super::reader::{ArchiveData, FileReader, LayerArchive, OpenData};
use super::{Contents, Error, Layer, ReadError};
use crate::input::hpi::EntryId;

/// One layer's copy of a game path. It displays as its place on disk.
#[derive(Clone)]
pub struct LayerEntry {
    layer: Arc<Layer>,
    place: Place,
}

#[derive(Clone)]
enum Place {
    Loose(LooseEntry),
    Packed(EntryId),
}

impl LayerEntry {
    pub(super) fn loose(layer: &Arc<Layer>, entry: LooseEntry) -> Self {
        Self { layer: Arc::clone(layer), place: Place::Loose(entry) }
    }

    pub(super) fn packed(layer: &Arc<Layer>, id: EntryId) -> Self {
        Self { layer: Arc::clone(layer), place: Place::Packed(id) }
    }

    /// Its own name, as stored.
    pub fn name(&self) -> &[u8] {
        match &self.place {
            Place::Loose(entry) => entry.name(),
            Place::Packed(id) => self.holder().directory().name(*id),
        }
    }

    /// Its path in the game, with `/` between the names.
    pub fn path(&self) -> Cow<'_, str> {
        Cow::Owned(String::from_utf8_lossy(&self.path_bytes()).into_owned())
    }

    /// The layer that holds it.
    pub fn layer(&self) -> &Layer {
        &self.layer
    }

    /// Whether it comes from a base rather than from the source.
    pub fn in_base(&self) -> bool {
        self.layer.in_base
    }

    /// Where a loose file lies on disk. One that was handed over in memory lies nowhere.
    pub fn disk_path(&self) -> Option<&Path> {
        self.as_loose().filter(|entry| !entry.is_in_memory()).map(|entry| &*entry.path)
    }

    /// The path that people know a loose file by, whether it is on disk or in memory.
    pub fn loose_path(&self) -> Option<&Path> {
        self.as_loose().map(|entry| &*entry.path)
    }

    /// The archive that holds a packed file.
    pub fn archive(&self) -> Option<&Path> {
        self.layer.is_archive().then(|| self.layer.path())
    }

    /// Whether it is a folder.
    pub fn is_folder(&self) -> bool {
        match &self.place {
            Place::Loose(entry) => entry.is_folder(),
            Place::Packed(id) => self.holder().directory().size(*id).is_none(),
        }
    }

    /// Whether it is a symbolic link to a file or folder.
    pub fn is_link(&self) -> bool {
        self.as_loose().is_some_and(|it| matches!(it.kind, Kind::LinkedFile | Kind::LinkedFolder))
    }

    /// A file's length, or 0 if that cannot be had; at most what an archive can state.
    pub fn size(&self) -> u64 {
        match &self.place {
            Place::Loose(file) => file.size().min(u32::MAX.into()),
            Place::Packed(id) => self.holder().directory().size(*id).unwrap_or(0).into(),
        }
    }

    /// Its path in the game as stored, with `/` between the names.
    pub fn path_bytes(&self) -> Vec<u8> {
        match &self.place {
            Place::Packed(id) => self.holder().directory().path(*id),
            Place::Loose(LooseEntry { path, .. }) => {
                let inside = path.strip_prefix(&self.layer.path).unwrap_or(path);
                inside.iter().map(|name| name.as_encoded_bytes()).collect::<Vec<_>>().join(&b'/')
            }
        }
    }

    pub(super) fn as_loose(&self) -> Option<&LooseEntry> {
        match &self.place {
            Place::Loose(entry) => Some(entry),
            Place::Packed(_) => None,
        }
    }

    /// Its place in its layer's own order. Files that are listed by name have none.
    pub(super) fn position(&self) -> Option<usize> {
        match &self.place {
            Place::Loose(entry) => entry.position(),
            Place::Packed(id) => Some(id.index()),
        }
    }

    /// Whether `lower`, which has the same name, is gone rather than hidden. An edit replaces the
    /// file on disk, and folders of one name do not merge within an archive.
    pub(super) fn removes(&self, lower: &Self) -> bool {
        self.shares_layer_with(lower)
            && match (self.as_loose(), self.is_folder() || lower.is_folder()) {
                (Some(entry), false) => entry.is_in_memory() && lower.disk_path().is_some(),
                (loose, has_folder) => loose.is_none() && has_folder,
            }
    }

    pub(super) fn is_named(&self, name: &[u8]) -> bool {
        self.name().eq_ignore_ascii_case(name)
    }

    pub(super) fn has_extension(&self, extension: &str) -> bool {
        has_extension(self.name(), extension)
    }

    pub(super) fn shares_layer_with(&self, other: &Self) -> bool {
        self.layer.rank == other.layer.rank
    }

    /// Whether it is passed over: on disk, whatever is never packed; in an archive, the `._` files
    /// in which macOS keeps another file's attributes.
    pub(super) fn is_skipped(&self) -> bool {
        self.as_loose().map_or_else(|| self.name().starts_with(b"._"), LooseEntry::is_private)
    }

    /// By upper-cased name, as NTFS and so the game lists a folder; then by precedence.
    pub(super) fn order(&self, other: &Self) -> Ordering {
        let [own, others] = [self, other].map(|e| e.name().iter().map(u8::to_ascii_uppercase));
        own.cmp(others).then_with(|| self.precedence(other))
    }

    /// Of two copies of a path, the winner is the lesser.
    pub(super) fn precedence(&self, other: &Self) -> Ordering {
        // In an archive the last entry wins. On disk, so does the one that a packer which sorts
        // with regard to case would store last.
        let later_first = || {
            let by_order = other.position().cmp(&self.position());
            let [own, others] = [self, other]
                .map(|entry| entry.as_loose().map(|it| (it.is_in_memory(), it.path.as_os_str())));
            by_order.then_with(|| others.cmp(&own))
        };
        self.layer.rank.cmp(&other.layer.rank).then_with(later_first)
    }

    /// What lies directly in this folder.
    pub(super) fn children(&self) -> Result<Vec<Self>, Error> {
        let layer = &self.layer;
        Ok(match &self.place {
            Place::Loose(folder) => {
                folder.children()?.into_iter().map(|e| Self::loose(layer, e)).collect()
            }
            Place::Packed(folder) => {
                let children = self.holder().directory().children(*folder);
                children.map(|id| Self::packed(layer, id)).collect()
            }
        })
    }

    /// Whether the two are known to have the same bytes, without reading either.
    pub fn is_same_file(&self, other: &Self) -> bool {
        let is_on_disk = |entry: &Self| matches!(entry.holder().source(), ArchiveData::Disk(_));
        match (&self.place, &other.place) {
            (Place::Loose(own), Place::Loose(others)) => own.is_same_file(others),
            (Place::Packed(own), Place::Packed(others)) => {
                own == others
                    && self.layer.path == other.layer.path
                    && is_on_disk(self)
                    && is_on_disk(other)
            }
            _ => false,
        }
    }

    /// The error that says that this file could not be read.
    pub fn unreadable(&self, cause: ReadError) -> Error {
        Error::unreadable(self.to_string(), cause)
    }

    /// Reads the whole file, if it is no longer than [`MAX_FILE_LEN`](super::MAX_FILE_LEN).
    pub fn contents(&self) -> Result<Vec<u8>, ReadError> {
        Ok(self.read(&Budget::default())?.bytes)
    }

    /// Opens the file, of any length, to read parts of it.
    pub fn open(&self) -> Result<FileReader<'_>, ReadError> {
        match &self.place {
            Place::Loose(entry) => entry.open(),
            Place::Packed(id) => {
                let data = OpenData::Packed(self.holder().open_member(*id)?);
                Ok(FileReader { len: self.size(), data })
            }
        }
    }

    pub(super) fn read(&self, budget: &Budget) -> Result<Contents, ReadError> {
        match &self.place {
            Place::Loose(entry) => entry.read(budget),
            Place::Packed(id) => budget.read_member(self.holder(), *id),
        }
    }

    /// The path of a loose file that is safe to open.
    pub(super) fn into_regular_file(self) -> Result<PathBuf, Error> {
        match self.place {
            Place::Loose(entry) if entry.kind != Kind::Special => Ok(entry.path),
            _ => Err(Error::unreadable(self.to_string(), ReadError::NotAFile)),
        }
    }

    fn holder(&self) -> &LayerArchive {
        self.layer.archive.as_ref().expect("packed entries come only from archive layers")
    }
}

impl fmt::Display for LayerEntry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.loose_path() {
            Some(path) => path.display().fmt(f),
            None => write!(f, "{}/{}", self.layer.path.display(), self.path()),
        }
    }
}

impl fmt::Debug for LayerEntry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("LayerEntry").field(&self.to_string()).finish()
    }
}

/// Whether `name` ends in a dot and `extension`, in any letter case.
pub(crate) fn has_extension(name: &[u8], extension: &str) -> bool {
    let dot = name.len().checked_sub(extension.len() + 1);
    dot.is_some_and(|dot| {
        name[dot] == b'.' && name[dot + 1..].eq_ignore_ascii_case(extension.as_bytes())
    })
}
