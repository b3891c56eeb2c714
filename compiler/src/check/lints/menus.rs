//! Menu entries, and other numbered keys, that the game drops.

use super::repeats::packer_order;
use super::slips;
use crate::base::Span;
use crate::base::listed;
use crate::check::diagnostics::{Code, Fault, Level, Sink};
use crate::check::fix;
use crate::input::game::Game;
use crate::syntax::{KeyValue, Section, number};

/// The keys of `section` that come after a missing number. The game read `read` numbers.
pub(crate) fn check_gap(
    sink: &mut Sink<'_>,
    section: Section<'_>,
    prefix: &str,
    read: usize,
    lost: &[(u32, KeyValue<'_>)],
) {
    let Some(&(_, first)) = lost.first() else { return };
    let (game, missing) = (sink.game, format!("{prefix}{}", read + 1));
    if slips::swallows(section, &missing) {
        return;
    }
    sink.warn(Code::NumberingGap, first.key_span(), || {
        Fault::new(format!(
            "[{}] loses {}: the game stops at the missing `{missing}`",
            game.quote(section.name()),
            values_of(game, lost.iter().map(|it| it.1)),
        ))
        .label("not read, nor any after it")
        .help("number the keys without a gap")
        .mendable(!fix::renumbered(section).is_empty())
    });
}

/// A builder's `list`, of which the game read `read` numbers. Its `others` are not `canbuild1`,
/// `canbuild2` and so on, and one of them may be the number that is missing.
pub(crate) fn check_list<'a>(
    sink: &mut Sink<'_>,
    list: Section<'a>,
    read: usize,
    mut lost: &[(u32, KeyValue<'a>)],
    others: impl Iterator<Item = KeyValue<'a>>,
) {
    let game = sink.game;
    for entry in others.filter(|entry| !entry.is_stray()) {
        let number = (read + 1).to_string();
        let digits = entry.key().iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
        let missing = format!("canbuild{number}");
        let is_missing = number::int(&entry.key()[entry.key().len() - digits..]) as usize
            == read + 1
            || digits == 0 && slips::is_slip_for(entry.key(), &missing);
        let cut_off = if is_missing { std::mem::take(&mut lost) } else { &[] };
        sink.warn(Code::UnknownKey, entry.key_span(), || {
            let units =
                values_of(game, std::iter::once(entry).chain(cut_off.iter().map(|it| it.1)));
            let [builder, key] = [list.name(), entry.key()].map(|text| game.quote(text));
            Fault::new(format!("[{builder}] loses {units}: the game does not read `{key}`"))
                .note_if(!cut_off.is_empty(), "it stops at the first number that is missing")
                .help("the keys are `canbuild1`, `canbuild2` and so on, without a leading zero")
                .suggest(is_missing.then_some(&missing))
        });
    }
    check_gap(sink, list, "canbuild", read, lost);
}

fn values_of<'a>(game: &Game, entries: impl Iterator<Item = KeyValue<'a>>) -> String {
    listed(entries.map(|entry| game.quote(entry.value())), 6)
}

/// A menu, at `span`, for a unit whose `Builder` key is absent or off.
pub(crate) fn not_a_builder(
    sink: &mut Sink<'_>,
    span: Span,
    name: &[u8],
    unit: Section<'_>,
    key: Option<KeyValue<'_>>,
) {
    // `Builder=2` and `Builder=true` have been reported as what they read as.
    let is_misread = |key: KeyValue<'_>| !key.value().iter().all(|byte| b"0.".contains(byte));
    if key.map_or_else(|| slips::loses(unit, "builder"), is_misread) {
        return;
    }
    let (game, is_meant) = (sink.game, key.is_some_and(|key| key.value() == b"0"));
    sink.report(Level::note_if(is_meant), Code::NotABuilder, span, || {
        let name = game.quote(name);
        Fault::new(format!("{name} gets no build menu: it is not a builder"))
            .also(key.map_or(unit.span(), KeyValue::value_span), "this needs `Builder=1;`")
            .cause(name)
    });
}

/// `entry` does not fit. `last_download` is the last download entry that did.
pub(crate) fn menu_full(
    sink: &mut Sink<'_>,
    builder: &[u8],
    entry: KeyValue<'_>,
    cap: usize,
    last_download: Option<Span>,
) {
    let [builder, unit] = [builder, entry.value()].map(|text| sink.game.quote(text));
    let is_canbuild = cap == sink.game.settings().limits.build_list as usize;
    sink.warn(Code::MenuFull, entry.value_span(), || {
        Fault::new(format!("{builder} cannot build {unit}: its menu is full at {cap} entries"))
            .note_if(is_canbuild, "the original executable does not check, and overwrites other memory")
            .help("remove an entry or, for a patched engine, raise `build_list` under [limits] in tadb.toml")
            .cause(&builder)
    });
    if let Some(kept) = last_download {
        packer_order(sink, kept, entry.value_span(), &format!("entry for the menu of {builder}"));
    }
}

pub(crate) fn button_clash(
    sink: &mut Sink<'_>,
    builder: &[u8],
    (page, button): (u32, u8),
    first: (&[u8], Span),
    later: (&[u8], Span),
) {
    let game = sink.game;
    sink.warn(Code::ButtonClash, later.1, || {
        let [builder, one, other] = [builder, first.0, later.0].map(|text| game.quote(text));
        Fault::new(format!("{builder} shows only one of {one} and {other}: both are on page {page}, button {button}"))
            .also(first.1, "this has the button too")
            .help("change `MENU` or `BUTTON`")
    });
}

pub(crate) fn sixth_entry(sink: &mut Sink<'_>, section: Section<'_>) {
    let name = sink.game.quote(section.name());
    sink.warn(Code::DownloadNotRead, section.span(), || {
        Fault::new(format!("[{name}] is not read: a download file holds five entries"))
            .note("the original executable does not check, and overwrites other memory")
            .help("move it to another file")
            .cause(section.id().file.index().to_string())
    });
}

/// A download entry without one of its two names.
pub(crate) fn void_entry(sink: &mut Sink<'_>, section: Section<'_>, key: &str) {
    if !slips::loses(section, key) {
        let name = sink.game.quote(section.name());
        sink.warn(Code::DownloadNotRead, section.span(), || {
            Fault::new(format!(
                "[{name}] adds nothing to any menu: it has no `{}`",
                key.to_ascii_uppercase()
            ))
            .note("the original executable uses whatever was in memory")
        });
    }
}
