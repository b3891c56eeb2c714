//! Fills the units' voices from `gamedata/sound.tdf`, and the interface's from `allsound.tdf`.

use std::sync::LazyLock;

use tadb_schema::records::{EventSounds, Sound, SoundCategory, SoundEvent, SoundVariant};
use tadb_schema::{Field, Keys, SoundCategoryId, Table};

use super::gamedata::{ALLSOUND, SOUND};
use super::keys::{KeyTable, field_of, number_of};
use super::names::{Definition, Name, NameTable, NameTables};
use super::writer::RecordWriter;
use super::{Context, Outcome, Unfilled, ValuePath};
use crate::syntax::{KeyValue, numbered};

const NAME: &Field = field_of::<SoundCategory>("name");
const FILE: &Field = field_of::<SoundVariant>("sound");
const CAPTION: &Field = &Field { display_text: true, ..*field_of::<SoundVariant>("text") };

static EVENTS: LazyLock<KeyTable> = LazyLock::new(|| KeyTable::new(SoundEvent::FIELDS, &[], 0));

/// What a key of `sound.tdf` sets. They sort in the order that the game reads them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Part {
    event: usize,
    /// 0 for the bare key.
    variant: u32,
    is_caption: bool,
}

impl Part {
    fn of(key: &[u8]) -> Option<Self> {
        let caption =
            key.split_last_chunk::<4>().filter(|(_, end)| end.eq_ignore_ascii_case(b"text"));
        let key = caption.map_or(key, |(start, _)| start);
        let letters = key.iter().take_while(|byte| !byte.is_ascii_digit()).count();
        // The countdown's events end in a digit themselves: `count51` is the first after `count5`.
        [letters, letters + 1].into_iter().find_map(|len| {
            let (event, number) = key.split_at_checked(len)?;
            let variant =
                if number.is_empty() { 0 } else { numbered(number, "").filter(|&n| n > 0)? };
            Some(Self { event: EVENTS.find(event)?, variant, is_caption: caption.is_some() })
        })
    }
}

pub(super) fn pick<'a>(cx: &mut Context<'a>) -> NameTable<'a> {
    let named = cx.gamedata(SOUND).map(|section| (Name::new(section.name(), NAME.width), section));
    let names: NameTable<'a> = Definition::numbered(named.collect()).collect();
    names.note_shadowed(&mut cx.log, Table::SoundCategory);
    names
}

pub(super) fn fill<'a>(cx: &Context<'a>, names: NameTables<'a>) -> Unfilled<'a> {
    cx.table_of_definitions(None, &names.sound_categories.all, 64, category)
}

fn category<'a>(
    writer: &mut RecordWriter<'a>,
    &Definition { id, ref name, section }: &Definition<'a>,
) -> SoundCategory {
    let (mut parts, mut unknown) = (Vec::with_capacity(32), Vec::new());
    for entry in section.entries() {
        match Part::of(entry.key()) {
            Some(part) => parts.push((part, entry)),
            None => unknown.push(entry),
        }
    }
    writer.log.last_of_each(&mut parts, false);

    let (mut events, mut sounds) = (Vec::with_capacity(SoundEvent::FIELDS.len()), Vec::new());
    for event in parts.chunk_by(|a, b| a.0.event == b.0.event) {
        let key = SoundEvent::FIELDS[event[0].0.event].key;
        sounds.clear();
        sounds.extend(event.iter().filter(|it| !it.0.is_caption).map(|it| (it.0.variant, it.1)));
        let read = writer.log.before_gap(&sounds, key);
        if read.is_empty() {
            continue;
        }
        let path = const { ValuePath::of::<SoundCategory>("events") }.then(events.len());
        let path = path.then(const { number_of::<EventSounds>("variants") });
        let variants = writer.list(read.iter().enumerate(), |writer, (at, &(n, sound))| {
            variant(writer, path.then(at), sound, caption(event, n))
        });
        events.push(EventSounds {
            event: writer.text(key.as_bytes()),
            variants,
            ..EventSounds::default()
        });
    }

    let unknown = writer.sorted(unknown, true);
    unknown.iter().for_each(|&entry| writer.log.note(entry, Outcome::UnknownKey(&EVENTS)));
    SoundCategory {
        id: SoundCategoryId(id),
        name: writer.text(name),
        events: writer.copy(&events),
        extra: writer.unread(const { ValuePath::of::<SoundCategory>("extra") }, unknown),
        written: match writer.game.settings().keep_written {
            true => writer.written(section, const { ValuePath::of::<SoundCategory>("written") }),
            false => Default::default(),
        },
        ..SoundCategory::default()
    }
}

fn caption<'a>(event: &[(Part, KeyValue<'a>)], variant: u32) -> Option<KeyValue<'a>> {
    let found =
        event.binary_search_by_key(&(variant, true), |(part, _)| (part.variant, part.is_caption));
    found.ok().map(|position| event[position].1)
}

fn variant<'a>(
    writer: &mut RecordWriter<'a>,
    path: ValuePath,
    sound: KeyValue<'a>,
    caption: Option<KeyValue<'a>>,
) -> SoundVariant {
    writer.took(sound, || path.then(const { number_of::<SoundVariant>("sound") }));
    let text = caption.map(|entry| {
        writer.took(entry, || path.then(const { number_of::<SoundVariant>("text") }));
        writer.value(entry, CAPTION)
    });
    SoundVariant {
        sound: writer.value(sound, FILE),
        text: text.unwrap_or_default(),
        ..SoundVariant::default()
    }
}

/// The sections of `allsound.tdf` that have a `sound` key.
pub(super) fn interface<'a>(cx: &mut Context<'a>) -> Unfilled<'a> {
    let sections = cx.gamedata(ALLSOUND).filter(|section| section.get("sound").is_some());
    let named =
        sections.map(|it| (Name::new(it.name(), const { field_of::<Sound>("section").width }), it));
    let definitions: Vec<_> = Definition::numbered(cx.log.first_of_each(named)).collect();
    cx.table_of_definitions(None, definitions, 1024, |writer, it| {
        let mut keys = writer.keys::<Sound>(it.section);
        let read = writer.read(&keys);
        let section = writer.text(&it.name);
        writer.finish(Sound { section, ..read }, &mut keys)
    })
}
