//! The definitions that lost to a record: replaced, repeated, or in a hidden copy of its file.

use std::collections::BTreeMap;

use tadb_schema::{Table, fold};

use super::{Step, place};
use crate::base::Span;
use crate::check::diagnostics::Locator;
use crate::input::game::Game;
use crate::input::settings::Folder;
use crate::input::sources::SourceFile;
use crate::syntax::{Document, Section, number, numbered};

/// Every section that asks for a slot of the weapons or the movement classes, by slot.
pub(crate) fn claims(game: &Game, table: Table) -> BTreeMap<u32, Vec<Section<'_>>> {
    let sections: Vec<_> = match table {
        Table::Weapon => game.sections(Folder::Weapons).collect(),
        Table::MovementClass => {
            game.gamedata("moveinfo").into_iter().flat_map(Section::sections).collect()
        }
        _ => Vec::new(),
    };
    let mut claims = BTreeMap::<_, Vec<_>>::new();
    for section in sections {
        let slot = match table {
            Table::Weapon => {
                section.get("id").and_then(|id| number::int(id.value()).try_into().ok())
            }
            _ => numbered(section.name(), "CLASS"),
        };
        if let Some(slot) = slot {
            claims.entry(slot).or_default().push(section);
        }
    }
    claims
}

/// All that lost to one record.
#[derive(Default)]
pub(super) struct Rivals<'a> {
    /// Sections of the files that the game reads, each with why it lost.
    read: Vec<(Section<'a>, &'static str)>,
    /// The hidden copies of the record's file. One that cannot be read is empty.
    hidden: Vec<(&'a SourceFile, Document)>,
    /// The name of the record's section, unless it is a whole file.
    name: Option<&'a [u8]>,
}

/// One of them.
pub(super) struct Rival<'a> {
    /// Absent where a hidden copy does not define the record.
    pub(super) section: Option<Section<'a>>,
    why: &'static str,
    copy: Option<&'a (&'a SourceFile, Document)>,
}

impl<'a> Rivals<'a> {
    pub(super) fn of(game: &'a Game, table: Table, own: Section<'a>) -> Self {
        let file = own.id().file;
        let is_namesake = |other: &Section<'_>| fold::eq(other.name(), own.name());
        let with = |why| move |section| (section, why);
        let repeat = with("in a later section of the name");
        let mut read: Vec<_> = match table {
            Table::Weapon => {
                let mut claims = claims(game, table).into_values();
                let slot = claims.find(|rivals| rivals.iter().any(|it| it.id() == own.id()));
                slot.into_iter()
                    .flatten()
                    .map(with("in an earlier weapon with this `ID`"))
                    .collect()
            }
            Table::Unit => {
                let name =
                    |unit: Section<'a>| unit.get("unitname").map_or(&[][..], |it| it.value());
                let twins = game
                    .sections(Folder::Units)
                    .filter(is_namesake)
                    .filter(|&unit| unit.id().file == file || fold::eq(name(unit), name(own)));
                let other_file = with("in another file with this `UnitName`");
                twins
                    .map(
                        |unit| if unit.id().file == file { repeat(unit) } else { other_file(unit) },
                    )
                    .collect()
            }
            Table::Feature => {
                game.sections(Folder::Features).filter(is_namesake).map(repeat).collect()
            }
            // A translation's repeats all count, and a whole file has none.
            Table::Translation | Table::GamedataFile => Vec::new(),
            _ => game.document(file).root().sections().filter(is_namesake).map(repeat).collect(),
        };
        read.retain(|(section, _)| section.id() != own.id());

        let hidden = game.sources().hidden(file).iter().map(|copy| {
            let bytes = game.sources().read_copy(copy).map(|contents| contents.bytes);
            (copy, Document::parse(file, bytes.unwrap_or_default()))
        });
        Self {
            read,
            hidden: hidden.collect(),
            name: (table != Table::GamedataFile).then(|| own.name()),
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Rival<'_>> {
        let read = self.read.iter().map(|&(section, why)| Rival {
            section: Some(section),
            why,
            copy: None,
        });
        read.chain(self.hidden.iter().map(|copy| {
            let root = copy.1.root();
            let section = self
                .name
                .map_or(Some(root), |name| root.sections().find(|it| fold::eq(it.name(), name)));
            Rival { section, why: "in a hidden copy of the file", copy: Some(copy) }
        }))
    }
}

impl Rival<'_> {
    /// `what` lies at `span` of this rival.
    pub(super) fn step(&self, locator: &Locator<'_>, what: &str, span: Option<Span>) -> Step {
        let at = match (self.copy, span) {
            (Some((file, copy)), Some(span)) => {
                let breaks = memchr::memchr_iter(b'\n', &copy.saved()[..span.range().start]);
                Some(format!("{file}:{}", breaks.count() + 1))
            }
            (Some((file, _)), None) => Some(file.to_string()),
            (None, span) => span.map(|span| place(locator, span)),
        };
        Step { words: format!("{what}{}", self.why), at }
    }
}
