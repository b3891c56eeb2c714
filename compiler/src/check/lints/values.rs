//! Keys and values that the game takes otherwise than they look.

use foldhash::HashMap;
use tadb_schema::records::{Damage, LosLine, Meteor};
use tadb_schema::{Field, Reader, Type, Value, fold};

use super::Rules;
use crate::base::counted;
use crate::check::diagnostics::{Code, Fault, Level};
use crate::check::{Checker, run_on};
use crate::rules::keys::{KeyTable, field_of};
use crate::rules::value::{Number, cut, read_number};
use crate::rules::{DEFAULT_DAMAGE, shown, written};
use crate::syntax::{KeyValue, SectionId};

/// A value that is not just a number, or that does not fit.
pub(super) fn misread(cx: &mut Checker<'_>, field: &Field, entry: KeyValue<'_>) {
    if run_on::runs_on(entry) {
        return;
    }
    let (game, text) = (cx.game, entry.value());
    let reading = read_number(field, text);
    let value = match reading.number {
        Number::Int(number) => Value::Int(number),
        Number::Float(number) => Value::Float(number),
    };
    let reads_as = || {
        let [key, text] = [entry.key(), text].map(|it| game.quote(it));
        format!("`{key}={text}` reads as {}", shown(field, &value))
    };

    if reading.wraps {
        // Released features are taller than their eight bits on purpose.
        let level = Level::note_if(field.key == "height");
        return cx.report(level, Code::ValueWraps, entry.value_span(), || {
            wraps(field, entry, &reads_as())
        });
    }
    if text.is_empty() {
        let has_default = !field.default.is_empty() || !field.default_from.is_empty();
        let level = Level::note_if(!has_default && field.key != "id");
        return cx.report(level, Code::NumberPrefix, entry.key_span(), || {
            let note = "a default applies only to a key that is absent";
            Fault::new(reads_as()).note_if(has_default, note)
        });
    }

    let is_fraction =
        |rest: &[u8]| matches!(rest, [b'.', digits @ ..] if digits.iter().all(u8::is_ascii_digit));
    let is_decimal = field.reader == Some(Reader::Int) && is_fraction(reading.rest);
    let ignored = entry.value_span().part(text.len() - reading.rest.len()..text.len());
    cx.report(Level::note_if(is_decimal), Code::NumberPrefix, ignored, || {
        let fault = Fault::new(reads_as()).label("the game ignores this");
        match reading.rest {
            _ if is_decimal => fault.note("this key takes whole numbers"),
            [b',', b'0'..=b'9', ..] if field.reader == Some(Reader::Int) => {
                fault.help("write a whole number, without a comma")
            }
            [b',', b'0'..=b'9', ..] => fault.help("write a decimal point, not a comma"),
            [b'O' | b'o', ..] if reading.rest.len() < text.len() => {
                fault.help("that is the letter O, not a zero")
            }
            _ if field.width == 1 => fault.help("write 0 or 1"),
            _ => fault,
        }
    });
}

fn wraps(field: &Field, entry: KeyValue<'_>, reads_as: &str) -> Fault {
    let is_damage = field.key == const { field_of::<Damage>("amount") }.key;
    match field.width {
        1 => Fault::new(format!("{reads_as}: a flag is the lowest bit of its number"))
            .help("write 0 or 1"),
        // The executable keeps 32 bits for a named unit, and the specification 16.
        _ if is_damage && !fold::eq(DEFAULT_DAMAGE.as_bytes(), entry.key()) => {
            Fault::new(format!("engines disagree on this damage: in the pack, {reads_as}"))
                .note("the original executable keeps all of a named unit's damage")
                .help("keep damage within 0-32767")
        }
        bits => Fault::new(format!("{reads_as}: the game keeps it in {bits} bits"))
            .help(format!("the range is {}", range_of(field))),
    }
}

/// `0 to 2184.5 s`
fn range_of(field: &Field) -> String {
    let values = 1_i64 << field.width.clamp(1, 32);
    let (least, most) = match (field.ty, field.reader) {
        (Type::F32, Some(Reader::Float | Reader::Scaled(_))) => {
            return "that of a 32-bit float".to_owned();
        }
        (Type::I16 | Type::I32 | Type::F32, _) => (-values / 2, values / 2 - 1),
        _ => (0, values - 1),
    };
    let [least, most] = [least, most].map(|number| written(field, Number::Int(number)));
    format!("{least} to {most} {}", field.unit).trim_end().to_owned()
}

/// A text that is longer than the game keeps.
pub(super) fn text_cut(
    cx: &mut Checker<'_>,
    entry: KeyValue<'_>,
    width: usize,
    is_display_text: bool,
) {
    if run_on::runs_on(entry) {
        return;
    }
    let (game, lost) = (cx.game, entry.value_span().part(width..entry.value().len()));
    cx.report(Level::note_if(is_display_text), Code::TextCut, lost, || {
        let end = game.quote(&cut(entry.value(), width)[width.saturating_sub(24)..]);
        Fault::new(format!("`{}` is cut to {width} bytes", game.quote(entry.key())))
            .label("the game drops this")
            .note(format!("what is left ends in `{end}`"))
    });
}

/// Keys that authors write for one that the game has under a name that they would not guess.
const MEANT: [(&str, &str); 3] = [
    ("wter_badtargetcategory", "wspe_badtargetcategory"),
    ("wthi_badtargetcategory", "wspe_badtargetcategory"),
    ("w3_badtargetcategory", "wspe_badtargetcategory"),
];

/// Reports unknown keys, one section after another.
#[derive(Default)]
pub(super) struct UnknownKeys {
    section: Option<SectionId>,
    /// Whether that section has each key that was asked about.
    has: HashMap<&'static str, bool>,
}

impl UnknownKeys {
    /// A key that is not among `keys` is taken as misspelt if the section lacks one that is near.
    pub(super) fn report(&mut self, cx: &mut Checker<'_>, entry: KeyValue<'_>, keys: &KeyTable) {
        let (section, key) = (entry.section(), cx.game.quote(entry.key()));
        if self.section.replace(section.id()) != Some(section.id()) {
            self.has.clear();
        }
        let known = MEANT.iter().find(|it| it.0.eq_ignore_ascii_case(&key)).map(|it| it.1);
        let meant = known.or_else(|| keys.nearest(&key)).filter(|&meant| {
            // A sound's event is there if any of its numbered keys is.
            let is_it = |it: KeyValue<'_>| {
                let (start, rest) = it.key().split_at(meant.len().min(it.key().len()));
                let is_numbered = || rest[0].is_ascii_digit() && keys.find(it.key()).is_none();
                fold::eq(meant.as_bytes(), start)
                    && (rest.is_empty() || is_numbered() && it.key() != entry.key())
            };
            !*self.has.entry(meant).or_insert_with(|| section.entries().any(is_it))
        });
        unknown_key(cx, entry, meant);
    }
}

pub(super) fn unknown_key(cx: &mut Checker<'_>, entry: KeyValue<'_>, meant: Option<&str>) {
    let game = cx.game;
    cx.report(Level::note_if(meant.is_none()), Code::UnknownKey, entry.key_span(), || {
        let key = game.quote(entry.key());
        Fault::new(format!("the game does not read `{key}`"))
            .suggest(meant)
            .cause(key.to_ascii_lowercase())
    });
}

pub(super) fn check_meteor(cx: &mut Checker<'_>, rules: Rules<'_>) {
    let Some((meteor, section)) = rules.with_sections::<Meteor>().next() else { return };
    let zeros = [
        ("MeteorWeapon", section.get("meteorweapon").is_none()),
        ("MeteorRadius", meteor.meteorradius == 0),
        ("MeteorDensity", meteor.meteordensity == 0.0),
        ("MeteorDuration", meteor.meteorduration == 0.0),
        ("MeteorInterval", meteor.meteorinterval == 0.0),
    ];
    let is_fault =
        |&(key, is_zero): &(&str, bool)| is_zero && !run_on::is_swallowed_or_misspelt(section, key);
    if let Some((key, _)) = zeros.into_iter().find(is_fault) {
        cx.warn(Code::IncompleteMeteor, section.span(), || {
            Fault::new(format!(
                "the game exits when a map needs the default meteor shower: it has no `{key}`"
            ))
        });
    }
}

/// The `count` lines of one table, from `first` on, that have fewer points than they say.
pub(super) fn short_los_lines(cx: &mut Checker<'_>, first: KeyValue<'_>, count: usize) {
    let (game, width) = (cx.game, const { field_of::<LosLine>("points").width });
    cx.warn(Code::ShortLosLine, first.key_span(), || {
        let name = game.quote(first.section().name());
        let fault =
            Fault::new(format!("sight falls short along {} of [{name}]", counted(count, "line")));
        if first.value().len() > width {
            fault.label(format!("the game keeps only {width} bytes of this")).cause("cut")
        } else {
            fault.label("this has fewer points than its count").cause("count")
        }
    });
}
