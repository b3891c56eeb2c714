//! Fills the units' voices from `gamedata/sound.tdf`, and the interface's from `allsound.tdf`.

use std::sync::LazyLock;

use tadb_schema::records::{EventSounds, Sound, SoundCategory, SoundEvent, SoundVariant};
use tadb_schema::{Field, Keys, SoundCategoryId};

use super::choose::{first_of_each, last_of_each, split_at_gap};
use super::gamedata_sections;
use super::names::{Choice, Chosen, Directories, Name};
use super::writer::{RecordWriter, batches};
use crate::check::diagnostics::Sink;
use crate::check::lints::menus::check_gap;
use crate::check::lints::{repeats, values};
use crate::rules::RecordBatch;
use crate::rules::keys::{KeyTable, field_of};
use crate::syntax::{KeyValue, numbered};

const NAME: &Field = field_of::<SoundCategory>("name");
const SOUND: &Field = field_of::<SoundVariant>("sound");
const CAPTION: &Field = field_of::<SoundVariant>("text");

static EVENTS: LazyLock<KeyTable> = LazyLock::new(|| KeyTable::new(SoundEvent::FIELDS, &[]));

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

pub(super) fn choose<'a>(sink: &mut Sink<'a>) -> Chosen<'a> {
    let sections = (0..).zip(gamedata_sections(sink, "sound"));
    let chosen: Chosen<'a> = sections
        .map(|(id, section)| Choice { id, name: Name::new(section.name(), NAME.width), section })
        .collect();
    for (first, later) in chosen.shadowed() {
        repeats::section(sink, first.section, later.section);
    }
    chosen
}

pub(super) fn fill<'a>(sink: &mut Sink<'a>, names: Directories<'a, '_>) -> Vec<RecordBatch> {
    batches(sink, None, &names.sound_categories.all, 64, |writer, choice| {
        (category(writer, choice), Some(choice.section.id()))
    })
}

fn category<'a>(
    writer: &mut RecordWriter<'a, '_>,
    &Choice { id, ref name, section }: &Choice<'a>,
) -> SoundCategory {
    let (mut parts, mut unknown) = (Vec::with_capacity(32), Vec::new());
    for entry in section.entries() {
        match Part::of(entry.key()) {
            Some(part) => parts.push((part, entry)),
            None => unknown.push(entry),
        }
    }
    last_of_each(writer.sink, section, false, &mut parts);

    let (mut events, mut variants) = (Vec::with_capacity(SoundEvent::FIELDS.len()), Vec::new());
    for event in parts.chunk_by(|a, b| a.0.event == b.0.event) {
        let key = SoundEvent::FIELDS[event[0].0.event].key;
        variants.clear();
        variants.extend(
            event
                .iter()
                .filter(|(part, _)| !part.is_caption)
                .map(|&(part, entry)| (part.variant, entry)),
        );
        // A missing bare key does not stop the numbered ones.
        let has_bare = variants.first().is_some_and(|&(variant, _)| variant == 0);
        let (read, lost) = split_at_gap(&variants, u32::from(!has_bare));
        check_gap(writer.sink, section, key, read.len() - usize::from(has_bare), lost);
        if !read.is_empty() {
            let variants =
                writer.list(read, |writer, &(n, sound)| variant(writer, sound, caption(event, n)));
            events.push(EventSounds {
                event: writer.text(key.as_bytes()),
                variants,
                ..EventSounds::default()
            });
        }
    }

    for &entry in &unknown {
        values::unknown_key(writer.sink, entry, &EVENTS, |event| {
            parts.binary_search_by_key(&event, |(part, _)| part.event).is_ok()
        });
    }
    let unknown = writer.sorted(section, unknown.into_iter(), true);
    SoundCategory {
        id: SoundCategoryId(id),
        name: writer.text(name),
        events: writer.copy(&events),
        extra: writer.unread_sorted(&unknown),
        ..SoundCategory::default()
    }
}

fn caption<'a>(event: &[(Part, KeyValue<'a>)], variant: u32) -> Option<KeyValue<'a>> {
    let found =
        event.binary_search_by_key(&(variant, true), |(part, _)| (part.variant, part.is_caption));
    found.ok().map(|position| event[position].1)
}

fn variant<'a>(
    writer: &mut RecordWriter<'a, '_>,
    sound: KeyValue<'a>,
    caption: Option<KeyValue<'a>>,
) -> SoundVariant {
    SoundVariant {
        sound: writer.value(sound, SOUND.width, false),
        text: caption.map(|entry| writer.value(entry, CAPTION.width, true)).unwrap_or_default(),
        ..SoundVariant::default()
    }
}

/// The sections of `allsound.tdf` that have a `sound` key.
pub(super) fn interface(sink: &mut Sink<'_>) -> Vec<RecordBatch> {
    let sections =
        gamedata_sections(sink, "allsound").filter(|section| section.get("sound").is_some());
    let named = sections.map(|section| {
        (Name::new(section.name(), const { field_of::<Sound>("section").width }), section)
    });
    let chosen = first_of_each(sink, named);
    batches(sink, None, &chosen, 1024, |writer, (name, section)| {
        let given = writer.given::<Sound>(*section);
        let read = writer.read(&given);
        (
            Sound { section: writer.text(name), extra: writer.extra(given), ..read },
            Some(section.id()),
        )
    })
}
