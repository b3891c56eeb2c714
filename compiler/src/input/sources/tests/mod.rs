//! Tests of mounting and listing, on small games written to a temporary folder.

mod findings;
mod layers;
mod memory;
mod reading;
mod settings;

use std::fs;

use super::*;
use crate::input::hpi;
use crate::input::hpi::Method;

struct Scratch(tempfile::TempDir);

impl Scratch {
    /// Each item is a loose file, or `archive: member member`. A file holds its own path.
    fn with(items: &[&str]) -> Self {
        let scratch = Self(tempfile::tempdir().unwrap());
        for item in items {
            let Some((archive, members)) = item.split_once(": ") else {
                scratch.write(item, item);
                continue;
            };
            let members: Vec<_> = members.split(' ').map(|path| (path, path.as_bytes())).collect();
            scratch.write(archive, hpi::tests::pack(&members, Method::Lz77).unwrap());
        }
        scratch
    }

    fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    fn write(&self, path: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), bytes).unwrap();
        self
    }

    fn request(&self, source: &str, bases: &[&str]) -> Request {
        let bases = bases.iter().map(|base| self.path(base)).collect();
        Request { bases, ..Request::new(self.path(source)) }
    }

    fn open(&self, source: &str, bases: &[&str]) -> Sources {
        Sources::open(&self.request(source, bases)).unwrap()
    }

    fn members(&self, folder: &str) -> Result<Vec<hpi::Member<'static>>, Error> {
        let files = mod_files(&self.path(folder), &|_| true)?.into_iter();
        Ok(files.map(|(path, file)| hpi::Member { path, data: hpi::Data::File(file) }).collect())
    }

    fn error(&self, source: &str, bases: &[&str]) -> String {
        Sources::open(&self.request(source, bases)).unwrap_err().to_string()
    }
}

/// An entry as `layer:path`.
fn place(entry: &LayerEntry) -> String {
    format!("{}:{}", name(entry.layer().path()), entry.path())
}

fn name(path: &Path) -> String {
    path.file_name().unwrap().display().to_string()
}

fn listing(sources: &Sources) -> Vec<String> {
    sources.files().iter().map(|file| place(file)).collect()
}

fn layers(sources: &Sources) -> Vec<String> {
    sources.layers().iter().map(|layer| name(layer.path())).collect()
}

fn findings(sources: &Sources) -> Vec<String> {
    let describe = |finding: &Finding| match finding {
        Finding::HiddenFile { file, by, kind } => {
            format!("{kind:?} {} < {}", place(file), place(by))
        }
        Finding::HiddenWhenPacked { files } => {
            let pairs = files.iter().map(|(file, by)| format!(" {} < {}", place(file), place(by)));
            format!("when packed{}", pairs.collect::<String>())
        }
        Finding::ArchiveNotMounted { path, reason, .. } => format!("{} {reason:?}", name(path)),
        Finding::LooseFilesIgnored { files } => {
            format!("loose {}", files.iter().map(place).collect::<Vec<_>>().join(" "))
        }
        Finding::FolderNotRead { example, resembles, .. } => {
            format!("not read {} {resembles:?}", place(example))
        }
        Finding::InSubfolder { file, .. } => format!("subfolder {}", place(file)),
        Finding::UnitsAtTop { files } => format!("{} at the top", files.len()),
        Finding::OneFolderDown { folder } => format!("inside {}", place(folder)),
        Finding::NothingRead { file, home } => format!("{} belongs in {home}", place(file)),
        Finding::DotFile { file, from_mac } => format!("dot {} mac={from_mac}", place(file)),
    };
    let mark = |finding: &Finding| if finding.in_base() { " (base)" } else { "" };
    sources.findings().iter().map(|finding| describe(finding) + mark(finding)).collect()
}

const NONE: [&str; 0] = [];
