//! Faults in how files mount, list and read, before any of them is parsed.

use super::syntax::lose_names;
use crate::base::{counted, listed};
use crate::check::diagnostics::{Code, Fault, Level, Place, Sink};
use crate::input::game::ReadProblem;
use crate::input::settings::Folder;
use crate::input::sources::{Finding, Hiding, LayerEntry, NotMounted, ReadError};

pub(crate) fn layers(sink: &mut Sink<'_>) {
    let game = sink.game;
    for finding in game.sources().findings() {
        report(sink, finding);
    }
    if game.documents().is_empty() {
        sink.report(Level::Error, Code::NoGameData, Place::Nowhere, || {
            let folders = Folder::ALL.map(|folder| format!("{}/", game.settings().folders.name(folder)));
            Fault::new(format!("no game data: there are no rule files in {}", folders.join(", ")))
                .help("give the folder that holds those, or an archive; `tadb init DIR` writes an example")
        });
    }

    let mut total_was_reported = false;
    for (file, problem) in game.read_problems() {
        match problem {
            ReadProblem::LacksAdler => sink.warn(Code::MissingAdler, *file, || {
                Fault::new(
                    "this member's zlib stream lacks its checksum, which stricter engines refuse",
                )
                .help("pack the archive again with `tadb pack`")
                .cause(game.file(*file).layer().to_string())
            }),
            ReadProblem::Unreadable(ReadError::TotalTooLarge) if total_was_reported => {}
            ReadProblem::Unreadable(error) => {
                total_was_reported |= matches!(error, ReadError::TotalTooLarge);
                let is_limit =
                    matches!(error, ReadError::TotalTooLarge | ReadError::FileTooLarge(_));
                let code = if is_limit { Code::LimitPassed } else { Code::UnreadableFile };
                sink.report(Level::Error, code, *file, || {
                    Fault::new(format!("cannot read {}: {error}", game.file(*file)))
                });
            }
        }
    }
}

fn report(sink: &mut Sink<'_>, finding: &Finding) {
    match finding {
        Finding::HiddenFile { file, by, kind } => hidden(sink, file, by, *kind),
        Finding::HiddenWhenPacked { files } => sink.warn(Code::HiddenWhenPacked, &files[0].0, || {
            let hider = files[0].1.layer();
            Fault::new(format!("packed as a .ufo, {} of this mod would be hidden by {hider}", counted(files.len(), "file")))
                .note(format!("they are {}", listed(files.iter().map(|(file, _)| file.path()), 6)))
                .help("ship them in an archive that mounts higher, and name it as `archive` in tadb.toml")
        }),
        Finding::ArchiveNotMounted { path, reason, in_base } => {
            let name = path.file_name().unwrap_or_default().display();
            let place = Place::Path { path: path.display().to_string(), in_game: name.to_string(), in_base: *in_base };
            let in_mod = *reason == NotMounted::InMod;
            sink.report(Level::note_if(in_mod), Code::ArchiveNotMounted, place, || {
                let fault = Fault::new(format!("the game does not mount {name}: {}", why_not(reason)));
                if in_mod { fault.help("if the mod builds on it, give it with `--base`") } else { fault }
            });
        }
        Finding::LooseFilesIgnored { files } => {
            let first = files.iter().find(|file| !file.in_base()).unwrap_or(&files[0]);
            sink.warn(Code::LooseFileIgnored, first, || {
                Fault::new("the original executable skips the units and weapons that lie loose in an install")
                    .note(format!("tadb compiled {}", listed(files.iter().map(LayerEntry::path), 6)))
                    .help("move them to a folder of their own, and pack that with `tadb pack`")
            });
        }
        Finding::FolderNotRead { folder, example, resembles } => {
            let profile = sink.game.settings().profile;
            sink.warn(Code::FolderNotRead, folder, || {
                let (name, key) = (folder.path(), resembles.map_or("units", Folder::stock_name));
                Fault::new(format!("{name}/ holds game data, but the profile {profile} does not read that folder"))
                    .note(format!("it holds {}, for one", example.path()))
                    .help(format!("choose a `--profile`, or put `{key} = \"{name}\"` under [folders] in tadb.toml"))
            });
        }
        Finding::InSubfolder { file, folder } => in_subfolder(sink, file, *folder),
        Finding::DotFile { file, from_mac } => sink.report(Level::note_if(*from_mac), Code::FileNotRead, file, || {
            let why = if *from_mac { "macOS keeps another file's attributes in it" } else { "its name starts with a dot" };
            Fault::new(format!("{} is not read or packed: {why}", file.path())).cause(why)
        }),
    }
}

fn hidden(sink: &mut Sink<'_>, file: &LayerEntry, by: &LayerEntry, kind: Hiding) {
    let level = Level::note_if(matches!(kind, Hiding::StockFile | Hiding::OwnLooseFile));
    sink.report(level, Code::HiddenFile, file, || {
        let fault = Fault::new(format!("the game never reads this {}: {by} hides it", file.path()));
        let fault = fault.cause(format!("{} {}", file.layer(), by.layer()));
        match kind {
            Hiding::SameLayer => {
                fault.note("the game ignores letter case in names").help("keep one of the two")
            }
            Hiding::HigherLayer => fault
                .help("only a loose file, or an archive that mounts earlier, can replace that one"),
            Hiding::StockFile | Hiding::OwnLooseFile => fault,
        }
    });
}

fn why_not(reason: &NotMounted) -> String {
    match reason {
        NotMounted::Unmountable(why) => why.to_string(),
        NotMounted::OtherRevision(name) => format!("the only .gp3 that it mounts is {name}"),
        NotMounted::SameName(other) => {
            format!("{} has the same name but for letter case", other.display())
        }
        NotMounted::InMod => "it lies in a mod's folder".to_owned(),
    }
}

fn in_subfolder(sink: &mut Sink<'_>, file: &LayerEntry, folder: Folder) {
    let name = sink.game.settings().folders.name(folder);
    let code = if folder == Folder::Weapons { Code::WeaponNotLoaded } else { Code::FileNotRead };
    sink.warn(code, file, || {
        Fault::new(format!(
            "nothing in {} is loaded: the game does not look in subfolders of {name}/",
            file.path()
        ))
        .help(format!("move it directly into {name}/"))
        .cause(name)
    });
    // Only to keep its users quiet, so a file that cannot be read changes nothing.
    if let (Some(table), Ok(contents)) =
        (super::syntax::table_of_folder(folder), sink.game.sources().read_copy(file))
    {
        lose_names(sink, table, &contents.bytes);
    }
}
