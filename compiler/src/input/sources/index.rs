//! Finds any game path through all layers, in any letter case.
//! Invariant: a folder is listed when it is first asked for and never again, so one that nobody asks
//! for, as `maps/`, costs nothing.

use std::hash::{BuildHasher, Hasher};
use std::sync::OnceLock;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::memory::names_in;
use super::{Error, LayerEntry, tree};

/// The copies of one file.
#[derive(Debug)]
pub struct GameFile {
    winner: LayerEntry,
    hidden: Vec<LayerEntry>,
    len: OnceLock<u64>,
}

impl GameFile {
    /// The copy that the game opens.
    pub fn winner(&self) -> &LayerEntry {
        &self.winner
    }

    /// The copies that it hides, highest first.
    pub fn hidden(&self) -> &[LayerEntry] {
        &self.hidden
    }

    /// The length of the winner.
    pub fn len(&self) -> u64 {
        *self.len.get_or_init(|| self.winner.size())
    }

    /// Whether the winner has no bytes, which the game takes for no file.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

/// One folder of the game, with its copies in all layers merged.
#[derive(Debug, Default)]
pub struct GameFolder {
    copies: Vec<LayerEntry>,
    listing: OnceLock<Listing>,
}

#[derive(Debug, Default)]
struct Listing {
    files: Vec<GameFile>,
    folders: Vec<GameFolder>,
    file_by_name: HashTable<u32>,
    folder_by_name: HashTable<u32>,
    error: Option<Error>,
}

impl GameFolder {
    /// The top of the game, which holds `entries`.
    pub(super) fn top(entries: Vec<LayerEntry>) -> Self {
        Self { copies: Vec::new(), listing: Listing::new(entries).into() }
    }

    /// The file at `path` within this folder, even an empty one.
    pub fn file(&self, path: &[u8]) -> Option<&GameFile> {
        let mut names = names_in(path);
        let name = names.next_back()?;
        let Listing { files, file_by_name, .. } = names.try_fold(self, Self::folder)?.listing();
        let found = file_by_name.find(hash(name), |&at| files[at as usize].winner.is_named(name));
        found.map(|&at| &files[at as usize])
    }

    /// The folder called `name` directly in this one.
    pub fn folder(&self, name: &[u8]) -> Option<&Self> {
        let Listing { folders, folder_by_name, .. } = self.listing();
        let is_it = |&at: &u32| folders[at as usize].name().eq_ignore_ascii_case(name);
        folder_by_name.find(hash(name), is_it).map(|&at| &folders[at as usize])
    }

    /// Its name, as the highest layer spells it.
    pub fn name(&self) -> &[u8] {
        self.copies.first().map_or(&[], LayerEntry::name)
    }

    /// The files directly in it, empty ones too, in an order that follows from the layers alone.
    pub fn files(&self) -> &[GameFile] {
        &self.listing().files
    }

    /// The folders directly in it.
    pub fn folders(&self) -> &[Self] {
        &self.listing().folders
    }

    /// Why it could not be listed. It then seems empty.
    pub fn error(&self) -> Option<&Error> {
        self.listing().error.as_ref()
    }

    fn listing(&self) -> &Listing {
        self.listing.get_or_init(|| match tree::children(&self.copies) {
            Ok(entries) => Listing::new(entries),
            Err(error) => Listing { error: Some(error), ..Listing::default() },
        })
    }
}

impl Listing {
    fn new(mut entries: Vec<LayerEntry>) -> Self {
        entries.retain(|entry| !entry.is_skipped());
        entries.sort_by(LayerEntry::precedence);
        let (mut files, mut folders) = (Vec::<GameFile>::new(), Vec::<GameFolder>::new());
        let mut file_by_name = HashTable::with_capacity(entries.len());
        let mut folder_by_name = HashTable::new();
        for entry in entries {
            let hash = hash(entry.name());
            let file = file_by_name
                .find(hash, |&at: &u32| entry.is_named(files[at as usize].winner.name()));
            let folder =
                folder_by_name.find(hash, |&at: &u32| entry.is_named(folders[at as usize].name()));
            let (file, folder) = (file.map(|&at| at as usize), folder.map(|&at| at as usize));
            let last_file = file.map(|at| files[at].hidden.last().unwrap_or(&files[at].winner));
            let last_folder = folder.and_then(|at| folders[at].copies.last());
            if last_file.into_iter().chain(last_folder).any(|higher| higher.removes(&entry)) {
                continue;
            }
            match (entry.is_folder(), file, folder) {
                (false, Some(at), _) => files[at].hidden.push(entry),
                (true, _, Some(at)) => folders[at].copies.push(entry),
                (false, None, _) => {
                    let rehash = |&at: &u32| self::hash(files[at as usize].winner.name());
                    file_by_name.insert_unique(hash, files.len() as u32, rehash);
                    files.push(GameFile {
                        winner: entry,
                        hidden: Vec::new(),
                        len: OnceLock::new(),
                    });
                }
                (true, _, None) => {
                    let rehash = |&at: &u32| self::hash(folders[at as usize].name());
                    folder_by_name.insert_unique(hash, folders.len() as u32, rehash);
                    folders.push(GameFolder { copies: vec![entry], listing: OnceLock::new() });
                }
            }
        }
        Self { files, folders, file_by_name, folder_by_name, error: None }
    }
}

/// A hash that ignores the case of ASCII letters.
fn hash(name: &[u8]) -> u64 {
    let mut hasher = FixedState::default().build_hasher();
    for chunk in name.chunks(8) {
        hasher.write_u64(chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte | 0x20)));
    }
    hasher.finish()
}
