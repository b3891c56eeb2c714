//! What every row needs: the programs, the mods, and somewhere to write.
//! Invariant: nothing is written outside the scratch folder, which goes when the run ends.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result};
use escargot::CargoBuild;
use tempfile::TempDir;

use crate::generate::{self, Spec};
use crate::options::Options;
use crate::peer::label;
use crate::process::Process;
use crate::race::Contender;

/// What the table calls the floor.
pub(crate) const FLOOR: &str = "read and write";

const MANIFEST_DIR: &str = env!("CARGO_MANIFEST_DIR");

/// A mod to work on: a folder or an archive.
pub(crate) struct Data {
    pub(crate) name: String,
    pub(crate) path: PathBuf,
}

impl Data {
    pub(crate) fn at(path: &Path) -> Self {
        Self { name: label(path), path: path.to_owned() }
    }
}

pub(crate) struct Bench {
    pub(crate) options: Options,
    pub(crate) data: Vec<Data>,
    pub(crate) duration: Duration,
    tadb: PathBuf,
    floor: PathBuf,
    scratch: TempDir,
    scratch_names: Cell<u32>,
}

impl Bench {
    pub(crate) fn new(options: Options) -> Result<Self> {
        let tadb = match &options.tadb {
            Some(path) => path.clone(),
            None => release_build(&repository(), "tadb")?,
        };
        let mut bench = Self {
            data: options.data.iter().map(|path| Data::at(path)).collect(),
            duration: Duration::from_millis(options.duration),
            options,
            tadb,
            floor: release_build(Path::new(MANIFEST_DIR), "floor")?,
            // The system's temporary folder is often held in memory, where a sync costs nothing.
            scratch: TempDir::new_in(env::current_exe()?.parent().context("no target folder")?)?,
            scratch_names: Cell::new(0),
        };
        if bench.data.is_empty() {
            bench.data.push(bench.generate("generated", &Spec::STOCK)?);
        }
        Ok(bench)
    }

    /// A path that nothing uses yet, ending in `name`.
    pub(crate) fn scratch(&self, name: &str) -> PathBuf {
        let number = self.scratch_names.replace(self.scratch_names.get() + 1);
        self.scratch.path().join(format!("{number}-{name}"))
    }

    pub(crate) fn generate(&self, name: &str, spec: &Spec) -> Result<Data> {
        let path = self.scratch("mod");
        generate::write(spec, &path)?;
        Ok(Data { name: name.to_owned(), path })
    }

    /// `tadb COMMAND SOURCE`.
    pub(crate) fn tadb(&self, command: &str, source: &Path) -> Process {
        Process::new(&self.tadb).arg(command).arg(source)
    }

    /// `tadb build`, into a pack that nobody reads.
    pub(crate) fn build(&self, source: &Path) -> Process {
        self.build_to(source, &self.scratch("out.tadb"))
    }

    /// Builds a pack now, and returns its path.
    pub(crate) fn compile(&self, source: &Path) -> Result<PathBuf> {
        let pack = self.scratch("rules.tadb");
        self.build_to(source, &pack).output().context("tadb build")?;
        Ok(pack)
    }

    fn build_to(&self, source: &Path, pack: &Path) -> Process {
        self.tadb("build", source).arg("-o").arg(pack)
    }

    /// The floor for a folder, writing as many bytes as its pack has.
    pub(crate) fn floor(&self, folder: &Path) -> Result<Process> {
        let size = fs::metadata(self.compile(folder)?)?.len();
        Ok(Process::new(&self.floor).arg(folder).arg(self.scratch("floor")).arg(size.to_string()))
    }

    /// Each peer that can load `source`, by name.
    pub(crate) fn loaders(&self, source: &Path) -> impl Iterator<Item = (&str, Contender<'_>)> {
        let peers = self.options.peer_load.iter();
        peers.filter_map(|peer| Some((peer.name.as_str(), peer.load(source)?.timed())))
    }
}

pub(crate) fn repository() -> PathBuf {
    Path::new(MANIFEST_DIR).join("../..")
}

/// Builds the program of a package with the same name.
fn release_build(workspace: &Path, name: &str) -> Result<PathBuf> {
    eprintln!("Building {name}");
    let build = CargoBuild::new().manifest_path(workspace.join("Cargo.toml"));
    Ok(build.package(name).bin(name).release().run()?.path().to_owned())
}
