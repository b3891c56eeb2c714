//! Faults in how files mount, list and read, before any of them is parsed.

use super::syntax::mark_names_lost;
use crate::base::{counted, listed};
use crate::check::Checker;
use crate::check::diagnostics::{Code, Fault, Level, Place};
use crate::input::game::ReadProblem;
use crate::input::settings::Folder;
use crate::input::sources::{Finding, Hiding, LayerEntry, NotMounted, ReadError};
use crate::rules::table_of_folder;

pub(crate) fn layers(cx: &mut Checker<'_>) {
    let game = cx.game;
    for finding in game.sources().findings() {
        report(cx, finding);
    }
    if !game.sources().has_rules() {
        cx.report(Level::Error, Code::NoGameData, Place::Nowhere, || {
            let folders = Folder::ALL.into_iter().filter(|&folder| folder != Folder::Guis);
            let folders: Vec<_> = folders.map(|it| format!("{}/", game.settings().folders.name(it))).collect();
            let help = game.sources().findings().iter().find_map(where_to_move).unwrap_or_else(|| {
                "give the folder that holds those, or an archive; `tadb init DIR` writes an example".to_owned()
            });
            Fault::new(format!("no game data: there are no rule files in {}", folders.join(", "))).help(help)
        });
    }

    let mut total_was_reported = false;
    for (file, problem) in game.read_problems() {
        match problem {
            ReadProblem::LacksAdler => cx.warn(Code::MissingAdler, *file, || {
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
                cx.report(Level::Error, code, *file, || {
                    Fault::new(format!("cannot read {}: {error}", game.file(*file)))
                });
            }
        }
    }
}

fn report(cx: &mut Checker<'_>, finding: &Finding) {
    match finding {
        Finding::HiddenFile { file, by, kind } => hidden(cx, file, by, *kind),
        Finding::HiddenWhenPacked { files } => cx.warn(Code::HiddenWhenPacked, &files[0].0, || {
            let (count, hider) = (counted(files.len(), "file"), files[0].1.layer());
            Fault::new(format!("packed as a .ufo, {count} of this mod would be hidden by {hider}"))
            .note(format!("they are {}", listed(files.iter().map(|(file, _)| file.path()), 6)))
            .help(
                "ship them in an archive that mounts higher, and name it as `archive` in tadb.toml",
            )
        }),
        Finding::ArchiveNotMounted { path, reason, in_base } => {
            let name = path.file_name().unwrap_or_default().display();
            let place = Place::Path {
                path: path.display().to_string(),
                in_game: name.to_string(),
                in_base: *in_base,
            };
            let in_mod = *reason == NotMounted::InMod;
            cx.report(Level::note_if(in_mod), Code::ArchiveNotMounted, place, || {
                Fault::new(format!("the game does not mount {name}: {}", why_not(reason)))
                    .help_if(in_mod, "if the mod builds on it, give it with `--base`")
            });
        }
        Finding::LooseFilesIgnored { files } => {
            let first = files.iter().find(|file| !file.in_base()).unwrap_or(&files[0]);
            cx.warn(Code::LooseFileIgnored, first, || {
                Fault::new("the original executable skips the units and weapons that lie loose in an install")
                    .note(format!("tadb compiled {}", listed(files.iter().map(LayerEntry::path), 6)))
                    .help("move them to a folder of their own, and pack that with `tadb pack`")
            });
        }
        Finding::FolderNotRead { folder, example, resembles } => {
            let profile = cx.game.settings().profile;
            cx.warn(Code::FolderNotRead, folder, || {
                let (name, key) = (folder.path(), resembles.map_or("units", Folder::stock_name));
                Fault::new(format!(
                    "{name}/ holds game data, but the profile {profile} does not read that folder"
                ))
                .note(format!("it holds {}, for one", example.path()))
                .help(format!(
                    "choose a `--profile`, or put `{key} = \"{name}\"` under [folders] in tadb.toml"
                ))
            });
        }
        Finding::UnitsAtTop { files } => {
            let units = cx.game.settings().folders.name(Folder::Units);
            for file in files {
                cx.warn(Code::NothingRead, file, || {
                    let path = file.path();
                    Fault::new(format!(
                        "the game does not read {path}: it looks for units only in {units}/"
                    ))
                    .help(format!("move it into {units}/"))
                    .cause(units)
                });
            }
        }
        Finding::OneFolderDown { folder: place } | Finding::NothingRead { file: place, .. } => {
            cx.warn(Code::NothingRead, place, || {
                let fault = Fault::new(
                    "the game reads none of this mod's files: none lies in a folder where it looks",
                );
                fault.help(where_to_move(finding).unwrap_or_default())
            });
        }
        Finding::InSubfolder { file, folder } => in_subfolder(cx, file, *folder),
        Finding::DotFile { file, from_mac } => {
            cx.report(Level::note_if(*from_mac), Code::FileNotRead, file, || {
                let why = match from_mac {
                    true => "macOS keeps another file's attributes in it",
                    false => "its name starts with a dot",
                };
                Fault::new(format!("{} is not read or packed: {why}", file.path())).cause(why)
            })
        }
    }
}

/// How to make the game read a mod of which it reads nothing.
fn where_to_move(finding: &Finding) -> Option<String> {
    match finding {
        Finding::OneFolderDown { folder } if folder.archive().is_some() => Some(format!(
            "pack the archive again from inside {}/, so that the folders there are at its top",
            folder.path()
        )),
        Finding::OneFolderDown { folder } => Some(format!(
            "give {folder} as the source, or move the folders in it to the top of the mod"
        )),
        Finding::NothingRead { file, home } => Some(format!(
            "move {} into {home} at the top of the mod, and other files likewise",
            file.path()
        )),
        _ => None,
    }
}

fn hidden(cx: &mut Checker<'_>, file: &LayerEntry, by: &LayerEntry, kind: Hiding) {
    let level = Level::note_if(matches!(kind, Hiding::StockFile | Hiding::OwnLooseFile));
    cx.report(level, Code::HiddenFile, file, || {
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

fn in_subfolder(cx: &mut Checker<'_>, file: &LayerEntry, folder: Folder) {
    let name = cx.game.settings().folders.name(folder);
    let code = if folder == Folder::Weapons { Code::WeaponNotLoaded } else { Code::FileNotRead };
    cx.warn(code, file, || {
        let why = format!("the game does not look in subfolders of {name}/");
        Fault::new(format!("nothing in {} is loaded: {why}", file.path()))
            .help(format!("move it directly into {name}/"))
            .cause(name)
    });
    // This only silences the faults of those who name its records, so a failed read is no error.
    if let (Some(table), Ok(contents)) =
        (table_of_folder(folder), cx.game.sources().read_copy(file))
    {
        mark_names_lost(cx, table, &contents.bytes);
    }
}
