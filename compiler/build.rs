//! Gives each build of the compiler an id, so that none takes another's cached pack for its own.
//! A version number is not enough, since every commit between two releases has the same.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{fs, io};

fn main() -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    // The schema lies beside this crate only in the repository. A published one has its version.
    for folder in ["src", "../schema/src"].map(Path::new).into_iter().filter(|it| it.is_dir()) {
        println!("cargo::rerun-if-changed={}", folder.display());
        hash_folder(folder, &mut hasher)?;
    }
    println!("cargo::rustc-env=TADB_BUILD_ID={:016x}", hasher.finish());
    Ok(())
}

fn hash_folder(folder: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    let mut paths: Vec<_> =
        folder.read_dir()?.map(|it| Ok(it?.path())).collect::<io::Result<_>>()?;
    paths.sort_unstable();
    for path in paths {
        if path.is_dir() {
            hash_folder(&path, hasher)?;
        } else if path.is_file() && path.extension().is_some_and(|it| it == "rs") {
            fs::read(path)?.hash(hasher);
        }
    }
    Ok(())
}
