//! Another project's program, as a command line with placeholders.
//! Invariant: the line is split into words before paths are put in, and no shell is timed with it.

use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};

use crate::process::Process;

#[derive(Clone)]
pub(crate) struct Peer {
    pub(crate) name: String,
    program: String,
    args: Vec<String>,
}

impl Peer {
    /// The command that loads `source`, unless that is an archive and the peer reads only folders.
    pub(crate) fn load(&self, source: &Path) -> Option<Process> {
        let folders_only = self.args.iter().any(|arg| arg.contains("{dir}"));
        let path = source.to_string_lossy();
        (source.is_dir() || !folders_only).then(|| self.fill(&[("{}", &path), ("{dir}", &path)]))
    }

    pub(crate) fn pack(&self, source: &Path, out: &Path, method: &str) -> Process {
        let (source, out) = (source.to_string_lossy(), out.to_string_lossy());
        self.fill(&[("{src}", &source), ("{out}", &out), ("{method}", method)])
    }

    pub(crate) fn unpack(&self, archive: &Path, out: &Path) -> Process {
        self.fill(&[("{archive}", &archive.to_string_lossy()), ("{out}", &out.to_string_lossy())])
    }

    fn fill(&self, values: &[(&str, &str)]) -> Process {
        let filled = |arg: &String| {
            values.iter().fold(arg.clone(), |arg, (mark, value)| arg.replace(mark, value))
        };
        Process::new(&self.program).args(self.args.iter().map(filled))
    }
}

impl FromStr for Peer {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let named = text.split_once('=').filter(|(name, _)| !name.contains(' '));
        let mut words = shell_words::split(named.map_or(text, |(_, line)| line))?.into_iter();
        let program = words.next().context("the command is empty")?;
        let args: Vec<_> = words.collect();
        ensure!(args.iter().any(|arg| arg.contains('{')), "the command has no placeholder");
        let name = match named {
            Some((name, _)) => name.to_owned(),
            None => label(Path::new(&program)),
        };
        Ok(Self { name, program, args })
    }
}

/// What the table calls a file or folder.
pub(crate) fn label(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).display().to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_peer_is_named_by_its_prefix_or_its_program() {
        let name = |text: &str| text.parse::<Peer>().unwrap().name;
        assert_eq!(name("other=bin/load {}"), "other");
        assert_eq!(name("'my bin/load' --from={}"), "load");
        assert!("other=bin/load".parse::<Peer>().is_err());
    }

    #[test]
    fn a_peer_for_folders_is_given_no_archive() {
        let peer: Peer = "load {dir}".parse().unwrap();
        assert!(peer.load(Path::new(".")).is_some());
        assert!(peer.load(Path::new("mod.ufo")).is_none());
    }
}
