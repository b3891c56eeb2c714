//! `tadb hash`

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use super::diff::Version;
use crate::base::write_json;
use crate::cli::failure::{Outcome, Result};
use crate::cli::format::Format;
use crate::cli::input::Layers;
use crate::cli::terminal;
use crate::pack::manifest::{Manifest, RootHashes};

const WITH_MATCH: &str = "\
Compare `match` with other players: it covers the units' scripts and models, and no map changes it.
The other two cover the rule files only. None is the original game's own sync checksum.";

const WITHOUT_MATCH: &str = "\
These cover the rule files only. Sources also give `match`, with the units' scripts and models.
Neither is the original game's own sync checksum.";

#[derive(Args)]
#[command(after_help = "\
Examples:
  tadb hash ~/totala
  tadb hash ~/totala --manifest > mine.json      For another player to `tadb diff` against

As text, `match` goes to standard error, so that sources and their pack print the same. JSON has it.")]
pub(crate) struct Hash {
    /// A folder, an archive, a pack or a manifest
    #[arg(value_name = "SRC", default_value = ".")]
    source: PathBuf,
    /// How to print them
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Print the name and hashes of every record, script and model, and no values. This is always JSON
    #[arg(long)]
    manifest: bool,
    #[command(flatten)]
    layers: Layers,
}

impl Hash {
    pub(crate) fn run(self) -> Result {
        let version = Version::open(&self.layers, &self.source)?;
        if self.manifest {
            let manifest = match version {
                Version::Sources(compiled, pack) => Manifest::of_game(&compiled, &pack)?,
                Version::Pack(pack) => Manifest::of(&pack),
                Version::Manifest(manifest) => manifest,
            };
            return terminal::print(|out| write_json(out, &manifest)).map(|()| Outcome::Fine);
        }
        let (rules, match_hash) = (version.snapshot().hashes(), version.snapshot().match_hash()?);
        terminal::print(|out| match self.format {
            Format::Json => write_json(out, &RootHashes::new(rules, match_hash)),
            Format::Text => {
                writeln!(out, "content   {}\ngameplay  {}", rules.content, rules.gameplay)
            }
        })?;
        // Scripts compare what sources print with what their pack does, which has no `match`.
        terminal::tell(|out| match (self.format, match_hash) {
            (Format::Json, _) => Ok(()),
            (Format::Text, Some(hash)) => writeln!(out, "match     {hash}\n\n{WITH_MATCH}"),
            (Format::Text, None) => writeln!(out, "\n{WITHOUT_MATCH}"),
        });
        // Freeing thousands of buffers would only make the user wait.
        std::mem::forget(version);
        Ok(Outcome::Fine)
    }
}
