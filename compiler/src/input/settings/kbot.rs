//! kbot's contexts: game folders that a user has named in `~/.kbot`.
//! Invariant: that file is read only when a context is asked for.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, io};

use serde::Deserialize;

use super::Error;
use crate::input::bounded::{MAX_SETTINGS_LEN, read_bounded};

#[derive(Default, Deserialize)]
struct File {
    contexts: Option<BTreeMap<String, Context>>,
}

#[derive(Deserialize)]
struct Context {
    path: PathBuf,
    #[serde(default)]
    game: String,
    parent: Option<String>,
}

/// Where kbot keeps its contexts.
pub(crate) fn file() -> PathBuf {
    env::home_dir().unwrap_or_else(|| "~".into()).join(".kbot")
}

/// The folders of the context `alias` in `file` and of its parents, lowest first.
pub(crate) fn bases(file: &Path, alias: &str) -> Result<Vec<PathBuf>, Error> {
    let contexts = read(file).map_err(|error| format!("cannot read {}: {error}", file.display()));
    let chain = contexts.and_then(|contexts| chain(&contexts, alias.trim(), file));
    chain.map_err(|message| Error::Context { alias: alias.to_owned(), message })
}

fn read(file: &Path) -> io::Result<BTreeMap<String, Context>> {
    let bytes = match read_bounded(file, MAX_SETTINGS_LEN) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        other => other?,
    };
    let is_empty = bytes.trim_ascii().is_empty();
    let parsed = if is_empty { File::default() } else { serde_json::from_slice(&bytes)? };
    Ok(parsed.contexts.unwrap_or_default())
}

fn chain(
    contexts: &BTreeMap<String, Context>,
    alias: &str,
    file: &Path,
) -> Result<Vec<PathBuf>, String> {
    let mut paths = Vec::new();
    let mut next = Some(alias);
    while let Some(alias) = next {
        let Some(context) = contexts.get(alias) else {
            let known: Vec<_> = contexts.keys().map(String::as_str).collect();
            let known = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
            return Err(format!("{} has no context `{alias}`; it has {known}", file.display()));
        };
        if context.game == "takingdoms" {
            return Err(format!("`{alias}` is a context for Total Annihilation: Kingdoms"));
        }
        if paths.len() == contexts.len() {
            return Err(format!("its parents in {} form a cycle", file.display()));
        }
        paths.push(context.path.clone());
        next = context.parent.as_deref().filter(|parent| !parent.is_empty());
    }
    paths.reverse();
    Ok(paths)
}
