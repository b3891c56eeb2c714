//! Reads the build pages in `guis/`.

use foldhash::HashMap;
use tadb_schema::fold;

use super::names::{Name, NameTable};
use crate::base::FileId;
use crate::input::game::Game;
use crate::input::settings::Folder;
use crate::syntax::{Document, KeyValue, NodeId, Section, number};

/// A gadget's position less this is the number of its button.
const FIRST_BUTTON: i32 = 4;
/// What the game keeps of a gadget's name, in its 16 bytes.
const NAME_WIDTH: usize = 15;
/// A name that holds one of these, in capitals, turns the page and builds nothing.
const NAVIGATION: [&str; 4] = ["PREV", "NEXT", "ORDERS", "BUILD"];

/// One file of `guis/`.
pub(crate) struct PageFile {
    pub(crate) file: FileId,
    /// Its gadgets but for the panel, in order.
    pub(crate) gadgets: Vec<Gadget>,
}

#[derive(Clone, Copy)]
pub(crate) struct Gadget {
    /// Its number as a button, which a download entry's `BUTTON` names.
    pub(crate) button: i16,
    /// `xpos`, `ypos`, `width` and `height`.
    pub(crate) rect: [i16; 4],
    pub(crate) kind: GadgetKind,
    /// Its `name` key or, without one, its section.
    pub(crate) at: NodeId,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum GadgetKind {
    /// It builds the unit at this position.
    Unit(u32),
    /// It has the form of a unit's button, and no unit has its name.
    UnknownUnit,
    /// It is there for a download entry to take.
    Blank,
    /// It turns the page.
    Navigation,
    /// An order, a label, or a missile to stock.
    Other,
}

impl PageFile {
    fn read(document: &Document, units: &NameTable<'_>) -> Self {
        let gadgets = document.root().sections().zip(-FIRST_BUTTON..=i16::MAX.into()).skip(1);
        let gadgets = gadgets.map(|(section, button)| Gadget::read(section, button as i16, units));
        Self { file: document.file(), gadgets: gadgets.collect() }
    }

    /// The gadget that a download entry with this `BUTTON` takes over.
    pub(crate) fn gadget(&self, button: u8) -> Option<&Gadget> {
        self.gadgets.get(usize::from(button) + FIRST_BUTTON as usize - 1)
    }
}

impl Gadget {
    fn read(section: Section<'_>, button: i16, units: &NameTable<'_>) -> Self {
        const KEYS: [&str; 7] = ["xpos", "ypos", "width", "height", "id", "commonattribs", "name"];

        let mut found = [None; KEYS.len()];
        for entry in section.section("COMMON").into_iter().flat_map(Section::entries) {
            if let Some(key) = KEYS.iter().position(|key| fold::eq(key.as_bytes(), entry.key())) {
                found[key] = Some(entry);
            }
        }
        let [numbers @ .., name] = found;
        let [x, y, width, height, id, attributes] = numbers
            .map(|entry: Option<KeyValue<'_>>| entry.map_or(0, |it| number::int(it.value())));
        let text = name_of(name.map_or(&[], KeyValue::value));

        // The game goes by the name alone. The form only tells a misspelt unit from an order.
        let has_units_form = attributes & 4 != 0 || attributes == 0 && width.min(height) >= 48;
        let holds = |part: &&str| text.windows(part.len()).any(|it| it == part.as_bytes());
        let kind = match () {
            () if id != 1 => GadgetKind::Other,
            () if NAVIGATION.iter().any(holds) => GadgetKind::Navigation,
            () if let Some((position, _)) = units.find(&text) => GadgetKind::Unit(position as u32),
            () if fold::eq(text.get(..7).unwrap_or_default(), b"IGPATCH") => GadgetKind::Blank,
            () if has_units_form && text.is_empty() => GadgetKind::Blank,
            () if has_units_form => GadgetKind::UnknownUnit,
            () => GadgetKind::Other,
        };
        let (rect, at) =
            ([x, y, width, height].map(|n| n as i16), name.map_or(section.into(), NodeId::from));
        Self { button, rect, kind, at }
    }

    /// Whether it is meant to show a unit.
    pub(crate) fn is_for_units(&self) -> bool {
        matches!(self.kind, GadgetKind::Unit(_) | GadgetKind::UnknownUnit | GadgetKind::Blank)
    }
}

/// What the game keeps of a gadget's name.
pub(super) fn name_of(written: &[u8]) -> Name<'_> {
    Name::new(written, NAME_WIDTH)
}

/// Every file that may be a page, and their positions by lower-case name. An empty file is none.
pub(super) fn read(game: &Game, units: &NameTable<'_>) -> (Vec<PageFile>, HashMap<Vec<u8>, usize>) {
    let documents = game.folder(Folder::Guis).iter().filter(|document| document.saved_len() > 0);
    let files: Vec<_> = documents.map(|document| PageFile::read(document, units)).collect();
    let names =
        files.iter().map(|page| game.stem(page.file).to_ascii_lowercase()).zip(0..).collect();
    (files, names)
}
