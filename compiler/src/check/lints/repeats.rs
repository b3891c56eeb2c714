//! Keys and sections that are given twice.

use tadb_schema::fold;

use crate::base::Span;
use crate::check::diagnostics::{Code, Fault, Level, Sink};
use crate::input::game::Game;
use crate::syntax::{KeyValue, Section};

/// The game takes `later`. The same value twice is nothing to speak of.
#[cold]
pub(crate) fn key(
    sink: &mut Sink<'_>,
    section: Section<'_>,
    earlier: KeyValue<'_>,
    later: KeyValue<'_>,
    harmless: bool,
) {
    let game = sink.game;
    if fold::eq(earlier.value(), later.value()) || game.is_never_opened(section.id().file) {
        return;
    }
    sink.report(Level::note_if(harmless), Code::DuplicateKey, later.key_span(), || {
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
#[cold]
pub(crate) fn section(sink: &mut Sink<'_>, first: Section<'_>, later: Section<'_>) {
    let (game, name) = (sink.game, sink.game.quote(later.name()));
    let [first_in_base, later_in_base] = [first, later].map(|it| game.file(it.id().file).in_base());
    let are_alike =
        [first, later].iter().all(|&it| is_small_and_flat(game, it)) && alike(first, later);
    sink.report(
        Level::note_if(are_alike || later_in_base && !first_in_base),
        Code::DuplicateSection,
        later.span(),
        || {
            Fault::new(format!(
                "this [{name}] is never read: the game finds an earlier section of the name"
            ))
            .also(first.span(), "the game takes this one")
            .note_if(are_alike, "the two are alike")
            .help("delete or rename one of the two")
        },
    );
    if !are_alike {
        packer_order(sink, first.span(), later.span(), &format!("[{name}]"));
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
pub(crate) fn class_name(sink: &mut Sink<'_>, name: &[u8], first: Section<'_>, later: Section<'_>) {
    let [name, first_slot, later_slot] =
        [name, first.name(), later.name()].map(|text| sink.game.quote(text));
    sink.warn(Code::DuplicateSection, later.span(), || {
        Fault::new(format!("no unit can use [{later_slot}]: the name {name} finds [{first_slot}]"))
            .also(first.span(), "the lowest slot wins")
            .help("give it another `Name`")
    });
}

/// Warns if kbot's packer would list the files of `winner` and `loser` the other way round.
pub(super) fn packer_order(sink: &mut Sink<'_>, winner: Span, loser: Span, what: &str) {
    if sink.game.sources().packer_swaps(winner.file, loser.file) {
        sink.warn(Code::PackerOrder, loser, || {
            Fault::new(format!(
                "packed with `kbot hpi pack`, the game would take this {what} instead"
            ))
            .also(winner, "this one wins in the folder, and with `tadb pack`")
            .note("kbot stores upper-case names before lower-case ones")
            .help("remove the clash, or give both files names in one letter case")
        });
    }
}
