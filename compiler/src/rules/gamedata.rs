//! Says which file fills which table, fills the meteor and the version, and keeps any other file
//! of `gamedata/` as a tree.

use tadb_schema::records::{GamedataFile, GamedataSection, Meteor, Version};
use tadb_schema::{Table, fold};

use super::keys::number_of;
use super::names::{Name, NameTables};
use super::{Context, Unfilled, ValuePath};
use crate::base::FileId;
use crate::input::game::Game;
use crate::input::settings::Folder;
use crate::syntax::Section;

/// A file of `gamedata/` that has a table of its own: its name without `.tdf`, and that table.
#[derive(Clone, Copy)]
pub(super) struct TableFile(&'static str, Table);

macro_rules! table_files {
    ($($name:ident: $stem:literal fills $table:ident,)*) => {
        $(pub(super) const $name: TableFile = TableFile($stem, Table::$table);)*
        const TABLE_FILES: &[TableFile] = &[$($name),*];
    };
}

table_files! {
    ALLSOUND: "allsound" fills Sound,
    CATEGORY: "category" fills CategoryDescription,
    HELP: "help" fills HelpLine,
    LOS: "los" fills LosTable,
    METEOR: "meteor" fills Meteor,
    MOVEINFO: "moveinfo" fills MovementClass,
    SIDEDATA: "sidedata" fills Side,
    SOUND: "sound" fills SoundCategory,
    TRANSLATE: "translate" fills Translation,
    VERSION: "version" fills Version,
}

/// The table that a file defines records of. Download files and pages only add to units.
pub(crate) fn table_of(game: &Game, file: FileId) -> Option<Table> {
    match game.file(file).folder() {
        Folder::Gamedata => {
            let own = TABLE_FILES.iter().find(|it| fold::eq(it.0.as_bytes(), game.stem(file)));
            Some(own.map_or(Table::GamedataFile, |it| it.1))
        }
        folder => table_of_folder(folder),
    }
}

/// The table that every file of a folder defines records of.
pub(crate) fn table_of_folder(folder: Folder) -> Option<Table> {
    match folder {
        Folder::Weapons => Some(Table::Weapon),
        Folder::Units => Some(Table::Unit),
        Folder::Features => Some(Table::Feature),
        _ => None,
    }
}

impl<'a> Context<'a> {
    /// The top-level sections of a file.
    pub(super) fn gamedata(&self, file: TableFile) -> impl Iterator<Item = Section<'a>> + use<'a> {
        self.game.gamedata(file.0).into_iter().flat_map(Section::sections)
    }

    /// The first top-level section of a file that is called `name`.
    pub(super) fn gamedata_section(&mut self, file: TableFile, name: &str) -> Option<Section<'a>> {
        let sections = self.gamedata(file);
        self.log.first_named(sections, name)
    }
}

pub(super) fn meteor<'a>(cx: &mut Context<'a>, names: NameTables<'a>) -> Unfilled<'a> {
    let section = cx.gamedata_section(METEOR, "Default");
    cx.table_of_one(Some(names), section, |writer, section| {
        let mut keys = writer.keys::<Meteor>(section);
        let read = writer.read(&keys);
        let section = writer.text(b"Default");
        writer.finish(Meteor { section, ..read }, &mut keys)
    })
}

pub(super) fn version<'a>(cx: &mut Context<'a>) -> Unfilled<'a> {
    let section = cx.gamedata_section(VERSION, "Version");
    cx.table_of_one(None, section, |writer, section| {
        let mut keys = writer.keys::<Version>(section);
        let read = writer.read(&keys);
        let section = writer.text(b"Version");
        writer.finish(Version { section, ..read }, &mut keys)
    })
}

/// The files with no table of their own. One that holds nothing is the same as none.
pub(super) fn trees<'a>(cx: &mut Context<'a>) -> Unfilled<'a> {
    const SECTIONS: ValuePath = ValuePath::of::<GamedataFile>("sections");

    let game = cx.game;
    let files = game.folder(Folder::Gamedata).iter().filter(|file| {
        let has_keys = || file.root().entries().any(|entry| !entry.is_stray());
        table_of(game, file.file()) == Some(Table::GamedataFile)
            && (file.root().sections().next().is_some() || has_keys())
    });
    let mut files: Vec<_> =
        files.map(|it| (Name::whole(game.stem(it.file())), it.root())).collect();
    files.sort_by(|a, b| a.0.cmp(&b.0));

    cx.table(None, files, 1, |writer, (name, root)| {
        let (file, sorted) = (writer.lower(name), writer.sorted(root.entries(), true));
        let keys = writer.unread(const { ValuePath::of::<GamedataFile>("keys") }, sorted);
        let mut all = Vec::new();
        descend(*root, 0, &mut all);
        let sections =
            writer.list(all.into_iter().enumerate(), |writer, (at, (depth, section))| {
                writer.affects(section, SECTIONS);
                let sorted = writer.sorted(section.entries(), true);
                let path = SECTIONS.then(at).then(const { number_of::<GamedataSection>("keys") });
                let (section, keys) = (writer.text(section.name()), writer.unread(path, sorted));
                GamedataSection { section, depth, keys, ..GamedataSection::default() }
            });
        (GamedataFile { file, keys, sections, ..GamedataFile::default() }, Some(root.id()))
    })
}

/// The parser's limit on depth bounds this recursion.
fn descend<'a>(parent: Section<'a>, depth: u32, all: &mut Vec<(u32, Section<'a>)>) {
    for section in parent.sections() {
        all.push((depth, section));
        descend(section, depth + 1, all);
    }
}
