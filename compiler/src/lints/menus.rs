//! Menu entries, and other numbered keys, that the game drops.

use super::repeats::packer_order;
use super::slips;
use crate::diagnostics::{Code, Fault, Level, Sink};
use crate::output::listed;
use crate::tdf::{Entry, Section, Span, is_stray};

/// The keys of `section` that come after a missing number. The game read `read` numbers.
pub(crate) fn check_gap(
    sink: &mut Sink<'_>,
    section: Section<'_>,
    prefix: &str,
    read: usize,
    lost: &[(u32, Entry<'_>)],
) {
    let Some(&(_, first)) = lost.first() else { return };
    let (game, missing) = (sink.game, format!("{prefix}{}", read + 1));
    if slips::swallows(section, &missing) {
        return;
    }
    sink.warn(Code::NumberingGap, first.key_span(), || {
        let names = listed(lost.iter().map(|(_, entry)| game.quote(entry.value())), 6);
        let fix = if prefix == "canbuild" { ", or run `tadb check --fix`" } else { "" };
        Fault::new(format!(
            "[{}] loses {names}: the game stops at the missing `{missing}`",
            game.quote(section.name())
        ))
        .label("not read, nor any after it")
        .help(format!("number the keys without a gap{fix}"))
    });
}

/// Keys of a builder's list that are not `canbuild1`, `canbuild2` and so on.
pub(crate) fn not_canbuild_keys<'a>(sink: &mut Sink<'_>, entries: impl Iterator<Item = Entry<'a>>) {
    for entry in entries.filter(|entry| !is_stray(entry.key())) {
        let [key, unit] = [entry.key(), entry.value()].map(|text| sink.game.quote(text));
        sink.warn(Code::UnknownKey, entry.key_span(), || {
            Fault::new(format!("{unit} is not on this menu: the game does not read `{key}`"))
                .help("the keys are `canbuild1`, `canbuild2` and so on, without a leading zero")
        });
    }
}

/// A menu, at `span`, for a unit whose `Builder` key is absent or off.
pub(crate) fn not_a_builder(
    sink: &mut Sink<'_>,
    span: Span,
    name: &[u8],
    unit: Section<'_>,
    key: Option<Entry<'_>>,
) {
    if key.is_none() && slips::swallows(unit, "builder") {
        return;
    }
    let (game, is_meant) = (sink.game, key.is_some_and(|key| key.value() == b"0"));
    sink.report(Level::note_if(is_meant), Code::NotABuilder, span, || {
        let name = game.quote(name);
        Fault::new(format!("{name} gets no build menu: it is not a builder"))
            .also(key.map_or(unit.span(), Entry::value_span), "this needs `Builder=1;`")
            .cause(name)
    });
}

/// `entry` does not fit. `last_download` is the last download entry that did.
pub(crate) fn menu_full(
    sink: &mut Sink<'_>,
    builder: &[u8],
    entry: Entry<'_>,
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
    if !slips::swallows(section, key) {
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
