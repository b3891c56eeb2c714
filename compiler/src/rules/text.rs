//! Fills the tables of text for players: `translate.tdf`, `help.tdf` and `category.tdf`.

use tadb_schema::Field;
use tadb_schema::records::{CategoryDescription, HelpLine, Translation};

use super::gamedata::{CATEGORY, HELP, TRANSLATE};
use super::keys::field_of;
use super::names::{Definition, Name};
use super::{Context, Reason, Unfilled, ValuePath};
use crate::syntax::{KeyValue, Section};

const TRANSLATED: &Field = &Field { display_text: true, ..*field_of::<Translation>("languages") };

/// Every section counts, and for each language the last value that is not empty.
pub(super) fn translations<'a>(cx: &mut Context<'a>) -> Unfilled<'a> {
    let sections = cx.gamedata(TRANSLATE).filter(|&it| !cx.log.detail.passes_over(it));
    let mut sections: Vec<_> = sections.map(|it| (Name::whole(it.name()), it)).collect();
    // The English is matched with its case.
    sections.sort_by(|(a, _), (b, _)| a.cmp(b).then_with(|| a[..].cmp(&b[..])));

    let texts = sections.chunk_by(|(a, _), (b, _)| a[..] == b[..]).filter_map(|repeats| {
        let mut languages = languages_of(cx, repeats[0].1);
        repeats[1..].iter().for_each(|&(_, section)| languages.extend(languages_of(cx, section)));
        if repeats.len() > 1 {
            cx.log.last_of_each(&mut languages, true);
        }
        (!languages.is_empty()).then(|| (repeats[0].clone(), languages))
    });
    let texts: Vec<_> = texts.collect();
    cx.table(None, texts, 128, |writer, ((english, first), languages)| {
        let path = const { ValuePath::of::<Translation>("languages") };
        let entries = languages.iter().map(|&(_, entry)| entry);
        let languages =
            writer.pairs(path, entries, |writer, entry| writer.value(entry, TRANSLATED));
        let text = writer.text(english);
        (Translation { text, languages, ..Translation::default() }, Some(first.id()))
    })
}

/// Within one section the last value wins, even if it is empty.
fn languages_of<'a>(cx: &mut Context<'a>, section: Section<'a>) -> Vec<(Name<'a>, KeyValue<'a>)> {
    let keys = section.entries().filter(|entry| !entry.is_stray());
    let mut languages = keys.map(|entry| (Name::key(entry.key()), entry)).collect();
    cx.log.last_of_each(&mut languages, true);
    for (_, entry) in languages.extract_if(.., |(_, entry)| entry.value().is_empty()) {
        cx.log.dropped(entry, Reason::Empty);
    }
    languages
}

pub(super) fn help<'a>(cx: &mut Context<'a>) -> Unfilled<'a> {
    const LINE: &Field = &Field { display_text: true, ..*field_of::<HelpLine>("line") };

    let section = cx.gamedata_section(HELP, "Help");
    let lines = section.map(|it| cx.log.numbered_keys(it, "line").0).unwrap_or_default();
    cx.table(None, lines, 1024, move |writer, &(id, entry)| {
        writer.took(entry, || const { ValuePath::of::<HelpLine>("key") });
        writer.took(entry, || const { ValuePath::of::<HelpLine>("description") });
        let text = writer.kept(entry, LINE);
        let mut halves = text.splitn(2, |&byte| byte == b'|');
        let [key, description] = [(); 2].map(|()| writer.text(halves.next().unwrap_or_default()));
        let line = writer.lower(entry.key());
        (HelpLine { id, line, key, description, ..HelpLine::default() }, section.map(Section::id))
    })
}

pub(super) fn categories<'a>(cx: &mut Context<'a>) -> Unfilled<'a> {
    let named = cx.gamedata(CATEGORY).map(|section| (Name::whole(section.name()), section));
    let definitions: Vec<_> = Definition::numbered(cx.log.first_of_each(named)).collect();
    cx.table_of_definitions(None, definitions, 1024, |writer, it| {
        let mut keys = writer.keys::<CategoryDescription>(it.section);
        let read = writer.read(&keys);
        let section = writer.text(&it.name);
        writer.finish(CategoryDescription { section, ..read }, &mut keys)
    })
}
