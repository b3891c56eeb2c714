//! The files that a name in the rules stands for: models, scripts, pictures and sounds.

use super::value::file_stem;
use crate::input::game::Game;
use crate::input::sources::{GameFile, GameFolder, LayerEntry};

/// A kind of file that a key can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum FileKind {
    Model,
    Script,
    UnitPicture,
    Animation,
    Sound,
    Font,
}

impl FileKind {
    fn folder_name(self, game: &Game) -> &str {
        match self {
            Self::Model => "objects3d",
            Self::Script => "scripts",
            Self::UnitPicture => game.settings().folders.unitpics(),
            Self::Animation => "anims",
            Self::Sound => "sounds",
            Self::Font => "fonts",
        }
    }

    pub(crate) const fn extension(self) -> &'static str {
        match self {
            Self::Model => "3do",
            Self::Script => "cob",
            Self::UnitPicture => "pcx",
            Self::Animation => "gaf",
            Self::Sound => "wav",
            Self::Font => "fnt",
        }
    }

    /// The folder of such files, through all layers.
    pub(crate) fn folder(self, game: &Game) -> Option<&GameFolder> {
        game.sources().top_folder().folder(self.folder_name(game).as_bytes())
    }

    fn file_name(self, game: &Game, name: &str) -> Vec<u8> {
        [file_stem(&game.encode(name)), b".", self.extension().as_bytes()].concat()
    }

    /// The path that the game opens for `name`, which is text of the pack.
    pub(crate) fn path(self, game: &Game, name: &str) -> String {
        format!("{}/{}", self.folder_name(game), game.decode(&self.file_name(game, name)))
    }

    /// What lies at that path, even if it is empty.
    pub(crate) fn copies<'g>(self, game: &'g Game, name: &str) -> Option<&'g GameFile> {
        self.folder(game)?.file(&self.file_name(game, name))
    }

    /// The file that the game reads for `name`. An empty file is none.
    pub(crate) fn find<'g>(self, game: &'g Game, name: &str) -> Option<&'g LayerEntry> {
        self.copies(game, name).filter(|file| !file.is_empty()).map(GameFile::winner)
    }
}

/// Whether the game's own files are among the layers, so that one which is not there is missing.
pub(crate) fn has_own_files(game: &Game) -> bool {
    FileKind::Animation.find(game, "fx").is_some()
}
