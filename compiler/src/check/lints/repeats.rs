//! Keys and sections that are given twice, or where the game does not look.

use tadb_schema::fold;

use super::headers;
use crate::base::{Span, Suggester};
use crate::check::Checker;
use crate::check::diagnostics::{Code, Fault, Level};
use crate::input::game::Game;
use crate::syntax::{KeyValue, Section};

/// The game takes `later`.
pub(super) fn key(
    cx: &mut Checker<'_>,
    earlier: KeyValue<'_>,
    later: KeyValue<'_>,
    harmless: bool,
) {
    let game = cx.game;
    if game.is_never_opened(later.key_span().file) {
        return;
    }
    cx.report(Level::note_if(harmless), Code::DuplicateKey, later.key_span(), || {
        let [key, taken, lost] =
            [later.key(), later.value(), earlier.value()].map(|text| game.quote(text));
        Fault::new(format!("`{key}` is set twice: the game takes `{taken}`, not `{lost}`"))
            .label("the last one wins")
            .also(earlier.key_span(), "this has no effect")
            .help("delete one of the two")
            .cause(format!("{key} {taken} {lost}").to_ascii_lowercase())
    });
}

/// The game finds `first`. That is harmless if the two are alike, or if a mod's hides its base's.
pub(super) fn section(cx: &mut Checker<'_>, first: Section<'_>, later: Section<'_>) {
    let (game, name) = (cx.game, cx.game.quote(later.name()));
    let [first_in_base, later_in_base] = [first, later].map(|it| game.file(it.id().file).in_base());
    let are_alike =
        [first, later].iter().all(|&it| is_small_and_flat(game, it)) && alike(first, later);
    let level = Level::note_if(are_alike || later_in_base && !first_in_base);
    cx.report(level, Code::DuplicateSection, later.span(), || {
        let why = "the game finds an earlier section of the name";
        Fault::new(format!("this [{name}] is never read: {why}"))
            .also(first.span(), "the game takes this one")
            .note_if(are_alike, "the two are alike")
            .help("delete or rename one of the two")
    });
    if !are_alike {
        packer_order(cx, first.span(), later.span(), &format!("[{name}]"));
    }
}

fn alike(a: Section<'_>, b: Section<'_>) -> bool {
    let same = |(a, b): (KeyValue<'_>, KeyValue<'_>)| {
        fold::eq(a.key(), b.key()) && fold::eq(a.value(), b.value())
    };
    let (mut entries, mut others) = (a.entries(), b.entries());
    entries.by_ref().all(|entry| others.next().is_some_and(|other| same((entry, other))))
        && others.next().is_none()
}

/// Only such sections are compared, so that each repeat of a huge one does not walk it again.
fn is_small_and_flat(game: &Game, section: Section<'_>) -> bool {
    let span = section.span();
    let after = &game.document(span.file).text()[span.range().end..];
    let mut braces = memchr::memchr2_iter(b'{', b'}', &after[..after.len().min(8192)]);
    braces.nth(1).is_some_and(|second| after[second] == b'}')
}

/// Two classes have one `Name`.
pub(super) fn class_name(cx: &mut Checker<'_>, first: Section<'_>, later: Section<'_>) {
    let (game, name) = (cx.game, later.get("name").map_or(&[][..], KeyValue::value));
    cx.warn(Code::DuplicateSection, later.span(), || {
        let [name, first_slot, later_slot] =
            [name, first.name(), later.name()].map(|it| game.quote(it));
        Fault::new(format!("no unit can use [{later_slot}]: the name {name} finds [{first_slot}]"))
            .also(first.span(), "the lowest slot wins")
            .help("give it another `Name`")
    });
}

/// Warns if kbot's packer would list the files of `winner` and `loser` the other way round.
pub(super) fn packer_order(cx: &mut Checker<'_>, winner: Span, loser: Span, what: &str) {
    if cx.game.sources().packer_swaps(winner.file, loser.file) {
        cx.warn(Code::PackerOrder, loser, || {
            Fault::new(format!(
                "packed with `kbot hpi pack`, the game would take this {what} instead"
            ))
            .also(winner, "this one wins in the folder, and with `tadb pack`")
            .note("kbot stores upper-case names before lower-case ones")
            .help("remove the clash, or give both files names in one letter case")
        });
    }
}

/// It is a warning where the name is misspelt, or where the section looks like its parent's sibling.
pub(super) fn not_read(
    cx: &mut Checker<'_>,
    parent: Section<'_>,
    section: Section<'_>,
    expected: &[&str],
) {
    if parent.name().is_empty() && headers::is_unclosed(section) {
        return;
    }
    let (game, name) = (cx.game, cx.game.quote(section.name()));
    let meant = Suggester::new(expected.iter().copied()).nearest(&name);
    let is_sibling = ["id", "footprintx"].iter().any(|key| section.get(key).is_some());
    let level = Level::note_if(meant.is_none() && !is_sibling);
    cx.report(level, Code::SectionNotRead, section.span(), || {
        let within = match parent.name() {
            [] => String::new(),
            outer => format!(", which lies within [{}]", game.quote(outer)),
        };
        Fault::new(format!("the game does not read [{name}]{within}"))
            .suggest(meant)
            .help_if(is_sibling, "close the section before it with `}`")
    });
}
