//! `tadb conflicts`

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;

use crate::base::{counted, printable};
use crate::cli::failure::{Failure, Outcome, Result};
use crate::cli::input::{self, Layers};
use crate::cli::terminal;
use crate::compile::{compile, compile_unhashed};
use crate::input::hpi::{Archive, EntryId};
use crate::inspect::conflicts::{self, Install, OVERLAY_MARKER, Overlay, OwnFaults};
use crate::ship::output::{Kind, Output};

const OVERLAY: Kind = Kind { name: "an overlay that tadb wrote", is_earlier: is_overlay };

#[derive(Args)]
#[command(after_help = "\
Examples:
  tadb conflicts ~/totala                              See what the added archives do
  tadb conflicts ~/totala --write ~/totala/00fix.ccx   Move weapons and buttons out of the way

Exit code 1 means conflicts: with --write, those that remain.")]
pub(crate) struct Conflicts {
    /// The game's folder, with the added archives in it
    #[arg(value_name = "GAME", default_value = ".")]
    game: PathBuf,
    /// Write an archive that moves weapons to free IDs, and units to free buttons
    #[arg(long, value_name = "FILE.ccx")]
    write: Option<PathBuf>,
    #[command(flatten)]
    layers: Layers,
}

impl Conflicts {
    pub(crate) fn run(self) -> Result {
        let mut request = self.layers.request(&self.game);
        let name = self.write.as_deref().map(|path| self.overlay_name(path)).transpose()?;
        // An overlay is always made afresh, so that it does not depend on an earlier one.
        request.without.extend(name.clone());
        input::refuse_pack(&self.game)?;
        // Only an overlay is checked by comparing hashes.
        let compile = if name.is_some() { compile } else { compile_unhashed };
        let mut compiled = compile(&request, &conflicts::levels())?;
        let pack = input::take_pack(&mut compiled)?;
        let own = OwnFaults::of(&request, &compiled, name.is_some())?;
        let install = Install::new(&compiled, &pack, &own);

        let mut remaining = install.conflicts.len();
        if let Some((path, name)) = self.write.as_deref().zip(name) {
            let output = Output::named(path, OVERLAY, false).with_inputs(compiled.game.sources());
            let overlay = Overlay::new(&install, &own, &request, &name)?;
            overlay.bytes.as_deref().map(|bytes| output.write(bytes)).transpose()?;
            terminal::print(|out| {
                install.write_report(out)?;
                out.write_all(&overlay.report)?;
                writeln!(out, "\n{}", printable(&self.verdict(path, &name, &overlay)))
            })?;
            remaining = overlay.remaining;
        } else {
            terminal::print(|out| {
                install.write_report(out)?;
                let hint = "`--write 00fix.ccx` moves weapons and buttons where it can";
                if install.may_be_settled() { writeln!(out, "{hint}") } else { Ok(()) }
            })?;
        }
        // Freeing thousands of buffers would only make the user wait.
        std::mem::forget((pack, compiled));
        Ok(Outcome::findings_if(remaining > 0))
    }

    /// The file name of `path`, unless that or the game has another archive of the name.
    fn overlay_name(&self, path: &Path) -> Result<String> {
        let name = path.file_name().unwrap_or_default();
        let installed = self.game.read_dir().map_err(|cause| {
            Failure::new(format_args!("cannot read the folder {}: {cause}", self.game.display()))
        })?;
        let namesakes = installed.flatten().filter(|it| it.file_name().eq_ignore_ascii_case(name));
        let is_other = |it: &PathBuf| it.exists() && !(it.is_file() && is_overlay(it));
        match namesakes.map(|it| it.path()).chain([path.to_owned()]).find(is_other) {
            Some(other) => Err(Failure::new(format_args!(
                "{} is not an overlay that tadb wrote, and is never replaced; choose another name",
                other.display()
            ))),
            None => Ok(name.to_string_lossy().into_owned()),
        }
    }

    fn verdict(&self, path: &Path, name: &str, overlay: &Overlay) -> String {
        let installed = self.game.join(name);
        let is_installed = same_file::is_same_file(path, &installed).unwrap_or(false);
        let (path, left) = (path.display(), counted(overlay.remaining, "conflict"));
        match overlay.bytes {
            None if installed.exists() => {
                format!("Nothing can be moved, so delete {}", installed.display())
            }
            None => "Nothing can be moved, so nothing was written".to_owned(),
            Some(_) if is_installed => {
                format!("Wrote {path}, which leaves {left}. Every player needs it.")
            }
            Some(_) => format!(
                "Wrote {path}, which leaves {left}. Every player needs it in the game's folder."
            ),
        }
    }
}

fn is_overlay(path: &Path) -> bool {
    let has_marker = |it: Archive| it.directory().find(EntryId::ROOT, OVERLAY_MARKER.as_bytes());
    Archive::open(path).ok().and_then(has_marker).is_some()
}
