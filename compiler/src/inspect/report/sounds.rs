//! The table of sound categories, and a view of each.

use tadb_runtime::records::SoundVariant;
use tadb_runtime::{SoundCategory, Table, View};

use super::Input;
use super::cell::{Anchor, Cell};
use super::detail::{Detail, Set, users, with_details};
use super::listing::Column::{Numbers, Words};
use super::listing::Listing;
use super::page::Tab;
use super::search::Search;

pub(super) const TAB: Tab = Tab { id: "voices", label: "Sound categories" };

pub(super) fn views(rules: &Input<'_>) -> Vec<String> {
    with_details(rules, TAB, || table(rules), detail)
}

fn table(rules: &Input<'_>) -> String {
    let columns =
        [Words("Category"), Numbers("Events", ""), Numbers("Sounds", ""), Numbers("Units", "")];
    let rows = rules.pack.sound_categories().map(|voice| {
        let events = voice.list(voice.events);
        [
            Cell::link(voice.name(), Anchor::SoundCategory(voice.id.0)),
            Cell::of(events.len()),
            Cell::of(events.map(|event| event.list(event.variants).len()).sum::<usize>()),
            Cell::of(rules.usage.of(Table::SoundCategory, voice.id.0).len()),
        ]
    });
    Listing::new(columns, rows).view(TAB, "What units say, event by event.", Search::default())
}

fn detail<'a>(rules: &Input<'a>, voice: SoundCategory<'a>) -> Detail<'a> {
    let mut detail = Detail::new(TAB, Anchor::SoundCategory(voice.id.0), voice.name());
    let events = voice.list(voice.events);
    let sets = events.map(|it| Set::new(it.text(it.event), it.list(it.variants).map(variant)));
    detail.panel("Events", sets);
    detail.panel("Used by", users(rules, Table::SoundCategory, voice.id.0));
    detail.fields(rules, voice, &[]);
    detail
}

fn variant(variant: View<'_, SoundVariant>) -> Cell<'_> {
    let sound = if variant.sound().is_empty() { "(silence)" } else { variant.sound() };
    match variant.caption() {
        "" => Cell::text(sound),
        caption => Cell::of(format_args!("{sound} “{caption}”")),
    }
}
