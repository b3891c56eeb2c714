//! Keys and values that the game takes otherwise than they look.

use tadb_schema::records::Meteor;
use tadb_schema::{Field, Reader, Type, Value};

use super::slips;
use crate::base::counted;
use crate::check::diagnostics::{Code, Fault, Level, Sink};
use crate::rules::keys::KeyTable;
use crate::rules::value::{Number, Reading, cut};
use crate::rules::{shown, written};
use crate::syntax::{KeyValue, Section};

/// A value that is not just a number, or that does not fit.
#[cold]
pub(crate) fn misread(
    sink: &mut Sink<'_>,
    field: &Field,
    entry: KeyValue<'_>,
    reading: Reading<'_>,
) {
    if slips::runs_on(entry) {
        return;
    }
    let (game, text) = (sink.game, entry.value());
    let value = match reading.number {
        Number::Int(number) => Value::Int(number),
        Number::Float(number) => Value::Float(number),
    };
    let reads_as = || {
        format!(
            "`{}={}` reads as {}",
            game.quote(entry.key()),
            game.quote(text),
            shown(field, &value)
        )
    };

    if reading.wraps {
        // Released features are taller than their eight bits on purpose.
        return sink.report(
            Level::note_if(field.key == "height"),
            Code::ValueWraps,
            entry.value_span(),
            || match (field.width, field.reader) {
                (1, _) => {
                    Fault::new(format!("{}: a flag is the lowest bit of its number", reads_as()))
                        .help("write 0 or 1")
                }
                (bits, _) => {
                    Fault::new(format!("{}: the game keeps it in {bits} bits", reads_as()))
                        .help(format!("the range is {}", range_of(field)))
                }
            },
        );
    }
    if text.is_empty() {
        let lacks_default = field.default.is_empty() && field.default_from.is_empty();
        return sink.report(
            Level::note_if(lacks_default && field.key != "id"),
            Code::NumberPrefix,
            entry.key_span(),
            || {
                Fault::new(reads_as())
                    .note_if(!lacks_default, "a default applies only to a key that is absent")
            },
        );
    }

    let is_fraction =
        |rest: &[u8]| matches!(rest, [b'.', digits @ ..] if digits.iter().all(u8::is_ascii_digit));
    let is_decimal = field.reader == Some(Reader::Int) && is_fraction(reading.rest);
    let ignored = entry.value_span().part(text.len() - reading.rest.len()..text.len());
    sink.report(Level::note_if(is_decimal), Code::NumberPrefix, ignored, || {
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
    format!("{} to {}", written(field, Number::Int(least)), shown(field, &Value::Int(most)))
}

/// A text that is longer than the game keeps.
#[cold]
pub(crate) fn text_cut(
    sink: &mut Sink<'_>,
    entry: KeyValue<'_>,
    width: usize,
    is_display_text: bool,
) {
    if slips::runs_on(entry) {
        return;
    }
    let (game, lost) = (sink.game, entry.value_span().part(width..entry.value().len()));
    sink.report(Level::note_if(is_display_text), Code::TextCut, lost, || {
        let kept = cut(entry.value(), width);
        Fault::new(format!("`{}` is cut to {width} bytes", game.quote(entry.key())))
            .label("the game drops this")
            .note(format!(
                "what is left ends in `{}`",
                game.quote(&kept[width.saturating_sub(24)..])
            ))
    });
}

/// A key that is not among `keys`. It is a slip only if the section lacks the key that it is near.
#[cold]
pub(crate) fn unknown_key(
    sink: &mut Sink<'_>,
    entry: KeyValue<'_>,
    keys: &KeyTable,
    has: impl Fn(usize) -> bool,
) {
    // Stray text has been reported, and a known key that was set aside is no news.
    let is_known = keys.find(entry.key()).is_some();
    if entry.is_stray() || is_known {
        return;
    }
    let key = sink.game.quote(entry.key());
    let meant = keys.slip_for(&key).filter(|&(_, number)| !has(number)).map(|(meant, _)| meant);
    sink.report(Level::note_if(meant.is_none()), Code::UnknownKey, entry.key_span(), || {
        Fault::new(format!("the game does not read `{key}`"))
            .suggest(meant)
            .cause(key.to_ascii_lowercase())
    });
}

/// `featurereclamamate`, a slip in the stock game's files that mods have copied. It is known to be
/// unread, which keeps it out of the gameplay hash, but its author meant something by it.
pub(crate) fn stock_typo(sink: &mut Sink<'_>, feature: Section<'_>, entry: KeyValue<'_>) {
    const MEANT: &str = "featurereclamate";
    let (game, harmless) = (sink.game, feature.get(MEANT).is_some());
    sink.report(Level::note_if(harmless), Code::UnknownKey, entry.key_span(), || {
        let key = game.quote(entry.key());
        Fault::new(format!("the game does not read `{key}`"))
            .suggest((!harmless).then_some(MEANT))
            .cause(key.to_ascii_lowercase())
    });
}

/// An `object` with no value still makes a feature a 3D model.
pub(crate) fn check_object(sink: &mut Sink<'_>, feature: Section<'_>, object: KeyValue<'_>) {
    if object.value().is_empty() {
        let name = sink.game.quote(feature.name());
        sink.warn(Code::EmptyObject, object.key_span(), || {
            Fault::new(format!(
                "{name} is drawn as a 3D model that has no name, and its sprites are not read"
            ))
            .help("delete the key, or name a model")
        });
    }
}

pub(crate) fn check_meteor(sink: &mut Sink<'_>, section: Section<'_>, meteor: &Meteor) {
    let zeros = [
        ("MeteorWeapon", section.get("meteorweapon").is_none()),
        ("MeteorRadius", meteor.meteorradius == 0),
        ("MeteorDensity", meteor.meteordensity == 0.0),
        ("MeteorDuration", meteor.meteorduration == 0.0),
        ("MeteorInterval", meteor.meteorinterval == 0.0),
    ];
    if let Some((key, _)) =
        zeros.into_iter().find(|&(key, is_zero)| is_zero && !slips::loses(section, key))
    {
        sink.warn(Code::IncompleteMeteor, section.span(), || {
            Fault::new(format!("the default meteor shower has no `{key}`"))
                .note("the original executable exits when a map needs it")
        });
    }
}

/// The lines of one table that have fewer points than they say.
pub(crate) fn short_los_lines(
    sink: &mut Sink<'_>,
    table: Section<'_>,
    lines: &[KeyValue<'_>],
    width: usize,
) {
    let Some(first) = lines.first() else { return };
    let (name, is_cut) = (sink.game.quote(table.name()), first.value().len() > width);
    sink.warn(Code::ShortLosLine, first.key_span(), || {
        let fault = Fault::new(format!(
            "sight falls short along {} of [{name}]",
            counted(lines.len(), "line")
        ));
        if is_cut {
            fault.label(format!("the game keeps only {width} bytes of this")).cause("cut")
        } else {
            fault.label("this has fewer points than its count").cause("count")
        }
    });
}
