//! Text for players: `translate.tdf`, `help.tdf` and `category.tdf`.

use tadb_derive::record;

use crate::{List, Pairs, Shape, Text};

/// A key and its text. Lists of these are sorted by key.
#[record(shape = Shape::Entry)]
pub struct Pair {
    /// The key, folded.
    #[key(derived)]
    pub key: Text,
    /// The value.
    #[key(derived, case_sensitive)]
    #[accessor(value_text)]
    pub value: Text,
}

/// One English text in other languages: the sections of `translate.tdf` with its name.
#[record(cosmetic)]
pub struct Translation {
    /// The English, which is matched with its case.
    #[key(derived, case_sensitive)]
    #[accessor(english)]
    pub text: Text,
    /// The text in each language that has one, cut to 254 bytes.
    #[key(width = 254)]
    pub languages: List<Pair>,
}

/// One line of the help screen.
#[record(cosmetic)]
pub struct HelpLine {
    /// The number in its key, from 0.
    #[key(derived, code)]
    pub id: u32,
    /// `line` and that number.
    #[key(derived, width = 127)]
    pub line: Text,
    /// What stands before the first `|`: the keys to press.
    #[key(derived)]
    pub key: Text,
    /// What stands after it.
    #[key(derived)]
    pub description: Text,
}

/// A section of `category.tdf`.
#[record(cosmetic)]
pub struct CategoryDescription {
    /// The name of the category.
    #[key(derived)]
    pub section: Text,
    /// What its units are.
    pub description: Text,
    /// Any other keys.
    #[key(pairs = Pairs::Unread)]
    pub extra: List<Pair>,
    /// Every key as it was written, if the pack was built with `keep_written`.
    #[key(pairs = Pairs::Written)]
    pub written: List<Pair>,
}
