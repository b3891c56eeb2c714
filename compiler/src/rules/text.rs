//! Fills the tables of text for players: `translate.tdf`, `help.tdf` and `category.tdf`.

use std::collections::BTreeMap;

use tadb_schema::records::{CategoryDescription, HelpLine, Pair, Translation};

use super::choose::{first_named, first_of_each, last_of_each, numbered_keys};
use super::gamedata_sections;
use super::names::Name;
use super::writer::batches;
use crate::check::diagnostics::Sink;
use crate::rules::RecordBatch;
use crate::rules::keys::field_of;
use crate::syntax::{KeyValue, Section};

/// Every section counts, and for each language the last value that is not empty.
pub(super) fn translations(sink: &mut Sink<'_>) -> Vec<RecordBatch> {
    let sections = gamedata_sections(sink, "translate");
    let mut sections: Vec<_> =
        sections.map(|section| (Name::whole(section.name()), section)).collect();
    // The English is matched with its case.
    sections.sort_by(|(a, _), (b, _)| a.cmp(b).then_with(|| a[..].cmp(&b[..])));
    let mut repeats: Vec<_> = sections.chunk_by(|(a, _), (b, _)| a[..] == b[..]).collect();
    repeats.retain(|repeats| repeats.iter().any(|(_, section)| has_translation(*section)));

    batches(sink, None, &repeats, 256, |writer, repeats| {
        let (english, first) = &repeats[0];
        let mut languages = Vec::new();
        for (_, section) in *repeats {
            let mut own = writer.sorted(*section, section.entries(), true);
            own.retain(|(_, entry)| has_text(entry));
            if languages.is_empty() { languages = own } else { languages.append(&mut own) }
        }
        if repeats.len() > 1 {
            last_of_each(writer.sink, *first, true, &mut languages);
        }
        let languages = writer.list(languages, |writer, (_, entry)| Pair {
            key: writer.key(entry),
            value: writer.whole_value(entry),
            ..Pair::default()
        });
        (
            Translation { text: writer.text(english), languages, ..Translation::default() },
            Some(first.id()),
        )
    })
}

fn has_text(entry: &KeyValue<'_>) -> bool {
    !entry.value().is_empty() && !entry.is_stray()
}

/// Whether any language has text in `section`, where the last value wins even if it is empty.
fn has_translation(section: Section<'_>) -> bool {
    if section.entries().last().is_some_and(|entry| has_text(&entry)) {
        return true;
    }
    let last: BTreeMap<_, _> =
        section.entries().map(|entry| (Name::whole(entry.key()), entry)).collect();
    last.values().any(has_text)
}

pub(super) fn help(sink: &mut Sink<'_>) -> Vec<RecordBatch> {
    let Some(section) = first_named(sink, gamedata_sections(sink, "help"), "Help") else {
        return Vec::new();
    };
    let (lines, _) = numbered_keys(sink, section, "line");
    batches(sink, None, &lines, 1024, |writer, &(id, entry)| {
        let text = writer.kept(entry, const { field_of::<HelpLine>("line").width }, true);
        let mut halves = text.splitn(2, |&byte| byte == b'|');
        let [key, description] = [(); 2].map(|()| writer.text(halves.next().unwrap_or_default()));
        (
            HelpLine { id, line: writer.key(entry), key, description, ..HelpLine::default() },
            Some(section.id()),
        )
    })
}

pub(super) fn categories(sink: &mut Sink<'_>) -> Vec<RecordBatch> {
    let named =
        gamedata_sections(sink, "category").map(|section| (Name::whole(section.name()), section));
    let chosen = first_of_each(sink, named);
    batches(sink, None, &chosen, 1024, |writer, (name, section)| {
        let given = writer.given::<CategoryDescription>(*section);
        let read = writer.read(&given);
        (
            CategoryDescription { section: writer.text(name), extra: writer.extra(given), ..read },
            Some(section.id()),
        )
    })
}
