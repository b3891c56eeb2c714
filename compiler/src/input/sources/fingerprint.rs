//! Tells whether anything that a request may read has changed, from listings and metadata alone.
//!
//! The profile is not known without opening archives, so the folders of every profile count.
//!
//! Invariant: no rule file is opened and no thread is started. What cannot be listed counts as its
//! error, so there is a fingerprint of a broken game too.

use std::fs::{self, Metadata};
use std::hash::{Hash, Hasher};
use std::path::{self, Path};
use std::time::{Duration, SystemTime};
use std::{io, thread};

use twox_hash::XxHash3_128;

use super::entry::has_extension;
use super::merge::looks_like_archive;
use super::root::{self, SourceRoot};
use super::stamp::Stamp;
use super::tree::MAX_LINKS;
use super::{Folder, Request, ResolvedRequest};
use crate::input::hpi::MAX_DEPTH;
use crate::input::settings::{self, Config, Profile, Settings, kbot};

/// The extensions of the files that rules name.
const NAMED_EXTENSIONS: [&str; 6] = ["3do", "cob", "fnt", "gaf", "pcx", "wav"];

/// What a [`Fingerprint`] covers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Coverage {
    /// All that can change the pack.
    Pack,
    /// Also what can change only the diagnostics: models, scripts, art and misplaced rule files.
    Diagnostics,
}

/// The state of a request's files at one moment.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fingerprint {
    /// Of the request, and of each file's path, size, times and identity.
    pub hash: u128,
    /// For how long a file that has only just changed could change again and keep its times.
    pub uncertain_for: Duration,
}

impl Fingerprint {
    pub(crate) fn of(request: &Request, coverage: Coverage) -> Self {
        let mut scan = Scan::new(coverage);
        scan.sum = request_hash(request);
        scan.request(request);
        Self { hash: scan.sum, uncertain_for: scan.uncertain_for }
    }

    /// This fingerprint or, if it is uncertain for no longer than `patience`, one taken after that.
    pub(crate) fn settled(self, request: &Request, coverage: Coverage, patience: Duration) -> Self {
        if self.is_certain() || self.uncertain_for > patience {
            return self;
        }
        thread::sleep(self.uncertain_for);
        Self::of(request, coverage)
    }

    /// Whether any later change is sure to give another hash.
    pub(crate) fn is_certain(self) -> bool {
        self.uncertain_for.is_zero()
    }
}

/// A hash of what `request` names, whatever lies there.
pub(crate) fn request_hash(request: &Request) -> u128 {
    let Request { source, bases, context, profile, config, archive, without, files: _, edits: _ } =
        request;
    let absolute = |path| path::absolute::<&Path>(path).ok();
    let mut bytes = Bytes::default();
    bases.iter().chain([source]).for_each(|path| absolute(path).hash(&mut bytes));
    (config.as_deref().map(absolute), context, profile, archive, without).hash(&mut bytes);
    XxHash3_128::oneshot(&bytes.0)
}

/// Collects what is to be hashed in one call.
#[derive(Default)]
struct Bytes(Vec<u8>);

impl Hasher for Bytes {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        XxHash3_128::oneshot(&self.0) as u64
    }
}

struct Scan {
    coverage: Coverage,
    now: SystemTime,
    /// A sum, so that the order in which a folder is listed does not matter.
    sum: u128,
    uncertain_for: Duration,
    links: usize,
    buffer: Bytes,
}

/// Which files of a folder count.
#[derive(Clone, Copy)]
struct Wanted<'a> {
    extensions: &'a [&'a str],
    /// How many levels of subfolders.
    depth: usize,
}

impl Scan {
    fn new(coverage: Coverage) -> Self {
        let (now, uncertain_for) = (SystemTime::now(), Duration::ZERO);
        Self { coverage, now, sum: 0, uncertain_for, links: 0, buffer: Bytes::default() }
    }

    fn add(&mut self, fact: impl Hash) {
        self.buffer.0.clear();
        fact.hash(&mut self.buffer);
        self.sum = self.sum.wrapping_add(XxHash3_128::oneshot(&self.buffer.0));
    }

    fn add_file(&mut self, name: impl Hash, stamp: io::Result<Stamp>) {
        if let Ok(stamp) = &stamp {
            self.uncertain_for = self.uncertain_for.max(stamp.uncertain_for(self.now));
        }
        self.add((name, stamp.map_err(|error| error.kind())));
    }

    fn add_path(&mut self, path: &Path) {
        let stamp = fs::metadata(path).and_then(|it| Stamp::new(&it, || path.to_owned()));
        self.add_file(path.as_os_str(), stamp);
    }

    fn request(&mut self, request: &Request) {
        let kbot = request.context.as_ref().map(|_| kbot::file());
        request.config.iter().chain(&kbot).for_each(|file| self.add_path(file));
        let ResolvedRequest { source, bases, mut config, .. } = match ResolvedRequest::of(request) {
            Ok(resolved) => resolved,
            // Only a change to the source or its settings can mend that.
            Err(_) => {
                return self.root(
                    &request.source,
                    SourceRoot::source(request).ok().as_ref(),
                    &Settings::default(),
                );
            }
        };
        let roots: Vec<_> = bases.iter().map(|base| SourceRoot::base(base).ok()).collect();
        let _ = root::inherit_oamod(roots.iter().flatten(), &mut config, &mut Vec::new());
        let settings = Config::over(&config, Profile::STOCK);
        self.root(&request.source, Some(&source), &settings);
        for (path, root) in bases.iter().zip(&roots) {
            self.root(path, root.as_ref(), &settings);
        }
    }

    fn root(&mut self, path: &Path, root: Option<&SourceRoot>, settings: &Settings) {
        let Some(root) = root.filter(|root| !root.is_archive()) else { return self.add_path(path) };
        let all_rules = ["tdf", "gui", &settings.unit_extension];
        let wants_all = self.coverage == Coverage::Diagnostics;
        for entry in root.loose() {
            let name = entry.name();
            let is_rule_file = || all_rules.iter().any(|it| has_extension(name, it));
            if let Some(folder) = settings.folders.find(name).or_else(|| Profile::any_reads(name)) {
                // Even an empty one can tell the profile, and whether the root is a mod.
                self.add(entry.path.as_os_str());
                let depth = if folder == Folder::Features || wants_all {
                    MAX_DEPTH
                } else {
                    root::RULE_DEPTH
                };
                self.folder(&entry.path, Wanted { extensions: &all_rules, depth });
            } else if settings::is_file_name(name) || looks_like_archive(entry, settings) {
                self.add_path(&entry.path);
            } else if !entry.is_folder() {
                if wants_all && is_rule_file() {
                    self.add(entry.path.as_os_str());
                }
            } else {
                let is_unitpics = Profile::any_has_unitpics(name);
                if is_unitpics {
                    self.add(entry.path.as_os_str());
                }
                if wants_all && !name.eq_ignore_ascii_case(b"maps") {
                    let is_named = is_unitpics || settings.is_game_folder(name);
                    let extensions = if is_named { &NAMED_EXTENSIONS[..] } else { &all_rules };
                    self.folder(&entry.path, Wanted { extensions, depth: 1 });
                }
            }
        }
    }

    fn folder(&mut self, folder: &Path, wanted: Wanted) {
        if let Err(error) = self.list(folder, wanted) {
            self.add((folder.as_os_str(), error.kind()));
        }
    }

    fn list(&mut self, folder: &Path, wanted: Wanted) -> io::Result<()> {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let (name, file_type) = (entry.file_name(), entry.file_type()?);
            let is_link = file_type.is_symlink();
            let target = is_link.then(|| fs::metadata(entry.path()));
            let is_linked_folder = matches!(&target, Some(Ok(it)) if it.is_dir());
            if name.as_encoded_bytes().starts_with(b".") {
                continue;
            } else if file_type.is_dir() || is_linked_folder {
                self.links += usize::from(is_link);
                if is_link {
                    self.add((folder.as_os_str(), &name));
                }
                // A loop has no end, and what is not seen may change unnoticed.
                if is_link && self.links > MAX_LINKS {
                    self.uncertain_for = Duration::MAX;
                } else if wanted.depth > 0 {
                    self.folder(&entry.path(), Wanted { depth: wanted.depth - 1, ..wanted });
                }
            } else if wanted.extensions.iter().any(|it| has_extension(name.as_encoded_bytes(), it))
            {
                let metadata: io::Result<Metadata> = target.unwrap_or_else(|| entry.metadata());
                let stamp = metadata.and_then(|it| Stamp::new(&it, || entry.path()));
                self.add_file((folder.as_os_str(), &name), stamp);
            }
        }
        Ok(())
    }
}
