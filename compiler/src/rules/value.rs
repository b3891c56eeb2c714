//! What the game makes of one key's text: the reader, the conversion and the width.
//!
//! Invariant: pure, so that whatever explains a value can read it just as the compiler did.

use std::borrow::Cow;

use tadb_schema::{Field, Reader, Type};

use crate::syntax::number;
use crate::syntax::number::Prefix;

/// A stored number. A flag is 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Number {
    /// An integer, cut to its field's width.
    Int(i64),
    /// A float: finite, and never -0.
    Float(f32),
}

impl Number {
    /// The number, without any fraction.
    pub(crate) fn whole(self) -> i64 {
        match self {
            Self::Int(number) => number,
            Self::Float(number) => number as i64,
        }
    }
}

/// What the game made of a text that should be a number.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reading<'a> {
    /// What it stores.
    pub number: Number,
    /// The end of the text that it ignored.
    pub rest: &'a [u8],
    /// Whether the number did not fit.
    pub wraps: bool,
}

/// Reads `text` as the value of a numeric `field`. Any other field is read as an integer.
#[inline(always)]
pub(crate) fn read_number<'a>(field: &Field, text: &'a [u8]) -> Reading<'a> {
    let factor = match field.reader {
        Some(Reader::Float) => 1.0,
        Some(Reader::Scaled(scale)) => scale.factor(),
        _ => {
            let Prefix { value, rest } = number::wide_int(text);
            let kept = narrow(field, value);
            let number = if matches!(field.ty, Type::F32) {
                Number::Float(kept as f32)
            } else {
                Number::Int(kept)
            };
            return Reading { number, rest, wraps: kept != value };
        }
    };
    read_scaled(field, text, factor)
}

fn read_scaled<'a>(field: &Field, text: &'a [u8], factor: f64) -> Reading<'a> {
    let Prefix { value, rest } = number::float(text);
    let (number, wraps) = scale(field, value, factor);
    Reading { number, rest, wraps }
}

/// What the game stores for the decimal `value`, and whether it did not fit.
pub(crate) fn scale(field: &Field, value: f64, factor: f64) -> (Number, bool) {
    // One multiplication in f64: 4.1 seconds are 122 ticks, and 123 by any other way.
    let scaled = value * factor;
    if matches!(field.ty, Type::F32) {
        // Adding zero turns -0 into 0.
        let kept = (scaled as f32).clamp(f32::MIN, f32::MAX) + 0.0;
        (Number::Float(kept), (scaled as f32).is_infinite())
    } else {
        let kept = narrow(field, number::trunc(scaled));
        (Number::Int(kept), (scaled - kept as f64).abs() >= 1.0)
    }
}

/// Keeps the field's low bits. The game never saturates.
#[inline]
fn narrow(field: &Field, value: i64) -> i64 {
    let unused = 64 - field.width.clamp(1, 32);
    match field.ty {
        Type::I16 | Type::I32 | Type::F32 => value << unused >> unused,
        _ => ((value as u64) << unused >> unused) as i64,
    }
}

/// Stores `value` as `field` of the record with these `bytes`.
#[inline(always)]
pub(super) fn put<V: bytemuck::Pod>(bytes: &mut [u8], field: &Field, value: V) {
    bytes[field.offset..][..size_of::<V>()].copy_from_slice(bytemuck::bytes_of(&value));
}

/// The same for a number or a flag, at the field's own size.
#[inline(always)]
pub(super) fn put_number(bytes: &mut [u8], field: &Field, number: Number) {
    match (number, field.ty) {
        (Number::Float(value), _) => put(bytes, field, value),
        (Number::Int(value), Type::Flag(bit)) => {
            let byte = &mut bytes[field.offset + usize::from(bit / 8)];
            *byte = *byte & !(1 << (bit % 8)) | (value as u8) << (bit % 8);
        }
        (Number::Int(value), Type::U8) => put(bytes, field, value as u8),
        (Number::Int(value), Type::I16 | Type::U16) => put(bytes, field, value as u16),
        (Number::Int(value), _) => put(bytes, field, value as u32),
    }
}

/// What the game keeps of a name that it makes a file's name from: all before its last dot.
pub(crate) fn file_stem(name: &[u8]) -> &[u8] {
    &name[..name.iter().rposition(|&byte| byte == b'.').unwrap_or(name.len())]
}

/// `text` without its carriage returns, cut to `width` bytes.
#[inline]
pub(crate) fn cut(text: &[u8], width: usize) -> Cow<'_, [u8]> {
    let kept = &text[..text.len().min(width)];
    if !is_plain(kept) && kept.contains(&b'\r') {
        Cow::Owned(text.iter().copied().filter(|&byte| byte != b'\r').take(width).collect())
    } else {
        Cow::Borrowed(kept)
    }
}

/// Whether every byte is ASCII from the space on, and so is kept and decoded as it is.
#[inline(always)]
pub(super) fn is_plain(text: &[u8]) -> bool {
    const ONES: u64 = u64::MAX / 255;
    // A byte's top bit is set in the word or, if the byte is below a space, in the difference.
    let odd = |word: u64| word | word.wrapping_sub(ONES * u64::from(b' '));
    let quad = |bytes: &[u8; 4]| u64::from(u32::from_le_bytes(*bytes));
    let found = match (text.last_chunk::<8>(), text.first_chunk().zip(text.last_chunk())) {
        (Some(last), _) => {
            let words = text.as_chunks::<8>().0.iter();
            words.fold(odd(u64::from_le_bytes(*last)), |all, &it| all | odd(u64::from_le_bytes(it)))
        }
        (_, Some((first, last))) => odd(quad(first) << 32 | quad(last)),
        _ => text.iter().fold(0, |all, &byte| all | odd(ONES * u64::from(byte))),
    };
    found & (ONES * 0x80) == 0
}

/// Whether [`cut`] loses more of `text` than carriage returns.
#[inline]
pub(crate) fn is_cut(text: &[u8], width: usize) -> bool {
    text.len() > width && text.iter().filter(|&&byte| byte != b'\r').count() > width
}

#[cfg(test)]
mod tests {
    use tadb_schema::Record;
    use tadb_schema::records::{Unit, Weapon};

    use super::Number::{Float, Int};
    use super::*;

    fn read<T: Record>(key: &str, text: &str) -> Number {
        read_number(T::LAYOUT.field(key).unwrap(), text.as_bytes()).number
    }

    #[test]
    fn any_byte_at_any_place_decides_whether_text_is_plain() {
        for (len, byte) in (1..20).flat_map(|len| (0..=255).map(move |byte| (len, byte))) {
            for at in 0..len {
                let mut text = vec![b' '; len];
                text[at] = byte;
                assert_eq!(is_plain(&text), (b' '..0x80).contains(&byte), "{text:?}");
            }
        }
    }

    #[test]
    fn each_conversion_is_one_multiplication() {
        for (key, text, stored) in [
            ("reloadtime", "0.1", 3),
            ("reloadtime", "0.35", 10),
            ("reloadtime", "0.03", 0),
            ("reloadtime", "0.7", 21),
            ("reloadtime", "2.3", 69),
            ("reloadtime", "4.1", 122),
            ("reloadtime", "8.2", 245),
            ("reloadtime", "16.4", 491),
            ("reloadtime", "16.9", 506),
            ("burstrate", "-1", 65_506),
            ("burstrate", "2184.6", 2),
            ("weaponvelocity", "300", 655_360),
            ("weaponvelocity", "450", 983_040),
            ("weaponacceleration", "121", 8810),
            ("weaponacceleration", "13O", 946),
            ("turnrate", "30000", 1000),
            ("turnrate", "32768", 1092),
        ] {
            assert_eq!(read::<Weapon>(key, text), Int(stored), "{key}={text}");
        }
        assert_eq!(read::<Weapon>("minbarrelangle", "-11.25"), Float(f32::from_bits(0xBE49_0FDB)));
    }

    #[test]
    fn a_flag_is_the_low_bit() {
        let set = ["13O", "-1", "1.2", "3.6.", "1e3", "1.5d2", "7e+", "7,5", "4294967297", "1e999"];
        let clear = ["2", "-2.9", ".5", "true", "0x10", "inf", "- 5", "", "32768", "2147483648"];
        assert_eq!(set.map(|text| read::<Weapon>("turret", text)), [Int(1); 10]);
        assert_eq!(clear.map(|text| read::<Weapon>("turret", text)), [Int(0); 10]);
    }

    #[test]
    fn numbers_keep_their_fields_low_bits() {
        assert_eq!(read::<Unit>("selfdestructcountdown", "9"), Int(1));
        assert_eq!(read::<Unit>("sightdistance", "32768"), Int(-32_768));
        assert_eq!(read::<Unit>("maxvelocity", "32768"), Int(i32::MIN.into()));
        assert_eq!(read::<Unit>("maxvelocity", "1e999"), Int(0));
        assert_eq!(read::<Unit>("buildcostmetal", "4294967298.9"), Float(2.0));
    }

    #[test]
    fn floats_are_finite_and_zero_has_no_sign() {
        assert_eq!(read::<Unit>("energymake", "-1e999"), Float(f32::MIN));
        assert!(matches!(read::<Unit>("energymake", "-0"), Float(zero) if zero.to_bits() == 0));
    }
}
