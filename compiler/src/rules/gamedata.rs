//! Fills the meteor and the version, and keeps any other file of `gamedata/` as a tree.

use tadb_schema::List;
use tadb_schema::records::{GamedataFile, GamedataSection, Meteor, Pair, Version};

use super::choose::first_named;
use super::names::{Directories, Name};
use super::writer::{RecordWriter, batches, single};
use super::{GAMEDATA_WITH_TABLES, gamedata_sections};
use crate::check::diagnostics::Sink;
use crate::check::lints::values;
use crate::input::settings::Folder;
use crate::rules::RecordBatch;
use crate::syntax::Section;

pub(super) fn meteor<'a>(sink: &mut Sink<'a>, names: Directories<'a, '_>) -> Vec<RecordBatch> {
    let section = first_named(sink, gamedata_sections(sink, "meteor"), "Default");
    single(sink, Some(names), section, |writer, section| {
        let given = writer.given::<Meteor>(section);
        let read = writer.read(&given);
        values::check_meteor(writer.sink, section, &read);
        Meteor { section: writer.text(b"Default"), extra: writer.extra(given), ..read }
    })
}

pub(super) fn version(sink: &mut Sink<'_>) -> Vec<RecordBatch> {
    let section = first_named(sink, gamedata_sections(sink, "version"), "Version");
    single(sink, None, section, |writer, section| {
        let given = writer.given::<Version>(section);
        let read = writer.read(&given);
        Version { section: writer.text(b"Version"), extra: writer.extra(given), ..read }
    })
}

/// The files with no table of their own. One that holds nothing is the same as none.
pub(super) fn trees(sink: &mut Sink<'_>) -> Vec<RecordBatch> {
    let game = sink.game;
    let files = game.folder(Folder::Gamedata).iter().filter(|file| {
        let has_table = GAMEDATA_WITH_TABLES.iter().any(|stem| game.is_gamedata(file.file(), stem));
        let has_keys = file.root().entries().any(|entry| !entry.is_stray());
        !has_table && (has_keys || file.root().sections().next().is_some())
    });
    let mut files: Vec<_> =
        files.map(|file| (Name::whole(game.stem(file.file())), file.root())).collect();
    files.sort_by(|a, b| a.0.cmp(&b.0));

    batches(sink, None, &files, 1, |writer, (name, root)| {
        let mut sections = Vec::new();
        descend(*root, 0, &mut sections);
        let file = GamedataFile {
            file: writer.lower(name),
            keys: keys(writer, *root),
            sections: writer.list(sections, |writer, (depth, section)| GamedataSection {
                section: writer.text(section.name()),
                depth,
                keys: keys(writer, section),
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

fn keys<'a>(writer: &mut RecordWriter<'a, '_>, section: Section<'a>) -> List<Pair> {
    let sorted = writer.sorted(section, section.entries(), true);
    writer.unread_sorted(&sorted)
}
