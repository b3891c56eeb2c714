//! A mounted game with every rule file read and parsed.
//!
//! Invariant: documents stay in listing order however the threads ran.

mod gaf;

use std::borrow::Cow;
use std::sync::Arc;

use rayon::prelude::*;
use tadb_schema::records::GamedataFile;

pub(crate) use self::gaf::GafDirectory;
use crate::base::{FileId, Span};
use crate::input::settings::{Folder, Settings};
use crate::input::sources::{ReadError, SourceFile, Sources};
use crate::syntax::{Budget, Document, KeyValue, NodeId, Section, SectionId};

/// The parsed rule files of a game.
pub struct Game {
    sources: Arc<Sources>,
    documents: Vec<Arc<Document>>,
    read_problems: Vec<(FileId, ReadProblem)>,
    pub(crate) has_too_many_tiny_sections: bool,
}

/// What went wrong in reading a file.
pub(crate) enum ReadProblem {
    /// Its document is empty.
    Unreadable(ReadError),
    /// It was read whole all the same.
    LacksAdler,
}

impl Game {
    /// Reads and parses every rule file, in parallel.
    pub fn load(sources: Sources) -> Self {
        Self::load_unless(sources, |_, _| None)
    }

    /// Loads another version of this game, and shares the documents of the files that both have.
    /// Those count toward no limit again.
    pub(crate) fn load_version(&self, sources: Sources) -> Self {
        Self::load_unless(sources, |id, file| {
            let own = self.sources.files().get(id.index())?;
            let has_problem = self.read_problems.binary_search_by_key(&id, |it| it.0).is_ok();
            (own.is_same_file(file) && !has_problem)
                .then(|| Arc::clone(&self.documents[id.index()]))
        })
    }

    fn load_unless(
        sources: Sources,
        known: impl Fn(FileId, &SourceFile) -> Option<Arc<Document>> + Sync,
    ) -> Self {
        let budget = Budget::default();
        let read = |index| {
            let id = FileId::new(index);
            if let Some(document) = known(id, sources.file(id)) {
                return (document, None);
            }
            let (bytes, problem) = match sources.read(id) {
                Ok(contents) => {
                    (contents.bytes, contents.lacks_adler.then_some(ReadProblem::LacksAdler))
                }
                Err(error) => (Vec::new(), Some(ReadProblem::Unreadable(error))),
            };
            (
                Arc::new(Document::parse_within(id, bytes, &budget)),
                problem.map(|problem| Box::new((id, problem))),
            )
        };
        let (documents, read_problems): (Vec<_>, Vec<_>) =
            (0..sources.files().len()).into_par_iter().with_max_len(16).map(read).unzip();
        let read_problems = read_problems.into_iter().flatten().map(|problem| *problem).collect();
        let has_too_many_tiny_sections =
            budget.has_too_many_tiny_sections(documents.iter().map(|it| it.saved_len()).sum());
        Self { sources: sources.into(), documents, read_problems, has_too_many_tiny_sections }
    }

    /// The same game with other text for some of its files.
    pub(crate) fn with_documents(&self, changed: impl IntoIterator<Item = Document>) -> Self {
        let mut documents = self.documents.clone();
        for document in changed {
            let place = document.file().index();
            documents[place] = document.into();
        }
        Self { sources: Arc::clone(&self.sources), documents, read_problems: Vec::new(), ..*self }
    }

    /// Reads and parses the copies that a file hides, highest first. One that cannot be read is empty.
    pub(crate) fn load_hidden(&self, id: FileId) -> Vec<(&SourceFile, Document)> {
        let load = |copy: &SourceFile| self.sources.read_copy(copy).map(|contents| contents.bytes);
        let copies = self.sources.hidden(id).iter();
        copies.map(|copy| (copy, Document::parse(id, load(copy).unwrap_or_default()))).collect()
    }

    /// The layers that the files came from.
    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// The settings in force.
    pub fn settings(&self) -> &Settings {
        self.sources.settings()
    }

    /// Every document, indexed by [`FileId`].
    pub fn documents(&self) -> &[Arc<Document>] {
        &self.documents
    }

    /// How many bytes all documents have.
    pub(crate) fn text_len(&self) -> usize {
        self.documents.iter().map(|it| it.saved_len()).sum()
    }

    /// The document of a file.
    pub fn document(&self, id: FileId) -> &Document {
        &self.documents[id.index()]
    }

    /// Where a file came from.
    pub fn file(&self, id: FileId) -> &SourceFile {
        self.sources.file(id)
    }

    /// A section of any document.
    pub fn section(&self, id: SectionId) -> Section<'_> {
        self.document(id.file).section(id)
    }

    /// The field that `id` names, unless it names a section.
    pub(crate) fn field(&self, id: NodeId) -> Option<KeyValue<'_>> {
        self.document(id.section.file).field(id)
    }

    /// The value of a field, or the name of a section, and where that is.
    pub(crate) fn text_of(&self, id: NodeId) -> (&[u8], Span) {
        let section = self.section(id.section);
        self.field(id).map_or((section.name(), section.span()), |it| (it.value(), it.value_span()))
    }

    /// The documents of one folder, in listing order.
    pub fn folder(&self, folder: Folder) -> &[Arc<Document>] {
        let files = self.sources.files();
        let start = files.partition_point(|file| file.folder() < folder);
        &self.documents[start..files.partition_point(|file| file.folder() <= folder)]
    }

    /// The top-level sections of a folder's files, in listing and then file order.
    pub fn sections(&self, folder: Folder) -> impl Iterator<Item = Section<'_>> {
        self.folder(folder).iter().flat_map(|document| document.root().sections())
    }

    /// The top level of `gamedata/<stem>.tdf`.
    pub fn gamedata(&self, stem: &str) -> Option<Section<'_>> {
        let mut documents = self.folder(Folder::Gamedata).iter();
        documents.find(|document| self.is_gamedata(document.file(), stem)).map(|it| it.root())
    }

    /// Whether the file is `gamedata/<stem>.tdf`.
    pub fn is_gamedata(&self, id: FileId, stem: &str) -> bool {
        self.file(id).folder() == Folder::Gamedata
            && self.stem(id).eq_ignore_ascii_case(stem.as_bytes())
    }

    /// Whether the file is one that the game never opens, so that no fault in it matters.
    pub fn is_never_opened(&self, id: FileId) -> bool {
        GamedataFile::NEVER_OPENED.iter().any(|stem| self.is_gamedata(id, stem))
    }

    /// A file's name without its extension.
    pub fn stem(&self, id: FileId) -> &[u8] {
        let file = self.file(id);
        let extension = self.settings().extension(file.folder());
        &file.name()[..file.name().len().saturating_sub(extension.len() + 1)]
    }

    /// The game's bytes as text.
    #[inline]
    pub fn decode<'b>(&self, bytes: &'b [u8]) -> Cow<'b, str> {
        self.settings().encoding.decode_without_bom_handling(bytes).0
    }

    /// Text of the pack as the game's bytes.
    pub(crate) fn encode<'b>(&self, text: &'b str) -> Cow<'b, [u8]> {
        self.settings().encoding.encode(text).0
    }

    /// The game's bytes as they are quoted in a message: one line, of bounded length.
    pub fn quote(&self, bytes: &[u8]) -> String {
        const LONGEST: usize = 64;
        let line = bytes.iter().take(LONGEST).take_while(|byte| !b"\r\n".contains(byte)).count();
        let text = self.decode(crate::syntax::trim_end(&bytes[..line]));
        if line < bytes.len() { format!("{text}...") } else { text.into_owned() }
    }

    pub(crate) fn read_problems(&self) -> &[(FileId, ReadProblem)] {
        &self.read_problems
    }
}
