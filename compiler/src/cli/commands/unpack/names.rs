//! The file that each member of an archive becomes.
//!
//! Invariant: a name is one plain part of a path on every system, so no member leaves the folder
//! or reaches a device, and no two members of a folder share a name in any letter case.

use std::borrow::Cow;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashSet};

use crate::input::hpi::{Directory, EntryId};

/// Where an archive's members go, with paths that start in the output folder.
#[derive(Default)]
pub(super) struct Layout {
    /// Each folder, before those inside it.
    pub(super) folders: Vec<PathBuf>,
    pub(super) files: Vec<(EntryId, PathBuf)>,
    /// The members that cannot keep their names, with why.
    pub(super) renamed: Vec<(EntryId, PathBuf, &'static str)>,
}

impl Layout {
    pub(super) fn of(directory: &Directory) -> Self {
        let mut layout = Self::default();
        layout.add(directory, EntryId::ROOT, Path::new(""));
        layout
    }

    fn add(&mut self, directory: &Directory, folder: EntryId, path: &Path) {
        let folded = |id| directory.name(id).to_ascii_uppercase();
        // Of members with one name the game opens the last, so that one keeps it.
        let owners: HashMap<_, _> = directory.children(folder).map(|id| (folded(id), id)).collect();
        let (mut taken, mut number): (HashSet<_>, _) = (owners.keys().cloned().collect(), 1);
        for id in directory.children(folder) {
            let safe = safe_name(directory.name(id));
            let why = match safe {
                Cow::Owned(_) => Some("its name is not safe for a file"),
                _ if owners[&folded(id)] != id => Some("a later member has its name"),
                _ => None,
            };
            let mut name = safe.to_vec();
            while why.is_some() && !taken.insert(name.to_ascii_uppercase()) {
                // After the extension, the number also keeps the game from reading the file.
                number += 1;
                name = [&safe[..safe.len().min(240)], format!("~{number}").as_bytes()].concat();
            }
            let path = path.join(os_name(&name));
            self.renamed.extend(why.map(|why| (id, path.clone(), why)));
            if directory.size(id).is_some() {
                self.files.push((id, path));
            } else {
                self.folders.push(path.clone());
                self.add(directory, id, &path);
            }
        }
    }
}

/// Whether a file can have this name on every system.
pub(crate) fn is_safe_name(name: &[u8]) -> bool {
    safe_name(name) == name
}

/// `name`, with `_` wherever a file system would take it for more than a name.
fn safe_name(name: &[u8]) -> Cow<'_, [u8]> {
    // Windows drops the dots and spaces at the end of a name. This covers `.` and `..` too.
    let end = name.iter().rposition(|byte| !b". ".contains(byte)).map_or(0, |last| last + 1);
    let replace = |(at, &byte): (usize, &u8)| {
        let is_special = byte.is_ascii_control() || br#"/\:*?"<>|"#.contains(&byte);
        if is_special || at >= end { b'_' } else { byte }
    };
    let mut safe: Vec<_> = name.iter().enumerate().map(replace).collect();
    if name.is_empty() || is_device(&safe) || is_git_folder(&safe) {
        safe.insert(0, b'_');
        safe.truncate(255);
    }
    if safe == name { name.into() } else { safe.into() }
}

/// Whether Windows opens a device for this name, as it does whatever the extension.
fn is_device(name: &[u8]) -> bool {
    let stem = name.split(|&byte| byte == b'.').next().unwrap_or(name);
    match &stem.trim_ascii_end().to_ascii_uppercase()[..] {
        b"CON" | b"PRN" | b"AUX" | b"NUL" | b"CONIN$" | b"CONOUT$" => true,
        [b'C', b'O', b'M', port @ ..] | [b'L', b'P', b'T', port @ ..] => {
            // The superscript digits count, in Windows-1252 and in UTF-8.
            matches!(port, [b'0'..=b'9'] | [0xB9 | 0xB2 | 0xB3] | [0xC2, 0xB9 | 0xB2 | 0xB3])
        }
        _ => false,
    }
}

/// Git runs the commands that it finds in such a folder.
fn is_git_folder(name: &[u8]) -> bool {
    name.eq_ignore_ascii_case(b".git")
}

/// Where names are bytes, a member keeps its own, and packing it again gives the same name.
fn os_name(name: &[u8]) -> OsString {
    #[cfg(all(unix, not(target_vendor = "apple")))]
    return std::os::unix::ffi::OsStringExt::from_vec(name.to_vec());
    #[cfg(not(all(unix, not(target_vendor = "apple"))))]
    return encoding_rs::WINDOWS_1252.decode_without_bom_handling(name).0.into_owned().into();
}
