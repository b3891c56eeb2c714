//! What the original game compares of each unit before a multiplayer match.
//!
//! It sums the bytes of five inputs, and switches off a unit whose sum differs between players or
//! that one of them lacks. Its own sum has not been published, so these sums tell whether each input
//! differs, and are not the game's numbers.
//!
//! Invariant: a file or section is summed once, however many units it counts for.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use foldhash::HashMap;
use tadb_schema::records::Unit;
use tadb_schema::{Field, Record, Table, Type};

use super::keys::field_of;
use super::value::cut;
use crate::input::game::Game;
use crate::input::settings::Folder;
use crate::input::sources::{Error, GameFolder, LayerEntry};
use crate::syntax::Section;

const UNITNAME: &Field = field_of::<Unit>("unitname");

/// One of the things that a unit's sum covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SyncInput {
    /// The bytes of its FBI file, with comments and line ends.
    Fbi,
    /// The bytes of its script.
    Script,
    /// The bytes of every `guis/<unitname>*.gui`.
    Pages,
    /// The bytes of `download/<unitname>.tdf`.
    Download,
    /// The text of the sections that its five weapon keys name, with comments blanked.
    Weapons,
}

/// The CRC-32 of each of a unit's inputs, but for its script, which is compared as a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TextSums(pub(crate) [u32; 4]);

impl TextSums {
    /// The inputs that differ between two versions of a unit.
    pub(crate) fn differing(self, other: Self, script_differs: bool) -> Vec<SyncInput> {
        let [fbi, pages, download, weapons] = std::array::from_fn(|n| self.0[n] != other.0[n]);
        let inputs = [
            (SyncInput::Fbi, fbi),
            (SyncInput::Script, script_differs),
            (SyncInput::Pages, pages),
            (SyncInput::Download, download),
            (SyncInput::Weapons, weapons),
        ];
        inputs.into_iter().filter_map(|(input, differs)| differs.then_some(input)).collect()
    }
}

/// The sums of the units with these `[UNITINFO]` sections.
pub(crate) fn text_sums<'a>(
    game: &'a Game,
    units: impl Iterator<Item = Section<'a>>,
) -> Result<Vec<TextSums>, Error> {
    let pages = Pages::of(game);
    let downloads = game.folder(Folder::Download).iter();
    let downloads: HashMap<_, _> =
        downloads.map(|it| (game.stem(it.file()).to_ascii_uppercase(), crc(it.saved()))).collect();
    // The game takes the first section of a name, whatever its `ID`.
    let mut weapons = HashMap::default();
    for section in game.sections(Folder::Weapons) {
        weapons.entry(section.name().to_ascii_uppercase()).or_insert_with(|| crc(section.body()));
    }
    let fields = Unit::LAYOUT.fields.iter();
    let weapon_keys: Vec<_> =
        fields.filter(|it| matches!(it.ty, Type::Ref(Table::Weapon))).collect();

    let sums = units.map(|unit| {
        let value = |field: &Field| {
            let written = unit.get(field.key).map_or(&[][..], |entry| entry.value());
            cut(written, field.width).to_ascii_uppercase()
        };
        let name = value(UNITNAME);
        Ok(TextSums([
            crc(game.document(unit.id().file).saved()),
            pages.sum(&name)?,
            downloads.get(&name).copied().unwrap_or(0),
            added(weapon_keys.iter().filter_map(|key| weapons.get(&value(key)).copied())),
        ]))
    });
    sums.collect()
}

/// Every `.gui` file, by its upper-cased name.
struct Pages<'a>(BTreeMap<Vec<u8>, (&'a LayerEntry, OnceCell<u32>)>);

impl<'a> Pages<'a> {
    fn of(game: &'a Game) -> Self {
        let name = game.settings().folders.name(Folder::Guis);
        let folder = game.sources().top_folder().folder(name.as_bytes());
        let files = folder.map_or(&[][..], GameFolder::files).iter().map(|file| file.winner());
        let files = files.map(|file| (file.name().to_ascii_uppercase(), (file, OnceCell::new())));
        let mut pages: BTreeMap<_, _> = files.filter(|(name, _)| name.ends_with(b".GUI")).collect();
        // Most have been read already, as build pages.
        for document in game.folder(Folder::Guis) {
            if let Some(page) =
                pages.get_mut(&game.file(document.file()).name().to_ascii_uppercase())
            {
                page.1 = crc(document.saved()).into();
            }
        }
        Self(pages)
    }

    fn sum(&self, unit: &[u8]) -> Result<u32, Error> {
        let own = self.0.range(unit.to_vec()..).take_while(|(name, _)| name.starts_with(unit));
        let sums = own.map(|(_, (file, sum))| match sum.get() {
            Some(&sum) => Ok(sum),
            None => {
                let bytes = file.contents().map_err(|cause| file.unreadable(cause))?;
                Ok(*sum.get_or_init(|| crc(&bytes)))
            }
        });
        Ok(added(sums.collect::<Result<Vec<_>, Error>>()?))
    }
}

/// It is 0 for no bytes, so an empty file counts as a missing one.
fn crc(bytes: &[u8]) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum()
}

fn added(sums: impl IntoIterator<Item = u32>) -> u32 {
    sums.into_iter().fold(0, u32::wrapping_add)
}
