//! Fills the meteor and the version, and keeps any other file of `gamedata/` as a tree.

use tadb_schema::List;
use tadb_schema::records::{GamedataFile, GamedataSection, Meteor, Pair, Version};

use super::choose::first_named;
use super::names::{Directories, Name};
use super::scribe::{Scribe, drafts, single};
use super::{GAMEDATA_WITH_TABLES, gamedata_sections};
use crate::diagnostics::Sink;
use crate::lints::values;
use crate::pack::Draft;
use crate::settings::Folder;
use crate::tdf::Section;

pub(super) fn meteor<'a>(sink: &mut Sink<'a>, names: Directories<'a, '_>) -> Vec<Draft> {
    let section = first_named(sink, gamedata_sections(sink, "meteor"), "Default");
    single(sink, Some(names), section, |scribe, section| {
        let given = scribe.given::<Meteor>(section);
        let read = scribe.read(&given);
        values::check_meteor(scribe.sink, section, &read);
        Meteor { section: scribe.text(b"Default"), extra: scribe.extra(given), ..read }
    })
}

pub(super) fn version(sink: &mut Sink<'_>) -> Vec<Draft> {
    let section = first_named(sink, gamedata_sections(sink, "version"), "Version");
    single(sink, None, section, |scribe, section| {
        let given = scribe.given::<Version>(section);
        let read = scribe.read(&given);
        Version { section: scribe.text(b"Version"), extra: scribe.extra(given), ..read }
    })
}

/// The files with no table of their own. One that holds nothing is the same as none.
pub(super) fn trees(sink: &mut Sink<'_>) -> Vec<Draft> {
    let game = sink.game;
    let files = game.folder(Folder::Gamedata).iter().filter(|file| {
        let has_table = GAMEDATA_WITH_TABLES.iter().any(|stem| game.is_gamedata(file.file(), stem));
        let has_keys = file.root().entries().any(|entry| !entry.is_stray());
        !has_table && (has_keys || file.root().sections().next().is_some())
    });
    let mut files: Vec<_> =
        files.map(|file| (Name::whole(game.stem(file.file())), file.root())).collect();
    files.sort_by(|a, b| a.0.cmp(&b.0));

    drafts(sink, None, &files, 1, |scribe, (name, root)| {
        let mut sections = Vec::new();
        descend(*root, 0, &mut sections);
        let file = GamedataFile {
            file: scribe.lower(name),
            keys: keys(scribe, *root),
            sections: scribe.list(sections, |scribe, (depth, section)| GamedataSection {
                section: scribe.text(section.name()),
                depth,
                keys: keys(scribe, section),
                ..GamedataSection::default()
            }),
            ..GamedataFile::default()
        };
        (file, Some(root.id()))
    })
}

/// The parser's limit on depth bounds this recursion.
fn descend<'a>(parent: Section<'a>, depth: u32, all: &mut Vec<(u32, Section<'a>)>) {
    for section in parent.sections() {
        all.push((depth, section));
        descend(section, depth + 1, all);
    }
}

fn keys<'a>(scribe: &mut Scribe<'a, '_>, section: Section<'a>) -> List<Pair> {
    let sorted = scribe.sorted(section, section.entries(), true);
    scribe.unread_sorted(&sorted)
}
