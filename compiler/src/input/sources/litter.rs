//! Files that editors and operating systems leave behind.
//! Invariant: the name alone decides, and no name that the game would open is litter.

use super::entry::has_extension;

const EXTENSIONS: [&str; 10] =
    ["bak", "old", "orig", "rej", "swp", "swo", "tmp", "temp", "lnk", "autosave"];
const NAMES: [&str; 7] = [
    "thumbs.db",
    "ehthumbs.db",
    "desktop.ini",
    "__macosx",
    "icon\r",
    "$recycle.bin",
    "system volume information",
];

/// Whether a file or folder of this name is an editor's backup, or the system's own.
pub(crate) fn is_litter(name: &[u8]) -> bool {
    matches!(name, [.., b'~'] | [b'#', .., b'#'] | [b'~', b'$', ..])
        || name.ends_with(b":Zone.Identifier")
        || EXTENSIONS.iter().any(|extension| has_extension(name, extension))
        || NAMES.iter().any(|litter| name.eq_ignore_ascii_case(litter.as_bytes()))
}
