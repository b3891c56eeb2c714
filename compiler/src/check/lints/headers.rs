//! Headers that a lost `;` or `]` has swallowed, so that keys land in another section than they seem to.
//!
//! Invariant: that cause is reported, and nothing that follows from it.

use super::syntax::{defined_table, mark_names_lost};
use crate::base::Span;
use crate::check::Checker;
use crate::check::diagnostics::{Code, Fault};
use crate::check::run_on::{braces_swallowed, runs_on};
use crate::input::game::Game;
use crate::syntax::{Document, Ending, KeyValue, Section, trim_end};

/// Reports each top-level header that lacks its `]`, and says whether there is one.
pub(super) fn check(cx: &mut Checker<'_>, file: &Document) -> bool {
    let (game, mut found) = (cx.game, false);
    for section in file.root().sections().filter(|&section| is_unclosed(section)) {
        found = true;
        let (text, span) = (section.name(), section.span());
        let own = trim_end(&text[..text.iter().take_while(|byte| !b"{\n".contains(byte)).count()]);
        cx.warn(Code::UnclosedHeader, span.part(0..own.len()), || {
            let end = span.part(text.len() - 1..text.len());
            Fault::new(format!("[{}] is lost: its header has no `]`", game.quote(own)))
                .label("no `]` after this")
                .also(end, "the game takes all up to here for one name")
                .help("add the `]`")
        });
        if let Some(table) = defined_table(game, file.file()) {
            cx.mark_lost(table, own, None);
            mark_names_lost(cx, table, text);
            if let Some(name) = section.get("name") {
                cx.mark_lost(table, name.value(), None);
            }
        }
    }
    found
}

/// Whether the name has run on through the section's body, to another header.
pub(super) fn is_unclosed(section: Section<'_>) -> bool {
    memchr::memchr(b'{', section.name())
        .is_some_and(|brace| section.name()[brace..].contains(&b'['))
}

/// Whether a reported field has run the next section's keys into this one.
pub(super) fn merges_sections(section: Section<'_>) -> bool {
    section.odd_entries().any(swallows_header)
}

fn swallows_header(entry: KeyValue<'_>) -> bool {
    entry.key().contains(&b'{') || entry.value().contains(&b'{') && runs_on(entry)
}

/// The text that lies in another section than it seems to, because a field or a byte order mark
/// swallowed a header. Whatever seems wrong there has that one cause.
pub(crate) fn misplaced_text(game: &Game) -> Vec<Span> {
    let mut spans: Vec<Span> = Vec::new();
    for file in game.documents() {
        if matches!(file.ending(), Ending::StrayBrace(_))
            && let Some(section) = file.root().sections().find(|&it| is_unclosed(it))
        {
            // It has swallowed a `{` too many, so all that is read after it is one level too high.
            spans.push(file.span(section.span().range().start..file.text().len()));
            continue;
        }
        let mut starts = file.root().sections().map(|section| section.span().range().start);
        let mut end = 0;
        for entry in file.odd_entries() {
            let start = entry.key_span().range().start;
            if start >= end && swallows_header(entry) {
                // Where the braces still balance, the next top-level section is itself again.
                let next =
                    starts.find(|&next| next > start).filter(|_| braces_swallowed(entry) == 0);
                end = next.unwrap_or(file.text().len());
                spans.push(file.span(start..end));
            }
        }
    }
    spans
}
