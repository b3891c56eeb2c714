//! What makes a diagnostic the same one from run to run.
//!
//! Invariant: an identity holds no line number, no path on disk and none of tadb's own words, so
//! it survives edits elsewhere, a moved or packed mod, and a release that rewords the message.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::{Code, Diagnostic, Place};
use crate::base::{FileId, Span};
use crate::input::game::Game;
use crate::syntax::{Section, is_space};

/// The most bytes that count on either side of where a fault starts.
const REACH: usize = 120;

/// A fault and its surroundings, all in lower case. Faults that look alike share one.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(super) struct Identity {
    /// The file's path in the game.
    pub(super) file: String,
    /// The top-level section.
    pub(super) section: String,
    pub(super) code: String,
    /// The field or header at fault, without comments or whitespace.
    pub(super) text: String,
}

/// Finds identities in one game.
pub(super) struct Identifier<'a> {
    game: &'a Game,
    top_levels: HashMap<FileId, Vec<Section<'a>>>,
}

impl<'a> Identifier<'a> {
    pub(super) fn new(game: &'a Game) -> Self {
        Self { game, top_levels: HashMap::default() }
    }

    pub(super) fn identify(&mut self, diagnostic: &Diagnostic) -> Identity {
        let bare = Identity { code: diagnostic.code.name().to_owned(), ..Identity::default() };
        let game = self.game;
        let path = |file| game.file(file).path().to_ascii_lowercase();
        match diagnostic.at.place {
            // It points at the first of many names, which changes whenever a file is added before it.
            _ if diagnostic.code == Code::MissingTable => bare,
            Place::Nowhere => bare,
            Place::Path { ref in_game, .. } => {
                Identity { file: in_game.to_ascii_lowercase(), ..bare }
            }
            Place::File(file) => Identity { file: path(file), ..bare },
            Place::Span(span) => Identity {
                file: path(span.file),
                section: self.section(span),
                text: self.text(span),
                ..bare
            },
        }
    }

    fn section(&mut self, span: Span) -> String {
        let root = self.game.document(span.file).root();
        let sections =
            self.top_levels.entry(span.file).or_insert_with(|| root.sections().collect());
        let before = &sections[..sections.partition_point(|it| it.span().start <= span.start)];
        before.last().map(|it| self.game.quote(it.name()).to_ascii_lowercase()).unwrap_or_default()
    }

    fn text(&self, span: Span) -> String {
        let text = self.game.document(span.file).text();
        let (before, after) = text.split_at(span.range().start.min(text.len()));
        let is_within = |byte: &&u8| !b";{}\n".contains(byte);
        let lead = before.iter().rev().take(REACH).take_while(is_within).count();
        let field = before[before.len() - lead..]
            .iter()
            .chain(after.iter().take(REACH).take_while(is_within));
        let field: Vec<_> =
            field.filter(|&&byte| !is_space(byte)).map(u8::to_ascii_lowercase).collect();
        self.game.decode(&field).into_owned()
    }
}
